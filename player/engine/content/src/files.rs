//! The list of a game's files, and reading them.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use marquee_world::did_you_mean;

use crate::path::is_ignored;
use crate::{ContentError, GamePath, Role};

const MAX_FILES: usize = 100_000;

#[derive(Clone, Debug)]
enum Source {
    Disk(PathBuf),
    Memory(Arc<[u8]>),
}

/// A game's files. Paths are looked up in this list and never handed to the system, so they
/// behave the same on every disk.
#[derive(Clone, Debug, Default)]
pub struct Files {
    sources: BTreeMap<GamePath, Source>,
    is_for_client: bool,
}

impl Files {
    pub fn from_folder(folder: &Path) -> Result<Self, ContentError> {
        let unreadable = |path: &Path, source| ContentError::Unreadable {
            path: path.to_owned(),
            source,
        };

        let top = folder.canonicalize().map_err(|e| unreadable(folder, e))?;
        let entries = walkdir::WalkDir::new(&top).min_depth(1).into_iter();
        let mut files = Self::default();

        for entry in entries.filter_entry(|e| !is_ignored(&e.file_name().to_string_lossy())) {
            let entry = entry.map_err(|error| unreadable(folder, error.into()))?;

            // A link counts only when it leads to a file of this game.
            let target = match entry.path_is_symlink() {
                true => entry.path().canonicalize().unwrap_or_default(),
                false => entry.path().to_owned(),
            };
            if !target.starts_with(&top) || !target.is_file() {
                continue;
            }

            let names = entry.path().iter().skip(top.iter().count());
            let names: Vec<_> = names.map(|name| name.to_string_lossy()).collect();
            if let Ok(path) = GamePath::parse(&names.join("/")) {
                files.sources.insert(path, Source::Disk(target));
            }

            if files.sources.len() > MAX_FILES {
                return Err(ContentError::TooManyFiles(folder.to_owned()));
            }
        }

        Ok(files)
    }

    /// Adds or replaces a file, in memory only.
    pub fn insert(&mut self, path: GamePath, bytes: &[u8]) {
        self.sources.insert(path, Source::Memory(bytes.into()));
    }

    /// The files that a client may have, even one in the server's own process.
    pub fn for_client(&self) -> Self {
        let mut files = self.clone();

        files.is_for_client = true;
        files.sources.retain(|path, _| !path.is_server_only());
        files
    }

    /// In path order.
    pub fn with_role(&self, role: Role) -> impl Iterator<Item = &GamePath> {
        (self.sources.keys()).filter(move |path| path.role() == Some(role))
    }

    /// The first of `path` with each of `endings` that is a file.
    pub fn find(&self, path: &GamePath, endings: &[&str]) -> Result<GamePath, ContentError> {
        let candidates: Vec<_> = endings.iter().map(|e| path.with_suffix(e)).collect();

        match candidates.iter().find(|c| self.sources.contains_key(c)) {
            Some(found) => Ok(found.clone()),
            None => Err(self.explain_miss(path, &candidates)),
        }
    }

    pub fn read(&self, path: &GamePath) -> Result<Vec<u8>, ContentError> {
        match self.sources.get(path) {
            Some(Source::Memory(bytes)) => Ok(bytes.to_vec()),
            Some(Source::Disk(file)) => {
                std::fs::read(file).map_err(|source| ContentError::Unreadable {
                    path: path.as_str().into(),
                    source,
                })
            }
            None => Err(self.explain_miss(path, std::slice::from_ref(path))),
        }
    }

    /// Reads UTF-8, or UTF-16 with a byte order mark.
    pub fn read_text(&self, path: &GamePath) -> Result<String, ContentError> {
        let bytes = self.read(path)?;
        let (text, _, is_malformed) = encoding_rs::UTF_8.decode(&bytes);

        if is_malformed {
            let lines = text.lines().take_while(|line| !line.contains('\u{FFFD}'));
            return Err(ContentError::Encoding {
                path: path.clone(),
                line: lines.count() + 1,
            });
        }

        Ok(text.into_owned())
    }

    fn explain_miss(&self, path: &GamePath, candidates: &[GamePath]) -> ContentError {
        if self.is_for_client && candidates.iter().any(GamePath::is_server_only) {
            return ContentError::ServerOnly(path.clone());
        }

        let known = || self.sources.keys().map(GamePath::as_str);
        let lowered: Vec<_> = candidates
            .iter()
            .map(|c| c.as_str().to_lowercase())
            .collect();

        let hint = match known().find(|known| lowered.contains(&known.to_lowercase())) {
            Some(twin) => format!("; the game has {twin} (paths match case)"),
            None => (candidates.first())
                .map_or_else(String::new, |likely| did_you_mean(likely.as_str(), known())),
        };

        ContentError::NotFound {
            path: path.to_string(),
            hint,
        }
    }
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    fn path(text: &str) -> GamePath {
        GamePath::parse(text).unwrap()
    }

    fn scripts(files: &Files) -> Vec<&str> {
        let scripts = files.with_role(Role::ClientScript);
        scripts.map(GamePath::as_str).collect()
    }

    #[test]
    fn litter_is_ignored_and_scripts_come_in_path_order() {
        let folder = tempfile::tempdir().unwrap();
        for name in [
            "b.client.luau",
            "a/z.client.lua",
            "._a.client.lua",
            ".git/c.client.lua",
            "__MACOSX/d.client.lua",
            "b.client.lua~",
        ] {
            let file = folder.path().join(name);
            fs::create_dir_all(file.parent().unwrap()).unwrap();
            fs::write(file, "").unwrap();
        }

        let files = Files::from_folder(folder.path()).unwrap();
        assert_eq!(scripts(&files), ["a/z.client.lua", "b.client.luau"]);
    }

    #[cfg(unix)]
    #[test]
    fn a_link_cannot_lead_out_of_the_game() {
        use std::os::unix::fs::symlink;

        let (game, elsewhere) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
        let secret = elsewhere.path().join("secret.client.lua");
        fs::write(&secret, "").unwrap();
        fs::write(game.path().join("real.lua"), "").unwrap();

        symlink(&secret, game.path().join("file.client.lua")).unwrap();
        symlink(elsewhere.path(), game.path().join("folder")).unwrap();
        symlink("real.lua", game.path().join("inside.client.lua")).unwrap();

        let files = Files::from_folder(game.path()).unwrap();
        assert_eq!(scripts(&files), ["inside.client.lua"]);
    }

    #[test]
    fn a_wrongly_cased_path_names_its_twin() {
        let mut files = Files::default();
        files.insert(path("assets/coin.png"), b"");

        assert_eq!(
            files
                .read(&path("assets/Coin.png"))
                .unwrap_err()
                .to_string(),
            "assets/Coin.png not found; the game has assets/coin.png (paths match case)"
        );
    }

    #[test]
    fn text_is_the_same_in_each_unicode_encoding() {
        let utf16 = "\u{FEFF}é".encode_utf16().flat_map(u16::to_le_bytes);
        let mut files = Files::default();

        for bytes in ["é".into(), "\u{FEFF}é".into(), utf16.collect::<Vec<u8>>()] {
            files.insert(path("a.lua"), &bytes);
            assert_eq!(files.read_text(&path("a.lua")).unwrap(), "é");
        }

        files.insert(path("a.lua"), b"fine\ncaf\xE9");
        let error = files.read_text(&path("a.lua")).unwrap_err().to_string();
        assert!(error.starts_with("a.lua:2: this is not UTF-8"), "{error}");
    }
}
