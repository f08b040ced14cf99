//! Drawing to a picture, with no window.

use glam::UVec2;
use image::RgbaImage;
use marquee_draw::Frame;

use crate::gpu::{Gpu, RenderError, opengl_instance};
use crate::renderer::Renderer;
use crate::textures;

pub struct Offscreen {
    gpu: Gpu,
    renderer: Renderer,
}

impl Offscreen {
    pub fn new() -> Result<Self, RenderError> {
        let gpu = Gpu::open_preferred().or_else(|error| {
            let instance = opengl_instance(wgpu::InstanceDescriptor::new_without_display_handle());
            Gpu::open(&instance, None).or(Err(error))
        })?;

        Ok(Self {
            renderer: Renderer::new(&gpu, wgpu::TextureFormat::Rgba8Unorm),
            gpu,
        })
    }

    /// How many 3D instances the last picture uploaded.
    pub fn instances_uploaded(&self) -> usize {
        self.renderer.effects.instances_uploaded()
    }

    /// How many groups and blurs the last picture had to draw afresh.
    pub fn effects_drawn(&self) -> usize {
        self.renderer.effects.drawn
    }

    pub fn paint(&mut self, frame: &Frame, size: UVec2) -> Result<RgbaImage, RenderError> {
        if self.gpu.is_lost() {
            *self = Self::new()?;
        }

        let (gpu, limit) = (&self.gpu, self.gpu.largest_side());
        if size.min_element() == 0 || size.max_element() > limit {
            return Err(RenderError::Size { size, limit });
        }

        let usage = wgpu::TextureUsages::RENDER_ATTACHMENT | wgpu::TextureUsages::COPY_SRC;
        let target = gpu
            .device
            .create_texture(&textures::describe(size.x, size.y, 1, usage));

        let row_bytes = size.x * 4;
        let stride = row_bytes.next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT);
        let buffer = gpu.device.create_buffer(&wgpu::BufferDescriptor {
            label: None,
            size: u64::from(stride) * u64::from(size.y),
            usage: wgpu::BufferUsages::COPY_DST | wgpu::BufferUsages::MAP_READ,
            mapped_at_creation: false,
        });

        let mut encoder = self.renderer.draw(gpu, frame, &target);
        let layout = wgpu::TexelCopyBufferLayout {
            bytes_per_row: Some(stride),
            ..Default::default()
        };
        let destination = wgpu::TexelCopyBufferInfo {
            buffer: &buffer,
            layout,
        };
        encoder.copy_texture_to_buffer(target.as_image_copy(), destination, target.size());

        gpu.queue.submit([encoder.finish()]);
        gpu.check()?;

        // A mapping that fails is reported by the read below.
        buffer.map_async(wgpu::MapMode::Read, .., |_| {});
        gpu.device
            .poll(wgpu::PollType::wait_indefinitely())
            .map_err(failed)?;
        let bytes = buffer.get_mapped_range(..).map_err(failed)?;

        let mut picture = RgbaImage::new(size.x, size.y);
        for (row, padded) in picture
            .chunks_mut(row_bytes as usize)
            .zip(bytes.chunks(stride as usize))
        {
            row.copy_from_slice(&padded[..row.len()]);
        }
        drop(bytes);
        gpu.finish_picture();
        Ok(picture)
    }
}

fn failed(cause: impl ToString) -> RenderError {
    RenderError::Failed(cause.to_string())
}
