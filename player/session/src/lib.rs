//! A running game: a server and its clients, with no window.
//!
//! The window, `--headless` and the test driver are three short loops round one [`Session`], and
//! `player serve` is one round a [`Server`].

mod client;
mod following;
mod game;
mod lobby;
mod reload;
mod screens;
mod server;
mod session;
mod setup;
mod simulating;
mod stage;
mod testing;
mod tools;
mod viewing;

pub use client::Client;
pub use game::Game;
pub use marquee_bindings::{Log, Mode, Notice, Profile, SessionRequest, Setting};
pub use server::{Server, TICK};
pub use session::Session;
pub use setup::Setup;
pub use testing::{Paint, TestCounts, TestRun};
