//! The pipelines that draw sprites: the plain one, and one for each of a game's shaders.

use marquee_assets::Shader;
use marquee_draw::SpriteQuad;
use marquee_text::GlyphImage;
use rustc_hash::FxHashMap;
use wgpu::{BlendComponent, BlendFactor, BlendOperation, BlendState, ErrorFilter};

use crate::bindings::{UNIFORM, layout, texture};
use crate::gpu::Gpu;
use crate::pipelines::Pipelines;
use crate::table::Table;

/// [`SpriteQuad`]'s fields, in order.
const ATTRIBUTES: [wgpu::VertexAttribute; 6] = wgpu::vertex_attr_array![0 => Float32x4, 1 => Float32x4, 2 => Uint16x4, 3 => Unorm8x4, 4 => Uint16x2, 5 => Uint32];

/// Each save of a shader makes a pipeline, so past this many they are all made again as they are needed.
const MOST_KEPT: usize = 1024;

const MULTIPLY: BlendState = BlendState {
    color: BlendComponent {
        src_factor: BlendFactor::Dst,
        dst_factor: BlendFactor::OneMinusSrcAlpha,
        operation: BlendOperation::Add,
    },
    alpha: BlendComponent {
        src_factor: BlendFactor::Zero,
        dst_factor: BlendFactor::One,
        operation: BlendOperation::Add,
    },
};

pub(super) struct SpritePipelines {
    /// Bind group layouts: (0) the view, the numbers and the atlas; (1) a large image or a picture.
    pub layouts: [wgpu::BindGroupLayout; 2],
    format: wgpu::TextureFormat,
    /// By the shader's ID, and whether it multiplies.
    made: FxHashMap<(Option<u64>, bool), wgpu::RenderPipeline>,
}

impl SpritePipelines {
    pub(super) fn new(gpu: &Gpu, ui: &Pipelines) -> Self {
        let sampler = wgpu::BindingType::Sampler(wgpu::SamplerBindingType::Filtering);
        let own = layout(
            gpu,
            &[
                UNIFORM,
                Table::BINDING,
                texture(wgpu::TextureViewDimension::D2Array),
                sampler,
            ],
        );

        Self {
            layouts: [own, ui.layouts[1].clone()],
            format: ui.format,
            made: FxHashMap::default(),
        }
    }

    /// A shader that this driver cannot compile is reported once, and is left out.
    pub(super) fn get(
        &mut self,
        gpu: &Gpu,
        shader: Option<&Shader>,
        multiplies: bool,
    ) -> &wgpu::RenderPipeline {
        let key = (shader.map(|shader| shader.id), multiplies);

        if !self.made.contains_key(&key) {
            let scopes = [ErrorFilter::Validation, ErrorFilter::Internal]
                .map(|filter| shader.map(|_| gpu.device.push_error_scope(filter)));
            let mut pipeline = self.create(gpu, shader, multiplies);
            let errors: Vec<_> = scopes
                .into_iter()
                .rev()
                .flatten()
                .filter_map(|scope| pollster::block_on(scope.pop()))
                .collect();

            if let Some((shader, error)) = shader.zip(errors.first()) {
                eprintln!(
                    "{} cannot be compiled for this GPU, and is left out: {error}",
                    shader.path
                );
                pipeline = self.create(gpu, None, multiplies);
            }
            if self.made.len() == MOST_KEPT {
                self.made.clear();
            }
            self.made.insert(key, pipeline);
        }

        &self.made[&key]
    }

    fn create(&self, gpu: &Gpu, shader: Option<&Shader>, multiplies: bool) -> wgpu::RenderPipeline {
        let module = match shader {
            Some(shader) => gpu.shader(
                shader.path.as_str(),
                &[
                    marquee_shaders::SPRITES,
                    marquee_shaders::SHADED,
                    &shader.code,
                ]
                .concat(),
            ),
            None => gpu.shader("sprites", marquee_shaders::SPRITES),
        };
        let constants = [
            ("EDGE_REACH", f64::from(GlyphImage::EDGE_REACH)),
            ("OUTLINE_REACH", f64::from(GlyphImage::OUTLINE_REACH)),
        ];
        let compilation_options = wgpu::PipelineCompilationOptions {
            constants: &constants,
            ..Default::default()
        };

        gpu.device
            .create_render_pipeline(&wgpu::RenderPipelineDescriptor {
                label: Some("sprites"),
                layout: Some(&gpu.pipeline_layout(&self.layouts)),
                vertex: wgpu::VertexState {
                    module: &module,
                    entry_point: Some("vertex"),
                    compilation_options: compilation_options.clone(),
                    buffers: &[Some(wgpu::VertexBufferLayout {
                        array_stride: size_of::<SpriteQuad>() as u64,
                        step_mode: wgpu::VertexStepMode::Instance,
                        attributes: &ATTRIBUTES,
                    })],
                },
                primitive: wgpu::PrimitiveState {
                    topology: wgpu::PrimitiveTopology::TriangleStrip,
                    ..Default::default()
                },
                fragment: Some(wgpu::FragmentState {
                    module: &module,
                    entry_point: Some(if shader.is_some() {
                        "shaded_fragment"
                    } else {
                        "fragment"
                    }),
                    compilation_options,
                    targets: &[Some(wgpu::ColorTargetState {
                        format: self.format,
                        blend: Some(if multiplies {
                            MULTIPLY
                        } else {
                            BlendState::PREMULTIPLIED_ALPHA_BLENDING
                        }),
                        write_mask: wgpu::ColorWrites::ALL,
                    })],
                }),
                depth_stencil: None,
                multisample: Default::default(),
                multiview_mask: None,
                cache: None,
            })
    }
}
