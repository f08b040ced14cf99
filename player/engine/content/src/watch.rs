//! Watches a game's folder, and debounces file system events into one change per save.

use std::collections::BTreeMap;
use std::hash::{DefaultHasher, Hasher};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, channel};
use std::time::{Duration, Instant};

use notify::event::{AccessKind, AccessMode, CreateKind, ModifyKind};
use notify::{Config, Event, EventKind, RecommendedWatcher, RecursiveMode, Watcher as _};

use crate::files::Source;
use crate::{Change, Content, ContentError, Files, GamePath, folder};

/// The debounce interval: saves no farther apart than this form one batch.
const DEBOUNCE: Duration = Duration::from_millis(15);

/// How long to wait on a missing, empty or still open file, which may be halfway through a save.
const PARTIAL_SAVE_TIMEOUT: Duration = Duration::from_millis(400);

/// Whether the OS reports that a writer has closed a file. Only Linux does.
const HAS_CLOSE_EVENTS: bool = cfg!(target_os = "linux");

struct PendingFile {
    last_event: Instant,
    is_being_written: bool,
}

pub struct Watcher {
    top: PathBuf,
    _watcher: RecommendedWatcher,
    events: Receiver<(Instant, Event)>,
    pending: BTreeMap<PathBuf, PendingFile>,
    /// The times of the first and latest events of the current batch.
    batch: Option<(Instant, Instant)>,
    /// Each file's hash as last reported. An asset has none until its first file system event.
    known: BTreeMap<GamePath, Option<u64>>,
}

impl Watcher {
    /// Starts watching, and then reads the folder, in that order so that no save is missed.
    pub fn start(folder: &Path) -> Result<(Self, Files), ContentError> {
        let top = folder
            .canonicalize()
            .map_err(|error| ContentError::unreadable(folder, error))?;
        let (sender, events) = channel();

        let on_event = move |event: notify::Result<Event>| {
            let _ = event.map(|event| sender.send((Instant::now(), event)));
        };
        let watcher =
            RecommendedWatcher::new(on_event, Config::default().with_follow_symlinks(false))
                .and_then(|mut watcher| {
                    watcher
                        .watch(&top, RecursiveMode::Recursive)
                        .map(|()| watcher)
                })
                .map_err(|error| ContentError::Unwatchable(folder.to_owned(), error.to_string()))?;

        let files = Files::from_folder(folder)?;
        let known = files
            .contents()
            .map(|(path, content)| (path.clone(), hash_in_memory(content)))
            .collect();

        Ok((
            Self {
                top,
                _watcher: watcher,
                events,
                pending: BTreeMap::new(),
                batch: None,
                known,
            },
            files,
        ))
    }

    /// The files whose content has changed, once they have settled.
    pub fn take_changes(&mut self) -> Vec<Change> {
        while let Ok((when, event)) = self.events.try_recv() {
            self.note(when, event);
        }

        // Cap the wait, so that a continuously written file, such as a log, cannot delay the others.
        if self.batch.is_some_and(|(began, grew)| {
            grew.elapsed() < DEBOUNCE && began.elapsed() < PARTIAL_SAVE_TIMEOUT
        }) {
            return Vec::new();
        }
        self.batch = None;

        let mut changes = Vec::new();
        for (file, pending) in std::mem::take(&mut self.pending) {
            let is_whole = file
                .metadata()
                .is_ok_and(|data| data.is_dir() || data.len() > 0 && !pending.is_being_written);

            match is_whole || pending.last_event.elapsed() >= PARTIAL_SAVE_TIMEOUT {
                true => self.examine(&file, &mut changes),
                false => drop(self.pending.insert(file, pending)),
            }
        }
        changes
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

        let everything = event.need_rescan().then(|| self.top.clone());
        for file in event.paths.into_iter().chain(everything) {
            if folder::path_in_game(&self.top, &file).is_some() {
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
    fn examine(&mut self, start: &Path, changes: &mut Vec<Change>) {
        let Some(path) = folder::path_in_game(&self.top, start) else {
            return;
        };
        let found: BTreeMap<_, _> = folder::scan(&self.top, start).flatten().collect();

        let is_below = |known: &GamePath| {
            *known == path || path.as_str().is_empty() || known.is_in(path.as_str())
        };
        let gone = self.known.extract_if(path.clone().., |known, _| {
            is_below(known) && !found.contains_key(known)
        });
        changes.extend(gone.map(|(path, _)| (path, None)));

        for (path, file) in found {
            // Skip an unreadable file: a later event will retry it.
            let Ok(content) = Content::load(&path, file) else {
                continue;
            };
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
