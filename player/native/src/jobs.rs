//! Running the engine's jobs on other threads.

use std::sync::LazyLock;

use marquee_assets::{Job, JobRunner};
use rayon_core::ThreadPoolBuilder;

/// The worker pool. It leaves one core for the main thread, but has at least two threads, so that
/// decoding one huge image does not delay glyphs.
static POOL: LazyLock<Option<rayon_core::ThreadPool>> = LazyLock::new(|| {
    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    ThreadPoolBuilder::new()
        .num_threads((cores - 1).clamp(2, 8))
        .build()
        .ok()
});

pub(crate) struct ThreadPool;

impl JobRunner for ThreadPool {
    fn spawn(&self, job: Job) {
        match &*POOL {
            Some(pool) => pool.spawn_fifo(job),
            None => job(),
        }
    }
}
