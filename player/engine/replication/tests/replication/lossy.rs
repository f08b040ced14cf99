//! Replication over links that delay, lose and reorder, and that go dark.

use std::collections::HashSet;

use glam::Vec3;
use marquee_chance::Rng;
use marquee_replication::Conditions;
use marquee_world::{
    Cell, Declaration, Direction, Entity, EventTables, Field, FieldType, Origin, OutgoingRow,
    Owner, Prefab, Property, Scalar, Seconds, UserId, Value, World,
};

use crate::edits::edit;
use crate::room::Room;

const RADIUS: f32 = 20.0;

const DISTANT: Conditions = Conditions {
    latency: Seconds(0.05),
    jitter: Seconds(0.0),
    loss: 0.0,
};
const OUTAGE: Conditions = Conditions {
    loss: 1.0,
    ..DISTANT
};

fn set(world: &mut World, entity: Entity, property: Property, value: Value) {
    world.set(entity, property, value, Origin::Script).unwrap();
}

fn put(world: &mut World, part: Entity, position: Vec3) {
    set(world, part, Property::Position, Value::Vector(position));
}

fn new_part(world: &mut World, position: Vec3) -> Entity {
    let part = world.spawn(Prefab::Part, Owner::ENGINE).unwrap();

    world.set_parent(part, Some(world.world_root())).unwrap();
    put(world, part, position);
    part
}

fn sync(room: &mut Room, ticks: usize) {
    (0..ticks).for_each(|_| room.sync());
}

fn impair(room: &Room, client: usize, conditions: Conditions) {
    room.clients[client]
        .to_server
        .connection()
        .impair(conditions, 0);
}

/// Pushes a row that holds `number`.
fn push(tables: &mut EventTables, direction: Direction, number: i32) {
    let table = declare(tables, direction);
    tables
        .push(OutgoingRow {
            table,
            recipient: None,
            cells: vec![Cell::Whole(number)],
        })
        .unwrap();
}

fn declare(tables: &mut EventTables, direction: Direction) -> marquee_world::TableId {
    let fields = vec![Field {
        name: "number".into(),
        ty: FieldType::I32,
    }];
    let declaration = Declaration {
        name: format!("{direction:?}"),
        direction,
        fields,
        is_unreliable: false,
    };

    tables.declare(declaration, false).unwrap()
}

fn random_link(random: &mut Rng) -> Conditions {
    Conditions {
        latency: Seconds(random.f64() * 0.15),
        jitter: Seconds(random.f64() * 0.08),
        loss: [0.0, 0.05, 0.3, 1.0][random.usize(..4)],
    }
}

/// Moves a part, or changes who may see it. Its height is a stamp that tells which tick wrote it.
fn disturb(world: &mut World, part: Entity, tick: i32, random: &mut Rng) {
    let step = Vec3::new(random.f32() - 0.5, 0.0, random.f32() - 0.5)
        * if random.u8(..20) == 0 { 60.0 } else { 2.0 };
    let position =
        (world.transform(part).position + step).clamp(Vec3::splat(-50.0), Vec3::splat(50.0));

    match random.u8(..40) {
        0 => world
            .set_audience(part, random.bool().then(|| UserId(random.u64(1..4))))
            .unwrap(),
        1 => set(
            world,
            part,
            Property::AlwaysReplicate,
            Value::Bool(random.u8(..4) == 0),
        ),
        2 => set(world, part, Property::Orientation, Value::Vector(step)),
        3 => world
            .reset(part, Property::Orientation, Origin::Script)
            .unwrap(),
        4 => put(world, part, world.transform(part).position),
        _ => put(world, part, position.with_y(tick as f32 / 50.0)),
    }
}

fn stamp(world: &World, part: Entity) -> i32 {
    (world.transform(part).position.y * 50.0).round() as i32
}

/// How far a part is from a player's focus, in radii. None if it is sent at any distance.
fn remoteness(world: &World, focus: Entity, part: Entity) -> Option<f32> {
    let position = world
        .streamed_position(part)
        .filter(|_| world.climate().stream_radius > 0.0)?;
    Some(position.distance(world.transform(focus).position) / RADIUS)
}

#[test]
fn once_a_random_link_heals_each_client_has_its_world_and_every_row_and_has_seen_no_secret() {
    const TICKS: i32 = 260;

    for seed in marquee_chance::rounds(24) {
        let (mut random, mut room) = (Rng::with_seed(seed), Room::new());
        let mut entities = vec![room.server.screen(), room.server.overlay()];
        let parts: Vec<_> = (0..12)
            .map(|_| new_part(&mut room.server, Vec3::ZERO))
            .collect();
        let (root, folder) = (
            room.server.world_root(),
            room.server.spawn(Prefab::Folder, Owner::ENGINE).unwrap(),
        );

        room.server.set_parent(folder, Some(root)).unwrap();
        entities.push(folder);
        declare(&mut room.tables, Direction::ToServer);

        // Each player is streamed from one of the parts. The third has a perfect link.
        for (user, &focus) in (1..=3).map(UserId).zip(&parts) {
            let player = room.server.add_player(user, "Player").unwrap();
            let focus = Value::Link(room.server.link_to(focus));

            set(&mut room.server, player, Property::StreamFocus, focus);
            room.join(user, (user.0 < 3).then(|| random_link(&mut random)));
            declare(
                &mut room.clients.last_mut().unwrap().tables,
                Direction::ToClients,
            );
        }

        let (mut allowed, mut to_clients, mut to_server) =
            (HashSet::new(), [(); 3].map(|()| Vec::new()), Vec::new());
        for tick in 0..TICKS + 150 {
            if tick < TICKS {
                (0..random.usize(..4))
                    .for_each(|_| edit(&mut room.server, &mut entities, &mut random));
                for (index, &part) in parts
                    .iter()
                    .enumerate()
                    .filter(|(index, _)| !(tick as usize / 16 + index).is_multiple_of(3))
                {
                    disturb(&mut room.server, part, tick, &mut random);
                    if index == 5 && random.u8(..60) == 0 {
                        set(
                            &mut room.server,
                            root,
                            Property::StreamRadius,
                            Value::Number(RADIUS * f32::from(random.bool())),
                        );
                    }
                }
                for part in [root, room.server.players_root()] {
                    room.server
                        .set_attribute(
                            part,
                            "tick",
                            Some(Scalar::Number(tick.into())),
                            Origin::Script,
                        )
                        .unwrap();
                }

                push(&mut room.tables, Direction::ToClients, tick);
                push(&mut room.clients[0].tables, Direction::ToServer, tick);
            }
            if tick == TICKS || tick < TICKS && random.u8(..70) == 0 {
                (0..2).for_each(|client| {
                    impair(
                        &room,
                        client,
                        if tick < TICKS {
                            random_link(&mut random)
                        } else {
                            DISTANT
                        },
                    )
                });
            }

            // The range is measured from where the focus was at most a sixteenth of the radius ago.
            for (client, &focus) in room.clients.iter().zip(&parts) {
                let is_allowed = |&&part: &&Entity| {
                    room.server
                        .audience(part)
                        .is_none_or(|user| user == client.user)
                        && remoteness(&room.server, focus, part)
                            .is_none_or(|radii| radii <= 1.25 + 1.0 / 16.0)
                };
                allowed.extend(
                    parts
                        .iter()
                        .filter(is_allowed)
                        .map(|&part| (client.user, part, stamp(&room.server, part))),
                );
            }

            room.sync();
            to_server.extend(
                room.tables
                    .take_received()
                    .into_iter()
                    .flat_map(|(_, row)| row.cells),
            );
            for (client, rows) in room.clients.iter_mut().zip(&mut to_clients) {
                rows.extend(
                    client
                        .tables
                        .take_received()
                        .into_iter()
                        .flat_map(|(_, row)| row.cells),
                );

                let ticks = [client.world.world_root(), client.world.players_root()]
                    .map(|top| client.world.attribute(top, "tick"));
                assert_eq!(ticks[0], ticks[1], "seed {seed}: half a tick");
                for (part, replica) in parts
                    .iter()
                    .filter_map(|&part| Some((part, client.replica(part)?)))
                {
                    assert!(
                        allowed.contains(&(client.user, part, stamp(&client.world, replica))),
                        "seed {seed}, tick {tick}: a secret"
                    );
                }
            }
        }

        let every_row: Vec<_> = (0..TICKS).map(Cell::Whole).collect();
        assert_eq!(to_server, every_row, "seed {seed}");
        for ((client, rows), &focus) in room.clients.iter().zip(to_clients).zip(&parts) {
            let is_far = |entity| match remoteness(&room.server, focus, entity) {
                None | Some(..=1.0) => false,
                Some(..=1.25) => client.replica(entity).is_none(),
                Some(_) => true,
            };

            assert_eq!(rows, every_row, "seed {seed}");
            assert_eq!(room.difference(client, &is_far), None, "seed {seed}");
        }
    }
}

/// A room with one distant client and a thousand parts, all at rest.
fn field() -> (Room, Vec<Entity>) {
    let mut room = Room::new();
    let parts = (0..1000)
        .map(|index| new_part(&mut room.server, Vec3::X * index as f32))
        .collect();

    room.server.add_player(UserId(1), "Ada").unwrap();
    room.join(UserId(1), Some(DISTANT));
    sync(&mut room, 30);
    room.clients[0].to_server.take_bytes_received();
    (room, parts)
}

/// Runs a second of ticks, and returns the bytes that the client is sent in each.
fn bytes_a_tick(room: &mut Room, mut script: impl FnMut(&mut World, f32)) -> usize {
    for tick in 0..90 {
        script(&mut room.server, tick as f32);
        room.sync();

        if tick == 29 {
            room.clients[0].to_server.take_bytes_received();
        }
    }
    room.clients[0].to_server.take_bytes_received() / 60
}

#[test]
fn a_thousand_moving_parts_take_two_thousand_bytes_a_tick_and_the_nearest_are_freshest() {
    let (mut room, parts) = field();
    let bytes = bytes_a_tick(&mut room, |world, tick| {
        parts.iter().for_each(|&part| {
            put(
                world,
                part,
                world.transform(part).position.with_y(tick / 100.0),
            )
        });
    });

    let client = &room.clients[0];
    let ages: Vec<_> = parts
        .iter()
        .map(|&part| {
            89.0 - 100.0
                * client
                    .world
                    .transform(client.replica(part).unwrap())
                    .position
                    .y
        })
        .collect();
    assert!(bytes < 2000, "{bytes}");
    assert!(
        ages[..10].iter().all(|&ticks| ticks <= 4.0) && ages.iter().all(|&ticks| ticks < 30.0),
        "{ages:?}"
    );
}

#[test]
fn parts_that_move_out_of_sight_cost_nothing() {
    let (mut room, parts) = field();

    let root = room.server.world_root();
    set(
        &mut room.server,
        root,
        Property::StreamRadius,
        Value::Number(100.0),
    );
    parts[..200]
        .iter()
        .for_each(|&part| room.server.set_audience(part, Some(UserId(2))).unwrap());

    let bytes = bytes_a_tick(&mut room, |world, tick| {
        parts.iter().for_each(|&part| {
            put(
                world,
                part,
                world.transform(part).position.with_y(tick / 100.0),
            )
        });
    });
    assert_eq!(bytes, 0);
}

#[test]
fn rewriting_a_value_costs_next_to_nothing_and_replaces_the_clients_own() {
    let (mut room, parts) = field();
    let replica = room.clients[0].replica(parts[7]).unwrap();

    put(&mut room.clients[0].world, replica, Vec3::NEG_ONE);
    let bytes = bytes_a_tick(&mut room, |world, _| {
        parts
            .iter()
            .for_each(|&part| put(world, part, world.transform(part).position));
    });

    assert!(bytes < 64, "{bytes}");
    assert_eq!(
        room.clients[0].world.transform(replica).position,
        Vec3::X * 7.0
    );
}

#[test]
fn an_outage_of_a_minute_costs_little_more_to_catch_up_on_than_one_of_three_seconds() {
    let [short, long] = [180, 3600].map(|ticks| {
        let (mut room, parts) = field();
        let write = |room: &mut Room, tick: i32| {
            for &part in &parts[..20] {
                room.server
                    .set_attribute(
                        part,
                        "tick",
                        Some(Scalar::Number(tick.into())),
                        Origin::Script,
                    )
                    .unwrap();
            }
            room.sync();
        };

        impair(&room, 0, OUTAGE);
        (0..ticks).for_each(|tick| write(&mut room, tick));
        impair(&room, 0, DISTANT);
        sync(&mut room, 40);

        assert_eq!(room.difference(&room.clients[0], &|_| false), None);
        room.clients[0].to_server.take_bytes_received()
    });

    assert!(long < short + short / 10, "{short} and {long}");
}

/// The first part of a field, owned by its client, and the client's copy of it.
fn kart(max_speed: f32) -> (Room, Entity, Entity) {
    let (mut room, parts) = field();
    let owner = Value::Link(room.server.link_to(room.server.player(UserId(1)).unwrap()));

    set(&mut room.server, parts[0], Property::NetworkOwner, owner);
    set(
        &mut room.server,
        parts[0],
        Property::MaxOwnerSpeed,
        Value::Number(max_speed),
    );
    sync(&mut room, 60);

    let replica = room.clients[0].replica(parts[0]).unwrap();
    (room, parts[0], replica)
}

#[test]
fn an_owner_who_teleports_on_every_frame_goes_no_faster_than_the_limit() {
    let (mut room, kart, replica) = kart(10.0);

    for frame in 0..120 {
        put(
            &mut room.clients[0].world,
            replica,
            Vec3::X * (1000.0 + frame as f32),
        );
        room.sync();
    }
    sync(&mut room, 30);

    // Two seconds at 10 m/s, and the quarter of a second that it had saved up.
    let reached = room.server.transform(kart).position;
    assert!((10.0..=22.5 + 2.0).contains(&reached.x), "{reached}");
    assert_eq!(room.clients[0].world.transform(replica).position, reached);
}

#[test]
fn on_a_random_link_no_write_of_the_servers_is_undone_by_what_the_owner_sent_before_it_knew() {
    for seed in marquee_chance::rounds(20) {
        let ((mut room, kart, replica), mut random) = (kart(0.0), Rng::with_seed(seed));
        impair(
            &room,
            0,
            Conditions {
                loss: 0.2,
                ..random_link(&mut random)
            },
        );

        for frame in 0..200 {
            let world = &mut room.clients[0].world;
            put(
                world,
                replica,
                world.transform(replica).position + Vec3::X / 7.0,
            );

            if frame == 40 {
                put(&mut room.server, kart, Vec3::Y * 50.0);
            }
            room.sync();
            assert_eq!(
                room.server.transform(kart).position.y,
                if frame < 40 { 0.0 } else { 50.0 },
                "seed {seed}"
            );
        }

        sync(&mut room, 200);
        let end = room.clients[0].world.transform(replica).position;
        assert!(
            end.x > 1.0 && end == room.server.transform(kart).position,
            "seed {seed}: {end}"
        );
    }
}

#[test]
fn an_owner_that_has_not_yet_heard_of_its_loss_moves_nothing() {
    let (mut room, kart, replica) = kart(0.0);

    room.server
        .reset(kart, Property::NetworkOwner, Origin::Script)
        .unwrap();
    put(&mut room.clients[0].world, replica, Vec3::ONE);
    sync(&mut room, 30);

    assert_eq!(room.server.transform(kart).position, Vec3::ZERO);
    assert_eq!(
        room.clients[0].world.transform(replica).position,
        Vec3::ZERO
    );
}
