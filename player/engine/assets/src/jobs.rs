//! Work that would stall a frame. The host decides where and when it runs.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::rc::Rc;
use std::sync::mpsc::{Receiver, Sender, channel};

pub type Job = Box<dyn FnOnce() + Send>;

pub trait JobRunner {
    /// The runner must run every job, sooner or later.
    fn spawn(&self, job: Job);

    /// Runs a queued job on this thread, and returns whether there was one. The engine calls this when
    /// it must wait for a result. A runner with threads of its own can leave it out.
    fn run_one(&self) -> bool {
        false
    }
}

pub type Jobs = Rc<dyn JobRunner>;

/// A runner for a host with one thread, which calls [`JobRunner::run_one`] while it has time to spare.
#[derive(Default)]
pub struct DeferredJobs(RefCell<VecDeque<Job>>);

impl JobRunner for DeferredJobs {
    fn spawn(&self, job: Job) {
        self.0.borrow_mut().push_back(job);
    }

    fn run_one(&self) -> bool {
        let next = self.0.borrow_mut().pop_front();
        next.map(|job| job()).is_some()
    }
}

/// The jobs that one system has started. Each has a key `K` and produces a `V`.
pub struct JobQueue<K, V> {
    runner: Jobs,
    sender: Sender<(K, Option<V>)>,
    receiver: Receiver<(K, Option<V>)>,
    unfinished: usize,
}

impl<K: Send + 'static, V: Send + 'static> JobQueue<K, V> {
    pub fn new(runner: Jobs) -> Self {
        let (sender, receiver) = channel();
        Self {
            runner,
            sender,
            receiver,
            unfinished: 0,
        }
    }

    pub fn start(&mut self, key: K, work: impl FnOnce() -> V + Send + 'static) {
        let sender = self.sender.clone();

        self.unfinished += 1;
        self.runner.spawn(Box::new(move || {
            // A malicious file may make its decoder panic.
            let result = catch_unwind(AssertUnwindSafe(work)).ok();
            let _ = sender.send((key, result));
        }));
    }

    pub fn unfinished(&self) -> usize {
        self.unfinished
    }

    /// Takes the next finished job, whose result is `None` if it panicked. With `waits`, this blocks, and
    /// returns `None` only once every job has been taken.
    pub fn take(&mut self, waits: bool) -> Option<(K, Option<V>)> {
        if self.unfinished == 0 {
            return None;
        }

        let finished = loop {
            match self.receiver.try_recv() {
                Ok(finished) => break finished,
                Err(_) if !waits => return None,
                Err(_) if self.runner.run_one() => {}
                Err(_) => break self.receiver.recv().ok()?,
            }
        };

        self.unfinished -= 1;
        Some(finished)
    }
}
