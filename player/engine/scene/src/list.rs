//! All that a renderer needs to draw the 3D world. The shader mirrors these layouts.

use std::ops::Range;
use std::sync::Arc;

use bytemuck::{Pod, Zeroable};
use glam::camera::rh::proj::directx::orthographic;
use glam::{Mat4, Quat, Vec3, Vec4};
use image::RgbaImage;
use marquee_content::Piece;
use marquee_world::components::Climate;

use crate::Lens;

/// Half of the width of each shadow map, in metres: a sharp one near the camera, and a wide one.
const SHADOW_REACHES: [f32; 2] = [18.0, 110.0];
/// How far towards the sun, and away, a shadow map goes.
const SHADOW_DEPTH: f32 = 300.0;

#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
pub struct PartInstance {
    pub rotation: [f32; 4],
    /// The corner and the size of the part of the texture to show, from 0 to 1.
    pub cell: [f32; 4],
    pub position: Vec3,
    pub size: Vec3,
    /// sRGB and alpha, not premultiplied.
    pub color: [u8; 4],
    /// 1 if its texture repeats, as a mesh's may.
    pub repeats: u32,
}

/// One draw call.
pub struct Draw {
    pub piece: Arc<Piece>,
    /// Premultiplied sRGB.
    pub texture: Option<Arc<RgbaImage>>,
    pub instances: Range<u32>,
}

/// Something that shows what is behind it.
pub enum Blended {
    Parts(Draw),
    /// The number of its root, and what takes its design units to clip space.
    Panel(u64, Mat4),
}

/// The camera and the light. Colours are sRGB.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
pub struct WorldUniforms {
    pub to_clip: Mat4,
    pub to_shadows: [Mat4; 2],
    /// Takes a place in clip space, with a z of 1, to the way that is seen there.
    pub to_way: Mat4,
    pub eye: Vec4,
    pub sun: Vec4,
    pub sun_color: Vec4,
    pub sky_color: Vec4,
    pub horizon_color: Vec4,
    /// The width of a texel of each shadow map, in metres.
    pub shadow_texels: Vec4,
}

#[derive(Default)]
pub struct SceneList {
    pub uniforms: WorldUniforms,
    pub instances: Vec<PartInstance>,
    pub shadows: [Vec<Draw>; 2],
    pub opaque: Vec<Draw>,
    /// From the farthest to the nearest.
    pub blended: Vec<Blended>,
}

impl SceneList {
    pub const SHADOW_SIDE: u32 = 2048;

    /// With the sky's, and without the panels', which their UI counts.
    pub fn draw_calls(&self) -> usize {
        let blended = self
            .blended
            .iter()
            .filter(|blended| matches!(blended, Blended::Parts(_)));
        self.shadows.iter().map(Vec::len).sum::<usize>() + self.opaque.len() + 1 + blended.count()
    }
}

impl WorldUniforms {
    pub(crate) fn new(lens: Lens, climate: &Climate) -> Self {
        let sun = climate.sun_direction.normalize_or(Vec3::Y);
        let texels = SHADOW_REACHES.map(|reach| 2.0 * reach / SceneList::SHADOW_SIDE as f32);
        let to_sun = Quat::from_rotation_arc(sun, Vec3::Z);

        let to_shadow = |map: usize| {
            let reach = SHADOW_REACHES[map];
            // It moves by whole texels, or the edges of shadows would crawl.
            let centre = to_sun * lens.pose.apply(Vec3::NEG_Z * reach * 0.6);
            let centre = (centre / texels[map]).round() * texels[map];

            orthographic(-reach, reach, -reach, reach, -SHADOW_DEPTH, SHADOW_DEPTH)
                * Mat4::from_rotation_translation(to_sun, -centre)
        };
        let color = |color: Vec3| color.clamp(Vec3::ZERO, Vec3::splat(4.0)).extend(1.0);

        Self {
            to_clip: lens.to_clip(),
            to_shadows: [0, 1].map(to_shadow),
            to_way: Mat4::from_quat(lens.pose.rotation)
                * Mat4::from_scale(lens.spread().extend(-1.0)),
            eye: lens.pose.position.extend(1.0),
            sun: sun.extend(0.0),
            sun_color: color(climate.sun_color),
            sky_color: color(climate.sky_color),
            horizon_color: color(climate.horizon_color),
            shadow_texels: Vec4::new(texels[0], texels[1], 0.0, 0.0),
        }
    }
}
