//! Serving, hosting and joining.

use marquee_replication::Conditions;
use marquee_world::Seconds;

use crate::process::{Running, assert_has, ends_with, game, player};

use crate::serving::{Served, join, listen, serve};

const GREETER: (&str, &str) = (
    "a.server.lua",
    "Players.PlayerAdded:Connect(function(p) print('added', p.Name, p.UserId) end)
    Players.PlayerRemoving:Connect(function(p) print('removing', p.Name) end)
    game.Closing:Connect(function() print('closing') end)
    Instance.new('Frame', screen).Name = 'Board'",
);
const GUEST: (&str, &str) = (
    "a.client.lua",
    "print('I am', Players.LocalPlayer.UserId, screen:FindFirstChild('Board'), #Players.All())
    Session.Disconnected:Connect(function(reason) print('because', reason) end)",
);

fn words(line: &str) -> Vec<&str> {
    line.split_whitespace().collect()
}

fn all_bytes_under(folder: &std::path::Path) -> String {
    let read = |entry: std::fs::DirEntry| match entry.path() {
        path if path.is_dir() => all_bytes_under(&path),
        path => String::from_utf8_lossy(&std::fs::read(path).unwrap()).into_owned(),
    };

    folder
        .read_dir()
        .unwrap()
        .map(|entry| read(entry.unwrap()))
        .collect()
}

#[test]
fn a_player_keeps_their_id_and_a_second_join_downloads_nothing() {
    let served = Served::new(&[
        GREETER,
        GUEST,
        ("assets/twin.lua", GUEST.1),
        ("assets/empty.png", ""),
    ]);

    let [first, again, other] = ["Ada", "Ada", "Bob"].map(|name| {
        let ended = ends_with(0, &mut served.client(name, "--frames 3"));
        let id = words(&served.server.await_line("added"))
            .pop()
            .unwrap()
            .to_owned();

        assert_eq!(
            words(&ended.stdout),
            ["[client]", "I", "am", &id, "Board", "1"]
        );
        served.server.await_line(&format!("{name} ({id}) left"));
        (id, ended.stderr)
    });

    assert!(first.0 == again.0 && first.0 != other.0);
    assert_has(&first.1, "files downloaded: 2 ");
    assert_has(&again.1, "files downloaded: 0 ");

    for file in served.homes.path().join("Ada/cache").read_dir().unwrap() {
        std::fs::write(file.unwrap().path(), "error('damaged')").unwrap();
    }
    assert_has(
        &ends_with(0, &mut served.client("Ada", "--frames 1")).stderr,
        "files downloaded: 2 ",
    );
}

#[test]
fn nothing_of_the_servers_own_reaches_a_client() {
    let folder = game(&[
        (
            "a.server.lua",
            "Store.Set('k', 'SECRET') screen.attr.ready = true",
        ),
        ("Server/notes.txt", "SECRET"),
        ("a.test.lua", "-- SECRET"),
        ("a.server (1).lua", "-- SECRET"),
        ("a.server.lua.old", "-- SECRET too"),
        (
            "a.client.lua",
            "print('PUBLIC', Store.Get('k'), pcall(Session.Host))",
        ),
    ]);
    ends_with(0, &mut player(&folder, "pack . -o earlier.game"));
    ends_with(
        2,
        &mut player(&folder, "serve . --listen 127.0.0.1:0 --data Server"),
    );
    let (_server, address) = listen(&mut serve(
        folder.path(),
        &folder.path().join("data"),
        "127.0.0.1:0",
    ));

    let homes = tempfile::tempdir().unwrap();
    let ended = ends_with(0, &mut join(homes.path(), &address, "Eve", "--frames 1"));
    let kept = all_bytes_under(homes.path());

    assert_eq!(words(&ended.stdout)[1..4], ["PUBLIC", "nil", "false"]);
    assert_has(&ended.stderr, "files downloaded: 1 ");
    assert!(kept.contains("PUBLIC") && !kept.contains("SECRET"));
}

#[test]
fn a_clients_store_is_apart_for_each_server_though_both_claim_one_game() {
    let files = [
        ("game.toml", "id = 'same'"),
        (
            "a.client.lua",
            "print(Store.Update('n', function(n) return (n or 0) + 1 end))",
        ),
    ];
    let [first, second] = [(); 2].map(|()| Served::new(&files));
    let joined = |served: &Served| {
        ends_with(
            0,
            &mut join(first.homes.path(), &served.address, "Ada", "--frames 1"),
        )
        .stdout
    };

    assert_eq!(
        [&first, &first, &second].map(joined),
        ["[client] 1\n", "[client] 2\n", "[client] 1\n"]
    );

    let mut solo = player(&first.folder, ". --headless --frames 1 --data");
    assert_eq!(
        ends_with(0, solo.arg(first.homes.path().join("Ada"))).stdout,
        "[client] 1\n"
    );
}

#[test]
fn a_changed_certificate_is_refused_with_a_cure_that_works() {
    let served = Served::new(&[GREETER, GUEST]);
    ends_with(0, &mut served.client("Ada", "--frames 1"));
    let served = served.restart_with_data("server");
    ends_with(0, &mut served.client("Ada", "--frames 1"));

    let served = served.restart_with_data("impostor");
    let refused = ends_with(1, &mut served.client("Ada", "--frames 1"));
    assert_has(&refused.stderr, "certificate of the server at");
    assert_eq!(refused.stdout, "");

    let pin = refused
        .stderr
        .split_once("delete ")
        .unwrap()
        .1
        .split_once(" and join")
        .unwrap()
        .0;
    std::fs::remove_file(served.homes.path().join(pin)).unwrap();
    ends_with(0, &mut served.client("Ada", "--frames 1"));
}

#[test]
fn a_key_of_format_1_is_the_same_player_and_a_damaged_one_is_never_replaced() {
    let folder = game(&[("a.client.lua", "print(Players.LocalPlayer.UserId)")]);
    let (data, key) = (
        tempfile::tempdir().unwrap(),
        include_str!("fixtures/format-1.key"),
    );
    let run = |code, key: &str| {
        std::fs::write(data.path().join("player.key"), key).unwrap();
        ends_with(
            code,
            player(&folder, ". --headless --frames 1 --data").arg(data.path()),
        )
    };

    // The key is RFC 8032's first example, and the number is from Python's SHA-256 of its public half.
    assert_eq!(run(0, key).stdout, "[client] 242441004991799\n");
    assert_eq!(
        run(0, &format!("\u{FEFF}{}", key.replace('\n', "\r\n"))).stdout,
        "[client] 242441004991799\n"
    );
    assert_has(&run(1, &key[..40]).stderr, "player.key is corrupt");
    assert_eq!(
        std::fs::read_to_string(data.path().join("player.key")).unwrap(),
        key[..40]
    );
}

#[test]
fn a_pin_of_format_1_still_knows_its_server_from_any_other() {
    let served = Served::new(&[GREETER]);
    let home = served.homes.path();
    for (path, text) in [
        (
            format!("Ada/pins/{}.pin", served.address.replace(':', "_")),
            include_str!("fixtures/format-1.pin"),
        ),
        (
            "pinned/server.key".to_owned(),
            include_str!("fixtures/format-1.key"),
        ),
    ] {
        std::fs::create_dir_all(home.join(&path).parent().unwrap()).unwrap();
        std::fs::write(home.join(path), text).unwrap();
    }

    ends_with(1, &mut served.client("Ada", "--frames 1"));
    let served = served.restart_with_data("pinned");
    ends_with(0, &mut served.client("Ada", "--frames 1"));
}

#[test]
fn a_second_connection_replaces_the_first_even_on_a_full_server() {
    let served = Served::new(&[GREETER, GUEST, ("game.toml", "[server]\nmax_players = 1")]);
    let mut first = served.join("Ada");
    served.server.await_line("added");
    assert_has(
        &ends_with(1, &mut served.client("Bob", "")).stderr,
        "the server is full",
    );

    let second = served.join("Ada");
    served.server.await_line("removing");
    served.server.await_line("added");
    assert_has(&first.await_line("because"), "joined from somewhere else");
    assert_eq!(first.exit_code(), Some(1));
    assert!(second.await_line("I am").ends_with('1'));
}

#[test]
fn a_kick_gives_its_reason() {
    let table = "local Score = EventTable('Score', EventTable.ToClients, {})";
    let kicker = format!(
        "{table} Players.PlayerAdded:Connect(function(p) if p.Name == 'Bob' then task.wait(0.2) Score:Push() end p:Kick('no ' .. p.Name) end)"
    );
    let listener = format!("{table} Score.Received:Connect(function() print('scored') end)");
    let served = Served::new(&[
        ("a.server.lua", &kicker),
        GUEST,
        ("b.client.lua", &listener),
    ]);

    let kicked = ends_with(1, &mut served.client("Bob", "")).stdout;
    assert!(
        words(&kicked).ends_with(&["scored", "[client]", "because", "no", "Bob"]),
        "{kicked}"
    );

    let banned = ends_with(1, &mut served.client("Eve", ""));
    assert!(
        banned.stdout.is_empty() && banned.stderr.contains("no Eve"),
        "{}",
        banned.stderr
    );
}

#[cfg(unix)]
#[test]
fn sigterm_sees_the_players_out_saves_and_exits_0() {
    let saver = "print('runs', Store.Get('runs')) game.Closing:Connect(function() Store.Set('runs', 1) end)";
    let mut served = Served::new(&[GREETER, GUEST, ("b.server.lua", saver)]);
    let mut ada = served.join("Ada");
    ada.await_line("I am");

    served.server.signal("TERM");
    served.server.await_line("removing");
    served.server.await_line("closing");
    assert_has(&ada.await_line("because"), "the server has shut down");
    assert_eq!([served.server.exit_code(), ada.exit_code()], [Some(0); 2]);

    let again = Running::start(&mut serve(
        served.folder.path(),
        &served.homes.path().join("server"),
        "127.0.0.1:0",
    ));
    assert_eq!(words(&again.next_line()), ["[server]", "runs", "1"]);
}

#[test]
fn each_side_notices_in_time_that_the_other_has_vanished() {
    let [left, lost] = [(); 2].map(|()| Served::new(&[GREETER, GUEST]));
    let [ada, mut bob] = [left.join("Ada"), lost.join("Bob")];
    ada.await_line("I am");
    bob.await_line("I am");

    ada.kill();
    lost.server.kill();
    assert_has(&left.server.await_line("was dropped"), "timed out");
    assert_has(&bob.await_line("because"), "timed out");
    assert_eq!(bob.exit_code(), Some(1));
}

#[test]
fn a_save_reaches_a_joined_client_and_reruns_what_it_must() {
    let client = "local state = persist('s', { runs = 0 }) state.runs += 1
        screen:FindFirstChild('Board').Destroying:Connect(function() end)
        print('run', state.runs, require('./word'))";
    let served = Served::new(&[
        GREETER,
        ("a.client.lua", client),
        ("word.lua", "return 'old'"),
    ]);
    let ada = served.join("Ada");
    assert_eq!(
        words(&ada.await_line("run")),
        ["[client]", "run", "1", "old"]
    );

    std::fs::write(served.folder.path().join("word.lua"), "return 'new'").unwrap();
    assert_eq!(words(&ada.next_line()), ["[client]", "run", "2", "new"]);

    std::fs::write(
        served.folder.path().join(GREETER.0),
        format!("{} ", GREETER.1),
    )
    .unwrap();
    assert_eq!(words(&ada.next_line()), ["[client]", "run", "3", "new"]);
}

#[test]
fn a_game_hosts_and_another_joins_it_leaves_and_is_home_again() {
    let folder = game(&[
        GREETER,
        (
            "a.client.lua",
            "if Session.IsJoined then print('abroad', #Players.All()) Session.Leave() end",
        ),
    ]);
    let (host, address) = listen(&mut player(
        &folder,
        ". --headless --host 127.0.0.1:0 --name Host",
    ));

    let script = format!(
        "if Session.LastDisconnection then print('home', Session.Port) game.Quit() else print('away', Session.Port) Session.Join('{address}') end"
    );
    let traveller = game(&[("a.client.lua", script)]);
    let ended = ends_with(
        0,
        &mut player(&traveller, ". --headless --name Ada --host 127.0.0.1:0"),
    );

    let lines: Vec<_> = ended
        .stdout
        .lines()
        .filter(|line| line.starts_with("[client]"))
        .map(words)
        .collect();
    let port = ended
        .stdout
        .lines()
        .last()
        .unwrap()
        .strip_prefix("listening on 127.0.0.1:")
        .unwrap();
    assert_eq!(
        lines,
        [
            ["[client]", "away", port],
            ["[client]", "abroad", "2"],
            ["[client]", "home", port]
        ]
    );
    assert_has(&host.await_line("removing"), "Ada");
}

#[test]
fn the_worlds_are_equal_through_a_bad_network_and_for_a_late_joiner() {
    const DESCRIBE: &str = "return function()
        local lines = {}
        for _, node in screen:GetDescendants() do
            table.insert(lines, `{node.Name}/{node.Parent.Name}/{node.Rotation}/{node.attr.n}`)
        end
        return table.concat(lines, ',')
    end";
    const SERVER: &str = "
        local Step, heard = EventTable('Step', EventTable.ToServer, {{ 'n', EventTable.I32 }}), 0
        local nodes = { screen }
        Step.Received:Connect(function(_, n)
            heard += 1
            assert(n == heard, 'rows are out of order')

            for _ = 1, 5 do
                local node, other = Instance.new('Frame'), nodes[math.random(#nodes)]
                node.Name, node.Parent = `{n}`, if other:IsAlive() then other else screen
                table.insert(nodes, node)
                if other:IsAlive() and other ~= screen then
                    other.Rotation, other.attr.n = n, math.random(99)
                    if math.random(12) == 1 then other:Destroy() elseif math.random(6) == 1 then other.Parent = screen end
                end
            end
            if n == 120 then screen.attr.done = true print('world', require('./describe')()) end
        end)";
    const CLIENT: &str = "
        local Step = EventTable('Step', EventTable.ToServer, {{ 'n', EventTable.I32 }})
        for n = 1, if screen.attr.done then 0 else 120 do Step:Push(n) task.wait() end
        while not screen.attr.done do task.wait() end
        print('world', require('./describe')())";

    let served = Served::new(&[
        ("describe.lua", DESCRIBE),
        ("a.server.lua", SERVER),
        ("a.client.lua", CLIENT),
    ]);
    let relay = served.relay(Conditions {
        latency: Seconds(0.01),
        jitter: Seconds(0.05),
        loss: 0.1,
    });
    let ada = Running::start_with_log(&mut join(
        served.homes.path(),
        &relay.address.to_string(),
        "Ada",
        "",
    ));

    let world = |process: &Running| process.await_line("] world")[8..].to_owned();
    let expected = world(&served.server);
    assert!(expected.len() > 1000, "{expected}");
    assert_eq!(
        [world(&ada), world(&served.join("Late"))],
        [expected.as_str(); 2]
    );
    assert!(relay.packets_dropped() > 5);
}

#[test]
fn an_idle_server_sends_next_to_nothing_and_its_clock_is_shared() {
    let client = "task.wait(0.2)
        local bytes = 0
        for _ = 1, 120 do task.wait() bytes += Profiler.Frame().BytesReceived end
        print('idle', bytes, game.ServerTime - game.Time)";
    let served = Served::new(&[
        ("a.server.lua", "task.wait(1) print('late')"),
        ("a.client.lua", client),
    ]);
    served.server.await_line("late");

    let line = served.join("Ada").await_line("idle");
    let [bytes, lead] = [2, 3].map(|word| words(&line)[word].parse::<f64>().unwrap());
    assert!(bytes < 400.0 && lead > 0.5, "{line}");
}

#[test]
fn rows_that_are_pushed_as_a_solo_game_quits_reach_the_server() {
    let table = "local Save = EventTable('Save', EventTable.ToServer, {})";
    let folder = game(&[
        (
            "a.server.lua",
            format!(
                "{table} local count = 0 function Update() count += Save.count end game.Closing:Connect(function() print(count) end)"
            ),
        ),
        (
            "a.client.lua",
            format!(
                "{table} game.Closing:Connect(function() for _ = 1, 200 do Save:Push() end end) game.Quit()"
            ),
        ),
    ]);

    assert_eq!(
        ends_with(0, &mut player(&folder, ". --headless")).stdout,
        "[server] 200\n"
    );
}

#[test]
fn a_server_build_has_no_window_gpu_gamepad_or_audio_library() {
    let libraries_with = |flags: &str| {
        let mut cargo = std::process::Command::new(env!("CARGO"));
        cargo
            .current_dir(crate::process::project())
            .args(["tree", "--frozen", "--edges", "normal", "--prefix", "none"])
            .args(flags.split_whitespace());

        let tree = ends_with(0, &mut cargo).stdout;
        ["winit", "wgpu", "gilrs", "cpal", "arboard"]
            .map(|name| tree.lines().any(|line| line.starts_with(name)))
    };

    assert_eq!(
        ["", "--no-default-features"].map(libraries_with),
        [[true; 5], [false; 5]]
    );
}

#[test]
fn a_slow_tick_is_logged() {
    let served = Served::new(&[(
        "a.server.lua",
        "task.wait(0.1) local start = os.clock() repeat until os.clock() > start + 0.1",
    )]);

    served.server.await_line("tick overrun");
}
