//! Keeping buffers equal to the draw lists, and drawing them.

use marquee_ui::DrawList;
use wgpu::BufferUsages;

use crate::buffer::GrowingBuffer;
use crate::gpu::Gpu;
use crate::pipelines::Pipelines;
use crate::scene::{PanelPainter, SceneRenderer};
use crate::table::Table;
use crate::textures::Textures;

pub(crate) struct Renderer {
    pipelines: Pipelines,
    sampler: wgpu::Sampler,
    window_size: GrowingBuffer,
    /// One for each draw list, from the bottom up.
    layers: Vec<Layer>,
    /// None until there is a 3D world to draw.
    scene: Option<SceneRenderer>,
}

/// The GPU's copy of one draw list.
struct Layer {
    /// None when something that it binds has been replaced.
    bindings: Option<wgpu::BindGroup>,

    /// The revision of the list that these hold.
    revision: u64,
    instances: GrowingBuffer,
    clips: Table,
    turns: Table,
    textures: Textures,
}

impl Renderer {
    pub(crate) fn new(gpu: &Gpu, format: wgpu::TextureFormat) -> Self {
        Self {
            sampler: gpu.device.create_sampler(&wgpu::SamplerDescriptor {
                mag_filter: wgpu::FilterMode::Linear,
                min_filter: wgpu::FilterMode::Linear,
                ..Default::default()
            }),
            window_size: GrowingBuffer::new(gpu, BufferUsages::UNIFORM),
            layers: Vec::new(),
            scene: None,
            pipelines: Pipelines::new(gpu, format),
        }
    }

    /// Returns the commands that draw `lists`, from the bottom up, over the whole of `target`.
    pub(crate) fn draw(
        &mut self,
        gpu: &Gpu,
        lists: &[&DrawList],
        target: &wgpu::Texture,
    ) -> wgpu::CommandEncoder {
        self.window_size
            .update(gpu, &[target.width() as f32, target.height() as f32], 0..2);

        for (index, list) in lists.iter().enumerate() {
            if index == self.layers.len() {
                self.layers
                    .push(Layer::new(gpu, self.pipelines.layouts[1].clone()));
            }
            self.layers[index].upload(gpu, list);

            if self.layers[index].bindings.is_none() {
                self.layers[index].bindings = Some(self.bind(gpu, &self.layers[index]));
            }
        }

        let [r, g, b] = lists
            .first()
            .map_or([0.0; 3], |list| list.background.to_array().map(f64::from));
        let mut encoder = gpu.device.create_command_encoder(&Default::default());
        let mut load = wgpu::LoadOp::Clear(wgpu::Color { r, g, b, a: 1.0 });

        if let Some((list, scene)) = lists
            .first()
            .and_then(|list| Some((list, list.scene.as_ref()?)))
        {
            let panels = PanelPainter {
                layout: &self.pipelines.layouts[2],
                paint: &|pass, root| {
                    self.layers[0].draw(gpu, &self.pipelines, pass, list, Some(root))
                },
            };
            let renderer = self
                .scene
                .get_or_insert_with(|| SceneRenderer::new(gpu, target.format()));
            renderer.draw(gpu, &mut encoder, scene, target, panels);
            load = wgpu::LoadOp::Load;
        }

        let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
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
        });

        for (list, layer) in lists.iter().zip(&self.layers) {
            layer.draw(gpu, &self.pipelines, &mut pass, list, None);
        }

        drop(pass);
        encoder
    }

    fn bind(&self, gpu: &Gpu, layer: &Layer) -> wgpu::BindGroup {
        let pages = layer.textures.pages();
        let resources = [
            self.window_size.0.as_entire_binding(),
            wgpu::BindingResource::TextureView(&layer.clips.view),
            wgpu::BindingResource::TextureView(&layer.turns.view),
            wgpu::BindingResource::TextureView(&pages),
            wgpu::BindingResource::Sampler(&self.sampler),
        ];
        crate::bindings::bind(gpu, &self.pipelines.layouts[0], resources)
    }
}

impl Layer {
    /// `layout` is that of the large image's bind group.
    fn new(gpu: &Gpu, layout: wgpu::BindGroupLayout) -> Self {
        Self {
            bindings: None,
            revision: 0,
            instances: GrowingBuffer::new(gpu, BufferUsages::VERTEX),
            clips: Table::new(gpu),
            turns: Table::new(gpu),
            textures: Textures::new(gpu, layout),
        }
    }

    /// Draws what is on that panel, or with none what is on the window.
    fn draw(
        &self,
        gpu: &Gpu,
        pipelines: &Pipelines,
        pass: &mut wgpu::RenderPass,
        list: &DrawList,
        panel: Option<u64>,
    ) {
        pass.set_bind_group(0, self.bindings.as_ref(), &[]);
        pass.set_vertex_buffer(0, self.instances.0.slice(..));

        for call in list.calls.iter().filter(|call| call.panel == panel) {
            pass.set_bind_group(1, self.textures.large_image(call.large_image), &[]);
            let (first, end) = (call.instances.start, call.instances.end);
            pipelines.draw(
                gpu,
                pass,
                &list.instances[first as usize..end as usize],
                first,
                panel.is_some(),
            );
        }
    }

    fn upload(&mut self, gpu: &Gpu, list: &DrawList) {
        let changed = match std::mem::replace(&mut self.revision, list.revision) {
            held if held == list.revision => return,
            held if held == list.previous_revision && held != 0 => list.changed.clone(),
            _ => 0..list.instances.len(),
        };
        self.instances.update(gpu, &list.instances, changed);

        let has_replaced = self.clips.replace(gpu, &list.clips)
            | self.turns.replace(gpu, &list.turns)
            | self.textures.update(gpu, &list.atlas);
        if has_replaced {
            self.bindings = None;
        }
    }
}
