//! Repeating a held button, on game time.

use crate::Button;

const DELAY: f64 = 0.4;

/// Allows for rounding: game time is a sum of steps, so 24 frames can fall just short of the delay.
const TOLERANCE: f64 = 1e-6;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pace {
    Navigation,
    Editing,
}

pub(crate) struct Repeat {
    pub button: Button,
    pace: Pace,
    until_next: f64,
}

impl Repeat {
    pub(crate) fn new(button: Button, pace: Pace) -> Self {
        Self {
            button,
            pace,
            until_next: DELAY,
        }
    }

    pub(crate) fn advance(&mut self, seconds: f64) {
        self.until_next -= seconds;
    }

    /// Takes one repeat if it is due. A long frame can have several, so call this until it returns `None`.
    pub(crate) fn take(&mut self) -> Option<Button> {
        (self.until_next <= TOLERANCE).then(|| {
            self.until_next += match self.pace {
                Pace::Navigation => 0.1,
                Pace::Editing => 0.04,
            };
            self.button
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_second_holds_seven_repeats_at_any_frame_rate() {
        for rate in [4, 30, 60, 144, 1000] {
            let mut repeat = Repeat::new(Button::MOUSE_LEFT, Pace::Navigation);
            let frame = |_| {
                repeat.advance(1.0 / f64::from(rate));
                std::iter::from_fn(|| repeat.take()).count()
            };

            assert_eq!(
                (0..rate).map(frame).sum::<usize>(),
                7,
                "{rate} frames a second"
            );
        }
    }
}
