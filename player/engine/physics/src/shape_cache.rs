//! Caches collision shapes that are slow to build, as parts are often alike. A job builds each mesh's shape
//! once, and every size is made from that.

use marquee_assets::{Found, JobQueue, Jobs, Meshes};
use rapier3d::geometry::SharedShape;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::shapes::{MeshKey, ShapeKey, UnitShape};

const MOST_KEPT: usize = 256;
const MOST_JOBS: usize = 256;

pub(crate) struct ShapeCache {
    sized: FxHashMap<ShapeKey, SharedShape>,
    units: FxHashMap<MeshKey, UnitShape>,
    building: JobQueue<(MeshKey, u64), UnitShape>,
    awaited: FxHashSet<MeshKey>,
    /// Rises when a mesh's file changes. A job from an earlier generation has built the old mesh.
    generation: u64,
}

impl ShapeCache {
    pub(crate) fn new(jobs: Jobs) -> Self {
        Self {
            sized: FxHashMap::default(),
            units: FxHashMap::default(),
            building: JobQueue::new(jobs),
            awaited: FxHashSet::default(),
            generation: 0,
        }
    }

    /// Returns the shape, or `None` if its mesh's shape is not yet built.
    pub(crate) fn find(&mut self, key: &ShapeKey) -> Option<SharedShape> {
        if let Some(shape) = key.primitive().or_else(|| self.sized.get(key).cloned()) {
            return Some(shape);
        }

        let shape = match key.mesh() {
            Some(mesh) => key.build(Some(self.units.get(mesh)?)),
            None => key.build(None),
        };
        if self.sized.len() == MOST_KEPT {
            self.sized.clear();
        }
        self.sized.insert(key.clone(), shape.clone());
        Some(shape)
    }

    /// Blocks until the shape's mesh has loaded, and builds the shape on this thread.
    pub(crate) fn build_now(&mut self, key: &ShapeKey, meshes: &mut Meshes) -> SharedShape {
        if let Some(mesh) = key.mesh().filter(|mesh| !self.units.contains_key(mesh)) {
            self.units.insert(
                mesh.clone(),
                mesh.build(meshes.wait_for(&mesh.name).as_deref()),
            );
        }
        self.find(key).unwrap_or_else(|| key.bounding_box())
    }

    /// Returns the shape if jobs have built it. If not, starts the next: reading its mesh, or building it.
    pub(crate) fn request(&mut self, key: &ShapeKey, meshes: &mut Meshes) -> Option<SharedShape> {
        self.collect();
        let Some(key) = key.mesh().filter(|mesh| !self.units.contains_key(mesh)) else {
            return self.find(key);
        };

        let mesh = match meshes.find_current(&key.name) {
            Found::Loading => return None,
            Found::Ready(mesh) => Some(mesh),
            Found::Missing => None,
        };
        if self.building.unfinished() < MOST_JOBS && self.awaited.insert(key.clone()) {
            let key = key.clone();
            self.building
                .start((key.clone(), self.generation), move || {
                    key.build(mesh.as_deref())
                });
        }
        None
    }

    pub(crate) fn clear(&mut self) {
        self.sized.clear();
        self.units.clear();
        self.awaited.clear();
        self.generation += 1;
    }

    fn collect(&mut self) {
        while let Some(((key, generation), unit)) = self.building.take(false) {
            if generation == self.generation {
                self.awaited.remove(&key);
                self.units
                    .entry(key)
                    .or_insert(unit.unwrap_or(UnitShape::Box));
            }
        }
    }
}
