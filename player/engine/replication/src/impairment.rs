//! A simulated bad link, for tests and `--latency`. It is seeded, and runs on game time.

use std::collections::VecDeque;

use marquee_world::Seconds;

use crate::Encoded;

/// How much longer than a round trip a sender takes to notice that a packet was lost.
const LOSS_DETECTION: f64 = 1.0 / 60.0;

/// What happens to each packet, one way.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Conditions {
    pub latency: Seconds,
    /// The most that is added to the latency at random. It reorders datagrams.
    pub jitter: Seconds,
    /// The share of packets that are lost. 1 is an outage.
    pub loss: f64,
}

/// One direction of the link.
pub(crate) struct Impairment {
    pub conditions: Conditions,
    random: fastrand::Rng,
    now: f64,
    /// Each message with the time of its next attempt to arrive, or none once it has.
    messages: VecDeque<(Option<f64>, Encoded)>,
    datagrams: Vec<(f64, Encoded)>,
}

impl Impairment {
    pub(crate) fn new(conditions: Conditions, seed: u64) -> Self {
        Self {
            conditions,
            random: fastrand::Rng::with_seed(seed),
            now: 0.0,
            messages: VecDeque::new(),
            datagrams: Vec::new(),
        }
    }

    pub(crate) fn send_message(&mut self, bytes: Encoded) {
        let due = self.next_arrival();
        self.messages.push_back((Some(due), bytes));
    }

    pub(crate) fn send_datagram(&mut self, bytes: Encoded) {
        if self.random.f64() >= self.conditions.loss {
            let due = self.next_arrival();
            self.datagrams.push((due, bytes));
        }
    }

    /// Lets time pass, and returns the messages and the datagrams that have arrived. A lost message is sent
    /// again a round trip later, and those behind it wait.
    pub(crate) fn advance(&mut self, dt: Seconds) -> [Vec<Encoded>; 2] {
        self.now += dt.0;
        let is_due = |due: f64| due <= self.now + 1e-9;
        let retry = self.now + 2.0 * self.conditions.latency.0 + LOSS_DETECTION;

        for (due, _) in self
            .messages
            .iter_mut()
            .filter(|(due, _)| due.is_some_and(is_due))
        {
            *due = (self.random.f64() < self.conditions.loss).then_some(retry);
        }

        let arrived = self
            .messages
            .iter()
            .take_while(|(due, _)| due.is_none())
            .count();
        let datagrams = self.datagrams.extract_if(.., |(due, _)| is_due(*due));
        [
            self.messages
                .drain(..arrived)
                .map(|(_, bytes)| bytes)
                .collect(),
            datagrams.map(|(_, bytes)| bytes).collect(),
        ]
    }

    /// Makes every message arrive at the next [`Self::advance`].
    pub(crate) fn hurry(&mut self) {
        self.messages.iter_mut().for_each(|(due, _)| *due = None);
    }

    fn next_arrival(&mut self) -> f64 {
        self.now + self.conditions.latency.0 + self.random.f64() * self.conditions.jitter.0
    }
}
