//! Where saves, keys and downloads are kept.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use marquee_content::DATA_MARKER;
use marquee_session::Game;
use marquee_transport::{Cache, JoinOptions, JoinedServer, Key};

use crate::failure::{Failure, say};
use crate::source::Source;

pub struct DataFolder {
    root: PathBuf,
    is_given: bool,
    /// The server's key, if it is not the one in this folder.
    pub key_file: Option<PathBuf>,
}

impl DataFolder {
    pub const PLAYER_KEY: &str = "player.key";

    /// Sets up the data folder. Call it before reading the game, so that a data folder inside the game's
    /// is marked as not part of the game.
    pub fn new(given: Option<&Path>, source: Option<&Source>) -> Result<Self, Failure> {
        let root = given
            .map(Path::to_owned)
            .or_else(|| {
                std::env::var_os("MARQUEE_DATA")
                    .filter(|folder| !folder.is_empty())
                    .map(PathBuf::from)
            })
            .or_else(|| Some(dirs::data_dir()?.join("marquee")));
        let root = root.ok_or_else(|| {
            Failure::usage("this system has no data folder; name one with --data")
        })?;

        let game = source
            .and_then(Source::folder)
            .and_then(|folder| folder.canonicalize().ok());
        let is_in_game = game
            .zip(root.canonicalize().ok())
            .is_some_and(|(game, root)| root.starts_with(game));

        if root
            .read_dir()
            .map_or(true, |mut entries| entries.next().is_none())
        {
            // Ignore a failure here: whatever later writes to the folder reports it.
            let _ = std::fs::create_dir_all(&root)
                .and_then(|()| std::fs::write(root.join(DATA_MARKER), ""));
        } else if is_in_game && !root.join(DATA_MARKER).exists() {
            return Err(Failure::usage(format!(
                "{} holds files of the game, which are given to clients; give --data a new folder",
                root.display()
            )));
        }
        Ok(Self {
            root,
            is_given: given.is_some(),
            key_file: None,
        })
    }

    /// The game's saves folder, named by its `id`.
    /// Without an `id` it is named after the game, unless `--data` was given.
    pub fn saves_of(&self, game: &Game) -> PathBuf {
        let name = || {
            format!(
                "{:.64}",
                game.name().replace(|c: char| !c.is_alphanumeric(), "-")
            )
        };

        match &game.manifest().id {
            Some(id) => self.root.join("games").join(id),
            None if self.is_given => self.root.join("unnamed"),
            None => self.root.join("unnamed").join(name()),
        }
    }

    pub fn log_of(&self, packed_name: &str) -> PathBuf {
        self.root.join("logs").join(format!("{packed_name}.log"))
    }

    pub fn saves_of_server(&self, joined: &JoinedServer) -> PathBuf {
        self.root.join("servers").join(&joined.scope)
    }

    pub fn server_key(&self) -> std::io::Result<Key> {
        Key::load(
            self.key_file
                .as_ref()
                .unwrap_or(&self.root.join("server.key")),
        )
    }

    /// It comes from the environment, since any user of a machine can read a command line.
    pub fn password() -> Option<String> {
        let password = std::env::var_os("MARQUEE_PASSWORD").filter(|password| !password.is_empty());
        password.map(|password| password.to_string_lossy().into_owned())
    }

    /// Loads the player's identity key. On an unwritable disk it falls back to a temporary key, so the
    /// player has a new identity on each launch.
    pub fn player_key(&self) -> std::io::Result<Key> {
        Key::load(&self.root.join(Self::PLAYER_KEY)).or_else(|error| match error.kind() {
            ErrorKind::InvalidData => Err(error),
            _ => {
                say(format_args!("warning: {error}; your UserId will not last"));
                Ok(Key::temporary())
            }
        })
    }

    pub fn options(&self, key: Key, name: String) -> JoinOptions {
        JoinOptions {
            key,
            name,
            pins: self.root.join("pins"),
            cache: Cache(self.root.join("cache")),
            password: Self::password(),
            link: None,
            referral: None,
        }
    }
}
