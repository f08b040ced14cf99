//! Marquee's WGSL sources.

/// Draws the quads of a draw list.
pub const UI: &str = concat!(include_str!("../table.wgsl"), include_str!("../ui.wgsl"));

/// Draws the 3D world: its parts, their shadows and the sky.
pub const WORLD_3D: &str = concat!(
    include_str!("../table.wgsl"),
    include_str!("../world3d.wgsl")
);

/// Blurs a backdrop.
pub const BLUR: &str = include_str!("../blur.wgsl");

/// Draws the quads of a sprite list.
pub const SPRITES: &str = concat!(
    include_str!("../table.wgsl"),
    include_str!("../sprites.wgsl")
);

/// Goes between [`SPRITES`] and a game's shader.
pub const SHADED: &str = include_str!("../shaded.wgsl");
