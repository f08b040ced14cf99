//! Ctrl-C and SIGTERM ask the running loop to end, so that the game closes as it would by itself.
//! A second one, or a loop that does not answer, ends the process at once.

use std::io::Write;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

/// Long enough for the watchdog to stop a runaway script, and for the game then to save.
const GRACE: Duration = Duration::from_millis(5800);
/// A closing terminal and a log-off each send several signals at once, which count as one.
const BURST: Duration = Duration::from_millis(300);
/// What a shell reports for a program that Ctrl-C killed.
const EXIT_CODE: i32 = 130;

static IS_REQUESTED: AtomicBool = AtomicBool::new(false);

pub fn listen() {
    let mut first: Option<Instant> = None;

    // If the handler cannot be set, a signal still ends the process.
    let _ = ctrlc::set_handler(move || match first {
        Some(first) if first.elapsed() > BURST => force_quit(),
        Some(_) => {}
        None => {
            first = Some(Instant::now());
            request();
        }
    });
}

pub fn request() {
    IS_REQUESTED.store(true, Ordering::Relaxed);
    std::thread::spawn(|| {
        std::thread::sleep(GRACE);
        force_quit();
    });
}

pub fn is_requested() -> bool {
    IS_REQUESTED.load(Ordering::Relaxed)
}

fn force_quit() -> ! {
    let _ = writeln!(
        std::io::stderr(),
        "ended before the game had closed; what it wrote in its last tick is not saved"
    );
    std::process::exit(EXIT_CODE)
}
