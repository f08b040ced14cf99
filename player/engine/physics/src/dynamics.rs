//! Loose parts, as rapier's bodies.

use std::sync::Arc;

use glam::Vec3;
use marquee_world::{Entity, Pose};
use rapier3d::prelude::{
    ColliderBuilder, ColliderHandle, InteractionGroups, PhysicsWorld, RigidBodyBuilder,
    RigidBodyHandle, RigidBodyType,
};
use rustc_hash::FxHashMap;

use crate::Solid;
use crate::convert::{our_pose, our_vector, their_pose, their_vector};

/// An anchored part that is moved farther in a tick has been put elsewhere, and flings nothing.
const LONGEST_SHOVE: f32 = 1.0;
/// So that a ball comes to rest.
const SPIN_DAMPING: f32 = 0.4;

#[derive(Default)]
pub(crate) struct Dynamics {
    world: PhysicsWorld,
    twins: FxHashMap<Entity, Twin>,
}

struct Twin {
    body: RigidBodyHandle,
    collider: ColliderHandle,
    /// As the world last had them. Where it differs, a script has written.
    solid: Solid,
    velocity: Vec3,
}

/// Where a step has left a loose part.
pub(crate) struct Movement {
    pub entity: Entity,
    pub position: Vec3,
    pub orientation: Vec3,
    pub velocity: Vec3,
}

impl Solid {
    pub(crate) fn is_loose(&self) -> bool {
        !self.is_anchored && !self.is_character
    }
}

impl Dynamics {
    /// `solid` is none for an entity that has left the world.
    pub(crate) fn follow(&mut self, entity: Entity, solid: Option<&Solid>, velocity: Vec3) {
        let solid = solid.filter(|solid| solid.can_collide || solid.is_loose());
        let is_alike = |twin: &&mut Twin| {
            solid.is_some_and(|new| {
                // Only taking a body out wakes what sleeps on it.
                (new.is_loose(), new.can_collide) == (twin.solid.is_loose(), twin.solid.can_collide)
                    && (new.is_loose() || Arc::ptr_eq(&new.shape.0, &twin.solid.shape.0))
            })
        };

        let (Some(solid), Some(twin)) = (solid, self.twins.get_mut(&entity).filter(is_alike))
        else {
            if let Some(twin) = self.twins.remove(&entity) {
                self.world.remove_body(twin.body);
            }
            return solid
                .into_iter()
                .for_each(|solid| self.add(solid, velocity));
        };

        if !Arc::ptr_eq(&solid.shape.0, &twin.solid.shape.0) {
            self.world.colliders[twin.collider].set_shape(solid.shape.clone());
        }
        if solid.pose != twin.solid.pose {
            let body = &mut self.world.bodies[twin.body];
            if body.is_fixed() {
                body.set_body_type(RigidBodyType::KinematicPositionBased, true);
            }
            match solid.is_loose()
                || solid.pose.position.distance(twin.solid.pose.position) > LONGEST_SHOVE
            {
                true => body.set_position(their_pose(solid.pose), true),
                false => body.set_next_kinematic_position(their_pose(solid.pose)),
            }
        }
        if solid.is_loose() && velocity != twin.velocity {
            self.world.bodies[twin.body].set_linvel(their_vector(velocity), true);
        }
        (twin.solid, twin.velocity) = (solid.clone(), velocity);
    }

    /// A character gives no more than its own momentum, so a heavy part hardly moves.
    pub(crate) fn push(&mut self, entity: Entity, velocity: Vec3) {
        if let Some((twin, way)) = self.twins.get(&entity).zip(velocity.try_normalize()) {
            let body = &mut self.world.bodies[twin.body];
            let lacking = (velocity.length() - our_vector(body.linvel()).dot(way)).max(0.0);

            body.apply_impulse(their_vector(way * lacking * body.mass().min(0.25)), true);
        }
    }

    pub(crate) fn step(&mut self, gravity: Vec3, dt: f32, mut write: impl FnMut(Movement)) {
        if std::mem::replace(&mut self.world.gravity, their_vector(gravity)) != self.world.gravity {
            self.world.wake_up_all(true);
        }
        self.world.integration_parameters.dt = dt;
        self.world.step();

        for (&entity, twin) in self
            .twins
            .iter_mut()
            .filter(|(_, twin)| twin.solid.is_loose())
        {
            let body = &self.world.bodies[twin.body];
            if body.is_sleeping() && twin.velocity == Vec3::ZERO {
                continue;
            }

            let (pose, velocity) = (our_pose(body.position()), our_vector(body.linvel()));
            let (position, orientation) = (pose.position, pose.orientation());
            if position.is_finite() && orientation.is_finite() && velocity.is_finite() {
                (twin.solid.pose, twin.velocity) = (Pose::new(position, orientation), velocity);
                write(Movement {
                    entity,
                    position,
                    orientation,
                    velocity,
                });
            }
        }
    }

    fn add(&mut self, solid: &Solid, velocity: Vec3) {
        let body = match solid.is_loose() {
            true => RigidBodyBuilder::dynamic()
                .linvel(their_vector(velocity))
                .angular_damping(SPIN_DAMPING),
            false => RigidBodyBuilder::fixed(),
        };
        let groups = if solid.can_collide {
            InteractionGroups::all()
        } else {
            InteractionGroups::none()
        };
        let collider = ColliderBuilder::new(solid.shape.clone()).collision_groups(groups);

        let (body, collider) = self
            .world
            .insert(body.pose(their_pose(solid.pose)), collider);
        self.twins.insert(
            solid.entity,
            Twin {
                body,
                collider,
                solid: solid.clone(),
                velocity,
            },
        );
    }
}
