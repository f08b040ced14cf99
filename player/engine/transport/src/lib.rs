//! What goes over a connection, whatever carries it: the hello, the password, downloads and messages.
//!
//! It opens no socket and starts no thread. Its host gives it a [`Peer`]: a QUIC connection, or a [`Tunnel`]
//! through a WebSocket.

mod cache;
pub mod fetch;
mod hashing;
pub mod hello;
mod join;
mod key;
mod listener;
pub mod password;
mod peer;
pub mod pins;
pub mod stream;
mod ticket;
mod tunnel;

pub use cache::Cache;
pub use fetch::Progress;
pub use hashing::hash;
pub use hello::clean_name;
pub use join::{JoinAttempt, JoinOptions, JoinStatus, JoinedServer, Joiner, Referral};
pub use key::{Key, user_of};
pub use listener::{Doorway, Listener, PendingClient, subscriber};
pub use peer::{Farewell, Inward, Lane, Outward, Peer, TIME_OUT};
pub use ticket::{Bearer, Tickets};
pub use tunnel::{MOST_FRAME_BYTES, Tunnel, TunnelClient};

pub const DEFAULT_PORT: u16 = 7777;
