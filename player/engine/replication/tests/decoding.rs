//! Fuzzes both sides with damaged messages and datagrams. The only test here, as it measures the process's
//! memory.

use glam::{Vec2, Vec3};
use marquee_chance::{Rng, damage, rounds};
use marquee_replication::{
    Broadcast, ClientLink, ClientStatus, Connection, Disconnection, Encoded, ServerLink,
    TickContents,
};
use marquee_world::{
    Cell, Changes, Data, Declaration, Direction, Entity, EventTables, Field, FieldType, MoveInput,
    MoveState, Origin, OutgoingRow, Owner, Prefab, Property, Scalar, Seconds, ServerCorrection,
    Side, Style, StyleEdit, Token, UserId, Value, World,
};
use peak_alloc::PeakAlloc;

#[global_allocator]
static MEMORY: PeakAlloc = PeakAlloc;

const TICK: Seconds = Seconds(1.0 / 60.0);

/// What one side has sent, each with whether it is a datagram.
type Messages = Vec<(bool, Encoded)>;

/// Pushes a row to a reliable table, and one to an unreliable table.
fn push_rows(tables: &mut EventTables, direction: Direction) {
    let fields = [
        ("text", FieldType::String),
        ("data", FieldType::Data),
        ("bytes", FieldType::Buffer),
    ];
    let fields = fields.map(|(name, ty)| Field {
        name: name.into(),
        ty,
    });
    let data = Data(vec![
        Token::Open,
        Token::NextIndex,
        Token::Scalar(Scalar::Number(1.0)),
        Token::Close,
    ]);

    for is_unreliable in [false, true] {
        let name = format!("{direction:?} {is_unreliable}");
        let table = tables
            .declare(
                Declaration {
                    name,
                    direction,
                    fields: fields.to_vec(),
                    is_unreliable,
                },
                false,
            )
            .unwrap();
        let cells = vec![
            Cell::String(b"hello"[..].into()),
            Cell::Data(data.clone()),
            Cell::Buffer([1, 2].into()),
        ];

        tables
            .push(OutgoingRow {
                table,
                recipient: None,
                cells,
            })
            .unwrap();
    }
}

fn drain(connection: &Connection) -> Messages {
    let messages = std::iter::from_fn(|| Some((false, connection.receive_bytes().unwrap()?)));
    messages
        .chain(std::iter::from_fn(|| {
            Some((true, connection.receive_datagram()?))
        }))
        .collect()
}

fn replay(messages: Messages, connection: &Connection) {
    for (is_datagram, bytes) in messages {
        if is_datagram {
            connection.send_datagram(bytes)
        } else {
            connection.send_bytes(bytes)
        }
    }
}

fn put(world: &mut World, part: Entity, x: f32) {
    world
        .set(
            part,
            Property::Position,
            Value::Vector(Vec3::splat(x)),
            Origin::Script,
        )
        .unwrap();
}

struct Server {
    world: World,
    broadcast: Broadcast,
    link: [ClientLink; 1],
    clients_end: Connection,
    /// The part that its client owns.
    kart: Entity,
}

/// A server that has run three ticks, which between them hold every sort of message.
fn server() -> Server {
    let (mut world, mut tables) = (World::new(Side::Server), EventTables::new(Side::Server));
    let player = world.add_player(UserId(1), "Ada").unwrap();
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

    let [kart, mover, still] = [(); 3].map(|()| world.spawn(Prefab::Part, Owner::ENGINE).unwrap());
    [kart, mover, still]
        .into_iter()
        .for_each(|part| world.set_parent(part, Some(world.world_root())).unwrap());
    world
        .set(
            kart,
            Property::NetworkOwner,
            Value::Link(world.link_to(player)),
            Origin::Script,
        )
        .unwrap();
    world
        .set(
            kart,
            Property::MaxOwnerSpeed,
            Value::Number(5.0),
            Origin::Script,
        )
        .unwrap();

    let ((server_end, clients_end), mut broadcast) =
        (Connection::simulated_pair(), Broadcast::default());
    let mut link = [ClientLink::new(server_end, UserId(1))];
    link[0].correction = Some(ServerCorrection {
        character: parent.wire_id(),
        move_inputs: 3,
        move_state: MoveState::default(),
    });

    push_rows(&mut tables, Direction::ToClients);
    for tick in [1.0, 2.0, 3.0] {
        put(&mut world, mover, tick);
        put(&mut world, still, 1.0);

        let (mut changes, rows) = (<Changes>::default(), tables.take_outgoing());
        world.take_changes(&mut changes);
        let time = Seconds(f64::from(tick) * TICK.0);
        broadcast.send_tick(
            &mut link,
            TickContents {
                time,
                world: &world,
                changes: &changes,
                tables: &tables,
                rows: &rows,
            },
        );
    }
    Server {
        world,
        broadcast,
        link,
        clients_end,
        kart,
    }
}

fn from_a_server() -> Messages {
    drain(&server().clients_end)
}

/// Runs a client on what a server sent, and returns its replies.
fn run_client(messages: Messages, kart: Option<Entity>) -> Result<Messages, Disconnection> {
    let ((server_end, client_end), mut tables) =
        (Connection::simulated_pair(), EventTables::new(Side::Client));
    let (mut link, mut world) = (ServerLink::new(client_end), World::new(Side::Client));

    replay(messages, &server_end);
    while let Some(delivery) = link.receive()? {
        link.apply(delivery, &mut world, &mut tables)?;
    }
    while link.apply_datagram(&mut world)?.is_some() {}
    link.deliver_rows(&mut tables, &mut Vec::new());

    if let Some(kart) = kart.and_then(|kart| world.by_wire_id(kart.wire_id())) {
        put(&mut world, kart, 9.0);
        push_rows(&mut tables, Direction::ToServer);
    }

    link.send_rows(&mut tables, TICK);
    link.send_move_input(MoveInput::new(Vec2::X, true));
    [TICK, Seconds(1.0)]
        .into_iter()
        .for_each(|dt| link.send_owned_motion(&world, dt));
    link.report(ClientStatus::default(), TICK);
    Ok(drain(&server_end))
}

fn from_a_client() -> Messages {
    run_client(from_a_server(), Some(server().kart)).unwrap()
}

fn to_a_client(messages: Messages) -> Result<(), Disconnection> {
    run_client(messages, None).map(drop)
}

/// Whatever it is sent, the kart goes no farther than its speed allows in the three ticks since it was given.
fn to_a_server(messages: Messages) -> Result<(), Disconnection> {
    let Server {
        mut world,
        mut broadcast,
        link: [mut link],
        clients_end,
        kart,
    } = server();

    replay(messages, &clients_end);
    let outcome = broadcast.receive(
        &mut link,
        TICK,
        &mut world,
        &mut EventTables::new(Side::Server),
        &mut Vec::new(),
    );

    assert!(world.transform(kart).position.length() <= 5.0 * 3.0 / 60.0 + 1e-4);
    outcome
}

#[test]
fn random_and_truncated_bytes_cause_no_panic_and_take_little_memory() {
    let tries = rounds(3000);
    let mut random = Rng::with_seed(7);

    for (original, receive) in [
        (from_a_server(), to_a_client as fn(_) -> _),
        (from_a_client(), to_a_server),
    ] {
        assert_eq!(receive(original.clone()), Ok(()));

        let refused = tries.clone().filter(|_| {
            let (mut messages, index) = (original.clone(), random.usize(..original.len()));
            messages[index].1 = damage(&original[index].1, &mut random).into();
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
