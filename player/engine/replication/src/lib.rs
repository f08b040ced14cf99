//! What a server and its clients tell each other: the world's changes, event rows and movement.
//!
//! Every client, even one in the server's own process, is sent encoded messages that have been
//! filtered for it. A [`Connection`] is only queues: a transport carries them elsewhere.
//!
//! Ticks are reliable and ordered, and are merged for a client that is behind. On a lossy link, whatever
//! is soon out of date goes by datagram instead: motion, move inputs and acknowledgements.

mod backlog;
mod broadcast;
mod client;
mod connection;
mod datagram;
mod flow;
mod impairment;
mod inbox;
mod listing;
mod message;
mod meter;
mod motion;
mod movers;
mod owned;
mod ownership;
mod pipe;
mod priority;
mod replicas;
mod reporter;
mod rewrites;
mod scope;
mod server;
mod streaming;

pub use broadcast::{Broadcast, TickContents};
pub use client::{AppliedDatagram, AppliedTick, ReceivedTick, ServerLink};
pub use connection::{Connection, Disconnection, Quality, Ready};
pub use datagram::Cameras;
pub use impairment::Conditions;
pub use listing::{FileEntry, Hash, Listing};
pub use message::{
    Encoded, MOST_BYTES_TO_CLIENT, MOST_BYTES_TO_SERVER, PROTOCOL_REVISION, Transfer,
};
pub use reporter::ClientStatus;
pub use server::ClientLink;
