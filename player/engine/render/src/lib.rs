//! Draws a frame with wgpu, to a window or to a picture. It stays within the limits of WebGL2.

mod bindings;
mod buffer;
mod effects;
mod gpu;
mod layer;
mod offscreen;
mod pipelines;
mod recipe;
mod renderer;
mod sprites;
mod surface;
mod table;
mod textures;
mod world3d;

pub use gpu::{Gpu, RenderError};
pub use offscreen::Offscreen;
pub use surface::{Window, WindowSurface};
