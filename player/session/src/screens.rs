//! The player's own screens. They have a VM and a world of their own, so no game can reach them.

use std::rc::Rc;

use marquee_bindings::{
    HostRequest, HostView, Log, Mode, Notice, Screen, SessionRequest, Setting, State,
};
use marquee_content::{Files, GamePath};
use marquee_input::{Device, InputEvent, PadFamily};
use marquee_ui::{Clipboard, Summons};
use marquee_world::{Refusal, Side, StyleEdit};

use crate::stage::Stage;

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
    pad_family: PadFamily,
    log: Rc<Log>,
}

impl Screens {
    pub(crate) fn new(log: Rc<Log>) -> Self {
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
            _ => {}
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
        match game.with_ui(|ui, _, _| ui.take_summons()) {
            Some(Summons::Menu) => self.open(game, Screen::Menu),
            Some(Summons::Keyboard) => self.open(game, Screen::Keyboard),
            None if self.showing.is_none() && !self.problems.is_empty() => self.show(game),
            None => {}
        }
        let Some(stage) = self.shown_mut() else {
            return;
        };

        // What opens the menu also closes it.
        let mut requests = std::mem::take(&mut stage.scripts.state_mut().host_requests);
        let summons = stage.with_ui(|ui, _, _| ui.take_summons());
        requests.extend((summons == Some(Summons::Menu)).then_some(HostRequest::Close));
        if let Some(request) = stage.scripts.state_mut().session_request.take() {
            game.scripts.state_mut().session_request = Some(request);
        }

        for request in requests {
            match request {
                HostRequest::Close
                    if self.showing == Some(Screen::Welcome) || self.notice.is_some() => {}
                HostRequest::Dismiss => {
                    if self
                        .notice
                        .as_ref()
                        .is_some_and(|notice| notice.progress.is_some())
                    {
                        game.scripts.state_mut().session_request = Some(SessionRequest::Leave);
                    }
                    self.show_notice(game, None);
                }
                HostRequest::Play(name) => self.choice = Some(name),
                HostRequest::Close => self.close(game),
                HostRequest::Set(setting) => {
                    self.settings.push(setting.clone());
                    apply(game, setting);
                }
                HostRequest::Quit => game.scripts.state_mut().wants_to_quit = true,
                HostRequest::Text(command) => {
                    game.act(|ui, world, _| ui.command_text_box(world, &command))
                }
            }
        }
        self.show(game);
    }

    fn is_drawn(&self) -> bool {
        self.showing.is_some() || !self.problems.is_empty()
    }

    /// Started if need be, and with the game's window, theme and language.
    fn prepare(&mut self, game: &Stage) -> Option<&mut Stage> {
        let started = self
            .stage
            .take()
            .map_or_else(|| start(game, self.log.clone()), Ok);
        let stage = self.stage.insert(
            started
                .map_err(|refusal| self.log.error(Side::Client, &refusal.to_string()))
                .ok()?,
        );

        stage.scripts.state_mut().network = game.scripts.state().network;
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

        let world = &game.scripts.state().world;
        stage
            .scripts
            .state_mut()
            .world
            .set_locale(world.translations().clone(), world.language().clone());

        let viewport = game.ui().window();
        if stage.ui().window() != viewport {
            stage.route(&InputEvent::Resized {
                size: viewport.size,
                scale: viewport.scale,
            });
        }
        Some(stage)
    }

    fn open(&mut self, game: &mut Stage, screen: Screen) {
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
        let view = HostView {
            showing: self.showing,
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
        if let Some(stage) = self.prepare(game) {
            stage.scripts.show_host(view);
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

fn start(game: &Stage, log: Rc<Log>) -> Result<Stage, Refusal> {
    let mut files = Files::default();
    for (name, source) in marquee_stdlib::HOST {
        files.insert(
            GamePath::parse(name).expect("a plain name"),
            source.as_bytes(),
        );
    }

    let mut state = State::new(Some(game.ui().sibling()), String::new());
    state.host_view = Some(HostView::default());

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

        let stage = start(&game, log.clone()).unwrap();
        let world = &stage.scripts.state().world;
        let menu = world.find_child(world.overlay(), "Menu", false).unwrap();

        assert_eq!(log.error_count(), 0);
        assert!(world.subtree(menu).count() <= 68);
    }
}
