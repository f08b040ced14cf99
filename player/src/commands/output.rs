//! Writing a file, so that the old one stays whole until the new one is.

use std::io;
use std::path::Path;

use tempfile::NamedTempFile;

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
