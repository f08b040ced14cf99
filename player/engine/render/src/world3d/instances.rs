//! The GPU's copy of a mesh list's instances, and of the order that they are drawn in.

use marquee_draw::MeshList;

use crate::buffer::GrowingBuffer;
use crate::gpu::Gpu;
use crate::table::Table;

/// Past this many separate runs of changed slots, one upload of all that lies between them is cheaper.
const MOST_UPLOADS: usize = 64;

pub(super) struct Instances {
    pub table: Table,
    pub order: GrowingBuffer,
    /// The revisions last uploaded to `table` and to `order`.
    revision: u64,
    order_revision: u64,
}

impl Instances {
    pub(super) fn new(gpu: &Gpu) -> Self {
        Self {
            table: Table::new(gpu),
            order: GrowingBuffer::new(gpu, wgpu::BufferUsages::VERTEX),
            revision: 0,
            order_revision: 0,
        }
    }

    /// Uploads what has changed in the list, and returns how many instances that was.
    pub(super) fn update(&mut self, gpu: &Gpu, list: &MeshList) -> usize {
        if std::mem::replace(&mut self.order_revision, list.order_revision) != list.order_revision {
            self.order.update(gpu, &list.order, 0..list.order.len());
        }

        let held = std::mem::replace(&mut self.revision, list.revision);
        let is_new_table = self.table.reserve(gpu, &list.instances);
        let write = |slots: std::ops::Range<usize>| {
            self.table.write(gpu, &list.instances, slots.clone());
            slots.len()
        };
        let span = |slots: &[u32]| slots[0] as usize..slots[slots.len() - 1] as usize + 1;
        let runs = list.changed.chunk_by(|slot, next| slot + 1 == *next);

        if held == list.revision {
            0
        } else if is_new_table || held == 0 || held != list.previous_revision {
            write(0..list.instances.len())
        } else if runs.clone().count() > MOST_UPLOADS {
            write(span(&list.changed))
        } else {
            runs.map(span).map(write).sum()
        }
    }
}
