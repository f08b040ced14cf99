//! Models' animations.
//!
//! An animation is only a clip's name and when it began, so each side works out its own pose, and only when
//! something needs one: the client's picture, a child that follows a bone, or a script.

mod mixer;
mod models;
mod sampling;
mod skeleton;

pub use mixer::Times;
pub use models::Models;
pub use skeleton::Skeleton;
