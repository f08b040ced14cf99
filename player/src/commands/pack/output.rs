//! Writing a zip or a fused executable, so that the old output stays whole until the new one is.

use std::io::{self, BufWriter, Seek};
use std::path::Path;

use marquee_content::{GamePath, write_trailer, write_zip};
use marquee_native::interrupt;
use marquee_session::Game;
use tempfile::NamedTempFile;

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

/// Puts a finished file in place, and returns its size.
pub(super) fn keep(finished: NamedTempFile, out: &Path) -> io::Result<u64> {
    finished.as_file().sync_all()?;
    Ok(finished.persist(out)?.metadata()?.len())
}

pub(super) fn folder_of(out: &Path) -> &Path {
    (out.parent().filter(|folder| !folder.as_os_str().is_empty())).unwrap_or(Path::new("."))
}

/// Creates a temporary file. Its name starts with a dot, so a game running in the folder ignores it.
pub(super) fn new_temporary(
    folder: &Path,
    #[cfg_attr(not(unix), allow(unused_variables))] is_executable: bool,
) -> io::Result<NamedTempFile> {
    #[cfg_attr(not(unix), allow(unused_mut))]
    let mut builder = tempfile::Builder::new();
    #[cfg(unix)]
    builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(
        if is_executable { 0o777 } else { 0o666 },
    ));

    builder.tempfile_in(folder)
}
