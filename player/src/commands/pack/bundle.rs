//! A macOS bundle. The game is a resource, since `codesign` refuses an executable with bytes appended.

use std::io::{self, Write};
use std::path::Path;

use marquee_session::Game;
use plist::{Dictionary, Value};
use tempfile::NamedTempFile;

use super::output::{folder_of, new_temporary};
use crate::icon::Icon;
use marquee_playthrough::source::BUNDLED_GAME;

const EXECUTABLE: &str = "player";
const ICON: &str = "icon.icns";

/// Writes the bundle. It takes the place of an earlier one only once it is complete, and of nothing else.
pub(super) fn write(
    out: &Path,
    player: &[u8],
    zip: NamedTempFile,
    game: &Game,
    icon: Option<&Icon>,
) -> io::Result<()> {
    if out.exists() && !out.join(BUNDLED_GAME).is_file() {
        return Err(io::Error::other(
            "it is there already, and is not a packed game",
        ));
    }

    let scratch = tempfile::tempdir_in(folder_of(out))?;
    let (new, old) = (scratch.path().join("new"), scratch.path().join("old"));
    let [code, resources] = ["Contents/MacOS", "Contents/Resources"].map(|folder| new.join(folder));
    std::fs::create_dir_all(&code)?;
    std::fs::create_dir_all(&resources)?;

    let mut executable = new_temporary(&code, true)?;
    executable.write_all(player)?;
    executable.persist(code.join(EXECUTABLE))?;
    zip.persist(new.join(BUNDLED_GAME))?;
    icon.map_or(Ok(()), |icon| {
        std::fs::write(resources.join(ICON), icon.to_icns())
    })?;
    describe(game, icon.is_some())
        .to_file_xml(new.join("Contents/Info.plist"))
        .map_err(io::Error::other)?;

    if out.exists() {
        std::fs::rename(out, &old)?;
    }
    std::fs::rename(new, out).inspect_err(|_| drop(std::fs::rename(old, out)))
}

fn describe(game: &Game, has_icon: bool) -> Value {
    let manifest = game.manifest();
    let id = manifest.id.as_deref().unwrap_or(game.name());
    let id = id.replace(|c: char| !c.is_ascii_alphanumeric() && c != '.', "-");
    let id = if id.contains('.') {
        id
    } else {
        format!("marquee.{id}")
    };
    let version = manifest.version.as_deref().unwrap_or("1.0");

    let texts = [
        ("CFBundleDisplayName", game.name()),
        ("CFBundleExecutable", EXECUTABLE),
        ("CFBundleIdentifier", &id),
        ("CFBundleInfoDictionaryVersion", "6.0"),
        ("CFBundleName", game.name()),
        ("CFBundlePackageType", "APPL"),
        ("CFBundleShortVersionString", version),
        ("CFBundleVersion", version),
        ("LSApplicationCategoryType", "public.app-category.games"),
    ];
    let mut entries: Dictionary = texts
        .into_iter()
        .chain(has_icon.then_some(("CFBundleIconFile", ICON)))
        .collect();
    entries.insert("NSHighResolutionCapable".to_owned(), true.into());
    entries.into()
}
