//! Whether ten times the work takes about ten times as long.

use std::time::Duration;

use crate::game;
use crate::table::{self, median_ms, timed};

const ROUNDS: usize = 9;
const SIZES: [usize; 2] = [20_000, 2_000];

pub(crate) fn report() {
    let title = format!("Ten times the work, in one whole step; the median of {ROUNDS} runs.");
    table::heading(&title, ["20,000 rows", "2,000 rows"]);

    for (name, work, side) in [
        (
            "appending labels, reading each one's size",
            "append",
            "client",
        ),
        ("the same in a list that wraps", "wrap", "client"),
        (
            "the same in a list that fills from its end",
            "justify",
            "client",
        ),
        ("destroying them one by one", "destroy", "client"),
        ("changing every label", "relabel", "client"),
        ("replicating them from the server", "replicate", "server"),
    ] {
        let mut times = SIZES.map(|_| Vec::new());
        for _ in 0..ROUNDS {
            for (count, times) in SIZES.into_iter().zip(&mut times) {
                times.push(measure(work, side, count));
            }
        }
        table::row(name, "ms", times.map(median_ms), Some(18.0));
    }
}

fn measure(work: &str, side: &str, count: usize) -> Duration {
    // Starting takes one step, so the work is left for the second.
    let script =
        format!("local work = require('./scaling').{work}({count}) task.wait() task.wait() work()");
    let mut session = game::start(&game::of(&[
        ("game.toml", b"[ui]\nmax_nodes = 32768"),
        ("scaling.lua", include_bytes!("../scripts/scaling.lua")),
        (&format!("main.{side}.lua"), script.as_bytes()),
    ]));

    let time = timed(|| drop(session.step(&[])));
    let passes = session.client().profile().passes;

    assert!(passes.nodes_rebuilt.max(passes.nodes_laid_out) as usize >= count);
    assert_eq!(session.error_count(), 0);
    time
}
