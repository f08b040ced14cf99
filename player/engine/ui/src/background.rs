//! Work that would stall a frame, done on other threads.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::LazyLock;
use std::sync::mpsc::{Receiver, Sender, channel};

use rayon_core::{ThreadPool, ThreadPoolBuilder};

/// It leaves a core to the frame, but has two threads at least, so that one huge image holds up no glyph.
static POOL: LazyLock<Option<ThreadPool>> = LazyLock::new(|| {
    let cores = std::thread::available_parallelism().map_or(1, usize::from);

    ThreadPoolBuilder::new()
        .num_threads((cores - 1).clamp(2, 8))
        .build()
        .ok()
});

/// Jobs that each make a `V`, and are known by a `K`.
pub(crate) struct Background<K, V> {
    sender: Sender<(K, Option<V>)>,
    receiver: Receiver<(K, Option<V>)>,
    unfinished: usize,
}

impl<K, V> Default for Background<K, V> {
    fn default() -> Self {
        let (sender, receiver) = channel();

        Self {
            sender,
            receiver,
            unfinished: 0,
        }
    }
}

impl<K: Send + 'static, V: Send + 'static> Background<K, V> {
    pub(crate) fn start(&mut self, key: K, work: impl FnOnce() -> V + Send + 'static) {
        let sender = self.sender.clone();
        // A game's font or image may be made to trip the library that reads it.
        let job = move || drop(sender.send((key, catch_unwind(AssertUnwindSafe(work)).ok())));

        self.unfinished += 1;
        match &*POOL {
            Some(pool) => pool.spawn_fifo(job),
            None => job(),
        }
    }

    pub(crate) fn unfinished(&self) -> usize {
        self.unfinished
    }

    /// The next job to have finished. Its result is none if it panicked.
    pub(crate) fn take(&mut self, waits: bool) -> Option<(K, Option<V>)> {
        let finished = match waits {
            _ if self.unfinished == 0 => None,
            true => self.receiver.recv().ok(),
            false => self.receiver.try_recv().ok(),
        };

        finished.inspect(|_| self.unfinished -= 1)
    }
}
