//! Where a `SurfaceGui` or a `BillboardGui` is in the world.

use glam::{Affine3A, Quat, Vec2, Vec3};
use marquee_draw::{Camera, Frustum, Panel};
use marquee_world::components::{Body, UIRoot, UISurface};
use marquee_world::{Component, Entity, Pose, SurfaceFace, World};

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
    let turn = turn_to(surface.face);
    let part = world
        .parent(root)
        .and_then(|parent| world.component::<Body>(parent))
        .map(|body| (turn.inverse() * body.extent()).abs())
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
            position: holder.apply(
                offset + turn * Vec3::Z * (part.map_or(0.0, |part| part.z / 2.0) + CLEARANCE),
            ),
            rotation: holder.rotation * turn,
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
        is_on_top: surface.is_on_top,
        is_in_view: faces_camera
            && (surface.max_distance == 0.0
                || camera.pose.position.distance(pose.position) <= surface.max_distance)
            && Frustum::of(camera.to_clip()).meets(pose.position, size.length() / 2.0),
    }
}

/// The rotation from a part's front to another face. The sides stay upright.
fn turn_to(face: SurfaceFace) -> Quat {
    let (axis, degrees) = match face {
        SurfaceFace::Front => return Quat::IDENTITY,
        SurfaceFace::Right => (Vec3::Y, 90.0),
        SurfaceFace::Back => (Vec3::Y, 180.0),
        SurfaceFace::Left => (Vec3::Y, -90.0),
        SurfaceFace::Top => (Vec3::X, -90.0),
        SurfaceFace::Bottom => (Vec3::X, 90.0),
    };
    Quat::from_axis_angle(axis, f32::to_radians(degrees))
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
