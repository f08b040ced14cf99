//! What a VM's Rust functions work on.

use std::cell::{OnceCell, RefCell};
use std::collections::{HashMap, HashSet};
use std::rc::Rc;
use std::sync::Arc;
use std::time::Duration;

use marquee_audio::Sounds;
use marquee_content::{Files, GamePath, Library, Problem};
use marquee_input::InputState;
use marquee_physics::Simulation;
use marquee_store::Store;
use marquee_ui::{Ui, Work};
use marquee_world::{EventTables, GameError, Language, Seconds, Side, UserId, World, bail};

use crate::entity::{Handles, Polled};
use crate::raw::{Bytecode, Ref};
use crate::services::Placements;
use crate::testing::CaseState;
use crate::{Log, Network, SessionRequest, ShellRequest, ShellView, Subject};

/// One side of a game, which its scripts and its session take turns to change.
pub struct State {
    pub world: World,
    pub tables: EventTables,
    /// None on the server.
    pub ui: Option<Ui>,
    /// None on a client.
    pub simulation: Option<Simulation>,
    pub input: InputState,
    pub sounds: Sounds,
    pub store: Store,
    pub network: Network,
    pub last_disconnection: Option<String>,
    pub(crate) library: Arc<Library>,
    pub(crate) placements: Placements,
    /// False on a client that has joined another's game.
    pub may_open_scenes: bool,

    pub time: Seconds,
    pub server_time: Seconds,

    pub profile: Profile,

    /// What scripts have asked the session for.
    pub title: String,
    pub is_fullscreen: bool,
    pub wants_to_quit: bool,
    pub next_scene: Option<String>,
    pub session_request: Option<SessionRequest>,
    pub(crate) hears_disconnection: bool,
    /// The files that were to be run, and did not compile.
    pub broken: Vec<Problem>,
    pub kicks: Vec<(UserId, String)>,
    /// A strength from 0 to 1, and how long it lasts.
    pub rumble: Option<(f32, Seconds)>,
    /// None for a game's own scripts.
    pub shell_view: Option<ShellView>,
    pub shell_requests: Vec<ShellRequest>,
    pub subject: Option<Subject>,
    /// The editor has no watchdog: once stopped, it could neither save nor close.
    pub may_run_long: bool,
    /// It runs no script, and opens no scene.
    pub(crate) is_inert: bool,
}

/// What the last frame or tick cost.
#[derive(Clone, Copy, Debug, Default)]
pub struct Profile {
    pub script: Duration,
    pub passes: Work,
    pub draw_calls: usize,
    pub bytes_received: usize,
}

impl State {
    /// A client has a UI, and the server none.
    pub fn new(ui: Option<Ui>, title: String) -> Self {
        let side = if ui.is_some() {
            Side::Client
        } else {
            Side::Server
        };

        Self {
            world: World::new(side),
            tables: EventTables::new(side),
            ui,
            input: InputState::default(),
            time: Seconds::default(),
            server_time: Seconds::default(),
            simulation: (side == Side::Server).then(Simulation::default),
            profile: Profile::default(),
            title,
            is_fullscreen: false,
            sounds: Sounds::default(),
            wants_to_quit: false,
            library: Arc::default(),
            placements: Placements::default(),
            may_open_scenes: true,
            next_scene: None,
            session_request: None,
            hears_disconnection: false,
            store: Store::default(),
            network: Network::default(),
            last_disconnection: None,
            broken: Vec::new(),
            kicks: Vec::new(),
            rumble: None,
            shell_view: None,
            shell_requests: Vec::new(),
            subject: None,
            may_run_long: false,
            is_inert: false,
        }
    }

    pub fn set_language(&mut self, language: Language) {
        self.world
            .set_locale(self.world.translations().clone(), language);
    }

    pub fn ui_scale(&self) -> f32 {
        self.ui.as_ref().map_or(1.0, Ui::scale)
    }

    /// Makes the input's context and polling follow whether a modal is up.
    pub fn follow_modal(&mut self) {
        self.input
            .set_modal(self.ui.as_ref().is_some_and(|ui| ui.modal().is_some()));
    }

    /// `what` is the thing that needs them, for the server's refusal.
    #[inline]
    pub(crate) fn ui_and_world(&mut self, what: &str) -> Result<(&mut Ui, &mut World), GameError> {
        match &mut self.ui {
            Some(ui) => Ok((ui, &mut self.world)),
            None => {
                bail!("{what} is only for client scripts: the server never lays out or takes input")
            }
        }
    }
}

pub(crate) struct Context {
    pub side: Side,
    /// Never borrowed while a script runs.
    pub state: Rc<RefCell<State>>,
    pub files: RefCell<Rc<Files>>,
    /// That of scripts which run once for each of many entities.
    pub bytecode: RefCell<HashMap<GamePath, Rc<Bytecode>>>,
    pub compiled_natively: RefCell<HashSet<GamePath>>,
    pub log: Rc<Log>,

    pub handles: RefCell<Handles>,
    pub polled: RefCell<Vec<Polled>>,
    pub case: RefCell<CaseState>,

    /// The runtime's modules, by the path that they require one another by.
    pub modules: OnceCell<Ref>,
    /// The functions of the runtime that Rust calls.
    pub entry_points: OnceCell<Ref>,
    /// The methods of every entity.
    pub methods: OnceCell<Ref>,
}

impl Context {
    pub(crate) fn new(state: State, files: Rc<Files>, log: Rc<Log>) -> Self {
        Self {
            side: state.world.side(),
            state: Rc::new(RefCell::new(state)),
            files: RefCell::new(files),
            bytecode: RefCell::default(),
            compiled_natively: RefCell::default(),
            log,
            handles: RefCell::default(),
            polled: RefCell::default(),
            case: RefCell::default(),
            modules: OnceCell::new(),
            entry_points: OnceCell::new(),
            methods: OnceCell::new(),
        }
    }
}
