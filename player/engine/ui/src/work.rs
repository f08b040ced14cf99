//! What the passes did, for the profiler and for tests that count work.

use std::time::Duration;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Work {
    pub rebuild: Duration,
    pub layout: Duration,
    pub hit: Duration,
    pub batch: Duration,
    pub nodes_rebuilt: u32,
    pub nodes_laid_out: u32,
    pub nodes_painted: u32,
}
