//! Congestion control for a game: it backs off when packets queue, and not when a few are lost.
//!
//! Wi-Fi loses packets however little is sent. Controllers that take each loss for congestion then starve the
//! game, and on a slow clean link they fill its queue, which delays every tick. `docs/performance.md` has the
//! measurements.

use std::any::Any;
use std::sync::Arc;
use std::time::{Duration, Instant};

use quinn::congestion::{Controller, ControllerFactory};
use quinn_proto::RttEstimator;

const PACKET: u64 = 1200;
const INITIAL_WINDOW: u64 = 32 * PACKET;
const LARGEST_WINDOW: u64 = 4 << 20;

/// The least that queueing shrinks the window to, and the least that loss alone does.
const SMALLEST_WINDOW: u64 = 4 * PACKET;
const SMALLEST_WINDOW_FOR_LOSS: u64 = 16 * PACKET;

/// A round in which even the quickest packet queued for longer than this is congested. It is more than the
/// jitter of a poor radio link. The window is then cut to leave the shorter queue.
const LONGEST_QUEUE: Duration = Duration::from_millis(55);
const TARGET_QUEUE: Duration = Duration::from_millis(30);

/// More loss than this is congestion at a link whose queue is too short to notice.
const TOLERATED_LOSS: f64 = 0.12;

/// How long a least round trip is remembered, since the route may change.
const BASE_LIFETIME: Duration = Duration::from_secs(15);

const SHORTEST_ROUND: Duration = Duration::from_millis(10);

/// While nothing is acknowledged, one more packet may go this often. QUIC's own probes back off
/// exponentially, and would notice the end of an outage only after the connection had timed out.
const PROBE_INTERVAL: Duration = Duration::from_millis(200);

/// Which controller a connection uses. Only the benchmark picks one of quinn's own.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Congestion {
    #[default]
    QueueDelay,
    Cubic,
    Bbr,
}

impl ControllerFactory for Congestion {
    fn build(self: Arc<Self>, now: Instant, mtu: u16) -> Box<dyn Controller> {
        match *self {
            Self::QueueDelay => Box::new(QueueDelay::new(now)),
            Self::Cubic => Arc::new(quinn::congestion::CubicConfig::default()).build(now, mtu),
            Self::Bbr => Arc::new(quinn::congestion::BbrConfig::default()).build(now, mtu),
        }
    }
}

#[derive(Clone)]
struct QueueDelay {
    window: u64,
    /// The window doubles each round until the first congestion, and then grows by an eighth.
    is_starting: bool,
    round: Round,
    /// The least round trip of this period and of the last, and when this one began.
    base: [Duration; 2],
    base_since: Instant,
    /// A moving average of the share of bytes that are lost.
    loss: f64,
    /// When the oldest packet that has been sent since the last acknowledgement went.
    waiting_since: Option<Instant>,
}

/// The measurements of one round trip.
#[derive(Clone)]
struct Round {
    began: Instant,
    acknowledged: u64,
    lost: u64,
    quickest: Duration,
}

impl Round {
    fn new(now: Instant) -> Self {
        Self {
            began: now,
            acknowledged: 0,
            lost: 0,
            quickest: Duration::MAX,
        }
    }
}

impl QueueDelay {
    fn new(now: Instant) -> Self {
        Self {
            window: INITIAL_WINDOW,
            is_starting: true,
            round: Round::new(now),
            base: [Duration::MAX; 2],
            base_since: now,
            loss: 0.0,
            waiting_since: None,
        }
    }

    fn acknowledge(&mut self, now: Instant, sent: Instant, bytes: u64) {
        self.round.acknowledged += bytes;
        self.round.quickest = self.round.quickest.min(now - sent);
        self.waiting_since = None;

        if sent > self.round.began && now - self.round.began >= SHORTEST_ROUND {
            self.end_round(now);
        }
    }

    fn end_round(&mut self, now: Instant) {
        let Round {
            began,
            acknowledged,
            lost,
            quickest,
        } = std::mem::replace(&mut self.round, Round::new(now));
        let length = now - began;

        if now - self.base_since > BASE_LIFETIME {
            (self.base, self.base_since) = ([Duration::MAX, self.base[0]], now);
        }
        self.base[0] = self.base[0].min(quickest);
        let base = self.base[0].min(self.base[1]);

        // A round that an outage or an idle spell has stretched says nothing of the link's rate.
        if length > 3 * quickest + Duration::from_millis(250) {
            return;
        }

        let weight = ((acknowledged + lost) as f64 / (128 * PACKET) as f64).min(1.0);
        self.loss += (lost as f64 / (acknowledged + lost) as f64 - self.loss) * weight;
        let delivered_in =
            |time: Duration| (acknowledged as f64 * time.div_duration_f64(length)) as u64;

        if quickest > base + LONGEST_QUEUE {
            self.window = delivered_in(base + TARGET_QUEUE)
                .clamp(self.window / 2, self.window)
                .max(SMALLEST_WINDOW);
            self.is_starting = false;
        } else if self.loss > TOLERATED_LOSS {
            self.window = (self.window * 3 / 4).max(SMALLEST_WINDOW_FOR_LOSS.min(self.window));
            self.is_starting = false;
        } else if acknowledged > self.window / 3 && quickest < base + TARGET_QUEUE
            || self.window < SMALLEST_WINDOW_FOR_LOSS
        {
            let growth = if self.is_starting {
                self.window
            } else {
                (self.window / 8).max(PACKET)
            };
            self.window = (self.window + growth).min(LARGEST_WINDOW);
        }
    }

    fn window_at(&self, now: Instant) -> u64 {
        let waited = self
            .waiting_since
            .map_or(Duration::ZERO, |since| now - since);
        self.window + PACKET * waited.div_duration_f64(PROBE_INTERVAL) as u64
    }
}

impl Controller for QueueDelay {
    fn on_sent(&mut self, now: Instant, _: u64, _: u64) {
        self.waiting_since.get_or_insert(now);
    }

    fn on_ack(&mut self, now: Instant, sent: Instant, bytes: u64, _: bool, _: &RttEstimator) {
        self.acknowledge(now, sent, bytes);
    }

    fn on_congestion_event(&mut self, _: Instant, _: Instant, is_outage: bool, lost: u64) {
        if is_outage {
            self.window = self.window.min(INITIAL_WINDOW);
        } else {
            self.round.lost += lost;
        }
    }

    fn on_mtu_update(&mut self, _: u16) {}

    fn window(&self) -> u64 {
        self.window_at(Instant::now())
    }

    fn clone_box(&self) -> Box<dyn Controller> {
        Box::new(self.clone())
    }

    fn initial_window(&self) -> u64 {
        INITIAL_WINDOW
    }

    fn into_any(self: Box<Self>) -> Box<dyn Any> {
        self
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const ROUND_TRIP: Duration = Duration::from_millis(100);

    /// Sends a window each round through a bottleneck with an endless queue, which loses a share of packets
    /// at random. Returns the last window.
    fn saturate(bytes_a_second: f64, loss: f64) -> u64 {
        let mut now = Instant::now();
        let mut controller = QueueDelay::new(now);

        for _ in 0..100 {
            let (window, sent) = (controller.window, now + Duration::from_micros(1));
            let lost = (window as f64 * loss) as u64;

            now += ROUND_TRIP.max(Duration::from_secs_f64(window as f64 / bytes_a_second));
            controller.on_congestion_event(now, sent, false, lost);
            controller.acknowledge(now, sent, window - lost);
        }
        controller.window
    }

    #[test]
    fn the_window_fills_a_link_that_loses_one_packet_in_twenty_and_leaves_a_short_queue() {
        for rate in [500_000.0, 5_000_000.0] {
            let in_flight = saturate(rate, 0.05) as f64 / rate;
            assert!((0.1..0.17).contains(&in_flight), "{in_flight} s at {rate}");
        }
    }

    #[test]
    fn heavy_loss_is_taken_for_congestion() {
        assert_eq!(saturate(5_000_000.0, 0.3), SMALLEST_WINDOW_FOR_LOSS);
    }

    #[test]
    fn five_packets_a_second_can_still_go_during_an_outage() {
        let began = Instant::now();
        let mut controller = QueueDelay::new(began);

        controller.on_sent(began, INITIAL_WINDOW, 0);
        assert_eq!(
            controller.window_at(began + Duration::from_millis(8100)),
            INITIAL_WINDOW + 40 * PACKET
        );
    }
}
