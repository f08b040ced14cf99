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
static MAY_DRAIN: AtomicBool = AtomicBool::new(false);
static IS_DRAINING: AtomicBool = AtomicBool::new(false);

pub fn listen() {
    let mut last: Option<Instant> = None;

    // If the handler cannot be set, a signal still ends the process.
    let _ = ctrlc::set_handler(move || {
        if last.is_some_and(|last| last.elapsed() <= BURST) {
            return;
        }
        last = Some(Instant::now());

        if is_requested() {
            force_quit();
        } else if !MAY_DRAIN.load(Ordering::Relaxed) || IS_DRAINING.swap(true, Ordering::Relaxed) {
            request();
        }
    });
}

/// From now on the first signal only sets [`is_draining`], and the loop calls [`request`] when it is ready.
pub fn allow_draining() {
    MAY_DRAIN.store(true, Ordering::Relaxed);
}

pub fn is_draining() -> bool {
    IS_DRAINING.load(Ordering::Relaxed)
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
