//! A [`Peer`] at the other end of a WebSocket, which is all that a page can open.
//!
//! A WebSocket only delivers frames in order, perhaps in the clear or through a proxy. The tunnel adds what
//! QUIC would: encryption and identities, two streams with flow control, datagrams that are dropped instead
//! of queued, and a time-out. Its host hands it each frame that arrives, and sends those that it makes.

mod capacity;
mod client;
mod frames;
mod seal;
#[cfg(test)]
mod tests;

use std::convert::Infallible;
use std::future::poll_fn;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::task::{Poll, Waker};
use std::time::Duration;

pub use client::TunnelClient;
use frames::Frames;
use marquee_replication::{Connection, Disconnection, Hash};
use marquee_world::{Clock, Side};
pub use seal::MOST_FRAME_BYTES;
use seal::{Identity, Seal};

use crate::{Farewell, Inward, Key, Lane, Outward, Peer};

#[derive(Clone)]
pub struct Tunnel(Arc<Mutex<State>>);

struct State {
    seal: Seal,
    frames: Frames,
    clock: Clock,
    /// The tasks that are waiting for any of this to change.
    waiting: Vec<Waker>,
}

/// A tunnel whose far end has proved its key.
pub struct OpenTunnel {
    tunnel: Tunnel,
    identity: Identity,
}

pub struct TunnelStream(Tunnel, Lane);

impl Tunnel {
    /// `side` and `key` are this end's.
    pub fn new(side: Side, key: Key, clock: Clock) -> Self {
        Self(Arc::new(Mutex::new(State {
            seal: Seal::new(side, key),
            frames: Frames::new(clock.now()),
            clock,
            waiting: Vec::new(),
        })))
    }

    pub async fn open(&self) -> Result<OpenTunnel, Disconnection> {
        let identity = self.wait_for(|state| match state.seal.identity() {
            Some(identity) => Some(Ok(identity)),
            None => state.frames.end.clone().map(Err),
        });

        Ok(OpenTunnel {
            identity: identity.await?,
            tunnel: self.clone(),
        })
    }

    pub fn receive(&self, frame: &[u8]) {
        self.change(
            |State {
                 seal,
                 frames,
                 clock,
                 ..
             }| {
                let outcome = match seal.open(frame) {
                    _ if frames.end.is_some() => Ok(()),
                    Ok(Some(contents)) => frames.receive(&contents, clock.now()),
                    Ok(None) => Ok(()),
                    Err(cause) => Err(cause),
                };
                if let Err(cause) = outcome {
                    frames.end = Some(Disconnection::Malformed(cause.to_owned()));
                }
            },
        );
    }

    /// The next frame to send, or None once there will be no more.
    pub async fn next_frame(&self) -> Option<Vec<u8>> {
        self.wait_for(|state| match state.take_frame() {
            None if state.frames.end.is_none() => None,
            frame => Some(frame),
        })
        .await
    }

    /// Call it a few times a second, to keep an idle connection alive and to give up on a silent one.
    pub fn tick(&self) {
        self.change(|state| state.frames.tick(state.clock.now()));
    }

    /// Tells the tunnel that its WebSocket has closed. What has arrived can still be read.
    pub fn lose(&self, reason: Disconnection) {
        self.change(|state| {
            state.frames.end.get_or_insert(reason);
        });
    }

    pub fn has_ended(&self) -> bool {
        self.lock().frames.end.is_some()
    }

    fn lock(&self) -> MutexGuard<'_, State> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn change(&self, work: impl FnOnce(&mut State)) {
        let mut state = self.lock();

        work(&mut state);
        state.wake();
    }

    /// Calls `check` after each change, until it returns a value, which counts as a change.
    async fn wait_for<T>(&self, mut check: impl FnMut(&mut State) -> Option<T>) -> T {
        poll_fn(|task| {
            let mut state = self.lock();
            if let Some(value) = check(&mut state) {
                state.wake();
                return Poll::Ready(value);
            }

            if !state
                .waiting
                .iter()
                .any(|known| known.will_wake(task.waker()))
            {
                state.waiting.push(task.waker().clone());
            }
            Poll::Pending
        })
        .await
    }
}

impl State {
    fn wake(&mut self) {
        self.waiting.drain(..).for_each(Waker::wake);
    }

    fn take_frame(&mut self) -> Option<Vec<u8>> {
        self.seal.take_greeting().or_else(|| {
            self.seal.identity()?;
            self.seal.close(&self.frames.take(self.clock.now())?)
        })
    }
}

impl Peer for OpenTunnel {
    type Outward = TunnelStream;
    type Inward = TunnelStream;

    fn fingerprint(&self) -> Hash {
        self.identity.fingerprint
    }

    fn binding(&self) -> Hash {
        self.identity.binding
    }

    async fn lane(&self, lane: Lane) -> Result<(TunnelStream, TunnelStream), Disconnection> {
        Ok([(); 2]
            .map(|()| TunnelStream(self.tunnel.clone(), lane))
            .into())
    }

    async fn carry_datagrams(&self, end: &Connection) -> Infallible {
        let send = async {
            loop {
                let datagram = end.next_datagram().await;
                self.tunnel
                    .change(|state| state.frames.send_datagram(datagram));
            }
        };
        let receive = self.tunnel.wait_for(|State { frames, .. }| {
            frames
                .received_datagrams
                .drain(..)
                .for_each(|datagram| end.send_datagram(datagram));
            end.set_quality(frames.capacity.quality());
            None
        });

        tokio::select! {
            never = send => never,
            never = receive => never,
        }
    }

    async fn sleep(&self, time: Duration) {
        let until = self.tunnel.lock().clock.now() + time;
        self.tunnel
            .wait_for(|state| (state.clock.now() >= until).then_some(()))
            .await
    }

    fn close(&self, farewell: Farewell) {
        self.tunnel.change(|state| state.frames.close(farewell));
    }
}

impl Outward for TunnelStream {
    async fn write(&mut self, mut bytes: &[u8]) -> Result<(), Disconnection> {
        while !bytes.is_empty() {
            let written = self
                .0
                .wait_for(|state| state.frames.write(self.1, bytes))
                .await?;
            bytes = &bytes[written..];
        }
        Ok(())
    }

    fn finish(&mut self) {
        self.0.change(|state| state.frames.finish(self.1));
    }
}

impl Inward for TunnelStream {
    async fn read(&mut self, buffer: &mut [u8]) -> Result<(), Disconnection> {
        let mut filled = 0;
        while filled < buffer.len() {
            filled += (self.0)
                .wait_for(|state| state.frames.read(self.1, &mut buffer[filled..]))
                .await?;
        }
        Ok(())
    }
}
