//! The Rust halves of the services in `game`.

mod event_table;
mod game;
mod input;
mod tags;

pub(crate) use event_table::deliver_rows;
pub(crate) use input::take_button;

use crate::runtime::Natives;

pub(crate) const NATIVES: [Natives; 4] = [
    event_table::NATIVES,
    game::NATIVES,
    input::NATIVES,
    tags::NATIVES,
];
