//! Revision numbers for lists, so that a renderer uploads only what has changed.

use std::sync::atomic::{AtomicU64, Ordering};

/// Returns a new revision number, which is unique in the process and never 0.
pub fn next_revision() -> u64 {
    static LAST: AtomicU64 = AtomicU64::new(0);
    LAST.fetch_add(1, Ordering::Relaxed) + 1
}
