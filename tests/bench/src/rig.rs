//! A real client, joined to a real server through a link of any quality.

use std::sync::Arc;
use std::sync::mpsc::channel;
use std::time::{Duration, Instant};

use marquee_replication::Conditions;
use marquee_session::{Game, Session, Setup, TICK};
use marquee_sockets::{Congestion, ListenOptions, Relay, RelayConditions};
use marquee_transport::{JoinStatus, Key};
use marquee_ui::Viewport;
use marquee_world::Seconds;

use crate::{WINDOW, server};

const LONGEST_JOIN: Duration = Duration::from_secs(40);

/// 50 ms each way, give or take the jitter.
pub(crate) const fn link(loss: f64, jitter: f64, bits_a_second: f64) -> RelayConditions {
    let link = Conditions {
        latency: Seconds(0.05 - jitter),
        jitter: Seconds(2.0 * jitter),
        loss,
    };
    RelayConditions {
        link,
        bits_a_second,
        is_unruly: false,
    }
}

/// A client, a relay, and a server on a thread that ends when this is dropped.
pub(crate) struct Rig {
    session: Session,
    pub relay: Relay,
    pub time_to_join: Duration,
    last_frame: Instant,
    next_frame: Instant,
    _folder: Arc<tempfile::TempDir>,
}

impl Rig {
    pub(crate) fn start(
        game: &Game,
        link: RelayConditions,
        congestion: Congestion,
    ) -> Option<Self> {
        let folder = Arc::new(tempfile::tempdir().expect("a temporary folder"));
        let (game, path, alive, (tell_address, address)) = (
            game.clone(),
            folder.path().to_owned(),
            Arc::downgrade(&folder),
            channel(),
        );

        std::thread::spawn(move || {
            let options = ListenOptions {
                congestion,
                ..ListenOptions::new(Key::temporary())
            };
            let ((mut server, address), mut next_tick) =
                (server::start(&game, &path, options), Instant::now());

            tell_address.send(address).expect("it is awaited");
            while alive.strong_count() > 0 {
                server.tick(TICK);
                wait_a_tick(&mut next_tick);
            }
        });

        let relay =
            Relay::start(address.recv().expect("the server starts"), link).expect("a relay");
        let (dialled, mut attempt) = (Instant::now(), server::dial(relay.address, folder.path()));
        let joined = loop {
            match attempt.poll().expect("it joins") {
                JoinStatus::Joined(joined) => break joined,
                JoinStatus::Still(_) if dialled.elapsed() > LONGEST_JOIN => return None,
                JoinStatus::Still(still) => attempt = still,
            }
            std::thread::sleep(Duration::from_millis(5));
        };

        let setup = Setup::new(
            marquee_native::host(),
            Viewport {
                size: WINDOW.into(),
                scale: 1.0,
            },
        );
        Some(Self {
            time_to_join: dialled.elapsed(),
            session: Session::join(*joined, setup).expect("the client starts"),
            relay,
            last_frame: Instant::now(),
            next_frame: Instant::now(),
            _folder: folder,
        })
    }

    pub(crate) fn play(&mut self, length: Duration) -> Vec<Vec<f64>> {
        let began = Instant::now();
        std::iter::from_fn(|| (began.elapsed() < length).then(|| self.frame())).collect()
    }

    /// The processor time of one frame.
    pub(crate) fn time_frame(&mut self) -> Duration {
        let used = marquee_os::thread_time();
        self.frame();
        marquee_os::thread_time() - used
    }

    /// Returns the figures that the game has written in its window's title.
    pub(crate) fn frame(&mut self) -> Vec<f64> {
        wait_a_tick(&mut self.next_frame);
        let dt = std::mem::replace(&mut self.last_frame, Instant::now()).elapsed();
        let title = self
            .session
            .advance(Seconds(dt.as_secs_f64()), &[])
            .window
            .title;

        assert_eq!(
            (self.session.disconnection(), self.session.error_count()),
            (None, 0)
        );
        title
            .split(' ')
            .map(|figure| figure.parse().expect("a number"))
            .collect()
    }
}

fn wait_a_tick(next: &mut Instant) {
    *next = (*next + Duration::from_secs_f64(TICK.0)).max(Instant::now());
    std::thread::sleep(next.saturating_duration_since(Instant::now()));
}
