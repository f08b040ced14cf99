//! An array that shaders index. WebGL2 has no storage buffers, so it is kept in a texture.

use std::ops::Range;

use bytemuck::Pod;

use crate::gpu::Gpu;
use crate::textures;

/// The texture's width in texels: the most that WebGL2 guarantees. Must match `table.wgsl`.
const WIDTH: usize = 2048;

const TEXEL_BYTES: usize = 16;

/// Holds the items end to end, each in a whole number of texels.
pub(crate) struct Table {
    texture: wgpu::Texture,
    pub view: wgpu::TextureView,
}

impl Table {
    pub(crate) const BINDING: wgpu::BindingType = wgpu::BindingType::Texture {
        sample_type: wgpu::TextureSampleType::Uint,
        view_dimension: wgpu::TextureViewDimension::D2,
        multisampled: false,
    };

    pub(crate) fn new(gpu: &Gpu) -> Self {
        Self::with_lines(gpu, 1)
    }

    fn with_lines(gpu: &Gpu, lines: u32) -> Self {
        let texture = gpu.device.create_texture(&wgpu::TextureDescriptor {
            format: wgpu::TextureFormat::Rgba32Uint,
            ..textures::describe(WIDTH as u32, lines, 1, textures::SAMPLED)
        });

        Self {
            view: texture.create_view(&Default::default()),
            texture,
        }
    }

    /// Makes room for `items`. Returns true if the texture was reallocated, which leaves it empty.
    pub(crate) fn reserve<T>(&mut self, gpu: &Gpu, items: &[T]) -> bool {
        let lines = size_of_val(items).div_ceil(WIDTH * TEXEL_BYTES) as u32;
        let grows = lines > self.texture.height();

        if grows {
            *self = Self::with_lines(gpu, lines.next_power_of_two());
        }
        grows
    }

    /// Uploads all of `items`. Returns true if the texture was reallocated.
    pub(crate) fn replace<T: Pod>(&mut self, gpu: &Gpu, items: &[T]) -> bool {
        let grows = self.reserve(gpu, items);
        self.write(gpu, items, 0..items.len());
        grows
    }

    /// Uploads a range of `items`, which room has been reserved for.
    pub(crate) fn write<T: Pod>(&self, gpu: &Gpu, items: &[T], range: Range<usize>) {
        const { assert!(size_of::<T>().is_multiple_of(TEXEL_BYTES)) };

        let mut texel = range.start * size_of::<T>() / TEXEL_BYTES;
        let mut bytes: &[u8] = bytemuck::cast_slice(&items[range]);

        // A range is at most three rectangles: the rest of a line, whole lines, and the start of a line.
        while !bytes.is_empty() {
            let (x, left) = (texel % WIDTH, bytes.len() / TEXEL_BYTES);
            let width = left.min(WIDTH - x);
            let height = if width == WIDTH { left / WIDTH } else { 1 };
            let (rectangle, rest) = bytes.split_at(width * height * TEXEL_BYTES);

            gpu.queue.write_texture(
                wgpu::TexelCopyTextureInfo {
                    origin: wgpu::Origin3d {
                        x: x as u32,
                        y: (texel / WIDTH) as u32,
                        z: 0,
                    },
                    ..self.texture.as_image_copy()
                },
                rectangle,
                wgpu::TexelCopyBufferLayout {
                    bytes_per_row: Some((width * TEXEL_BYTES) as u32),
                    ..Default::default()
                },
                wgpu::Extent3d {
                    width: width as u32,
                    height: height as u32,
                    depth_or_array_layers: 1,
                },
            );
            (texel, bytes) = (texel + width * height, rest);
        }
    }
}
