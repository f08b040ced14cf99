//! `player serve`.

use std::time::{Duration, Instant};

use marquee_content::Watcher;
use marquee_fleet::{Agones, Metrics, Place, Sample};
use marquee_native::interrupt;
use marquee_session::{Log, Server};

use crate::arguments::{LogFormat, Serve};
use crate::commands::given_or_fused;
use crate::desktop::DesktopSockets;
use marquee_playthrough::DataFolder;
use marquee_playthrough::{Failure, Sockets, print, say};

/// Caps the backlog of ticks, so that the server does not race to catch up after a long stall.
const MAX_TICK_BACKLOG: Duration = Duration::from_millis(250);
const BETWEEN_OVERRUN_REPORTS: Duration = Duration::from_secs(5);

/// With the close, it fits the 30 s that Kubernetes allows by default.
const DRAIN_UNDER_AGONES: u32 = 20;

pub(crate) fn serve(arguments: &Serve) -> Result<(), Failure> {
    if arguments.log_format == LogFormat::Json {
        Log::format_with(crate::json_log::entry);
    }
    let is_one_of_many =
        Place::named().map_err(Failure::usage)?.is_some() || arguments.advertise.is_some();
    let source = given_or_fused(arguments.game.as_deref())?
        .ok_or_else(|| Failure::usage("serve needs a game's folder or zip"))?;
    let mut data = DataFolder::new(arguments.data.as_deref(), Some(&source))?;
    data.key_file = arguments.key.clone();
    let (game, mut watcher) = source.open_watched()?;
    let mut sockets = DesktopSockets::new(arguments.web.map(|address| (address, &game)))?;
    let socket = sockets.bind(arguments.listen)?;
    // A damaged key is reported before any script runs.
    data.server_key()?;
    let serve_metrics = |address| {
        Metrics::serve(address)
            .map_err(|error| format!("cannot serve metrics on {address}: {error}"))
    };
    let metrics = arguments.metrics.map(serve_metrics).transpose()?;
    let agones = arguments
        .agones
        .then(|| Agones::start(|warning| say(warning)))
        .transpose()
        .map_err(Failure::usage)?;
    let mut drain = Drain::new(arguments.drain.unwrap_or(if arguments.agones {
        DRAIN_UNDER_AGONES
    } else {
        0
    }));

    let mut server = Server::dedicated(
        &game,
        marquee_native::host(),
        &data.saves_of(&game),
        socket.local_addr()?,
    )?;
    let listener = sockets.listen(socket, &data, game.manifest().max_players)?;
    sockets.announce(server.listen(listener)?);
    metrics
        .iter()
        .for_each(|metrics| print(format_args!("metrics at http://{}", metrics.address)));
    if is_one_of_many {
        server.advertise(arguments.advertise.clone());
    }

    let (mut next_tick, mut overruns) = (Instant::now(), Overruns::default());
    while !server.is_over() && !interrupt::is_requested() {
        std::thread::sleep(next_tick.saturating_duration_since(Instant::now()));
        if let Some(changes) = watcher
            .as_mut()
            .map(Watcher::take_changes)
            .filter(|changes| !changes.is_empty())
        {
            server.reload(changes);
        }

        let (began, tick) = (Instant::now(), server.tick_length());
        server.tick(tick);

        let (taken, allowed) = (began.elapsed(), Duration::from_secs_f64(tick.0));
        overruns
            .note(taken, allowed)
            .inspect(|report| server.warn(report));
        metrics
            .iter()
            .for_each(|metrics| metrics.record(&sample(&mut server, taken, allowed)));
        drain.follow(&mut server);

        if let Some(agones) = &agones {
            agones.note_tick(
                server.player_count(),
                server.max_players(),
                drain.began.is_some(),
            );
            if let Some(address) = agones
                .take_address()
                .filter(|_| arguments.advertise.is_none())
            {
                server.advertise(Some(address));
            }
        }
        next_tick = (next_tick + allowed).max(
            Instant::now()
                .checked_sub(MAX_TICK_BACKLOG)
                .unwrap_or(next_tick),
        );
    }

    let is_saved = server.close();
    agones.into_iter().for_each(Agones::shut_down);
    is_saved.then_some(()).ok_or_else(Failure::unsaved)
}

fn sample(server: &mut Server, tick: Duration, allowed: Duration) -> Sample {
    let activity = server.take_activity();

    Sample {
        tick,
        has_overrun: tick > allowed,
        players: server.player_count(),
        max_players: server.max_players(),
        bytes_received: activity.bytes[0],
        bytes_sent: activity.bytes[1],
        script_errors: activity.script_errors,
        commit: activity.commit,
        shared_calls: activity.shared_calls,
    }
}

/// The wait for players to leave, between a signal and the close.
struct Drain {
    longest: Duration,
    began: Option<Instant>,
}

impl Drain {
    fn new(seconds: u32) -> Self {
        if seconds > 0 {
            interrupt::allow_draining();
        }
        Self {
            longest: Duration::from_secs(seconds.into()),
            began: None,
        }
    }

    fn follow(&mut self, server: &mut Server) {
        match self.began {
            None if interrupt::is_draining() => {
                self.began = Some(Instant::now());
                server.note(&format!(
                    "draining: waiting up to {} s for players to leave",
                    self.longest.as_secs()
                ));
                server.drain();
            }
            Some(began) if server.player_count() == 0 || began.elapsed() > self.longest => {
                interrupt::request()
            }
            _ => {}
        }
    }
}

/// The ticks that overran their time budget since the last report.
#[derive(Default)]
struct Overruns {
    count: u32,
    longest: Duration,
    last_report: Option<Instant>,
}

impl Overruns {
    fn note(&mut self, taken: Duration, allowed: Duration) -> Option<String> {
        if taken > allowed {
            (self.count, self.longest) = (self.count + 1, self.longest.max(taken));
        }
        if self.count == 0
            || self
                .last_report
                .is_some_and(|last| last.elapsed() < BETWEEN_OVERRUN_REPORTS)
        {
            return None;
        }

        let Self { count, longest, .. } = std::mem::replace(
            self,
            Self {
                last_report: Some(Instant::now()),
                ..Self::default()
            },
        );
        Some(format!(
            "tick overrun: {count} took longer than {allowed:.1?}, and the longest {longest:.1?}"
        ))
    }
}
