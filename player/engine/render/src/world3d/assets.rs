//! The GPU's copies of meshes, textures and materials. Each is kept for as long as its original lives.

use std::collections::HashMap;
use std::sync::{Arc, Weak};

use image::{RgbaImage, imageops};
use marquee_content::{Material, Piece, Sampling, Wrap};
use marquee_draw::MeshDraw;
use wgpu::BindingResource::{Sampler, TextureView};
use wgpu::util::{BufferInitDescriptor, DeviceExt};

use crate::bindings::bind;
use crate::gpu::Gpu;
use crate::textures;

/// GPU copies, keyed by the original's address. The weak reference stops that address from being reused.
struct Copies<T, Copy>(HashMap<usize, (Weak<T>, Copy)>);

impl<T, Copy> Copies<T, Copy> {
    fn get(&mut self, original: &Arc<T>, make: impl FnOnce() -> Copy) -> &mut Copy {
        &mut self
            .0
            .entry(Arc::as_ptr(original).addr())
            .or_insert_with(|| (Arc::downgrade(original), make()))
            .1
    }

    fn sweep(&mut self) {
        self.0
            .retain(|_, (original, _)| original.strong_count() > 0);
    }
}

pub(super) struct Assets {
    /// Each mesh piece's vertex and index buffers.
    pieces: Copies<Piece, [wgpu::Buffer; 2]>,
    textures: Copies<RgbaImage, wgpu::TextureView>,
    /// Each piece's material, with each texture that a part has put on it, or `blank` for its own.
    materials: Copies<Piece, Copies<RgbaImage, wgpu::BindGroup>>,
    samplers: HashMap<Sampling, wgpu::Sampler>,
    layout: wgpu::BindGroupLayout,
    blank: Arc<RgbaImage>,
}

impl Assets {
    /// `layout` is the bind group layout for a material.
    pub(super) fn new(layout: wgpu::BindGroupLayout) -> Self {
        Self {
            pieces: Copies(HashMap::new()),
            textures: Copies(HashMap::new()),
            materials: Copies(HashMap::new()),
            samplers: HashMap::new(),
            layout,
            blank: Arc::new(RgbaImage::new(1, 1)),
        }
    }

    pub(super) fn sweep(&mut self) {
        self.pieces.sweep();
        self.textures.sweep();
        self.materials.sweep();
        self.materials
            .0
            .values_mut()
            .for_each(|(_, by_texture)| by_texture.sweep());
    }

    pub(super) fn piece(&mut self, gpu: &Gpu, piece: &Arc<Piece>) -> &[wgpu::Buffer; 2] {
        let buffer = |contents, usage| {
            gpu.device.create_buffer_init(&BufferInitDescriptor {
                label: None,
                contents,
                usage,
            })
        };

        self.pieces.get(piece, || {
            [
                buffer(
                    bytemuck::cast_slice(&piece.vertices),
                    wgpu::BufferUsages::VERTEX,
                ),
                buffer(
                    bytemuck::cast_slice(&piece.indices),
                    wgpu::BufferUsages::INDEX,
                ),
            ]
        })
    }

    pub(super) fn material(&mut self, gpu: &Gpu, draw: &MeshDraw) -> &wgpu::BindGroup {
        let by_texture = self.materials.get(&draw.piece, || Copies(HashMap::new()));

        by_texture.get(draw.texture.as_ref().unwrap_or(&self.blank), || {
            let mut material = draw.piece.material.clone();
            if let Some(pixels) = &draw.texture {
                material.texture = Some((pixels.clone(), Sampling::default()));
                material.alpha_cutoff = Material::default().alpha_cutoff;
            }

            let uniforms = uniforms_of(gpu, &material);
            let [base, emission] = [material.texture, material.emission_texture].map(|texture| {
                let (pixels, sampling) =
                    texture.unwrap_or((self.blank.clone(), Sampling::default()));
                let view = self.textures.get(&pixels, || {
                    with_mipmaps(gpu, &pixels).create_view(&Default::default())
                });
                (
                    view.clone(),
                    self.samplers
                        .entry(sampling)
                        .or_insert_with(|| sampler(gpu, sampling))
                        .clone(),
                )
            });

            let (base, emission) = (
                [TextureView(&base.0), Sampler(&base.1)],
                [TextureView(&emission.0), Sampler(&emission.1)],
            );
            bind(
                gpu,
                &self.layout,
                [uniforms.as_entire_binding()]
                    .into_iter()
                    .chain(base)
                    .chain(emission),
            )
        })
    }
}

/// The shader's `Material`.
fn uniforms_of(gpu: &Gpu, material: &Material) -> wgpu::Buffer {
    let flags = [
        material.emission_texture.is_some(),
        material.is_unlit,
        material.is_masked,
        false,
    ]
    .map(f32::from);

    gpu.device.create_buffer_init(&BufferInitDescriptor {
        label: None,
        contents: bytemuck::bytes_of(&[
            material.emission.extend(material.alpha_cutoff).to_array(),
            flags,
        ]),
        usage: wgpu::BufferUsages::UNIFORM,
    })
}

fn sampler(gpu: &Gpu, sampling: Sampling) -> wgpu::Sampler {
    let [address_mode_u, address_mode_v] = sampling.wrap.map(|wrap| match wrap {
        Wrap::Repeat => wgpu::AddressMode::Repeat,
        Wrap::Mirror => wgpu::AddressMode::MirrorRepeat,
        Wrap::Clamp => wgpu::AddressMode::ClampToEdge,
    });

    gpu.device.create_sampler(&wgpu::SamplerDescriptor {
        address_mode_u,
        address_mode_v,
        mag_filter: if sampling.is_pixelated {
            wgpu::FilterMode::Nearest
        } else {
            wgpu::FilterMode::Linear
        },
        min_filter: wgpu::FilterMode::Linear,
        mipmap_filter: wgpu::MipmapFilterMode::Linear,
        // Anisotropy needs every filter to be linear.
        anisotropy_clamp: if gpu.is_software || sampling.is_pixelated {
            1
        } else {
            8
        },
        ..Default::default()
    })
}

fn with_mipmaps(gpu: &Gpu, pixels: &RgbaImage) -> wgpu::Texture {
    let (width, height) = (
        pixels.width().min(gpu.largest_side()),
        pixels.height().min(gpu.largest_side()),
    );

    let levels = width.max(height).ilog2() + 1;
    let texture = gpu.device.create_texture(&wgpu::TextureDescriptor {
        mip_level_count: levels,
        ..textures::describe(width, height, 1, textures::SAMPLED)
    });

    let mut level = std::borrow::Cow::Borrowed(pixels);
    for mip_level in 0..levels {
        let size = ((width >> mip_level).max(1), (height >> mip_level).max(1));
        if size != level.dimensions() {
            level = std::borrow::Cow::Owned(imageops::thumbnail(&*level, size.0, size.1));
        }
        textures::write(
            gpu,
            wgpu::TexelCopyTextureInfo {
                mip_level,
                ..texture.as_image_copy()
            },
            &level,
        );
    }
    texture
}
