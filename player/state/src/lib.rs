//! The engine's parts for one side of a game: a [`ServerState`] or a [`ClientState`].
//!
//! A session owns the state, and lends it to the side's scripts. This crate knows no Luau. What scripts
//! want done outside their own side goes into one queue of [`Request`]s.

mod animator;
mod bans;
mod client;
mod client_2d;
mod client_3d;
mod game;
mod host;
mod levels;
mod models;
mod paths;
mod pointer_look;
mod requests;
mod scenes;
mod server;
mod shell;
mod side;
mod time;

pub use bans::Bans;
pub use client::{ClientState, WindowState};
pub use game::{GameState, Mode, Network, Profile};
pub use host::{Alarm, Host, Task};
pub use pointer_look::{PointerImage, PointerLook};
pub use requests::{HostRequest, Request, Requests};
pub use server::{NewTransfer, ServerState};
pub use shell::{
    Costs, Inspected, Notice, Screen, ScriptCost, ScriptError, Setting, ShellRequest, ShellView,
};
pub use side::SideState;
pub use time::Time;
