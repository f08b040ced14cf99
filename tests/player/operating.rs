//! What an operator sees of a server: its metrics, its log, and what it tells Agones.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::sync::mpsc::{Receiver, channel};
use std::time::Duration;

use serde_json::{Value, json};

use crate::process::{Running, TIMEOUT, assert_has, ends_with, new_data_home};
use crate::serving::{join, listen, serve};
use crate::shared_store::script;

fn get(address: &str, path: &str) -> String {
    let (mut stream, mut answer) = (TcpStream::connect(address).unwrap(), String::new());

    write!(stream, "GET {path} HTTP/1.1\r\nHost: {address}\r\n\r\n").unwrap();
    stream.read_to_string(&mut answer).unwrap();
    answer
}

#[test]
fn metrics_count_ticks_players_bytes_errors_and_store_times() {
    let folder = script(
        "a",
        "
        Players.PlayerAdded:Connect(function()
            task.spawn(error, 'on purpose')
            Store.Set('a', 1)
            SharedStore.Open('a'):Set('a', 1)
            task.wait(1)
            print('done')
        end)",
    );
    let homes = new_data_home();
    let (server, address) =
        listen(serve(folder.path(), &homes.join("server"), "127.0.0.1:0").args(["--metrics", "0"]));
    let site = server
        .await_line("metrics at ")
        .replace("metrics at http://", "");
    let _client = Running::start_with_log(&mut join(&homes, &address, "Ada", ""));
    server.await_line("done");

    let page = get(&site, "/metrics");
    let value = |name: &str| {
        page.lines()
            .find_map(|line| {
                line.strip_prefix(&format!("marquee_{name} "))?
                    .parse::<f64>()
                    .ok()
            })
            .unwrap_or_else(|| panic!("{name}:\n{page}"))
    };
    assert_eq!(
        [
            "players",
            "max_players",
            "script_errors_total",
            "store_commit_seconds_count",
            "shared_store_failures_total"
        ]
        .map(value),
        [1.0, 100.0, 1.0, 1.0, 0.0]
    );
    assert!(
        [
            "received_bytes_total",
            "sent_bytes_total",
            "shared_store_call_seconds_sum"
        ]
        .map(value)
        .iter()
        .all(|&value| value > 0.0),
        "{page}"
    );
    assert!(value("ticks_total") >= 60.0 && value("tick_seconds_count") >= 60.0);

    assert_has(&get(&site, "/healthz"), "200 OK");
    assert_has(&get(&site, "/"), "404");
}

#[test]
fn a_json_log_has_one_object_for_each_entry() {
    let folder = script(
        "a",
        r#"print('two\nlines "}\27') warn('mind') task.spawn(error, 'broken') game.Quit()"#,
    );
    let ended = ends_with(
        0,
        serve(folder.path(), &new_data_home(), "127.0.0.1:0").args(["--log-format", "json"]),
    );
    let entries: Vec<Value> = (ended.stdout + &ended.stderr)
        .lines()
        .map(|line| serde_json::from_str(line).expect(line))
        .collect();
    let level_of = |text: &str| {
        entries
            .iter()
            .find(|entry| entry["message"].as_str().unwrap().contains(text))
            .map(|entry| entry["level"].as_str().unwrap())
    };

    assert_eq!(
        [
            "two\nlines \"}\u{1b}",
            "listening on 127.0.0.1:",
            "mind",
            "broken"
        ]
        .map(level_of),
        ["info", "info", "warning", "error"].map(Some)
    );
    assert!(
        entries
            .iter()
            .all(|entry| entry["time"].as_str().unwrap().ends_with('Z'))
    );
}

/// A stand-in for the sidecar, made from the SDK's published `sdk.proto` and `beta.proto`. It passes on each request.
fn sidecar() -> (u16, Receiver<(String, Value)>) {
    let (listener, (sender, requests)) = (TcpListener::bind("127.0.0.1:0").unwrap(), channel());
    let port = listener.local_addr().unwrap().port();

    std::thread::spawn(move || {
        // A sidecar may start after its server, so the first requests get no answer.
        for mut stream in listener.incoming().flatten().skip(3) {
            let mut reader = BufReader::new(&stream);
            let head: Vec<_> = (&mut reader)
                .lines()
                .map_while(Result::ok)
                .take_while(|line| !line.is_empty())
                .collect();
            let length = head
                .iter()
                .find_map(|line| line.strip_prefix("content-length: ")?.parse().ok());
            let body =
                serde_json::from_reader(reader.take(length.unwrap_or(0))).unwrap_or(Value::Null);
            let route = head
                .first()
                .map(|line| line.replace(" HTTP/1.1", ""))
                .unwrap_or_default();

            let (status, answer) = match route.as_str() {
                "GET /gameserver" => (
                    200,
                    json!({ "status": { "state": "Ready", "address": "192.0.2.7", "ports": [{ "name": "game", "port": 7314 }] } }),
                ),
                "POST /ready"
                | "POST /allocate"
                | "POST /health"
                | "POST /shutdown"
                | "PATCH /v1beta1/counters/players"
                    if body.is_object() =>
                {
                    (200, json!({}))
                }
                _ => (404, json!({ "message": "Not Found" })),
            };
            let _ = write!(
                stream,
                "HTTP/1.1 {status} \r\ncontent-length: {}\r\n\r\n{answer}",
                answer.to_string().len()
            );
            let _ = sender.send((format!("{status} {route}"), body));
        }
    });
    (port, requests)
}

#[test]
fn agones_is_told_of_readiness_health_and_players_and_a_stop_waits_for_them() {
    let folder = script("a", "
        Servers.Draining:Connect(function() task.wait(0.2) print('still playing', #Players.All()) end)
        repeat task.wait(0.1) until Servers.List()[1].Address == '192.0.2.7:7314'
        print('listed')");
    let ((port, requests), homes) = (sidecar(), new_data_home());
    let mut command = serve(folder.path(), &homes.join("server"), "127.0.0.1:0");
    let (mut server, address) = listen(
        command
            .args(["--agones", "--drain", "600"])
            .env("AGONES_SDK_HTTP_PORT", port.to_string()),
    );
    let await_request = |wanted: &str, is_it: &dyn Fn(&Value) -> bool| loop {
        let (request, body) = requests.recv_timeout(TIMEOUT).expect(wanted);
        assert!(
            request.starts_with("200")
                && (wanted == "POST /shutdown" || !request.contains("shutdown")),
            "{request}"
        );
        if request.ends_with(wanted) && is_it(&body) {
            break;
        }
    };

    await_request("POST /ready", &|_| true);
    await_request("POST /health", &|_| true);
    server.await_line("listed");

    let visit = || Running::start_with_log(&mut join(&homes, &address, "Ada", ""));
    let first = visit();
    await_request("POST /allocate", &|_| true);
    await_request("/counters/players", &|body| {
        *body == json!({ "count": "1", "capacity": "100" })
    });
    first.signal("TERM");
    await_request("POST /ready", &|_| true);

    let second = visit();
    await_request("POST /allocate", &|_| true);
    server.signal("TERM");
    server.await_line("still playing 1");
    assert_has(
        &ends_with(1, &mut join(&homes, &address, "Bo", "")).stderr,
        "the server is about to stop",
    );

    // Past the time after which a server that is closing would be ended by force.
    std::thread::sleep(Duration::from_secs(6));
    second.signal("TERM");
    await_request("POST /shutdown", &|_| true);
    assert_eq!(server.exit_code(), Some(0));
}

#[test]
fn a_drain_ends_in_its_time_whoever_is_left() {
    let (folder, homes) = (script("a", ""), new_data_home());
    let (mut server, address) =
        listen(serve(folder.path(), &homes.join("server"), "127.0.0.1:0").args(["--drain", "1"]));
    let client = Running::start_with_log(&mut join(&homes, &address, "Ada", ""));

    client.await_line("joined");
    server.signal("TERM");
    server.await_line("draining");
    client.await_line("the server has shut down");
    assert_eq!(server.exit_code(), Some(0));
}
