//! Marquee's WGSL sources.

/// Draws every instance of a UI draw list.
pub const UI: &str = include_str!("../ui.wgsl");
