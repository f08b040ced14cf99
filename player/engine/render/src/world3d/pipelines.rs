//! The 3D world's pipelines, each made when it is first needed.

use std::collections::HashMap;

use marquee_content::Vertex;

use wgpu::{
    BindingType, CompareFunction, SamplerBindingType, TextureSampleType, TextureViewDimension,
};

use crate::bindings::{UNIFORM, layout, texture};
use crate::gpu::Gpu;
use crate::table::Table;

pub(crate) const SAMPLES: u32 = 4;
pub(super) const DEPTH: wgpu::TextureFormat = wgpu::TextureFormat::Depth32Float;

/// The fields of [`Vertex`], in order.
const VERTEX: [wgpu::VertexAttribute; 5] = wgpu::vertex_attr_array![0 => Float32x3, 1 => Float32x3, 2 => Float32x2, 3 => Float32x2, 4 => Float32x4];

/// An instance's only attribute is its slot in the instance table.
const INSTANCE: [wgpu::VertexAttribute; 1] = wgpu::vertex_attr_array![5 => Uint32];

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Stage {
    /// The depth pass into the shadow map with this index.
    Shadow(usize),
    Opaque,
    Sky,
    Blended,
}

pub(super) struct Pipelines {
    module: wgpu::ShaderModule,
    format: wgpu::TextureFormat,
    /// The bind group layouts: (0) uniforms and instance table; (1) a material; (2) the shadow maps.
    pub layouts: [wgpu::BindGroupLayout; 3],
    /// The pipelines made so far, keyed by stage and by whether they sample a texture.
    made: HashMap<(Stage, bool), wgpu::RenderPipeline>,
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
    pub(super) fn new(gpu: &Gpu, format: wgpu::TextureFormat) -> Self {
        let maps = BindingType::Texture {
            sample_type: TextureSampleType::Depth,
            view_dimension: TextureViewDimension::D2Array,
            multisampled: false,
        };

        let picture = texture(TextureViewDimension::D2);
        let sampler = BindingType::Sampler(SamplerBindingType::Filtering);

        Self {
            module: gpu.shader("world3d", marquee_shaders::WORLD_3D),
            format,
            layouts: [
                layout(gpu, &[UNIFORM, Table::BINDING]),
                layout(gpu, &[UNIFORM, picture, sampler, picture, sampler]),
                layout(
                    gpu,
                    &[maps, BindingType::Sampler(SamplerBindingType::Comparison)],
                ),
            ],
            made: HashMap::new(),
        }
    }

    pub(super) fn get(
        &mut self,
        gpu: &Gpu,
        stage: Stage,
        is_textured: bool,
    ) -> &wgpu::RenderPipeline {
        if !self.made.contains_key(&(stage, is_textured)) {
            self.made
                .insert((stage, is_textured), self.create(gpu, stage, is_textured));
        }
        &self.made[&(stage, is_textured)]
    }

    fn create(&self, gpu: &Gpu, stage: Stage, is_textured: bool) -> wgpu::RenderPipeline {
        let (vertex, fragment, groups) = match stage {
            Stage::Shadow(map) => (
                ["near_shadow_vertex", "far_shadow_vertex"][map],
                is_textured.then_some("shadow_fragment"),
                2,
            ),
            Stage::Sky => ("sky_vertex", Some("sky_fragment"), 1),
            Stage::Opaque | Stage::Blended => ("part_vertex", Some("part_fragment"), 3),
        };
        let is_shadow = matches!(stage, Stage::Shadow(_));

        let constants = [
            ("IS_TEXTURED", f64::from(is_textured)),
            ("IS_BLENDED", f64::from(stage == Stage::Blended)),
        ];
        let compilation_options = wgpu::PipelineCompilationOptions {
            constants: &constants,
            ..Default::default()
        };
        let buffers = [
            (
                size_of::<Vertex>(),
                wgpu::VertexStepMode::Vertex,
                &VERTEX[..],
            ),
            (size_of::<u32>(), wgpu::VertexStepMode::Instance, &INSTANCE),
        ]
        .map(|(stride, step_mode, attributes)| {
            Some(wgpu::VertexBufferLayout {
                array_stride: stride as u64,
                step_mode,
                attributes,
            })
        });
        let target = [Some(wgpu::ColorTargetState {
            format: self.format,
            blend: (stage == Stage::Blended)
                .then_some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING),
            write_mask: wgpu::ColorWrites::ALL,
        })];

        gpu.device
            .create_render_pipeline(&wgpu::RenderPipelineDescriptor {
                label: Some("world3d"),
                layout: Some(&gpu.pipeline_layout(&self.layouts[..groups])),
                vertex: wgpu::VertexState {
                    module: &self.module,
                    entry_point: Some(vertex),
                    compilation_options: compilation_options.clone(),
                    buffers: if stage == Stage::Sky { &[] } else { &buffers },
                },
                primitive: wgpu::PrimitiveState {
                    cull_mode: Some(wgpu::Face::Back),
                    ..Default::default()
                },
                fragment: fragment.map(|entry_point| wgpu::FragmentState {
                    module: &self.module,
                    entry_point: Some(entry_point),
                    compilation_options,
                    targets: if is_shadow { &[] } else { &target },
                }),
                depth_stencil: Some(match stage {
                    Stage::Shadow(_) => wgpu::DepthStencilState {
                        depth_compare: Some(CompareFunction::Less),
                        ..depth_test(true)
                    },
                    _ => depth_test(stage == Stage::Opaque),
                }),
                multisample: wgpu::MultisampleState {
                    count: if is_shadow { 1 } else { SAMPLES },
                    ..Default::default()
                },
                multiview_mask: None,
                cache: None,
            })
    }
}
