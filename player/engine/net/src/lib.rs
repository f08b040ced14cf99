//! What passes between a server and its clients: the world's changes, event rows and the game's files.
//!
//! Every client, even one in the server's own process, is sent encoded messages that have been
//! filtered for it. One elsewhere gets the same messages through QUIC.

mod broadcast;
mod cache;
mod client;
mod connection;
mod inbox;
mod listing;
mod message;
mod quic;
mod scope;
mod server;

pub use broadcast::Broadcast;
pub use cache::Cache;
pub use client::{AppliedTick, ReceivedTick, ServerLink};
pub use connection::{Connection, Disconnection};
pub use listing::Listing;
pub use quic::{
    DEFAULT_PORT, JoinAttempt, JoinOptions, JoinStatus, JoinedServer, Key, Listener, PendingClient,
    Progress, clean_name,
};
pub use server::ClientLink;
