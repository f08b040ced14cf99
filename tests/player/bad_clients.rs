//! Clients that break the rules or stop reading. Each is dropped, and a good one plays on.

use marquee_replication::ServerLink;
use marquee_world::{Declaration, Direction, EventTables, OutgoingRow, Seconds, Side};

use crate::process::{Running, assert_has};
use crate::serving::Served;

/// A server script that sends the player named Deaf 64 KB of noise, several times a tick.
const SERVER: &str = "
    local Noise, noise = EventTable('Noise', EventTable.ToClients, {{ 'data', EventTable.Data }}), buffer.create(64000)
    for at = 0, 63999 do buffer.writeu8(noise, at, math.random(0, 255)) end
    EventTable('Poke', EventTable.ToServer, {})

    function Update()
        for _, player in Players.All() do
            for _ = 1, if player.Name == 'Deaf' then 4 else 0 do Noise:PushTo(player.UserId, buffer.tostring(noise)) end
        end
    end";
const CLIENT: &str =
    "print('playing') Players.PlayerRemoving:Connect(function(p) print('gone', p.Name) end)";

fn start() -> (Served, Running) {
    let served = Served::new(&[("a.server.lua", SERVER), ("a.client.lua", CLIENT)]);
    let good = served.join("Good");

    good.await_line("playing");
    (served, good)
}

fn connect(served: &Served, name: &str) -> ServerLink {
    served.joined(&served.address, name).link
}

#[track_caller]
fn assert_dropped_alone(served: &Served, good: &Running, name: &str, cause: &str) {
    let line = served.server.await_line("was dropped");

    assert_has(&line, name);
    assert_has(&line, cause);
    assert_has(&good.await_line("gone"), name);
}

#[test]
fn a_malformed_or_oversized_message_drops_its_sender_alone() {
    let (served, good) = start();

    for (name, message, cause) in [
        ("Garbled", vec![0xFF; 9], "broke the rules"),
        ("Vast", vec![0; 3 << 20], "a message of 3145728 bytes"),
    ] {
        let link = connect(&served, name);
        link.connection().send_bytes(message.into());
        assert_dropped_alone(&served, &good, name, cause);
    }
}

#[test]
fn a_flood_of_rows_drops_its_sender_alone() {
    let (served, good) = start();
    let (mut link, mut tables) = (connect(&served, "Flood"), EventTables::new(Side::Client));
    let table = tables
        .declare(
            Declaration {
                name: "Poke".into(),
                direction: Direction::ToServer,
                fields: Vec::new(),
                is_unreliable: false,
            },
            false,
        )
        .unwrap();

    // An honest client would wait for the server to acknowledge its rows.
    for _ in 0..100_000 {
        tables
            .push(OutgoingRow {
                table,
                recipient: None,
                cells: Vec::new(),
            })
            .unwrap();
        tables.acknowledge(table, 1);
    }
    link.send_rows(&mut tables, Seconds(0.0));

    assert_dropped_alone(&served, &good, "Flood", "a flood of rows of Poke");
}

#[test]
fn a_client_that_stops_reading_is_dropped_alone() {
    let (served, good) = start();
    let _link = connect(&served, "Deaf");

    assert_dropped_alone(&served, &good, "Deaf", "stopped reading");
}
