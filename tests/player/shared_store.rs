//! Servers that share a store, in a file and in a real PostgreSQL.

use std::io::{Read, Write};
use std::net::{Shutdown, TcpListener, TcpStream};
use std::path::Path;
use std::process::Command;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use marquee_chance::{Rng, rounds};
use marquee_cluster::{Cluster, PASSWORD};
use tempfile::TempDir;

use crate::kills::number_in;
use crate::process::{Running, assert_has, ends_with, game, new_data_home, project};
use crate::serving::{listen, serve};

pub(crate) const VARIABLE: &str = "MARQUEE_SHARED_STORE";

pub(crate) fn script(id: &str, source: &str) -> TempDir {
    game(&[
        ("game.toml", format!("id = \"{id}\"")),
        ("a.server.lua", source.to_owned()),
    ])
}

fn serve_with(folder: &Path, place: &str) -> Command {
    let mut command = serve(folder, &new_data_home(), "127.0.0.1:0");
    command.env(VARIABLE, place);
    command
}

/// Runs a script to its end on a server of the game `id`, and returns all that was logged.
pub(crate) fn run(place: &str, id: &str, source: &str) -> String {
    let folder = script(
        id,
        &format!("print(pcall(function() {source} end)) game.Quit()"),
    );
    let ended = ends_with(0, &mut serve_with(folder.path(), place));
    ended.stdout + &ended.stderr
}

fn on_both_stores(test: impl Fn(&str)) {
    let folder = tempfile::tempdir().unwrap();

    test(folder.path().join("new/shared.db").to_str().unwrap());
    let cluster = Cluster::create();
    test(&cluster.url());
}

#[test]
fn both_stores_pass_the_suite() {
    let suite = std::fs::read_to_string(project().join("tests/api/shared/suite.lua")).unwrap();
    let runner = "for name, case in require('./suite') do print(name, pcall(case)) end game.Quit()";
    let folder = game(&[("suite.lua", suite.as_str()), ("a.server.lua", runner)]);

    on_both_stores(|place| {
        let said = ends_with(0, &mut serve_with(folder.path(), place)).stdout;
        assert_eq!(
            said.lines().filter(|line| line.ends_with("true")).count(),
            suite.matches("\nsuite[").count(),
            "{said}"
        );
    });
}

#[test]
fn a_games_servers_hear_and_list_one_another_and_no_other_games() {
    let watcher = script("arena", "
        Messaging.Subscribe('news'):Connect(function(data) print('heard', data) end)
        local last
        while true do
            local names = {}
            for _, server in Servers.List() do table.insert(names, `{server.Address} {server.Info}`) end
            if table.concat(names, ', ') ~= last then last = table.concat(names, ', ') print(`list [{last}]`) end
        end");
    let other = script(
        "arena",
        "Servers.Info = 'dunes' task.wait(1) Messaging.Publish('news', 'ours')",
    );

    on_both_stores(|place| {
        let (first, _) =
            listen(serve_with(watcher.path(), place).args(["--advertise", "a.example:1"]));
        first.await_line("list [a.example:1 nil]");
        assert_has(
            &run(
                place,
                "chess",
                "Messaging.Publish('news', 'theirs') SharedStore.Open('a'):Set('a', 1) return #Servers.List()",
            ),
            "true 1",
        );
        assert_has(
            &run(place, "draughts", "return SharedStore.Open('a'):Get('a')"),
            "true nil",
        );

        let (second, _) =
            listen(serve_with(other.path(), place).args(["--advertise", "b.example:2"]));
        assert_has(
            &first.next_line(),
            "list [a.example:1 nil, b.example:2 dunes]",
        );
        assert_has(&first.next_line(), "heard ours");
        second.signal("TERM");
        assert_has(&first.next_line(), "list [a.example:1 nil]");
    });
}

#[test]
fn calls_made_as_a_server_closes_are_finished_in_its_own_file() {
    let folder = script(
        "arena",
        "
        local store = SharedStore.Open('a')
        game.Closing:Connect(function()
            for _ = 1, 3 do store:Update('a', function(old) return (old or 0) + 1 end) end
        end)
        print('found', store:Get('a'))
        game.Quit()",
    );
    let data = new_data_home();

    for found in ["nil", "3"] {
        assert_has(
            &ends_with(0, &mut serve(folder.path(), &data, "127.0.0.1:0")).stdout,
            &format!("found {found}"),
        );
    }
    assert!(data.join("games/arena/shared.sqlite").exists());
}

#[test]
fn the_game_plays_on_without_its_database_and_has_it_back_afterwards() {
    let (cluster, folder) = (
        Cluster::create(),
        script(
            "arena",
            "
        local ticks = 0
        function Update() ticks += 1 end
        Messaging.Subscribe('news'):Connect(function(data) print('heard', data) end)
        task.spawn(function()
            local board = SharedStore.OpenOrdered('a')
            repeat until not pcall(function() print('added', board:Add('a', 1)) task.wait(0.1) end)
            local before = ticks
            local _, problem = pcall(board.Get, board, 'a')
            print(problem, 'after ticks', ticks - before)
        end)",
        ),
    );
    let (server, _) = listen(&mut serve_with(folder.path(), &cluster.url()));

    server.await_line("added");
    cluster.crash();
    let failure = server.await_line("after ticks");
    assert_has(
        &failure,
        "a.server.lua:9: Get failed: the shared store in PostgreSQL cannot be used",
    );
    assert!(
        (30..=5 * 60).contains(&number_in(&failure)) && !failure.contains(PASSWORD),
        "{failure}"
    );

    cluster.start();
    server.await_line("the shared store answers again");
    run(&cluster.url(), "arena", "Messaging.Publish('news', 'back')");
    server.await_line("heard back");
}

/// Forwards to a port, and now and then hangs up instead of passing on an answer. Returns its port, and its count of those.
fn lose_answers(target: u16) -> (u16, Arc<AtomicUsize>) {
    let (listener, losses) = (
        TcpListener::bind("127.0.0.1:0").unwrap(),
        Arc::new(AtomicUsize::new(0)),
    );
    let (port, count, mut random) = (
        listener.local_addr().unwrap().port(),
        losses.clone(),
        Rng::with_seed(1),
    );

    std::thread::spawn(move || {
        for mut client in listener.incoming().flatten() {
            let mut server = TcpStream::connect(("127.0.0.1", target)).unwrap();
            let (mut from, mut to, mut bytes) = (
                client.try_clone().unwrap(),
                server.try_clone().unwrap(),
                [0; 1 << 16],
            );
            client
                .set_nodelay(true)
                .and(server.set_nodelay(true))
                .unwrap();
            std::thread::spawn(move || std::io::copy(&mut from, &mut to));

            for _ in 0..random.usize(40..70) {
                let length = server.read(&mut bytes).unwrap_or(0);
                let _ = client.write_all(&bytes[..length]);
            }
            count.fetch_add(
                server.read(&mut bytes).unwrap_or(0).min(1),
                Ordering::Relaxed,
            );
            let _ = [client, server].map(|stream| stream.shutdown(Shutdown::Both));
        }
    });
    (port, losses)
}

#[test]
fn a_write_whose_answer_is_lost_is_made_once() {
    let cluster = Cluster::create();
    let (port, losses) = lose_answers(cluster.port);
    let url = cluster
        .url()
        .replace(&format!(":{}/", cluster.port), &format!(":{port}/"));

    let said = run(
        &url,
        "arena",
        "
        local store, board = SharedStore.Open('a'), SharedStore.OpenOrdered('a')
        for count = 1, 100 do
            assert(store:Update('a', function(old) return (old or 0) + 1 end) == count)
            assert(board:Add('a', 1) == count)
        end
        return store:Get('a'), board:Get('a')",
    );
    assert_has(&said, "true 100 100");
    assert!(losses.load(Ordering::Relaxed) > 15);
}

#[test]
fn a_certificate_is_checked_when_asked_and_no_refusal_shows_the_password() {
    let (cluster, other) = (Cluster::create(), Cluster::create());
    let read = |url: &str| run(url, "arena", "return SharedStore.Open('a'):Get('a')");
    let verified = |host, by: &Cluster| {
        format!(
            "{}?sslmode=verify-full&sslrootcert={}",
            cluster.url().replace("127.0.0.1", host),
            by.certificate().display()
        )
    };

    assert_has(&read(&verified("localhost", &cluster)), "true nil");
    cluster.sql("INSERT INTO marquee_format VALUES (99)");

    for (url, cause) in [
        (verified("127.0.0.1", &cluster), "certificate"),
        (verified("localhost", &other), "certificate"),
        (cluster.url() + "?sslmode=disable", "no encryption"),
        (
            cluster.url().replace(PASSWORD, &format!("{PASSWORD}x")),
            "password authentication failed",
        ),
        (cluster.url(), "written by a newer player"),
    ] {
        let said = read(&url);
        assert!(said.contains(cause) && !said.contains(PASSWORD), "{said}");
    }
    let refusal = ends_with(
        2,
        &mut serve_with(
            script("a", "").path(),
            &cluster.url().replace("postgres:", "postgre:"),
        ),
    )
    .stderr;
    assert!(
        refusal.contains(VARIABLE) && !refusal.contains(PASSWORD),
        "{refusal}"
    );
}

/// It adds to the total and to its own count, in one value, and prints how each call ended.
const ADDER: &str = "
    local store, name = SharedStore.Open('a'), NAME
    while true do
        print(if pcall(store.Update, store, 'a', function(old)
            local counts = old or { total = 0 }
            counts.total += 1
            counts[name] = (counts[name] or 0) + 1
            return counts
        end) then 'returned' else 'raised')
    end";

/// Eight servers start together on a new store. `upset` is called before every tenth kill.
fn assert_kills_lose_no_update(place: &str, kills: u64, upset: impl Fn()) {
    let (mut random, mut started, mut expected) = (Rng::with_seed(1), 0, Vec::new());
    let mut start = || {
        started += 1;
        let folder = script("arena", &ADDER.replace("NAME", &started.to_string()));
        (
            started,
            Running::start_with_log(&mut serve_with(folder.path(), place)),
            folder,
        )
    };
    let mut kill = |(name, server, _folder): (u64, Running, TempDir)| {
        let mut lines = Vec::new();
        while lines
            .last()
            .is_none_or(|line: &String| !line.ends_with("] returned"))
        {
            lines.push(server.next_line());
        }
        std::thread::sleep(Duration::from_micros(random.u64(..40_000)));
        lines.extend(server.kill());
        let [returned, raised] = ["] returned", "] raised"]
            .map(|end| lines.iter().filter(|line| line.ends_with(end)).count());
        expected.push(format!("{{ {name}, {returned}, {raised} }}"));
    };
    let mut servers = Vec::from_iter((0..8).map(|_| start()));

    for count in 1..=kills {
        if count % 10 == 0 {
            upset();
        }
        kill(servers.remove(0));
        servers.push(start());
    }
    servers.into_iter().for_each(kill);

    let check = format!("
        local counts, sum = SharedStore.Open('a'):Get('a'), 0
        for _, told in {{ {} }} do
            local name, returned, raised = table.unpack(told)
            assert(counts[name] >= returned and counts[name] <= returned + raised + 1, `{{name}}: {{counts[name]}} of {{returned}}`)
            sum += counts[name]
        end
        assert(sum == counts.total)
        return 'sound', sum", expected.join(", "));
    let said = run(place, "arena", &check);
    assert_has(&said, "true sound");
    println!(
        "{kills} kills: {}",
        said.lines().find(|line| line.contains("sound")).unwrap()
    );
}

#[test]
fn random_kills_and_database_crashes_lose_no_update_that_returned() {
    let cluster = Cluster::create();

    assert_kills_lose_no_update(&cluster.url(), rounds(50).count() as u64, || {
        cluster.crash();
        cluster.start();
    });
}

#[test]
fn random_kills_of_servers_that_share_a_file_lose_no_update_that_returned() {
    let folder = tempfile::tempdir().unwrap();
    assert_kills_lose_no_update(
        folder.path().join("shared.db").to_str().unwrap(),
        rounds(8).count() as u64,
        || {},
    );
}
