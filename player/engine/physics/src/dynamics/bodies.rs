//! Keeping rapier's bodies as the world has them.

use std::sync::Arc;

use glam::Vec3;
use marquee_world::components::{Substance, Transform};
use marquee_world::{Entity, Pose, Property, World};
use rapier3d::prelude::{
    ActiveHooks, CoefficientCombineRule, ColliderBuilder, ColliderHandle, Group, InteractionGroups,
    InteractionTestMode, RigidBodyBuilder, RigidBodyHandle, RigidBodyType, SharedShape,
};

use super::Dynamics;
use crate::Collider;
use crate::colliders::Surface;
use crate::convert::{to_rapier_pose, to_rapier_vector};
use crate::impulses::limit_spin;
use crate::scaled_mesh::ScaledMesh;
use crate::walk::limit;

/// An anchored part that moves farther than this in a tick is teleported, and so flings nothing.
const TELEPORT_DISTANCE: f32 = 1.0;

/// A body, and what it was last synced with. A difference from the world is a script's write.
pub(super) struct RigidBody {
    pub handle: RigidBodyHandle,
    pub is_loose: bool,
    pub pose: Pose,
    /// From its group, if it is loose in one.
    pub local: Option<Transform>,
    /// In metres a second, and in degrees a second.
    pub velocities: [Vec3; 2],
    substance: Option<Substance>,
    members: Vec<Member>,
}

struct Member {
    handle: ColliderHandle,
    shape: SharedShape,
    /// In the body's space.
    pose: Pose,
    can_collide: bool,
    surface: Surface,
}

impl Member {
    fn has_shape_of(&self, collider: &Collider) -> bool {
        Arc::ptr_eq(&self.shape.0, &collider.shape.0)
    }
}

impl Dynamics {
    /// Syncs a body with its colliders, each with its pose in the body's space. There must be one.
    pub(super) fn sync(
        &mut self,
        world: &World,
        entity: Entity,
        pose: Pose,
        members: &[(&Collider, Pose)],
    ) {
        let is_loose = members[0].0.is_loose();

        // Any other change makes the body again: only removing it wakes the bodies asleep on it.
        let is_alike = |known: &&mut RigidBody| {
            let is_alike = |(old, (new, _)): (&Member, &(&Collider, Pose))| {
                (old.can_collide, old.surface) == (new.can_collide, new.surface)
                    && (is_loose || old.has_shape_of(new))
            };
            (known.is_loose, known.members.len()) == (is_loose, members.len())
                && known.members.iter().zip(members).all(is_alike)
        };
        let is_riding = is_loose && self.is_riding(world, entity, pose);
        let Some(known) = self.bodies.get_mut(&entity).filter(is_alike) else {
            let was_loose = self.bodies.get(&entity).is_some_and(|known| known.is_loose);
            self.remove(entity);
            self.add(entity, pose, members);

            // The spin that a part had when it was last loose, or that a clone's original had, is not its own.
            if !was_loose
                && members[0].0.entity == entity
                && !world.written(entity).contains(Property::AngularVelocity)
            {
                self.bodies
                    .entry(entity)
                    .and_modify(|known| known.velocities[1] = world.body(entity).spin);
            }
            return if is_loose {
                self.sync(world, entity, pose, members)
            };
        };

        for (member, &(collider, pose)) in known.members.iter_mut().zip(members) {
            if !member.has_shape_of(collider) {
                member.shape = collider.shape.clone();
                self.world.colliders[member.handle].set_shape(collider.shape.clone());
            }
            if std::mem::replace(&mut member.pose, pose) != pose {
                self.world.colliders[member.handle].set_position_wrt_parent(to_rapier_pose(pose));
                self.world.wake_up(known.handle, true);
            }
        }

        if is_riding {
            self.world.wake_up(known.handle, true);
        } else if pose != known.pose {
            let body = &mut self.world.bodies[known.handle];
            if body.is_fixed() {
                body.set_body_type(RigidBodyType::KinematicPositionBased, true);
            }
            match is_loose || pose.position.distance(known.pose.position) > TELEPORT_DISTANCE {
                true => body.set_position(to_rapier_pose(pose), true),
                false => body.set_next_kinematic_position(to_rapier_pose(pose)),
            }
            known.pose = pose;
        }
        if is_loose {
            known.follow_motion(world, entity, &mut self.world.bodies);
        }
    }

    /// Whether a loose body has been moved only by its group, and rests on something that is moving too. Friction
    /// carries it then, and it must not be carried twice.
    fn is_riding(&self, world: &World, entity: Entity, pose: Pose) -> bool {
        let Some(known) = self
            .bodies
            .get(&entity)
            .filter(|known| known.local.is_some() && known.pose != pose)
        else {
            return false;
        };
        let is_moving = |collider| {
            self.world
                .colliders
                .get(collider)
                .and_then(|own| own.parent())
                .is_some_and(|body| self.world.bodies[body].is_kinematic())
        };
        let mut contacts = known
            .members
            .iter()
            .flat_map(|member| self.world.narrow_phase.contact_pairs_with(member.handle));

        known.local == Some(world.transform(entity))
            && pose.position.distance(known.pose.position) <= TELEPORT_DISTANCE
            && contacts.any(|pair| {
                pair.has_any_active_contact()
                    && (is_moving(pair.collider1) || is_moving(pair.collider2))
            })
    }

    pub(super) fn remove(&mut self, entity: Entity) {
        if let Some(known) = self.bodies.remove(&entity) {
            self.world.remove_body(known.handle);
        }
    }

    fn add(&mut self, entity: Entity, pose: Pose, members: &[(&Collider, Pose)]) {
        let is_loose = members[0].0.is_loose();
        let body = if is_loose {
            RigidBodyBuilder::dynamic()
        } else {
            RigidBodyBuilder::fixed()
        };
        let handle = self.world.insert_body(body.pose(to_rapier_pose(pose)));
        let members = members
            .iter()
            .map(|&(collider, pose)| self.add_member(handle, collider, pose))
            .collect();

        self.bodies.insert(
            entity,
            RigidBody {
                handle,
                is_loose,
                pose,
                local: None,
                velocities: [Vec3::ZERO; 2],
                substance: None,
                members,
            },
        );
    }

    fn add_member(&mut self, body: RigidBodyHandle, collider: &Collider, pose: Pose) -> Member {
        let Collider {
            surface,
            can_collide,
            ..
        } = *collider;
        let groups = [surface.group.bit, surface.group.meets]
            .map(|bits| Group::from_bits_retain(if can_collide { bits } else { 0 }));
        let hooks = match collider.is_anchored || collider.is_character {
            true => ActiveHooks::MODIFY_SOLVER_CONTACTS,
            false => ActiveHooks::empty(),
        };

        // rapier asks a new collider for its typed shape, which would make a mesh copy all its triangles.
        let is_mesh = collider.shape.as_shape::<ScaledMesh>().is_some();
        let builder = ColliderBuilder::new(if is_mesh {
            collider.key.bounding_box()
        } else {
            collider.shape.clone()
        })
        .position(to_rapier_pose(pose))
        .density(surface.density)
        .friction(surface.friction)
        .friction_combine_rule(CoefficientCombineRule::GeometricMean)
        .restitution(surface.restitution)
        .restitution_combine_rule(CoefficientCombineRule::Max)
        .collision_groups(InteractionGroups::new(
            groups[0],
            groups[1],
            InteractionTestMode::And,
        ))
        .active_hooks(hooks)
        .user_data(collider.is_character.into());

        let handle = self.world.insert_collider(builder, Some(body));
        if is_mesh {
            self.world.colliders[handle].set_shape(collider.shape.clone());
        }
        Member {
            handle,
            shape: collider.shape.clone(),
            pose,
            can_collide,
            surface,
        }
    }
}

impl RigidBody {
    fn follow_motion(
        &mut self,
        world: &World,
        entity: Entity,
        bodies: &mut rapier3d::prelude::RigidBodySet,
    ) {
        let (own, substance) = (world.body(entity), world.substance(entity));
        let [velocity, spin] = std::mem::replace(&mut self.velocities, [own.velocity, own.spin]);

        if own.velocity != velocity {
            bodies[self.handle].set_linvel(to_rapier_vector(limit(own.velocity)), true);
        }
        if own.spin != spin {
            bodies[self.handle].set_angvel(
                to_rapier_vector(limit_spin(own.spin).map(f32::to_radians)),
                true,
            );
        }
        if self.substance.as_ref() != Some(&substance) {
            let body = &mut bodies[self.handle];
            body.set_linear_damping(substance.linear_damping);
            body.set_angular_damping(substance.angular_damping);
            body.set_gravity_scale(substance.gravity_scale, true);
            body.lock_rotations(substance.has_fixed_rotation, true);
            if substance.has_fixed_rotation {
                body.set_angvel(to_rapier_vector(Vec3::ZERO), true);
            }
            self.substance = Some(substance);
        }
    }
}
