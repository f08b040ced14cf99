//! Times an immediate-mode window of 1,000 widgets. The budget is an eighth of a frame at 60 Hz.

use marquee_session::TICK;

use crate::game;
use crate::table::{self, median_ms, timed};

const FRAMES: usize = 600;

pub(crate) fn report() {
    let title = format!("An immediate-mode window of 1,000 widgets; the median of {FRAMES} steps.");
    table::heading(&title, ["a step", "a frame"]);

    for (name, function, target) in [
        (
            "at the usual size, so that it scrolls",
            "scrolling",
            Some(0.125),
        ),
        ("so small that all are in view", "allInView", None),
    ] {
        let script = format!("Update = require('./immediate').{function}");
        let mut session = game::start(&game::of(&[
            ("immediate.lua", include_bytes!("../scripts/immediate.lua")),
            ("main.client.lua", script.as_bytes()),
        ]));

        let steps = (0..FRAMES)
            .map(|_| timed(|| drop(session.step(&[]))))
            .collect();
        assert!(session.error_count() == 0 && session.client().profile().passes.nodes_painted > 0);
        table::row(name, "ms", [median_ms(steps), TICK.0 * 1e3], target);
    }
}
