//! A UI root that is drawn in the 3D world. This is all that the UI knows of that world.

use std::collections::BTreeMap;
use std::rc::Rc;

use glam::{Affine3A, Vec2, Vec3};
use marquee_world::{Entity, Ray};

use crate::Camera;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Panel {
    /// The root's size, in design units.
    pub design: Vec2,
    /// From design units to the world. The z axis is the panel's normal, a metre long.
    pub to_world: Affine3A,
    /// The panel faces the camera, and some of it may be in the window.
    pub is_in_view: bool,
    pub is_on_top: bool,
}

/// A snapshot of every panel that is shown.
pub struct Panels {
    pub camera: Camera,
    pub by_root: BTreeMap<Entity, Panel>,
    pub occlusion: Rc<dyn Occlusion>,
}

pub trait Occlusion {
    /// Whether a visible part lies between two points.
    fn is_blocked(&self, from: Vec3, to: Vec3, by: Occluders) -> bool;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Occluders {
    All,
    /// Everything except characters, which come and go.
    Scenery,
}

impl Panel {
    /// The pixels per design unit that a panel is painted at. The GPU scales it to its size on screen.
    pub const PIXELS_PER_UNIT: f32 = 2.0;

    /// What a panel at this distance is sorted by. Those on top come before all else, and in order.
    pub fn depth(&self, distance: f32) -> f32 {
        if self.is_on_top {
            -1.0 / (1.0 + distance)
        } else {
            distance
        }
    }

    /// Converts a point from design units to world space.
    pub fn point_in_world(&self, point: Vec2) -> Vec3 {
        self.to_world.transform_point3(point.extend(0.0))
    }

    /// Where a ray meets the panel's plane from the front, in design units, and how many metres along
    /// the ray that is.
    pub fn intersect(&self, ray: Ray) -> Option<(Vec2, f32)> {
        // Subtracting before rotating keeps precision far from the origin.
        let to_panel = self.to_world.matrix3.inverse();
        let origin = to_panel * (ray.origin - Vec3::from(self.to_world.translation));
        let direction = to_panel * ray.direction.normalize();
        let distance = -origin.z / direction.z;

        (origin.z > 0.0 && direction.z < -1e-6)
            .then(|| ((origin + direction * distance).truncate(), distance))
    }
}

impl Panels {
    /// Whether a part hides a point of a panel, in its design units.
    pub fn hides(&self, panel: &Panel, point: Vec2, by: Occluders) -> bool {
        !panel.is_on_top
            && self
                .occlusion
                .is_blocked(self.camera.pose.position, panel.point_in_world(point), by)
    }
}
