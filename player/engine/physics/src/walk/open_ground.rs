//! The commonest step, which needs no sweep: over the top of a level box, with nothing in reach.

use glam::{Vec2, Vec3, Vec3Swizzles};
use marquee_world::{MoveState, Pose, World};
use rapier3d::parry::bounding_volume::Aabb;

use super::{Controller, SKIN, half_height};
use crate::Collider;
use crate::convert::{from_rapier_vector, to_rapier_vector};

/// A box whose top is level.
struct LevelBox {
    pose: Pose,
    half: Vec3,
}

impl LevelBox {
    #[inline]
    fn of(collider: &Collider) -> Option<Self> {
        let (pose, half) = (
            collider.pose,
            from_rapier_vector(collider.shape.as_cuboid()?.half_extents),
        );
        (pose.rotation.x == 0.0 && pose.rotation.z == 0.0).then_some(Self { pose, half })
    }

    /// The level distance from a point to the box.
    #[inline]
    fn distance(&self, point: Vec3) -> f32 {
        (self.pose.unapply(point).xz().abs() - self.half.xz())
            .max(Vec2::ZERO)
            .length()
    }
}

impl Controller<'_> {
    /// Makes the step if it is of that kind, and returns whether it was.
    #[inline]
    pub(super) fn cross_open_ground(
        &self,
        world: &World,
        move_state: &mut MoveState,
        travel: Vec3,
    ) -> bool {
        if !move_state.is_grounded || move_state.momentum != Vec3::ZERO {
            return false;
        }

        let (end, height) = (move_state.position + travel, half_height(&self.shape));
        let reach = self.shape.radius + 1.25 * SKIN + travel.length();
        let bounds = Aabb::from_half_extents(
            to_rapier_vector(end),
            to_rapier_vector(Vec3::new(reach, height + 2.0 * SKIN, reach)),
        );
        let mut floor = None;

        for other in self
            .colliders
            .within(bounds)
            .filter(|other| self.blocks(other))
        {
            let Some(level) = LevelBox::of(other) else {
                return false;
            };
            let gap = end.y - height - (level.pose.position.y + level.half.y);

            if gap < 0.5 * SKIN {
                if level.distance(end) < reach {
                    return false;
                }
            } else if gap <= 1.5 * SKIN && other.is_anchored && level.distance(end) == 0.0 {
                floor = floor.or(Some(other));
            }
        }

        if let Some(floor) = floor {
            (move_state.position, move_state.base) =
                (end, world.wire_id(floor.entity).map(|id| (id, floor.pose)));
        }
        floor.is_some()
    }
}
