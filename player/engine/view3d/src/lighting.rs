//! Builds the shader's uniforms: the camera, the sun and its shadow maps, and the air.

use glam::camera::rh::proj::directx::orthographic;
use glam::{Mat4, Quat, Vec2, Vec3, Vec4};
use marquee_draw::{Camera, MeshList, WorldUniforms};
use marquee_world::components::Climate;

/// Half of the width of each shadow map, in metres: a sharp one near the camera, and a wide one.
const SHADOW_REACHES: [f32; 2] = [18.0, 110.0];
/// A shadow map's depth range, in metres towards the sun and away from it.
const SHADOW_DEPTH: f32 = 300.0;

pub(crate) fn uniforms(camera: Camera, climate: &Climate) -> WorldUniforms {
    let sun = climate.sun_direction.normalize_or(Vec3::Y);
    let texels = SHADOW_REACHES.map(|reach| 2.0 * reach / MeshList::SHADOW_SIDE as f32);
    let to_sun = Quat::from_rotation_arc(sun, Vec3::Z);

    let to_shadow = |map: usize| {
        let reach = SHADOW_REACHES[map];
        // Snap the map to whole texels, or the edges of shadows would shimmer.
        let centre = to_sun * camera.pose.apply(Vec3::NEG_Z * reach * 0.6);
        let centre = (centre / texels[map]).round() * texels[map];

        orthographic(-reach, reach, -reach, reach, -SHADOW_DEPTH, SHADOW_DEPTH)
            * Mat4::from_rotation_translation(to_sun, -centre)
    };
    let color = |color: Vec3| color.clamp(Vec3::ZERO, Vec3::splat(4.0)).extend(1.0);

    WorldUniforms {
        to_clip: camera.to_clip(),
        to_shadows: [0, 1].map(to_shadow),
        to_direction: Mat4::from_quat(camera.pose.rotation)
            * Mat4::from_scale(camera.half_extent().extend(-1.0)),
        eye: camera.pose.position.extend(1.0),
        sun: sun.extend(0.0),
        sun_color: color(climate.sun_color),
        sky_color: color(climate.sky_color),
        horizon_color: color(climate.horizon_color),
        ambient_color: climate.ambient_color.map_or(Vec4::ZERO, color),
        fog_color: color(climate.fog_color.unwrap_or(climate.horizon_color)),
        shadow_texels: texels.into(),
        fog: Vec2::new(
            climate.fog_start,
            if climate.fog_end > 0.0 {
                (climate.fog_end - climate.fog_start).max(1e-3).recip()
            } else {
                0.0
            },
        ),
        exposure: climate.exposure,
        ..WorldUniforms::default()
    }
}
