//! The 3D world's pipelines, each made when it is first needed.

use std::collections::HashMap;

use marquee_content::Vertex;
use marquee_scene::PartInstance;
use wgpu::{
    BindingType, CompareFunction, SamplerBindingType, TextureSampleType, TextureViewDimension,
};

use crate::bindings::{UNIFORM, layout, texture};
use crate::gpu::Gpu;

pub(crate) const SAMPLES: u32 = 4;
pub(super) const DEPTH: wgpu::TextureFormat = wgpu::TextureFormat::Depth32Float;

/// The fields of [`Vertex`] and of [`PartInstance`], in order.
const VERTEX: [wgpu::VertexAttribute; 4] =
    wgpu::vertex_attr_array![0 => Float32x3, 1 => Float32x3, 2 => Float32x2, 3 => Float32x4];
const INSTANCE: [wgpu::VertexAttribute; 6] = wgpu::vertex_attr_array![4 => Float32x4, 5 => Float32x4, 6 => Float32x3, 7 => Float32x3, 8 => Unorm8x4, 9 => Uint32];

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Job {
    /// Into that map.
    Shadow(usize),
    Opaque,
    Sky,
    Blended,
}

pub(super) struct Pipelines {
    module: wgpu::ShaderModule,
    format: wgpu::TextureFormat,
    /// The scenery, a texture, and the shadow maps.
    pub layouts: [wgpu::BindGroupLayout; 3],
    /// By whether it samples a texture, too.
    made: HashMap<(Job, bool), wgpu::RenderPipeline>,
}

/// Nearer is greater, and the sky is at 0.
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

        Self {
            module: gpu.shader("scene", marquee_shaders::SCENE),
            format,
            layouts: [
                layout(
                    gpu,
                    &[UNIFORM, BindingType::Sampler(SamplerBindingType::Filtering)],
                ),
                layout(gpu, &[texture(TextureViewDimension::D2)]),
                layout(
                    gpu,
                    &[maps, BindingType::Sampler(SamplerBindingType::Comparison)],
                ),
            ],
            made: HashMap::new(),
        }
    }

    pub(super) fn get(&mut self, gpu: &Gpu, job: Job, is_textured: bool) -> &wgpu::RenderPipeline {
        if !self.made.contains_key(&(job, is_textured)) {
            self.made
                .insert((job, is_textured), self.create(gpu, job, is_textured));
        }
        &self.made[&(job, is_textured)]
    }

    fn create(&self, gpu: &Gpu, job: Job, is_textured: bool) -> wgpu::RenderPipeline {
        let (vertex, fragment, groups) = match job {
            Job::Shadow(map) => (
                ["near_shadow_vertex", "far_shadow_vertex"][map],
                is_textured.then_some("shadow_fragment"),
                2,
            ),
            Job::Sky => ("sky_vertex", Some("sky_fragment"), 1),
            Job::Opaque | Job::Blended => ("part_vertex", Some("part_fragment"), 3),
        };
        let is_shadow = matches!(job, Job::Shadow(_));

        let constants = [
            ("IS_TEXTURED", f64::from(is_textured)),
            ("IS_BLENDED", f64::from(job == Job::Blended)),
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
            (
                size_of::<PartInstance>(),
                wgpu::VertexStepMode::Instance,
                &INSTANCE,
            ),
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
            blend: (job == Job::Blended).then_some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING),
            write_mask: wgpu::ColorWrites::ALL,
        })];

        gpu.device
            .create_render_pipeline(&wgpu::RenderPipelineDescriptor {
                label: Some("scene"),
                layout: Some(&gpu.pipeline_layout(&self.layouts[..groups])),
                vertex: wgpu::VertexState {
                    module: &self.module,
                    entry_point: Some(vertex),
                    compilation_options: compilation_options.clone(),
                    buffers: if job == Job::Sky { &[] } else { &buffers },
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
                depth_stencil: Some(match job {
                    Job::Shadow(_) => wgpu::DepthStencilState {
                        depth_compare: Some(CompareFunction::Less),
                        ..depth_test(true)
                    },
                    _ => depth_test(job == Job::Opaque),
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
