//! What passes between a server and its clients: the world's changes, event rows and the game's files.
//!
//! Every client, even one in the server's own process, is sent encoded messages that have been
//! filtered for it. One elsewhere gets the same messages through QUIC.

mod broadcast;
mod cache;
mod client;
mod connection;
mod intake;
mod listing;
mod message;
mod mirror;
mod quic;
mod server;

pub use broadcast::Broadcast;
pub use cache::Cache;
pub use client::{Arrival, Delivery, ServerLink};
pub use connection::{Connection, Disconnection};
pub use listing::Listing;
pub use quic::{
    Caller, DEFAULT_PORT, Dial, Dialling, Key, Listener, Progress, Visit, Visitor, clean_name,
};
pub use server::ClientLink;
