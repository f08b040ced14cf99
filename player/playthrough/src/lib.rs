//! What a window, `--headless` and a page all do round a session: running a game or the welcome screen, hot
//! reload, restarting, hosting, joining and leaving, and keeping the player's settings.

mod data;
mod failure;
pub mod log_file;
mod network;
mod plan;
mod playthrough;
mod settings;
pub mod source;

pub use data::DataFolder;
pub use failure::{Failure, print, say};
pub use network::Sockets;
pub use plan::{Options, Plan};
pub use playthrough::{GameChange, Playthrough};
