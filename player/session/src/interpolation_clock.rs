//! The interpolation clock: picks the server time that a client draws, and advances its 3D view to it.

use marquee_replication::AppliedTick;
use marquee_state::{ClientState, Mode};
use marquee_view3d::FrameTime;
use marquee_world::Seconds;

use crate::frontend::Frontend;
use crate::{Game, TICK};

/// The jitter buffer: how much later than average a remote tick may arrive before motion visibly pauses.
const JITTER_BUFFER: Seconds = Seconds(0.07);
/// The weight of each tick in the moving average `average_lateness`.
const LATENESS_SMOOTHING: f64 = 0.03;

pub(crate) struct InterpolationClock {
    mode: Mode,
    is_remote: bool,
    tick: Seconds,
    /// The moving average of how far ticks are behind `ServerTime` when they arrive.
    average_lateness: f64,
    shown: Seconds,
}

impl InterpolationClock {
    pub(crate) fn new(mode: Mode, game: &Game, is_remote: bool) -> Self {
        let mut view = Self {
            mode,
            is_remote,
            tick: TICK,
            average_lateness: 0.0,
            shown: Seconds(0.0),
        };
        view.follow_manifest(game);
        view
    }

    pub(crate) fn follow_manifest(&mut self, game: &Game) {
        if self.mode != Mode::Test {
            self.tick = game.tick_length();
        }
    }

    pub(crate) fn follow_tick(&mut self, state: &mut ClientState, applied: &AppliedTick) {
        let lateness = state.game.server_time.0 - applied.time.0;
        self.average_lateness += (lateness.min(1.0) - self.average_lateness) * LATENESS_SMOOTHING;

        state.view3d.follow_tick(
            &mut state.game.world,
            applied.time,
            self.tick,
            applied.correction,
        );
    }

    pub(crate) fn advance(&mut self, frontend: &mut Frontend, dt: Seconds) {
        let behind = match self.mode {
            Mode::Edit => return,
            // No interpolation delay: a test expects each tick's result in the same step's picture.
            Mode::Test => -self.tick.0,
            Mode::Play if self.is_remote => self.tick.0 + self.average_lateness + JITTER_BUFFER.0,
            Mode::Play => self.tick.0,
        };
        self.shown.0 = self
            .shown
            .0
            .max(frontend.state().game.server_time.0 - behind);

        let time = FrameTime {
            frame: dt,
            tick: self.tick,
            shown: self.shown,
        };
        frontend.change(|state| state.advance_view(time));
    }
}
