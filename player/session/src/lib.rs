//! A running game: a server and its clients, with no window.
//!
//! The window, `--headless` and the test driver are three short loops round one [`Session`], and
//! `player serve` is one round a [`Server`].

mod client;
mod fleet;
mod following;
mod frontend;
mod game;
mod lobby;
mod local_server;
mod output;
mod reload;
mod server;
mod session;
mod setup;
mod shell;
mod simulating;

mod interpolation_clock;
mod testing;
mod tools;
mod transfers;

pub use client::Client;
pub use fleet::Activity;
pub use game::Game;
pub use marquee_bindings::{Level, Log};
pub use marquee_state::{
    Host, HostRequest, Mode, Notice, PointerImage, PointerLook, Profile, Setting,
};
pub use output::FrameOutput;
pub use server::{BANS_FILE, STORE_FILE, Server, TICK};
pub use session::Session;
pub use setup::Setup;
pub use testing::{Paint, TestCounts, TestRun};
