//! Marquee's WGSL sources.

/// Draws the quads of a draw list.
pub const UI: &str = concat!(include_str!("../table.wgsl"), include_str!("../ui.wgsl"));

/// Draws the 3D world: its parts, models and particles, their light and shadows, and the sky.
pub const WORLD_3D: &str = concat!(
    include_str!("../table.wgsl"),
    include_str!("../particle.wgsl"),
    include_str!("../world3d/scene.wgsl"),
    include_str!("../world3d/sky.wgsl"),
    include_str!("../world3d/light.wgsl"),
    include_str!("../world3d/vertices.wgsl"),
    include_str!("../world3d/parts.wgsl"),
    include_str!("../world3d/particles.wgsl")
);

/// Goes between [`WORLD_3D`] and a game's shader.
pub const SHADED_3D: &str = include_str!("../world3d/shaded.wgsl");

/// Spills the 3D world's brightest light over its surroundings.
pub const BLOOM: &str = include_str!("../bloom.wgsl");

/// Blurs a backdrop.
pub const BLUR: &str = include_str!("../blur.wgsl");

/// Draws the quads of a sprite list.
pub const SPRITES: &str = concat!(
    include_str!("../table.wgsl"),
    include_str!("../particle.wgsl"),
    include_str!("../sprites.wgsl")
);

/// Goes between [`SPRITES`] and a game's shader.
pub const SHADED: &str = include_str!("../shaded.wgsl");
