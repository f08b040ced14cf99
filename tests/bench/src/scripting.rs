//! What a script's work costs, beside GDScript's in Godot 3. Marquee's time is the whole step in
//! which the script runs; Godot's is the script alone.

use std::path::Path;

use crate::desktop::Desktop;
use crate::game;
use crate::table::{self, median, timed};

const ROUNDS: usize = 11;
const WRITES: f64 = 200_000.0;

pub(crate) fn report() {
    let desktop = Desktop::open();
    let rounds: Vec<_> = (0..ROUNDS)
        .map(|_| {
            let [write, build] = time_godot(&desktop);
            [
                [time_writes("vector"), write],
                [time_writes("position"), write],
                [time_writes("offset"), write],
                [time_building(), build],
            ]
        })
        .collect();

    let medians =
        |row: usize| [0, 1].map(|side| median(rounds.iter().map(|run| run[row][side]).collect()));

    let title = format!("A script's work; the median of {ROUNDS} runs.");
    table::heading(&title, ["Marquee", "Godot 3"]);
    table::row("writing a vector property", "ns", medians(0), Some(0.5));
    table::row(
        "writing UDim2.new(…) to Position",
        "ns",
        medians(1),
        Some(0.7),
    );
    table::row("writing a Vector2 to Position", "ns", medians(2), Some(0.5));
    table::row("building the 8,101 nodes", "ms", medians(3), Some(0.2));
}

/// The time of one property write, in nanoseconds.
fn time_writes(kind: &str) -> f64 {
    let script = format!("Update = require('./writes').{kind}");
    let mut session = game::start(&game::of(&[
        ("writes.lua", include_bytes!("../scripts/writes.lua")),
        ("main.client.lua", script.as_bytes()),
    ]));

    let time = timed(|| drop(session.step(&[])));

    // The last write puts every node past the window's edge.
    assert_eq!((session.error_count(), game::quads(&session)), (0, 0));
    time.as_secs_f64() * 1e9 / WRITES
}

/// The time for a script to build the UI, in milliseconds.
fn time_building() -> f64 {
    // Starting takes one step, so the UI is built in the second.
    let mut session = game::start(&game::of(&[
        ("scene.lua", include_bytes!("../scripts/scene.lua")),
        (
            "main.client.lua",
            b"task.wait() task.wait() require('./scene')",
        ),
    ]));
    assert_eq!(game::quads(&session), 0);

    let time = timed(|| drop(session.step(&[])));
    assert_eq!(game::quads(&session), 8_000);
    time.as_secs_f64() * 1e3
}

/// Godot's times for one write, in nanoseconds, and for building the UI, in milliseconds.
fn time_godot(desktop: &Desktop) -> [f64; 2] {
    let output = (desktop.command("godot3-runner"))
        .args(["--audio-driver", "Dummy", "--script", "bench.gd"])
        .current_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("peers/godot"))
        .output()
        .expect("godot3-runner is installed");

    let printed = String::from_utf8_lossy(&output.stdout);
    let timings = printed.lines().find_map(|line| {
        let (write, build) = line.strip_prefix("timings ")?.split_once(' ')?;
        Some([write.parse().ok()?, build.parse().ok()?])
    });
    timings.unwrap_or_else(|| panic!("Godot gave no timings:\n{printed}"))
}
