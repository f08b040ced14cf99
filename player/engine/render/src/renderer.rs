//! Uploading what a frame has changed, and encoding its passes.

use std::rc::Rc;

use marquee_draw::{Frame, Pass, Quads};
use wgpu::BufferUsages;

use crate::buffer::GrowingBuffer;
use crate::effects::{Effects, Overlay};
use crate::gpu::Gpu;
use crate::layer::Layer;
use crate::pipelines::Pipelines;
use crate::world3d::WorldTarget;

pub(crate) struct Renderer {
    pipelines: Pipelines,
    pub effects: Effects,
    window_size: GrowingBuffer,
    /// One for each of a frame's overlays, in painting order.
    layers: Vec<Layer>,
}

impl Renderer {
    pub(crate) fn new(gpu: &Gpu, format: wgpu::TextureFormat) -> Self {
        Self {
            effects: Effects::default(),
            window_size: GrowingBuffer::new(gpu, BufferUsages::UNIFORM),
            layers: Vec::new(),

            pipelines: Pipelines::new(gpu, format),
        }
    }

    /// Returns the commands that draw `frame` over the whole of `target`.
    pub(crate) fn draw(
        &mut self,
        gpu: &Gpu,
        frame: &Frame,
        target: &wgpu::Texture,
    ) -> wgpu::CommandEncoder {
        self.upload(gpu, frame, target);

        // A blur reads what has been drawn so far, which a window's own texture does not allow.
        let (window, plans) = (target, self.effects.plan(gpu, frame, target));
        let readable = self.effects.readable_window(gpu, &plans, window);
        let target = readable.as_ref().unwrap_or(window);
        let mut plans = plans.iter();

        let [r, g, b] = frame.background.to_array().map(f64::from);
        let background = wgpu::Color { r, g, b, a: 1.0 };
        let mut load = wgpu::LoadOp::Clear(background);
        let mut encoder = gpu.device.create_command_encoder(&Default::default());

        let layer_of = |quads: &Quads| {
            let mut overlays = frame.overlays().zip(&self.layers);
            overlays
                .find_map(|(other, layer)| Rc::ptr_eq(&other.list, &quads.list).then_some(layer))
        };
        let paint = |pass: &mut wgpu::RenderPass, pipelines: &Pipelines, quads: &Quads, panel| {
            if let Some(layer) = layer_of(quads) {
                layer.draw(gpu, pipelines, pass, &quads.list, panel);
            }
        };

        // Overlays that follow one another share a render pass.
        let is_overlay = |pass: &Pass| matches!(pass, Pass::Overlay(_));
        for passes in frame
            .passes
            .chunk_by(|pass, next| is_overlay(pass) && is_overlay(next))
        {
            match &passes[0] {
                Pass::Shadow { map, view } => {
                    self.effects.world(gpu, &self.pipelines).draw_shadow(
                        gpu,
                        &mut encoder,
                        view,
                        *map,
                    );
                    continue;
                }
                Pass::World { view, panels } => {
                    let target = WorldTarget {
                        texture: target,
                        is_clear: false,
                        ui: &self.pipelines,
                        paint_panel: &|pass, pipelines, root| {
                            paint(pass, pipelines, panels, Some(root))
                        },
                    };
                    self.effects.draw_world(gpu, &mut encoder, view, target);
                }
                Pass::Sprites(sprites) => self.effects.sprites(gpu, &self.pipelines).draw_view(
                    gpu,
                    &mut encoder,
                    sprites,
                    target,
                    load,
                ),
                _ if frame.overlays().any(|quads| quads.list.may_have_effects) => {
                    for pass in passes {
                        if let (Pass::Overlay(quads), Some(steps)) = (pass, plans.next())
                            && let Some(layer) = layer_of(quads)
                        {
                            let overlay = Overlay {
                                gpu,
                                pipelines: &self.pipelines,
                                layer,
                                list: &quads.list,
                                window: target,
                                background,
                            };
                            self.effects.draw(
                                &overlay,
                                &mut encoder,
                                steps,
                                std::mem::replace(&mut load, wgpu::LoadOp::Load),
                            );
                        }
                    }
                }
                _ => {
                    let mut render_pass = begin_pass(&mut encoder, target, load);
                    for pass in passes {
                        if let Pass::Overlay(quads) = pass {
                            paint(&mut render_pass, &self.pipelines, quads, None);
                        }
                    }
                }
            }
            load = wgpu::LoadOp::Load;
        }

        if let Some(readable) = &readable {
            self.effects
                .copy(gpu, &self.pipelines, &mut encoder, readable, window);
        }
        encoder
    }

    fn upload(&mut self, gpu: &Gpu, frame: &Frame, target: &wgpu::Texture) {
        self.window_size
            .update(gpu, &[target.width() as f32, target.height() as f32], 0..2);

        for (index, quads) in frame.overlays().enumerate() {
            if index == self.layers.len() {
                self.layers
                    .push(Layer::new(gpu, self.pipelines.layouts[1].clone()));
            }

            self.layers[index].upload(gpu, quads);
            if self.layers[index].bindings.is_none() {
                self.layers[index].bindings =
                    Some(self.layers[index].bind(gpu, &self.pipelines, &self.window_size.0));
            }
        }
    }
}

pub(crate) fn begin_pass<'a>(
    encoder: &'a mut wgpu::CommandEncoder,
    target: &wgpu::Texture,
    load: wgpu::LoadOp<wgpu::Color>,
) -> wgpu::RenderPass<'a> {
    encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
        color_attachments: &[Some(wgpu::RenderPassColorAttachment {
            view: &target.create_view(&Default::default()),
            depth_slice: None,
            resolve_target: None,
            ops: wgpu::Operations {
                load,
                store: wgpu::StoreOp::Store,
            },
        })],
        ..Default::default()
    })
}
