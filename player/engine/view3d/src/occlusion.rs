//! Occlusion queries for the UI: whether a point in the 3D world is hidden.

use std::cell::{Cell, RefCell};

use glam::Vec3;
use marquee_draw::{Occluders, Occlusion};
use marquee_physics::CollisionWorld;
use marquee_world::{Entity, Ray};

/// A client's colliders, placed where their parts are drawn. The view shares them with the UI, which
/// reads them only between the view's calls.
pub(crate) struct SharedColliders {
    pub collision: RefCell<CollisionWorld>,
    /// A character that the camera is inside. It is not drawn, and hides nothing.
    pub hidden_character: Cell<Option<Entity>>,
}

impl Occlusion for SharedColliders {
    fn is_blocked(&self, from: Vec3, to: Vec3, by: Occluders) -> bool {
        let ray = Ray {
            origin: from,
            direction: to - from,
        };
        let hit = self.collision.borrow().colliders.cast_ray(ray, |collider| {
            collider.is_visible
                && Some(collider.entity) != self.hidden_character.get()
                && (by == Occluders::All || !collider.is_character)
        });

        hit.is_some_and(|hit| hit.distance < ray.direction.length() - 0.001)
    }
}
