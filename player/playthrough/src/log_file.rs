//! A packed game's log file. Started from an icon, the game has no terminal to speak to.

use std::fs::{File, OpenOptions};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use marquee_session::Log;

/// A log that passes this becomes the old log, and a new one begins.
const MAX_BYTES: u64 = 4 << 20;

static LOG: Mutex<Option<LogFile>> = Mutex::new(None);

struct LogFile {
    path: PathBuf,
    file: File,
    bytes: u64,
}

impl LogFile {
    fn open(path: PathBuf) -> std::io::Result<Self> {
        if path.metadata().is_ok_and(|data| data.len() > MAX_BYTES) {
            std::fs::rename(&path, path.with_extension("old.log"))?;
        }

        let file = OpenOptions::new().create(true).append(true).open(&path)?;
        Ok(Self {
            bytes: file.metadata()?.len(),
            path,
            file,
        })
    }
}

fn lock() -> MutexGuard<'static, Option<LogFile>> {
    LOG.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Copies all that the player prints from now on to `path`. A game whose log cannot be written runs on.
pub fn start(path: &Path) {
    let _ = path.parent().map(std::fs::create_dir_all);
    *lock() = LogFile::open(path.to_owned()).ok();

    write(&format!(
        "--- {}, player {} on {}\n",
        time::UtcDateTime::now().truncate_to_second(),
        env!("CARGO_PKG_VERSION"),
        std::env::consts::OS
    ));
    Log::copy_to(write);

    let report = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        write(&format!("{panic}\n"));
        report(panic);
    }));
}

pub fn write(lines: &str) {
    let mut log = lock();

    if let Some(full) = log.take_if(|log| log.bytes > MAX_BYTES) {
        *log = LogFile::open(full.path).ok();
    }
    if let Some(log) = &mut *log {
        let _ = log.file.write_all(lines.as_bytes());
        log.bytes += lines.len() as u64;
    }
}

pub fn path() -> Option<PathBuf> {
    lock().as_ref().map(|log| log.path.clone())
}
