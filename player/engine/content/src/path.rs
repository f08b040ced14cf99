//! Game paths: separated by `/`, case-sensitive, and confined to the game.

use std::fmt;

use marquee_world::AssetKind;
use unicode_normalization::UnicodeNormalization;

use crate::ContentError;

/// The settings of Luau's tools. It is the one dotfile that is part of a game, for its aliases.
pub(crate) const LUAURC: &str = ".luaurc";

/// A path relative to the game's root, with no `.` or `..` in it.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct GamePath(String);

/// What a Luau file is for, going by its name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    ServerScript,
    ClientScript,
    Test,
    Module,
}

impl GamePath {
    pub fn parse(path: &str) -> Result<Self, ContentError> {
        Self::default().sibling(path)
    }

    /// Resolves `relative` against the folder that holds this file.
    pub fn sibling(&self, relative: &str) -> Result<Self, ContentError> {
        let outside = || ContentError::Outside(relative.to_owned());
        let has_drive = relative.as_bytes().get(1) == Some(&b':');

        if relative.starts_with('/') || has_drive {
            return Err(outside());
        }
        if relative.contains('\\') {
            return Err(ContentError::Backslash(relative.to_owned()));
        }

        let mut names: Vec<_> = self.0.split('/').collect();
        names.pop();

        for name in relative.split('/') {
            match name {
                "" | "." => {}
                ".." => drop(names.pop().ok_or_else(outside)?),
                name => names.push(name),
            }
        }

        // Normalise to NFC: macOS decomposes é into e and an accent, but scripts use the composed form.
        Ok(Self(names.join("/").nfc().collect()))
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }

    pub fn with_suffix(&self, suffix: &str) -> Self {
        Self(format!("{}{suffix}", self.0))
    }

    /// The file's role, or `None` if it is not Luau. Case is ignored, so that `Shop.Server.lua` is never
    /// sent to clients.
    pub fn role(&self) -> Option<Role> {
        let name = self.0.to_ascii_lowercase();
        let stem = name.strip_suffix(".lua").or(name.strip_suffix(".luau"))?;

        Some(match stem.rsplit_once('.') {
            Some((_, "server")) => Role::ServerScript,
            Some((_, "client")) => Role::ClientScript,
            Some((_, "test")) => Role::Test,
            _ => Role::Module,
        })
    }

    /// Whether the file is Luau or a data file, as opposed to an asset.
    pub fn is_source(&self) -> bool {
        let name = self.0.to_ascii_lowercase();
        self.role().is_some()
            || name.ends_with(".ron")
            || self.name() == LUAURC
            || ["game.toml", "locales.csv"].contains(&&*name)
    }

    /// Whether the file is the one that a `require` of its folder gives.
    pub fn is_init(&self) -> bool {
        matches!(self.name(), "init.lua" | "init.luau")
    }

    fn name(&self) -> &str {
        self.0.rsplit('/').next().unwrap_or_default()
    }

    /// Whether the file, as an image, is Aseprite's own or the JSON that it exports.
    pub fn is_aseprite(&self) -> bool {
        self.ends_in(&["aseprite", "ase", "json"])
    }

    pub fn is_font(&self) -> bool {
        self.ends_in(&["ttf", "otf", "ttc", "otc"])
    }

    pub fn is_sound(&self) -> bool {
        self.ends_in(&[
            "wav", "ogg", "oga", "mp3", "flac", "m4a", "aac", "aif", "aiff", "caf", "webm", "mka",
        ])
    }

    /// What a property could use the file as, going by its name.
    pub fn asset_kind(&self) -> Option<AssetKind> {
        match () {
            () if self.ends_in(&["png", "jpg", "jpeg", "webp", "aseprite", "ase"]) => {
                Some(AssetKind::Image)
            }
            () if self.ends_in(&["wgsl"]) => Some(AssetKind::Shader),
            () if self.ends_in(&["tmx", "tmj", "ldtk"]) => Some(AssetKind::Map),
            () if self.ends_in(&["gltf", "glb"]) => Some(AssetKind::Mesh),
            () => self.is_font().then_some(AssetKind::Font),
        }
    }

    pub(crate) fn ends_in(&self, endings: &[&str]) -> bool {
        let own = self
            .name()
            .rsplit_once('.')
            .map_or("", |(_, ending)| ending);
        endings
            .iter()
            .any(|ending| own.eq_ignore_ascii_case(ending))
    }

    /// Whether only `player test` uses the file.
    pub fn is_for_tests(&self) -> bool {
        self.role() == Some(Role::Test) || self.is_in("tests/snapshots")
    }

    pub fn is_in(&self, folder: &str) -> bool {
        self.0
            .strip_prefix(folder)
            .is_some_and(|rest| rest.starts_with('/'))
    }

    /// Whether the file is withheld from clients: anything in a `server` folder, a server script, or a
    /// stray copy of one, such as `a.server (1).lua` or `a.server.lua.old`.
    pub fn is_server_only(&self) -> bool {
        let path = self.0.to_ascii_lowercase();
        let (folders, name) = path.rsplit_once('/').unwrap_or(("", &path));
        let is_servers = name
            .split(".server")
            .skip(1)
            .any(|rest| !rest.starts_with(char::is_alphabetic) && rest.contains(".lua"));

        is_servers && !matches!(self.role(), Some(Role::ClientScript | Role::Test))
            || folders.split('/').any(|folder| folder == "server")
    }
}

/// Whether a file or folder name is left out of a game: dotfiles, type definitions, backups and OS litter.
pub(crate) fn is_ignored(name: &str) -> bool {
    const BACKUP_ENDINGS: [&str; 5] = ["~", ".bak", ".orig", ".swp", ".tmp"];

    name.starts_with('.') && name != LUAURC
        || name.ends_with(".d.luau")
        || matches!(name, "__MACOSX" | "Thumbs.db" | "desktop.ini")
        || name.starts_with('#') && name.ends_with('#')
        || name.contains("___jb_")
        || BACKUP_ENDINGS.iter().any(|ending| name.ends_with(ending))
}

impl fmt::Display for GamePath {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn path(text: &str) -> GamePath {
        GamePath::parse(text).unwrap()
    }

    #[test]
    fn a_relative_path_starts_at_the_files_folder() {
        let script = path("ui/hud/bar.client.lua");

        assert_eq!(script.sibling("./x").unwrap(), path("ui/hud/x"));
        assert_eq!(script.sibling("../../lib//y").unwrap(), path("lib/y"));
    }

    #[test]
    fn no_path_leaves_the_game() {
        for outside in ["../x", "a/../../x", "/etc/passwd", "C:/x", "C:\\x"] {
            let error = GamePath::parse(outside).unwrap_err();
            assert!(matches!(error, ContentError::Outside(_)), "{outside}");
        }
    }

    #[test]
    fn server_files_are_known_in_any_case() {
        for secret in ["a.server.lua", "A.Server.LUAU", "x/SERVER/y/map.png"] {
            assert!(path(secret).is_server_only(), "{secret}");
        }
        for public in ["server.lua", "servers/list.lua", "assets/server"] {
            assert!(!path(public).is_server_only(), "{public}");
        }
    }
}
