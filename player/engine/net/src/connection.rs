//! A reliable, ordered stream of encoded messages. The far end is another side, or a task that
//! carries them over the network.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use marquee_world::GameError;
use serde::Serialize;
use tokio::sync::Notify;

use crate::message::{Encoded, encode};
use crate::quic::NetThread;

/// Roughly what a queue spends on a message besides its bytes.
const OVERHEAD: usize = 64;

/// Why a connection ended.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Disconnection {
    #[error("the connection closed")]
    Closed,
    #[error("the server has shut down")]
    Shutdown,
    /// In the server's own words.
    #[error("{0}")]
    Dismissed(String),
    /// The network or this machine is at fault.
    #[error("{0}")]
    Failed(String),
    #[error("the other side sent something malformed: {0}")]
    Malformed(String),
}

impl From<GameError> for Disconnection {
    fn from(error: GameError) -> Self {
        Self::Malformed(error.to_string())
    }
}

#[derive(Default)]
struct Queue {
    messages: VecDeque<Encoded>,
    bytes: usize,
    /// It comes after the last message.
    end: Option<Disconnection>,
}

#[derive(Default)]
struct Pipe {
    queue: Mutex<Queue>,
    filled: Notify,
    drained: Notify,
    ended: Notify,
}

/// One end of a connection. Dropping it closes the other.
pub struct Connection {
    outgoing: Arc<Pipe>,
    incoming: Arc<Pipe>,
    is_remote: bool,
    /// On a client, what carries it. It is dropped last, and waits for the last messages to go.
    pub(crate) thread: Option<NetThread>,
}

impl Pipe {
    fn lock(&self) -> MutexGuard<'_, Queue> {
        self.queue.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Connection {
    /// Both ends of a connection within one process.
    pub fn pair() -> (Self, Self) {
        Self::ends(false)
    }

    pub(crate) fn ends(is_remote: bool) -> (Self, Self) {
        let (there, back) = (Arc::<Pipe>::default(), Arc::<Pipe>::default());
        let end = |outgoing, incoming| Self {
            outgoing,
            incoming,
            is_remote,
            thread: None,
        };

        (end(there.clone(), back.clone()), end(back, there))
    }

    pub(crate) fn is_remote(&self) -> bool {
        self.is_remote
    }

    pub(crate) fn send(&self, message: &impl Serialize) {
        self.send_bytes(encode(message));
    }

    /// A closed connection is noticed on the next receive.
    pub fn send_bytes(&self, bytes: Arc<[u8]>) {
        let mut queue = self.outgoing.lock();
        queue.bytes += bytes.len() + OVERHEAD;
        queue.messages.push_back(bytes);

        drop(queue);
        self.outgoing.filled.notify_one();
    }

    pub fn receive_bytes(&self) -> Result<Option<Arc<[u8]>>, Disconnection> {
        let mut queue = self.incoming.lock();
        let Some(bytes) = queue.messages.pop_front() else {
            return queue.end.clone().map_or(Ok(None), Err);
        };

        queue.bytes -= bytes.len() + OVERHEAD;
        self.incoming.drained.notify_one();
        Ok(Some(bytes))
    }

    pub(crate) fn has_unread(&self) -> bool {
        !self.incoming.lock().messages.is_empty()
    }

    /// The bytes that the far end has yet to take.
    pub(crate) fn backlog(&self) -> usize {
        self.outgoing.lock().bytes
    }

    /// The first reason stands.
    pub(crate) fn end(&self, reason: Disconnection) {
        self.outgoing.lock().end.get_or_insert(reason);
        self.outgoing.filled.notify_one();
        self.outgoing.ended.notify_one();
    }

    pub(crate) async fn next_message(&self) -> Result<Encoded, Disconnection> {
        loop {
            match self.receive_bytes()? {
                Some(bytes) => return Ok(bytes),
                None => self.incoming.filled.notified().await,
            }
        }
    }

    pub(crate) async fn backlog_below(&self, bytes: usize) {
        while self.backlog() >= bytes {
            self.outgoing.drained.notified().await;
        }
    }

    /// The far end has gone, though some of its messages may be unread.
    pub(crate) async fn abandoned(&self) {
        while self.incoming.lock().end.is_none() {
            self.incoming.ended.notified().await;
        }
    }
}

impl Drop for Connection {
    fn drop(&mut self) {
        self.end(Disconnection::Closed);
    }
}
