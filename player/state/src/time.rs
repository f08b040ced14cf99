//! A side's clocks.

use marquee_world::{GameError, Seconds, Side, Timeline};

use crate::GameState;

#[derive(Clone, Copy)]
pub struct Time {
    pub real: Seconds,
    pub game: Seconds,
    /// How much game time this tick or frame has added.
    pub step: Seconds,
    /// The server's real time, as far as this side knows it. The network goes by this.
    pub server_real: Seconds,
    server_game: Seconds,
    /// This side's own `TimeScale`.
    pub scale: f64,
}

impl Default for Time {
    fn default() -> Self {
        let zero = Seconds(0.0);
        Self {
            real: zero,
            game: zero,
            step: zero,
            server_real: zero,
            server_game: zero,
            scale: 1.0,
        }
    }
}

impl GameState {
    /// Moves the clocks on by `dt` real seconds, for a new tick or frame.
    pub fn advance_time(&mut self, dt: Seconds) {
        let (time, servers) = (&mut self.time, self.world.timeline.scale());

        time.step.0 = match self.world.side() {
            Side::Server => dt.0 * servers,
            Side::Client => dt.0 * servers * time.scale,
        };
        time.game.0 += time.step.0;
        time.real.0 += dt.0;
        time.server_real.0 += dt.0;
        self.world.set_time(time.real, time.game);
    }

    pub fn set_time_scale(&mut self, scale: f64) -> Result<(), GameError> {
        let timeline = Timeline::new(self.time.real, self.time.game, scale)?;

        if self.world.side() == Side::Server && scale != self.time.scale {
            self.world.timeline = timeline;
        }
        self.time.scale = scale;
        Ok(())
    }

    /// The server's game time. It never goes back, though a client hears of a pause only after it has begun.
    pub fn read_server_time(&mut self) -> Seconds {
        let estimate = match self.world.side() {
            Side::Server => self.time.game,
            Side::Client => self.world.timeline.at(self.time.server_real),
        };

        self.time.server_game.0 = self.time.server_game.0.max(estimate.0);
        self.time.server_game
    }
}
