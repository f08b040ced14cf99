//! A reliable, ordered stream of encoded messages. The far end is another side in this process, or a
//! transport's task.

use std::any::Any;
use std::collections::VecDeque;
use std::future::poll_fn;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::task::{Poll, Waker};

use marquee_world::GameError;
use serde::Serialize;

use crate::message::{Encoded, ToClient, ToServer, decode, encode};

/// Roughly what a queue spends on a message besides its bytes.
const OVERHEAD: usize = 64;

/// Why a connection ended.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Disconnection {
    #[error("the connection closed")]
    Closed,
    #[error("the server has shut down")]
    Shutdown,
    /// The server removed this client, and gave this reason.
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
    /// Why the sender has stopped. The receiver learns it after the last message.
    end: Option<Disconnection>,
    /// The transport's tasks that are waiting for this queue to change.
    waiting: Vec<Waker>,
}

/// One direction of a connection.
#[derive(Default)]
struct Pipe(Mutex<Queue>);

/// One end of a connection. Dropping it closes the other.
pub struct Connection {
    outgoing: Arc<Pipe>,
    incoming: Arc<Pipe>,
    is_remote: bool,
    /// The transport's handle, dropped after the connection ends so that it can flush the last messages.
    transport: Option<Box<dyn Any + Send + Sync>>,
}

impl Queue {
    fn wake(&mut self) {
        self.waiting.drain(..).for_each(Waker::wake);
    }

    fn pop(&mut self) -> Result<Option<Encoded>, Disconnection> {
        let Some(bytes) = self.messages.pop_front() else {
            return self.end.clone().map_or(Ok(None), Err);
        };

        self.bytes -= bytes.len() + OVERHEAD;
        self.wake();
        Ok(Some(bytes))
    }
}

impl Pipe {
    fn lock(&self) -> MutexGuard<'_, Queue> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Calls `check` after each change to the queue, until it returns a value.
    async fn wait_for<T>(&self, mut check: impl FnMut(&mut Queue) -> Option<T>) -> T {
        poll_fn(|task| {
            let mut queue = self.lock();
            if let Some(value) = check(&mut queue) {
                return Poll::Ready(value);
            }

            if !queue
                .waiting
                .iter()
                .any(|known| known.will_wake(task.waker()))
            {
                queue.waiting.push(task.waker().clone());
            }
            Poll::Pending
        })
        .await
    }
}

impl Connection {
    /// Both ends of a connection within one process.
    pub fn pair() -> (Self, Self) {
        Self::ends(false)
    }

    /// One end for a server or client, and one for the transport that carries its messages.
    pub fn remote_pair() -> (Self, Self) {
        Self::ends(true)
    }

    fn ends(is_remote: bool) -> (Self, Self) {
        let (there, back) = (Arc::<Pipe>::default(), Arc::<Pipe>::default());
        let end = |outgoing, incoming| Self {
            outgoing,
            incoming,
            is_remote,
            transport: None,
        };

        (end(there.clone(), back.clone()), end(back, there))
    }

    /// Keeps `transport` alive for as long as this end lives.
    pub fn own_transport(&mut self, transport: impl Any + Send + Sync) {
        self.transport = Some(Box::new(transport));
    }

    pub(crate) fn is_remote(&self) -> bool {
        self.is_remote
    }

    pub(crate) fn send(&self, message: &impl Serialize) {
        self.send_bytes(encode(message));
    }

    /// Queues a message. This never fails: a closed connection is noticed on the next receive.
    pub fn send_bytes(&self, bytes: Encoded) {
        let mut queue = self.outgoing.lock();

        queue.bytes += bytes.len() + OVERHEAD;
        queue.messages.push_back(bytes);
        queue.wake();
    }

    pub fn receive_bytes(&self) -> Result<Option<Encoded>, Disconnection> {
        self.incoming.lock().pop()
    }

    /// On a server: whether a joining client has now said that it has the game's files.
    pub fn receive_ready(&self) -> Result<bool, Disconnection> {
        match self.receive_bytes()? {
            None => Ok(false),
            Some(bytes) if matches!(decode(&bytes), Ok(ToServer::Ready)) => Ok(true),
            Some(_) => Err(Disconnection::Malformed(
                "a message before it had joined".to_owned(),
            )),
        }
    }

    /// On a server: tells the client why it is removed. No reason means that the server is shutting down.
    pub fn dismiss(self, reason: Option<&str>) {
        self.send(&ToClient::Goodbye(reason.map(str::to_owned)));
    }

    pub(crate) fn has_unread(&self) -> bool {
        !self.incoming.lock().messages.is_empty()
    }

    /// The bytes that are queued for the far end and not yet taken.
    pub(crate) fn backlog(&self) -> usize {
        self.outgoing.lock().bytes
    }

    /// Ends the connection. The far end is told only the first reason given.
    pub fn end(&self, reason: Disconnection) {
        let mut queue = self.outgoing.lock();

        queue.end.get_or_insert(reason);
        queue.wake();
    }

    pub async fn next_message(&self) -> Result<Encoded, Disconnection> {
        self.incoming
            .wait_for(|queue| queue.pop().transpose())
            .await
    }

    /// Waits until the far end has fewer than `bytes` left to take.
    pub async fn backlog_below(&self, bytes: usize) {
        let has_room = |queue: &mut Queue| (queue.bytes < bytes).then_some(());
        self.outgoing.wait_for(has_room).await
    }

    /// Waits until the far end has gone. Some of its messages may still be unread.
    pub async fn abandoned(&self) {
        let has_ended = |queue: &mut Queue| queue.end.is_some().then_some(());
        self.incoming.wait_for(has_ended).await
    }
}

impl Drop for Connection {
    fn drop(&mut self) {
        self.end(Disconnection::Closed);
    }
}
