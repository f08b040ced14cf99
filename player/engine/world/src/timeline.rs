//! How a side's game time follows real time.

use serde::{Deserialize, Serialize};

use crate::{GameError, Seconds, bail};

const MAX_SCALE: f64 = 100.0;

/// Game time as a function of real time, since the last change of `TimeScale`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Timeline {
    real: Seconds,
    game: Seconds,
    scale: f64,
}

impl Default for Timeline {
    fn default() -> Self {
        Self {
            real: Seconds(0.0),
            game: Seconds(0.0),
            scale: 1.0,
        }
    }
}

impl Timeline {
    /// A timeline on which it is `game` when it is `real`.
    pub fn new(real: Seconds, game: Seconds, scale: f64) -> Result<Self, GameError> {
        Self { real, game, scale }.checked()
    }

    pub fn checked(self) -> Result<Self, GameError> {
        if !(0.0..=MAX_SCALE).contains(&self.scale) {
            bail!("TimeScale takes a number from 0 to 100, got {}", self.scale);
        } else if !(self.real.0 + self.game.0).is_finite() {
            bail!("a time that is not a number");
        }
        Ok(self)
    }

    pub fn scale(self) -> f64 {
        self.scale
    }

    pub fn at(self, real: Seconds) -> Seconds {
        Seconds(self.game.0 + (real.0 - self.real.0) * self.scale)
    }
}
