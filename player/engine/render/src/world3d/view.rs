//! The GPU's copy of one camera's list, and the targets that it is drawn into.

use glam::Mat4;
use marquee_draw::{Blended, Lights, MeshList, WorldUniforms};
use wgpu::{BindingResource, BufferUsages, TextureUsages};

use super::pipelines::{DEPTH, SAMPLES};
use crate::bindings::bind;
use crate::buffer::GrowingBuffer;
use crate::gpu::Gpu;
use crate::textures;

/// A matrix, padded to the largest uniform offset alignment that a GPU may require.
type MatrixSlot = [Mat4; 4];

pub(super) struct ViewCopy {
    pub uniforms: GrowingBuffer,
    pub lights: GrowingBuffer,
    pub order: GrowingBuffer,
    /// Each shadow view's matrix, and then each panel's.
    matrices: GrowingBuffer,
    /// The multisampled colour and depth targets.
    targets: Option<[wgpu::Texture; 2]>,
    /// What is drawn into before bloom is added, and before the camera's shader is run.
    pub bright: Vec<wgpu::Texture>,
    pub unshaded: Option<wgpu::Texture>,
    revision: u64,
    order_revision: u64,
    /// How many frames have passed since it was drawn.
    pub idle_frames: u32,
}

impl ViewCopy {
    pub(super) fn new(gpu: &Gpu) -> Self {
        let mut lights = GrowingBuffer::new(gpu, BufferUsages::UNIFORM);
        lights.update(gpu, &[0_u8; size_of::<Lights>()], 0..0);

        Self {
            uniforms: GrowingBuffer::new(gpu, BufferUsages::UNIFORM),
            lights,
            order: GrowingBuffer::new(gpu, BufferUsages::VERTEX),
            matrices: GrowingBuffer::new(gpu, BufferUsages::UNIFORM),
            targets: None,
            bright: Vec::new(),
            unshaded: None,
            revision: 0,
            order_revision: 0,
            idle_frames: 0,
        }
    }

    /// `ceiling` is the brightest light that its target holds.
    pub(super) fn update(&mut self, gpu: &Gpu, list: &MeshList, ceiling: f32) {
        self.idle_frames = 0;
        if std::mem::replace(&mut self.revision, list.revision) == list.revision {
            return;
        }

        let panels = list.blended.iter().filter_map(|blended| match blended {
            Blended::Panel(_, to_clip) => Some(*to_clip),
            Blended::Parts(_) | Blended::Particles(_) => None,
        });
        let matrices: Vec<MatrixSlot> = list
            .shadows
            .iter()
            .map(|shadow| shadow.to_clip)
            .chain(panels)
            .map(|matrix| [matrix; 4])
            .collect();

        self.matrices.update(gpu, &matrices, 0..matrices.len());
        self.uniforms.update(
            gpu,
            &[WorldUniforms {
                ceiling,
                ..list.uniforms
            }],
            0..1,
        );
        if let Some(lights) = &list.lights {
            self.lights
                .update(gpu, std::slice::from_ref::<Lights>(lights), 0..1);
        }
        if std::mem::replace(&mut self.order_revision, list.order_revision) != list.order_revision {
            self.order.update(gpu, &list.order, 0..list.order.len());
        }
    }

    /// Binds one matrix, which [`Self::offset_of`] picks.
    pub(super) fn bind_matrix(&self, gpu: &Gpu, layout: &wgpu::BindGroupLayout) -> wgpu::BindGroup {
        let one_slot = wgpu::BufferBinding {
            buffer: &self.matrices.0,
            offset: 0,
            size: wgpu::BufferSize::new(size_of::<Mat4>() as u64),
        };
        bind(gpu, layout, [BindingResource::Buffer(one_slot)])
    }

    pub(super) fn offset_of(matrix: usize) -> u32 {
        (matrix * size_of::<MatrixSlot>()) as u32
    }

    pub(super) fn targets_like(
        &mut self,
        gpu: &Gpu,
        target: &wgpu::Texture,
    ) -> [wgpu::TextureView; 2] {
        let plain = textures::describe(
            target.width(),
            target.height(),
            1,
            TextureUsages::RENDER_ATTACHMENT,
        );
        let make = |format| {
            gpu.device.create_texture(&wgpu::TextureDescriptor {
                format,
                sample_count: SAMPLES,
                ..plain.clone()
            })
        };

        self.targets.take_if(|[color, _]| {
            (color.size(), color.format()) != (target.size(), target.format())
        });
        let targets = self
            .targets
            .get_or_insert_with(|| [target.format(), DEPTH].map(make));
        targets
            .each_ref()
            .map(|texture| texture.create_view(&Default::default()))
    }
}
