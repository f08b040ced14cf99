//! Bloom. The world is drawn into a target that holds light brighter than white, and that is spread from there.

use glam::UVec2;
use wgpu::{BindingResource, TextureFormatFeatureFlags as Flags};

use crate::bindings::{UNIFORM, bind, layout, texture};
use crate::effects::{Area, canvas, uniform};
use crate::gpu::Gpu;
use crate::pipelines::Pipelines;
use crate::recipe::Recipe;
use crate::renderer::begin_pass;

const BRIGHT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba16Float;

/// The picture is halved until it is about this many texels high, so that bloom looks the same at any size.
const SMALLEST: u32 = 12;

pub(super) struct Bloom {
    /// The UI's pipelines, for the panels that are drawn into the bright target.
    pub panels: Pipelines,
    layout: wgpu::BindGroupLayout,
    brightest: wgpu::RenderPipeline,
    shrink: wgpu::RenderPipeline,
    grow: wgpu::RenderPipeline,
    compose: wgpu::RenderPipeline,
}

impl Bloom {
    /// Where a GPU cannot draw into floats, the bright target has the window's `format`, and what is nearly white blooms.
    pub(super) fn new(gpu: &Gpu, format: wgpu::TextureFormat) -> Self {
        let features = gpu.adapter.get_texture_format_features(BRIGHT);
        let has_floats = features
            .allowed_usages
            .contains(wgpu::TextureUsages::RENDER_ATTACHMENT)
            && features.flags.contains(
                Flags::MULTISAMPLE_X4
                    | Flags::MULTISAMPLE_RESOLVE
                    | Flags::BLENDABLE
                    | Flags::FILTERABLE,
            );
        let bright = if has_floats { BRIGHT } else { format };

        let picture = texture(wgpu::TextureViewDimension::D2);
        let layout = layout(
            gpu,
            &[
                UNIFORM,
                picture,
                picture,
                wgpu::BindingType::Sampler(wgpu::SamplerBindingType::Filtering),
            ],
        );
        let module = gpu.shader("bloom", marquee_shaders::BLOOM);
        let create = |fragment, format| {
            Recipe {
                fragment: Some(fragment),
                ..Recipe::flat(&module, std::slice::from_ref(&layout), format)
            }
            .create(gpu)
        };

        Self {
            panels: Pipelines::new(gpu, bright),
            brightest: create("brightest", bright),
            shrink: create("shrink", bright),
            grow: create("grow", bright),
            compose: create("compose", format),
            layout,
        }
    }

    /// The brightest light that the bright target holds.
    pub(super) fn ceiling(&self) -> f32 {
        if self.panels.format == BRIGHT {
            64.0
        } else {
            1.0
        }
    }

    /// Makes `copies` the bright target for a picture like `target`, and then its smaller copies.
    pub(super) fn fit(&self, gpu: &Gpu, copies: &mut Vec<wgpu::Texture>, target: &wgpu::Texture) {
        if copies
            .first()
            .is_none_or(|first| first.size() != target.size())
        {
            let size = Area::of(target).size;
            let halvings = (size.min_element() / SMALLEST).max(2).ilog2();
            *copies = (0..=halvings)
                .map(|level| canvas(gpu, self.panels.format, (size >> level).max(UVec2::ONE)))
                .collect();
        }
    }

    pub(super) fn spread(
        &self,
        gpu: &Gpu,
        encoder: &mut wgpu::CommandEncoder,
        copies: &[wgpu::Texture],
        target: &wgpu::Texture,
        strength: f32,
    ) {
        let settings = uniform(
            gpu,
            &[
                strength,
                if self.panels.format == BRIGHT {
                    1.0
                } else {
                    0.7
                },
                0.0,
                0.0,
            ],
        );
        let world = copies[0].create_view(&Default::default());
        let clear = wgpu::LoadOp::Clear(wgpu::Color::BLACK);

        let mut run = |pipeline, from: &wgpu::Texture, to, load| {
            let source = from.create_view(&Default::default());
            let resources = [
                settings.as_entire_binding(),
                BindingResource::TextureView(&source),
                BindingResource::TextureView(&world),
                BindingResource::Sampler(&self.panels.sampler),
            ];
            let mut pass = begin_pass(encoder, to, load);

            pass.set_pipeline(pipeline);
            pass.set_bind_group(0, &bind(gpu, &self.layout, resources), &[]);
            pass.draw(0..3, 0..1);
        };

        run(&self.brightest, &copies[0], &copies[1], clear);
        copies[1..]
            .windows(2)
            .for_each(|pair| run(&self.shrink, &pair[0], &pair[1], clear));
        copies[1..]
            .windows(2)
            .rev()
            .for_each(|pair| run(&self.grow, &pair[1], &pair[0], wgpu::LoadOp::Load));
        run(&self.compose, &copies[1], target, clear);
    }
}
