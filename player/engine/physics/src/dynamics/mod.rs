//! Rigid body simulation of loose (unanchored) parts and groups, with rapier.

mod bodies;
mod joints;

use std::collections::BTreeSet;

use glam::Vec3;
use marquee_world::{Attachment, Entity, Pose, Prefab, World};
use rapier3d::prelude::PhysicsWorld;
use rustc_hash::FxHashMap;

use self::bodies::RigidBody;
use self::joints::Joints;
use crate::convert::{from_rapier_pose, from_rapier_vector, to_rapier_vector};
use crate::impulses::write_spin;
use crate::loose_parts::write;
use crate::seams::Seams;
use crate::walk::limit;
use crate::{Collider, Colliders};

#[derive(Default)]
pub(crate) struct Dynamics {
    world: PhysicsWorld,
    bodies: FxHashMap<Entity, RigidBody>,
    /// The body of each part that is one of several.
    compound_of: FxHashMap<Entity, Entity>,
    /// The bodies of several parts that must be gathered again before the next step.
    stale_compounds: BTreeSet<Entity>,
    joints: Joints,
}

impl Collider {
    pub(crate) fn is_loose(&self) -> bool {
        !self.is_anchored && !self.is_character && self.is_simulated
    }
}

impl Dynamics {
    /// Syncs with an entity that has changed, moved or left the world.
    pub(crate) fn follow(&mut self, world: &World, colliders: &Colliders, entity: Entity) {
        let collider = colliders
            .get(entity)
            .filter(|collider| collider.can_collide || collider.is_loose());

        if world.has_groups() || !self.compound_of.is_empty() {
            self.stale_compounds
                .extend(self.compound_of.remove(&entity));
            let body = match collider {
                Some(collider) => Some(collider.body).filter(|_| collider.is_loose()),
                None => Some(entity).filter(|_| !world.is_anchored(entity)),
            };

            if let Some(body) = body.filter(|&body| is_compound(world, body)) {
                self.compound_of.insert(entity, body);
                self.stale_compounds.insert(body);
                return if body != entity {
                    self.remove(entity)
                };
            }
        }

        match collider {
            Some(collider) => {
                self.sync(world, entity, collider.pose, &[(collider, Pose::default())])
            }
            None => self.remove(entity),
        }
    }

    /// Pushes a part that a character walks into. The impulse is capped, so a heavy part hardly moves.
    pub(crate) fn push(&mut self, part: Entity, velocity: Vec3) {
        let known = self
            .bodies
            .get(self.compound_of.get(&part).unwrap_or(&part));

        if let Some((known, direction)) = known.zip(velocity.try_normalize()) {
            let body = &mut self.world.bodies[known.handle];
            let lacking =
                (velocity.length() - from_rapier_vector(body.linvel()).dot(direction)).max(0.0);
            body.apply_impulse(
                to_rapier_vector(direction * lacking * body.mass().min(0.25)),
                true,
            );
        }
    }

    /// Simulates `dt` seconds, and writes the results. `moved` is told where each body has gone.
    pub(crate) fn step(
        &mut self,
        world: &mut World,
        colliders: &Colliders,
        dt: f32,
        mut moved: impl FnMut(Entity, Vec3),
    ) {
        let gravity = to_rapier_vector(limit(world.climate().gravity));
        if std::mem::replace(&mut self.world.gravity, gravity) != gravity {
            self.world.wake_up_all(true);
        }

        self.gather_compounds(world, colliders);
        self.tie_joints(world);
        self.world.integration_parameters.dt = dt;
        self.world.step_with_events(&Seams(colliders), &());
        self.break_joints(world, dt);

        for (&entity, known) in self.bodies.iter_mut().filter(|(_, known)| known.is_loose) {
            let body = &self.world.bodies[known.handle];
            if body.is_sleeping() && known.velocities == [Vec3::ZERO; 2] {
                continue;
            }

            let (pose, velocity) = (
                from_rapier_pose(body.position()),
                from_rapier_vector(body.linvel()),
            );
            let spin = from_rapier_vector(body.angvel()).map(f32::to_degrees);
            let parent = world
                .has_groups()
                .then(|| world.parent_pose(entity))
                .flatten();
            let local = parent.map_or(pose, |parent| parent.inverse() * pose);
            let orientation = local.orientation();

            if [local.position, orientation, velocity, spin]
                .iter()
                .all(|vector| vector.is_finite())
            {
                moved(entity, pose.position);
                write(world, entity, [local.position, orientation, velocity]);
                write_spin(world, entity, spin);
                known.local = parent.map(|_| world.transform(entity));
                (known.pose, known.velocities) = (
                    crate::collision_world::pose_of(world, entity),
                    [velocity, spin],
                );
            }
        }
    }

    fn gather_compounds(&mut self, world: &World, colliders: &Colliders) {
        for body in std::mem::take(&mut self.stale_compounds) {
            let is_member = |collider: &&Collider| collider.body == body && collider.is_loose();
            let members = world
                .subtree(body)
                .filter_map(|part| colliders.get(part))
                .filter(is_member);
            let members: Vec<_> = members
                .map(|collider| (collider, pose_within(world, collider.entity, body)))
                .collect();

            match members.is_empty() {
                true if self.bodies.get(&body).is_some_and(|known| known.is_loose) => {
                    self.remove(body)
                }
                true => {}
                false => self.sync(world, body, world.world_pose(body), &members),
            }
        }
    }
}

/// Whether a loose entity carries what is inside it.
fn is_compound(world: &World, body: Entity) -> bool {
    world.prefab(body) == Some(Prefab::Group)
        || world.children(body).next().is_some()
            && matches!(world.attachment(body), Some(Attachment::ToGroup(_)))
}

/// A part's pose in the space of a body that it is in. It is exactly the same wherever the body is.
fn pose_within(world: &World, part: Entity, body: Entity) -> Pose {
    let lineage = [part]
        .into_iter()
        .chain(world.ancestors(part))
        .take_while(|&entity| entity != body);
    lineage.fold(Pose::default(), |inner, outer| {
        world.local_pose(outer) * inner
    })
}
