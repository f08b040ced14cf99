//! After any edits, each client's world is the part of the server's that it may see.

use std::fmt::Write as _;

use glam::{Vec2, Vec3};
use marquee_chance::Rng;
use marquee_replication::{Broadcast, ClientLink, Connection, ServerLink};
use marquee_world::{
    Changes, Component, Entity, EventTables, Origin, Owner, Prefab, Property, Scalar, Seconds,
    Side, Style, StyleEdit, Type, UDim2, UserId, Value, World,
};

struct Client {
    user: UserId,
    world: World,
    to_server: ServerLink,
}

/// A server's links, and the clients at their other ends.
#[derive(Default)]
struct Room {
    broadcast: Broadcast,
    links: Vec<ClientLink>,
    clients: Vec<Client>,
}

impl Room {
    fn join(&mut self, user: UserId) {
        let (server_end, client_end) = Connection::pair();

        self.links.push(ClientLink::new(server_end, user));
        self.clients.push(Client {
            user,
            world: World::new(Side::Client),
            to_server: ServerLink::new(client_end),
        });
    }

    fn send(&mut self, server: &mut World) {
        let mut changes = Changes::default();

        server.take_changes(&mut changes);
        self.broadcast.send_tick(
            &mut self.links,
            Seconds(0.0),
            server,
            &changes,
            &EventTables::new(Side::Server),
            &[],
        );
    }

    fn sync(&mut self, server: &mut World) {
        self.send(server);

        for Client {
            world, to_server, ..
        } in &mut self.clients
        {
            while let Some(delivery) = to_server.receive().unwrap() {
                for entity in to_server
                    .apply(delivery, world, &mut EventTables::new(Side::Client))
                    .unwrap()
                    .removed
                {
                    destroy(world, entity);
                }
            }
        }
    }
}

fn destroy(world: &mut World, entity: Entity) {
    if let Some(to_destroy) = world.begin_destroy(entity) {
        world.orphan(entity);
        world.delete(entity, &to_destroy);
    }
}

/// Everything that a script could learn about what `user` may see under `entity`.
fn describe(world: &World, entity: Entity, user: UserId, out: &mut String) {
    if world
        .audience(entity)
        .is_some_and(|audience| audience != user)
    {
        return;
    }

    let rows: Vec<_> = Component::public()
        .filter(|&row| world.has_component(entity, row))
        .collect();
    writeln!(
        out,
        "{:?} {:?} {rows:?}",
        world.wire_id(entity),
        world.kind(entity)
    )
    .unwrap();

    for &property in Property::ALL {
        let value = world.stored(entity, property);
        if value != property.default_value() {
            writeln!(out, "  {property:?} = {value:?}").unwrap();
        }
    }

    let (attributes, tags): (Vec<_>, Vec<_>) = (
        world.attributes(entity).collect(),
        world.tags(entity).collect(),
    );
    writeln!(out, "  {attributes:?} {tags:?} [").unwrap();
    for child in world.children(entity) {
        describe(world, child, user, out);
    }
    out.push_str("]\n");
}

fn seen_by(world: &World, user: UserId) -> String {
    let mut out = String::new();
    for &fixture in world.fixtures() {
        describe(world, fixture, user, &mut out);
    }
    out
}

fn random_value(random: &mut Rng, property: Property) -> Value {
    let number = f32::from(random.u8(1..3));

    match property.ty() {
        _ if property == Property::Style => {
            Value::String(["Panel", "Mine", ""][random.usize(..3)].into())
        }
        _ if property == Property::Theme => {
            Value::String(["light", "dark"][random.usize(..2)].into())
        }
        Type::Strings => Value::Strings([format!("option {number}").into()].into()),
        Type::Vectors => Value::Vectors([Vec2::splat(number)].into()),
        Type::Spans => Value::Spans(
            [marquee_world::TextSpan {
                length: 3,
                color: Some(Vec3::splat(number)),
            }]
            .into(),
        ),
        Type::Bool => Value::Bool(random.bool()),
        Type::Vector2 | Type::Color => Value::Vector(Vec3::new(number, 0.5, 0.0)),
        Type::UDim2 if random.bool() => Value::UDim2(UDim2::from_offset(Vec2::splat(number))),
        Type::UDim2 | Type::Vector3 => Value::Vector(Vec3::new(number, 1.0, number - 1.0)),
        Type::String | Type::Text => Value::String(format!("text {number}").into()),
        _ => Value::Number(number),
    }
}

/// Edits that the world refuses are part of the test: they must change nothing.
fn edit(world: &mut World, entities: &mut Vec<Entity>, random: &mut Rng) {
    entities.retain(|&entity| world.is_alive(entity));

    let entity = *random.choice(entities.iter()).unwrap();
    let other = *random.choice(entities.iter()).unwrap();
    let property = Property::named(random.choice(Property::ALL).unwrap().name()).unwrap();
    let row = random
        .choice(Component::public().collect::<Vec<_>>())
        .unwrap();
    let name = ["a", "b"][random.usize(..2)];

    let _ = match random.u8(..24) {
        20 => world.set(
            entity,
            Property::NextUp,
            Value::Link(world.link_to(other)),
            Origin::Script,
        ),
        21 | 22 => {
            let property = random
                .choice([
                    Property::Style,
                    Property::Theme,
                    Property::Disabled,
                    Property::On,
                ])
                .unwrap();
            world.set(
                entity,
                property,
                random_value(random, property),
                Origin::Script,
            )
        }
        23 => {
            let mut style = Style::default();
            let _ = style.base.set(property, random_value(random, property));
            let _ = style.states[5].set(Property::Spacing, Value::Number(3.0));
            let name = random.choice(["Mine", "Frame", "TextButton"]).unwrap();
            world.edit_styles(StyleEdit::Define(name.into(), style.into()))
        }
        0..4 => {
            let prefab = if random.bool() {
                Prefab::Part
            } else {
                *random.choice(Prefab::BUILT_IN).unwrap()
            };
            let made = world.spawn(prefab, Owner::ENGINE).unwrap();
            entities.push(made);
            world.set_parent(made, Some(other))
        }
        4..7 => world.set_parent(entity, (random.u8(..6) > 0).then_some(other)),
        7..12 => world.set(
            entity,
            property,
            random_value(random, property),
            Origin::Script,
        ),
        12 => world.reset(
            entity,
            world.written(entity).iter().last().unwrap_or(property),
            Origin::Script,
        ),
        13 => world.add_component(entity, row),
        14 => world.remove_component(
            entity,
            world
                .components(entity)
                .iter()
                .nth(random.usize(..3))
                .unwrap_or(row),
        ),
        15 => {
            let value = random.bool().then(|| Scalar::Number(random.f64()));
            world.set_attribute(entity, name, value, Origin::Script)
        }
        16 => world.set_tag(entity, name, random.bool()),
        17 => world.set_audience(entity, random.bool().then(|| UserId(random.u64(1..4)))),
        18 if world.subtree(entity).count() < 10 => {
            world.clone_subtree(entity, Owner::ENGINE).and_then(|copy| {
                entities.push(copy);
                world.set_parent(copy, Some(other))
            })
        }
        _ => world.check_destroy(entity).map(|()| destroy(world, entity)),
    };
}

#[test]
fn every_client_has_the_servers_world_after_random_edits() {
    for seed in marquee_chance::rounds(120) {
        let mut random = Rng::with_seed(seed);
        let mut server = World::new(Side::Server);
        let mut entities = server.fixtures().to_vec();
        let mut room = Room::default();

        // No entity is ever addressed to user 9, who therefore stays on the public scope.
        room.join(UserId(1));
        room.join(UserId(9));

        for tick in 0..30 {
            for _ in 0..random.usize(..20) {
                edit(&mut server, &mut entities, &mut random);
            }
            if tick == 15 {
                room.join(UserId(2));
            }

            room.sync(&mut server);
            for client in &room.clients {
                let (expected, actual) = (
                    seen_by(&server, client.user),
                    seen_by(&client.world, client.user),
                );
                let difference = expected.lines().zip(actual.lines()).find(|(a, b)| a != b);
                assert_eq!(difference, None, "seed {seed}, tick {tick}");

                let attached = client
                    .world
                    .fixtures()
                    .iter()
                    .flat_map(|&top| client.world.subtree(top));
                assert_eq!(
                    attached.count(),
                    client.world.entity_count(),
                    "seed {seed}: strays"
                );
            }
        }
    }
}

#[test]
fn an_idle_world_sends_nothing() {
    let (mut server, mut room) = (World::new(Side::Server), Room::default());
    room.join(UserId(1));

    let bytes = [(); 2].map(|()| {
        room.sync(&mut server);
        room.clients[0].to_server.take_bytes_received()
    });
    assert!(bytes[0] > 0 && bytes[1] == 0, "{bytes:?}");
}

#[test]
fn an_edit_is_encoded_once_even_for_a_client_with_secrets() {
    let (mut server, mut room) = (World::new(Side::Server), Room::default());
    let [shared, secret] = [(); 2].map(|()| server.spawn(Prefab::Part, Owner::ENGINE).unwrap());
    for entity in [shared, secret] {
        server.set_parent(entity, Some(server.screen())).unwrap();
    }
    server.set_audience(secret, Some(UserId(1))).unwrap();
    (1..=3).for_each(|user| room.join(UserId(user)));
    room.sync(&mut server);

    for (entity, text) in [(shared, "for all"), (secret, "for one")] {
        server
            .set(
                entity,
                Property::Text,
                Value::String(text.into()),
                Origin::Script,
            )
            .unwrap();
    }
    room.send(&mut server);

    let sent = room.clients.iter().map(|client| {
        std::iter::from_fn(|| client.to_server.connection().receive_bytes().unwrap())
            .collect::<Vec<_>>()
    });
    let sent: Vec<_> = sent.collect();
    let has = |messages: &[std::sync::Arc<[u8]>], text: &str| {
        String::from_utf8_lossy(&messages.concat()).contains(text)
    };

    assert!(
        has(&sent[0][..1], "for all")
            && sent
                .iter()
                .all(|messages| std::sync::Arc::ptr_eq(&messages[0], &sent[0][0]))
    );
    assert_eq!(
        sent.iter()
            .map(|messages| has(messages, "for one"))
            .collect::<Vec<_>>(),
        [true, false, false]
    );
}
