//! Flow control: whether a client can take another tick now, and how much of its link is left for motion.

use std::collections::VecDeque;

use marquee_world::Seconds;

use crate::Connection;
use crate::datagram::Report;
use crate::message::TickNumber;

/// The most ticks that may be on their way to a client.
const MOST_TICKS_IN_FLIGHT: usize = 120;

/// The time that ticks may spend queued or waiting for a frame, on top of a round trip.
const QUEUE_TIME: f64 = 0.06;

/// The most that may wait in this process for a transport.
const MOST_QUEUED_MESSAGES: usize = 4 * MOST_TICKS_IN_FLIGHT;
const MOST_QUEUED_BYTES: usize = 8 << 20;
/// The most that may wait for a local client that is slow, or whose window has stalled: a dozen ticks.
const MOST_QUEUED_LOCALLY: usize = 4 * 12;

/// The share of the link that ticks and motion aim to fill together, and the share that motion always gets.
const TARGET_LOAD: f64 = 0.8;
const LEAST_FOR_MOTION: f64 = 0.2;

/// The share of the link that unreliable rows may take, and the seconds of the whole link in one burst.
const MOST_FOR_ROWS: f64 = 0.5;
const ROW_BURST: f64 = 0.1;

/// A client that has not reported for this many seconds is sent no motion, which would only be lost.
const LONGEST_SILENCE: f64 = 1.5;

/// The time constant of the average of the ticks' bytes, in seconds.
const RATE_SMOOTHING: f64 = 0.2;

#[derive(Default)]
pub(crate) struct Flow {
    /// The ticks that the client has not acknowledged, with their sizes.
    in_flight: VecDeque<(TickNumber, usize)>,
    bytes_in_flight: usize,
    /// The least time between ticks that the client has asked for.
    pace: f64,
    since_sent: f64,
    since_heard: f64,
    /// The bytes a second that ticks and unreliable rows have lately taken.
    tick_rate: f64,
    /// The bytes of unreliable rows that have been sent and not yet paid for in time.
    row_debt: f64,
}

impl Flow {
    pub(crate) fn advance(&mut self, connection: &Connection, dt: Seconds) {
        self.row_debt =
            (self.row_debt - MOST_FOR_ROWS * connection.quality().capacity * dt.0).max(0.0);
        self.since_sent += dt.0;
        self.since_heard += dt.0;
        self.tick_rate *= (-dt.0 / RATE_SMOOTHING).exp();
    }

    pub(crate) fn hear(&mut self, report: &Report) {
        while let Some((_, bytes)) = self
            .in_flight
            .pop_front_if(|(number, _)| *number <= report.applied)
        {
            self.bytes_in_flight -= bytes;
        }

        (self.pace, self.since_heard) = (f64::from(report.pace) / 1000.0, 0.0);
    }

    pub(crate) fn note_tick(&mut self, number: TickNumber, bytes: usize) {
        self.in_flight.push_back((number, bytes));
        self.bytes_in_flight += bytes;
        self.tick_rate += bytes as f64 / RATE_SMOOTHING;
        self.since_sent = 0.0;
    }

    /// Returns whether the link can take a datagram of unreliable rows. Unchecked, they would starve ticks.
    pub(crate) fn spend_on_rows(&mut self, connection: &Connection, bytes: usize) -> bool {
        let can_afford = self.row_debt < connection.quality().capacity * ROW_BURST;

        if can_afford {
            self.row_debt += bytes as f64;
            self.tick_rate += bytes as f64 / RATE_SMOOTHING;
        }
        can_afford
    }

    pub(crate) fn has_room(&self, connection: &Connection) -> bool {
        let ((messages, bytes), quality) = (connection.backlog(), connection.quality());
        let most_messages = match connection.is_lossy() {
            true => MOST_QUEUED_MESSAGES,
            false => MOST_QUEUED_LOCALLY,
        };

        messages < most_messages
            && bytes < MOST_QUEUED_BYTES
            && self.since_sent + 1e-6 >= self.pace
            && self.in_flight.len() < MOST_TICKS_IN_FLIGHT
            && (self.bytes_in_flight as f64)
                < quality.capacity * (quality.round_trip.0 + QUEUE_TIME)
    }

    /// In bytes a second.
    pub(crate) fn motion_rate(&self, connection: &Connection) -> f64 {
        let capacity = connection.quality().capacity;

        match self.since_heard < LONGEST_SILENCE {
            true => (TARGET_LOAD * capacity - self.tick_rate).max(LEAST_FOR_MOTION * capacity),
            false => 0.0,
        }
    }
}
