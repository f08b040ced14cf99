//! The pipeline that blurs part of a texture, and that copies one.

use glam::Vec2;
use wgpu::BindingResource;

use super::plan::Area;
use crate::bindings::{UNIFORM, bind, layout, texture};
use crate::gpu::Gpu;
use crate::pipelines::Pipelines;
use crate::renderer::begin_pass;

pub(super) struct Blur {
    layout: wgpu::BindGroupLayout,
    pipeline: wgpu::RenderPipeline,
    sampler: wgpu::Sampler,
}

impl Blur {
    pub(super) fn new(gpu: &Gpu, pipelines: &Pipelines) -> Self {
        let sampler = wgpu::BindingType::Sampler(wgpu::SamplerBindingType::Filtering);
        let layout = layout(
            gpu,
            &[UNIFORM, texture(wgpu::TextureViewDimension::D2), sampler],
        );
        let module = gpu.shader("blur", marquee_shaders::BLUR);

        let pipeline = gpu
            .device
            .create_render_pipeline(&wgpu::RenderPipelineDescriptor {
                label: Some("blur"),
                layout: Some(&gpu.pipeline_layout(std::slice::from_ref(&layout))),
                vertex: wgpu::VertexState {
                    module: &module,
                    entry_point: Some("vertex"),
                    compilation_options: Default::default(),
                    buffers: &[],
                },
                fragment: Some(wgpu::FragmentState {
                    module: &module,
                    entry_point: Some("fragment"),
                    compilation_options: Default::default(),
                    targets: &[Some(pipelines.format.into())],
                }),
                primitive: Default::default(),
                depth_stencil: None,
                multisample: Default::default(),
                multiview_mask: None,
                cache: None,
            });
        Self {
            layout,
            pipeline,
            sampler: pipelines.sampler.clone(),
        }
    }

    /// Fills `target` with a part of `source`, blurred along the axis on which `deviation` is not zero.
    pub(super) fn run(
        &self,
        gpu: &Gpu,
        encoder: &mut wgpu::CommandEncoder,
        (source, part): (&wgpu::Texture, Area),
        target: &wgpu::Texture,
        deviation: Vec2,
    ) {
        let numbers = [
            part.corner.as_vec2(),
            part.size.as_vec2(),
            Area::of(target).size.as_vec2(),
            deviation,
        ];
        let (uniform, view) = (
            super::uniform(gpu, &numbers),
            source.create_view(&Default::default()),
        );
        let bindings = bind(
            gpu,
            &self.layout,
            [
                uniform.as_entire_binding(),
                BindingResource::TextureView(&view),
                BindingResource::Sampler(&self.sampler),
            ],
        );

        let mut pass = begin_pass(encoder, target, super::CLEAR);
        pass.set_pipeline(&self.pipeline);
        pass.set_bind_group(0, &bindings, &[]);
        pass.draw(0..3, 0..1);
    }
}
