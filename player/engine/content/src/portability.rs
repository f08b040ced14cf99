//! File names that are fine here, and would be lost when a game's folder or zip is opened on Windows or macOS.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use crate::folder::names_below;
use crate::path::is_ignored;
use crate::{Files, GamePath};

const DEVICES: [&str; 6] = ["con", "prn", "aux", "nul", "conin$", "conout$"];

impl Files {
    /// A warning for each file or folder that Windows cannot hold, or that differs from another only in case.
    pub fn unportable_names(&self) -> Vec<String> {
        let with_folders = self.paths().flat_map(|path| {
            let path = path.as_str();
            path.match_indices('/')
                .map(|(at, _)| &path[..at])
                .chain([path])
        });
        let (mut warnings, mut seen) = (Vec::new(), BTreeMap::new());

        for path in with_folders.collect::<BTreeSet<_>>() {
            let (folder, name) = path.rsplit_once('/').unwrap_or(("", path));

            if let Some(cause) = why_windows_refuses(name) {
                warnings.push(format!(
                    "{} is not a name that Windows can hold: {cause}",
                    path.escape_debug()
                ));
            }
            if let Some(twin) = seen.insert((folder, name.to_lowercase()), path) {
                warnings.push(format!(
                    "{twin} and {path} differ only in case, so Windows and macOS take them for one"
                ));
            }
        }
        warnings
    }
}

/// A warning for each file of a game's folder that is left out, since Windows would take its name for a path.
pub fn left_out_names(folder: &Path) -> impl Iterator<Item = String> {
    let entries = walkdir::WalkDir::new(folder)
        .min_depth(1)
        .sort_by_file_name()
        .into_iter();
    let entries = entries.filter_entry(|entry| !is_ignored(&entry.file_name().to_string_lossy()));

    entries
        .flatten()
        .filter(|entry| entry.file_type().is_file())
        .filter_map(move |entry| {
            let path = names_below(folder, entry.path())?.join("/");

            GamePath::parse(&path).err().map(|_| {
                format!(
                    "{path} is left out of the game, since Windows cannot hold a name with \\ or :"
                )
            })
        })
}

/// The rules are those of Microsoft's "Naming Files, Paths, and Namespaces".
fn why_windows_refuses(name: &str) -> Option<String> {
    let stem = name
        .split('.')
        .next()
        .unwrap_or_default()
        .trim_end()
        .to_lowercase();
    let port = stem.strip_prefix("com").or(stem.strip_prefix("lpt"));
    let is_port =
        port.is_some_and(|number| number.chars().count() == 1 && "123456789¹²³".contains(number));

    if let Some(character) = name.chars().find(|&c| c < ' ' || "<>:\"|?*".contains(c)) {
        Some(format!("it has {character:?}"))
    } else if name.ends_with(['.', ' ']) {
        Some("it ends in a dot or a space".to_owned())
    } else {
        (is_port || DEVICES.contains(&&*stem))
            .then(|| format!("{} is a device's name", stem.to_uppercase()))
    }
}

#[cfg(test)]
mod tests {
    use crate::{Files, GamePath};

    #[test]
    fn each_name_that_would_be_lost_warns_once() {
        let mut files = Files::default();
        for path in [
            "Art/a.png",
            "art/a.png",
            "aux/a.lua",
            "aux/b.lua",
            "com10.lua",
            "console.lua",
            "LPT1.tar.gz",
            "notes.",
            "what?.png",
        ] {
            files.insert(GamePath::parse(path).unwrap(), b"");
        }

        assert_eq!(
            files.unportable_names(),
            [
                "LPT1.tar.gz is not a name that Windows can hold: LPT1 is a device's name",
                "Art and art differ only in case, so Windows and macOS take them for one",
                "aux is not a name that Windows can hold: AUX is a device's name",
                "notes. is not a name that Windows can hold: it ends in a dot or a space",
                "what?.png is not a name that Windows can hold: it has '?'",
            ]
        );
    }
}
