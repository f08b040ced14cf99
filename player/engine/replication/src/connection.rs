//! A connection: reliable, ordered messages, and datagrams that may be lost. The far end is another side in
//! this process, or a transport's task.

use std::any::Any;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use marquee_world::{GameError, Seconds};
use serde::Serialize;

use crate::Conditions;
use crate::impairment::Impairment;
use crate::message::{Encoded, ToClient, ToServer, decode, encode};
use crate::pipe::{Pipe, Queue};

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
    /// The server wants a password, and was given none or a wrong one.
    #[error("{0}")]
    Password(String),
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

/// What the transport has measured of the path between the two ends.
#[derive(Clone, Copy, Debug)]
pub struct Quality {
    pub round_trip: Seconds,
    /// The share of recent packets that were lost.
    pub loss: f64,
    /// The bytes a second that congestion control allows.
    pub capacity: f64,
}

impl Default for Quality {
    fn default() -> Self {
        Self {
            round_trip: Seconds(0.0),
            loss: 0.0,
            capacity: 1e9,
        }
    }
}

pub struct Ready {
    /// From the server that sent this client here, if one did.
    pub ticket: Option<Vec<u8>>,
}

/// One end of a connection. Dropping it closes the other.
pub struct Connection {
    outgoing: Arc<Pipe>,
    incoming: Arc<Pipe>,
    /// None for a perfect link within one process.
    quality: Option<Arc<Mutex<Quality>>>,
    is_remote: bool,
    /// The transport's handle, dropped after the connection ends so that it can flush the last messages.
    transport: Option<Box<dyn Any + Send + Sync>>,
}

impl Connection {
    /// Both ends of a perfect link within one process.
    pub fn pair() -> (Self, Self) {
        Self::ends(false, None)
    }

    /// Both ends of a link within one process that is used as a network is. See [`Self::impair`].
    pub fn simulated_pair() -> (Self, Self) {
        Self::ends(false, Some(Arc::default()))
    }

    /// One end for a server or client, and one for the transport that carries its messages.
    pub fn remote_pair() -> (Self, Self) {
        Self::ends(true, Some(Arc::default()))
    }

    fn ends(is_remote: bool, quality: Option<Arc<Mutex<Quality>>>) -> (Self, Self) {
        let (there, back) = (Arc::<Pipe>::default(), Arc::<Pipe>::default());
        let end = |outgoing, incoming| Self {
            outgoing,
            incoming,
            quality: quality.clone(),
            is_remote,
            transport: None,
        };

        (end(there.clone(), back.clone()), end(back, there))
    }

    /// Delays and loses what is sent on a simulated link from now on, in both directions.
    pub fn impair(&self, conditions: Conditions, seed: u64) {
        for (pipe, seed) in [(&self.outgoing, seed), (&self.incoming, !seed)] {
            let new = || Box::new(Impairment::new(conditions, seed));
            pipe.lock().impairment.get_or_insert_with(new).conditions = conditions;
        }

        self.set_quality(Quality {
            round_trip: Seconds(2.0 * conditions.latency.0 + conditions.jitter.0),
            loss: conditions.loss,
            ..Quality::default()
        });
    }

    /// Lets time pass on a simulated link. Only one end should call it.
    pub fn advance(&self, dt: Seconds) {
        self.outgoing.lock().advance(dt);
        self.incoming.lock().advance(dt);
    }

    /// Delivers at once the messages that a simulated link is delaying.
    pub fn hurry(&self) {
        self.outgoing.lock().hurry();
        self.incoming.lock().hurry();
    }

    pub(crate) fn is_remote(&self) -> bool {
        self.is_remote
    }

    /// Whether the link has delay and loss, so that motion goes by datagram.
    pub fn is_lossy(&self) -> bool {
        self.quality.is_some()
    }

    pub(crate) fn quality(&self) -> Quality {
        self.lock_quality()
            .map(|quality| *quality)
            .unwrap_or_default()
    }

    pub fn set_quality(&self, measured: Quality) {
        self.lock_quality()
            .iter_mut()
            .for_each(|quality| **quality = measured);
    }

    fn lock_quality(&self) -> Option<MutexGuard<'_, Quality>> {
        Some(
            self.quality
                .as_ref()?
                .lock()
                .unwrap_or_else(PoisonError::into_inner),
        )
    }

    /// The bytes received and sent so far.
    pub fn totals(&self) -> [u64; 2] {
        [&self.incoming, &self.outgoing].map(|pipe| pipe.lock().total)
    }

    pub(crate) fn send(&self, message: &impl Serialize) {
        self.send_bytes(encode(message));
    }

    /// Queues a message. This never fails: a closed connection is noticed on the next receive.
    pub fn send_bytes(&self, bytes: Encoded) {
        let mut queue = self.outgoing.lock();

        queue.send_message(bytes);
        queue.advance(Seconds(0.0));
    }

    pub fn send_datagram(&self, bytes: Encoded) {
        let mut queue = self.outgoing.lock();

        queue.send_datagram(bytes);
        queue.advance(Seconds(0.0));
    }

    pub fn receive_bytes(&self) -> Result<Option<Encoded>, Disconnection> {
        self.incoming.lock().pop()
    }

    pub fn receive_datagram(&self) -> Option<Encoded> {
        self.incoming.lock().datagrams.pop_front()
    }

    pub(crate) fn has_unread(&self) -> bool {
        !self.incoming.lock().messages.is_empty()
    }

    /// The messages, and their bytes, that are queued for the far end and not yet taken.
    pub(crate) fn backlog(&self) -> (usize, usize) {
        let queue = self.outgoing.lock();
        (queue.messages.len(), queue.bytes)
    }

    /// Ends the connection. The far end is told only the first reason given.
    pub fn end(&self, reason: Disconnection) {
        let mut queue = self.outgoing.lock();

        queue.hurry();
        queue.end.get_or_insert(reason);
        queue.wake();
    }

    pub async fn next_datagram(&self) -> Encoded {
        self.incoming
            .wait_for(|queue| queue.datagrams.pop_front())
            .await
    }

    /// Keeps `transport` alive for as long as this end lives.
    pub fn own_transport(&mut self, transport: impl Any + Send + Sync) {
        self.transport = Some(Box::new(transport));
    }

    /// On a server: what a joining client has said on getting the game's files, once it has.
    pub fn receive_ready(&self) -> Result<Option<Ready>, Disconnection> {
        match self.receive_bytes()? {
            None => Ok(None),
            Some(ref bytes) if let Ok(ToServer::Ready(ticket)) = decode(bytes) => Ok(Some(Ready {
                ticket: ticket.map(<[u8]>::to_vec),
            })),
            Some(_) => Err(Disconnection::Malformed(
                "a message before it had joined".to_owned(),
            )),
        }
    }

    /// On a server: tells the client why it is removed. No reason means that the server is shutting down.
    pub fn dismiss(self, reason: Option<&str>) {
        self.send(&ToClient::Goodbye(reason.map(str::to_owned)));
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
