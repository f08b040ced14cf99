//! Connections over QUIC, run by quinn on a thread of their own so that no tick or frame waits for them.
//!
//! A connection's first stream carries its messages, each after its length. A client opens one more
//! at a time to fetch files.

mod fetch;
mod hello;
mod join;
mod key;
mod listener;
mod pins;
mod stream;
mod thread;
mod tls;

pub use fetch::Progress;
pub use hello::clean_name;
pub use join::{JoinAttempt, JoinOptions, JoinStatus, JoinedServer};
pub use key::Key;
pub use listener::{Listener, PendingClient};
pub(crate) use thread::NetThread;

pub const DEFAULT_PORT: u16 = 7777;
