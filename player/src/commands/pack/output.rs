//! Writing a zip or a fused executable.

use std::io::{self, BufWriter, Seek};
use std::path::Path;

use marquee_content::{GamePath, write_trailer, write_zip};
use marquee_native::interrupt;
use marquee_session::Game;
use tempfile::NamedTempFile;

pub(super) use crate::commands::output::{folder_of, keep, new_temporary};

/// Zips the files into a temporary file beside `out`.
pub(super) fn zip(out: &Path, game: &Game, paths: &[&GamePath]) -> io::Result<NamedTempFile> {
    std::fs::create_dir_all(folder_of(out))?;

    let mut zip = new_temporary(folder_of(out), false)?;
    let bar = crate::progress::bar(
        "Packing",
        paths.iter().map(|path| game.files().size(path)).sum(),
    );
    write_zip(
        game.files(),
        paths.iter().copied(),
        game.name(),
        BufWriter::new(&mut zip),
        |bytes| {
            bar.inc(bytes);
            if interrupt::is_requested() {
                Err(std::io::Error::other("interrupted"))
            } else {
                Ok(())
            }
        },
    )?;
    bar.finish_and_clear();

    Ok(zip)
}

pub(super) fn fuse(
    out: &Path,
    mut player: &[u8],
    mut zip: NamedTempFile,
) -> io::Result<NamedTempFile> {
    let mut executable = new_temporary(folder_of(out), true)?;
    zip.rewind()?;

    let start = io::copy(&mut player, &mut executable)?;
    let end = start + io::copy(&mut zip, &mut executable)?;
    write_trailer(&mut executable, start..end)?;
    Ok(executable)
}
