//! The Rust halves of the services in `game`.

mod actions;
mod editing;
mod event_table;
mod focus;
mod game;
mod input;
mod inspection;
mod locale;
mod scenes;
mod session;
mod shell;
mod sound;
mod space;
mod store;
mod styles;
mod tags;
mod tween;
mod window;

pub(crate) use actions::fire_actions;
pub(crate) use event_table::deliver_rows;
pub(crate) use input::take_button;
pub(crate) use tween::step_motion;

use crate::runtime::Natives;

pub(crate) const NATIVES: [Natives; 18] = [
    space::NATIVES,
    editing::NATIVES,
    inspection::NATIVES,
    session::NATIVES,
    store::NATIVES,
    locale::NATIVES,
    sound::NATIVES,
    tween::NATIVES,
    window::NATIVES,
    scenes::NATIVES,
    actions::NATIVES,
    focus::NATIVES,
    shell::NATIVES,
    styles::NATIVES,
    event_table::NATIVES,
    game::NATIVES,
    input::NATIVES,
    tags::NATIVES,
];
