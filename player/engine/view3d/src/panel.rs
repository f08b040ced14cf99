//! Where a `SurfaceGui` or a `BillboardGui` is in the world.

use glam::{Affine3A, Vec2, Vec3};
use marquee_draw::{Camera, Frustum, Panel};
use marquee_world::components::{Body, UIRoot, UISurface};
use marquee_world::{Component, Entity, Pose, World};

const UNITS_A_METRE: f32 = 100.0;
/// A panel's size in metres when nothing else sets one.
const USUAL_SIZE: Vec2 = Vec2::new(2.0, 0.5);
/// The gap between a panel and its part's face, which prevents z-fighting.
const CLEARANCE: f32 = 0.003;

/// Places a UI root's panel in the world. `holder` is the pose of the root's parent.
pub(crate) fn place(world: &World, root: Entity, holder: Pose, camera: &Camera) -> Panel {
    let surface = world
        .component::<UISurface>(root)
        .cloned()
        .unwrap_or_default();
    let design = world
        .component::<UIRoot>(root)
        .map_or(Vec2::ZERO, |component| component.design_size);
    let offset = Pose::new(surface.offset, Vec3::ZERO).position;

    let is_billboard = world.components(root).contains(Component::UIBillboard);
    let part = world
        .parent(root)
        .and_then(|parent| world.component::<Body>(parent))
        .map(Body::extent)
        .filter(|_| !is_billboard);
    let default_size = part.map_or_else(
        || complete(design / UNITS_A_METRE, USUAL_SIZE),
        Vec3::truncate,
    );
    let size = match surface.size.max_element() > 0.0 {
        true => complete(surface.size, complete(design, default_size)),
        false => default_size,
    };
    let size = size.max(Vec2::splat(0.001)).min(Vec2::splat(Pose::REACH));

    let pose = match is_billboard {
        true => Pose {
            position: holder.position + offset,
            rotation: camera.pose.rotation,
        },
        false => Pose {
            position: holder
                .apply(offset + Vec3::Z * (part.map_or(0.0, |part| part.z / 2.0) + CLEARANCE)),
            ..holder
        },
    };

    let design = complete(design, size * UNITS_A_METRE)
        .max(Vec2::splat(0.01))
        .min(Vec2::splat(1e6));
    let scale = (size / design * Vec2::new(1.0, -1.0)).extend(1.0);
    let faces_camera = pose.unapply(camera.pose.position).z > 0.0;

    Panel {
        design,
        to_world: Affine3A::from_scale_rotation_translation(scale, pose.rotation, pose.position)
            * Affine3A::from_translation((design / -2.0).extend(0.0)),
        is_in_view: faces_camera
            && Frustum::of(camera.to_clip()).meets(pose.position, size.length() / 2.0),
    }
}

/// A size with one side missing gets the proportions of `model`, and one with both missing is `model`.
fn complete(size: Vec2, model: Vec2) -> Vec2 {
    match [size.x > 0.0, size.y > 0.0] {
        [true, true] => size,
        [true, false] => model * size.x / model.x,
        [false, true] => model * size.y / model.y,
        [false, false] => model,
    }
}
