//! Telling one state of a list from another, so that a renderer uploads only what it lacks.

use std::sync::atomic::{AtomicU64, Ordering};

/// A number above 0 that no list has had before.
pub fn next_revision() -> u64 {
    static LAST: AtomicU64 = AtomicU64::new(0);
    LAST.fetch_add(1, Ordering::Relaxed) + 1
}
