//! `player serve --web`: what it answers over HTTP, and joining it through a WebSocket as a page does.

use std::io::{Read, Write};
use std::net::TcpStream;
use std::time::{Duration, Instant};

use marquee_replication::Disconnection;
use marquee_transport::{Cache, JoinOptions, JoinStatus, JoinedServer, Key, TunnelClient};
use tempfile::TempDir;
use tokio_tungstenite::tungstenite::{self, ClientRequestBuilder, Message, WebSocket};

use crate::process::{Running, TIMEOUT, assert_has, ends_with, game};
use crate::serving::{join, listen, serve};
use crate::web_pack::runtimes;

struct Site {
    server: Running,
    address: String,
    web: String,
    home: TempDir,
    _game: TempDir,
}

impl Site {
    fn start(manifest: &str, password: &str) -> Self {
        let script = "Players.PlayerAdded:Connect(function(player) print('in', player.Name, player.UserId) end)";
        let folder = game(&[
            ("a.server.lua", script),
            ("a.client.lua", ""),
            ("server/secret.lua", ""),
            ("game.toml", manifest),
        ]);
        let (home, runtimes) = (tempfile::tempdir().unwrap(), runtimes("the code"));

        let (server, address) = listen(
            serve(folder.path(), &home.path().join("server"), "127.0.0.1:0")
                .args(["--web", "127.0.0.1:0"])
                .env("MARQUEE_RUNTIMES", runtimes.path())
                .env("MARQUEE_PASSWORD", password),
        );
        let web = server
            .await_line("web page at http://")
            .replace("web page at http://", "");
        Self {
            server,
            address,
            web,
            home,
            _game: folder,
        }
    }

    fn connect(&self) -> TcpStream {
        let stream = TcpStream::connect(&self.web).unwrap();
        stream.set_read_timeout(Some(TIMEOUT)).unwrap();
        stream
    }

    fn ask(&self, request_line: &str, headers: &str) -> String {
        let (mut stream, mut response) = (self.connect(), Vec::new());

        stream
            .write_all(format!("{request_line} HTTP/1.1\r\nHost: x\r\n{headers}\r\n").as_bytes())
            .unwrap();
        stream.read_to_end(&mut response).unwrap();
        String::from_utf8_lossy(&response).into_owned()
    }

    /// `from` is what a proxy would say of the player's address.
    fn socket(&self, from: &str) -> WebSocket<TcpStream> {
        let request =
            ClientRequestBuilder::new(format!("ws://{}/socket", self.web).parse().unwrap());
        tungstenite::client(request.with_header("X-Forwarded-For", from), self.connect())
            .unwrap()
            .0
    }

    /// The socket must be kept for the player to stay.
    fn join(
        &self,
        key: Key,
        password: Option<&str>,
        from: &str,
    ) -> Result<(JoinedServer, WebSocket<TcpStream>), Disconnection> {
        let options = JoinOptions {
            referral: None,
            key,
            name: "Page".to_owned(),
            pins: Default::default(),
            cache: Cache(self.home.path().join("cache")),
            password: password.map(str::to_owned),
            link: None,
        };
        let ((mut client, mut attempt), mut socket) = (
            TunnelClient::start(options, marquee_native::host().clock),
            self.socket(from),
        );

        loop {
            client
                .run()
                .into_iter()
                .for_each(|frame| drop(socket.send(Message::binary(frame))));
            match attempt.poll()? {
                JoinStatus::Joined(joined) => return Ok((*joined, socket)),
                JoinStatus::Still(still) => attempt = still,
            }
            client
                .run()
                .into_iter()
                .for_each(|frame| drop(socket.send(Message::binary(frame))));
            client.tunnel.receive(&socket.read().unwrap().into_data());
        }
    }
}

#[test]
fn it_serves_the_player_and_nothing_else() {
    let site = Site::start("", "");
    let page = site.ask("GET /?name=Ada", "");
    assert_has(&page, "data-game=\"\"");

    let folder = &page[page.find("marquee/").unwrap()..][.."marquee/01234567".len()];
    let code = site.ask(&format!("GET /{folder}/player.wasm"), "");
    assert!(
        code.contains("application/wasm") && code.ends_with("the code"),
        "{code}"
    );
    assert_has(
        &site.ask(
            &format!("GET /{folder}/player.wasm"),
            "Accept-Encoding: br, gzip\r\n",
        ),
        "content-encoding: gzip",
    );

    let tag = code
        .lines()
        .find_map(|line| line.strip_prefix("etag: "))
        .unwrap();
    assert_has(
        &site.ask(
            &format!("GET /{folder}/player.wasm"),
            &format!("If-None-Match: {tag}\r\n"),
        ),
        " 304 ",
    );

    for path in [
        "/a.client.lua",
        "/server/secret.lua",
        "/game.zip",
        "/../game.toml",
        "/%2e%2e/server.key",
        &format!("/{folder}/notes.txt"),
    ] {
        assert_has(&site.ask(&format!("GET {path}"), ""), " 404 ");
    }
    assert_has(&site.ask("PUT /index.html", ""), " 405 ");
    assert_has(&site.ask("GET /socket", ""), " 400 ");
}

#[test]
fn slow_silent_and_endless_requests_are_cut_off() {
    let site = Site::start("", "");
    let keep_sending = |start: &str, more: &str, pause| {
        let (mut stream, began) = (site.connect(), Instant::now());

        stream.write_all(start.as_bytes()).unwrap();
        while stream.write_all(more.as_bytes()).is_ok() {
            assert!(began.elapsed() < TIMEOUT, "{start}");
            std::thread::sleep(Duration::from_millis(pause));
        }
    };
    let (mut silent, mut mute_socket) = (site.connect(), site.socket("192.0.2.1"));

    keep_sending("GET / HTTP/1.1\r\nX: ", "a", 100);
    keep_sending("GET / HTTP/1.1\r\n", "X: y\r\n", 0);
    keep_sending(
        "POST / HTTP/1.1\r\nTransfer-Encoding: chunked\r\n\r\n",
        "1\r\na\r\n",
        1,
    );
    keep_sending("", "GET /none HTTP/1.1\r\n\r\n", 1);

    assert!(silent.read_to_end(&mut Vec::new()).is_ok());
    assert!(mute_socket.read().unwrap().is_close());
    assert_has(&site.ask("GET /", ""), " 200 ");
}

#[test]
fn a_key_is_the_same_player_by_either_way_in_and_is_given_the_same_files() {
    let site = Site::start("", "");
    ends_with(
        0,
        &mut join(site.home.path(), &site.address, "Ada", "--frames 1"),
    );
    let native = site.server.await_line("in Ada");

    let key = Key::load(&site.home.path().join("Ada/player.key")).unwrap();
    let (joined, _socket) = site.join(key, None, "192.0.2.1").unwrap();
    assert_eq!(
        site.server.await_line("in Page"),
        native.replace("Ada", "Page")
    );
    assert_eq!(
        Vec::from_iter(joined.listing.files.keys()),
        ["a.client.lua", "game.toml"]
    );
}

#[test]
fn the_password_and_the_limit_on_an_address_hold_behind_a_proxy() {
    let site = Site::start("[server]\nmax_per_address = 1", "open sesame");
    let join = |password, from| site.join(Key::temporary(), password, from);
    let refusal = |password, from| join(password, from).err().unwrap().to_string();

    assert_eq!(refusal(None, "192.0.2.9"), "the server needs a password");
    assert_eq!(
        refusal(Some("open barley"), "192.0.2.9"),
        "the password is wrong"
    );

    let _first = join(Some("open sesame"), "192.0.2.1").unwrap();
    assert_has(
        &refusal(Some("open sesame"), "192.0.2.1"),
        "max_per_address",
    );
    assert!(join(Some("open sesame"), "192.0.2.2").is_ok());
}

#[test]
fn a_socket_that_sends_nonsense_is_closed_and_the_server_goes_on() {
    let site = Site::start("", "");

    for message in [
        Message::text("hello"),
        Message::binary(vec![7; 40]),
        Message::binary(vec![0; 1 << 20]),
    ] {
        let mut socket = site.socket("192.0.2.1");
        let _ = socket.send(message);
        assert!(!socket.read().is_ok_and(|answer| answer.is_binary()));
    }
    assert!(site.join(Key::temporary(), None, "192.0.2.1").is_ok());
}
