//! The pipeline that blurs part of a texture, and that copies one.

use glam::Vec2;
use wgpu::BindingResource;

use super::plan::Area;
use crate::bindings::{UNIFORM, bind, layout, texture};
use crate::gpu::Gpu;
use crate::pipelines::Pipelines;
use crate::recipe::Recipe;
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

        let pipeline = Recipe {
            blend: None,
            ..Recipe::flat(&module, std::slice::from_ref(&layout), pipelines.format)
        }
        .create(gpu);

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
