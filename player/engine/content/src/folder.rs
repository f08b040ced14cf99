//! Finding a game's files in a folder.

use std::borrow::Cow;
use std::path::{Path, PathBuf};

use crate::files::{Content, Source};
use crate::path::is_ignored;
use crate::{ContentError, Files, GamePath};

/// A file of this name marks a folder of the player's saves and keys, which is left out of a game.
pub const DATA_MARKER: &str = ".marquee-data";

impl Files {
    pub fn from_folder(folder: &Path) -> Result<Self, ContentError> {
        let top = folder
            .canonicalize()
            .map_err(|error| ContentError::unreadable(folder, error))?;
        let (mut files, mut bytes) = (Self::default(), 0);

        for (count, found) in scan(&top, &top).enumerate() {
            let (path, file) = found?;
            let content = Content::load(&path, file)?;

            bytes += content.size();
            crate::files::check_totals(folder, count + 1, bytes)?;
            files.apply((path, Some(content)));
        }
        Ok(files)
    }
}

/// Lists the game's files at or below `start`, each with its path on disk. `top` is the game's canonical
/// folder.
pub(crate) fn scan(
    top: &Path,
    start: &Path,
) -> impl Iterator<Item = Result<(GamePath, PathBuf), ContentError>> {
    let entries = walkdir::WalkDir::new(start)
        .follow_root_links(false)
        .into_iter();
    let entries = entries.filter_entry(|entry| {
        let is_left_out = is_ignored(&entry.file_name().to_string_lossy())
            || entry.file_type().is_dir() && is_data(entry.path());
        entry.depth() == 0 || !is_left_out
    });

    entries.filter_map(move |entry| {
        let entry = match entry {
            Ok(entry) => entry,
            Err(error) => {
                return Some(Err(ContentError::unreadable(
                    error.path().unwrap_or(top).to_owned(),
                    error.into(),
                )));
            }
        };

        // A symlink is included only if it resolves to a file of this game.
        let file = entry
            .path()
            .canonicalize()
            .ok()
            .filter(|file| file.starts_with(top) && file.is_file() && !is_in_data(top, file))?;
        Some(Ok((path_in_game(top, entry.path())?, file)))
    })
}

/// Converts a path on disk to a game path. `None` if the file is ignored or outside the game.
pub(crate) fn path_in_game(top: &Path, file: &Path) -> Option<GamePath> {
    let names = names_below(top, file)?;
    GamePath::parse(&names.join("/"))
        .ok()
        .filter(|_| !names.iter().any(|name| is_ignored(name)) && !is_in_data(top, file))
}

/// The names that lead from `top` down to `file`. `None` if the file is elsewhere.
pub(crate) fn names_below<'a>(top: &Path, file: &'a Path) -> Option<Vec<Cow<'a, str>>> {
    let below = file.strip_prefix(top).ok()?;
    Some(below.iter().map(|name| name.to_string_lossy()).collect())
}

fn is_data(folder: &Path) -> bool {
    folder.join(DATA_MARKER).exists()
}

fn is_in_data(top: &Path, file: &Path) -> bool {
    file.ancestors()
        .skip(1)
        .take_while(|folder| *folder != top && folder.starts_with(top))
        .any(is_data)
}

impl Content {
    /// Reads source files into memory at once, so that the running version survives a broken save. Other
    /// files stay on disk until needed.
    pub fn load(path: &GamePath, file: PathBuf) -> Result<Self, ContentError> {
        let unreadable = |error| ContentError::unreadable(path.as_str(), error);
        let size = file.metadata().map_err(unreadable)?.len();

        match path.is_source() && size <= crate::files::MAX_TEXT_BYTES {
            true => Ok(Self::from(&*std::fs::read(file).map_err(unreadable)?)),
            false => Ok(Self(Source::Disk(file, size))),
        }
    }
}
