//! Times Marquee against other engines, in alternating rounds. Any arguments name the parts to run.

mod action;
mod clay;
mod desktop;
mod editor;
mod frames;
mod game;
mod immediate;
mod inventory;
mod launch;
mod network;
mod reload;
mod rig;
mod scaling;
mod scripting;
mod server;
#[cfg(unix)]
mod shared;
mod sprites;
mod table;
mod taffy;
mod web;
mod world;

use std::process::ExitCode;

const WINDOW: [f32; 2] = [1280.0, 720.0];

const PARTS: &[(&str, fn())] = &[
    ("frames", frames::report),
    ("scripting", scripting::report),
    ("launch", launch::report),
    ("scaling", scaling::report),
    ("inventory", inventory::report),
    ("immediate", immediate::report),
    ("reload", reload::report),
    ("editor", editor::report),
    ("server", server::report),
    ("world", world::report),
    ("action", action::report),
    ("sprites", sprites::report),
    ("horde", sprites::report_horde),
    ("network", network::report),
    ("congestion", network::compare_controllers),
    ("streaming", server::report_streaming),
    #[cfg(unix)]
    ("shared", shared::report),
    ("web", web::report),
];

fn main() -> ExitCode {
    let wanted: Vec<_> = (std::env::args().skip(1))
        .filter(|argument| argument != "--bench")
        .collect();
    let names = Vec::from_iter(PARTS.iter().map(|&(name, _)| name));
    if let Some(unknown) = wanted.iter().find(|name| !names.contains(&name.as_str())) {
        eprintln!("no part {unknown}; there are {}", names.join(", "));
        return ExitCode::from(2);
    }

    for &(name, report) in PARTS {
        if wanted.is_empty() || wanted.iter().any(|part| part == name) {
            report();
        }
    }
    ExitCode::SUCCESS
}
