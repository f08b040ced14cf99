//! `player serve`.

use std::time::{Duration, Instant};

use marquee_content::Watcher;
use marquee_native::interrupt;
use marquee_session::Server;

use crate::arguments::Serve;
use crate::commands::source_at;
use crate::desktop::DesktopSockets;
use marquee_playthrough::DataFolder;
use marquee_playthrough::{Failure, Sockets};

/// Caps the backlog of ticks, so that the server does not race to catch up after a long stall.
const MAX_TICK_BACKLOG: Duration = Duration::from_millis(250);
const BETWEEN_OVERRUN_REPORTS: Duration = Duration::from_secs(5);

pub(crate) fn serve(arguments: &Serve) -> Result<(), Failure> {
    let source = source_at(&arguments.game)?;
    let data = DataFolder::new(arguments.data.as_deref(), Some(&source))?;
    let (game, mut watcher) = source.open_watched()?;
    let mut sockets = DesktopSockets::new(arguments.web.map(|address| (address, &game)))?;
    let socket = sockets.bind(arguments.listen)?;
    // A damaged key is reported before any script runs.
    data.server_key()?;

    let mut server = Server::dedicated(
        &game,
        marquee_native::host(),
        &data.saves_of(&game),
        socket.local_addr()?,
    )?;
    let listener = sockets.listen(socket, &data, game.manifest().max_players)?;
    sockets.announce(server.listen(listener)?);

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

        let allowed = Duration::from_secs_f64(tick.0);
        overruns
            .note(began.elapsed(), allowed)
            .inspect(|report| server.warn(report));
        next_tick = (next_tick + allowed).max(
            Instant::now()
                .checked_sub(MAX_TICK_BACKLOG)
                .unwrap_or(next_tick),
        );
    }

    match server.close() {
        true => Ok(()),
        false => Err(Failure::unsaved()),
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
