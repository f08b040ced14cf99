//! The shell: the player's own screens. They have a VM and a world of their own, so no game can reach them.

use std::path::PathBuf;
use std::sync::Arc;

use marquee_bindings::{Log, Program};
use marquee_content::{Files, GamePath};
use marquee_input::{Device, InputEvent, PadFamily};
use marquee_state::{
    HostRequest, Inspected, Notice, Request, Screen, ScriptError, Setting, ShellRequest, ShellView,
};
use marquee_store::Store;
use marquee_ui::{Clipboard, ShellShortcut};
use marquee_world::{GameError, Side, StyleEdit};

use crate::Game;
use crate::frontend::Frontend;
use crate::tools::{Debugger, OverlayRouting};

pub(crate) struct Shell {
    /// The shell's state and scripts, started lazily so that they add nothing to launch time.
    frontend: Option<Frontend>,
    showing: Option<Screen>,
    /// Errors in the game's files, drawn in an overlay that takes no input.
    pub problems: Vec<String>,
    pub notice: Option<Notice>,
    /// The clipboard to hand to `frontend` once that has started.
    pub clipboard: Option<Box<dyn Clipboard>>,
    games: Vec<String>,
    pub takes_drops: bool,

    /// Whether the core menu pauses the game.
    pub may_pause: bool,
    pub may_inspect: bool,
    is_inspecting: bool,
    routing: OverlayRouting,
    pub debugger: Debugger,
    /// The scripts' errors that are shown, and the log's revision of them.
    errors: Vec<ScriptError>,
    errors_revision: u64,
    /// For the editor: the game's folder and the first file to open, and where unsaved work is kept.
    pub edited: Option<(PathBuf, GamePath)>,
    pub drafts: Option<PathBuf>,
    /// The game's files. `files_revision` counts their changes.
    files: Arc<Files>,
    files_revision: usize,
    pad_family: PadFamily,
    log: Arc<Log>,
}

impl Shell {
    pub(crate) fn new(log: Arc<Log>, files: Arc<Files>) -> Self {
        Self {
            frontend: None,
            showing: None,
            problems: Vec::new(),
            notice: None,
            clipboard: None,
            games: Vec::new(),
            takes_drops: false,

            may_pause: false,
            may_inspect: false,
            is_inspecting: false,
            routing: OverlayRouting::default(),
            debugger: Debugger::default(),
            errors: Vec::new(),
            errors_revision: 0,
            edited: None,
            drafts: None,
            files,
            files_revision: 0,
            pad_family: PadFamily::default(),
            log,
        }
    }

    pub(crate) fn is_pausing(&self) -> bool {
        self.may_pause
            && (self.is_menu_open() || self.debugger.is_frozen && !self.debugger.is_stepping)
    }

    pub(crate) fn is_inspecting(&self) -> bool {
        self.is_inspecting
    }

    fn is_running(&self) -> bool {
        self.showing.is_some() || self.is_inspecting || !self.errors.is_empty()
    }

    /// Brings the card of errors up to date. Only a folder's author is shown them.
    pub(crate) fn follow_errors(&mut self, game: &mut Frontend) {
        let raised = self.log.raised();
        if !self.may_inspect
            || std::mem::replace(&mut self.errors_revision, raised.revision()) == raised.revision()
        {
            return;
        }

        self.errors = raised.shown();
        drop(raised);
        self.show(game);
    }

    pub(crate) fn needs_pointer(&self) -> bool {
        self.showing.is_some() || self.is_inspecting
    }

    pub(crate) fn is_menu_open(&self) -> bool {
        self.showing == Some(Screen::Menu)
    }

    pub(crate) fn shown(&self) -> Option<&Frontend> {
        self.frontend.as_ref().filter(|_| self.showing.is_some())
    }

    pub(crate) fn shown_mut(&mut self) -> Option<&mut Frontend> {
        self.frontend.as_mut().filter(|_| self.showing.is_some())
    }

    /// The shell's frontend, while a screen, the inspector or an error is showing.
    pub(crate) fn running_mut(&mut self) -> Option<&mut Frontend> {
        let is_running = self.is_running();
        self.frontend.as_mut().filter(|_| is_running)
    }

    pub(crate) fn follow_files(&mut self, game: &Game) {
        if Arc::ptr_eq(&self.files, &game.files) {
            return;
        }
        (self.files, self.files_revision) = (game.files.clone(), self.files_revision + 1);

        // The asset picker shows the game's images, any of which may have changed.
        let changed: Vec<_> = self
            .files
            .paths()
            .filter(|path| !path.is_font())
            .cloned()
            .collect();
        if let Some(frontend) = &mut self.frontend {
            frontend
                .state_mut()
                .reload_assets(&game.client_files, &changed);
        }
    }

    pub(crate) fn started_mut(&mut self) -> Option<&mut Frontend> {
        self.frontend.as_mut()
    }

    pub(crate) fn drawn(&self) -> Option<&Frontend> {
        self.frontend.as_ref().filter(|_| self.is_drawn())
    }

    pub(crate) fn draw(&mut self, waits: bool) {
        let is_drawn = self.is_drawn();

        if let Some(frontend) = self.frontend.as_mut().filter(|_| is_drawn) {
            frontend.state_mut().draw(waits);
        }
    }

    pub(crate) fn welcome(&mut self, game: &mut Frontend, games: Vec<String>) {
        self.games = games;
        self.open(game, Screen::Welcome);
    }

    pub(crate) fn show_notice(&mut self, game: &mut Frontend, notice: Option<Notice>) {
        self.notice = notice;

        match (self.showing, &self.notice) {
            (None | Some(Screen::Keyboard), Some(_)) => self.open(game, Screen::Notice),
            (Some(Screen::Notice), None) => self.close(game),
            (Some(_), _) => self.show(game),
            (None, None) => {}
        }
    }

    /// Gives an event to the screen that is showing or, with none, to the game.
    pub(crate) fn route(&mut self, game: &mut Frontend, event: &InputEvent) {
        use InputEvent::*;

        match *event {
            PadUsed(family) => self.pad_family = family,
            // Using a real keyboard closes the on-screen one.
            Down(key)
                if key.device() == Device::Keyboard && self.showing == Some(Screen::Keyboard) =>
            {
                self.close(game)
            }
            Typed(_) if self.showing == Some(Screen::Keyboard) => self.close(game),
            // Act on release, so that key repeat toggles only once. A game that uses F12 keeps it.
            Up(key)
                if key.name() == "F12"
                    && self.may_inspect
                    && !game.state().input.is_wanted_by_game(key) =>
            {
                self.inspect(game, !self.is_inspecting)
            }
            Up(key) if key.name() == "F8" && !game.state().input.is_wanted_by_game(key) => {
                self.log.raised().dismiss()
            }
            _ => {}
        }

        let is_held = self.is_pausing();
        if let (true, None, Some(frontend)) = (self.is_running(), self.showing, &mut self.frontend)
        {
            if let Some(event) = self.routing.route(game, frontend, event) {
                self.debugger.deliver(game, event, is_held);
            }
            return self.serve(game);
        }

        let is_news = matches!(
            event,
            Resized { .. } | PadUsed(_) | KeyLabelled(..) | PadConnected(..) | PadDisconnected(..)
        );
        if is_news || self.showing.is_none() {
            game.route(event);
        }
        if let Some(frontend) = self.shown_mut() {
            frontend.route(event);
        }
        self.serve(game);
    }

    /// Handles the game's shortcuts and the shell's requests, and then refreshes the
    /// shell's view of the game.
    pub(crate) fn serve(&mut self, game: &mut Frontend) {
        let shortcut = game.state_mut().ui.take_shortcut();
        match shortcut {
            Some(ShellShortcut::Menu) => self.open(game, Screen::Menu),
            Some(ShellShortcut::Keyboard) => self.open(game, Screen::Keyboard),
            None if self.showing.is_none() && !self.problems.is_empty() => self.show(game),
            None => {}
        }
        let Some(frontend) = self.running_mut() else {
            return;
        };

        // The shortcut that opens the menu also closes it.
        let mut requests = frontend.state_mut().game.requests.take_for_shell();
        let shortcut = frontend.state_mut().ui.take_shortcut();
        requests.extend((shortcut == Some(ShellShortcut::Menu)).then_some(ShellRequest::Close));
        for request in frontend.state_mut().game.requests.take_for_host() {
            ask_host(game, request);
        }

        for request in requests {
            match request {
                ShellRequest::Close
                    if matches!(self.showing, Some(Screen::Welcome | Screen::Editor))
                        || self.notice.is_some() => {}
                ShellRequest::StopInspecting => self.inspect(game, false),
                ShellRequest::DismissErrors => self.log.raised().dismiss(),
                ShellRequest::Freeze(is_frozen) => self.debugger.is_frozen = is_frozen,
                ShellRequest::Step => {
                    (self.debugger.is_frozen, self.debugger.is_stepping) = (true, true)
                }
                ShellRequest::Run(side, source) => self.debugger.lines.push((side, source)),
                ShellRequest::Dismiss => {
                    if self
                        .notice
                        .as_ref()
                        .is_some_and(|notice| notice.progress.is_some())
                    {
                        ask_host(game, HostRequest::Leave);
                    }
                    self.show_notice(game, None);
                }
                ShellRequest::Password(password) => {
                    ask_host(game, HostRequest::JoinWithPassword(password))
                }
                ShellRequest::Play(name) => ask_host(game, HostRequest::Play(name)),
                ShellRequest::Close => self.close(game),
                ShellRequest::Set(setting) => {
                    ask_host(game, HostRequest::Save(setting.clone()));
                    apply(game, setting);
                }
                ShellRequest::Quit => game.state_mut().game.requests.push(Request::Quit),
                ShellRequest::Text(command) => {
                    game.change_ui(|ui, world| ui.command_text_box(world, &command))
                }
            }
        }
        self.show(game);
    }

    fn inspect(&mut self, game: &mut Frontend, is_wanted: bool) {
        (self.is_inspecting, self.routing) = (is_wanted, OverlayRouting::default());
        self.debugger.is_frozen = false;
        self.show(game);

        // Give the pointer back to the game, in case the inspector had it.
        if let Some(frontend) = self.frontend.as_mut().filter(|_| self.showing.is_none()) {
            transfer_input(frontend, game);
        }
    }

    fn is_drawn(&self) -> bool {
        self.is_running() || !self.problems.is_empty()
    }

    /// Starts the shell's frontend if needed, and gives it the game's window, theme and language.
    fn prepare(&mut self, game: &Frontend) -> Option<&mut Frontend> {
        let started = self.frontend.take().map_or_else(
            || {
                start(
                    game,
                    self.log.clone(),
                    self.edited.is_some(),
                    self.drafts.clone(),
                )
            },
            Ok,
        );
        let frontend = self.frontend.insert(
            started
                .map_err(|error| self.log.error(Side::Client, &error.to_string()))
                .ok()?,
        );

        frontend.state_mut().game.network = game.state().game.network;
        frontend
            .scripts
            .set_inspected(
                (self.may_inspect || self.edited.is_some()).then(|| Inspected {
                    client: game.state.clone(),
                    costs: self.debugger.costs.clone(),
                    files: self.files.clone(),
                    edited: self.edited.clone(),
                }),
            );
        if let Some(clipboard) = self.clipboard.take() {
            frontend.state_mut().ui.set_clipboard(clipboard);
        }

        let theme = game.state().game.world.theme_base().name();
        let _ = frontend
            .state_mut()
            .game
            .world
            .edit_styles(StyleEdit::Select(theme.into()));

        let state = game.state();
        let (translations, language) =
            (state.game.world.translations(), state.game.world.language());
        (frontend.state_mut().game.world).set_locale(translations.clone(), language.clone());
        drop(state);

        let viewport = game.state().ui.window();
        if frontend.state().ui.window() != viewport {
            frontend.route(&InputEvent::Resized {
                size: viewport.size,
                scale: viewport.scale,
            });
        }
        Some(frontend)
    }

    pub(crate) fn open(&mut self, game: &mut Frontend, screen: Screen) {
        let pad_family = self.pad_family;
        let Some(frontend) = self.prepare(game) else {
            return;
        };

        frontend.route(&InputEvent::PadUsed(pad_family));
        transfer_input(game, frontend);
        frontend.state_mut().ui.expect_keys();

        self.showing = Some(screen);
        self.show(game);
    }

    fn close(&mut self, game: &mut Frontend) {
        if let Some(frontend) = self.shown_mut() {
            transfer_input(frontend, game);
            self.showing = None;
            self.show(game);
        }
    }

    fn show(&mut self, game: &mut Frontend) {
        let is_typing = self.showing == Some(Screen::Keyboard);
        let field = is_typing.then(|| game.state_mut().text_field()).flatten();
        if is_typing && field.is_none() {
            return self.close(game);
        }

        let state = game.state();
        let view = ShellView {
            showing: self.showing,
            is_inspecting: self.is_inspecting,
            files_revision: self.files_revision,
            problems: self.problems.clone(),
            games: self.games.clone(),
            takes_drops: self.takes_drops,
            title: state.window.title.to_string(),
            is_paused: self.is_pausing(),
            may_pause: self.may_pause,
            is_frozen: self.debugger.is_frozen && self.may_pause,
            errors: self.errors.clone(),
            field,
            notice: self.notice.clone(),
            network: state.game.network,
            volume: state.sounds.players_volume(),
            ui_scale: state.ui.scale(),
            is_fullscreen: state.window.is_fullscreen,
            language: state.game.world.language().clone(),
        };
        drop(state);
        if let Some(frontend) = self.prepare(game) {
            frontend.scripts.show_shell(view);
            frontend.change_ui(|ui, world| ui.hit(world));
        }
    }
}

fn ask_host(game: &mut Frontend, request: HostRequest) {
    game.state_mut().game.requests.push(Request::Host(request));
}

fn apply(game: &mut Frontend, setting: Setting) {
    match setting {
        Setting::Volume(volume) => game.state_mut().sounds.set_players_volume(volume),
        Setting::UIScale(scale) => game.state_mut().ui.set_scale(scale),
        Setting::Language(language) => game.state_mut().game.set_language(language),
        Setting::Fullscreen(is_fullscreen) => game.state_mut().window.is_fullscreen = is_fullscreen,
    }
    game.scripts.fire_pending_signals();
}

fn start(
    game: &Frontend,
    log: Arc<Log>,
    is_editor: bool,
    drafts: Option<PathBuf>,
) -> Result<Frontend, GameError> {
    let mut files = Files::default();
    for (name, source) in marquee_stdlib::SHELL {
        files.insert(
            GamePath::parse(name).expect("a plain name"),
            source.as_bytes(),
        );
    }

    let program = if is_editor {
        Program::Editor
    } else {
        Program::Shell
    };
    let mut state = game.state().sibling();
    state.game.store = drafts.map_or_else(Store::default, |file| Store::at(file, None));

    let mut frontend = Frontend::new(state, program, Arc::new(files), log)?;
    frontend.scripts.start(Default::default());
    Ok(frontend)
}

/// Moves input between frontends: `from` releases all held input, and `to` gets the pointer's position.
fn transfer_input(from: &mut Frontend, to: &mut Frontend) {
    let pointer = from.state().ui.pointer_position();

    from.route(&InputEvent::WindowUnfocused);
    from.route(&InputEvent::PointerLeft);
    if let Some(position) = pointer {
        to.change(|state| state.route(&InputEvent::PointerMoved(position)));
    }
}

#[cfg(test)]
mod tests {
    use marquee_state::{ClientState, Mode};
    use marquee_ui::Viewport;

    use super::*;

    #[test]
    fn the_menu_fits_the_68_nodes_that_are_kept_for_it() {
        let viewport = Viewport {
            size: glam::Vec2::splat(600.0),
            scale: 1.0,
        };
        let state = ClientState::new(marquee_native::host(), Mode::Play, viewport);
        let log = Arc::new(Log::default());
        let game = Frontend::new(state, Program::Game, Arc::default(), log.clone()).unwrap();

        let frontend = start(&game, log.clone(), false, None).unwrap();
        let world = &frontend.state().game.world;
        let menu = world.find_child(world.overlay(), "Menu", false).unwrap();

        assert_eq!(log.error_count(), 0);
        assert!(world.subtree(menu).count() <= 68);
    }
}
