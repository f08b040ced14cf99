//! The far end of an encrypted connection, which has proved that it holds a key.

use std::convert::Infallible;
use std::time::Duration;

use marquee_replication::{Connection, Disconnection, Hash};
use serde::{Deserialize, Serialize};

/// A connection outlasts 10 s of silence. The rest is the time to notice that the link is back.
pub const TIME_OUT: Duration = Duration::from_secs(11);

/// A connection's two reliable streams. A download must not wait behind the messages that wait for it.
#[derive(Clone, Copy)]
pub enum Lane {
    Messages,
    Files,
}

/// Why one end closes a connection.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Farewell {
    Finished,
    WrongPassword,
    Refused(String),
}

impl From<Farewell> for Disconnection {
    fn from(farewell: Farewell) -> Self {
        match farewell {
            Farewell::Finished => Self::Closed,
            Farewell::WrongPassword => Self::Password("the password is wrong".to_owned()),
            Farewell::Refused(reason) => Self::Dismissed(reason),
        }
    }
}

pub trait Outward: Send {
    fn write(&mut self, bytes: &[u8]) -> impl Future<Output = Result<(), Disconnection>> + Send;

    /// Ends the stream, after all that has been written.
    fn finish(&mut self);
}

pub trait Inward: Send {
    /// Fills the whole of `buffer`.
    fn read(&mut self, buffer: &mut [u8])
    -> impl Future<Output = Result<(), Disconnection>> + Send;
}

pub trait Peer: Sync {
    type Outward: Outward;
    type Inward: Inward;

    /// The hash of its public key.
    fn fingerprint(&self) -> Hash;

    /// What only this connection's two ends have in common. A proof that includes it is of no use on another.
    fn binding(&self) -> Hash;

    /// Ask for each lane once, and for them in order.
    fn lane(
        &self,
        lane: Lane,
    ) -> impl Future<Output = Result<(Self::Outward, Self::Inward), Disconnection>> + Send;

    /// Carries the datagrams of `end`, and tells it what the path is like, until it is dropped.
    fn carry_datagrams(&self, end: &Connection) -> impl Future<Output = Infallible> + Send;

    fn sleep(&self, time: Duration) -> impl Future<Output = ()> + Send;

    fn close(&self, farewell: Farewell);
}
