//! Which moment of the server's a client draws, and moving its view of the 3D world on.

use marquee_bindings::Mode;
use marquee_replication::AppliedTick;
use marquee_scene::Clock;
use marquee_world::Seconds;

use crate::stage::Stage;
use crate::{Game, TICK};

/// How late a tick from elsewhere may be, beyond what is usual, before things are seen to pause.
const CUSHION: Seconds = Seconds(0.07);
/// The share of each tick's lateness that goes into the usual.
const LEARNING: f64 = 0.03;

pub(crate) struct View {
    mode: Mode,
    is_remote: bool,
    tick: Seconds,
    /// How far behind `ServerTime` ticks usually are as they arrive.
    usual_lateness: f64,
    shown: Seconds,
}

impl View {
    pub(crate) fn new(mode: Mode, game: &Game, is_remote: bool) -> Self {
        let mut view = Self {
            mode,
            is_remote,
            tick: TICK,
            usual_lateness: 0.0,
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

    /// What the client has written itself must not be taken for the tick's.
    pub(crate) fn before_tick(&self, stage: &mut Stage) {
        if self.mode != Mode::Edit {
            stage.with_ui(|ui, world, _| ui.scene_mut().follow(world));
        }
    }

    pub(crate) fn after_tick(&mut self, stage: &mut Stage, applied: &AppliedTick) {
        let lateness = stage.scripts.state().server_time.0 - applied.time.0;
        self.usual_lateness += (lateness.min(1.0) - self.usual_lateness) * LEARNING;

        if self.mode != Mode::Edit {
            stage.with_ui(|ui, world, _| {
                ui.scene_mut()
                    .follow_tick(world, applied.time, self.tick, applied.correction)
            });
        }
    }

    pub(crate) fn advance(&mut self, stage: &mut Stage, dt: Seconds) {
        let behind = match self.mode {
            Mode::Edit => return,
            // Each step is a whole tick, and a test looks for it in that step's picture.
            Mode::Test => -self.tick.0,
            Mode::Play if self.is_remote => self.tick.0 + self.usual_lateness + CUSHION.0,
            Mode::Play => self.tick.0,
        };
        self.shown.0 = self
            .shown
            .0
            .max(stage.scripts.state().server_time.0 - behind);

        let clock = Clock {
            frame: dt,
            tick: self.tick,
            shown: self.shown,
        };
        stage.act(|ui, world, input| ui.scene_mut().advance(world, input, clock));
    }
}
