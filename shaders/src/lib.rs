//! Marquee's WGSL sources.

/// Draws every instance of a UI draw list.
pub const UI: &str = concat!(include_str!("../table.wgsl"), include_str!("../ui.wgsl"));

/// Draws the 3D world: its parts, their shadows and the sky.
pub const SCENE: &str = include_str!("../scene.wgsl");
