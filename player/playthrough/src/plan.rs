//! What a host asks for, read and not yet started.

use std::net::SocketAddr;
use std::path::PathBuf;

use marquee_content::{GamePath, Manifest, Watcher};
use marquee_replication::Conditions;
use marquee_session::{Game, Host, Setup};
use marquee_transport::{Key, clean_name};
use marquee_ui::Viewport;
use marquee_world::Language;

use crate::source::{Source, playable};
use crate::{DataFolder, Failure};

#[derive(Clone, Default)]
pub struct Options {
    pub name: Option<String>,
    /// The data folder, if it is not the system's.
    pub data: Option<PathBuf>,
    pub locale: Option<Language>,
    /// The user's languages, most preferred first, as the system names them.
    pub system_languages: Vec<String>,
    /// The bad link to simulate.
    pub link: Option<Conditions>,
    /// How many frames to run before ending.
    pub frames: Option<u64>,
    /// Whether the run is automated, so that nobody can give a password or pick another game.
    pub is_unattended: bool,
    /// The games on the welcome screen. With None there is no such screen, and losing the server ends the run.
    pub welcome: Option<Vec<Source>>,
}

pub struct Plan {
    pub options: Options,
    /// The game to run, if any.
    pub(crate) opened: Option<Opened>,
    pub(crate) data: DataFolder,
    pub(crate) key: Key,
    pub host: Option<SocketAddr>,
    pub join: Option<String>,
    /// The scene or prefab to open the editor on, in place of playing.
    pub edited: Option<GamePath>,
}

pub(crate) type Opened = (Source, Game, Option<Watcher>);

impl Plan {
    pub fn new(source: Option<Source>, options: Options) -> Result<Self, Failure> {
        Self::of(open(source)?, options)
    }

    pub fn of(opened: Option<Opened>, options: Options) -> Result<Self, Failure> {
        let source = opened.as_ref().map(|(source, ..)| source);
        let data = DataFolder::new(options.data.as_deref(), source)?;

        Ok(Self {
            options,
            opened,
            edited: None,
            key: data.player_key()?,
            data,
            host: None,
            join: None,
        })
    }

    pub fn game(&self) -> Option<&Game> {
        self.opened.as_ref().map(|(_, game, _)| game)
    }

    pub fn manifest(&self) -> Manifest {
        // The editor's window ignores the game's manifest.
        (self.game().filter(|_| self.edited.is_none()))
            .map(|game| game.manifest().clone())
            .unwrap_or_default()
    }

    /// The initial client setup, with audio and fullscreen still off.
    pub fn setup(&self, host: Host, viewport: Viewport) -> Setup {
        let languages = self
            .options
            .system_languages
            .iter()
            .filter_map(|tag| Language::parse(tag).ok());

        Setup {
            language: self.options.locale.clone(),
            system_languages: languages.chain([Language::default()]).collect(),
            user: self.key.user(),
            name: clean_name(self.options.name.as_deref().unwrap_or_default()),
            may_network: true,
            detaches_server: true,
            link: self.options.link,
            ..Setup::new(host, viewport)
        }
    }
}

pub(crate) fn open(source: Option<Source>) -> Result<Option<Opened>, Failure> {
    let open = |source: Source| {
        let (game, watcher) = source.open_watched()?;
        Ok((source, playable(game)?, watcher))
    };
    source.map(open).transpose()
}
