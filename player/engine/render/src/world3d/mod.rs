//! Drawing the 3D world: its shadow maps, one multisampled pass, and then any bloom.

mod assets;
mod bloom;
mod pipelines;
mod scene;
mod view;

use std::sync::Arc;

use assets::Assets;
use bloom::Bloom;
use marquee_content::{Piece, Sampling, Wrap};
use marquee_draw::{Blended, MeshDraw, MeshList, ParticleDraw, WorldView};
use pipelines::{DEPTH, Pipelines, Stage, Variant};
pub(crate) use pipelines::{SAMPLES, depth_test};
use rustc_hash::FxHashMap;
use scene::SceneCopy;
use view::ViewCopy;
use wgpu::{BindingResource, TextureUsages};

use crate::bindings::bind;
use crate::effects::{Area, canvas};
use crate::gpu::Gpu;
use crate::textures;

/// A viewport's targets are dropped once it has not been drawn for this many frames.
const LONGEST_IDLE: u32 = 120;

type UiPipelines = crate::pipelines::Pipelines;

pub(crate) struct WorldRenderer {
    painter: Painter,
    /// By their lists' IDs.
    views: FxHashMap<u64, ViewCopy>,
    /// Each view draws its own shadows into these just before its picture.
    shadow_maps: Option<(wgpu::Texture, wgpu::BindGroup)>,
    bloom: Option<Bloom>,
    format: wgpu::TextureFormat,
    /// How many instances this frame has uploaded.
    pub instances_uploaded: usize,
}

/// What a pass draws parts and particles with.
struct Painter {
    pipelines: Pipelines,
    assets: Assets,
    scene: SceneCopy,
    /// It has the default material, which particles put their image on.
    particle: Arc<Piece>,
}

/// Draws the quads of the panel whose root has that number.
pub(crate) type PaintPanel<'a> = &'a dyn Fn(&mut wgpu::RenderPass, &UiPipelines, u64);

/// What a view is drawn into.
#[derive(Clone, Copy)]
pub(crate) struct WorldTarget<'a> {
    pub texture: &'a wgpu::Texture,
    /// It has no sky, and is transparent wherever there is no part.
    pub is_clear: bool,
    pub ui: &'a UiPipelines,
    pub paint_panel: PaintPanel<'a>,
}

impl WorldRenderer {
    pub(crate) fn new(gpu: &Gpu, format: wgpu::TextureFormat) -> Self {
        let pipelines = Pipelines::new(gpu);
        let painter = Painter {
            assets: Assets::new(gpu, pipelines.layouts[1].clone()),
            scene: SceneCopy::new(gpu),
            particle: Arc::default(),
            pipelines,
        };

        Self {
            painter,
            views: FxHashMap::default(),
            shadow_maps: None,
            bloom: None,
            format,
            instances_uploaded: 0,
        }
    }

    /// Drops what is no longer used.
    pub(crate) fn begin_frame(&mut self) {
        self.instances_uploaded = 0;
        self.painter.assets.sweep();
        self.views
            .values_mut()
            .for_each(|view| view.idle_frames += 1);
        self.views.retain(|_, view| view.idle_frames < LONGEST_IDLE);
    }

    pub(crate) fn draw_shadow(
        &mut self,
        gpu: &Gpu,
        encoder: &mut wgpu::CommandEncoder,
        view: &WorldView,
        map: usize,
    ) {
        let (bindings, list) = (self.upload(gpu, view), &view.list);
        let layer = wgpu::TextureViewDescriptor {
            dimension: Some(wgpu::TextureViewDimension::D2),
            base_array_layer: map as u32,
            array_layer_count: Some(1),
            ..Default::default()
        };
        let depth = self.shadow_maps_for(gpu, list).0.create_view(&layer);
        let own = &self.views[&list.id];
        let matrix = own.bind_matrix(gpu, &self.painter.pipelines.shadow_layouts[2]);

        let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            depth_stencil_attachment: Some(cleared(&depth, 1.0, wgpu::StoreOp::Store)),
            ..Default::default()
        });
        pass.set_bind_group(0, &bindings, &[]);

        for (index, shadow) in list
            .shadows
            .iter()
            .enumerate()
            .filter(|(_, shadow)| shadow.map == map)
        {
            let [x, y, side] = shadow.square.map(|texels| texels as f32);
            pass.set_viewport(x, y, side, side, 0.0, 1.0);
            pass.set_bind_group(2, &matrix, &[ViewCopy::offset_of(index)]);
            shadow.draws.iter().for_each(|draw| {
                self.painter
                    .draw_parts(gpu, &mut pass, own, Variant::default(), draw)
            });
        }
    }

    /// A texture like `target` for a view to be drawn into before its camera's shader is run.
    pub(crate) fn unshaded(
        &mut self,
        gpu: &Gpu,
        view: &WorldView,
        target: &wgpu::Texture,
    ) -> wgpu::Texture {
        let kept = &mut self
            .views
            .entry(view.list.id)
            .or_insert_with(|| ViewCopy::new(gpu))
            .unshaded;

        kept.take_if(|old| old.size() != target.size());
        kept.get_or_insert_with(|| canvas(gpu, target.format(), Area::of(target).size))
            .clone()
    }

    /// Draws a view over the whole of a target. Its shadow maps must just have been drawn.
    pub(crate) fn draw(
        &mut self,
        gpu: &Gpu,
        encoder: &mut wgpu::CommandEncoder,
        view: &WorldView,
        target: WorldTarget,
    ) {
        let (bindings, list) = (self.upload(gpu, view), &view.list);
        let shadows = self.shadow_maps_for(gpu, list).1.clone();
        let Some(own) = self.views.get_mut(&list.id) else {
            return;
        };

        match self.bloom.as_ref().filter(|_| list.bloom > 0.0) {
            Some(bloom) => {
                bloom.fit(gpu, &mut own.bright, target.texture);
                let bright = WorldTarget {
                    texture: &own.bright[0].clone(),
                    ui: &bloom.panels,
                    ..target
                };
                self.painter
                    .draw_view(gpu, encoder, (view, own), [bindings, shadows], bright);
                bloom.spread(gpu, encoder, &own.bright, target.texture, list.bloom);
            }
            None => {
                own.bright.clear();
                self.painter
                    .draw_view(gpu, encoder, (view, own), [bindings, shadows], target);
            }
        }
    }

    /// Brings the GPU's copies up to date, and returns their bind group.
    fn upload(&mut self, gpu: &Gpu, WorldView { scene, list }: &WorldView) -> wgpu::BindGroup {
        let bloom = (list.bloom > 0.0).then(|| {
            &*self
                .bloom
                .get_or_insert_with(|| Bloom::new(gpu, self.format))
        });
        let own = self
            .views
            .entry(list.id)
            .or_insert_with(|| ViewCopy::new(gpu));
        own.update(gpu, list, bloom.map_or(1.0, Bloom::ceiling));
        self.instances_uploaded += self.painter.scene.update(gpu, scene);

        let sampling = Sampling {
            wrap: [Wrap::Repeat, Wrap::Clamp],
            is_pixelated: false,
        };
        let (panorama, sampler) = self.painter.assets.texture(
            gpu,
            scene.panorama.as_ref().map(|image| &image.0),
            sampling,
        );
        let resources = [
            own.uniforms.0.as_entire_binding(),
            BindingResource::TextureView(&self.painter.scene.instances.view),
            BindingResource::TextureView(&self.painter.scene.numbers.view),
            own.lights.0.as_entire_binding(),
            BindingResource::TextureView(&panorama),
            BindingResource::Sampler(&sampler),
        ];
        bind(gpu, &self.painter.pipelines.layouts[0], resources)
    }

    /// The maps for lights are made only once a light has shadows.
    fn shadow_maps_for(&mut self, gpu: &Gpu, list: &MeshList) -> &(wgpu::Texture, wgpu::BindGroup) {
        let count = list.shadow_maps().max(2) as u32;

        self.shadow_maps
            .take_if(|(maps, _)| maps.depth_or_array_layers() < count);
        self.shadow_maps.get_or_insert_with(|| {
            let (side, usage) = (
                MeshList::SHADOW_SIDE,
                TextureUsages::RENDER_ATTACHMENT | TextureUsages::TEXTURE_BINDING,
            );
            let maps = gpu.device.create_texture(&wgpu::TextureDescriptor {
                format: DEPTH,
                ..textures::describe(side, side, count, usage)
            });
            let nearer = gpu.device.create_sampler(&wgpu::SamplerDescriptor {
                compare: Some(wgpu::CompareFunction::LessEqual),
                mag_filter: wgpu::FilterMode::Linear,
                min_filter: wgpu::FilterMode::Linear,
                ..Default::default()
            });

            let view = maps.create_view(&Default::default());
            (
                maps,
                bind(
                    gpu,
                    &self.painter.pipelines.layouts[2],
                    [
                        BindingResource::TextureView(&view),
                        BindingResource::Sampler(&nearer),
                    ],
                ),
            )
        })
    }
}

impl Painter {
    fn draw_view(
        &mut self,
        gpu: &Gpu,
        encoder: &mut wgpu::CommandEncoder,
        (view, own): (&WorldView, &mut ViewCopy),
        [bindings, shadows]: [wgpu::BindGroup; 2],
        target: WorldTarget,
    ) {
        let (list, [color, depth]) = (&view.list, own.targets_like(gpu, target.texture));
        let background = if target.is_clear {
            wgpu::Color::TRANSPARENT
        } else {
            wgpu::Color::BLACK
        };
        let panel_matrix = own.bind_matrix(gpu, &target.ui.layouts[2]);
        let variant = |stage| Variant {
            stage,
            format: Some(target.texture.format()),
            has_lights: list.lights.is_some(),
            has_panorama: view.scene.panorama.is_some(),
            ..Variant::default()
        };

        let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                view: &color,
                depth_slice: None,
                resolve_target: Some(&target.texture.create_view(&Default::default())),
                ops: wgpu::Operations {
                    load: wgpu::LoadOp::Clear(background),
                    store: wgpu::StoreOp::Discard,
                },
            })],
            depth_stencil_attachment: Some(cleared(&depth, 0.0, wgpu::StoreOp::Discard)),
            ..Default::default()
        });
        let bind_world = |pass: &mut wgpu::RenderPass| {
            pass.set_bind_group(0, &bindings, &[]);
            pass.set_bind_group(2, &shadows, &[]);
        };

        bind_world(&mut pass);
        list.opaque
            .iter()
            .for_each(|draw| self.draw_parts(gpu, &mut pass, own, variant(Stage::Opaque), draw));
        if !target.is_clear {
            pass.set_pipeline(self.pipelines.get(
                gpu,
                Variant {
                    has_lights: false,
                    ..variant(Stage::Sky)
                },
                None,
            ));
            pass.draw(0..3, 0..1);
        }
        list.shaded
            .iter()
            .for_each(|draw| self.draw_parts(gpu, &mut pass, own, variant(Stage::Shaded), draw));

        let mut offsets = (list.shadows.len()..).map(ViewCopy::offset_of);
        for blended in &list.blended {
            match blended {
                Blended::Parts(draw) => {
                    self.draw_parts(gpu, &mut pass, own, variant(Stage::Blended), draw)
                }
                Blended::Particles(draw) => {
                    self.draw_particles(gpu, &mut pass, target.texture.format(), draw)
                }
                Blended::Panel(root, _) => {
                    pass.set_bind_group(2, &panel_matrix, offsets.next().as_slice());
                    (target.paint_panel)(&mut pass, target.ui, *root);
                    bind_world(&mut pass);
                }
            }
        }
    }

    fn draw_parts(
        &mut self,
        gpu: &Gpu,
        pass: &mut wgpu::RenderPass,
        own: &ViewCopy,
        variant: Variant,
        draw: &MeshDraw,
    ) {
        let (material, is_lit) = (&draw.piece.material, variant.stage != Stage::Shadow);
        let has_maps = draw.is_physical && material.has_maps();
        let variant = Variant {
            is_textured: draw.texture.is_some() || material.textures[0].is_some(),
            is_deformed: draw.piece.deformation.is_some(),
            is_physical: is_lit && draw.is_physical,
            has_maps: is_lit && has_maps,
            ..variant
        };

        pass.set_pipeline(self.pipelines.get(
            gpu,
            variant,
            draw.shader.as_deref().filter(|_| is_lit),
        ));
        pass.set_bind_group(
            1,
            &self
                .assets
                .material(gpu, &draw.piece, draw.texture.as_ref(), has_maps),
            &[],
        );

        let buffers = self.assets.piece(gpu, &draw.piece);
        pass.set_vertex_buffer(0, buffers.vertices.slice(..));
        pass.set_vertex_buffer(1, own.order.0.slice(..));
        if let Some(bindings) = &buffers.bindings {
            pass.set_vertex_buffer(2, bindings.slice(..));
        }
        pass.set_index_buffer(buffers.indices.slice(..), wgpu::IndexFormat::Uint32);
        pass.draw_indexed(
            0..draw.piece.indices.len() as u32,
            0,
            draw.instances.clone(),
        );
    }

    fn draw_particles(
        &mut self,
        gpu: &Gpu,
        pass: &mut wgpu::RenderPass,
        format: wgpu::TextureFormat,
        draw: &ParticleDraw,
    ) {
        let texture = draw.texture.as_ref().map(|image| &image.0);
        let variant = Variant {
            stage: Stage::Particles {
                multiplies: draw.multiplies,
            },
            format: Some(format),
            is_textured: texture.is_some(),
            ..Variant::default()
        };

        pass.set_pipeline(self.pipelines.get(gpu, variant, None));
        pass.set_bind_group(
            1,
            &self.assets.material(gpu, &self.particle, texture, false),
            &[],
        );
        pass.set_vertex_buffer(0, self.scene.particles.0.slice(..));
        pass.draw(0..4, draw.particles.clone());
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
