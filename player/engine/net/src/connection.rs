//! A reliable, ordered stream of encoded messages.

use std::sync::mpsc::{Receiver, Sender, TryRecvError, channel};

use marquee_world::Refusal;
use serde::Serialize;
use serde::de::DeserializeOwned;

/// Why a connection ended.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Disconnection {
    #[error("the connection closed")]
    Closed,
    #[error("removed from the game: {0}")]
    Kicked(String),
    #[error("the other side sent something malformed: {0}")]
    Malformed(String),
}

impl From<Refusal> for Disconnection {
    fn from(refusal: Refusal) -> Self {
        Self::Malformed(refusal.to_string())
    }
}

/// One end of a connection. Dropping it closes the other.
pub struct Connection {
    outgoing: Sender<Vec<u8>>,
    incoming: Receiver<Vec<u8>>,
    bytes_received: usize,
}

impl Connection {
    /// Both ends of a connection within one process.
    pub fn pair() -> (Self, Self) {
        let (there, back) = (channel(), channel());
        let end = |outgoing, incoming| Self {
            outgoing,
            incoming,
            bytes_received: 0,
        };

        (end(there.0, back.1), end(back.0, there.1))
    }

    pub(crate) fn send(&self, message: &impl Serialize) {
        if let Ok(bytes) = postcard::to_stdvec(message) {
            self.send_bytes(bytes);
        }
    }

    /// A closed connection is noticed on the next receive.
    pub(crate) fn send_bytes(&self, bytes: Vec<u8>) {
        let _ = self.outgoing.send(bytes);
    }

    pub(crate) fn receive<T: DeserializeOwned>(&mut self) -> Result<Option<T>, Disconnection> {
        let bytes = match self.incoming.try_recv() {
            Ok(bytes) => bytes,
            Err(TryRecvError::Empty) => return Ok(None),
            Err(TryRecvError::Disconnected) => return Err(Disconnection::Closed),
        };

        self.bytes_received += bytes.len();
        postcard::from_bytes(&bytes)
            .map(Some)
            .map_err(|error| Disconnection::Malformed(error.to_string()))
    }

    pub(crate) fn take_bytes_received(&mut self) -> usize {
        std::mem::take(&mut self.bytes_received)
    }
}
