//! The pipelines that draw sprites: the plain one, and one for each of a game's shaders.

use marquee_assets::Shader;
use marquee_draw::SpriteQuad;
use marquee_text::GlyphImage;
use rustc_hash::FxHashMap;
use wgpu::BlendState;

use crate::bindings::{UNIFORM, layout, texture};
use crate::gpu::Gpu;
use crate::pipelines::Pipelines;
use crate::recipe::{MOST_KEPT, MULTIPLY, Recipe, buffer_of, with_shader};
use crate::table::Table;

/// [`SpriteQuad`]'s fields, in order.
const ATTRIBUTES: [wgpu::VertexAttribute; 6] = wgpu::vertex_attr_array![0 => Float32x4, 1 => Float32x4, 2 => Uint16x4, 3 => Unorm8x4, 4 => Uint16x2, 5 => Uint32];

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

    pub(super) fn get(
        &mut self,
        gpu: &Gpu,
        shader: Option<&Shader>,
        multiplies: bool,
    ) -> &wgpu::RenderPipeline {
        let key = (shader.map(|shader| shader.id), multiplies);

        if !self.made.contains_key(&key) {
            let pipeline = with_shader(gpu, shader, |shader| self.create(gpu, shader, multiplies));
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
        Recipe {
            fragment: Some(if shader.is_some() {
                "shaded_fragment"
            } else {
                "fragment"
            }),
            constants: &constants,
            buffers: &[buffer_of::<SpriteQuad>(
                wgpu::VertexStepMode::Instance,
                &ATTRIBUTES,
            )],
            blend: Some(if multiplies {
                MULTIPLY
            } else {
                BlendState::PREMULTIPLIED_ALPHA_BLENDING
            }),
            ..Recipe::flat(&module, &self.layouts, self.format)
        }
        .create(gpu)
    }
}
