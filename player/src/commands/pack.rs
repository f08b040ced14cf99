//! `player pack`.

use std::io::{BufWriter, Seek};
use std::path::Path;

use indicatif::HumanBytes;
use marquee_content::{GamePath, find_fused_game, is_executable, write_trailer, write_zip};
use marquee_native::interrupt;
use marquee_session::Game;

use crate::arguments::Pack;
use crate::failure::{Failure, print, say};
use crate::source::{Source, playable};

pub(crate) fn pack(arguments: &Pack) -> Result<(), Failure> {
    let (source, out) = (Source::at(&arguments.game)?, &arguments.out);
    let game = playable(source.open()?)?;
    super::check::report_problems(&game)?;

    let runtime = match &arguments.runtime {
        Some(file) => Some(read_runtime(file)?),
        None if arguments.exe => Some(read_runtime(&std::env::current_exe()?)?),
        None => None,
    };

    // When a game is packed into its own folder, leave out the previous output.
    let is_output = |path: &GamePath| game.files().is_packed_game(path);
    let paths: Vec<_> = game
        .files()
        .paths()
        .filter(|path| !path.is_for_tests() && !is_output(path))
        .collect();
    if source
        .folder()
        .zip(out.canonicalize().ok())
        .is_some_and(|(folder, out)| {
            game.files()
                .paths()
                .filter(|path| !is_output(path))
                .any(|path| {
                    folder
                        .join(path.as_str())
                        .canonicalize()
                        .is_ok_and(|file| file == out)
                })
        })
    {
        return Err(Failure::usage(format!(
            "{} is one of the game's own files",
            out.display()
        )));
    }

    let misleading = if runtime.is_some() { "zip" } else { "exe" };
    if out
        .extension()
        .is_some_and(|ending| ending.eq_ignore_ascii_case(misleading))
    {
        let (made, other) = if runtime.is_some() {
            ("an executable", "without")
        } else {
            ("a zip", "with")
        };
        say(format_args!(
            "warning: {} will be {made}, whatever its name; try it {other} --exe",
            out.display()
        ));
    }

    let bytes = write_atomically(out, runtime.as_deref(), &game, &paths)
        .map_err(|error| format!("cannot write {}: {error}", out.display()))?;
    print(format_args!(
        "Packed {} files into {} ({})",
        paths.len(),
        out.display(),
        HumanBytes(bytes)
    ));
    Ok(())
}

/// Reads a player executable, without any game that is fused into it.
fn read_runtime(file: &Path) -> Result<Vec<u8>, Failure> {
    let mut bytes = std::fs::read(file)
        .map_err(|error| Failure::usage(format!("cannot read {}: {error}", file.display())))?;
    if !is_executable(&bytes) {
        return Err(Failure::usage(format!(
            "{} is not an executable; --runtime takes a player",
            file.display()
        )));
    }

    bytes.truncate(find_fused_game(file)?.map_or(usize::MAX, |zip| zip.start as usize));
    Ok(bytes)
}

/// Writes the packed game, replacing the old file only once the new one is complete. Returns its size.
fn write_atomically(
    out: &Path,
    runtime: Option<&[u8]>,
    game: &Game,
    paths: &[&GamePath],
) -> std::io::Result<u64> {
    let folder = out
        .parent()
        .filter(|folder| !folder.as_os_str().is_empty())
        .unwrap_or(Path::new("."));
    std::fs::create_dir_all(folder)?;

    let mut zip = new_temporary(folder, false)?;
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

    let mut finished = match runtime {
        None => zip,
        Some(mut runtime) => {
            let mut executable = new_temporary(folder, true)?;
            zip.rewind()?;

            let start = std::io::copy(&mut runtime, &mut executable)?;
            let end = start + std::io::copy(&mut zip, &mut executable)?;
            write_trailer(&mut executable, start..end)?;
            executable
        }
    };

    finished.as_file().sync_all()?;
    let size = finished.seek(std::io::SeekFrom::End(0))?;
    finished.persist(out)?;
    Ok(size)
}

/// Creates a temporary file. Its name starts with a dot, so a game running in the folder ignores it.
fn new_temporary(
    folder: &Path,
    #[cfg_attr(not(unix), allow(unused_variables))] is_executable: bool,
) -> std::io::Result<tempfile::NamedTempFile> {
    #[cfg_attr(not(unix), allow(unused_mut))]
    let mut builder = tempfile::Builder::new();
    #[cfg(unix)]
    builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(
        if is_executable { 0o777 } else { 0o666 },
    ));

    builder.tempfile_in(folder)
}
