//! The Rust halves of the services in `game`.

mod actions;
mod event_table;
mod focus;
mod game;
mod host;
mod input;
mod scenes;
mod styles;
mod tags;

pub(crate) use actions::fire_actions;
pub(crate) use event_table::deliver_rows;
pub use host::{HostRequest, HostView, Screen};
pub(crate) use input::take_button;
pub(crate) use scenes::Placements;

use crate::runtime::Natives;

pub(crate) const NATIVES: [Natives; 9] = [
    scenes::NATIVES,
    actions::NATIVES,
    focus::NATIVES,
    host::NATIVES,
    styles::NATIVES,
    event_table::NATIVES,
    game::NATIVES,
    input::NATIVES,
    tags::NATIVES,
];
