//! A client: its scripts, its copy of the world, and its UI.

use std::cell::Ref;
use std::rc::Rc;

use marquee_bindings::{Log, Mode, Profile, Scripts, State};
use marquee_content::Files;
use marquee_input::InputEvent;
use marquee_net::{Connection, ServerLink};
use marquee_ui::{Ui, Viewport};
use marquee_world::{Refusal, Seconds, Side, World};

use crate::Game;

pub struct Client {
    pub(crate) scripts: Scripts,
    files: Rc<Files>,
    log: Rc<Log>,
    /// None once the connection has ended.
    server: Option<ServerLink>,
}

impl Client {
    /// Takes in the world that the server has sent, and then runs the game's client scripts.
    pub(crate) fn start(
        game: &Game,
        log: Rc<Log>,
        mode: Mode,
        connection: Connection,
        viewport: Viewport,
    ) -> Result<Self, Refusal> {
        let state = State::new(Some(Ui::new(viewport)), game.name.clone());
        let files = game.client_files.clone();

        let mut client = Self {
            scripts: Scripts::new(state, files.clone(), log.clone(), mode)?,
            files,
            log,
            server: Some(ServerLink::new(connection)),
        };

        client.apply_received_ticks();
        client.scripts.start();
        Ok(client)
    }

    pub(crate) fn frame(&mut self, dt: Seconds, input: &[InputEvent]) {
        self.scripts.advance(dt);
        self.scripts.state_mut().input.begin_frame();
        self.with_ui(|ui, _| ui.begin_frame());

        self.apply_received_ticks();
        self.deliver_rows();
        for event in input {
            self.route(event);
        }
        self.scripts.update(dt);

        self.with_ui(Ui::hit);
        self.scripts.fire_pending_signals();
        self.batch();
        self.report();
    }

    pub fn ui(&self) -> Ref<'_, Ui> {
        Ref::map(self.scripts.state(), |state| {
            state.ui.as_ref().expect("a client has a UI")
        })
    }

    pub fn title(&self) -> Ref<'_, str> {
        Ref::map(self.scripts.state(), |state| state.title.as_str())
    }

    /// What the last frame cost.
    pub fn profile(&self) -> Profile {
        self.scripts.state().profile
    }

    pub(crate) fn is_connected(&self) -> bool {
        self.server.is_some()
    }

    pub(crate) fn send_rows(&mut self) {
        if let Some(server) = &mut self.server {
            server.send_rows(&mut self.scripts.state_mut().tables);
        }
    }

    pub(crate) fn batch(&mut self) {
        let files = self.files.clone();
        self.with_ui(|ui, world| ui.batch(world, &files));
    }

    /// Fires `game.Closing`, sends the last rows, and ends the connection.
    pub(crate) fn close(mut self) {
        self.scripts.close();
        self.send_rows();
    }

    fn apply_received_ticks(&mut self) {
        while let Some(server) = &mut self.server {
            let mut guard = self.scripts.state_mut();
            let state = &mut *guard;

            let arrival = match server.apply_tick(&mut state.world, &mut state.tables) {
                Ok(Some(arrival)) => arrival,
                Ok(None) => return,
                Err(cause) => {
                    self.log.warn(Side::Client, &cause.to_string());
                    self.server = None;
                    return;
                }
            };

            state.local_user = server.user();
            state.server_time.0 = state.server_time.0.max(arrival.time.0);
            drop(guard);

            for disagreement in arrival.disagreements {
                self.log.error(Side::Client, &disagreement.to_string());
            }
            for entity in arrival.removed {
                self.scripts.destroy(entity);
            }
            self.scripts.fire_pending_signals();
        }
    }

    fn deliver_rows(&mut self) {
        let mut warnings = Vec::new();

        if let Some(server) = &mut self.server {
            server.deliver_rows(&mut self.scripts.state_mut().tables, &mut warnings);
        }
        for warning in warnings {
            self.log.warn(Side::Client, &warning);
        }
        self.scripts.deliver_rows();
    }

    /// One event reaches the UI and then the game, and its handlers run before the next.
    fn route(&mut self, event: &InputEvent) {
        let mut state = self.scripts.state_mut();
        let now = state.time;

        match *event {
            InputEvent::PointerMoved(position) => state.input.move_pointer(position),
            InputEvent::StickMoved(stick, position) => state.input.move_stick(stick, position),
            // A key that repeats is still one press.
            InputEvent::Down(button) if state.input.is_held(button) => return,
            _ => {}
        }
        drop(state);

        let is_processed = self.with_ui(|ui, world| ui.route(world, event, now));
        self.scripts.fire_pending_signals();

        let released = match *event {
            InputEvent::Down(button) => {
                self.scripts.state_mut().input.press(button, is_processed);
                self.scripts.fire_input(button, true, is_processed);
                return;
            }
            InputEvent::Up(button) => vec![button],
            InputEvent::WindowUnfocused => self.scripts.state().input.held(),
            _ => return,
        };

        for button in released {
            let was_processed = self.scripts.state_mut().input.release(button);

            if let Some(was_processed) = was_processed {
                self.scripts.fire_input(button, false, was_processed);
            }
        }
    }

    fn report(&mut self) {
        for warning in self.with_ui(|ui, world| ui.take_warnings(world)) {
            self.log.warn(Side::Client, &warning);
        }

        let (passes, draw_calls) =
            self.with_ui(|ui, _| (ui.take_work(), ui.draw_list().calls.len()));
        self.scripts.state_mut().profile = Profile {
            script: self.scripts.take_time_spent(),
            passes,
            draw_calls,
            bytes_received: self
                .server
                .as_mut()
                .map_or(0, ServerLink::take_bytes_received),
        };
    }

    fn with_ui<T>(&mut self, work: impl FnOnce(&mut Ui, &mut World) -> T) -> T {
        let state = &mut *self.scripts.state_mut();
        work(
            state.ui.as_mut().expect("a client has a UI"),
            &mut state.world,
        )
    }
}
