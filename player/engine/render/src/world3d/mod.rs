//! Drawing the 3D world: two shadow maps, and then one multisampled pass.

mod assets;
mod instances;
mod pipelines;

use assets::Assets;
use glam::Mat4;
use instances::Instances;
use marquee_draw::{Blended, MeshDraw, MeshList};

use pipelines::{DEPTH, Pipelines, Stage};
pub(crate) use pipelines::{SAMPLES, depth_test};
use wgpu::{BindingResource, BufferUsages, TextureUsages};

use crate::bindings::bind;
use crate::buffer::GrowingBuffer;
use crate::gpu::Gpu;
use crate::textures;

/// A panel's matrix, padded to the largest uniform offset alignment that a GPU may require.
type PanelSlot = [Mat4; 4];

pub(crate) struct WorldRenderer {
    pipelines: Pipelines,
    assets: Assets,
    uniforms: GrowingBuffer,
    instances: Instances,
    panels: GrowingBuffer,
    shadow_maps: wgpu::Texture,
    shadow_bindings: wgpu::BindGroup,
    /// The multisampled colour and depth targets.
    targets: Option<[wgpu::Texture; 2]>,
}

/// What draws a panel's quads.
pub(crate) struct PanelPainter<'a> {
    /// The bind group layout for a panel's matrix.
    pub layout: &'a wgpu::BindGroupLayout,
    pub paint: &'a dyn Fn(&mut wgpu::RenderPass, u64),
}

impl WorldRenderer {
    pub(crate) fn new(gpu: &Gpu, format: wgpu::TextureFormat) -> Self {
        let pipelines = Pipelines::new(gpu, format);

        let (side, usage) = (
            MeshList::SHADOW_SIDE,
            TextureUsages::RENDER_ATTACHMENT | TextureUsages::TEXTURE_BINDING,
        );
        let shadow_maps = gpu.device.create_texture(&wgpu::TextureDescriptor {
            format: DEPTH,
            ..textures::describe(side, side, 2, usage)
        });
        let nearer = gpu.device.create_sampler(&wgpu::SamplerDescriptor {
            compare: Some(wgpu::CompareFunction::LessEqual),
            mag_filter: wgpu::FilterMode::Linear,
            min_filter: wgpu::FilterMode::Linear,
            ..Default::default()
        });
        let maps = shadow_maps.create_view(&Default::default());

        Self {
            assets: Assets::new(pipelines.layouts[1].clone()),
            uniforms: GrowingBuffer::new(gpu, BufferUsages::UNIFORM),
            instances: Instances::new(gpu),
            panels: GrowingBuffer::new(gpu, BufferUsages::UNIFORM),

            shadow_bindings: bind(
                gpu,
                &pipelines.layouts[2],
                [
                    BindingResource::TextureView(&maps),
                    BindingResource::Sampler(&nearer),
                ],
            ),
            shadow_maps,
            targets: None,
            pipelines,
        }
    }

    /// Draws the parts, the sky and the panels over the whole of `target`.
    pub(crate) fn draw(
        &mut self,
        gpu: &Gpu,
        encoder: &mut wgpu::CommandEncoder,
        list: &MeshList,
        target: &wgpu::Texture,
        panels: PanelPainter,
    ) {
        let uniforms = self.bind_uniforms(gpu);
        let panel_matrix = self.bind_panel_matrix(gpu, panels.layout);

        let [color, depth] = self
            .targets_like(gpu, target)
            .each_ref()
            .map(|texture| texture.create_view(&Default::default()));
        let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                view: &color,
                depth_slice: None,
                resolve_target: Some(&target.create_view(&Default::default())),
                ops: wgpu::Operations {
                    load: wgpu::LoadOp::Clear(wgpu::Color::BLACK),
                    store: wgpu::StoreOp::Discard,
                },
            })],
            depth_stencil_attachment: Some(cleared(&depth, 0.0, wgpu::StoreOp::Discard)),
            ..Default::default()
        });

        pass.set_bind_group(0, &uniforms, &[]);
        for draw in &list.opaque {
            self.draw_parts(gpu, &mut pass, Stage::Opaque, draw);
        }
        pass.set_pipeline(self.pipelines.get(gpu, Stage::Sky, false));
        pass.draw(0..3, 0..1);

        let mut offsets = (0..).step_by(size_of::<PanelSlot>());
        for blended in &list.blended {
            match blended {
                Blended::Parts(draw) => {
                    pass.set_bind_group(0, &uniforms, &[]);
                    self.draw_parts(gpu, &mut pass, Stage::Blended, draw);
                }
                Blended::Panel(root, _) => {
                    pass.set_bind_group(2, &panel_matrix, offsets.next().as_slice());
                    (panels.paint)(&mut pass, *root);
                }
            }
        }
    }

    /// Brings the GPU's copy of the list up to date, which the list's passes then draw from. Returns how
    /// many instances were uploaded.
    pub(crate) fn upload(&mut self, gpu: &Gpu, list: &MeshList) -> usize {
        let slots = list.blended.iter().filter_map(|blended| match blended {
            Blended::Panel(_, to_clip) => Some([*to_clip; 4]),
            Blended::Parts(_) => None,
        });
        let slots: Vec<PanelSlot> = slots.collect();

        self.assets.sweep();
        self.uniforms.update(gpu, &[list.uniforms], 0..1);
        self.panels.update(gpu, &slots, 0..slots.len());
        self.instances.update(gpu, list)
    }

    fn bind_uniforms(&self, gpu: &Gpu) -> wgpu::BindGroup {
        let resources = [
            self.uniforms.0.as_entire_binding(),
            BindingResource::TextureView(&self.instances.table.view),
        ];

        bind(gpu, &self.pipelines.layouts[0], resources)
    }

    fn bind_panel_matrix(&self, gpu: &Gpu, layout: &wgpu::BindGroupLayout) -> wgpu::BindGroup {
        let one_slot = wgpu::BufferBinding {
            buffer: &self.panels.0,
            offset: 0,
            size: wgpu::BufferSize::new(size_of::<Mat4>() as u64),
        };

        bind(gpu, layout, [BindingResource::Buffer(one_slot)])
    }

    pub(crate) fn draw_shadow(
        &mut self,
        gpu: &Gpu,
        encoder: &mut wgpu::CommandEncoder,
        list: &MeshList,
        map: usize,
    ) {
        let view = self.shadow_maps.create_view(&wgpu::TextureViewDescriptor {
            dimension: Some(wgpu::TextureViewDimension::D2),
            base_array_layer: map as u32,
            array_layer_count: Some(1),
            ..Default::default()
        });
        let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            depth_stencil_attachment: Some(cleared(&view, 1.0, wgpu::StoreOp::Store)),
            ..Default::default()
        });

        pass.set_bind_group(0, &self.bind_uniforms(gpu), &[]);
        for draw in &list.shadows[map] {
            self.draw_parts(gpu, &mut pass, Stage::Shadow(map), draw);
        }
    }

    fn draw_parts(
        &mut self,
        gpu: &Gpu,
        pass: &mut wgpu::RenderPass,
        stage: Stage,
        draw: &MeshDraw,
    ) {
        let is_textured = draw.texture.is_some() || draw.piece.material.texture.is_some();
        pass.set_pipeline(self.pipelines.get(gpu, stage, is_textured));
        pass.set_bind_group(1, self.assets.material(gpu, draw), &[]);
        if !matches!(stage, Stage::Shadow(_)) {
            pass.set_bind_group(2, &self.shadow_bindings, &[]);
        }

        let [vertices, indices] = self.assets.piece(gpu, &draw.piece);
        pass.set_vertex_buffer(0, vertices.slice(..));
        pass.set_vertex_buffer(1, self.instances.order.0.slice(..));
        pass.set_index_buffer(indices.slice(..), wgpu::IndexFormat::Uint32);
        pass.draw_indexed(
            0..draw.piece.indices.len() as u32,
            0,
            draw.instances.clone(),
        );
    }

    fn targets_like(&mut self, gpu: &Gpu, target: &wgpu::Texture) -> &[wgpu::Texture; 2] {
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

        self.targets
            .take_if(|[color, _]| color.size() != target.size());
        self.targets
            .get_or_insert_with(|| [target.format(), DEPTH].map(make))
    }
}

fn cleared(
    view: &wgpu::TextureView,
    depth: f32,
    store: wgpu::StoreOp,
) -> wgpu::RenderPassDepthStencilAttachment<'_> {
    wgpu::RenderPassDepthStencilAttachment {
        view,
        depth_ops: Some(wgpu::Operations {
            load: wgpu::LoadOp::Clear(depth),
            store,
        }),
        stencil_ops: None,
    }
}
