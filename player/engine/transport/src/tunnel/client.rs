//! Joining through a tunnel, for a host that has one thread and no async runtime.

use std::pin::Pin;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::task::{Context, Wake, Waker};

use marquee_replication::Disconnection;
use marquee_world::{Clock, Side};

use super::Tunnel;
use crate::{JoinAttempt, JoinOptions};

/// The work of one connection. It outlives the game's end of it, to send the last messages.
pub struct TunnelClient {
    pub tunnel: Tunnel,
    /// None once it has finished.
    work: Option<Pin<Box<dyn Future<Output = ()>>>>,
    is_woken: Arc<Flag>,
}

#[derive(Default)]
struct Flag(AtomicBool);

impl Wake for Flag {
    fn wake(self: Arc<Self>) {
        self.0.store(true, Ordering::Relaxed);
    }
}

impl TunnelClient {
    pub fn start(options: JoinOptions, clock: Clock) -> (Self, Box<JoinAttempt>) {
        let tunnel = Tunnel::new(Side::Client, options.key.clone(), clock);
        let ((attempt, joiner), own) = (JoinAttempt::new(options), tunnel.clone());

        let work = async move {
            if let Some(peer) = joiner.reach(own.open()).await {
                joiner.run(&peer).await;
            }
            own.lose(Disconnection::Closed);
        };
        (
            Self {
                tunnel,
                work: Some(Box::pin(work)),
                is_woken: Arc::default(),
            },
            attempt,
        )
    }

    /// Does all that can be done now, and returns the frames to send. Call it after each frame that arrives,
    /// and after each of the game's. Close the WebSocket once [`Self::is_finished`].
    pub fn run(&mut self) -> Vec<Vec<u8>> {
        let (waker, mut frames) = (Waker::from(self.is_woken.clone()), Vec::new());

        self.tunnel.tick();
        loop {
            self.is_woken.0.store(false, Ordering::Relaxed);
            (self.work).take_if(|work| {
                work.as_mut()
                    .poll(&mut Context::from_waker(&waker))
                    .is_ready()
            });

            let count = frames.len();
            frames.extend(std::iter::from_fn(|| self.tunnel.lock().take_frame()));
            if frames.len() == count && !self.is_woken.0.load(Ordering::Relaxed) {
                return frames;
            }
        }
    }

    pub fn is_finished(&self) -> bool {
        self.work.is_none()
    }
}
