//! Finding the players for other systems, and for the web.

use std::path::PathBuf;

use marquee_playthrough::Failure;

/// The file of a system's folder, as in `windows/player.exe`. `cure` is another way to get it.
pub(crate) fn find(system: &str, name: &str, cure: &str) -> Result<PathBuf, Failure> {
    let runtimes = match std::env::var_os("MARQUEE_RUNTIMES").filter(|folder| !folder.is_empty()) {
        Some(folder) => folder.into(),
        None => std::env::current_exe()?.with_file_name("runtimes"),
    };

    let file = runtimes.join(system).join(name);
    match file.is_file() {
        true => Ok(file),
        false => Err(Failure::usage(format!(
            "there is no player at {}; name a runtimes folder that has it in MARQUEE_RUNTIMES, {cure}",
            file.display()
        ))),
    }
}
