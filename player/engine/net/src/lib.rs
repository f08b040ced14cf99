//! What passes between a server and its clients: the world's changes, and event rows.
//!
//! Every client, even one in the server's own process, is sent encoded messages that have been
//! filtered for it.

mod client;
mod connection;
mod message;
mod replicate;
mod server;

pub use client::{Arrival, ServerLink};
pub use connection::{Connection, Disconnection};
pub use server::ClientLink;
