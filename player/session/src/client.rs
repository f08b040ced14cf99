//! A client: its scripts, its copy of the world, its UI, and the player's own screens over that.

use std::cell::Ref;
use std::rc::Rc;

use accesskit::{ActionRequest, TreeUpdate};
use marquee_audio::{Output, Sounds};
use marquee_bindings::{Log, Mode, Network, Profile, State};
use marquee_input::{Button, InputEvent};
use marquee_replication::{Disconnection, ServerLink};
use marquee_store::Store;
use marquee_ui::{AccessTree, Clipboard, DrawList, TextField, Ui, Viewport};
use marquee_world::{GameError, Seconds, Side};

use crate::following::Download;
use crate::screens::Screens;
use crate::session::Role;
use crate::stage::Stage;
use crate::viewing::View;
use crate::{Game, Setup};

/// The most of the player's disk that a server's game can fill.
const REMOTE_GAME_QUOTA: u64 = 64 << 20;

pub struct Client {
    pub(crate) game: Stage,
    pub(crate) screens: Screens,
    pub(crate) content: Game,
    pub(crate) log: Rc<Log>,
    setup: Setup,
    pub(crate) server: Result<ServerLink, Disconnection>,
    /// None when the server is in this process.
    pub(crate) download: Option<Download>,
    /// How far `ServerTime` has got ahead of the server.
    pub(crate) clock_lead: Seconds,
    pub(crate) view: View,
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
        server: ServerLink,
        setup: Setup,
        role: Role,
    ) -> Result<Self, GameError> {
        let state = first_state(game, mode, &setup, &role);
        let table = &game.library.translations;
        if let Some(language) = setup
            .language
            .as_ref()
            .filter(|language| !table.languages.is_empty() && !table.serves(language))
        {
            let others: Vec<_> = table
                .languages
                .iter()
                .map(marquee_world::Language::as_str)
                .collect();
            log.warn(
                Side::Client,
                &format!(
                    "locales.csv has no column for {language}, so keys are shown; it has {}",
                    others.join(", ")
                ),
            );
        }

        let mut client = Self {
            view: View::new(mode, game, matches!(role, Role::Remote(_))),
            game: Stage::new(state, game.client_files.clone(), log.clone(), mode)?,
            screens: Screens::new(log.clone(), game.files.clone()),
            content: game.clone(),
            log,
            setup,
            server: Ok(server),
            download: if let Role::Remote(download) = role {
                Some(download)
            } else {
                None
            },
            clock_lead: Seconds(0.0),
            access: None,
            access_requests: Vec::new(),
        };

        client
            .game
            .act(|ui, world, _| ui.follow_files(world, game.client_files.clone(), &[]));
        client.screens.may_inspect = client.setup.may_inspect && client.download.is_none();
        client.apply_first_tick();
        client.game.scripts.start(game.library.clone());
        client.game.scripts.commit_store();
        Ok(client)
    }

    /// Whether one of the game's actions binds it, or a script has just polled it.
    pub fn is_used_by_game(&self, button: Button) -> bool {
        self.game.scripts.state().input.is_wanted_by_game(button)
    }

    pub(crate) fn frame(&mut self, dt: Seconds, input: &[InputEvent]) {
        let is_running = !self.screens.is_pausing();

        if is_running {
            self.game.begin_frame(dt);
            self.ease_clock(dt);
            self.apply_received_ticks();
            self.game.scripts.start_attached();
            self.deliver_rows();
        }
        self.screens.follow_files(&self.content);
        if let Some(screen) = self.screens.running_mut() {
            screen.begin_frame(dt);
        }

        for event in input {
            self.screens.route(&mut self.game, event);
        }
        self.perform_access_requests();

        if is_running {
            self.view.advance(&mut self.game, dt);
            self.game.update(dt);
            self.game.act(|ui, world, _| ui.restore_node_states(world));
        }
        if let Some(screen) = self.screens.running_mut() {
            screen.update(dt);
            screen.scripts.commit_store();
        }
        self.screens.serve(&mut self.game);
        self.game.scripts.advance_sounds(dt);
        self.game.scripts.commit_store();
        self.batch();
        self.report();
    }

    /// They go from the bottom up.
    pub fn with_draw_lists<T>(&self, work: impl FnOnce(&[&DrawList]) -> T) -> T {
        let game = self.game.ui();

        match self.screens.drawn() {
            Some(screens) => work(&[game.draw_list(), screens.ui().draw_list()]),
            None => work(&[game.draw_list()]),
        }
    }

    pub fn viewport(&self) -> Viewport {
        self.game.ui().window()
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
            port: None,
            last_disconnection: None,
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

    /// The game and the player's own screens each get one.
    pub fn set_clipboard(&mut self, make: fn() -> Box<dyn Clipboard>) {
        self.game.with_ui(|ui, _, _| ui.set_clipboard(make()));
        self.screens.clipboard = Some(make());
    }

    /// The text box that the keyboard is typing into.
    pub fn text_field(&mut self) -> Option<TextField> {
        let is_editing = self.screens.edited.is_some();
        if let Some(editor) = self.screens.shown_mut().filter(|_| is_editing) {
            return editor.with_ui(|ui, world, _| ui.text_field(world));
        }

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

    pub(crate) fn batch(&mut self) {
        self.game.batch();
        self.screens.batch();
    }

    /// Fires `game.Closing`, sends the last rows, and ends the connection. Returns whether all was saved.
    pub(crate) fn close(&mut self) -> bool {
        let screens = self.screens.started_mut();
        let is_saved =
            screens.is_none_or(|stage| stage.scripts.close()) & self.game.scripts.close();

        self.send_rows();
        self.server = Err(Disconnection::Closed);
        is_saved
    }

    fn perform_access_requests(&mut self) {
        for request in std::mem::take(&mut self.access_requests) {
            let is_shell = self.screens.shown().is_some();
            let Some(target) = self
                .access
                .as_ref()
                .and_then(|access| access.target(request.target_node, is_shell))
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
            .with_ui(|ui, _, _| (ui.take_work(), ui.draw_list().draw_calls()));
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

fn first_state(game: &Game, mode: Mode, setup: &Setup, role: &Role) -> State {
    let mut ui = Ui::new(setup.viewport);
    ui.set_scale(setup.ui_scale);
    if mode == Mode::Test {
        ui.make_repeatable();
    }

    let mut state = State::new(Some(ui), game.name().to_owned());
    let is_remote = matches!(role, Role::Remote(_));
    state.may_open_scenes = matches!(role, Role::Local);
    state.network = if matches!(role, Role::Local) {
        setup.network()
    } else {
        Network::Joined
    };
    if let Some(folder) = &setup.saves {
        state.store = Store::at(
            folder.join("client.sqlite"),
            is_remote.then_some(REMOTE_GAME_QUOTA),
        );
    }

    state.is_fullscreen = setup.is_fullscreen;
    state.last_disconnection = setup.last_disconnection.clone();
    state.sounds = Sounds::new(match mode {
        Mode::Test => Output::Repeatable,
        Mode::Play if setup.is_audible => Output::Device,
        Mode::Play | Mode::Edit => Output::Silent,
    });
    state.sounds.set_players_volume(setup.volume);

    let table = &game.library.translations;
    state
        .world
        .set_locale(table.clone(), setup.first_language(table));
    state
}
