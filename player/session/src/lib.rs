//! A running game: a server and its clients, with no window.
//!
//! The window, `--headless` and the test driver are three short loops round one [`Session`].

mod client;
mod game;
mod reload;
mod screens;
mod server;
mod session;
mod setup;
mod stage;
mod testing;

pub use client::Client;
pub use game::Game;
pub use marquee_bindings::{Log, Mode, Profile};
pub use server::TICK;
pub use session::Session;
pub use setup::Setup;
pub use testing::{Paint, Tally, TestRun};
