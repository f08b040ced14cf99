//! Measuring a connection's traffic.

use std::collections::VecDeque;

use marquee_world::{Seconds, Traffic};

use crate::Connection;

const SAMPLE_INTERVAL: f64 = 0.25;
/// Five samples span a second.
const SAMPLES: usize = 5;

#[derive(Default)]
pub(crate) struct Meter {
    now: f64,
    /// Recent times, each with the bytes received and sent until then.
    samples: VecDeque<(f64, [u64; 2])>,
}

impl Meter {
    pub(crate) fn advance(&mut self, connection: &Connection, dt: Seconds) {
        self.now += dt.0;

        if self
            .samples
            .back()
            .is_none_or(|(last, _)| self.now - last >= SAMPLE_INTERVAL - 1e-9)
        {
            if self.samples.len() == SAMPLES {
                self.samples.pop_front();
            }
            self.samples.push_back((self.now, connection.totals()));
        }
    }

    pub(crate) fn traffic(&self, connection: &Connection) -> Traffic {
        let rate = |way: usize| match self.samples.front().zip(self.samples.back()) {
            Some(((began, first), (ended, last))) if ended > began => {
                (last[way] - first[way]) as f64 / (ended - began)
            }
            _ => 0.0,
        };
        let quality = connection.quality();

        Traffic {
            ping: quality.round_trip.0 as f32,
            loss: quality.loss as f32,
            bytes_in: rate(0) as f32,
            bytes_out: rate(1) as f32,
        }
    }
}
