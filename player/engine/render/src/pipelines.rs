//! The UI's pipeline, and its specialised variants for software drivers.

use std::cell::OnceCell;

use marquee_draw::Quad;
use marquee_text::GlyphImage;

use crate::bindings::{UNIFORM, buffer, layout, texture};
use crate::gpu::Gpu;
use crate::recipe::{Recipe, buffer_of};
use crate::table::Table;
use crate::world3d;

/// [`Quad`]'s fields, in order.
const ATTRIBUTES: [wgpu::VertexAttribute; 7] = wgpu::vertex_attr_array![
    0 => Float32x4, 1 => Uint16x4, 2 => Unorm8x4, 3 => Unorm8x4, 4 => Float32x2, 5 => Uint32x2, 6 => Uint16x2,
];

const KINDS: usize = Quad::VIEWPORT as usize + 1;

pub(crate) struct Pipelines {
    pub format: wgpu::TextureFormat,
    pub sampler: wgpu::Sampler,
    /// Bind group layouts: (0) window size, tables and atlas; (1) a large image; (2) a panel's matrix.
    pub layouts: [wgpu::BindGroupLayout; 3],
    /// The pipelines that draw every kind of quad: one for the window, and one for panels.
    any_kind: [OnceCell<wgpu::RenderPipeline>; 2],
    one_kind: [[OnceCell<wgpu::RenderPipeline>; KINDS]; 2],
}

impl Pipelines {
    pub(crate) fn new(gpu: &Gpu, format: wgpu::TextureFormat) -> Self {
        use wgpu::{BindingType, BufferBindingType, TextureViewDimension};

        let sampler = BindingType::Sampler(wgpu::SamplerBindingType::Filtering);

        Self {
            format,
            layouts: [
                layout(
                    gpu,
                    &[
                        UNIFORM,
                        Table::BINDING,
                        Table::BINDING,
                        texture(TextureViewDimension::D2Array),
                        sampler,
                    ],
                ),
                layout(gpu, &[texture(TextureViewDimension::D2), UNIFORM]),
                layout(gpu, &[buffer(BufferBindingType::Uniform, true)]),
            ],
            sampler: gpu.device.create_sampler(&wgpu::SamplerDescriptor {
                mag_filter: wgpu::FilterMode::Linear,
                min_filter: wgpu::FilterMode::Linear,
                ..Default::default()
            }),
            any_kind: Default::default(),
            one_kind: Default::default(),
        }
    }

    /// Draws `quads`, which start at index `first` of the vertex buffer.
    ///
    /// A software driver runs every branch of a shader for every pixel, and pays little for a draw call.
    /// So on one, each run of quads of one kind gets a pipeline specialised to that kind.
    pub(crate) fn draw(
        &self,
        gpu: &Gpu,
        pass: &mut wgpu::RenderPass,
        quads: &[Quad],
        mut first: u32,
        is_panel: bool,
    ) {
        if !gpu.is_software {
            pass.set_pipeline(
                self.any_kind[usize::from(is_panel)]
                    .get_or_init(|| self.create(gpu, None, is_panel)),
            );
            return pass.draw(0..4, first..first + quads.len() as u32);
        }

        for run in quads.chunk_by(|a, b| a.kind == b.kind) {
            let (kind, end) = (run[0].kind, first + run.len() as u32);
            let pipeline = &self.one_kind[usize::from(is_panel)][usize::from(kind)];

            pass.set_pipeline(pipeline.get_or_init(|| self.create(gpu, Some(kind), is_panel)));
            pass.draw(0..4, std::mem::replace(&mut first, end)..end);
        }
    }

    fn create(&self, gpu: &Gpu, only_kind: Option<u8>, is_panel: bool) -> wgpu::RenderPipeline {
        let mut constants = vec![
            ("IS_PANEL", f64::from(is_panel)),
            ("EDGE_REACH", f64::from(GlyphImage::EDGE_REACH)),
            ("OUTLINE_REACH", f64::from(GlyphImage::OUTLINE_REACH)),
        ];
        constants.extend(only_kind.map(|kind| ("ONLY_KIND", f64::from(kind))));

        Recipe {
            vertex: if is_panel { "panel_vertex" } else { "vertex" },
            constants: &constants,
            buffers: &[buffer_of::<Quad>(
                wgpu::VertexStepMode::Instance,
                &ATTRIBUTES,
            )],
            depth: is_panel.then(|| world3d::depth_test(false)),
            samples: if is_panel { world3d::SAMPLES } else { 1 },
            ..Recipe::flat(
                &gpu.ui_shader,
                &self.layouts[..2 + usize::from(is_panel)],
                self.format,
            )
        }
        .create(gpu)
    }
}
