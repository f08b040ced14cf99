//! What a client starts with: its window, its speaker, and who the player is and what they have set.

use std::path::PathBuf;

use marquee_state::{Host, Network};
use marquee_ui::Viewport;
use marquee_world::{Language, Translations, UserId};

#[derive(Clone)]
pub struct Setup {
    pub host: Host,
    pub viewport: Viewport,
    /// Who they are to a server in the same process.
    pub user: UserId,
    pub name: String,
    /// The folder of the game's stores. With none, they are in memory.
    pub saves: Option<PathBuf>,
    pub may_network: bool,
    /// Whether F12 opens the inspector.
    pub may_inspect: bool,
    /// One that is about to be hosted on.
    pub port: Option<u16>,
    /// Why the player is back from a server.
    pub last_disconnection: Option<String>,
    pub is_audible: bool,
    pub is_fullscreen: bool,
    pub ui_scale: f32,
    /// From 0 to 1.
    pub volume: f32,
    /// One that has been asked for, whether or not the game has it.
    pub language: Option<Language>,
    /// Those that the system says its user reads, best first.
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
            may_inspect: false,
            port: None,
            last_disconnection: None,
            is_audible: false,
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
            None => Network::Barred,
        }
    }

    pub(crate) fn first_language(&self, table: &Translations) -> Language {
        self.language
            .clone()
            .unwrap_or_else(|| table.best_for(&self.system_languages))
    }
}
