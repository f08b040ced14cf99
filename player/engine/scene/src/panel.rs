//! Where a `SurfaceGui` or a `BillboardGui` is in the world.

use glam::{Mat4, Vec2, Vec3};
use marquee_world::components::{Body, UIRoot, UISurface};
use marquee_world::{Component, Entity, Pose, Ray, World};

use crate::Lens;
use crate::lens::Frustum;

const UNITS_A_METRE: f32 = 100.0;
/// For a panel that nothing gives a size.
const USUAL_SIZE: Vec2 = Vec2::new(2.0, 0.5);
/// How far it stands off its face, so that it is always in front.
const CLEARANCE: f32 = 0.003;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Panel {
    /// Its root's size.
    pub design: Vec2,
    /// It faces the camera, and some of it may be in the window.
    pub is_in_view: bool,
    /// Its centre's. It faces +Z.
    pub(crate) pose: Pose,
    /// In metres.
    size: Vec2,
}

impl Panel {
    /// `holder` is the pose of the root's parent.
    pub(crate) fn new(world: &World, root: Entity, holder: Pose, lens: &Lens) -> Self {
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
        let natural = part.map_or_else(
            || complete(design / UNITS_A_METRE, USUAL_SIZE),
            Vec3::truncate,
        );
        let size = match surface.size.max_element() > 0.0 {
            true => complete(surface.size, complete(design, natural)),
            false => natural,
        };
        let size = size.max(Vec2::splat(0.001)).min(Vec2::splat(Pose::REACH));

        let pose = match is_billboard {
            true => Pose {
                position: holder.position + offset,
                rotation: lens.pose.rotation,
            },
            false => Pose {
                position: holder
                    .apply(offset + Vec3::Z * (part.map_or(0.0, |part| part.z / 2.0) + CLEARANCE)),
                ..holder
            },
        };
        let faces_camera = pose.unapply(lens.pose.position).z > 0.0;

        Self {
            design: complete(design, size * UNITS_A_METRE)
                .max(Vec2::splat(0.01))
                .min(Vec2::splat(1e6)),
            is_in_view: faces_camera
                && Frustum::of(lens.to_clip()).meets(pose.position, size.length() / 2.0),
            pose,
            size,
        }
    }

    /// `point` is in design units.
    pub fn to_world(&self, point: Vec2) -> Vec3 {
        self.placing().transform_point3(point.extend(0.0))
    }

    /// Where a ray meets its plane from the front, in design units, and how many metres along that is.
    pub fn meet(&self, ray: Ray) -> Option<(Vec2, f32)> {
        let (origin, way) = (
            self.pose.unapply(ray.origin),
            self.pose.rotation.inverse() * ray.direction.normalize(),
        );
        let distance = -origin.z / way.z;
        let point = (origin + way * distance).truncate() * Vec2::new(1.0, -1.0);

        (origin.z > 0.0 && way.z < -1e-6)
            .then(|| ((point / self.size + 0.5) * self.design, distance))
    }

    pub(crate) fn placing(&self) -> Mat4 {
        let scale = (self.size / self.design * Vec2::new(1.0, -1.0)).extend(1.0);
        Mat4::from_scale_rotation_translation(scale, self.pose.rotation, self.pose.position)
            * Mat4::from_translation((self.design / -2.0).extend(0.0))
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
