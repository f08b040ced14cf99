//! A GPU buffer that grows to hold a slice.

use std::ops::Range;

use bytemuck::Pod;

use crate::gpu::Gpu;

const SMALLEST: u64 = 256;

pub(crate) struct GrowingBuffer(pub wgpu::Buffer);

impl GrowingBuffer {
    pub(crate) fn new(gpu: &Gpu, usage: wgpu::BufferUsages) -> Self {
        Self::with_size(gpu, usage | wgpu::BufferUsages::COPY_DST, SMALLEST)
    }

    fn with_size(gpu: &Gpu, usage: wgpu::BufferUsages, size: u64) -> Self {
        Self(gpu.device.create_buffer(&wgpu::BufferDescriptor {
            label: None,
            size,
            usage,
            mapped_at_creation: false,
        }))
    }

    /// Uploads the `changed` range of `items`, or all of them if the buffer must grow. Returns whether
    /// the buffer was reallocated.
    pub(crate) fn update<T: Pod>(
        &mut self,
        gpu: &Gpu,
        items: &[T],
        mut changed: Range<usize>,
    ) -> bool {
        let needed = size_of_val(items) as u64;
        let grows = needed > self.0.size();

        if grows {
            *self = Self::with_size(gpu, self.0.usage(), needed.next_power_of_two());
            changed = 0..items.len();
        }
        if !changed.is_empty() {
            let offset = (changed.start * size_of::<T>()) as u64;
            gpu.queue
                .write_buffer(&self.0, offset, bytemuck::cast_slice(&items[changed]));
        }

        grows
    }
}
