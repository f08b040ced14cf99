//! Ctrl-C and SIGTERM ask the running loop to end, so that the game closes as it would by itself.

use std::sync::atomic::{AtomicBool, Ordering};

static IS_REQUESTED: AtomicBool = AtomicBool::new(false);

pub(crate) fn listen() {
    // If the handler cannot be set, a signal still ends the process.
    let _ = ctrlc::set_handler(|| IS_REQUESTED.store(true, Ordering::Relaxed));
}

pub(crate) fn is_requested() -> bool {
    IS_REQUESTED.load(Ordering::Relaxed)
}
