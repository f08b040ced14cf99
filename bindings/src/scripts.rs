//! One side's scripts, as a session drives them.

use std::cell::{Ref, RefCell, RefMut};
use std::rc::Rc;
use std::time::{Duration, Instant};

use marquee_content::Files;
use marquee_input::{Button, Consumer};
use marquee_world::{Entity, GameError, Seconds};

use crate::context::Context;
use crate::raw::{Stack, Vm};
use crate::{Log, ShellView, State, entity, runtime, services};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    Play,
    /// Clients have the `test` global, and `math.random` gives the same numbers on each run.
    Test,
    /// The game only shows what the editor puts in it.
    Edit,
}

/// No script's error reaches the caller: each is logged, and the game goes on.
pub struct Scripts {
    vm: Vm,
    time_spent: Duration,
}

impl Scripts {
    pub fn new(
        mut state: State,
        files: Rc<Files>,
        log: Rc<Log>,
        mode: Mode,
    ) -> Result<Self, GameError> {
        state.is_inert = mode == Mode::Edit;

        let start = || {
            let vm = Vm::new(Context::new(state, files, log))?;
            vm.enter(|stack| runtime::start(stack, mode))?;
            Ok(vm)
        };
        let to_error =
            |error: mlua::Error| GameError(format!("cannot start a Luau VM: {error}").into());

        Ok(Self {
            vm: start().map_err(to_error)?,
            time_spent: Duration::ZERO,
        })
    }

    pub fn state(&self) -> Ref<'_, State> {
        self.context().state.borrow()
    }

    pub fn state_mut(&mut self) -> RefMut<'_, State> {
        self.context().state.borrow_mut()
    }

    /// For the inspector and the editor, which borrow it only while this side is not running.
    pub fn shared_state(&self) -> Rc<RefCell<State>> {
        self.context().state.clone()
    }

    /// Moves game time on, for a new tick or frame.
    pub fn advance(&mut self, dt: Seconds) {
        let mut state = self.state_mut();
        state.time.0 += dt.0;
        state.server_time.0 += dt.0;
        let now = state.time;
        state.world.set_time(now);
        drop(state);

        self.enter(|stack| stack.call_entry_point("advance", |_| {}));
    }

    /// Runs the handlers of the signals that the world and the actions have queued.
    pub fn fire_pending_signals(&mut self) {
        if self.state().world.has_events() {
            self.enter(entity::fire_events);
        }
        if self.state().input.actions.has_events() {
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
            (_, true) => ("InputBegan", Some(consumer != Consumer::Game)),
            (_, false) => ("InputEnded", Some(consumer != Consumer::Game)),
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

    pub fn fire_gamepad(&mut self, name: &str, is_connected: bool) {
        let signal = if is_connected {
            "GamepadConnected"
        } else {
            "GamepadDisconnected"
        };
        self.enter(|stack| stack.notify(signal, |stack| stack.push(name)));
    }

    /// For the player's own screens, which hear of it only if it differs.
    pub fn show_shell(&mut self, view: ShellView) {
        if self.state_mut().shell_view.replace(view.clone()) != Some(view) {
            self.enter(|stack| stack.notify("shell.Changed", |_| {}));
        }
    }

    pub fn fire_quit_request(&mut self) {
        self.enter(|stack| stack.notify("shell.QuitRequested", |_| {}));
    }

    pub fn fire_wheel(&mut self, delta: glam::Vec2) {
        self.enter(|stack| stack.notify("WheelTurned", |stack| stack.push(delta)));
    }

    /// Sounds go by real time, since they play on while the game is paused.
    pub fn advance_sounds(&mut self, dt: Seconds) {
        self.state_mut().place_sounds();
        let ended = self.state_mut().sounds.advance(dt);

        for id in ended {
            self.enter(|stack| stack.call_entry_point("endSound", |stack| stack.push(id.0 as f64)));
        }
    }

    /// Calls each `Update`, then the tasks that are due, then tweens, then the change signals.
    pub fn update(&mut self, dt: Seconds) {
        self.enter(|stack| {
            stack.call_entry_point("update", |stack| stack.push(dt.0));
            services::step_motion(stack);
        });

        entity::poll_computed(self.context());
        self.state_mut().world.release_change_events();
        self.fire_pending_signals();
    }

    /// Destroys an entity for the engine, with its signals, whoever owns it.
    pub fn destroy(&mut self, entity: Entity) {
        self.enter(|stack| entity::destroy(stack, entity));
    }

    /// Fires `game.Closing`, logs the counts of errors that were still repeating, and lets go of the
    /// store. Returns whether all was saved.
    pub fn close(&mut self) -> bool {
        self.enter(|stack| stack.call_entry_point("close", |_| {}));

        let outcome = std::mem::take(&mut self.state_mut().store).flush();
        outcome
            .map_err(|error| {
                self.context().log.error(
                    self.context().side,
                    &format!("{error}; the last writes are lost"),
                )
            })
            .is_ok()
    }

    /// The writes since the last call are saved together.
    pub fn commit_store(&mut self) {
        let outcome = self.state_mut().store.commit();

        if let Err(error) = outcome {
            self.context().log.error(
                self.context().side,
                &format!("{error}; its writes are kept in memory, and will be tried again"),
            );
        }
    }

    /// Returns whether any script was listening.
    pub fn fire_disconnected(&mut self, reason: &str) -> bool {
        let is_heard = self.state().hears_disconnection;

        self.enter(|stack| stack.notify("Session.Disconnected", |stack| stack.push(reason)));
        is_heard
    }

    /// The time spent in scripts since the last call.
    pub fn take_time_spent(&mut self) -> Duration {
        std::mem::take(&mut self.time_spent)
    }

    pub(crate) fn context(&self) -> &Context {
        self.vm.context()
    }

    /// Runs `work`, and then what it deferred. None means that the VM itself failed.
    pub(crate) fn enter<T>(&mut self, work: impl FnOnce(&mut Stack) -> T) -> Option<T> {
        let started = Instant::now();
        let result = self.vm.enter(|stack| {
            let result = work(stack);
            stack.call_entry_point("runDeferred", |_| {});
            result
        });
        self.time_spent += started.elapsed();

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
