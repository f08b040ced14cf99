//! Caches collision shapes that are slow to build, as parts are often alike. Jobs build mesh shapes.

use marquee_assets::{Found, JobQueue, Jobs, Meshes};
use rapier3d::geometry::SharedShape;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::shapes::ShapeKey;

const MOST_KEPT: usize = 256;
const MOST_JOBS: usize = 256;

pub(crate) struct ShapeCache {
    built: FxHashMap<ShapeKey, SharedShape>,
    building: JobQueue<(ShapeKey, u64), SharedShape>,
    awaited: FxHashSet<ShapeKey>,
    /// Rises when a mesh's file changes. A job from an earlier generation has built the old mesh.
    generation: u64,
}

impl ShapeCache {
    pub(crate) fn new(jobs: Jobs) -> Self {
        Self {
            built: FxHashMap::default(),
            building: JobQueue::new(jobs),
            awaited: FxHashSet::default(),
            generation: 0,
        }
    }

    /// Returns the shape, building it if it needs no mesh. `None` for a mesh shape that is not yet built.
    pub(crate) fn find(&mut self, key: &ShapeKey) -> Option<SharedShape> {
        match key.primitive().or_else(|| self.built.get(key).cloned()) {
            None if key.mesh_name().is_none() => Some(self.keep(key, key.build(None))),
            found => found,
        }
    }

    /// Blocks until the shape's mesh has loaded, and builds the shape on this thread.
    pub(crate) fn build_now(&mut self, key: &ShapeKey, meshes: &mut Meshes) -> SharedShape {
        self.find(key).unwrap_or_else(|| {
            let mesh = key.mesh_name().and_then(|name| meshes.wait_for(name));
            self.keep(key, key.build(mesh.as_deref()))
        })
    }

    /// Starts the next job that the shape needs: reading its mesh, or else building it.
    pub(crate) fn request(&mut self, key: &ShapeKey, meshes: &mut Meshes) {
        let mesh = match key.mesh_name().map(|name| meshes.find_current(name)) {
            Some(Found::Loading) => return,
            Some(Found::Ready(mesh)) => Some(mesh),
            Some(Found::Missing) | None => None,
        };

        if self.building.unfinished() < MOST_JOBS && self.awaited.insert(key.clone()) {
            let key = key.clone();
            self.building
                .start((key.clone(), self.generation), move || {
                    key.build(mesh.as_deref())
                });
        }
    }

    /// The next shape that a job has built.
    pub(crate) fn take_built(&mut self) -> Option<(ShapeKey, SharedShape)> {
        let mut finished = std::iter::from_fn(|| self.building.take(false));
        let ((key, _), shape) =
            finished.find(|((_, generation), _)| *generation == self.generation)?;

        self.awaited.remove(&key);
        let shape = self.keep(&key, shape.unwrap_or_else(|| key.bounding_box()));
        Some((key, shape))
    }

    pub(crate) fn clear(&mut self) {
        self.built.clear();
        self.awaited.clear();
        self.generation += 1;
    }

    fn keep(&mut self, key: &ShapeKey, shape: SharedShape) -> SharedShape {
        if self.built.len() == MOST_KEPT {
            self.built.clear();
        }

        self.built.insert(key.clone(), shape.clone());
        shape
    }
}
