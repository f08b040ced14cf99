//! Watches a game's folder, and debounces file system events into one change per save.

use std::collections::BTreeMap;
use std::hash::{DefaultHasher, Hasher};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use notify::event::{AccessKind, AccessMode, CreateKind, ModifyKind};
use notify::{Event, EventKind};

use crate::files::Source;
use crate::watched_folder::WatchedFolder;
use crate::{Change, Content, ContentError, Files, GamePath, folder};

/// The debounce interval: saves no farther apart than this form one batch.
const DEBOUNCE: Duration = Duration::from_millis(15);

/// How long to wait on a missing, empty or still open file, which may be halfway through a save.
const PARTIAL_SAVE_TIMEOUT: Duration = Duration::from_millis(400);

/// How often to check that the game's path still leads to the folder that is watched.
const FOLDER_CHECK_INTERVAL: Duration = Duration::from_millis(200);

/// Whether the OS reports that a writer has closed a file. Only Linux does.
const HAS_CLOSE_EVENTS: bool = cfg!(target_os = "linux");

struct PendingFile {
    last_event: Instant,
    is_being_written: bool,
}

impl PendingFile {
    fn closed(last_event: Instant) -> Self {
        Self {
            last_event,
            is_being_written: false,
        }
    }
}

pub struct Watcher {
    /// The game's path as it was given, with its links unresolved.
    path: PathBuf,
    folder: WatchedFolder,
    last_folder_check: Instant,
    pending: BTreeMap<PathBuf, PendingFile>,
    /// The times of the first and latest events of the current batch.
    batch: Option<(Instant, Instant)>,
    /// Each file's hash as last reported. An asset has none until its first file system event.
    known: BTreeMap<GamePath, Option<u64>>,
}

impl Watcher {
    /// Starts watching, and then reads the folder, in that order so that no save is missed.
    pub fn start(folder: &Path) -> Result<(Self, Files), ContentError> {
        let watched = WatchedFolder::open(folder)?;
        let path =
            std::path::absolute(folder).map_err(|error| ContentError::unreadable(folder, error))?;

        let files = Files::from_folder(folder)?;
        let known = files
            .contents()
            .map(|(path, content)| (path.clone(), hash_in_memory(content)))
            .collect();

        Ok((
            Self {
                path,
                folder: watched,
                last_folder_check: Instant::now(),
                pending: BTreeMap::new(),
                batch: None,
                known,
            },
            files,
        ))
    }

    /// The files whose content has changed, once they have settled.
    pub fn take_changes(&mut self) -> Vec<Change> {
        while let Ok((when, event)) = self.folder.events.try_recv() {
            self.note(when, event);
        }
        if self.last_folder_check.elapsed() >= FOLDER_CHECK_INTERVAL {
            self.follow_folder();
        }

        // A game whose folder has gone runs on as it is, until there is one again.
        if self.pending.is_empty() || !self.folder.top.is_dir() {
            self.batch = None;
            return Vec::new();
        }

        // Cap the wait, so that a continuously written file, such as a log, cannot delay the others.
        if self.batch.is_some_and(|(began, grew)| {
            grew.elapsed() < DEBOUNCE && began.elapsed() < PARTIAL_SAVE_TIMEOUT
        }) {
            return Vec::new();
        }
        self.batch = None;

        let mut changes = Vec::new();
        let files: Vec<_> = self.pending.keys().cloned().collect();
        for file in files {
            let pending = &self.pending[&file];
            let data = file.metadata().ok();
            let is_whole = data
                .as_ref()
                .is_some_and(|data| data.is_dir() || data.len() > 0 && !pending.is_being_written);
            let is_just_opened =
                pending.is_being_written && data.is_some_and(|data| data.len() == 0);
            let has_timed_out =
                !is_just_opened && pending.last_event.elapsed() >= PARTIAL_SAVE_TIMEOUT;

            if is_whole || has_timed_out {
                self.pending.remove(&file);
                self.examine(&file, !is_whole, &mut changes);
            }
        }
        changes
    }

    fn follow_folder(&mut self) {
        let now = Instant::now();
        self.last_folder_check = now;
        let Some(folder) = self.folder.successor(&self.path) else {
            return;
        };

        // An asset is read from its place on disk, which is new even if its bytes are not.
        for (_, hash) in self.known.iter_mut().filter(|(path, _)| !path.is_source()) {
            *hash = None;
        }
        self.pending = [(folder.top.clone(), PendingFile::closed(now))].into();
        (self.folder, self.batch) = (folder, Some((now, now)));
    }

    fn note(&mut self, when: Instant, event: Event) {
        let is_being_written = match event.kind {
            EventKind::Access(AccessKind::Close(AccessMode::Write)) => false,
            // Ignore reads, which the player itself causes by reloading.
            EventKind::Access(_) => return,
            EventKind::Create(CreateKind::File) | EventKind::Modify(ModifyKind::Data(_)) => {
                HAS_CLOSE_EVENTS
            }
            _ => false,
        };
        // Changing a file's times or mode does not finish a save.
        let keeps_state = matches!(event.kind, EventKind::Modify(ModifyKind::Metadata(_)));

        let everything = event.need_rescan().then(|| self.folder.top.clone());
        for file in event.paths.into_iter().chain(everything) {
            if folder::path_in_game(&self.folder.top, &file).is_some() {
                let was_being_written = self
                    .pending
                    .get(&file)
                    .is_some_and(|old| old.is_being_written);
                let is_being_written = is_being_written || keeps_state && was_being_written;
                self.pending.insert(
                    file,
                    PendingFile {
                        last_event: when,
                        is_being_written,
                    },
                );
                self.batch = Some((self.batch.map_or(when, |(began, _)| began), when));
            }
        }
    }

    /// Rescans `start`, and adds to `changes` each file that differs from its last known state.
    /// An empty file waits its turn as a save that may have just begun, unless it `has_waited`.
    fn examine(&mut self, start: &Path, has_waited: bool, changes: &mut Vec<Change>) {
        let Some(path) = folder::path_in_game(&self.folder.top, start) else {
            return;
        };
        let found: BTreeMap<_, _> = folder::scan(&self.folder.top, start).flatten().collect();

        let is_below = |known: &GamePath| {
            *known == path || path.as_str().is_empty() || known.is_in(path.as_str())
        };
        let gone = self.known.extract_if(path.clone().., |known, _| {
            is_below(known) && !found.contains_key(known)
        });
        changes.extend(gone.map(|(path, _)| (path, None)));

        for (path, file) in found {
            // Skip an unreadable file: a later event will retry it.
            let Ok(content) = Content::load(&path, file.clone()) else {
                continue;
            };
            if content.size() == 0 && !has_waited {
                self.pending
                    .entry(file)
                    .or_insert(PendingFile::closed(Instant::now()));
                continue;
            }

            let mut hasher = Hashing::default();
            if content.copy(&mut hasher).is_ok()
                && self.known.insert(path.clone(), Some(hasher.0.finish()))
                    != Some(Some(hasher.0.finish()))
            {
                changes.push((path, Some(content)));
            }
        }
    }
}

fn hash_in_memory(content: &Content) -> Option<u64> {
    let mut hasher = Hashing::default();
    (matches!(content.0, Source::Memory(_)) && content.copy(&mut hasher).is_ok())
        .then(|| hasher.0.finish())
}

#[derive(Default)]
struct Hashing(DefaultHasher);

impl std::io::Write for Hashing {
    fn write(&mut self, bytes: &[u8]) -> std::io::Result<usize> {
        self.0.write(bytes);
        Ok(bytes.len())
    }

    fn flush(&mut self) -> std::io::Result<()> {
        Ok(())
    }
}
