//! The game's meshes, by the names that parts give them.

use std::rc::Rc;
use std::sync::Arc;

use marquee_content::{Files, GamePath, Mesh, read_mesh};
use rustc_hash::FxHashMap;

/// A mesh is read when a part first names it, and at once, since things must not fall through it meanwhile.
#[derive(Default)]
pub struct Meshes {
    files: Rc<Files>,
    pub(crate) has_textures: bool,
    slots: FxHashMap<Arc<str>, Slot>,
    pub warnings: Vec<String>,
}

#[derive(Default)]
struct Slot {
    path: Option<GamePath>,
    mesh: Option<Arc<Mesh>>,
    /// Why it was last not read.
    failure: Option<String>,
}

impl Meshes {
    /// None for one that is missing or broken, which warns once.
    pub fn find(&mut self, name: &Arc<str>) -> Option<Arc<Mesh>> {
        if !self.slots.contains_key(name) {
            self.read(name);
        }
        self.slots[name].mesh.clone()
    }

    /// Reads again those that may have changed, and returns whether there were any.
    pub(crate) fn follow_files(&mut self, files: Rc<Files>, changed: &[GamePath]) -> bool {
        self.files = files;

        let is_stale = |name: &str, slot: &Slot| {
            let mut sources = slot
                .path
                .iter()
                .chain(slot.mesh.iter().flat_map(|mesh| &mesh.sources));
            slot.failure.is_some()
                || self.files.locate(name).ok() != slot.path
                || sources.any(|path| changed.contains(path))
        };
        let stale: Vec<_> = self
            .slots
            .iter()
            .filter(|(name, slot)| is_stale(name, slot))
            .map(|(name, _)| name.clone())
            .collect();

        stale.iter().for_each(|name| self.read(name));
        !stale.is_empty()
    }

    /// A save that is broken leaves the old mesh in use.
    fn read(&mut self, name: &Arc<str>) {
        let slot = self.slots.entry(name.clone()).or_default();
        let path = self.files.locate(name);
        slot.path = path.as_ref().ok().cloned();
        slot.mesh = slot.mesh.take().filter(|_| path.is_ok());

        match path.and_then(|path| read_mesh(&path, &self.files, self.has_textures)) {
            Ok(mesh) => (slot.mesh, slot.failure) = (Some(Arc::new(mesh)), None),
            Err(error) => {
                let failure = error.to_string();
                if slot.failure.replace(failure.clone()).as_ref() != Some(&failure) {
                    self.warnings.push(failure);
                }
            }
        }
    }
}
