//! Paths over the 3D world, and steering characters along them.
//!
//! The anchored parts are baked into a navigation mesh, one square tile in each job. Only tiles near a path that
//! was asked for are baked, and only those that a part has entered or left are baked again.

mod avoidance;
mod baking;
mod crowd;
mod mesh;
mod navigation;
mod scenery;
mod search;
mod tiles;

pub use crowd::Goal;
pub use navigation::Navigation;
pub use tiles::Ticket;
