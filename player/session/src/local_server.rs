//! The server that shares a session's process.
//!
//! While nobody else can join, it ticks in step with the session's frames. One that has its own thread ticks
//! by the clock once it listens, so that other players are not held up by this player's window.

use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::time::Duration;

use marquee_state::Host;
use marquee_world::{GameError, Seconds, bail};

use crate::Server;

/// Caps the backlog of ticks, so that the server does not race to catch up after a long stall.
const MAX_TICK_BACKLOG: Duration = Duration::from_millis(250);

pub(crate) enum LocalServer {
    Inline(Box<Server>),
    /// Fields drop in order: the thread ends when `calls` does, and `_ended` then waits for it.
    Detached {
        calls: Sender<Call>,
        _ended: Ended,
    },
}

type Call = Box<dyn FnOnce(&mut Server) + Send>;

/// Dropping it waits for the other end to be dropped.
pub(crate) struct Ended(Receiver<()>);

impl Drop for Ended {
    fn drop(&mut self) {
        let _ = self.0.recv();
    }
}

impl LocalServer {
    /// Calls `start` on a new thread if one is wanted and the host has threads, or else on this one.
    pub(crate) fn start(
        host: &Host,
        wants_thread: bool,
        start: impl FnOnce(Host) -> Result<Server, GameError> + Send + 'static,
    ) -> Result<Self, GameError> {
        let Some(spawn) = host.spawn.filter(|_| wants_thread) else {
            return Ok(Self::Inline(Box::new(start(host.clone())?)));
        };

        let ((calls, incoming), (tell_started, started), (alive, ended)) =
            (channel(), channel(), channel());
        spawn(Box::new(move |host| {
            let _alive = alive;

            match start(host) {
                Ok(server) => {
                    let _ = tell_started.send(Ok(()));
                    serve(server, &incoming);
                }
                Err(error) => drop(tell_started.send(Err(error))),
            }
        }));

        match started.recv() {
            Ok(outcome) => outcome.map(|()| Self::Detached {
                calls,
                _ended: Ended(ended),
            }),
            Err(_) => bail!("the server's thread could not start"),
        }
    }

    pub(crate) fn is_detached(&self) -> bool {
        matches!(self, Self::Detached { .. })
    }

    /// Runs `work` between two ticks, and waits for it.
    pub(crate) fn call<T: Send + 'static>(
        &mut self,
        work: impl FnOnce(&mut Server) -> T + Send + 'static,
    ) -> T {
        match self {
            Self::Inline(server) => work(server),
            Self::Detached { calls, .. } => {
                let (answer, answered) = channel();
                let _ = calls.send(Box::new(move |server| drop(answer.send(work(server)))));

                answered
                    .recv()
                    .expect("the server's thread ends only when it is dropped, or panics")
            }
        }
    }
}

fn serve(mut server: Server, calls: &Receiver<Call>) {
    let clock = server.state().game.host.clock;
    let mut next_tick = None;

    loop {
        let is_ticking = server.address().is_some() && !server.is_reloading;
        let due = next_tick
            .filter(|_| is_ticking)
            .unwrap_or_else(|| clock.now());
        next_tick = is_ticking.then_some(due);

        let call = match is_ticking {
            true => calls.recv_timeout(due.saturating_sub(clock.now())),
            false => calls.recv().map_err(RecvTimeoutError::from),
        };
        match call {
            Ok(call) => call(&mut server),
            Err(RecvTimeoutError::Disconnected) => return,
            Err(RecvTimeoutError::Timeout) => {
                let Seconds(length) = server.tick_length();

                server.tick(Seconds(length));
                next_tick = Some(
                    (due + Duration::from_secs_f64(length))
                        .max(clock.now().saturating_sub(MAX_TICK_BACKLOG)),
                );
            }
        }
    }
}
