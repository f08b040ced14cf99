//! A client's state with the scripts that drive it: a game's, or the shell's.

use std::cell::{Ref, RefCell, RefMut};
use std::rc::Rc;
use std::sync::Arc;

use marquee_bindings::{Log, Program, Scripts};
use marquee_content::Files;
use marquee_input::{Button, Consumer, InputEvent};
use marquee_state::{ClientState, SideState};
use marquee_ui::Ui;
use marquee_world::{GameError, Seconds, World};

pub(crate) struct Frontend {
    pub scripts: Scripts,
    pub state: Rc<RefCell<ClientState>>,
    has_touch_controls: bool,
}

impl Frontend {
    pub(crate) fn new(
        state: ClientState,
        program: Program,
        files: Arc<Files>,
        log: Arc<Log>,
    ) -> Result<Self, GameError> {
        let state = Rc::new(RefCell::new(state));
        let scripts = Scripts::new(SideState::Client(state.clone()), program, files, log)?;

        Ok(Self {
            scripts,
            state,
            has_touch_controls: false,
        })
    }

    pub(crate) fn state(&self) -> Ref<'_, ClientState> {
        self.state.borrow()
    }

    pub(crate) fn state_mut(&mut self) -> RefMut<'_, ClientState> {
        self.state.borrow_mut()
    }

    pub(crate) fn begin_frame(&mut self, dt: Seconds) {
        self.scripts.advance(dt);

        let mut state = self.state_mut();
        state.input.begin_frame(dt.0);
        state.ui.begin_frame(dt);
        state.view2d.begin_frame();
        state.game.world.forget_fired();
        state.follow_focus();
    }

    /// Routes one input event to the UI and then the game.
    /// Its handlers run before the next event is routed.
    pub(crate) fn route(&mut self, event: &InputEvent) {
        let events = self.state_mut().input.receive(event);

        for event in events {
            match event {
                InputEvent::Down(button) => self.press(button),
                InputEvent::Up(button) => self.release(button),
                InputEvent::PadConnected(id, name) => self.scripts.fire_gamepad(id, &name, true),
                InputEvent::PadDisconnected(id, name) => {
                    self.scripts.fire_pending_signals();
                    self.scripts.fire_gamepad(id, &name, false);
                }
                other => {
                    self.change(|state| state.route(&other));
                    if let InputEvent::Wheel(delta) = other {
                        self.scripts.fire_wheel(delta);
                    }
                }
            }
        }
    }

    /// Repeats held buttons and continues scrolling, runs the scripts, and then updates focus and hover.
    pub(crate) fn update(&mut self, dt: Seconds) {
        while let Some(button) = self.take_repeat() {
            self.change(|state| state.repeat(button));
        }
        self.change(|state| state.keep_scrolling(dt));

        let state = self.state();
        let wants_controls = state.input.is_touch() && state.game.world.local_character().is_some();
        drop(state);
        if wants_controls && !std::mem::replace(&mut self.has_touch_controls, true) {
            self.scripts.start_touch_controls();
        }

        self.scripts.update(dt);
        self.change(|state| {
            state.step_2d(dt);
            state.step_3d(dt);
        });
        self.state_mut().advance_view_2d(dt);
        self.change_ui(Ui::hit);
    }

    /// Advances sounds by real time, since they keep playing while the game is paused.
    pub(crate) fn advance_sounds(&mut self, dt: Seconds) {
        self.state_mut().place_sounds();

        let ended = self.state_mut().sounds.advance(dt);
        ended.into_iter().for_each(|id| self.scripts.end_sound(id));
    }

    /// Runs `work` on the state, and then fires the signals that it queued.
    pub(crate) fn change<T>(&mut self, work: impl FnOnce(&mut ClientState) -> T) -> T {
        let result = work(&mut self.state_mut());

        self.state_mut().follow_focus();
        self.scripts.fire_pending_signals();
        result
    }

    pub(crate) fn change_ui<T>(&mut self, work: impl FnOnce(&mut Ui, &mut World) -> T) -> T {
        self.change(|state| {
            let (ui, world) = state.ui_and_world();
            work(ui, world)
        })
    }

    fn take_repeat(&mut self) -> Option<Button> {
        self.state_mut().input.take_repeat()
    }

    fn press(&mut self, button: Button) {
        // Hit-test first, so that the press is routed by the current UI and its input context.
        self.change_ui(Ui::hit);

        let consumer = self.change(|state| {
            let consumer = match state.input.is_capturing && !state.input.is_menu_chord(button) {
                true => Consumer::Capture,
                false => state.route(&InputEvent::Down(button)),
            };

            state.input.press(button, consumer);
            consumer
        });
        self.scripts.fire_input(button, true, consumer);
    }

    fn release(&mut self, button: Button) {
        let consumer = self.change(|state| {
            let consumer = state.input.release(button)?;
            state.route(&InputEvent::Up(button));
            Some(consumer)
        });

        if let Some(consumer) = consumer {
            self.scripts.fire_input(button, false, consumer);
        }
    }
}
