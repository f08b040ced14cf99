//! What passes between a game and the shell: the player's own screens, such as the core menu.

use std::cell::RefCell;
use std::path::PathBuf;
use std::rc::Rc;
use std::sync::Arc;

use marquee_content::{Files, GamePath};
use marquee_ui::{TextCommand, TextField};
use marquee_world::{Language, Seconds, Side};

use crate::{ClientState, Network};

/// One of the shell's screens. A screen takes all input while it shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Screen {
    Menu,
    Keyboard,
    Welcome,
    /// A notice with no other screen behind it.
    Notice,
    Editor,
}

/// A card over whatever else is showing.
#[derive(Clone, Debug, PartialEq)]
pub struct Notice {
    pub heading: String,
    pub text: String,
    /// The progress of a join, from 0 to 1.
    pub progress: Option<f32>,
    /// The card has a box for a server's password.
    pub asks_password: bool,
}

/// An error that a script has raised.
#[derive(Clone, Debug, PartialEq)]
pub struct ScriptError {
    pub side: Side,
    /// It starts with the file and the line.
    pub message: String,
    /// A line for each call, innermost first.
    pub trace: String,
}

/// What one file's code has cost.
#[derive(Clone, Debug, PartialEq)]
pub struct ScriptCost {
    pub side: Side,
    pub path: String,
    /// For each tick or frame, once it is in [`Costs`].
    pub time: Seconds,
    pub bytes: usize,
}

/// What the game has cost lately, on both sides.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Costs {
    pub scripts: Vec<ScriptCost>,
    /// The mean length of the server's ticks, and the longest.
    pub tick: [Seconds; 2],
    pub ticks_a_second: f64,
}

/// A snapshot of the game's status, for the shell's scripts.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct ShellView {
    pub showing: Option<Screen>,
    pub is_inspecting: bool,
    /// Changes whenever any of the game's files does.
    pub files_revision: usize,
    /// Errors in the game's files, shown over everything else.
    pub problems: Vec<String>,
    pub errors: Vec<ScriptError>,
    /// The games that the welcome screen offers.
    pub games: Vec<String>,
    /// Whether a game can be dropped on the window.
    pub takes_drops: bool,
    pub title: String,
    pub is_paused: bool,
    pub may_pause: bool,
    /// Whether the inspector is holding the game still.
    pub is_frozen: bool,
    pub field: Option<TextField>,
    pub notice: Option<Notice>,
    pub network: Network,
    pub volume: f32,
    pub ui_scale: f32,
    pub is_fullscreen: bool,
    /// The game's language, which the shell's world follows.
    /// It is here so that a change notifies the shell.
    pub language: Language,
}

/// What the core menu can change.
#[derive(Clone, Debug, PartialEq)]
pub enum Setting {
    Volume(f32),
    UIScale(f32),
    Language(Language),
    Fullscreen(bool),
}

/// What the shell's scripts ask the session for.
#[derive(Clone, Debug, PartialEq)]
pub enum ShellRequest {
    Set(Setting),
    Close,
    Dismiss,
    StopInspecting,
    DismissErrors,
    Freeze(bool),
    /// Freezes the game, and runs it for one tick.
    Step,
    /// A line from the console.
    Run(Side, String),
    Quit,
    Text(TextCommand),
    Play(String),
    Password(String),
}

/// What the inspector and the editor work on.
#[derive(Clone)]
pub struct Inspected {
    pub client: Rc<RefCell<ClientState>>,
    /// All of the game's files, including the server-only ones.
    pub files: Arc<Files>,
    pub costs: Rc<RefCell<Costs>>,
    /// For the editor: the game's folder, and the file to open first.
    pub edited: Option<(PathBuf, GamePath)>,
}
