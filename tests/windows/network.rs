//! Windows and Linux players in one game.

use crate::process::{Running, game, player};
use crate::wine::Wine;

#[test]
fn each_system_joins_the_other_and_an_ipv6_server_takes_ipv4() {
    let files = [
        (
            "game/a.server.lua",
            "World.attr.host = game.Platform
            EventTable('Hello', EventTable.ToServer, { { 'from', EventTable.String } }).Received:Connect(function(_, from)
                print(from, 'joined', game.Platform)
            end)",
        ),
        (
            "game/a.client.lua",
            "EventTable('Hello', EventTable.ToServer, { { 'from', EventTable.String } }):Push(game.Platform)
            print(World.attr.host, 'serves', game.Platform)",
        ),
    ];
    let (wine, desk) = (Wine::boot(), game(&files));
    let start = |system, arguments: &str| {
        let arguments = format!("{arguments} --data {system}");
        Running::start_with_log(&mut match system {
            "Windows" => wine.player(&desk, &arguments),
            _ => player(&desk, &arguments),
        })
    };

    for (host, guest, address) in [
        ("Linux", "Windows", "127.0.0.1"),
        ("Windows", "Linux", "127.0.0.1"),
        ("Windows", "Linux", "[::]"),
    ] {
        let server = start(host, &format!("serve game --listen {address}:0"));
        let listening = server.await_line("listening on ");
        let (_, port) = listening.rsplit_once(':').unwrap();

        let client = start(guest, &format!("join 127.0.0.1:{port} --headless"));
        client.await_line(&format!("{host} serves {guest}"));
        server.await_line(&format!("{guest} joined {host}"));
    }
}
