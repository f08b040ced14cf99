//! A desktop's sockets: QUIC between players, and a web port that serves the page and its WebSockets.
//! Each listener and each join has a thread of its own, so no tick or frame waits for the network.

mod admission;
mod downloads;
mod guesses;
mod listen;
mod quic;
mod thread;
mod web;

pub use listen::{ListenOptions, listen};
pub use quic::{Congestion, Relay, RelayConditions, bind, join};
pub use web::{Site, WebPort, bind_web};
