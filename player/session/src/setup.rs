//! A client's starting configuration: window, audio, and the player's identity and settings.

use std::path::PathBuf;

use marquee_audio::Output;
use marquee_replication::Conditions;
use marquee_state::{Host, Network};
use marquee_ui::Viewport;
use marquee_world::{Language, Translations, UserId};

#[derive(Clone)]
pub struct Setup {
    pub host: Host,
    pub viewport: Viewport,
    /// The player's ID on a server in the same process.
    pub user: UserId,
    pub name: String,
    /// The folder for the game's stores. If None, they are kept in memory.
    pub saves: Option<PathBuf>,
    pub may_network: bool,
    /// Whether the server runs on a thread of its own, so that it can tick while the window is stalled.
    pub detaches_server: bool,
    /// The delay and loss to simulate between this client and its server.
    pub link: Option<Conditions>,
    /// Whether F12 opens the inspector.
    pub may_inspect: bool,
    /// The port that the game is about to listen on, if any.
    pub port: Option<u16>,
    /// Why the player was disconnected from the last server.
    pub last_disconnection: Option<String>,
    /// Whether a file can be dropped on the window.
    pub takes_drops: bool,
    pub sound: Output,
    pub is_fullscreen: bool,
    pub ui_scale: f32,
    /// The player's volume, from 0 to 1.
    pub volume: f32,
    /// The language explicitly requested, whether or not the game is translated into it.
    pub language: Option<Language>,
    /// The user's system languages, most preferred first.
    pub system_languages: Vec<Language>,
}

impl Setup {
    /// A silent client with no network, whose stores are in memory.
    pub fn new(host: Host, viewport: Viewport) -> Self {
        Self {
            host,
            viewport,
            user: UserId(1),
            name: "Player1".to_owned(),
            saves: None,
            may_network: false,
            detaches_server: false,
            link: None,
            may_inspect: false,
            port: None,
            last_disconnection: None,
            takes_drops: false,
            sound: Output::Silent,
            is_fullscreen: false,
            ui_scale: 1.0,
            volume: 1.0,
            language: None,
            system_languages: vec![Language::default()],
        }
    }

    pub(crate) fn network(&self) -> Network {
        match self.port {
            Some(port) => Network::Listening(port),
            None if self.may_network => Network::Solo,
            None => Network::Disabled,
        }
    }

    pub(crate) fn first_language(&self, table: &Translations) -> Language {
        self.language
            .clone()
            .unwrap_or_else(|| table.best_for(&self.system_languages))
    }
}
