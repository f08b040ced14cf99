//! The state that a VM's Rust functions share.

use std::cell::{Cell, OnceCell, RefCell, RefMut};
use std::collections::HashMap;
use std::rc::Rc;
use std::sync::Arc;

use marquee_content::{Files, GamePath};
use marquee_state::{ClientState, GameState, Host, Inspected, Request, ShellView, SideState};
use marquee_world::{GameError, Side};

use crate::entity::{Handles, Polled};
use crate::raw::{Bytecode, Ref, Stack};
use crate::testing::CaseState;
use crate::{Log, Program};

pub(crate) struct Context {
    pub state: SideState,
    pub side: Side,
    pub host: Host,
    pub program: Program,
    pub log: Arc<Log>,
    /// The files that scripts are loaded from.
    pub files: RefCell<Arc<Files>>,
    /// The bytecode of scripts that run once for each of many entities.
    pub bytecode: RefCell<HashMap<GamePath, Rc<Bytecode>>>,
    /// The late globals that each file assigns, by its path.
    pub own_globals: RefCell<HashMap<String, Vec<&'static str>>>,
    pub handles: RefCell<Handles>,
    pub polled: RefCell<Vec<Polled>>,
    pub case: RefCell<CaseState>,
    /// Whether a script is connected to `Session.Disconnected`.
    pub has_disconnect_listener: Cell<bool>,
    /// The game's state as the shell's scripts see it. A game's own scripts cannot reach this or
    /// `inspected`.
    pub shell_view: RefCell<ShellView>,
    pub inspected: RefCell<Option<Inspected>>,
    /// The runtime's modules, by name.
    pub modules: OnceCell<Ref>,
    /// The functions of the runtime that Rust calls.
    pub entry_points: OnceCell<Ref>,
    /// The methods of every entity.
    pub methods: OnceCell<Ref>,
}

impl Context {
    pub(crate) fn new(
        state: SideState,
        program: Program,
        files: Arc<Files>,
        log: Arc<Log>,
    ) -> Self {
        let host = state.game().host.clone();

        Self {
            side: state.side(),
            state,
            host,
            program,
            log,
            files: RefCell::new(files),
            bytecode: RefCell::default(),
            own_globals: RefCell::default(),
            handles: RefCell::default(),
            polled: RefCell::default(),
            case: RefCell::default(),
            has_disconnect_listener: Cell::default(),
            shell_view: RefCell::default(),
            inspected: RefCell::default(),
            modules: OnceCell::new(),
            entry_points: OnceCell::new(),
            methods: OnceCell::new(),
        }
    }
}

/// Access to the side's state. Each borrow must end before a script is called.
impl<'a> Stack<'a> {
    #[inline]
    pub(crate) fn game(&self) -> std::cell::Ref<'a, GameState> {
        self.context.state.game()
    }

    #[inline]
    pub(crate) fn game_mut(&self) -> RefMut<'a, GameState> {
        self.context.state.game_mut()
    }

    /// Borrows the client's state. On the server, fails with an error that names `what` as client only.
    #[inline]
    pub(crate) fn client(&self, what: &str) -> Result<RefMut<'a, ClientState>, GameError> {
        self.context.state.client(what)
    }

    pub(crate) fn request(&self, request: Request) {
        self.game_mut().requests.push(request);
    }
}
