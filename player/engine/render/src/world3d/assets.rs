//! The GPU's copies of meshes, textures and materials. Each is kept for as long as its original lives.

use std::collections::HashMap;
use std::sync::{Arc, Weak};

use image::{RgbaImage, imageops};
use marquee_content::{Material, Piece, Sampling, Wrap};

use wgpu::BindingResource::{Sampler, TextureView};
use wgpu::util::{BufferInitDescriptor, DeviceExt};

use crate::bindings::bind;
use crate::gpu::Gpu;
use crate::table::Table;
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

pub(super) struct PieceBuffers {
    pub vertices: wgpu::Buffer,
    pub indices: wgpu::Buffer,
    pub bindings: Option<wgpu::Buffer>,
}

pub(super) struct Assets {
    pieces: Copies<Piece, PieceBuffers>,
    textures: Copies<RgbaImage, wgpu::TextureView>,
    /// Each piece's material, with each texture that a part has put on it, or `blank` for its own: without its maps, and with.
    materials: Copies<Piece, Copies<RgbaImage, [Option<wgpu::BindGroup>; 2]>>,
    samplers: HashMap<Sampling, wgpu::Sampler>,
    layout: wgpu::BindGroupLayout,
    blank: Arc<RgbaImage>,
    no_displacements: Table,
}

impl Assets {
    /// `layout` is the bind group layout for a material.
    pub(super) fn new(gpu: &Gpu, layout: wgpu::BindGroupLayout) -> Self {
        Self {
            no_displacements: Table::new(gpu),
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

    pub(super) fn piece(&mut self, gpu: &Gpu, piece: &Arc<Piece>) -> &PieceBuffers {
        let buffer = |contents, usage| {
            gpu.device.create_buffer_init(&BufferInitDescriptor {
                label: None,
                contents,
                usage,
            })
        };

        self.pieces.get(piece, || PieceBuffers {
            vertices: buffer(
                bytemuck::cast_slice(&piece.vertices),
                wgpu::BufferUsages::VERTEX,
            ),
            indices: buffer(
                bytemuck::cast_slice(&piece.indices),
                wgpu::BufferUsages::INDEX,
            ),
            bindings: piece.deformation.as_ref().map(|own| {
                buffer(
                    bytemuck::cast_slice(&own.bindings),
                    wgpu::BufferUsages::VERTEX,
                )
            }),
        })
    }

    /// An image and a sampler for it. With no image, it is blank.
    pub(super) fn texture(
        &mut self,
        gpu: &Gpu,
        pixels: Option<&Arc<RgbaImage>>,
        sampling: Sampling,
    ) -> (wgpu::TextureView, wgpu::Sampler) {
        let pixels = pixels.unwrap_or(&self.blank);
        let view = self.textures.get(pixels, || {
            with_mipmaps(gpu, pixels).create_view(&Default::default())
        });

        (
            view.clone(),
            self.samplers
                .entry(sampling)
                .or_insert_with(|| sampler(gpu, sampling))
                .clone(),
        )
    }

    /// A piece's material, with a part's texture if that has one. Its maps are uploaded only if it `has_maps`.
    pub(super) fn material(
        &mut self,
        gpu: &Gpu,
        piece: &Arc<Piece>,
        texture: Option<&Arc<RgbaImage>>,
        has_maps: bool,
    ) -> wgpu::BindGroup {
        if let Some(known) = self.slot(piece, texture, has_maps) {
            return known.clone();
        }

        let mut material = piece.material.clone();
        if let Some(pixels) = texture {
            material.textures[0] = Some((pixels.clone(), Sampling::default()));
            material.alpha_cutoff = Material::default().alpha_cutoff;
        }
        if !has_maps {
            material.textures[2..].fill(None);
        }

        let displacements = piece
            .deformation
            .as_ref()
            .filter(|own| !own.displacements.is_empty())
            .map(|own| {
                let mut table = Table::new(gpu);
                table.replace(gpu, &own.displacements);
                table
            });
        let uniforms = uniforms_of(
            gpu,
            &material,
            piece
                .deformation
                .as_ref()
                .map_or(0..0, |own| own.weights.clone()),
        );
        let textures = material.textures.map(|own| {
            self.texture(
                gpu,
                own.as_ref().map(|own| &own.0),
                own.as_ref().map(|own| own.1).unwrap_or_default(),
            )
        });

        let textures = textures
            .iter()
            .flat_map(|(view, sampler)| [TextureView(view), Sampler(sampler)]);
        let displacements = TextureView(
            &displacements
                .as_ref()
                .unwrap_or(&self.no_displacements)
                .view,
        );
        let bindings = bind(
            gpu,
            &self.layout,
            [uniforms.as_entire_binding()]
                .into_iter()
                .chain(textures)
                .chain([displacements]),
        );
        self.slot(piece, texture, has_maps).insert(bindings).clone()
    }

    fn slot(
        &mut self,
        piece: &Arc<Piece>,
        texture: Option<&Arc<RgbaImage>>,
        has_maps: bool,
    ) -> &mut Option<wgpu::BindGroup> {
        let by_texture = self.materials.get(piece, || Copies(HashMap::new()));
        &mut by_texture.get(texture.unwrap_or(&self.blank), Default::default)[usize::from(has_maps)]
    }
}

/// The shader's `Material`.
fn uniforms_of(gpu: &Gpu, material: &Material, morphs: std::ops::Range<usize>) -> wgpu::Buffer {
    let [_, has_emission, has_normals, has_finish, has_occlusion] =
        material.textures.each_ref().map(Option::is_some);

    crate::effects::uniform(
        gpu,
        &[
            material.emission.extend(material.alpha_cutoff).to_array(),
            [has_emission, material.is_unlit, material.is_masked, false].map(f32::from),
            [has_normals, has_finish, has_occlusion, false].map(f32::from),
            [
                material.roughness,
                material.metallic,
                material.normal_scale,
                material.occlusion_strength,
            ],
            [morphs.start as f32, morphs.len() as f32, 0.0, 0.0],
        ],
    )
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
