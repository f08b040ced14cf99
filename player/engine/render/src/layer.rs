//! The GPU's copy of one draw list and its atlas.

use std::ops::Range;

use marquee_draw::{DrawList, Quads};
use wgpu::BufferUsages;

use crate::buffer::GrowingBuffer;
use crate::gpu::Gpu;
use crate::pipelines::Pipelines;
use crate::table::Table;
use crate::textures::Textures;

pub(crate) struct Layer {
    /// The bind group. `None` when one of its resources has been replaced.
    pub(crate) bindings: Option<wgpu::BindGroup>,

    /// The revision of the draw list that was last uploaded.
    revision: u64,
    quads: GrowingBuffer,
    pub(crate) clips: Table,
    pub(crate) rotations: Table,
    pub(crate) textures: Textures,
}

impl Layer {
    /// `layout` is the bind group layout for a large image.
    pub(crate) fn new(gpu: &Gpu, layout: wgpu::BindGroupLayout) -> Self {
        Self {
            bindings: None,
            revision: 0,
            quads: GrowingBuffer::new(gpu, BufferUsages::VERTEX),
            clips: Table::new(gpu),
            rotations: Table::new(gpu),
            textures: Textures::new(gpu, layout),
        }
    }

    /// Draws the quads on `panel`, or with `None` the screen-space quads.
    pub(crate) fn draw(
        &self,
        gpu: &Gpu,
        pipelines: &Pipelines,
        pass: &mut wgpu::RenderPass,
        list: &DrawList,
        panel: Option<u64>,
    ) {
        pass.set_bind_group(0, self.bindings.as_ref(), &[]);
        self.draw_range(gpu, pipelines, pass, list, (0..u32::MAX, panel));
    }

    /// As [`Self::draw`], for some of the quads, with the first bind group already set.
    pub(crate) fn draw_range(
        &self,
        gpu: &Gpu,
        pipelines: &Pipelines,
        pass: &mut wgpu::RenderPass,
        list: &DrawList,
        (range, panel): (Range<u32>, Option<u64>),
    ) {
        self.set_quads(pass);

        for call in list.calls.iter().filter(|call| call.panel == panel) {
            let (first, end) = (
                call.quads.start.max(range.start),
                call.quads.end.min(range.end),
            );
            if first < end {
                pass.set_bind_group(1, self.textures.large_image(call.large_image), &[]);
                pipelines.draw(
                    gpu,
                    pass,
                    &list.quads[first as usize..end as usize],
                    first,
                    panel.is_some(),
                );
            }
        }
    }

    pub(crate) fn set_quads(&self, pass: &mut wgpu::RenderPass) {
        pass.set_vertex_buffer(0, self.quads.0.slice(..));
    }

    /// The first bind group. `surface` holds the size and corner of what is drawn into.
    pub(crate) fn bind(
        &self,
        gpu: &Gpu,
        pipelines: &Pipelines,
        surface: &wgpu::Buffer,
    ) -> wgpu::BindGroup {
        let pages = self.textures.pages();
        let resources = [
            surface.as_entire_binding(),
            wgpu::BindingResource::TextureView(&self.clips.view),
            wgpu::BindingResource::TextureView(&self.rotations.view),
            wgpu::BindingResource::TextureView(&pages),
            wgpu::BindingResource::Sampler(&pipelines.sampler),
        ];

        crate::bindings::bind(gpu, &pipelines.layouts[0], resources)
    }

    pub(crate) fn upload(&mut self, gpu: &Gpu, Quads { list, atlas, .. }: &Quads) {
        let changed = match std::mem::replace(&mut self.revision, list.revision) {
            held if held == list.revision => return,
            held if held == list.previous_revision && held != 0 => list.changed.clone(),
            _ => 0..list.quads.len(),
        };
        self.quads.update(gpu, &list.quads, changed);

        let has_replaced = self.clips.replace(gpu, &list.clips)
            | self.rotations.replace(gpu, &list.rotations)
            | self.textures.update(gpu, atlas);
        if has_replaced {
            self.bindings = None;
        }
    }
}
