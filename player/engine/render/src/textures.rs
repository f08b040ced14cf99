//! The GPU's copy of an atlas.

use image::RgbaImage;
use marquee_draw::Atlas;
use wgpu::util::{BufferInitDescriptor, DeviceExt};

use crate::gpu::Gpu;

pub(crate) const SAMPLED: wgpu::TextureUsages =
    wgpu::TextureUsages::TEXTURE_BINDING.union(wgpu::TextureUsages::COPY_DST);

pub(crate) struct Textures {
    layout: wgpu::BindGroupLayout,
    generation: u64,
    pages: wgpu::Texture,
    placements_uploaded: usize,
    large_images: Vec<wgpu::BindGroup>,
    /// Bound by a call that uses no large image.
    blank: wgpu::BindGroup,
}

impl Textures {
    /// `layout` is the bind group layout for a large image.
    pub(crate) fn new(gpu: &Gpu, layout: wgpu::BindGroupLayout) -> Self {
        Self {
            generation: 0,
            pages: create_pages(gpu, 1, 1),
            placements_uploaded: 0,
            large_images: Vec::new(),
            blank: bind(gpu, &layout, &RgbaImage::new(1, 1)),
            layout,
        }
    }

    /// Uploads what is new in the atlas. Returns whether the page texture was reallocated.
    pub(crate) fn update(&mut self, gpu: &Gpu, atlas: &Atlas) -> bool {
        if std::mem::replace(&mut self.generation, atlas.generation()) != atlas.generation() {
            self.placements_uploaded = 0;
            self.large_images.clear();
        }

        let held = if self.pages.width() == Atlas::PAGE_SIDE {
            self.pages.depth_or_array_layers()
        } else {
            0
        };
        let grows = atlas.page_count() > held;
        if grows {
            self.pages = create_pages(
                gpu,
                Atlas::PAGE_SIDE,
                atlas.page_count().next_power_of_two(),
            );
            self.placements_uploaded = 0;
        }

        for placement in &atlas.placements()[self.placements_uploaded..] {
            let [x, y] = placement.corner;
            let origin = wgpu::Origin3d {
                x,
                y,
                z: placement.page,
            };
            write(
                gpu,
                wgpu::TexelCopyTextureInfo {
                    origin,
                    ..self.pages.as_image_copy()
                },
                &placement.pixels,
            );
        }
        self.placements_uploaded = atlas.placements().len();

        for pixels in &atlas.large_images()[self.large_images.len()..] {
            self.large_images.push(bind(gpu, &self.layout, pixels));
        }

        grows
    }

    pub(crate) fn pages(&self) -> wgpu::TextureView {
        self.pages.create_view(&wgpu::TextureViewDescriptor {
            dimension: Some(wgpu::TextureViewDimension::D2Array),
            ..Default::default()
        })
    }

    pub(crate) fn large_image(&self, index: Option<u16>) -> &wgpu::BindGroup {
        index
            .and_then(|index| self.large_images.get(usize::from(index)))
            .unwrap_or(&self.blank)
    }
}

fn bind(gpu: &Gpu, layout: &wgpu::BindGroupLayout, pixels: &RgbaImage) -> wgpu::BindGroup {
    let (width, height) = (
        pixels.width().min(gpu.largest_side()),
        pixels.height().min(gpu.largest_side()),
    );
    let shrunk = ((width, height) != pixels.dimensions())
        .then(|| image::imageops::thumbnail(pixels, width, height));

    let texture = gpu
        .device
        .create_texture(&describe(width, height, 1, SAMPLED));
    write(
        gpu,
        texture.as_image_copy(),
        shrunk.as_ref().unwrap_or(pixels),
    );

    // Quads address the image in its original texels, even if the GPU's copy is downscaled.
    let size = [pixels.width() as f32, pixels.height() as f32, 0.0, 0.0];
    let size = gpu.device.create_buffer_init(&BufferInitDescriptor {
        label: None,
        contents: bytemuck::bytes_of(&size),
        usage: wgpu::BufferUsages::UNIFORM,
    });

    let view = texture.create_view(&Default::default());
    crate::bindings::bind(
        gpu,
        layout,
        [
            wgpu::BindingResource::TextureView(&view),
            size.as_entire_binding(),
        ],
    )
}

fn create_pages(gpu: &Gpu, side: u32, pages: u32) -> wgpu::Texture {
    gpu.device.create_texture(&wgpu::TextureDescriptor {
        // OpenGL would otherwise take an atlas of one page for a plain texture.
        texture_binding_view_dimension: Some(wgpu::TextureViewDimension::D2Array),
        ..describe(side, side, pages, SAMPLED)
    })
}

/// Describes an RGBA8 texture. It is not sRGB, so colours are filtered and blended as they are stored.
pub(crate) fn describe(
    width: u32,
    height: u32,
    layers: u32,
    usage: wgpu::TextureUsages,
) -> wgpu::TextureDescriptor<'static> {
    wgpu::TextureDescriptor {
        label: None,
        size: wgpu::Extent3d {
            width,
            height,
            depth_or_array_layers: layers,
        },
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format: wgpu::TextureFormat::Rgba8Unorm,
        usage,
        view_formats: &[],
        texture_binding_view_dimension: None,
    }
}

pub(crate) fn write(gpu: &Gpu, place: wgpu::TexelCopyTextureInfo, pixels: &RgbaImage) {
    gpu.queue.write_texture(
        place,
        pixels,
        wgpu::TexelCopyBufferLayout {
            bytes_per_row: Some(pixels.width() * 4),
            ..Default::default()
        },
        wgpu::Extent3d {
            width: pixels.width(),
            height: pixels.height(),
            depth_or_array_layers: 1,
        },
    );
}
