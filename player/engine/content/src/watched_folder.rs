//! The file system's events for one folder, and noticing when another folder takes its place.

use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, channel};
use std::time::Instant;

use notify::{Config, Event, RecommendedWatcher, RecursiveMode, Watcher as _};
use same_file::Handle;

use crate::ContentError;

pub(crate) struct WatchedFolder {
    /// The folder's canonical path.
    pub top: PathBuf,
    pub events: Receiver<(Instant, Event)>,
    /// Holding the folder open keeps a new one from being given its inode.
    handle: Handle,
    _watcher: RecommendedWatcher,
}

impl WatchedFolder {
    pub(crate) fn open(folder: &Path) -> Result<Self, ContentError> {
        let unreadable = |error| ContentError::unreadable(folder, error);
        let top = folder.canonicalize().map_err(unreadable)?;
        let handle = Handle::from_path(&top).map_err(unreadable)?;
        let (sender, events) = channel();

        let on_event = move |event: notify::Result<Event>| {
            let _ = event.map(|event| sender.send((Instant::now(), event)));
        };
        let unwatchable =
            |error: notify::Error| ContentError::Unwatchable(folder.to_owned(), error.to_string());
        let config = Config::default().with_follow_symlinks(false);
        let mut watcher = RecommendedWatcher::new(on_event, config).map_err(unwatchable)?;
        watcher
            .watch(&top, RecursiveMode::Recursive)
            .map_err(unwatchable)?;

        Ok(Self {
            top,
            events,
            handle,
            _watcher: watcher,
        })
    }

    /// The folder to watch instead, if `path` now leads to another or this one has moved.
    pub(crate) fn successor(&self, path: &Path) -> Option<Self> {
        let top = path.canonicalize().ok().or_else(|| self.moved_to())?;
        let is_same = top == self.top && Handle::from_path(&top).ok()? == self.handle;

        (!is_same).then(|| Self::open(&top).ok())?
    }

    #[cfg(target_os = "linux")]
    fn moved_to(&self) -> Option<PathBuf> {
        use std::os::fd::AsRawFd;

        std::fs::canonicalize(format!("/proc/self/fd/{}", self.handle.as_raw_fd())).ok()
    }

    #[cfg(not(target_os = "linux"))]
    fn moved_to(&self) -> Option<PathBuf> {
        None
    }
}
