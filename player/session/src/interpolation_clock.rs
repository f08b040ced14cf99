//! The interpolation clock: picks the server time that a client draws, and advances its views to it.

use marquee_state::{ClientState, Mode, Network};
use marquee_view3d::FrameTime;
use marquee_world::{Arrival, Seconds};

use crate::frontend::Frontend;
use crate::{Game, TICK};

/// The jitter buffer: how much later than average a remote tick may arrive before motion visibly pauses.
const JITTER_BUFFER: Seconds = Seconds(0.07);
/// The weight of each tick in the moving average `average_lateness`.
const LATENESS_SMOOTHING: f64 = 0.03;

/// How much later than average one tick can count as, so that an outage does not delay the view for long.
const LARGEST_SURPRISE: f64 = 0.1;

pub(crate) struct InterpolationClock {
    mode: Mode,
    is_lossy: bool,
    tick: Seconds,
    /// The moving average of how far ticks are behind `ServerTime` when they arrive.
    average_lateness: f64,
    /// The latest time that has come from the server.
    newest: Seconds,
    pub shown: Seconds,
}

impl InterpolationClock {
    pub(crate) fn new(mode: Mode, game: &Game, is_lossy: bool) -> Self {
        let mut view = Self {
            mode,
            is_lossy,
            tick: TICK,
            average_lateness: 0.0,
            newest: Seconds(0.0),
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

    /// Follows a tick or a datagram that has just been applied. Returns whether it is the newest so far.
    pub(crate) fn follow(
        &mut self,
        state: &mut ClientState,
        time: Seconds,
        is_sampled: bool,
    ) -> bool {
        let is_newest = time > self.newest;

        // What was held up and then overtaken says nothing of how late the next will be.
        if is_newest {
            let lateness = (state.game.time.server_real.0 - time.0)
                .min(self.average_lateness + LARGEST_SURPRISE);

            self.average_lateness += (lateness - self.average_lateness) * LATENESS_SMOOTHING;
            self.newest = time;
        }

        let arrival = Arrival {
            time,
            tick: self.tick,
            is_sampled,
        };
        state.view3d.follow_server(&mut state.game.world, arrival);
        state.view2d.follow(&mut state.game.world, Some(arrival));
        is_newest
    }

    pub(crate) fn advance(&mut self, frontend: &mut Frontend, dt: Seconds) {
        let behind = match self.mode {
            Mode::Edit => return,
            _ if self.is_lossy => self.tick.0 + self.average_lateness + JITTER_BUFFER.0,
            // No interpolation delay: a test expects each tick's result in the same step's picture.
            Mode::Test => -self.tick.0,
            // A server that takes players ticks by its own clock, and so up to a tick out of step.
            Mode::Play if matches!(frontend.state().game.network, Network::Listening(_)) => {
                2.0 * self.tick.0 + self.average_lateness
            }
            Mode::Play => self.tick.0,
        };
        self.shown.0 = self
            .shown
            .0
            .max(frontend.state().game.time.server_real.0 - behind);

        let time = FrameTime {
            frame: dt,
            own_scale: frontend.state().game.time.scale as f32,
            tick: self.tick,
            shown: self.shown,
        };
        frontend.change(|state| {
            state.view2d.interpolate(&mut state.game.world, time.shown);
            state.advance_view(time);
        });
    }
}
