//! Draws a draw list with wgpu, to a window or to a picture: the 3D world if there is one, and the UI over that.

mod bindings;
mod buffer;
mod gpu;
mod offscreen;
mod pipelines;
mod renderer;
mod scene;
mod surface;
mod table;
mod textures;

pub use gpu::{OpeningGpu, RenderError};
pub use offscreen::Offscreen;
pub use surface::WindowSurface;
