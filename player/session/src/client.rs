//! A client: its scripts, its copy of the world, its UI, and the shell drawn over them.

use std::sync::Arc;

use accesskit::{ActionRequest, TreeUpdate};
use marquee_audio::{Output, Sounds};
use marquee_bindings::{Log, Program};
use marquee_draw::Frame;
use marquee_input::{Button, InputEvent};
use marquee_replication::{Disconnection, ServerLink};
use marquee_state::{ClientState, HostRequest, Mode, Network, Profile, WindowState};
use marquee_store::Store;
use marquee_ui::{AccessTree, Clipboard, TextField, Viewport};
use marquee_world::{GameError, Seconds, Side};

use crate::following::Download;
use crate::frontend::Frontend;
use crate::interpolation_clock::InterpolationClock;
use crate::session::Role;
use crate::shell::Shell;
use crate::{FrameOutput, Game, Setup};

/// The most of the player's disk that a server's game can fill.
const REMOTE_GAME_QUOTA: u64 = 64 << 20;

pub struct Client {
    pub(crate) game: Frontend,
    pub(crate) shell: Shell,
    pub(crate) content: Game,
    pub(crate) log: Arc<Log>,
    setup: Setup,
    pub(crate) server: Result<ServerLink, Disconnection>,
    /// A transfer that the server asked for just before it was lost.
    pub(crate) transfer: Option<marquee_replication::Transfer>,
    /// The game files downloaded from the server. None when the server is in this process.
    pub(crate) download: Option<Download>,
    /// How far `ServerTime` has got ahead of the server.
    pub(crate) clock_lead: Seconds,
    /// The average real time that applying a tick takes.
    pub(crate) tick_cost: Seconds,
    pub(crate) interpolation_clock: InterpolationClock,
    /// The accessibility tree. None until it is asked for.
    access: Option<AccessTree>,
    is_reader_listening: bool,

    access_requests: Vec<ActionRequest>,
}

impl Client {
    /// Applies the server's initial snapshot of the world, and then runs the game's client scripts.
    pub(crate) fn start(
        game: &Game,
        log: Arc<Log>,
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
            interpolation_clock: InterpolationClock::new(
                mode,
                game,
                server.connection().is_lossy(),
            ),
            game: Frontend::new(state, Program::Game, game.client_files.clone(), log.clone())?,
            shell: Shell::new(log.clone(), game.files.clone()),
            content: game.clone(),
            log,
            setup,
            server: Ok(server),
            transfer: None,
            download: if let Role::Remote(download) = role {
                Some(download)
            } else {
                None
            },
            clock_lead: Seconds(0.0),
            tick_cost: Seconds(0.0),
            access: None,
            is_reader_listening: false,
            access_requests: Vec::new(),
        };

        client.shell.may_inspect = client.setup.may_inspect && client.download.is_none();
        client.apply_first_tick();
        client.game.scripts.start(game.library.clone());
        client.game.scripts.commit_store();
        Ok(client)
    }

    /// Whether one of the game's actions binds `button`, or a script has just polled it.
    pub fn is_used_by_game(&self, button: Button) -> bool {
        self.game.state().input.is_wanted_by_game(button)
    }

    pub(crate) fn frame(&mut self, dt: Seconds, input: &[InputEvent]) {
        let is_running = !self.shell.is_pausing();

        if is_running {
            self.game.begin_frame(dt);
            self.slow_clock_if_ahead(dt);
            self.apply_received_ticks();
            self.game.scripts.start_attached();
            self.deliver_rows();
            self.shell.debugger.is_stepping = false;
            self.shell.debugger.deliver_waiting(&mut self.game);
        }
        self.shell.follow_files(&self.content);
        if let Some(screen) = self.shell.running_mut() {
            screen.begin_frame(dt);
        }

        for event in input {
            self.shell.route(&mut self.game, event);
        }
        self.perform_access_requests();

        if is_running {
            // Rows that input has pushed were aimed at the last frame's picture.
            self.send_rows();
            self.interpolation_clock.advance(&mut self.game, dt);
            self.game.update(dt);
            self.game
                .change_ui(|ui, world| ui.restore_node_states(world));
        }
        if let Some(screen) = self.shell.running_mut() {
            screen.update(dt);
            screen.scripts.commit_store();
        }
        self.shell.follow_errors(&mut self.game);
        self.shell.serve(&mut self.game);
        self.game.advance_sounds(dt);
        self.game.scripts.commit_store();
        self.draw(false);
        self.report_warnings();
        self.record_profile();
    }

    /// The last frame's picture: the game, and then the shell if that shows.
    pub fn picture(&self) -> Frame {
        let mut frame = self.game.state().picture();

        if let Some(shell) = self.shell.drawn() {
            frame.passes.extend(shell.state().picture().passes);
        }
        frame
    }

    /// Collects the last frame's output for the host. The client's requests are appended to `requests`.
    pub(crate) fn take_output(&mut self, mut requests: Vec<HostRequest>) -> FrameOutput {
        requests.append(&mut self.game.state_mut().game.requests.take_for_host());

        FrameOutput {
            picture: self.picture(),
            text_field: self.text_field(),
            access_update: self
                .is_reader_listening
                .then(|| self.take_access_update())
                .flatten(),
            window: self.window(),
            requests,
        }
    }

    pub fn window(&self) -> WindowState {
        let state = self.game.state();

        WindowState {
            minds_notches: state.ui.minds_notches(&state.game.world),
            locks_pointer: state.input.is_locked() && !self.shell.needs_pointer(),
            pointer: if self.shell.needs_pointer() {
                Default::default()
            } else {
                state.window.pointer.clone()
            },
            ..state.window.clone()
        }
    }

    pub(crate) fn draw(&mut self, waits: bool) {
        self.game.state_mut().draw(waits);
        self.shell.draw(waits);
    }

    pub(crate) fn dismiss_errors(&mut self) {
        self.log.raised().dismiss();
        self.shell.follow_errors(&mut self.game);
    }

    pub fn viewport(&self) -> Viewport {
        self.game.state().ui.window()
    }

    /// The setup with the player's current settings, for starting the next game.
    pub fn setup(&self) -> Setup {
        let state = self.game.state();
        let (language, first) = (
            state.game.world.language(),
            self.setup.first_language(state.game.world.translations()),
        );

        Setup {
            viewport: self.viewport(),
            is_fullscreen: state.window.is_fullscreen,
            ui_scale: state.ui.scale(),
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

    pub fn set_fullscreen(&mut self, is_fullscreen: bool) {
        self.game.state_mut().window.is_fullscreen = is_fullscreen;
    }

    /// The last frame's picture, after waiting for the glyphs, images and meshes that it lacked.
    pub fn finish_picture(&mut self) -> Frame {
        self.draw(true);
        self.report_warnings();
        self.picture()
    }

    /// The last frame's timings and counters.
    pub fn profile(&self) -> Profile {
        self.game.state().game.profile
    }

    /// Gives the game and the shell a clipboard each.
    pub fn set_clipboard(&mut self, make: impl Fn() -> Box<dyn Clipboard>) {
        self.game.state_mut().ui.set_clipboard(make());
        self.shell.clipboard = Some(make());
    }

    /// The text box that the keyboard is typing into.
    fn text_field(&mut self) -> Option<TextField> {
        let of_overlay = self
            .shell
            .running_mut()
            .and_then(|shell| shell.state_mut().text_field());

        match self.shell.shown() {
            Some(_) => of_overlay,
            None => of_overlay.or_else(|| self.game.state_mut().text_field()),
        }
    }

    /// Turns accessibility updates on or off.
    /// A screen reader that starts listening is sent the whole tree.
    pub fn set_screen_reader(&mut self, is_listening: bool) {
        (self.access, self.is_reader_listening) = (None, is_listening);
    }

    /// Takes the pending accessibility changes of the topmost UI: the shell's screen, or else the game's.
    /// A host that cannot tell when a screen reader is listening calls it as often as it can afford.
    pub fn take_access_update(&mut self) -> Option<TreeUpdate> {
        let (access, screen) = (self.access.get_or_insert_default(), self.shell.shown());
        let (frontend, title) = (
            screen.unwrap_or(&self.game),
            &self.game.state().window.title,
        );

        access.update(
            &frontend.state().ui,
            &frontend.state().game.world,
            screen.is_some(),
            title,
        )
    }

    /// Queues a screen reader's action, to be handled with the next frame's input.
    pub fn request_access(&mut self, request: ActionRequest) {
        self.access_requests.push(request);
    }

    /// Fires `game.Closing`, sends the last rows, and ends the connection. Returns whether all was saved.
    pub(crate) fn close(&mut self) -> bool {
        let shell = self.shell.started_mut();
        let is_saved =
            shell.is_none_or(|frontend| frontend.scripts.close()) & self.game.scripts.close();

        self.send_rows();
        self.server = Err(Disconnection::Closed);
        is_saved
    }

    fn perform_access_requests(&mut self) {
        for request in std::mem::take(&mut self.access_requests) {
            let is_shell = self.shell.shown().is_some();
            let Some(target) = self
                .access
                .as_ref()
                .and_then(|access| access.target(request.target_node, is_shell))
            else {
                continue;
            };

            let frontend = self.shell.shown_mut().unwrap_or(&mut self.game);
            frontend.change_ui(|ui, world| {
                ui.perform(world, target, request.action, request.data.as_ref())
            });
            self.shell.serve(&mut self.game);
        }
    }

    fn report_warnings(&mut self) {
        for warning in self.game.state_mut().take_warnings() {
            self.log.warn(Side::Client, &warning);
        }
    }

    fn record_profile(&mut self) {
        let script = self.game.scripts.take_time_spent();
        let mut state = self.game.state_mut();

        state.game.profile = Profile {
            script,
            passes: std::mem::take(state.ui.work_mut()),
            draw_calls: state.picture().draw_calls(),
            traffic: self
                .server
                .as_ref()
                .map(ServerLink::traffic)
                .unwrap_or_default(),
            bytes_received: self
                .server
                .as_mut()
                .map_or(0, ServerLink::take_bytes_received),
        };
    }
}

fn first_state(game: &Game, mode: Mode, setup: &Setup, role: &Role) -> ClientState {
    let mut state = ClientState::new(setup.host.clone(), mode, setup.viewport);
    let is_remote = matches!(role, Role::Remote(_));

    state.ui.set_scale(setup.ui_scale);
    state.reload_assets(&game.client_files, &[]);
    state.window.title = game.name().into();
    state.game.network = if matches!(role, Role::Local) {
        setup.network()
    } else {
        Network::Joined
    };
    if let Some(folder) = &setup.saves {
        state.game.store = Store::at(
            folder.join("client.sqlite"),
            is_remote.then_some(REMOTE_GAME_QUOTA),
        );
    }

    state.window.is_fullscreen = setup.is_fullscreen;
    state.game.last_disconnection = setup.last_disconnection.clone();
    state.sounds = Sounds::new(match mode {
        Mode::Test => Output::Repeatable,
        Mode::Play => setup.sound.clone(),
        Mode::Edit => Output::Silent,
    });
    state.sounds.set_players_volume(setup.volume);

    let table = &game.library.translations;
    state
        .game
        .world
        .set_locale(table.clone(), setup.first_language(table));
    state
}
