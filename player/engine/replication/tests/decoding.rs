//! Fuzzes both sides with damaged messages. The only test here, as it measures the process's memory.

use std::sync::Arc;

use marquee_chance::{Rng, damage, rounds};
use marquee_replication::{Broadcast, ClientLink, Connection, Disconnection, ServerLink};
use marquee_world::{
    Cell, Changes, Data, Declaration, Direction, EventTables, Field, FieldType, MoveInput,
    MoveState, Origin, OutgoingRow, Owner, Prefab, Property, Scalar, Seconds, ServerCorrection,
    Side, Style, StyleEdit, Token, UserId, Value, World,
};
use peak_alloc::PeakAlloc;

#[global_allocator]
static MEMORY: PeakAlloc = PeakAlloc;

type Messages = Vec<Arc<[u8]>>;

fn tables_with_a_row(side: Side, direction: Direction) -> EventTables {
    let fields = [("text", FieldType::String), ("data", FieldType::Data)].map(|(name, ty)| Field {
        name: name.into(),
        ty,
    });
    let data = Data(vec![
        Token::Open,
        Token::NextIndex,
        Token::Scalar(Scalar::Number(1.0)),
        Token::Close,
    ]);

    let mut tables = EventTables::new(side);
    let table = tables
        .declare(
            Declaration {
                name: "Say".into(),
                direction,
                fields: fields.into(),
            },
            false,
        )
        .unwrap();
    tables
        .push(OutgoingRow {
            table,
            recipient: None,
            cells: vec![Cell::String(b"hello"[..].into()), Cell::Data(data)],
        })
        .unwrap();
    tables
}

fn drain(connection: &Connection) -> Messages {
    std::iter::from_fn(|| connection.receive_bytes().unwrap()).collect()
}

fn from_a_server() -> Messages {
    let (mut world, mut changes) = (World::new(Side::Server), Changes::default());
    world.add_player(UserId(1), "Ada").unwrap();
    world
        .edit_styles(StyleEdit::Define("Mine".into(), Style::default().into()))
        .unwrap();

    let mut parent = world.screen();
    for &prefab in &Prefab::BUILT_IN[..8] {
        let entity = world.spawn(prefab, Owner::ENGINE).unwrap();
        let _ = world.set(
            entity,
            Property::Text,
            Value::String("Hi".into()),
            Origin::Script,
        );
        world
            .set_attribute(entity, "lives", Some(Scalar::Number(3.0)), Origin::Script)
            .unwrap();
        world
            .set_parent(entity, Some(std::mem::replace(&mut parent, entity)))
            .unwrap();
    }

    let ((server_end, client_end), mut tables) = (
        Connection::pair(),
        tables_with_a_row(Side::Server, Direction::ToClients),
    );
    let (rows, links) = (
        tables.take_outgoing(),
        &mut [ClientLink::new(server_end, UserId(1))],
    );
    links[0].correction = Some(ServerCorrection {
        character: parent.wire_id(),
        move_inputs: 3,
        move_state: MoveState::default(),
    });
    world.take_changes(&mut changes);
    Broadcast::default().send_tick(links, Seconds(0.0), &world, &changes, &tables, &rows);
    drain(&client_end)
}

fn from_a_client() -> Messages {
    let (server_end, client_end) = Connection::pair();
    let mut link = ServerLink::new(client_end);

    link.send_rows(&mut tables_with_a_row(Side::Client, Direction::ToServer));
    link.send_move_input(MoveInput::new(glam::Vec2::X, true));
    drain(&server_end)
}

fn to_a_client(messages: Messages) -> Result<(), Disconnection> {
    let ((server_end, client_end), mut tables) =
        (Connection::pair(), EventTables::new(Side::Client));
    let (mut link, mut world) = (ServerLink::new(client_end), World::new(Side::Client));
    messages
        .into_iter()
        .for_each(|message| server_end.send_bytes(message));

    while let Some(delivery) = link.receive()? {
        link.apply(delivery, &mut world, &mut tables)?;
        link.deliver_rows(&mut tables, &mut Vec::new());
    }
    Ok(())
}

fn to_a_server(messages: Messages) -> Result<(), Disconnection> {
    let (server_end, client_end) = Connection::pair();
    messages
        .into_iter()
        .for_each(|message| client_end.send_bytes(message));

    ClientLink::new(server_end, UserId(1)).receive(
        Seconds(0.0),
        &Broadcast::default(),
        &World::new(Side::Server),
        &mut EventTables::new(Side::Server),
        &mut Vec::new(),
    )
}

#[test]
fn random_and_truncated_bytes_cause_no_panic_and_take_little_memory() {
    let tries = rounds(3000);
    let mut random = Rng::with_seed(7);

    for (sound, receive) in [
        (from_a_server(), to_a_client as fn(_) -> _),
        (from_a_client(), to_a_server),
    ] {
        assert_eq!(receive(sound.clone()), Ok(()));

        let refused = tries.clone().filter(|_| {
            let (mut messages, index) = (sound.clone(), random.usize(..sound.len()));
            messages[index] = damage(&sound[index], &mut random).into();
            receive(messages).is_err()
        });
        assert!(refused.count() > tries.clone().count() / 3);
    }

    assert!(
        MEMORY.peak_usage_as_mb() < 16.0,
        "{} MB",
        MEMORY.peak_usage_as_mb()
    );
}
