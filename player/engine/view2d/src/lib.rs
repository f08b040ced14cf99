//! A client's view of the 2D world. It follows the journal, smooths what the server moves, and turns sprites,
//! tile maps, particles and what scripts draw into one list of quads for each camera.

mod cameras;
mod canvas;
mod emitters;
mod images;
mod insets;
mod paint;
mod picking;
mod smoothing;
mod sprites;
mod view;

pub use cameras::{Framing, Screen};
pub use canvas::Canvas;
pub use view::{Times, View2d};
