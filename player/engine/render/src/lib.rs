//! Draws a UI draw list with wgpu, to a window or to a picture, through one instanced pipeline.

mod buffer;
mod gpu;
mod offscreen;
mod pipelines;
mod renderer;
mod surface;
mod textures;

pub use gpu::{OpeningGpu, RenderError};
pub use offscreen::Offscreen;
pub use surface::WindowSurface;
