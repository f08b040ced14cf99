//! A client: its scripts, its copy of the world, its UI, and the player's own screens over that.

use std::cell::Ref;
use std::rc::Rc;

use accesskit::{ActionRequest, TreeUpdate};
use marquee_audio::{Output, Sounds};
use marquee_bindings::{Log, Mode, Profile, State};
use marquee_content::GamePath;
use marquee_input::{Button, InputEvent};
use marquee_net::{Connection, ServerLink};
use marquee_ui::{AccessTree, Clipboard, DrawList, TextField, Ui, Viewport};
use marquee_world::{Entity, Refusal, Seconds, Side};

use crate::screens::Screens;
use crate::stage::Stage;
use crate::{Game, Setup};

pub struct Client {
    pub(crate) game: Stage,
    pub(crate) screens: Screens,
    log: Rc<Log>,
    setup: Setup,
    /// None once the connection has ended.
    server: Option<ServerLink>,
    /// None while no screen reader is listening.
    access: Option<AccessTree>,
    access_requests: Vec<ActionRequest>,
}

impl Client {
    /// Takes in the world that the server has sent, and then runs the game's client scripts.
    pub(crate) fn start(
        game: &Game,
        log: Rc<Log>,
        mode: Mode,
        connection: Connection,
        setup: Setup,
        is_servers_own: bool,
    ) -> Result<Self, Refusal> {
        let mut state = first_state(game, mode, &setup);
        state.may_open_scenes = is_servers_own;
        let mut client = Self {
            game: Stage::new(state, game.client_files.clone(), log.clone(), mode)?,
            screens: Screens::new(log.clone()),
            log,
            setup,
            server: Some(ServerLink::new(connection)),
            access: None,
            access_requests: Vec::new(),
        };

        client
            .game
            .act(|ui, world, _| ui.follow_files(world, game.client_files.clone(), &[]));
        client.apply_received_ticks(None);
        client.game.scripts.start(game.library.clone());
        Ok(client)
    }

    /// Catches up with the server, and notes what the player has done to the UI.
    pub(crate) fn prepare_for_reload(&mut self) {
        self.apply_received_ticks(None);
        self.game
            .with_ui(|ui, world, _| ui.keep_players_marks(world));
    }

    /// The server has reloaded, and sent the result.
    pub(crate) fn reload(&mut self, old: &Game, game: &Game, changed: &[GamePath]) {
        let mut removed = Vec::new();
        self.apply_received_ticks(Some(&mut removed));

        if game.name() != old.name() {
            self.game.scripts.state_mut().title = game.name().to_owned();
        }
        self.game
            .scripts
            .state_mut()
            .sounds
            .reload(changed, &game.client_files);
        for stage in [&mut self.game]
            .into_iter()
            .chain(self.screens.started_mut())
        {
            stage
                .with_ui(|ui, world, _| ui.follow_files(world, game.client_files.clone(), changed));
        }

        self.game.scripts.reload(
            game.client_files.clone(),
            game.library.clone(),
            changed,
            removed,
        );
        self.game.act(|ui, world, _| ui.return_players_marks(world));
    }

    /// Whether one of the game's actions binds it, or a script has just polled it.
    pub fn is_used_by_game(&self, button: Button) -> bool {
        self.game.scripts.state().input.is_wanted_by_game(button)
    }

    pub(crate) fn frame(&mut self, dt: Seconds, input: &[InputEvent]) {
        let is_running = !self.screens.is_pausing();

        if is_running {
            self.game.begin_frame(dt);
            self.apply_received_ticks(None);
            self.game.scripts.start_attached();
            self.deliver_rows();
        }
        if let Some(screen) = self.screens.shown_mut() {
            screen.begin_frame(dt);
        }

        for event in input {
            self.screens.route(&mut self.game, event);
        }
        self.perform_access_requests();

        if is_running {
            self.game.update(dt);
            self.game.act(|ui, world, _| ui.return_players_marks(world));
        }
        if let Some(screen) = self.screens.shown_mut() {
            screen.update(dt);
        }
        self.screens.serve(&mut self.game);
        self.game.scripts.advance_sounds(dt);
        self.batch();
        self.report();
    }

    /// They go from the bottom up.
    pub fn with_draw_lists<T>(&self, work: impl FnOnce(&[&DrawList]) -> T) -> T {
        let uis: Vec<_> = [&self.game]
            .into_iter()
            .chain(self.screens.drawn())
            .map(Stage::ui)
            .collect();
        work(&uis.iter().map(|ui| ui.draw_list()).collect::<Vec<_>>())
    }

    pub fn viewport(&self) -> Viewport {
        self.game.ui().viewport()
    }

    /// As the player has left it, for the next game to start with.
    pub fn setup(&self) -> Setup {
        let state = self.game.scripts.state();
        let (language, first) = (
            state.world.language(),
            self.setup.first_language(state.world.translations()),
        );

        Setup {
            viewport: self.viewport(),
            is_fullscreen: state.is_fullscreen,
            ui_scale: state.ui_scale(),
            volume: state.sounds.players_volume(),
            language: if *language == first {
                self.setup.language.clone()
            } else {
                Some(language.clone())
            },
            ..self.setup.clone()
        }
    }

    pub fn is_fullscreen(&self) -> bool {
        self.game.scripts.state().is_fullscreen
    }

    pub fn set_fullscreen(&mut self, is_fullscreen: bool) {
        self.game.scripts.state_mut().is_fullscreen = is_fullscreen;
    }

    /// Waits for the glyphs and images that the last frame lacked.
    pub fn finish_picture(&mut self) {
        for stage in [&mut self.game]
            .into_iter()
            .chain(self.screens.started_mut())
        {
            stage.with_ui(|ui, world, _| ui.batch_whole(world));
        }
        self.report_warnings();
    }

    pub fn title(&self) -> Ref<'_, str> {
        Ref::map(self.game.scripts.state(), |state| state.title.as_str())
    }

    /// What the last frame cost.
    pub fn profile(&self) -> Profile {
        self.game.scripts.state().profile
    }

    pub fn set_clipboard(&mut self, clipboard: Box<dyn Clipboard>) {
        self.game.with_ui(|ui, _, _| ui.set_clipboard(clipboard));
    }

    /// The text box that the keyboard is typing into.
    pub fn text_field(&mut self) -> Option<TextField> {
        let is_covered = self.screens.shown().is_some();
        self.game
            .with_ui(|ui, world, _| ui.text_field(world))
            .filter(|_| !is_covered)
    }

    /// The strength and length of the rumble that a script has asked for since the last call.
    pub fn take_rumble(&mut self) -> Option<(f32, Seconds)> {
        self.game.scripts.state_mut().rumble.take()
    }

    /// A reader that starts listening is told everything afresh.
    pub fn set_screen_reader(&mut self, is_listening: bool) {
        self.access = is_listening.then(AccessTree::default);
    }

    /// What a screen reader has yet to be told of the UI that is on top.
    pub fn take_access_update(&mut self) -> Option<TreeUpdate> {
        let (access, screen) = (self.access.as_mut()?, self.screens.shown());
        let (stage, title) = (
            screen.unwrap_or(&self.game),
            &self.game.scripts.state().title,
        );

        access.update(
            &stage.ui(),
            &stage.scripts.state().world,
            screen.is_some(),
            title,
        )
    }

    /// It is done with the next frame's input.
    pub fn request_access(&mut self, request: ActionRequest) {
        self.access_requests.push(request);
    }

    pub(crate) fn is_connected(&self) -> bool {
        self.server.is_some()
    }

    pub(crate) fn send_rows(&mut self) {
        if let Some(server) = &mut self.server {
            server.send_rows(&mut self.game.scripts.state_mut().tables);
        }
    }

    pub(crate) fn batch(&mut self) {
        self.game.batch();
        self.screens.batch();
    }

    /// Fires `game.Closing`, sends the last rows, and ends the connection.
    pub(crate) fn close(&mut self) {
        self.game.scripts.close();
        self.send_rows();
        self.server = None;
    }

    /// A reload destroys for itself what the server has `removed`, and declares its tables afresh.
    fn apply_received_ticks(&mut self, mut removed: Option<&mut Vec<Entity>>) {
        let scripts = &mut self.game.scripts;

        while let Some(server) = &mut self.server {
            let mut guard = scripts.state_mut();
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

            if let Some(removed) = &mut removed {
                removed.extend(arrival.removed);
                continue;
            }
            for disagreement in arrival.disagreements {
                self.log.error(Side::Client, &disagreement.to_string());
            }
            for entity in arrival.removed {
                scripts.destroy(entity);
            }
            scripts.fire_pending_signals();
        }
    }

    fn deliver_rows(&mut self) {
        let mut warnings = Vec::new();
        if let Some(server) = &mut self.server {
            server.deliver_rows(&mut self.game.scripts.state_mut().tables, &mut warnings);
        }

        for warning in warnings {
            self.log.warn(Side::Client, &warning);
        }
        self.game.scripts.deliver_rows();
    }

    fn perform_access_requests(&mut self) {
        for request in std::mem::take(&mut self.access_requests) {
            let is_host = self.screens.shown().is_some();
            let Some(target) = self
                .access
                .as_ref()
                .and_then(|access| access.target(request.target_node, is_host))
            else {
                continue;
            };

            let stage = self.screens.shown_mut().unwrap_or(&mut self.game);
            stage.act(|ui, world, _| {
                ui.perform(world, target, request.action, request.data.as_ref())
            });
            self.screens.serve(&mut self.game);
        }
    }

    fn report_warnings(&mut self) {
        let mut warnings = self.game.with_ui(|ui, world, _| ui.take_warnings(world));
        warnings.append(&mut self.game.scripts.state_mut().sounds.take_warnings());

        for warning in warnings {
            self.log.warn(Side::Client, &warning);
        }
    }

    fn report(&mut self) {
        self.report_warnings();

        let (passes, draw_calls) = self
            .game
            .with_ui(|ui, _, _| (ui.take_work(), ui.draw_list().calls.len()));
        self.game.scripts.state_mut().profile = Profile {
            script: self.game.scripts.take_time_spent(),
            passes,
            draw_calls,
            bytes_received: self
                .server
                .as_mut()
                .map_or(0, ServerLink::take_bytes_received),
        };
    }
}

fn first_state(game: &Game, mode: Mode, setup: &Setup) -> State {
    let mut ui = Ui::new(setup.viewport);
    ui.set_scale(setup.ui_scale);
    if mode == Mode::Test {
        ui.make_repeatable();
    }

    let mut state = State::new(Some(ui), game.name().to_owned());
    state.is_fullscreen = setup.is_fullscreen;
    state.sounds = Sounds::new(match mode {
        Mode::Test => Output::Repeatable,
        Mode::Play if setup.is_audible => Output::Device,
        Mode::Play => Output::Silent,
    });
    state.sounds.set_players_volume(setup.volume);

    let table = &game.library.translations;
    state
        .world
        .set_locale(table.clone(), setup.first_language(table));
    state
}
