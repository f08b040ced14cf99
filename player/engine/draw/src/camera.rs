//! The projection between the window and the 3D world.

use glam::camera::rh::proj::directx::perspective_infinite_reverse;
use glam::{Mat4, Vec2, Vec3, Vec4};
use marquee_world::{Pose, Ray};

const NEAR: f32 = 0.05;
/// The length of a picking ray, in metres.
const REACH: f32 = 1000.0;

/// A snapshot of the camera.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Camera {
    pub pose: Pose,
    /// In radians.
    pub field_of_view: f32,
    /// The window's size, in layout pixels.
    pub window: Vec2,
}

impl Camera {
    pub fn ray(&self, point: Vec2) -> Ray {
        let across = (point / self.window * 2.0 - 1.0) * self.half_extent();
        let way = Vec3::new(across.x, -across.y, -1.0).normalize_or(Vec3::NEG_Z);

        Ray {
            origin: self.pose.position,
            direction: self.pose.rotation * way * REACH,
        }
    }

    /// Projects a world point to the window. `None` if it is behind the camera.
    pub fn project(&self, point: Vec3) -> Option<Vec2> {
        let seen = self.pose.unapply(point);
        let across = Vec2::new(seen.x, -seen.y) / -seen.z / self.half_extent();

        (seen.z < 0.0).then(|| (across + 1.0) / 2.0 * self.window)
    }

    /// The view-projection matrix. Depth is reversed (1 near, 0 infinitely far) for float precision.
    pub fn to_clip(self) -> Mat4 {
        let projection =
            perspective_infinite_reverse(self.field_of_view, self.window.x / self.window.y, NEAR);
        projection
            * Mat4::from_quat(self.pose.rotation.inverse())
            * Mat4::from_translation(-self.pose.position)
    }

    /// Half of the view's width and height, one metre from the camera.
    pub fn half_extent(&self) -> Vec2 {
        Vec2::new(self.window.x / self.window.y, 1.0) * (self.field_of_view / 2.0).tan()
    }
}

/// The four side planes of a view frustum, with normals facing inwards.
#[derive(Clone, Copy, PartialEq)]
pub struct Frustum([Vec4; 4]);

impl Frustum {
    pub fn of(to_clip: Mat4) -> Self {
        let (x, y, w) = (to_clip.row(0), to_clip.row(1), to_clip.row(3));
        Self([w + x, w - x, w + y, w - y].map(|plane| plane / plane.truncate().length()))
    }

    #[inline]
    pub fn meets(&self, centre: Vec3, radius: f32) -> bool {
        self.0
            .iter()
            .all(|plane| plane.dot(centre.extend(1.0)) > -radius)
    }
}
