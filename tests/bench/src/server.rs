//! A dedicated server's tick, with clients over QUIC on the loopback.

use std::net::{SocketAddr, UdpSocket};
use std::path::Path;
use std::time::{Duration, Instant};

use glam::{Vec2, Vec3};
use marquee_replication::{AppliedDatagram, Cameras, ClientStatus, ServerLink};
use marquee_session::{Game, Server, TICK};
use marquee_sockets::ListenOptions;
use marquee_transport::{Cache, JoinAttempt, JoinOptions, JoinStatus, Key};
use marquee_world::{MoveInput, Side, World};

use crate::game;

const TICKS: usize = 600;

pub(crate) fn report() {
    let crowd = game::of(&[("crowd.server.lua", include_bytes!("../scripts/crowd.lua"))]);
    time(
        "64 clients, and 1,000 properties changing",
        &crowd,
        64,
        |_, _| None,
    );
}

pub(crate) fn report_streaming() {
    let plain = game::of(&[
        ("plain.server.lua", include_bytes!("../scripts/plain.lua")),
        ("game.toml", b"[server]\nmax_players = 256"),
    ]);
    let title = "256 walking players among 50,000 parts, with a StreamRadius; the targets are 8 ms and 40 kB a second";

    time(title, &plain, 256, |tick, index| {
        Some(MoveInput::new(
            Vec2::from_angle(index as f32 + tick as f32 / 300.0),
            false,
        ))
    });
}

pub(crate) fn start(game: &Game, folder: &Path, options: ListenOptions) -> (Server, SocketAddr) {
    let socket = UdpSocket::bind("127.0.0.1:0").expect("a free port");
    let address = socket.local_addr().expect("it is bound");
    let mut server =
        Server::dedicated(game, marquee_native::host(), folder, address).expect("it starts");

    let listener = marquee_sockets::listen(socket, options, game.manifest().max_players);
    server
        .listen(listener.expect("a thread"))
        .expect("it listens");
    (server, address)
}

pub(crate) fn dial(address: SocketAddr, folder: &Path) -> Box<JoinAttempt> {
    let options = JoinOptions {
        referral: None,
        key: Key::temporary(),
        name: "Bench".to_owned(),
        pins: folder.join("pins"),
        cache: Cache(folder.join("cache")),
        password: None,
        link: None,
    };
    marquee_sockets::join(&address.to_string(), options).expect("a thread")
}

/// Times a server with `count` clients. `walk` is called with the tick's number and each client's.
pub(crate) fn time(
    title: &str,
    game: &Game,
    count: usize,
    walk: impl Fn(usize, usize) -> Option<MoveInput>,
) {
    let folder = tempfile::tempdir().expect("a temporary folder");
    let (mut server, address) = start(game, folder.path(), ListenOptions::new(Key::temporary()));
    let mut bots = admit(
        &mut server,
        (0..count).map(|_| dial(address, folder.path())),
    );
    let (began, mut times, mut bytes) = (Instant::now(), Vec::new(), 0);

    let mut own_times = Vec::new();

    for tick in 1..=TICKS {
        let (started, used) = (Instant::now(), marquee_os::thread_time());
        server.tick(TICK);
        times.push(started.elapsed());
        own_times.push(marquee_os::thread_time() - used);

        bytes += bots.frame(|index| walk(tick, index));
        std::thread::sleep(
            Duration::from_secs_f64(TICK.0 * tick as f64).saturating_sub(began.elapsed()),
        );
    }

    let (rate, per_tick) = (
        TICKS as f64 / began.elapsed().as_secs_f64(),
        bytes as f64 / (count * TICKS) as f64,
    );
    assert_eq!(server.player_count(), count);

    times.sort();
    own_times.sort();
    println!("\n{title}, for {TICKS} ticks.\n");
    println!("ticks a second          {rate:.1}");
    println!("a tick, median          {:.2?}", times[TICKS / 2]);
    println!("  its processor time    {:.2?}", own_times[TICKS / 2]);
    println!("a tick, 99th percentile {:.2?}", times[TICKS * 99 / 100]);
    println!(
        "bytes for each client   {per_tick:.0} a tick, {:.0} kB a second at 60",
        per_tick * 0.06
    );
}

fn admit(server: &mut Server, attempts: impl Iterator<Item = Box<JoinAttempt>>) -> Bots {
    let (mut attempts, mut bots): (Vec<_>, _) = (
        attempts.collect(),
        Bots {
            links: Vec::new(),
            world: World::new(Side::Client),
        },
    );
    let mut settling_ticks = 60;

    while settling_ticks > 0 {
        server.tick(TICK);
        std::thread::sleep(Duration::from_secs_f64(TICK.0));

        for attempt in std::mem::take(&mut attempts) {
            match attempt.poll().expect("it joins") {
                JoinStatus::Still(attempt) => attempts.push(attempt),
                JoinStatus::Joined(joined) => bots.links.push((joined.link, Vec3::ZERO)),
            }
        }
        bots.frame(|_| None);
        settling_ticks -= usize::from(attempts.is_empty());
    }
    bots
}

/// Clients that acknowledge what they are sent without applying it, which would be other machines' work.
struct Bots {
    /// Each with where its character is.
    links: Vec<(ServerLink, Vec3)>,
    /// It stays empty.
    world: World,
}

impl Bots {
    /// Returns the bytes that they have received.
    fn frame(&mut self, walk: impl Fn(usize) -> Option<MoveInput>) -> usize {
        let mut bytes = 0;

        for (index, (link, camera)) in self.links.iter_mut().enumerate() {
            while link.receive().expect("it stays connected").is_some() {}
            while let Some(datagram) = link
                .apply_datagram(&mut self.world)
                .expect("it is well formed")
            {
                if let AppliedDatagram::Correction(correction) = datagram {
                    *camera = correction.move_state.position;
                }
            }

            walk(index)
                .into_iter()
                .for_each(|input| link.send_move_input(input));
            link.report(
                ClientStatus {
                    cameras: Cameras {
                        position: *camera,
                        ..Cameras::default()
                    },
                    ..ClientStatus::default()
                },
                TICK,
            );
            bytes += link.take_bytes_received();
        }
        bytes
    }
}
