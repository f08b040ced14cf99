//! What a server and its clients tell each other: the world's changes, event rows and movement.
//!
//! Every client, even one in the server's own process, is sent encoded messages that have been
//! filtered for it. A [`Connection`] is only a pair of queues: a transport carries them elsewhere.

mod broadcast;
mod client;
mod connection;
mod inbox;
mod listing;
mod message;
mod scope;
mod server;

pub use broadcast::Broadcast;
pub use client::{AppliedTick, ReceivedTick, ServerLink};
pub use connection::{Connection, Disconnection};
pub use listing::{FileEntry, Hash, Listing};
pub use message::{Encoded, MOST_BYTES_TO_CLIENT, MOST_BYTES_TO_SERVER, PROTOCOL_REVISION};
pub use server::ClientLink;
