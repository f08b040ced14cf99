//! Zipped games: reads a zip made by any tool, and writes reproducible ones.

use std::fs::File;
use std::io::{BufReader, Read, Seek, SeekFrom, Take, Write};
use std::path::Path;
use std::sync::{Arc, Mutex};

use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, DateTime, System, ZipArchive, ZipWriter};

use crate::files::{Content, Source, check_totals};
use crate::path::is_ignored;
use crate::{ContentError, Files, GamePath};

/// A packed game's zip comment is this prefix, the format version, a line feed, and the game's name.
const COMMENT_PREFIX: &str = "Marquee game, format ";
const FORMAT: u32 = 1;

/// The comment of a site's zip, which marks it as the output of `player pack`.
pub const SITE_COMMENT: &str = "Marquee site";

/// Standard top-level folders of a game, which are never stripped as a wrapper folder.
const GAMES_OWN_FOLDERS: [&str; 5] = ["assets", "prefabs", "scenes", "server", "themes"];

const ALREADY_COMPRESSED: [&str; 8] = [
    ".png", ".jpg", ".jpeg", ".webp", ".ogg", ".mp3", ".flac", ".m4a",
];

pub(crate) type Archive = Arc<Mutex<ZipArchive<Take<BufReader<File>>>>>;

/// A game in a zip, or fused into an executable.
pub struct Packed {
    pub files: Files,
    /// The name of the folder that the game was packed from, if known.
    pub name: Option<String>,
    /// Whether `player pack` made the zip.
    pub is_from_pack: bool,
}

impl Packed {
    pub fn open(file: &Path) -> Result<Self, ContentError> {
        let mut archive = open_archive(file)?;
        let name = read_comment(file, archive.comment())?;
        check_totals(file, archive.len() / 4, 0)?;

        let mut entries = list(file, &mut archive)?;
        let bytes = entries
            .iter()
            .fold(0, |sum: u64, entry| sum.saturating_add(entry.size));
        check_totals(file, entries.len(), bytes)?;

        let is_from_pack = name.is_some() || archive.comment() == SITE_COMMENT.as_bytes();
        let name = name.or_else(|| unwrap_top_folder(&mut entries));
        let (archive, mut files) = (Arc::new(Mutex::new(archive)), Files::default());

        for Entry { path, index, size } in entries {
            files.apply((
                path,
                Some(Content(Source::Zip(archive.clone(), index, size))),
            ));
        }
        Ok(Self {
            files,
            name,
            is_from_pack,
        })
    }
}

struct Entry {
    path: GamePath,
    index: usize,
    size: u64,
}

fn open_archive(file: &Path) -> Result<ZipArchive<Take<BufReader<File>>>, ContentError> {
    let unreadable = |error| ContentError::unreadable(file, error);
    let mut reader = BufReader::new(File::open(file).map_err(unreadable)?);

    let mut magic = [0; 2];
    let is_zip = reader.read_exact(&mut magic).is_ok() && magic == *b"PK";
    let whole = 0..reader.seek(SeekFrom::End(0)).map_err(unreadable)?;
    let range = if is_zip {
        whole
    } else {
        crate::find_fused_game(file)?.unwrap_or(whole)
    };

    reader
        .seek(SeekFrom::Start(range.start))
        .map_err(unreadable)?;
    ZipArchive::new(reader.take(range.end - range.start)).map_err(|error| broken(file, error))
}

/// The game's name, from a comment that [`write_zip`] wrote.
fn read_comment(file: &Path, comment: &[u8]) -> Result<Option<String>, ContentError> {
    let comment = String::from_utf8_lossy(comment);
    let Some((format, name)) = comment
        .strip_prefix(COMMENT_PREFIX)
        .and_then(|rest| rest.split_once('\n'))
    else {
        return Ok(None);
    };

    match format.parse::<u32>() {
        Ok(..=FORMAT) => Ok(Some(name.to_owned())),
        _ => Err(ContentError::TooNew(file.to_owned())),
    }
}

fn list(
    file: &Path,
    archive: &mut ZipArchive<impl Read + Seek>,
) -> Result<Vec<Entry>, ContentError> {
    let mut entries = Vec::new();

    for index in 0..archive.len() {
        let listed = archive
            .name_for_index(index)
            .transpose()
            .map_err(|error| broken(file, error))?;
        let listed = listed.unwrap_or_default().into_owned();
        let entry = archive
            .by_index_raw(index)
            .map_err(|error| broken(file, error))?;

        // macOS writes UTF-8 names without setting the UTF-8 flag, and PowerShell has written backslashes.
        let name = str::from_utf8(entry.name_raw())
            .unwrap_or(&listed)
            .replace('\\', "/");
        if name.ends_with('/') || entry.is_symlink() {
            continue;
        }

        let path = GamePath::parse(&name)?;
        if !path.as_str().split('/').any(is_ignored) {
            entries.push(Entry {
                path,
                index,
                size: entry.size(),
            });
        }
    }
    Ok(entries)
}

/// Strips a wrapper folder that holds every entry, as zipping from a file manager leaves, and returns
/// its name.
fn unwrap_top_folder(entries: &mut [Entry]) -> Option<String> {
    let top = entries.first()?.path.as_str().split_once('/')?.0.to_owned();
    let inside = entries.iter().map(|entry| {
        GamePath::parse(entry.path.as_str().strip_prefix(&top)?.strip_prefix('/')?).ok()
    });
    let inside: Vec<_> = inside
        .collect::<Option<_>>()
        .filter(|_| !GAMES_OWN_FOLDERS.contains(&&*top.to_lowercase()))?;

    for (entry, path) in entries.iter_mut().zip(inside) {
        entry.path = path;
    }
    unwrap_top_folder(entries).or(Some(top))
}

/// Unpacks one entry, failing if it exceeds its declared `size`, which the limits were checked against.
pub(crate) fn copy_entry(
    archive: &Archive,
    index: usize,
    size: u64,
    out: &mut dyn Write,
) -> std::io::Result<()> {
    let mut archive = archive
        .lock()
        .unwrap_or_else(|poisoned| poisoned.into_inner());
    let mut entry = archive.by_index(index)?;

    std::io::copy(&mut entry.by_ref().take(size), out)?;
    match entry.read(&mut [0])? {
        0 => Ok(()),
        _ => Err(std::io::Error::other(
            "it unpacks to more than the zip says",
        )),
    }
}

/// Writes a reproducible zip: no byte depends on the time or the machine. `progress` is called with each
/// file's size once the file is written, and may abort with an error.
pub fn write_zip<'a>(
    files: &Files,
    paths: impl Iterator<Item = &'a GamePath>,
    name: &str,
    out: impl Write + Seek,
    mut progress: impl FnMut(u64) -> std::io::Result<()>,
) -> std::io::Result<()> {
    let mut zip = ZipWriter::new(out);
    zip.set_comment(format!("{COMMENT_PREFIX}{FORMAT}\n{name}"))?;

    for path in paths {
        let (size, lowered) = (files.size(path), path.as_str().to_lowercase());
        let is_compressed = ALREADY_COMPRESSED
            .iter()
            .any(|ending| lowered.ends_with(ending));

        let options = SimpleFileOptions::default()
            .compression_method(if is_compressed {
                CompressionMethod::Stored
            } else {
                CompressionMethod::Deflated
            })
            .last_modified_time(DateTime::default())
            .system(System::Unix)
            .unix_permissions(0o644)
            .large_file(size > u64::from(u32::MAX) / 2);

        zip.start_file(path.as_str(), options)?;
        files.copy(path, &mut zip).map_err(std::io::Error::other)?;
        progress(size)?;
    }
    zip.finish()?.flush()
}

fn broken(file: &Path, error: zip::result::ZipError) -> ContentError {
    ContentError::NotAZip(file.to_owned(), error.to_string())
}
