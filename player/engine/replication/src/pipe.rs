//! One direction of a connection: a reliable queue of messages, and a lossy one of datagrams.

use std::collections::VecDeque;
use std::future::poll_fn;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::task::{Poll, Waker};

use marquee_world::Seconds;

use crate::impairment::Impairment;
use crate::{Disconnection, Encoded};

/// Roughly what a queue spends on a message besides its bytes.
const OVERHEAD: usize = 64;

/// Past this many unread datagrams, the oldest are dropped.
const MOST_DATAGRAMS: usize = 256;

#[derive(Default)]
pub(crate) struct Pipe(Mutex<Queue>);

#[derive(Default)]
pub(crate) struct Queue {
    pub messages: VecDeque<Encoded>,
    /// The memory that `messages` holds.
    pub bytes: usize,
    pub datagrams: VecDeque<Encoded>,
    /// All the bytes that have ever arrived.
    pub total: u64,
    /// Why the sender has stopped. The receiver learns it after the last message.
    pub end: Option<Disconnection>,
    pub impairment: Option<Box<Impairment>>,
    /// The transport's tasks that are waiting for this queue to change.
    waiting: Vec<Waker>,
}

impl Pipe {
    pub(crate) fn lock(&self) -> MutexGuard<'_, Queue> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Calls `check` after each change to the queue, until it returns a value.
    pub(crate) async fn wait_for<T>(&self, mut check: impl FnMut(&mut Queue) -> Option<T>) -> T {
        poll_fn(|task| {
            let mut queue = self.lock();
            if let Some(value) = check(&mut queue) {
                return Poll::Ready(value);
            }

            if !queue
                .waiting
                .iter()
                .any(|known| known.will_wake(task.waker()))
            {
                queue.waiting.push(task.waker().clone());
            }
            Poll::Pending
        })
        .await
    }
}

impl Queue {
    pub(crate) fn send_message(&mut self, bytes: Encoded) {
        match &mut self.impairment {
            Some(impairment) => impairment.send_message(bytes),
            None => self.push_message(bytes),
        }
    }

    pub(crate) fn send_datagram(&mut self, bytes: Encoded) {
        match &mut self.impairment {
            Some(impairment) => impairment.send_datagram(bytes),
            None => self.push_datagram(bytes),
        }
    }

    pub(crate) fn pop(&mut self) -> Result<Option<Encoded>, Disconnection> {
        let Some(bytes) = self.messages.pop_front() else {
            return self.end.clone().map_or(Ok(None), Err);
        };

        self.bytes -= bytes.len() + OVERHEAD;
        self.wake();
        Ok(Some(bytes))
    }

    /// Lets time pass on a simulated link.
    pub(crate) fn advance(&mut self, dt: Seconds) {
        if let Some([messages, datagrams]) = self.impairment.as_mut().map(|link| link.advance(dt)) {
            messages
                .into_iter()
                .for_each(|bytes| self.push_message(bytes));
            datagrams
                .into_iter()
                .for_each(|bytes| self.push_datagram(bytes));
        }
    }

    /// Delivers at once the messages that a simulated link is delaying.
    pub(crate) fn hurry(&mut self) {
        self.impairment.iter_mut().for_each(|link| link.hurry());
        self.advance(Seconds(0.0));
    }

    pub(crate) fn wake(&mut self) {
        self.waiting.drain(..).for_each(Waker::wake);
    }

    fn push_message(&mut self, bytes: Encoded) {
        self.bytes += bytes.len() + OVERHEAD;
        self.total += bytes.len() as u64;
        self.messages.push_back(bytes);
        self.wake();
    }

    fn push_datagram(&mut self, bytes: Encoded) {
        if self.datagrams.len() == MOST_DATAGRAMS {
            self.datagrams.pop_front();
        }

        self.total += bytes.len() as u64;
        self.datagrams.push_back(bytes);
        self.wake();
    }
}
