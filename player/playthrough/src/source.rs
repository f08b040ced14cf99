//! Where a game comes from.

use std::path::{Path, PathBuf};

use marquee_content::{Files, GamePath, Packed, Watcher, find_fused_game};
use marquee_session::Game;
use marquee_world::did_you_mean;

use crate::failure::Failure;

/// A built-in game's folder under `games/`, a path inside it, and that file's contents.
pub type BuiltInFile = (&'static str, &'static str, &'static [u8]);

/// Where a macOS bundle has its game.
pub const BUNDLED_GAME: &str = "Contents/Resources/game.zip";

#[derive(Clone)]
pub enum Source {
    Folder(PathBuf),
    /// A zip, or an executable with one fused into it.
    Packed(PathBuf),
    BuiltIn(&'static [BuiltInFile]),
}

impl Source {
    /// `commands` are what a path that is not there may be a misspelling of.
    pub fn at(path: &Path, commands: &[&str]) -> Result<Self, Failure> {
        let shown = path.display();
        let is_part_of_a_game =
            GamePath::parse(&path.file_name().unwrap_or_default().to_string_lossy())
                .is_ok_and(|name| name.is_source());

        if path.join(BUNDLED_GAME).is_file() {
            Ok(Self::Packed(path.join(BUNDLED_GAME)))
        } else if path.is_dir() {
            Ok(Self::Folder(path.to_owned()))
        } else if !path.is_file() {
            let hint = did_you_mean(&path.to_string_lossy(), commands.iter().copied());
            Err(Failure::usage(format!(
                "there is no folder or zip {shown}{hint}"
            )))
        } else if is_part_of_a_game {
            Err(Failure::usage(format!(
                "{shown} is one file of a game; give the folder that holds it"
            )))
        } else {
            Ok(Self::Packed(path.to_owned()))
        }
    }

    /// The game that is fused into this executable, or is a resource of its bundle.
    pub fn fused() -> Result<Option<Self>, Failure> {
        let executable = std::env::current_exe()?;
        if let Some(game) = bundle_of(&executable)
            .map(|bundle| bundle.join(BUNDLED_GAME))
            .filter(|game| game.is_file())
        {
            return Ok(Some(Self::Packed(game)));
        }

        Ok(find_fused_game(&executable)?.map(|_| Self::Packed(executable)))
    }

    pub(crate) fn name(&self) -> Option<String> {
        Some(self.open().ok()?.name().to_owned())
    }

    pub fn folder(&self) -> Option<&Path> {
        if let Self::Folder(folder) = self {
            Some(folder)
        } else {
            None
        }
    }

    pub fn open(&self) -> Result<Game, Failure> {
        Ok(match self {
            Self::Folder(folder) => Game::new(&folder_name(folder), Files::from_folder(folder)?),
            Self::Packed(file) => {
                let Packed { files, name, .. } = Packed::open(file)?;
                Game::new(
                    &name.unwrap_or_else(|| {
                        file.file_stem()
                            .unwrap_or_default()
                            .to_string_lossy()
                            .into()
                    }),
                    files,
                )
            }
            Self::BuiltIn(listed) => {
                let mut files = Files::default();
                for (_, path, bytes) in *listed {
                    files.insert(GamePath::parse(path)?, bytes);
                }
                Game::new(listed.first().map_or("", |file| file.0), files)
            }
        })
    }

    /// Opens the game and, if it is a folder and the system allows, watches it for changes.
    pub fn open_watched(&self) -> Result<(Game, Option<Watcher>), Failure> {
        Ok(
            match self.folder().map(|folder| (folder, Watcher::start(folder))) {
                Some((folder, Ok((watcher, files)))) => {
                    (Game::new(&folder_name(folder), files), Some(watcher))
                }
                Some((_, Err(error))) => {
                    let game = self.open()?;
                    crate::failure::say(format_args!("warning: saves will not reload: {error}"));
                    (game, None)
                }
                None => (self.open()?, None),
            },
        )
    }
}

pub fn playable(game: Game) -> Result<Game, Failure> {
    match game.is_playable() {
        true => Ok(game),
        false => Err(format!(
            "{} has nothing to run; add a file whose name ends in .client.lua or .server.lua",
            game.name()
        )
        .into()),
    }
}

/// The bundle whose `Contents/MacOS` or `Contents/Resources` holds a file.
fn bundle_of(file: &Path) -> Option<&Path> {
    file.ancestors()
        .nth(2)
        .filter(|folder| folder.ends_with("Contents"))?
        .parent()
}

/// What a person knows a packed game as, before it has been opened: its file's name, or its bundle's.
pub fn packed_name(file: &Path) -> String {
    bundle_of(file)
        .unwrap_or(file)
        .file_stem()
        .unwrap_or_default()
        .to_string_lossy()
        .into_owned()
}

pub fn folder_name(folder: &Path) -> String {
    folder
        .canonicalize()
        .unwrap_or_default()
        .file_name()
        .unwrap_or_default()
        .to_string_lossy()
        .into_owned()
}
