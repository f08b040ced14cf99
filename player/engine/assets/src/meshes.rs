//! The game's meshes, by the names that parts give them.

use std::sync::Arc;

use marquee_content::{Files, GamePath, Mesh, read_mesh};
use rustc_hash::FxHashMap;

use crate::{Found, JobQueue, Jobs};

pub struct Meshes {
    files: Arc<Files>,
    has_textures: bool,
    slots: FxHashMap<Arc<str>, Slot>,
    reading: JobQueue<(Arc<str>, u64), Result<Mesh, String>>,
    reads_started: u64,
    revision: u64,
    pub warnings: Vec<String>,
}

#[derive(Default)]
struct Slot {
    path: Option<GamePath>,
    /// The last version that could be read. A broken save leaves it in use.
    mesh: Option<Arc<Mesh>>,
    /// The id of the read that is in progress.
    awaited: Option<u64>,
    /// Why the last read failed.
    failure: Option<String>,
    /// Whether the author has been told what a part leaves out of this mesh, and what a model does.
    has_warned: [bool; 2],
}

impl Meshes {
    /// `has_textures` is false on a server, which draws nothing and so skips them.
    pub fn new(jobs: Jobs, has_textures: bool) -> Self {
        Self {
            files: Arc::default(),
            has_textures,
            slots: FxHashMap::default(),
            reading: JobQueue::new(jobs),
            reads_started: 0,
            revision: 0,
            warnings: Vec::new(),
        }
    }

    /// A counter that rises whenever a mesh has loaded, or failed to.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    /// Looks up a mesh, and starts loading it if need be. While a changed file reloads, this returns the
    /// old version. A bad name warns once.
    pub fn find(&mut self, name: &Arc<str>) -> Found<Arc<Mesh>> {
        if !self.slots.contains_key(name) {
            self.start_reading(name);
        }

        match &self.slots[name] {
            Slot {
                mesh: Some(mesh), ..
            } => Found::Ready(mesh.clone()),
            Slot {
                awaited: Some(_), ..
            } => Found::Loading,
            _ => Found::Missing,
        }
    }

    /// As [`Self::find`], for a mesh that is to be drawn. It warns once of all that is left out of the picture.
    pub fn find_to_draw(&mut self, name: &Arc<str>, is_model: bool) -> Found<Arc<Mesh>> {
        let found = self.find(name);

        if let (Found::Ready(mesh), Some(slot)) = (&found, self.slots.get_mut(name))
            && !std::mem::replace(&mut slot.has_warned[usize::from(is_model)], true)
        {
            let maps = if is_model { &[][..] } else { &mesh.for_models };
            let mut left_out = [&mesh.left_out[..], maps].concat();
            left_out.sort();

            let cure = if maps.is_empty() {
                ""
            } else {
                "; give the Mesh to a Group, which draws such maps"
            };
            self.warnings.extend(
                (!left_out.is_empty())
                    .then(|| format!("{name} is drawn without its {}{cure}", left_out.join(", "))),
            );
        }
        found
    }

    /// Why a mesh could not be read.
    pub fn failure(&self, name: &str) -> Option<&str> {
        self.slots.get(name)?.failure.as_deref()
    }

    /// As [`Self::find`], but never gives an old version.
    pub fn find_current(&mut self, name: &Arc<str>) -> Found<Arc<Mesh>> {
        let found = self.find(name);

        match self.slots[name].awaited {
            Some(_) => Found::Loading,
            None => found,
        }
    }

    /// Starts loading a mesh, and returns whether that has finished.
    pub fn preload(&mut self, name: &Arc<str>, waits: bool) -> bool {
        self.find(name);
        self.collect(waits);
        self.slots[name].awaited.is_none()
    }

    /// Blocks until the mesh has loaded. None if it is missing or broken.
    pub fn wait_for(&mut self, name: &Arc<str>) -> Option<Arc<Mesh>> {
        while matches!(self.find_current(name), Found::Loading) && self.collect_one(true) {}
        self.slots[name].mesh.clone()
    }

    /// Stores the meshes that jobs have finished reading.
    pub fn collect(&mut self, waits: bool) {
        while self.collect_one(waits) {}
    }

    /// Reloads each mesh that may have changed, and returns whether there was any.
    pub fn reload(&mut self, files: &Arc<Files>, changed: &[GamePath]) -> bool {
        self.files = files.clone();

        // Which other files a mesh needs is not known until it has been read.
        let is_stale = |name: &str, slot: &Slot| {
            let others = slot.mesh.iter().flat_map(|mesh| &mesh.sources);

            slot.failure.is_some()
                || slot.awaited.is_some()
                || files.locate(name).ok() != slot.path
                || slot
                    .path
                    .iter()
                    .chain(others)
                    .any(|path| changed.contains(path))
        };
        let stale: Vec<_> = (self.slots.iter())
            .filter(|(name, slot)| is_stale(name, slot))
            .map(|(name, _)| name.clone())
            .collect();

        stale.iter().for_each(|name| self.start_reading(name));
        !stale.is_empty()
    }

    fn start_reading(&mut self, name: &Arc<str>) {
        let slot = self.slots.entry(name.clone()).or_default();
        let path = match self.files.locate(name) {
            Ok(path) => path,
            Err(error) => {
                (slot.path, slot.mesh) = (None, None);
                return self.finish(name, Err(error.to_string()));
            }
        };

        self.reads_started += 1;
        (slot.path, slot.awaited) = (Some(path.clone()), Some(self.reads_started));

        let (files, has_textures) = (self.files.clone(), self.has_textures);
        self.reading
            .start((name.clone(), self.reads_started), move || {
                read_mesh(&path, &files, has_textures).map_err(|error| error.to_string())
            });
    }

    /// Stores the result of one finished read. Returns false if there was none.
    fn collect_one(&mut self, waits: bool) -> bool {
        let Some(((name, read), result)) = self.reading.take(waits) else {
            return false;
        };

        if self.slots[&name].awaited == Some(read) {
            self.finish(
                &name,
                result.unwrap_or_else(|| Err(format!("{name} cannot be read"))),
            );
        }
        true
    }

    fn finish(&mut self, name: &Arc<str>, result: Result<Mesh, String>) {
        let slot = self.slots.entry(name.clone()).or_default();
        slot.awaited = None;
        self.revision += 1;

        match result {
            Ok(mesh) => {
                if slot.mesh.as_ref().is_some_and(|old| {
                    (&old.left_out, &old.for_models) != (&mesh.left_out, &mesh.for_models)
                }) {
                    slot.has_warned = [false; 2];
                }
                (slot.mesh, slot.failure) = (Some(Arc::new(mesh)), None);
            }
            Err(failure) if slot.failure.as_ref() == Some(&failure) => {}
            Err(failure) => self.warnings.push(slot.failure.insert(failure).clone()),
        }
    }
}
