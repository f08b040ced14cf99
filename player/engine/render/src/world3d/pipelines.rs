//! The 3D world's pipelines, each made when it is first needed.

use marquee_assets::Shader;
use marquee_content::{JointBinding, Material, Vertex};
use marquee_draw::Particle;
use rustc_hash::FxHashMap;
use wgpu::{
    BindingType, BlendState, BufferBindingType, CompareFunction, SamplerBindingType,
    TextureSampleType, TextureViewDimension, VertexStepMode,
};

use crate::bindings::{UNIFORM, buffer, layout, texture};
use crate::gpu::Gpu;
use crate::recipe::{MOST_KEPT, MULTIPLY, Recipe, buffer_of, with_shader};
use crate::table::Table;

pub(crate) const SAMPLES: u32 = 4;
pub(super) const DEPTH: wgpu::TextureFormat = wgpu::TextureFormat::Depth32Float;

/// The fields of [`Vertex`], of [`JointBinding`] and of [`Particle`], in order.
const VERTEX: [wgpu::VertexAttribute; 6] = wgpu::vertex_attr_array![0 => Float32x3, 1 => Float32x3, 2 => Float32x4, 3 => Float32x4, 4 => Float32x2, 5 => Float32x4];
const BINDING: [wgpu::VertexAttribute; 2] = wgpu::vertex_attr_array![7 => Uint16x4, 8 => Float32x4];
const PARTICLE: [wgpu::VertexAttribute; 4] =
    wgpu::vertex_attr_array![0 => Float32x4, 1 => Float32x4, 2 => Float32x2, 3 => Uint32];

/// An instance's only attribute is its slot in the instance table.
const INSTANCE: [wgpu::VertexAttribute; 1] = wgpu::vertex_attr_array![6 => Uint32];

#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(super) enum Stage {
    #[default]
    Shadow,
    Opaque,
    Sky,
    /// Parts that a game's shader may make translucent. They blend, and also write depth.
    Shaded,
    Blended,
    Particles {
        multiplies: bool,
    },
}

/// All that a pipeline depends on, but for a game's shader.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(super) struct Variant {
    pub stage: Stage,
    /// None for the shadow pass.
    pub format: Option<wgpu::TextureFormat>,
    pub is_textured: bool,
    pub is_deformed: bool,
    pub is_physical: bool,
    pub has_maps: bool,
    pub has_lights: bool,
    pub has_panorama: bool,
}

pub(super) struct Pipelines {
    module: wgpu::ShaderModule,
    /// The bind group layouts: (0) the view and the scene; (1) a material; (2) the shadow maps.
    pub layouts: [wgpu::BindGroupLayout; 3],
    /// The shadow pass has its matrix in place of the maps.
    pub shadow_layouts: [wgpu::BindGroupLayout; 3],
    made: FxHashMap<(Variant, Option<u64>), wgpu::RenderPipeline>,
}

/// The reversed-Z depth test: nearer is greater, and the sky is at 0.
pub(crate) fn depth_test(writes: bool) -> wgpu::DepthStencilState {
    wgpu::DepthStencilState {
        format: DEPTH,
        depth_write_enabled: Some(writes),
        depth_compare: Some(CompareFunction::GreaterEqual),
        stencil: Default::default(),
        bias: Default::default(),
    }
}

impl Pipelines {
    pub(super) fn new(gpu: &Gpu) -> Self {
        let maps = BindingType::Texture {
            sample_type: TextureSampleType::Depth,
            view_dimension: TextureViewDimension::D2Array,
            multisampled: false,
        };
        let (picture, sampler) = (
            texture(TextureViewDimension::D2),
            BindingType::Sampler(SamplerBindingType::Filtering),
        );
        let scene = layout(
            gpu,
            &[
                UNIFORM,
                Table::BINDING,
                Table::BINDING,
                UNIFORM,
                picture,
                sampler,
            ],
        );
        let material = layout(
            gpu,
            &[
                &[UNIFORM],
                [[picture, sampler]; Material::TEXTURES].as_flattened(),
                &[Table::BINDING],
            ]
            .concat(),
        );

        Self {
            module: gpu.shader("world3d", marquee_shaders::WORLD_3D),
            shadow_layouts: [
                scene.clone(),
                material.clone(),
                layout(gpu, &[buffer(BufferBindingType::Uniform, true)]),
            ],
            layouts: [
                scene,
                material,
                layout(
                    gpu,
                    &[maps, BindingType::Sampler(SamplerBindingType::Comparison)],
                ),
            ],
            made: FxHashMap::default(),
        }
    }

    pub(super) fn get(
        &mut self,
        gpu: &Gpu,
        variant: Variant,
        shader: Option<&Shader>,
    ) -> &wgpu::RenderPipeline {
        let key = (variant, shader.map(|shader| shader.id));

        if !self.made.contains_key(&key) {
            let pipeline = with_shader(gpu, shader, |shader| self.create(gpu, variant, shader));
            if self.made.len() == MOST_KEPT {
                self.made.clear();
            }
            self.made.insert(key, pipeline);
        }
        &self.made[&key]
    }

    fn create(&self, gpu: &Gpu, variant: Variant, shader: Option<&Shader>) -> wgpu::RenderPipeline {
        let Variant {
            stage,
            is_textured,
            is_deformed,
            ..
        } = variant;
        let own = shader.map(|shader| {
            gpu.shader(
                shader.path.as_str(),
                &[
                    marquee_shaders::WORLD_3D,
                    marquee_shaders::SHADED_3D,
                    &shader.code,
                ]
                .concat(),
            )
        });
        let constants = [
            ("IS_TEXTURED", is_textured),
            ("IS_BLENDED", stage == Stage::Blended),
            ("IS_PHYSICAL", variant.is_physical),
            ("HAS_MAPS", variant.has_maps),
            ("HAS_LIGHTS", variant.has_lights),
            ("HAS_PANORAMA", variant.has_panorama),
        ];
        let buffers = [
            buffer_of::<Vertex>(VertexStepMode::Vertex, &VERTEX),
            buffer_of::<u32>(VertexStepMode::Instance, &INSTANCE),
            buffer_of::<JointBinding>(VertexStepMode::Vertex, &BINDING),
        ];
        let particles = [buffer_of::<Particle>(VertexStepMode::Instance, &PARTICLE)];

        let parts = Recipe {
            module: own.as_ref().unwrap_or(&self.module),
            layouts: &self.layouts,
            vertex: if is_deformed {
                "model_vertex"
            } else {
                "part_vertex"
            },
            fragment: Some(if shader.is_some() {
                "shaded_fragment"
            } else {
                "part_fragment"
            }),
            constants: &constants.map(|(name, is_on)| (name, f64::from(is_on))),
            buffers: &buffers[..2 + usize::from(is_deformed)],
            primitive: wgpu::PrimitiveState {
                cull_mode: Some(wgpu::Face::Back),
                ..Default::default()
            },
            format: variant.format,
            blend: matches!(stage, Stage::Shaded | Stage::Blended)
                .then_some(BlendState::PREMULTIPLIED_ALPHA_BLENDING),
            depth: Some(depth_test(matches!(stage, Stage::Opaque | Stage::Shaded))),
            samples: SAMPLES,
        };

        let recipe = match stage {
            Stage::Opaque | Stage::Shaded | Stage::Blended => parts,
            Stage::Sky => Recipe {
                layouts: &self.layouts[..1],
                vertex: "sky_vertex",
                fragment: Some("sky_fragment"),
                buffers: &[],
                ..parts
            },
            Stage::Shadow => Recipe {
                layouts: &self.shadow_layouts,
                vertex: if is_deformed {
                    "model_shadow_vertex"
                } else {
                    "part_shadow_vertex"
                },
                fragment: is_textured.then_some("shadow_fragment"),
                depth: Some(wgpu::DepthStencilState {
                    depth_compare: Some(CompareFunction::Less),
                    ..depth_test(true)
                }),
                samples: 1,
                ..parts
            },
            Stage::Particles { multiplies } => Recipe {
                layouts: &self.layouts[..2],
                vertex: "particle_vertex",
                fragment: Some("particle_fragment"),
                buffers: &particles,
                primitive: wgpu::PrimitiveState {
                    topology: wgpu::PrimitiveTopology::TriangleStrip,
                    ..Default::default()
                },
                blend: Some(if multiplies {
                    MULTIPLY
                } else {
                    BlendState::PREMULTIPLIED_ALPHA_BLENDING
                }),
                ..parts
            },
        };
        recipe.create(gpu)
    }
}
