//! One side's scripts, as a session drives them.

use std::cell::{Ref, RefMut};
use std::sync::Arc;
use std::time::Duration;

use marquee_audio::SoundId;
use marquee_content::Files;
use marquee_input::{Button, Consumer, PadId};
use marquee_state::{GameState, Inspected, ScriptCost, ShellView, SideState};
use marquee_world::{Entity, GameError, Seconds};

use crate::context::Context;
use crate::raw::{Stack, Vm};
use crate::{Log, entity, runtime, services};

/// Whose scripts a VM runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Program {
    Game,
    /// The player's own screens, which can require `@shell`.
    Shell,
    /// The shell, with no limit on how long a script runs: once stopped, the editor could not save.
    Editor,
}

/// One side's VM and its scripts. A script's error never reaches the caller: it is logged, and the game
/// goes on.
pub struct Scripts {
    vm: Vm,
    time_spent: Duration,
}

impl Scripts {
    pub fn new(
        state: SideState,
        program: Program,
        files: Arc<Files>,
        log: Arc<Log>,
    ) -> Result<Self, GameError> {
        let start = || {
            let vm = Vm::new(Context::new(state, program, files, log))?;
            vm.enter(runtime::start)?;
            Ok(vm)
        };
        let to_error =
            |error: mlua::Error| GameError(format!("cannot start a Luau VM: {error}").into());

        Ok(Self {
            vm: start().map_err(to_error)?,
            time_spent: Duration::ZERO,
        })
    }

    /// Moves the clocks on by `dt` real seconds, for a new tick or frame.
    pub fn advance(&mut self, dt: Seconds) {
        self.game_mut().advance_time(dt);
        self.enter(|stack| stack.call_entry_point("advance", |_| {}));
    }

    /// Runs the handlers of the signals that the world and the actions have queued.
    pub fn fire_pending_signals(&mut self) {
        if self.game().world.has_events() {
            self.enter(entity::fire_events);
        }
        if let SideState::Client(client) = &self.context().state
            && client.borrow().input.actions.has_events()
        {
            self.enter(services::fire_actions);
        }
    }

    /// Makes the rows that the event tables have received readable, in place of the last ones.
    pub fn deliver_rows(&mut self) {
        self.enter(services::deliver_rows);
    }

    /// Fires the signal for a press or a release, which depends on who took the press.
    pub fn fire_input(&mut self, button: Button, is_down: bool, consumer: Consumer) {
        let (signal, is_processed) = match (consumer, is_down) {
            (Consumer::Capture, true) => ("Input.CaptureNext", None),
            (Consumer::Capture, false) => return,
            (_, true) => ("Input.InputBegan", Some(consumer != Consumer::Game)),
            (_, false) => ("Input.InputEnded", Some(consumer != Consumer::Game)),
        };

        self.enter(|stack| {
            stack.notify(signal, |stack| {
                stack.push(button.name());
                is_processed
                    .into_iter()
                    .for_each(|is_processed| stack.push(is_processed));
            });
        });
    }

    pub fn fire_gamepad(&mut self, id: PadId, name: &str, is_connected: bool) {
        self.enter(|stack| {
            stack.call_entry_point("announcePad", |stack| {
                stack.push(f64::from(id.0));
                stack.push(name);
                stack.push(is_connected);
            })
        });
    }

    /// Updates the shell's view of the game, and fires `shell.Changed` if it differs.
    pub fn show_shell(&mut self, view: ShellView) {
        if self.context().shell_view.replace(view.clone()) != view {
            self.enter(|stack| stack.notify("shell.Changed", |_| {}));
        }
    }

    /// Gives the shell the game that its inspector and editor look into.
    pub fn set_inspected(&mut self, inspected: Option<Inspected>) {
        self.context().inspected.replace(inspected);
    }

    pub fn fire_draining(&mut self) {
        self.enter(|stack| stack.notify("Servers.Draining", |_| {}));
    }

    pub fn fire_quit_request(&mut self) {
        self.enter(|stack| stack.notify("shell.QuitRequested", |_| {}));
    }

    pub fn fire_wheel(&mut self, delta: glam::Vec2) {
        self.enter(|stack| stack.notify("Input.WheelTurned", |stack| stack.push(delta)));
    }

    /// Gives the local character a stick and a jump button.
    pub fn start_touch_controls(&mut self) {
        self.enter(|stack| stack.call_entry_point("startTouchControls", |_| {}));
    }

    /// Tells the runtime that a sound has finished, so that it can release it.
    pub fn end_sound(&mut self, id: SoundId) {
        self.enter(|stack| stack.call_entry_point("endSound", |stack| stack.push(id.0 as f64)));
    }

    /// Calls each `Update`, then the tasks that are due, then tweens, then the change signals.
    pub fn update(&mut self, dt: Seconds) {
        self.enter(|stack| {
            stack.call_entry_point("update", |stack| {
                stack.push(stack.game().time.step.0);
                stack.push(dt.0);
            });
            services::step_motion(stack);
        });

        entity::poll_computed(self.context());
        self.game_mut().world.release_change_events();
        self.fire_pending_signals();
    }

    /// Destroys an entity for the engine, with its signals, whoever owns it.
    pub fn destroy(&mut self, entity: Entity) {
        self.enter(|stack| entity::destroy(stack, entity));
    }

    /// Fires `game.Closing`, logs the counts of errors that were still repeating, and flushes and closes
    /// the store. Returns whether everything was saved.
    pub fn close(&mut self) -> bool {
        self.enter(|stack| stack.call_entry_point("close", |_| {}));
        self.finish_shared();

        let outcome = std::mem::take(&mut self.game_mut().store).flush();
        outcome
            .map_err(|error| {
                self.context().log.error(
                    self.context().side,
                    &format!("{error}; the last writes are lost"),
                )
            })
            .is_ok()
    }

    /// Saves the store's writes since the last call, as one batch.
    pub fn commit_store(&mut self) {
        let outcome = self.game_mut().store.commit();

        if let Err(error) = outcome {
            self.context().log.error(
                self.context().side,
                &format!("{error}; its writes are kept in memory, and will be tried again"),
            );
        }
    }

    /// Fires `Session.Disconnected`, and returns whether any script was listening.
    pub fn fire_disconnected(&mut self, reason: &str) -> bool {
        let is_heard = self.context().has_disconnect_listener.get();

        self.enter(|stack| stack.notify("Session.Disconnected", |stack| stack.push(reason)));
        is_heard
    }

    /// Runs a line from the inspector's console, and logs it with its results.
    pub fn run_in_console(&mut self, source: &str) {
        self.enter(|stack| stack.call_entry_point("runInConsole", |stack| stack.push(source)));
    }

    /// Starts or stops timing each script, and returns what each has cost since the last call.
    pub fn take_costs(&mut self, keeps_timing: bool) -> Vec<ScriptCost> {
        let take = |stack: &mut Stack| {
            let function = stack.push_entry_point("takeCosts");
            stack.push(keeps_timing);
            let results = stack.call(function);

            let cost = |first| {
                Some(ScriptCost {
                    side: stack.context.side,
                    path: stack
                        .take::<std::borrow::Cow<str>>(first)
                        .ok()?
                        .into_owned(),
                    time: Seconds(stack.take(first + 1).ok()?),
                    bytes: stack.take::<f64>(first + 2).ok()? as usize,
                })
            };
            (function..function + results)
                .step_by(3)
                .filter_map(cost)
                .collect()
        };

        self.enter(take).unwrap_or_default()
    }

    /// The time spent in scripts since the last call.
    pub fn take_time_spent(&mut self) -> Duration {
        std::mem::take(&mut self.time_spent)
    }

    pub(crate) fn game(&self) -> Ref<'_, GameState> {
        self.context().state.game()
    }

    pub(crate) fn game_mut(&self) -> RefMut<'_, GameState> {
        self.context().state.game_mut()
    }

    pub(crate) fn context(&self) -> &Context {
        self.vm.context()
    }

    /// Runs `work` in the VM, and then any deferred tasks. None means that the VM itself failed.
    pub(crate) fn enter<T>(&mut self, work: impl FnOnce(&mut Stack) -> T) -> Option<T> {
        let clock = self.context().host.clock;
        let started = clock.now();
        let result = self.vm.enter(|stack| {
            let result = work(stack);
            stack.call_entry_point("runDeferred", |_| {});
            result
        });
        self.time_spent += clock.since(started);

        let context = self.context();
        let report = |error| match error {
            mlua::Error::MemoryError(_) => context.log.error(
                context.side,
                "out of memory: a side's scripts are limited to 1 GiB",
            ),
            other => context.log.error(context.side, &other.to_string()),
        };
        result.map_err(report).ok()
    }
}

#[cfg(test)]
pub(crate) mod tests {
    use std::rc::Rc;

    use std::cell::{Cell, RefCell};

    use marquee_assets::DeferredJobs;
    use marquee_content::GamePath;
    use marquee_state::{ClientState, Host, Mode};
    use marquee_ui::Viewport;
    use marquee_world::Clock;

    use super::*;

    /// A clock that advances a millisecond on each reading.
    fn fake_time() -> Duration {
        thread_local!(static READINGS: Cell<u64> = const { Cell::new(0) });
        Duration::from_millis(READINGS.replace(READINGS.get() + 1))
    }

    /// A client's scripts, on a host with no threads.
    pub(crate) fn client() -> Scripts {
        let host = Host::single_threaded(Rc::new(DeferredJobs::default()), Clock(fake_time));
        let viewport = Viewport {
            size: glam::Vec2::ONE,
            scale: 1.0,
        };
        let state = Rc::new(RefCell::new(ClientState::new(host, Mode::Test, viewport)));

        Scripts::new(
            SideState::Client(state),
            Program::Game,
            Arc::default(),
            Arc::default(),
        )
        .unwrap()
    }

    #[test]
    fn a_host_with_no_watchdog_thread_still_stops_a_runaway_script() {
        let outcome = client().run_source("spin", &GamePath::default(), "while true do end", &[]);

        assert!(
            outcome
                .unwrap_err()
                .contains("spin:1: this script ran for 5 s")
        );
    }
}
