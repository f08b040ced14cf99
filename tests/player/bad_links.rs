//! Real connections that are slow or go dark, and players whose own machines stall.

use std::time::Duration;

use marquee_replication::Conditions;
use marquee_world::Seconds;

use crate::process::{Running, assert_has, ends_with, game, player};
use crate::serving::{Served, join, listen};

fn numbers(line: &str) -> Vec<f64> {
    line.split_whitespace()
        .filter_map(|word| word.parse().ok())
        .collect()
}

#[test]
fn an_outage_of_eight_seconds_loses_no_row_and_no_player() {
    let table =
        "local Count = EventTable('Count', EventTable.ToClients, {{ 'number', EventTable.I32 }})";
    let server = format!(
        "{table} local parts, count = {{}}, 0
        for index = 1, 300 do parts[index] = Instance.new('Part', World) end
        function Update()
            count += 1
            Count:Push(count)
            for index, part in parts do part.Position = Vector3.new(index, game.Time, 0) end
        end"
    );
    let client = format!(
        "{table} local first, last
        Count.Received:Connect(function(number)
            assert(not last or number == last + 1)
            first, last = first or number, number
            if last == first + 60 then print('playing') end
            if last == first + 720 then print('whole') game.Quit() end
        end)"
    );
    let served = Served::new(&[("a.server.lua", &server), ("a.client.lua", &client)]);
    let relay = served.relay(Conditions {
        latency: Seconds(0.05),
        ..Conditions::default()
    });
    let mut ada = Running::start(&mut join(
        served.homes.path(),
        &relay.address.to_string(),
        "Ada",
        "--frames 100000",
    ));

    ada.await_line("playing");
    relay.cut(true);
    std::thread::sleep(Duration::from_secs(8));
    relay.cut(false);

    ada.await_line("whole");
    assert_eq!(ada.exit_code(), Some(0));
}

#[test]
fn a_hosted_server_ticks_on_while_its_own_player_is_stalled() {
    let server = "function Update() World.attr.ticks = (World.attr.ticks or 0) + 1 end";
    let client = "task.wait(0.2)
        local before, began = World.attr.ticks, os.clock()
        repeat until os.clock() - began > 2
        for _ = 1, 5 do task.wait() end
        print('ticks', World.attr.ticks - before)";
    let folder = game(&[("a.server.lua", server), ("a.client.lua", client)]);
    let (host, _) = listen(&mut player(&folder, ". --headless --host 127.0.0.1:0"));

    // A server that waited would catch up on a quarter of a second at most.
    let line = host.await_line("ticks");
    assert!(numbers(&line)[0] > 45.0, "{line}");
}

#[test]
fn a_client_that_is_slow_to_apply_ticks_is_sent_fewer() {
    let server = "local last
        function Update()
            if last then last:Destroy() end
            last = Instance.new('Folder', World)
        end";
    let client = "local ticks = 0
        World.ChildAdded:Connect(function()
            local began = os.clock()
            repeat until os.clock() - began > 0.02
            ticks += 1
        end)
        task.wait(1)
        local began, before = game.ServerTime, ticks
        for _ = 1, 60 do task.wait() end
        print('applied', ticks - before, 'of', 60 * (game.ServerTime - began))";
    let served = Served::new(&[("a.server.lua", server), ("a.client.lua", client)]);

    let line = served.join("Ada").await_line("applied");
    assert!(
        matches!(numbers(&line)[..], [applied, made] if applied < made * 0.6),
        "{line}"
    );
}

#[test]
fn latency_is_added_each_way_whether_a_player_runs_or_joins() {
    let server = "local Ask, Answer = EventTable('Ask', EventTable.ToServer), EventTable('Answer', EventTable.ToClients)
        Ask.OnServerEvent:Connect(function(player) Answer:FireClient(player) end)";
    let client = "task.wait(1.5)
        EventTable('Ask'):FireServer()
        EventTable('Answer').OnClientEvent:Wait()
        print('trip', Session.Stats().Ping, Players.LocalPlayer.Ping)
        game.Quit()";
    let served = Served::new(&[("a.server.lua", server), ("a.client.lua", client)]);

    let run = ends_with(
        0,
        &mut player(&served.folder, ". --headless --latency 100 --loss 2"),
    );
    let joined = ends_with(0, &mut served.client("Ada", "--latency 100 --loss 2"));
    for pings in [run, joined].map(|ended| <[f64; 2]>::try_from(numbers(&ended.stdout)).unwrap()) {
        assert!(pings.iter().all(|&ping| ping > 0.17), "{pings:?}");
    }

    assert_has(
        &ends_with(2, &mut player(&served.folder, ". --loss 200")).stderr,
        "from 0 to 100",
    );
}
