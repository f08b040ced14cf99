//! Scripts with a UI and input: a game's client, or the player's own screens.

use std::cell::Ref;
use std::rc::Rc;

use marquee_bindings::{Log, Mode, Scripts, State};
use marquee_content::Files;
use marquee_input::{Button, Consumer, InputEvent, InputState};
use marquee_ui::Ui;
use marquee_world::{GameError, Seconds, World};

pub(crate) struct Stage {
    pub scripts: Scripts,
}

impl Stage {
    /// `state` has a UI.
    pub(crate) fn new(
        state: State,
        files: Rc<Files>,
        log: Rc<Log>,
        mode: Mode,
    ) -> Result<Self, GameError> {
        Ok(Self {
            scripts: Scripts::new(state, files, log, mode)?,
        })
    }

    pub(crate) fn begin_frame(&mut self, dt: Seconds) {
        self.scripts.advance(dt);
        self.with_ui(|ui, _, input| {
            input.begin_frame(dt.0);
            ui.begin_frame(dt);
        });
    }

    /// One event reaches the UI and then the game, and its handlers run before the next.
    pub(crate) fn route(&mut self, event: &InputEvent) {
        let events = self.scripts.state_mut().input.receive(event);

        for event in events {
            match event {
                InputEvent::Down(button) => self.press(button),
                InputEvent::Up(button) => self.release(button),
                InputEvent::PadConnected(name) => self.scripts.fire_gamepad(&name, true),
                InputEvent::PadDisconnected(name) => self.scripts.fire_gamepad(&name, false),
                other => {
                    self.act(|ui, world, input| ui.route(world, input, &other));
                    if let InputEvent::Wheel(delta) = other {
                        self.scripts.fire_wheel(delta);
                    }
                }
            }
        }
    }

    /// Held inputs go on acting, scripts run, and then focus and hover follow what they did.
    pub(crate) fn update(&mut self, dt: Seconds) {
        while let Some(button) = self.with_ui(|_, _, input| input.take_repeat()) {
            self.act(|ui, world, input| ui.repeat(world, input, button));
        }
        self.act(|ui, world, input| ui.glide(world, input, dt));

        self.scripts.update(dt);
        self.act(|ui, world, _| ui.hit(world));
    }

    pub(crate) fn batch(&mut self) {
        self.with_ui(|ui, world, _| ui.batch(world));
    }

    /// Does something to the UI, and fires the signals that come of it.
    pub(crate) fn act<T>(
        &mut self,
        work: impl FnOnce(&mut Ui, &mut World, &mut InputState) -> T,
    ) -> T {
        let result = self.with_ui(work);
        self.scripts.fire_pending_signals();
        result
    }

    pub(crate) fn with_ui<T>(
        &mut self,
        work: impl FnOnce(&mut Ui, &mut World, &mut InputState) -> T,
    ) -> T {
        let state = &mut *self.scripts.state_mut();
        let result = work(
            state.ui.as_mut().expect("a stage has a UI"),
            &mut state.world,
            &mut state.input,
        );

        state.follow_modal();
        result
    }

    pub(crate) fn ui(&self) -> Ref<'_, Ui> {
        Ref::map(self.scripts.state(), |state| {
            state.ui.as_ref().expect("a stage has a UI")
        })
    }

    fn press(&mut self, button: Button) {
        // Who takes it is decided on the UI as it stands, in the context that goes with that.
        self.act(|ui, world, _| ui.hit(world));

        let consumer = self.act(|ui, world, input| {
            let consumer = match input.is_capturing && !input.is_menu_chord(button) {
                true => Consumer::Capture,
                false => ui.route(world, input, &InputEvent::Down(button)),
            };
            input.press(button, consumer);
            consumer
        });
        self.scripts.fire_input(button, true, consumer);
    }

    fn release(&mut self, button: Button) {
        let consumer = self.act(|ui, world, input| {
            let consumer = input.release(button)?;
            ui.route(world, input, &InputEvent::Up(button));
            Some(consumer)
        });

        if let Some(consumer) = consumer {
            self.scripts.fire_input(button, false, consumer);
        }
    }
}
