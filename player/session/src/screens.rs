//! The player's own screens. They have a VM and a world of their own, so no game can reach them.

use std::path::PathBuf;
use std::rc::Rc;

use marquee_bindings::{
    Log, Mode, Notice, Screen, SessionRequest, Setting, ShellRequest, ShellView, State, Subject,
};
use marquee_content::{Files, GamePath};
use marquee_input::{Device, InputEvent, PadFamily};
use marquee_store::Store;
use marquee_ui::{Clipboard, ShellShortcut};
use marquee_world::{GameError, Side, StyleEdit};

use crate::Game;
use crate::stage::Stage;
use crate::tools::InspectorRouting;

pub(crate) struct Screens {
    /// Started when it is first needed, so that it costs a launch nothing.
    stage: Option<Stage>,
    showing: Option<Screen>,
    /// What is wrong with the game's files. They are drawn over the game, and take no input.
    pub problems: Vec<String>,
    notice: Option<Notice>,
    /// For the stage, once it has started.
    pub clipboard: Option<Box<dyn Clipboard>>,
    games: Vec<String>,
    /// What has been picked from `games`.
    pub choice: Option<String>,
    /// What has been set in the menu.
    pub settings: Vec<Setting>,
    /// Whether the menu stops the game.
    pub may_pause: bool,
    pub may_inspect: bool,
    /// Some while the inspector is open.
    inspection: Option<InspectorRouting>,
    /// For the editor: the game's folder and the first file to open, and where unsaved work is kept.
    pub edited: Option<(PathBuf, GamePath)>,
    pub drafts: Option<PathBuf>,
    /// The game's, and how often they have changed.
    files: Rc<Files>,
    files_revision: usize,
    pad_family: PadFamily,
    log: Rc<Log>,
}

impl Screens {
    pub(crate) fn new(log: Rc<Log>, files: Rc<Files>) -> Self {
        Self {
            stage: None,
            showing: None,
            problems: Vec::new(),
            notice: None,
            clipboard: None,
            games: Vec::new(),
            choice: None,
            settings: Vec::new(),
            may_pause: false,
            may_inspect: false,
            inspection: None,
            edited: None,
            drafts: None,
            files,
            files_revision: 0,
            pad_family: PadFamily::default(),
            log,
        }
    }

    pub(crate) fn is_pausing(&self) -> bool {
        self.may_pause && self.is_menu_open()
    }

    pub(crate) fn is_menu_open(&self) -> bool {
        self.showing == Some(Screen::Menu)
    }

    pub(crate) fn shown(&self) -> Option<&Stage> {
        self.stage.as_ref().filter(|_| self.showing.is_some())
    }

    pub(crate) fn shown_mut(&mut self) -> Option<&mut Stage> {
        self.stage.as_mut().filter(|_| self.showing.is_some())
    }

    /// The stage, while a screen is showing or the inspector is open.
    pub(crate) fn running_mut(&mut self) -> Option<&mut Stage> {
        (self.stage.as_mut()).filter(|_| self.showing.is_some() || self.inspection.is_some())
    }

    pub(crate) fn follow_files(&mut self, game: &Game) {
        if Rc::ptr_eq(&self.files, &game.files) {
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
        if let Some(stage) = &mut self.stage {
            stage.with_ui(|ui, world, _| {
                ui.follow_files(world, game.client_files.clone(), &changed)
            });
        }
    }

    pub(crate) fn started_mut(&mut self) -> Option<&mut Stage> {
        self.stage.as_mut()
    }

    pub(crate) fn drawn(&self) -> Option<&Stage> {
        self.stage.as_ref().filter(|_| self.is_drawn())
    }

    pub(crate) fn batch(&mut self) {
        let is_drawn = self.is_drawn();
        self.stage
            .iter_mut()
            .filter(|_| is_drawn)
            .for_each(Stage::batch);
    }

    pub(crate) fn welcome(&mut self, game: &mut Stage, games: Vec<String>) {
        self.games = games;
        self.open(game, Screen::Welcome);
    }

    pub(crate) fn show_notice(&mut self, game: &mut Stage, notice: Option<Notice>) {
        self.notice = notice;

        match (self.showing, &self.notice) {
            (None | Some(Screen::Keyboard), Some(_)) => self.open(game, Screen::Notice),
            (Some(Screen::Notice), None) => self.close(game),
            (Some(_), _) => self.show(game),
            (None, None) => {}
        }
    }

    /// Gives an event to the screen that is showing or, with none, to the game.
    pub(crate) fn route(&mut self, game: &mut Stage, event: &InputEvent) {
        use InputEvent::*;

        match *event {
            PadUsed(family) => self.pad_family = family,
            // Whoever reaches for a real keyboard has no use for the drawn one.
            Down(key)
                if key.device() == Device::Keyboard && self.showing == Some(Screen::Keyboard) =>
            {
                self.close(game)
            }
            Typed(_) if self.showing == Some(Screen::Keyboard) => self.close(game),
            // It goes by the release, so a key that repeats acts once. A key that the game uses is the game's.
            Up(key)
                if key.name() == "F12"
                    && self.may_inspect
                    && !game.scripts.state().input.is_wanted_by_game(key) =>
            {
                self.inspect(game, self.inspection.is_none())
            }
            _ => {}
        }

        if let (Some(routing), Some(stage), None) =
            (&mut self.inspection, &mut self.stage, self.showing)
        {
            routing.route(game, stage, event);
            return self.serve(game);
        }

        let is_news = matches!(
            event,
            Resized { .. } | PadUsed(_) | KeyLabelled(..) | PadConnected(_) | PadDisconnected(_)
        );
        if is_news || self.showing.is_none() {
            game.route(event);
        }
        if let Some(stage) = self.shown_mut() {
            stage.route(event);
        }
        self.serve(game);
    }

    /// Does what either side has asked for, and tells the screen how the game now stands.
    pub(crate) fn serve(&mut self, game: &mut Stage) {
        match game.with_ui(|ui, _, _| ui.take_shortcut()) {
            Some(ShellShortcut::Menu) => self.open(game, Screen::Menu),
            Some(ShellShortcut::Keyboard) => self.open(game, Screen::Keyboard),
            None if self.showing.is_none() && !self.problems.is_empty() => self.show(game),
            None => {}
        }
        let Some(stage) = self.running_mut() else {
            return;
        };

        // What opens the menu also closes it.
        let mut requests = std::mem::take(&mut stage.scripts.state_mut().shell_requests);
        let shortcut = stage.with_ui(|ui, _, _| ui.take_shortcut());
        requests.extend((shortcut == Some(ShellShortcut::Menu)).then_some(ShellRequest::Close));
        if let Some(request) = stage.scripts.state_mut().session_request.take() {
            game.scripts.state_mut().session_request = Some(request);
        }

        for request in requests {
            match request {
                ShellRequest::Close
                    if matches!(self.showing, Some(Screen::Welcome | Screen::Editor))
                        || self.notice.is_some() => {}
                ShellRequest::StopInspecting => self.inspect(game, false),
                ShellRequest::Dismiss => {
                    if self
                        .notice
                        .as_ref()
                        .is_some_and(|notice| notice.progress.is_some())
                    {
                        game.scripts.state_mut().session_request = Some(SessionRequest::Leave);
                    }
                    self.show_notice(game, None);
                }
                ShellRequest::Play(name) => self.choice = Some(name),
                ShellRequest::Close => self.close(game),
                ShellRequest::Set(setting) => {
                    self.settings.push(setting.clone());
                    apply(game, setting);
                }
                ShellRequest::Quit => game.scripts.state_mut().wants_to_quit = true,
                ShellRequest::Text(command) => {
                    game.act(|ui, world, _| ui.command_text_box(world, &command))
                }
            }
        }
        self.show(game);
    }

    fn inspect(&mut self, game: &mut Stage, is_wanted: bool) {
        self.inspection = is_wanted.then(InspectorRouting::default);
        self.show(game);

        // Whichever side had the pointer, the game has it now.
        if let Some(stage) = self.stage.as_mut().filter(|_| self.showing.is_none()) {
            hand_over(stage, game);
        }
    }

    fn is_drawn(&self) -> bool {
        self.showing.is_some() || self.inspection.is_some() || !self.problems.is_empty()
    }

    /// Started if need be, and with the game's window, theme and language.
    fn prepare(&mut self, game: &Stage) -> Option<&mut Stage> {
        let started = self.stage.take().map_or_else(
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
        let stage = self.stage.insert(
            started
                .map_err(|error| self.log.error(Side::Client, &error.to_string()))
                .ok()?,
        );

        stage.scripts.state_mut().network = game.scripts.state().network;
        stage.scripts.state_mut().subject =
            (self.may_inspect || self.edited.is_some()).then(|| Subject {
                game: game.scripts.shared_state(),
                files: self.files.clone(),
                edited: self.edited.clone(),
            });
        if let Some(clipboard) = self.clipboard.take() {
            stage.with_ui(|ui, _, _| ui.set_clipboard(clipboard));
        }

        let theme = if game.scripts.state().world.is_theme_light() {
            "light"
        } else {
            "dark"
        };
        let _ = stage
            .scripts
            .state_mut()
            .world
            .edit_styles(StyleEdit::Select(theme.into()));

        let state = game.scripts.state();
        let (translations, language) = (state.world.translations(), state.world.language());
        (stage.scripts.state_mut().world).set_locale(translations.clone(), language.clone());
        drop(state);

        let viewport = game.ui().window();
        if stage.ui().window() != viewport {
            stage.route(&InputEvent::Resized {
                size: viewport.size,
                scale: viewport.scale,
            });
        }
        Some(stage)
    }

    pub(crate) fn open(&mut self, game: &mut Stage, screen: Screen) {
        let pad_family = self.pad_family;
        let Some(stage) = self.prepare(game) else {
            return;
        };

        stage.route(&InputEvent::PadUsed(pad_family));
        hand_over(game, stage);
        stage.with_ui(|ui, _, _| ui.expect_keys());

        self.showing = Some(screen);
        self.show(game);
    }

    fn close(&mut self, game: &mut Stage) {
        if let Some(stage) = self.shown_mut() {
            hand_over(stage, game);
            self.showing = None;
            self.show(game);
        }
    }

    fn show(&mut self, game: &mut Stage) {
        let is_typing = self.showing == Some(Screen::Keyboard);
        let field = is_typing
            .then(|| game.with_ui(|ui, world, _| ui.text_field(world)))
            .flatten();
        if is_typing && field.is_none() {
            return self.close(game);
        }

        let state = game.scripts.state();
        let view = ShellView {
            showing: self.showing,
            is_inspecting: self.inspection.is_some(),
            files_revision: self.files_revision,
            problems: self.problems.clone(),
            games: self.games.clone(),
            title: state.title.clone(),
            is_paused: self.is_pausing(),
            field,
            notice: self.notice.clone(),
            network: state.network,
            volume: state.sounds.players_volume(),
            ui_scale: state.ui_scale(),
            is_fullscreen: state.is_fullscreen,
            language: state.world.language().clone(),
        };
        drop(state);
        if let Some(stage) = self.prepare(game) {
            stage.scripts.show_shell(view);
            stage.act(|ui, world, _| ui.hit(world));
        }
    }
}

fn apply(game: &mut Stage, setting: Setting) {
    match setting {
        Setting::Volume(volume) => game.scripts.state_mut().sounds.set_players_volume(volume),
        Setting::UIScale(scale) => game.with_ui(|ui, _, _| ui.set_scale(scale)),
        Setting::Language(language) => game.scripts.state_mut().set_language(language),
        Setting::Fullscreen(is_fullscreen) => {
            game.scripts.state_mut().is_fullscreen = is_fullscreen
        }
    }
    game.scripts.fire_pending_signals();
}

fn start(
    game: &Stage,
    log: Rc<Log>,
    is_editor: bool,
    drafts: Option<PathBuf>,
) -> Result<Stage, GameError> {
    let mut files = Files::default();
    for (name, source) in marquee_stdlib::SHELL {
        files.insert(
            GamePath::parse(name).expect("a plain name"),
            source.as_bytes(),
        );
    }

    let mut state = State::new(Some(game.ui().sibling()), String::new());
    state.shell_view = Some(ShellView::default());
    state.may_run_long = is_editor;
    state.store = drafts.map_or_else(Store::default, |file| Store::at(file, None));

    let mut stage = Stage::new(state, Rc::new(files), log, Mode::Play)?;
    stage.scripts.start(Default::default());
    Ok(stage)
}

/// One side lets go of all that it holds, and the other gets the pointer where it is.
fn hand_over(from: &mut Stage, to: &mut Stage) {
    let pointer = from.ui().pointer_position();

    from.route(&InputEvent::WindowUnfocused);
    from.route(&InputEvent::PointerLeft);
    if let Some(position) = pointer {
        to.act(|ui, world, input| ui.route(world, input, &InputEvent::PointerMoved(position)));
    }
}

#[cfg(test)]
mod tests {
    use marquee_ui::{Ui, Viewport};

    use super::*;

    #[test]
    fn the_menu_fits_the_68_nodes_that_are_kept_for_it() {
        let ui = Ui::new(Viewport {
            size: glam::Vec2::splat(600.0),
            scale: 1.0,
        });
        let log = Rc::new(Log::default());
        let game = Stage::new(
            State::new(Some(ui), String::new()),
            Rc::default(),
            log.clone(),
            Mode::Play,
        )
        .unwrap();

        let stage = start(&game, log.clone(), false, None).unwrap();
        let world = &stage.scripts.state().world;
        let menu = world.find_child(world.overlay(), "Menu", false).unwrap();

        assert_eq!(log.error_count(), 0);
        assert!(world.subtree(menu).count() <= 68);
    }
}
