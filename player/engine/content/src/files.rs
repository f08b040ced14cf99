//! The list of a game's files, and reading them.

use std::collections::BTreeMap;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use marquee_world::did_you_mean;

use crate::archive::{Archive, copy_entry};
use crate::{ContentError, GamePath, Role};

const MAX_FILES: usize = 100_000;
const MAX_BYTES: u64 = 4 << 30;
const MAX_ASSET_BYTES: u64 = 1 << 30;
pub(crate) const MAX_TEXT_BYTES: u64 = 64 << 20;

/// Where a file's bytes are. The `u64` of `Disk` and `Zip` is the size in bytes.
#[derive(Clone)]
pub(crate) enum Source {
    Memory(Arc<[u8]>),
    Disk(PathBuf, u64),
    Zip(Archive, usize, u64),
}

/// A handle to one file's contents.
#[derive(Clone)]
pub struct Content(pub(crate) Source);

/// A path and its new contents, or `None` if the file was deleted.
pub type Change = (GamePath, Option<Content>);

impl From<&[u8]> for Content {
    fn from(bytes: &[u8]) -> Self {
        Self(Source::Memory(bytes.into()))
    }
}

impl Content {
    pub(crate) fn size(&self) -> u64 {
        match self.0 {
            Source::Memory(ref bytes) => bytes.len() as u64,
            Source::Disk(_, size) | Source::Zip(_, _, size) => size,
        }
    }

    pub(crate) fn copy(&self, out: &mut dyn Write) -> std::io::Result<()> {
        match &self.0 {
            Source::Memory(bytes) => out.write_all(bytes),
            Source::Disk(file, _) => std::io::copy(&mut std::fs::File::open(file)?, out).map(drop),
            Source::Zip(archive, index, size) => copy_entry(archive, *index, *size, out),
        }
    }
}

/// Checks a game's file count and total size against the limits.
pub fn check_totals(game: &Path, files: usize, bytes: u64) -> Result<(), ContentError> {
    match () {
        () if files > MAX_FILES => Err(ContentError::TooManyFiles(game.to_owned())),
        () if bytes > MAX_BYTES => Err(ContentError::TooManyBytes(game.to_owned())),
        () => Ok(()),
    }
}

/// A game's files. Paths are looked up in this list and never passed to the OS, so they behave the same
/// on every file system.
#[derive(Clone, Default)]
pub struct Files {
    sources: BTreeMap<GamePath, Content>,
    /// The manifest's `[assets]`: paths by decimal ID.
    pub asset_ids: BTreeMap<String, GamePath>,
    /// The manifest's `[sheets]`: each sprite sheet's columns and rows.
    pub sheets: BTreeMap<GamePath, glam::Vec2>,
    /// The manifest's `[slices]`: each image's nine-slice borders.
    pub slices: BTreeMap<GamePath, marquee_world::Rect>,
    is_for_client: bool,
}

impl Files {
    /// Whether a name is for one of the player's own images, which no game has a file for.
    pub fn is_built_in(name: &str) -> bool {
        ["@pixel/", "@key/", "@button/"]
            .iter()
            .any(|start| name.starts_with(start))
    }

    /// Adds or replaces a file, in memory only.
    pub fn insert(&mut self, path: GamePath, bytes: &[u8]) {
        self.apply((path, Some(bytes.into())));
    }

    /// Adds, replaces or removes a file, and returns the change that undoes this one.
    pub fn apply(&mut self, (path, content): Change) -> Change {
        let old = match content {
            Some(content) => self.sources.insert(path.clone(), content),
            None => self.sources.remove(&path),
        };
        (path, old)
    }

    /// Every file's path, sorted.
    pub fn paths(&self) -> impl Iterator<Item = &GamePath> {
        self.sources.keys()
    }

    pub fn contains(&self, path: &GamePath) -> bool {
        self.sources.contains_key(path)
    }

    /// A file's size in bytes, or 0 if it is missing.
    pub fn size(&self, path: &GamePath) -> u64 {
        self.sources.get(path).map_or(0, Content::size)
    }

    pub(crate) fn contents(&self) -> impl Iterator<Item = (&GamePath, &Content)> {
        self.sources.iter()
    }

    /// A copy without the server-only files, for any client, even one in the server's own process.
    pub fn for_client(&self) -> Self {
        let mut files = self.clone();

        files.is_for_client = true;
        files.sources.retain(|path, _| !path.is_server_only());
        files
    }

    /// The Luau files with that role, in path order.
    pub fn with_role(&self, role: Role) -> impl Iterator<Item = &GamePath> {
        (self.sources.keys()).filter(move |path| path.role() == Some(role))
    }

    /// Tries `path` with each of `endings` appended, and returns the first file that exists.
    pub fn find(&self, path: &GamePath, endings: &[&str]) -> Result<GamePath, ContentError> {
        let candidates: Vec<_> = endings.iter().map(|e| path.with_suffix(e)).collect();

        match candidates.iter().find(|c| self.sources.contains_key(c)) {
            Some(found) => Ok(found.clone()),
            None => Err(self.explain_miss(path, &candidates)),
        }
    }

    /// The file that a property such as `Image` or `Font` names, by its path or by a decimal ID.
    pub fn locate(&self, name: &str) -> Result<GamePath, ContentError> {
        if let Some(path) = self.asset_ids.get(name) {
            return self.find(path, &[""]);
        } else if name.is_empty() || !name.bytes().all(|byte| byte.is_ascii_digit()) {
            return self.find(&GamePath::parse(name)?, &[""]);
        }

        let stem = GamePath::parse(&format!("assets/{name}"))?;
        let (first, after_last) = (stem.with_suffix("."), stem.with_suffix("/"));
        match self.sources.range(first..after_last).next() {
            Some((path, _)) => Ok(path.clone()),
            None => self.find(&stem, &[".png"]),
        }
    }

    /// Whether the file is the output of `player pack`. Such a file contains the server's scripts.
    pub fn is_packed_game(&self, path: &GamePath) -> bool {
        let Some(Content(Source::Disk(file, _))) = self.sources.get(path) else {
            return false;
        };

        let mut start = [0; 4];
        let has_start = std::fs::File::open(file)
            .and_then(|mut file| std::io::Read::read_exact(&mut file, &mut start))
            .is_ok();
        has_start
            && (start.starts_with(b"PK") || crate::is_executable(&start))
            && crate::Packed::open(file).is_ok_and(|packed| packed.is_from_pack)
    }

    /// Whether clients are given the file. Zips and packed games could contain the server's scripts.
    pub fn is_public(&self, path: &GamePath) -> bool {
        !path.is_server_only()
            && !path.is_for_tests()
            && !path.ends_in(&["zip"])
            && !self.is_packed_game(path)
    }

    /// The files under a folder, at any depth. The empty path is the game's own folder.
    pub fn under<'a>(&'a self, folder: &'a GamePath) -> impl Iterator<Item = &'a GamePath> {
        let is_top = folder.as_str().is_empty();
        let first = folder.with_suffix(if is_top { "" } else { "/" });

        self.sources
            .range(first..)
            .map(|(path, _)| path)
            .take_while(move |path| is_top || path.is_in(folder.as_str()))
    }

    /// A copy that holds only `path`, for another thread to read.
    pub fn only(&self, path: &GamePath) -> Self {
        let mut files = Self::default();
        files.apply((path.clone(), self.sources.get(path).cloned()));
        files
    }

    pub fn read(&self, path: &GamePath) -> Result<Vec<u8>, ContentError> {
        let limit = if path.is_source() {
            MAX_TEXT_BYTES
        } else {
            MAX_ASSET_BYTES
        };
        if self.size(path) > limit {
            return Err(ContentError::FileTooLarge(path.clone(), limit >> 20));
        }

        let mut bytes = Vec::new();
        self.copy(path, &mut bytes).map(|()| bytes)
    }

    pub(crate) fn copy(&self, path: &GamePath, out: &mut dyn Write) -> Result<(), ContentError> {
        match self.sources.get(path) {
            Some(content) => content
                .copy(out)
                .map_err(|error| ContentError::unreadable(path.as_str(), error)),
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
