//! Carries connections over QUIC. quinn runs on a thread of its own, so no tick or frame waits for it.
//!
//! A connection's first stream carries its length-prefixed messages. A client opens one more stream at a
//! time to download files. Its datagrams are QUIC's own.

mod cache;
mod congestion;
mod datagrams;
mod fetch;
mod hashing;
mod hello;
mod join;
mod key;
mod listener;
mod password;
mod pins;
mod relay;
mod socket;
mod stream;
mod thread;
mod tls;

pub use cache::Cache;
pub use congestion::Congestion;
pub use fetch::Progress;
pub use hello::clean_name;
pub use join::{JoinAttempt, JoinOptions, JoinStatus, JoinedServer};
pub use key::Key;
pub use listener::{ListenOptions, Listener, PendingClient};
pub use relay::{Relay, RelayConditions};

pub const DEFAULT_PORT: u16 = 7777;
pub use socket::bind;
