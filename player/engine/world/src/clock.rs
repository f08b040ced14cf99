//! The real-time clock, which the host supplies.

use std::time::Duration;

/// A monotonic clock: the time since an arbitrary epoch. The engine reads it only to profile and to stop
/// runaway scripts; game time is passed in with each frame.
#[derive(Clone, Copy)]
pub struct Clock(pub fn() -> Duration);

impl Clock {
    #[inline]
    pub fn now(self) -> Duration {
        self.0()
    }

    #[inline]
    pub fn since(self, start: Duration) -> Duration {
        self.now().saturating_sub(start)
    }
}
