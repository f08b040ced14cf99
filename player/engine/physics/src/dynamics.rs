//! Rigid body simulation of loose (unanchored) parts, with rapier.

use std::sync::Arc;

use glam::Vec3;
use marquee_world::{Entity, Pose};
use rapier3d::prelude::{
    ActiveHooks, ColliderBuilder, ColliderHandle, InteractionGroups, PhysicsWorld,
    RigidBodyBuilder, RigidBodyHandle, RigidBodyType,
};
use rustc_hash::FxHashMap;

use crate::convert::{from_rapier_pose, from_rapier_vector, to_rapier_pose, to_rapier_vector};
use crate::scaled_mesh::ScaledMesh;
use crate::seams::Seams;
use crate::{Collider, Colliders};

/// An anchored part that moves farther than this in a tick is teleported, and so flings nothing.
const TELEPORT_DISTANCE: f32 = 1.0;
/// Angular damping, so that a rolling ball comes to rest.
const SPIN_DAMPING: f32 = 0.4;

#[derive(Default)]
pub(crate) struct Dynamics {
    world: PhysicsWorld,
    bodies: FxHashMap<Entity, RigidBody>,
}

struct RigidBody {
    body: RigidBodyHandle,
    handle: ColliderHandle,
    /// The collider and velocity last synced with the world. A difference is a script's write.
    collider: Collider,
    velocity: Vec3,
}

/// A loose part's state after a step.
pub(crate) struct Movement {
    pub entity: Entity,
    pub position: Vec3,
    pub orientation: Vec3,
    pub velocity: Vec3,
}

impl Collider {
    pub(crate) fn is_loose(&self) -> bool {
        !self.is_anchored && !self.is_character && self.is_simulated
    }
}

impl Dynamics {
    /// Syncs an entity's rigid body with its collider, which is `None` if the entity has left the world.
    pub(crate) fn follow(&mut self, entity: Entity, collider: Option<&Collider>, velocity: Vec3) {
        let collider = collider.filter(|collider| collider.can_collide || collider.is_loose());
        let is_alike = |known: &&mut RigidBody| {
            collider.is_some_and(|new| {
                // Any other change re-creates the body: only removing it wakes the bodies asleep on it.
                (new.is_loose(), new.can_collide)
                    == (known.collider.is_loose(), known.collider.can_collide)
                    && (new.is_loose() || Arc::ptr_eq(&new.shape.0, &known.collider.shape.0))
            })
        };

        let (Some(collider), Some(known)) =
            (collider, self.bodies.get_mut(&entity).filter(is_alike))
        else {
            if let Some(known) = self.bodies.remove(&entity) {
                self.world.remove_body(known.body);
            }
            return collider
                .into_iter()
                .for_each(|collider| self.add(collider, velocity));
        };

        if !Arc::ptr_eq(&collider.shape.0, &known.collider.shape.0) {
            self.world.colliders[known.handle].set_shape(collider.shape.clone());
        }
        if collider.pose != known.collider.pose {
            let body = &mut self.world.bodies[known.body];
            if body.is_fixed() {
                body.set_body_type(RigidBodyType::KinematicPositionBased, true);
            }
            match collider.is_loose()
                || collider
                    .pose
                    .position
                    .distance(known.collider.pose.position)
                    > TELEPORT_DISTANCE
            {
                true => body.set_position(to_rapier_pose(collider.pose), true),
                false => body.set_next_kinematic_position(to_rapier_pose(collider.pose)),
            }
        }
        if collider.is_loose() && velocity != known.velocity {
            self.world.bodies[known.body].set_linvel(to_rapier_vector(velocity), true);
        }
        (known.collider, known.velocity) = (collider.clone(), velocity);
    }

    /// Pushes a part that a character walks into. The impulse is capped, so a heavy part hardly moves.
    pub(crate) fn push(&mut self, entity: Entity, velocity: Vec3) {
        if let Some((known, direction)) = self.bodies.get(&entity).zip(velocity.try_normalize()) {
            let body = &mut self.world.bodies[known.body];
            let lacking =
                (velocity.length() - from_rapier_vector(body.linvel()).dot(direction)).max(0.0);

            body.apply_impulse(
                to_rapier_vector(direction * lacking * body.mass().min(0.25)),
                true,
            );
        }
    }

    pub(crate) fn step(
        &mut self,
        colliders: &Colliders,
        gravity: Vec3,
        dt: f32,
        mut write: impl FnMut(Movement),
    ) {
        if std::mem::replace(&mut self.world.gravity, to_rapier_vector(gravity))
            != self.world.gravity
        {
            self.world.wake_up_all(true);
        }
        self.world.integration_parameters.dt = dt;
        self.world.step_with_events(&Seams(colliders), &());

        for (&entity, known) in self
            .bodies
            .iter_mut()
            .filter(|(_, known)| known.collider.is_loose())
        {
            let body = &self.world.bodies[known.body];
            if body.is_sleeping() && known.velocity == Vec3::ZERO {
                continue;
            }

            let (pose, velocity) = (
                from_rapier_pose(body.position()),
                from_rapier_vector(body.linvel()),
            );
            let (position, orientation) = (pose.position, pose.orientation());
            if position.is_finite() && orientation.is_finite() && velocity.is_finite() {
                (known.collider.pose, known.velocity) =
                    (Pose::new(position, orientation), velocity);
                write(Movement {
                    entity,
                    position,
                    orientation,
                    velocity,
                });
            }
        }
    }

    fn add(&mut self, collider: &Collider, velocity: Vec3) {
        let body = match collider.is_loose() {
            true => RigidBodyBuilder::dynamic()
                .linvel(to_rapier_vector(velocity))
                .angular_damping(SPIN_DAMPING),
            false => RigidBodyBuilder::fixed(),
        };
        let groups = if collider.can_collide {
            InteractionGroups::all()
        } else {
            InteractionGroups::none()
        };
        let hooks = match collider.is_anchored || collider.is_character {
            true => ActiveHooks::MODIFY_SOLVER_CONTACTS,
            false => ActiveHooks::empty(),
        };
        // rapier asks a new collider for its typed shape, which would make a mesh copy all its triangles.
        let is_mesh = collider.shape.as_shape::<ScaledMesh>().is_some();
        let first_shape = if is_mesh {
            collider.key.bounding_box()
        } else {
            collider.shape.clone()
        };
        let builder = ColliderBuilder::new(first_shape)
            .collision_groups(groups)
            .active_hooks(hooks)
            .user_data(collider.is_character.into());

        let (body, handle) = self
            .world
            .insert(body.pose(to_rapier_pose(collider.pose)), builder);
        if is_mesh {
            self.world.colliders[handle].set_shape(collider.shape.clone());
        }
        self.bodies.insert(
            collider.entity,
            RigidBody {
                body,
                handle,
                collider: collider.clone(),
                velocity,
            },
        );
    }
}
