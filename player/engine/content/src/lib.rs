//! A game's files behind one path rule, and the assets that are read from them.

mod error;
mod files;
mod images;
mod path;

pub use error::ContentError;
pub use files::Files;
pub use images::{ImageHandle, Images};
pub use path::{GamePath, Role};
