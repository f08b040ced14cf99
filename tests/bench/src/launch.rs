//! Compares Marquee with LÖVE on the time from launch to text on the screen, and on memory use at that
//! point. Both are measured from outside the process.

use std::path::Path;
use std::process::Command;
use std::time::{Duration, Instant};

use crate::desktop::{Desktop, Running};
use crate::table::{self, median};

const LAUNCHES: usize = 21;
/// Both games draw white text across this row of a window that covers the screen.
const ROW_OF_TEXT: u64 = 60;
const TIMEOUT: Duration = Duration::from_secs(20);

pub(crate) fn report() {
    let (desktop, folder) = (Desktop::open(), Path::new(env!("CARGO_MANIFEST_DIR")));

    let mut sides = [
        desktop.command(crate::desktop::player()),
        desktop.command("love"),
    ];
    sides[0].arg(folder.join("scripts/launch"));
    sides[1].arg(folder.join("peers/love"));

    let mut samples = [(); 2].map(|()| Vec::new());
    for _ in 0..=LAUNCHES {
        for (command, samples) in sides.iter_mut().zip(&mut samples) {
            samples.push(launch(&desktop, command));
        }
    }

    // Skip each program's first launch, which fills the driver's shader cache.
    let medians = |field: usize| {
        (samples.each_ref()).map(|side| median(side[1..].iter().map(|run| run[field]).collect()))
    };

    let title = format!("A window with text in it; the median of {LAUNCHES} launches.");
    table::heading(&title, ["Marquee", "LÖVE"]);
    table::row("launch to first frame", "ms", medians(0), Some(0.55));
    table::row("resident memory then", "MiB", medians(1), Some(0.92));

    let bytes = std::fs::metadata(crate::desktop::player())
        .expect("it is built")
        .len();
    println!(
        "\nThe executable is {} MB, against a target of 30.",
        table::figure(bytes as f64 / 1e6)
    );
}

/// Launches once. Returns the time until text shows, in ms, and the memory then in use, in MiB.
fn launch(desktop: &Desktop, command: &mut Command) -> [f64; 2] {
    await_text(desktop, false);

    let started = Instant::now();
    let game = Running::start(command);
    await_text(desktop, true);

    [started.elapsed().as_secs_f64() * 1e3, resident(game.0.id())]
}

fn await_text(desktop: &Desktop, is_shown: bool) {
    let started = Instant::now();

    while desktop.has_white_in_row(ROW_OF_TEXT) != is_shown {
        assert!(started.elapsed() < TIMEOUT, "the screen never changed");
        std::thread::sleep(Duration::from_millis(1));
    }
}

fn resident(process: u32) -> f64 {
    let status = std::fs::read_to_string(format!("/proc/{process}/status")).expect("it is running");
    let line = status.lines().find_map(|line| line.strip_prefix("VmRSS:"));
    let kibibytes = line.and_then(|line| line.split_whitespace().next()?.parse::<f64>().ok());

    kibibytes.expect("Linux gives its resident size") / 1024.0
}
