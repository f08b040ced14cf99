//! A dedicated server's tick, with clients over QUIC on the loopback.

use std::net::UdpSocket;
use std::time::{Duration, Instant};

use marquee_replication::ServerLink;
use marquee_session::{Game, Server, TICK};
use marquee_transport::{Cache, JoinAttempt, JoinOptions, JoinStatus, Key};

use crate::game;
const TICKS: usize = 600;

pub(crate) fn report() {
    let crowd = game::of(&[("crowd.server.lua", include_bytes!("../scripts/crowd.lua"))]);
    time(
        "64 clients, and 1,000 properties changing",
        &crowd,
        64,
        |_, _, _| {},
    );
}

/// Times a server with `count` clients.
/// `play` is called with the tick's number, and each client's number and link.
pub(crate) fn time(
    title: &str,
    game: &Game,
    count: usize,
    play: impl Fn(usize, usize, &ServerLink),
) {
    let folder = tempfile::tempdir().expect("a temporary folder");
    let socket = UdpSocket::bind("127.0.0.1:0").expect("a free port");
    let address = socket.local_addr().expect("it is bound");
    let mut server =
        Server::dedicated(game, marquee_native::host(), folder.path(), address).expect("it starts");
    server
        .listen(socket, &Key::temporary())
        .expect("it listens");

    let options = || JoinOptions {
        key: Key::temporary(),
        name: "Bench".to_owned(),
        pins: folder.path().join("pins"),
        cache: Cache(folder.path().join("cache")),
    };
    let attempts =
        (0..count).map(|_| JoinAttempt::start(&address.to_string(), options()).expect("a thread"));
    let clients = admit(&mut server, attempts);

    let (began, mut times, mut bytes) = (Instant::now(), Vec::new(), 0);
    for tick in 1..=TICKS {
        for (index, link) in clients.iter().enumerate() {
            play(tick, index, link);
        }

        let started = Instant::now();
        server.tick(TICK);
        times.push(started.elapsed());

        bytes += drain(&clients);
        std::thread::sleep(
            Duration::from_secs_f64(TICK.0 * tick as f64).saturating_sub(began.elapsed()),
        );
    }
    let rate = TICKS as f64 / began.elapsed().as_secs_f64();
    assert_eq!(server.player_count(), count);

    // The bytes still in flight when the ticks stop show whether the clients kept up.
    std::thread::sleep(Duration::from_secs(2));
    let late = drain(&clients);
    let per_tick = (bytes + late) as f64 / (count * TICKS) as f64;

    times.sort();
    println!("\n{title}, for {TICKS} ticks.\n");
    println!("ticks a second          {rate:.1}");
    println!("a tick, median          {:.2?}", times[TICKS / 2]);
    println!("a tick, 99th percentile {:.2?}", times[TICKS * 99 / 100]);
    println!(
        "bytes for each client   {per_tick:.0} a tick, {:.0} kB a second",
        per_tick * rate / 1000.0
    );
    println!(
        "ticks behind at the end {:.1}",
        late as f64 / count as f64 / per_tick
    );
}

fn admit(server: &mut Server, attempts: impl Iterator<Item = Box<JoinAttempt>>) -> Vec<ServerLink> {
    let (mut attempts, mut clients): (Vec<_>, _) = (attempts.collect(), Vec::new());

    while !attempts.is_empty() {
        server.tick(TICK);
        std::thread::sleep(Duration::from_secs_f64(TICK.0));

        for attempt in std::mem::take(&mut attempts) {
            match attempt.poll().expect("it joins") {
                JoinStatus::Still(attempt) => attempts.push(attempt),
                JoinStatus::Joined(joined) => clients.push(joined.link),
            }
        }
        drain(&clients);
    }

    std::thread::sleep(Duration::from_secs(1));
    drain(&clients);
    clients
}

/// Receives and counts the clients' bytes without applying them, which would be 64 other machines' work.
fn drain(clients: &[ServerLink]) -> usize {
    let messages = clients.iter().flat_map(|client| {
        std::iter::from_fn(|| {
            client
                .connection()
                .receive_bytes()
                .expect("it stays connected")
        })
    });

    messages.map(|message| message.len()).sum()
}
