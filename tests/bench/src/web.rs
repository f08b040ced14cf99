//! The web player's size, its launch, and its step beside the native one. `tests/web/bench.js` drives Chromium.

use std::path::Path;
use std::process::{Command, Stdio};

use crate::frames::{self, Change};
use crate::table::{self, median_ms, timed};

const STEPS: usize = 600;

pub(crate) fn report() {
    let (top, scratch) = (
        Path::new(env!("CARGO_MANIFEST_DIR")).join("../.."),
        tempfile::tempdir().expect("a folder"),
    );
    let steps = [
        (Change::ColumnWidth, "a step: the column's width"),
        (Change::EveryPlate, "a step: each plate's size, by a script"),
    ];

    let games = steps.map(|(change, _)| {
        let folder = scratch.path().join(format!("{}", change as u8));
        std::fs::create_dir(&folder).expect("a folder");
        for (name, source) in frames::sources(change) {
            std::fs::write(folder.join(name), source).expect("a file");
        }
        folder
    });
    let output = Command::new("node")
        .args([top.join("tests/web/bench.js"), top.join("games/lanterns")])
        .args(games)
        .env("MARQUEE_PLAYER", crate::desktop::player())
        .stderr(Stdio::inherit())
        .output()
        .expect("Node.js is installed");

    let figures: Vec<f64> = String::from_utf8_lossy(&output.stdout)
        .split_whitespace()
        .flat_map(str::parse)
        .collect();
    let [bytes, launch, ref web_steps @ ..] = figures[..] else {
        panic!("the browser's half failed");
    };

    table::heading(
        "The web player in Chromium, with an empty cache.",
        ["measured", "allowed"],
    );
    table::row("the player, gzipped", "MB", [bytes / 1e6, 5.0], Some(1.0));
    table::row(
        "from navigation to Lanterns' first frame",
        "s",
        [launch / 1e3, 2.0],
        Some(1.0),
    );

    table::heading("What changes in a step of 8,101 nodes.", ["web", "native"]);
    for ((change, name), &web) in steps.into_iter().zip(web_steps) {
        let mut session = frames::start(change);
        let native = median_ms(
            (0..STEPS)
                .map(|_| timed(|| drop(session.step(&[]))))
                .collect(),
        );

        table::row(name, "ms", [web, native], Some(3.0));
    }
}
