//! The one description that every render pipeline is made from.

use marquee_assets::Shader;
use wgpu::{BlendComponent, BlendFactor, BlendOperation, BlendState, ErrorFilter};

use crate::gpu::Gpu;

/// Each save of a game's shader makes pipelines, so past this many they are all made again as they are needed.
pub(crate) const MOST_KEPT: usize = 1024;

pub(crate) const MULTIPLY: BlendState = BlendState {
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

pub(crate) struct Recipe<'a> {
    pub module: &'a wgpu::ShaderModule,
    pub layouts: &'a [wgpu::BindGroupLayout],
    pub vertex: &'a str,
    pub fragment: Option<&'a str>,
    pub constants: &'a [(&'a str, f64)],
    pub buffers: &'a [Option<wgpu::VertexBufferLayout<'a>>],
    pub primitive: wgpu::PrimitiveState,
    /// None for a pass that draws only depth.
    pub format: Option<wgpu::TextureFormat>,
    pub blend: Option<BlendState>,
    pub depth: Option<wgpu::DepthStencilState>,
    pub samples: u32,
}

/// A buffer of `T`s, with one for each vertex or for each instance.
pub(crate) fn buffer_of<T>(
    step_mode: wgpu::VertexStepMode,
    attributes: &[wgpu::VertexAttribute],
) -> Option<wgpu::VertexBufferLayout<'_>> {
    Some(wgpu::VertexBufferLayout {
        array_stride: size_of::<T>() as u64,
        step_mode,
        attributes,
    })
}

impl<'a> Recipe<'a> {
    /// A strip of premultiplied triangles, by the entry points `vertex` and `fragment`.
    pub(crate) fn flat(
        module: &'a wgpu::ShaderModule,
        layouts: &'a [wgpu::BindGroupLayout],
        format: wgpu::TextureFormat,
    ) -> Self {
        Self {
            module,
            layouts,
            vertex: "vertex",
            fragment: Some("fragment"),
            constants: &[],
            buffers: &[],
            primitive: wgpu::PrimitiveState {
                topology: wgpu::PrimitiveTopology::TriangleStrip,
                ..Default::default()
            },
            format: Some(format),
            blend: Some(BlendState::PREMULTIPLIED_ALPHA_BLENDING),
            depth: None,
            samples: 1,
        }
    }

    pub(crate) fn create(self, gpu: &Gpu) -> wgpu::RenderPipeline {
        let compilation_options = wgpu::PipelineCompilationOptions {
            constants: self.constants,
            ..Default::default()
        };
        let target = self.format.map(|format| {
            Some(wgpu::ColorTargetState {
                format,
                blend: self.blend,
                write_mask: wgpu::ColorWrites::ALL,
            })
        });

        gpu.device
            .create_render_pipeline(&wgpu::RenderPipelineDescriptor {
                label: Some(self.vertex),
                layout: Some(&gpu.pipeline_layout(self.layouts)),
                vertex: wgpu::VertexState {
                    module: self.module,
                    entry_point: Some(self.vertex),
                    compilation_options: compilation_options.clone(),
                    buffers: self.buffers,
                },
                primitive: self.primitive,
                fragment: self.fragment.map(|entry_point| wgpu::FragmentState {
                    module: self.module,
                    entry_point: Some(entry_point),
                    compilation_options,
                    targets: target.as_slice(),
                }),
                depth_stencil: self.depth,
                multisample: wgpu::MultisampleState {
                    count: self.samples,
                    ..Default::default()
                },
                multiview_mask: None,
                cache: None,
            })
    }
}

/// Makes a pipeline with a game's shader. One that this driver cannot compile is reported, and is left out.
pub(crate) fn with_shader(
    gpu: &Gpu,
    shader: Option<&Shader>,
    create: impl Fn(Option<&Shader>) -> wgpu::RenderPipeline,
) -> wgpu::RenderPipeline {
    let Some(shader) = shader else {
        return create(None);
    };
    let scopes = [ErrorFilter::Validation, ErrorFilter::Internal]
        .map(|filter| gpu.device.push_error_scope(filter));
    let pipeline = create(Some(shader));
    let errors: Vec<_> = scopes
        .into_iter()
        .rev()
        .filter_map(|scope| pollster::block_on(scope.pop()))
        .collect();

    errors.first().map_or(pipeline, |error| {
        eprintln!(
            "{} cannot be compiled for this GPU, and is left out: {error}",
            shader.path
        );
        create(None)
    })
}
