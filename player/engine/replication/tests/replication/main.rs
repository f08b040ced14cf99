//! After any edits, each client's world is the part of the server's that it may see.

mod edits;
mod lossy;
mod room;

use marquee_chance::Rng;
use marquee_world::{Origin, Owner, Prefab, Property, UserId, Value};

use crate::edits::edit;
use crate::room::Room;

#[test]
fn every_client_has_the_servers_world_after_random_edits() {
    for seed in marquee_chance::rounds(120) {
        let mut random = Rng::with_seed(seed);
        let mut room = Room::new();
        let mut entities = room.server.fixtures().to_vec();

        // No entity is ever addressed to user 9, who therefore stays on the public scope.
        room.join(UserId(1), None);
        room.join(UserId(9), None);

        for tick in 0..30 {
            for _ in 0..random.usize(..20) {
                edit(&mut room.server, &mut entities, &mut random);
            }
            if tick == 15 {
                room.join(UserId(2), None);
            }

            room.sync();
            for client in &room.clients {
                assert_eq!(
                    room.difference(client, &|_| false),
                    None,
                    "seed {seed}, tick {tick}"
                );
            }
        }
    }
}

#[test]
fn an_idle_world_sends_nothing() {
    let mut room = Room::new();
    room.join(UserId(1), None);

    let bytes = [(); 2].map(|()| {
        room.sync();
        room.clients[0].to_server.take_bytes_received()
    });
    assert!(bytes[0] > 0 && bytes[1] == 0, "{bytes:?}");
}

#[test]
fn an_edit_is_encoded_once_even_for_a_client_with_secrets() {
    let mut room = Room::new();
    let [shared, secret] =
        [(); 2].map(|()| room.server.spawn(Prefab::Part, Owner::ENGINE).unwrap());
    for entity in [shared, secret] {
        room.server
            .set_parent(entity, Some(room.server.screen()))
            .unwrap();
    }
    room.server.set_audience(secret, Some(UserId(1))).unwrap();
    (1..=3).for_each(|user| room.join(UserId(user), None));
    room.sync();

    for (entity, text) in [(shared, "for all"), (secret, "for one")] {
        room.server
            .set(
                entity,
                Property::Text,
                Value::String(text.into()),
                Origin::Script,
            )
            .unwrap();
    }
    room.send();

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
