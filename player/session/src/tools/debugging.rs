//! What the inspector does to a running game: freezing it, running the console's lines, and measuring it.

use std::cell::RefCell;
use std::rc::Rc;

use marquee_input::InputEvent;
use marquee_state::{Costs, ScriptCost};
use marquee_world::{Seconds, Side};

use crate::Session;
use crate::frontend::Frontend;

const BETWEEN_MEASUREMENTS: Seconds = Seconds(0.5);

/// Past this many, the input that waits for a frozen game is given to it as it comes.
const MOST_WAITING: usize = 4096;

#[derive(Default)]
pub(crate) struct Debugger {
    pub is_frozen: bool,
    /// Whether the next frame runs, though the game is frozen.
    pub is_stepping: bool,
    pub lines: Vec<(Side, String)>,
    pub costs: Rc<RefCell<Costs>>,
    /// The input that the game will get when it next runs.
    waiting: Vec<InputEvent>,
    /// The real time since the last measurement, and the game's frames in it. None while nothing is timed.
    period: Option<(Seconds, u32)>,
}

/// How long the server's ticks have taken since the inspector last asked.
#[derive(Clone, Copy, Default)]
pub(crate) struct TickTimes {
    count: u32,
    total: f64,
    longest: f64,
}

impl TickTimes {
    pub(crate) fn add(&mut self, taken: std::time::Duration) {
        self.count = self.count.saturating_add(1);
        self.total += taken.as_secs_f64();
        self.longest = self.longest.max(taken.as_secs_f64());
    }
}

impl Debugger {
    /// Gives the game an event now or, if it `is_held`, when it next runs, so that a step sees each press.
    pub(crate) fn deliver(&mut self, game: &mut Frontend, event: &InputEvent, is_held: bool) {
        if !is_held
            || matches!(event, InputEvent::Resized { .. } | InputEvent::Notched(_))
            || self.waiting.len() == MOST_WAITING
        {
            return game.route(event);
        }

        self.waiting.pop_if(|last| {
            matches!(
                (last, event),
                (InputEvent::PointerMoved(_), InputEvent::PointerMoved(_))
            )
        });
        self.waiting.push(event.clone());
    }

    pub(crate) fn deliver_waiting(&mut self, game: &mut Frontend) {
        self.waiting.drain(..).for_each(|event| game.route(&event));
    }
}

impl Session {
    /// Call it after each frame. `has_run` says whether that included the game.
    pub(crate) fn serve_debugger(&mut self, dt: Seconds, has_run: bool) {
        for (side, source) in std::mem::take(&mut self.client.shell.debugger.lines) {
            match (side, &mut self.server) {
                (Side::Server, Some(server)) => {
                    server.call(move |server| server.scripts.run_in_console(&source))
                }
                _ => self.client.game.scripts.run_in_console(&source),
            }
        }

        let is_inspecting = self.client.shell.is_inspecting();
        match &mut self.client.shell.debugger.period {
            Some((seconds, frames))
                if is_inspecting && seconds.0 + dt.0 < BETWEEN_MEASUREMENTS.0 =>
            {
                seconds.0 += dt.0;
                *frames += u32::from(has_run);
            }
            None if !is_inspecting => {}
            _ => self.measure(dt, has_run, is_inspecting),
        }
    }

    fn measure(&mut self, dt: Seconds, has_run: bool, goes_on: bool) {
        let period = std::mem::replace(
            &mut self.client.shell.debugger.period,
            goes_on.then(Default::default),
        );
        let of_client = self.client.game.scripts.take_costs(goes_on);
        let (of_server, ticks) = (self.server.as_mut())
            .map(|server| {
                server.call(move |server| {
                    (
                        server.scripts.take_costs(goes_on),
                        std::mem::take(&mut server.tick_times),
                    )
                })
            })
            .unwrap_or_default();

        // A frozen game keeps the figures of when it last ran.
        let Some((seconds, frames)) = period.filter(|&(_, frames)| frames > 0 || has_run) else {
            return;
        };
        let each = |costs: Vec<ScriptCost>, steps: u32| {
            costs.into_iter().map(move |cost| ScriptCost {
                time: Seconds(cost.time.0 / f64::from(steps.max(1))),
                ..cost
            })
        };

        self.client.shell.debugger.costs.replace(Costs {
            scripts: each(of_client, frames + u32::from(has_run))
                .chain(each(of_server, ticks.count))
                .collect(),
            tick: [ticks.total / f64::from(ticks.count.max(1)), ticks.longest].map(Seconds),
            ticks_a_second: f64::from(ticks.count) / (seconds.0 + dt.0),
        });
    }
}
