//! Estimating how much a tunnel can carry. TCP hides loss and queues without end, so delay is the only sign.

use std::collections::VecDeque;
use std::time::Duration;

use marquee_replication::Quality;
use marquee_world::Seconds;

/// In bytes a second.
const FIRST_RATE: f64 = 256e3;
const LEAST_RATE: f64 = 16e3;
const GROWTH: f64 = 1.4;
/// For some rounds after a queue, the path's limit is known to be near, and overshooting it builds another.
const WARY_GROWTH: f64 = 1.06;
const WARY_ROUNDS: usize = 15;

/// The estimate is revised this often, by the best round trip since the last time, which leaves out jitter.
const ROUND: Duration = Duration::from_millis(200);
/// A round trip that is this much over the path's own means that a queue has built up.
const TOLERATED_QUEUE: Duration = Duration::from_millis(50);
/// Datagrams are dropped while there is more than this queued.
const LONGEST_QUEUE: Duration = Duration::from_millis(150);
/// The path's own round trip is the best of this many rounds.
const ROUNDS_REMEMBERED: usize = 100;

/// Bounds the record of frames, for a far end that keeps talking and never answers.
const MOST_UNANSWERED: usize = 16 << 10;

pub(super) struct Capacity {
    rate: f64,
    wary_rounds: usize,
    /// When each frame that has not been answered was sent, and its size.
    unanswered: VecDeque<(Duration, usize)>,
    bytes_in_flight: usize,
    answered: u64,
    round: Round,
    /// The best round trip of each recent round, oldest first.
    round_trips: VecDeque<Duration>,
}

struct Round {
    began: Duration,
    bytes: usize,
    best: Duration,
}

impl Round {
    fn new(began: Duration) -> Self {
        Self {
            began,
            bytes: 0,
            best: Duration::MAX,
        }
    }
}

impl Capacity {
    pub(super) fn new(now: Duration) -> Self {
        Self {
            rate: FIRST_RATE,
            wary_rounds: 0,
            unanswered: VecDeque::new(),
            bytes_in_flight: 0,
            answered: 0,
            round: Round::new(now),
            round_trips: VecDeque::new(),
        }
    }

    pub(super) fn quality(&self) -> Quality {
        Quality {
            round_trip: Seconds(self.round_trips.back().map_or(0.0, Duration::as_secs_f64)),
            loss: 0.0,
            capacity: self.rate,
        }
    }

    pub(super) fn is_full(&self) -> bool {
        self.bytes_in_flight as f64
            > self.rate * (self.path_round_trip() + LONGEST_QUEUE).as_secs_f64()
    }

    pub(super) fn note_sent(&mut self, bytes: usize, now: Duration) {
        self.unanswered.push_back((now, bytes));
        self.bytes_in_flight += bytes;
    }

    /// `answered` counts from the connection's start.
    pub(super) fn note_answer(&mut self, answered: u64, now: Duration) -> Result<(), &'static str> {
        while self.answered < answered {
            let (sent, bytes) = self
                .unanswered
                .pop_front()
                .ok_or("an answer to a frame that was never sent")?;

            self.answered += 1;
            self.bytes_in_flight -= bytes;
            self.round.bytes += bytes;
            self.round.best = self.round.best.min(now.saturating_sub(sent));
        }

        if self.round.bytes > 0 && now >= self.round.began + ROUND {
            self.end_round(now);
        }
        match self.unanswered.len() > MOST_UNANSWERED {
            true => Err("frames that answer nothing"),
            false => Ok(()),
        }
    }

    fn path_round_trip(&self) -> Duration {
        self.round_trips.iter().min().copied().unwrap_or_default()
    }

    fn end_round(&mut self, now: Duration) {
        let Round { began, bytes, best } = std::mem::replace(&mut self.round, Round::new(now));
        let delivered = bytes as f64 / (now - began).as_secs_f64();

        if self.round_trips.len() == ROUNDS_REMEMBERED {
            self.round_trips.pop_front();
        }
        self.round_trips.push_back(best);

        if best > self.path_round_trip() + TOLERATED_QUEUE {
            // One stall, as TCP repairs a loss, says little about the path, so a round at most halves the rate.
            self.rate = (0.9 * delivered)
                .clamp(self.rate / 2.0, self.rate)
                .max(LEAST_RATE);
            self.wary_rounds = WARY_ROUNDS;
        } else if delivered > self.rate / 2.0 || self.rate < FIRST_RATE && delivered > 0.0 {
            let growth = if self.wary_rounds > 0 {
                WARY_GROWTH
            } else {
                GROWTH
            };

            self.rate = (self.rate * growth).min((2.0 * delivered).max(FIRST_RATE));
            self.wary_rounds = self.wary_rounds.saturating_sub(1);
        }
    }
}
