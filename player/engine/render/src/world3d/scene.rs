//! The GPU's copy of a mesh scene.

use marquee_draw::MeshScene;

use crate::buffer::GrowingBuffer;
use crate::gpu::Gpu;
use crate::table::Table;

/// Past this many separate runs of changed slots, one upload of all that lies between them is cheaper.
const MOST_UPLOADS: usize = 64;

pub(super) struct SceneCopy {
    pub instances: Table,
    pub numbers: Table,
    pub particles: GrowingBuffer,
    /// The revisions that were last uploaded.
    revision: u64,
    numbers_revision: u64,
}

impl SceneCopy {
    pub(super) fn new(gpu: &Gpu) -> Self {
        Self {
            instances: Table::new(gpu),
            numbers: Table::new(gpu),
            particles: GrowingBuffer::new(gpu, wgpu::BufferUsages::VERTEX),
            revision: 0,
            numbers_revision: 0,
        }
    }

    /// Uploads what has changed in the scene, and returns how many instances that was.
    pub(super) fn update(&mut self, gpu: &Gpu, scene: &MeshScene) -> usize {
        if std::mem::replace(&mut self.numbers_revision, scene.numbers_revision)
            != scene.numbers_revision
        {
            self.numbers.replace(gpu, &scene.numbers);
            self.particles
                .update(gpu, &scene.particles, 0..scene.particles.len());
        }

        let held = std::mem::replace(&mut self.revision, scene.revision);
        let is_new_table = self.instances.reserve(gpu, &scene.instances);
        let write = |slots: std::ops::Range<usize>| {
            self.instances.write(gpu, &scene.instances, slots.clone());
            slots.len()
        };
        let span = |slots: &[u32]| slots[0] as usize..slots[slots.len() - 1] as usize + 1;
        let runs = scene.changed.chunk_by(|slot, next| slot + 1 == *next);

        if held == scene.revision {
            0
        } else if is_new_table || held == 0 || held != scene.previous_revision {
            write(0..scene.instances.len())
        } else if runs.clone().count() > MOST_UPLOADS {
            write(span(&scene.changed))
        } else {
            runs.map(span).map(write).sum()
        }
    }
}
