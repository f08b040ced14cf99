//! A client's view of the 3D world. It smooths what the server moves, predicts the player's own
//! character, places the camera and the panels, and lists what to draw. It needs no GPU.

mod animations;
mod culling;

mod lighting;
mod lights;
mod occlusion;
mod orbit;
mod panel;
mod particles;
mod parts;
mod poses;
mod prediction;
mod primitives;
mod view;

pub use orbit::zoom_camera;
pub use particles::Steps;
pub use view::{Assets, FrameTime, View3d, Viewport3d};
