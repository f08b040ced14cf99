//! A client's view of the 3D world. It smooths what the server moves, predicts the player's own
//! character, places the camera and the panels, and lists what to draw. It needs no GPU.

mod animations;
mod interpolation;
mod lens;
mod list;
mod orbit;
mod panel;
mod parts;
mod prediction;
mod primitives;
mod scene;

pub use lens::Lens;
pub use list::{Blended, Draw, PartInstance, SceneList, WorldUniforms};
pub use panel::Panel;
pub use parts::Sheet;
pub use scene::{Clock, Scene};
