//! The GPU's copies of meshes and textures. Each is kept for as long as its original lives.

use std::collections::HashMap;
use std::sync::{Arc, Weak};

use image::{RgbaImage, imageops};
use marquee_content::Piece;
use wgpu::util::{BufferInitDescriptor, DeviceExt};

use crate::bindings::bind;
use crate::gpu::Gpu;
use crate::textures;

/// GPU copies, keyed by the original's address. The weak reference stops that address from being reused.
struct Copies<T, Copy>(HashMap<usize, (Weak<T>, Copy)>);

impl<T, Copy> Copies<T, Copy> {
    fn get(&mut self, original: &Arc<T>, make: impl FnOnce() -> Copy) -> &Copy {
        &self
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
    textures: Copies<RgbaImage, wgpu::BindGroup>,
    layout: wgpu::BindGroupLayout,
    blank: Arc<RgbaImage>,
}

impl Assets {
    /// `layout` is the bind group layout for a texture.
    pub(super) fn new(layout: wgpu::BindGroupLayout) -> Self {
        Self {
            pieces: Copies(HashMap::new()),
            textures: Copies(HashMap::new()),
            layout,
            blank: Arc::new(RgbaImage::new(1, 1)),
        }
    }

    pub(super) fn sweep(&mut self) {
        self.pieces.sweep();
        self.textures.sweep();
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

    pub(super) fn texture(
        &mut self,
        gpu: &Gpu,
        pixels: Option<&Arc<RgbaImage>>,
    ) -> &wgpu::BindGroup {
        let pixels = pixels.unwrap_or(&self.blank);

        self.textures.get(pixels, || {
            let view = with_mipmaps(gpu, pixels).create_view(&Default::default());
            bind(
                gpu,
                &self.layout,
                [wgpu::BindingResource::TextureView(&view)],
            )
        })
    }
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
