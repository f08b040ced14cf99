//! The services in `game`. Each is a folder that holds its declaration, its Rust functions and its Luau.

mod assets;
mod draw;
mod event_table;
mod focus;
mod game;
mod input;
mod locale;
mod messaging;
mod navigation;
mod physics;
mod physics2d;
mod players;
mod prefabs;
mod profiler;
mod run;
mod scenes;
mod servers;
mod session;
mod shared_store;
mod sound;
mod store;
mod styles;
mod tags;
mod tween;
mod window;

pub(crate) use draw::camera_to_window;
pub(crate) use event_table::deliver_rows;
pub(crate) use input::{fire_actions, take_button, take_pad, take_side};
pub(crate) use profiler::{give_profile, set_traffic};
pub(crate) use servers::give_transfer_data;
pub(crate) use tween::step_motion;

use crate::api::Service;

/// In the reference's order.
pub(crate) const SERVICES: &[Service] = &[
    game::SERVICE,
    assets::SERVICE,
    draw::SERVICE,
    event_table::SERVICE,
    focus::SERVICE,
    input::SERVICE,
    locale::SERVICE,
    messaging::SERVICE,
    navigation::SERVICE,
    physics::SERVICE,
    physics2d::SERVICE,
    players::SERVICE,
    prefabs::SERVICE,
    profiler::SERVICE,
    run::SERVICE,
    scenes::SERVICE,
    servers::SERVICE,
    session::SERVICE,
    shared_store::SERVICE,
    sound::SERVICE,
    store::SERVICE,
    styles::SERVICE,
    tags::SERVICE,
    tween::SERVICE,
    window::SERVICE,
];
