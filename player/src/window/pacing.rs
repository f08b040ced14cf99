//! When the next frame is due, and waking the event loop for it where the system would not.

use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::time::{Duration, Instant};

use winit::window::Window;

const USUAL_MILLIHERTZ: u32 = 60_000;
/// Wayland sends no event when a window moves to another output, so the rate is read again this often.
const RATE_CHECK_INTERVAL: Duration = Duration::from_millis(500);
/// How late a frame is before the alarm wakes the loop. It leaves the system time to pass on input.
const ALARM_SLACK: Duration = Duration::from_millis(4);

pub(super) struct Pacing {
    interval: Duration,
    rate_read_at: Instant,
    last_frame: Instant,
    pub next_frame: Instant,
    alarm: Option<Sender<Option<Instant>>>,
}

impl Pacing {
    /// While a window is dragged or resized, Windows and macOS run a loop of their own, in which winit's
    /// timer never fires. Posted events still arrive, so there `wake` is called for each frame that is late.
    pub(super) fn new(window: &Window, wake: impl Fn() + Send + 'static) -> Self {
        let alarm = cfg!(any(windows, target_os = "macos")).then(|| {
            let (sender, deadlines) = channel();
            let _ = std::thread::Builder::new()
                .name("frames".into())
                .spawn(move || ring_when_late(&deadlines, wake));
            sender
        });
        let now = Instant::now();

        Self {
            interval: interval_of(window),
            rate_read_at: now,
            last_frame: now,
            next_frame: now,
            alarm,
        }
    }

    /// Returns the time since the last frame, or `None` if the next is not yet due.
    pub(super) fn begin_frame(&mut self, window: &Window) -> Option<Duration> {
        let now = Some(Instant::now()).filter(|&now| now >= self.next_frame)?;
        if now - self.rate_read_at >= RATE_CHECK_INTERVAL {
            (self.interval, self.rate_read_at) = (interval_of(window), now);
        }

        self.set_alarm(None);
        self.next_frame = (self.next_frame + self.interval).max(now);
        Some(now - std::mem::replace(&mut self.last_frame, now))
    }

    pub(super) fn end_frame(&self) {
        self.set_alarm(Some(self.next_frame.max(Instant::now()) + ALARM_SLACK));
    }

    fn set_alarm(&self, deadline: Option<Instant>) {
        if let Some(alarm) = &self.alarm {
            let _ = alarm.send(deadline);
        }
    }
}

fn ring_when_late(deadlines: &Receiver<Option<Instant>>, wake: impl Fn()) {
    let mut deadline: Option<Instant> = None;

    loop {
        let wait = deadline.map_or(Duration::MAX, |deadline| {
            deadline.saturating_duration_since(Instant::now())
        });
        deadline = match deadlines.recv_timeout(wait) {
            Ok(next) => next,
            Err(RecvTimeoutError::Timeout) => {
                wake();
                None
            }
            Err(RecvTimeoutError::Disconnected) => return,
        };
    }
}

fn interval_of(window: &Window) -> Duration {
    let reported = window
        .current_monitor()
        .and_then(|monitor| monitor.refresh_rate_millihertz());
    Duration::from_secs(1000)
        / reported
            .filter(|&rate| rate > 0)
            .map_or(USUAL_MILLIHERTZ, true_rate)
}

/// Windows rounds a rate down to whole hertz, so that television's 60 × 1000/1001 is reported as 59.
fn true_rate(millihertz: u32) -> u32 {
    match millihertz + 1000 {
        nominal @ (24_000 | 30_000 | 48_000 | 60_000 | 120_000 | 144_000 | 240_000) => {
            nominal * 1000 / 1001
        }
        _ => millihertz,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_rate_that_windows_rounded_down_is_restored() {
        let reported = [59_000, 119_000, 23_000, 60_000, 59_951, 75_000];
        assert_eq!(
            reported.map(true_rate),
            [59_940, 119_880, 23_976, 60_000, 59_951, 75_000]
        );
    }

    #[test]
    fn the_alarm_rings_once_for_a_late_frame_and_not_for_one_that_began() {
        let ((sender, deadlines), (ring, rings)) = (channel(), channel());
        let alarm =
            std::thread::spawn(move || ring_when_late(&deadlines, || ring.send(()).unwrap()));

        sender.send(Some(Instant::now())).unwrap();
        rings.recv().unwrap();
        sender
            .send(Some(Instant::now() + Duration::from_secs(3600)))
            .unwrap();
        sender.send(None).unwrap();
        drop(sender);

        alarm.join().unwrap();
        assert_eq!(rings.iter().count(), 0);
    }
}
