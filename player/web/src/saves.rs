//! What lasts across visits: the stores' entries, and the data folder's small files.

use std::path::Path;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use marquee_playthrough::{DataFolder, Failure};
use marquee_store::mirror;
use marquee_transport::Key;

use crate::protocol::Entry;

/// The data folder, in emscripten's file system.
pub(crate) const FOLDER: &str = "/data";

/// The key of an entry that holds a whole file. No key of a store's looks like this in base 64.
const WHOLE_FILE: &str = "*";

/// Puts back what earlier visits saved. Returns the player's key, if that is new.
pub(crate) fn restore(saved: Vec<Entry>) -> Result<Option<Entry>, Failure> {
    let decode = |text: &str| {
        BASE64_STANDARD
            .decode(text)
            .map_err(|error| format!("the browser's saves are damaged: {error}"))
    };

    for Entry { file, key, value } in saved {
        let (file, value) = (
            Path::new(FOLDER).join(file),
            decode(&value.unwrap_or_default())?,
        );
        match &*key {
            WHOLE_FILE => write(&file, &value)?,
            key => mirror::restore(file, decode(key)?, value),
        }
    }

    let key = Path::new(FOLDER).join(DataFolder::PLAYER_KEY);
    if key.exists() {
        return Ok(None);
    }
    write(&key, Key::new_file_text().as_bytes())?;
    Ok(of_file(&key))
}

pub(crate) fn of_file(file: &Path) -> Option<Entry> {
    entry(file, WHOLE_FILE.to_owned(), Some(std::fs::read(file).ok()?))
}

pub(crate) fn take_changes() -> impl Iterator<Item = Entry> {
    (mirror::take_changes().into_iter())
        .filter_map(|(file, key, value)| entry(&file, BASE64_STANDARD.encode(key), value))
}

fn entry(file: &Path, key: String, value: Option<Vec<u8>>) -> Option<Entry> {
    Some(Entry {
        file: file.strip_prefix(FOLDER).ok()?.to_str()?.to_owned(),
        key,
        value: value.map(|value| BASE64_STANDARD.encode(value)),
    })
}

fn write(file: &Path, bytes: &[u8]) -> std::io::Result<()> {
    std::fs::create_dir_all(file.parent().unwrap_or(file))?;
    std::fs::write(file, bytes)
}
