//! `player new`.

use std::io::Write;
use std::path::Path;

use crate::arguments::New;
use marquee_playthrough::source::folder_name;
use marquee_playthrough::{Failure, print};

pub(crate) fn new(New { folder, template }: &New) -> Result<(), Failure> {
    let shown = folder.display();
    let cannot = |error| Failure::usage(format!("cannot make a game in {shown}: {error}"));

    // A fresh clone or repository holds only dot files, none of which is overwritten.
    std::fs::create_dir_all(folder).map_err(cannot)?;
    let mut names = folder
        .read_dir()
        .map_err(cannot)?
        .flatten()
        .map(|entry| entry.file_name());
    if names.any(|name| !name.to_string_lossy().starts_with('.')) {
        return Err(Failure::usage(format!(
            "{shown} is not empty; give a new or empty folder"
        )));
    }

    super::types::write_types(folder).map_err(cannot)?;

    for (path, bytes) in marquee_stdlib::template(&template.to_ascii_lowercase()) {
        let heading = if path == "game.toml" {
            manifest(&folder_name(folder))
        } else {
            String::new()
        };
        write_unless_there(&folder.join(path), &[heading.as_bytes(), bytes].concat())
            .map_err(cannot)?;
    }

    print(format_args!(
        "Made {shown}. To play it, and to test it:\n  player \"{shown}\"\n  player test \"{shown}\""
    ));
    Ok(())
}

fn manifest(name: &str) -> String {
    let words: Vec<_> = name
        .split(|c: char| !c.is_ascii_alphanumeric())
        .filter(|word| !word.is_empty())
        .collect();
    let id = if words.is_empty() {
        "game".to_owned()
    } else {
        words.join("-").to_lowercase()
    };
    let name = name
        .replace(char::is_control, " ")
        .replace('\\', "\\\\")
        .replace('"', "\\\"");

    format!("name = \"{name}\"\nid = \"{id:.128}\"\nversion = \"0.1.0\"\n\n")
}

fn write_unless_there(file: &Path, bytes: &[u8]) -> std::io::Result<()> {
    file.parent().map_or(Ok(()), std::fs::create_dir_all)?;

    match std::fs::File::create_new(file) {
        Err(error) if error.kind() == std::io::ErrorKind::AlreadyExists => Ok(()),
        created => created?.write_all(bytes),
    }
}
