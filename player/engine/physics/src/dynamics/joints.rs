//! Joints between parts.

use std::collections::BTreeMap;

use glam::{Quat, Vec3};
use marquee_world::components::Joint;
use marquee_world::{Attachment, Component, Entity, Origin, Pose, Prefab, Property, Value, World};
use rapier3d::prelude::{
    GenericJoint, ImpulseJointHandle, JointAxesMask, JointAxis, MotorModel, RigidBodyBuilder,
    RigidBodyHandle, RopeJoint,
};

use super::Dynamics;
use crate::convert::to_rapier_pose;

/// How hard a motor makes up for speed that it lacks, before `MotorForce` limits it.
const MOTOR_GAIN: f32 = 1e4;

/// With the solver's usual one, a motor that lifts a weight on an arm falls well short of its speed.
const MOTOR_ITERATIONS: usize = 10;

#[derive(Default)]
pub(super) struct Joints {
    tied: BTreeMap<Entity, Tie>,
    /// A body with no collider for each end that has none of its own. `None` is the world.
    stand_ins: BTreeMap<Option<Entity>, RigidBodyHandle>,
}

/// A joint's `Other`, which is none for the world, and its parent.
type Ends = [Option<Entity>; 2];

/// All that decides where a joint is. When any of it changes, the joint is tied again.
type Setup = (Ends, Vec3, Option<Vec3>, Vec3);

struct Tie {
    setup: Setup,
    /// Where it holds each end's body, in that body's space, with its axis along X.
    frames: [Pose; 2],
    /// How far apart those were when it was tied.
    span: f32,
    settings: Joint,
    held: Option<(ImpulseJointHandle, [RigidBodyHandle; 2])>,
}

impl Dynamics {
    pub(super) fn tie_joints(&mut self, world: &mut World) {
        let (mut old, mut old_stand_ins) = (
            std::mem::take(&mut self.joints.tied),
            std::mem::take(&mut self.joints.stand_ins),
        );
        let mut joints: Vec<_> = world.holders(Component::Joint).collect();
        joints.sort_unstable();

        for joint in joints {
            let Some((settings, ends, bodies)) = ends_of(world, joint) else {
                continue;
            };
            let setup = (
                bodies,
                settings.anchor,
                settings.other_anchor,
                settings.axis,
            );
            let known = old
                .extract_if(joint..=joint, |_, tie| tie.setup == setup)
                .next()
                .map(|(_, tie)| tie);
            let is_loose = bodies
                .iter()
                .flatten()
                .any(|body| self.bodies.get(body).is_some_and(|body| body.is_loose));

            // A door that is anchored for a while keeps its hinge's zero.
            let mut tie = match known {
                Some(tie) if !is_loose => {
                    self.joints.tied.insert(joint, tie);
                    continue;
                }
                Some(tie) => tie,
                None if is_loose => {
                    let _ = world.set(
                        joint,
                        Property::Angle,
                        Value::Number(world.turn_across(joint)),
                        Origin::Wire,
                    );
                    Tie::new(world, setup, settings.clone(), ends)
                }
                None => continue,
            };

            let handles = bodies.map(|body| self.handle_of(world, body, &mut old_stand_ins));
            let has_changed = std::mem::replace(&mut tie.settings, settings) != tie.settings;
            self.hold(&mut tie, handles, has_changed, world.prefab(joint));
            self.joints.tied.insert(joint, tie);
        }

        for (handle, _) in old.into_values().filter_map(|tie| tie.held) {
            self.world.remove_impulse_joint(handle);
        }
        for handle in old_stand_ins.into_values() {
            self.world.remove_body(handle);
        }

        let has_motor = self.joints.tied.values().any(|tie| tie.settings.uses_motor);
        self.world
            .integration_parameters
            .num_internal_pgs_iterations = if has_motor { MOTOR_ITERATIONS } else { 1 };
    }

    pub(super) fn break_joints(&mut self, world: &mut World, dt: f32) {
        // A joint's impulses are those of the solver's last substep.
        let substep = dt / self.world.integration_parameters.num_solver_iterations as f32;

        for (&joint, tie) in self
            .joints
            .tied
            .iter()
            .filter(|(_, tie)| tie.settings.break_force > 0.0)
        {
            let own = tie
                .held
                .and_then(|(handle, _)| self.world.impulse_joints.get(handle));
            let impulse = own.map_or(Vec3::ZERO, |own| {
                Vec3::new(
                    own.impulses[0].abs() + own.data.limits[0].impulse.abs(),
                    own.impulses[1],
                    own.impulses[2],
                )
            });

            if impulse.length() / substep > tie.settings.break_force {
                let _ = world.set(joint, Property::IsBroken, Value::Bool(true), Origin::Script);
            }
        }
    }

    fn hold(
        &mut self,
        tie: &mut Tie,
        bodies: [RigidBodyHandle; 2],
        has_changed: bool,
        prefab: Option<Prefab>,
    ) {
        // Removing a body removes its joints.
        match tie
            .held
            .filter(|&(handle, _)| self.world.impulse_joints.contains(handle))
        {
            Some((handle, held)) if held == bodies => {
                if let Some(own) = has_changed
                    .then(|| self.world.impulse_joints.get_mut(handle, true))
                    .flatten()
                {
                    own.data = tie.describe(prefab);
                }
                // A motor that has stalled must go on once what held it has gone.
                if tie.settings.uses_motor && tie.settings.motor_velocity != 0.0 {
                    bodies
                        .into_iter()
                        .for_each(|body| self.world.wake_up(body, true));
                }
            }
            stale => {
                if let Some((handle, _)) = stale {
                    self.world.remove_impulse_joint(handle);
                }
                tie.held = Some((
                    self.world
                        .insert_impulse_joint(bodies[0], bodies[1], tie.describe(prefab)),
                    bodies,
                ));
            }
        }
    }

    fn handle_of(
        &mut self,
        world: &World,
        body: Option<Entity>,
        old: &mut BTreeMap<Option<Entity>, RigidBodyHandle>,
    ) -> RigidBodyHandle {
        if let Some(known) = body.and_then(|body| self.bodies.get(&body)) {
            return known.handle;
        }

        let pose = to_rapier_pose(pose_of(world, body));
        let builder = if body.is_some() {
            RigidBodyBuilder::kinematic_position_based()
        } else {
            RigidBodyBuilder::fixed()
        };
        let stand_in = self.joints.stand_ins.entry(body);
        let handle = *stand_in.or_insert_with(|| {
            old.remove(&body)
                .unwrap_or_else(|| self.world.insert_body(builder.pose(pose)))
        });

        if *self.world.bodies[handle].position() != pose {
            self.world.bodies[handle].set_next_kinematic_position(pose);
        }
        handle
    }
}

fn pose_of(world: &World, end: Option<Entity>) -> Pose {
    end.map(|end| world.world_pose(end)).unwrap_or_default()
}

/// A joint's settings, its ends, and the bodies that those are part of. None if it holds nothing.
fn ends_of(world: &World, joint: Entity) -> Option<(Joint, Ends, Ends)> {
    let settings = world
        .component::<Joint>(joint)
        .filter(|settings| !settings.is_broken)?;
    let other = match settings.other {
        Some(link) => Some(world.follow(link)?).filter(|&other| other != world.world_root()),
        None => None,
    };

    let (ends, mut bodies) = ([other, Some(world.parent(joint)?)], [None; 2]);
    for (end, body) in ends
        .iter()
        .zip(&mut bodies)
        .filter_map(|(end, body)| Some(((*end)?, body)))
    {
        *body = Some(match world.attachment(end)? {
            Attachment::ToCharacter(character) => character,
            _ => world.body_of(end),
        });
    }
    (bodies[0] != bodies[1]).then(|| (settings.clone(), ends, bodies))
}

impl Tie {
    fn new(world: &World, setup: Setup, settings: Joint, ends: Ends) -> Self {
        let [other, own] = ends.map(|end| pose_of(world, end));
        let near = |anchor: Vec3| Pose::new(anchor, Vec3::ZERO).position;
        let own_point = own.apply(near(settings.anchor));
        let other_point = settings
            .other_anchor
            .map_or(own_point, |anchor| other.apply(near(anchor)));

        let rotation =
            own.rotation * Quat::from_rotation_arc(Vec3::X, settings.axis.normalize_or(Vec3::Y));
        let frame = |body, position| pose_of(world, body).inverse() * Pose { position, rotation };

        Self {
            frames: [frame(setup.0[0], other_point), frame(setup.0[1], own_point)],
            span: own_point.distance(other_point),
            setup,
            settings,
            held: None,
        }
    }

    fn describe(&self, prefab: Option<Prefab>) -> GenericJoint {
        let (own, degree) = (&self.settings, 1_f32.to_radians());
        let (mut joint, free) = match prefab {
            Some(Prefab::Rope) => (
                RopeJoint::new(own.rope_length(self.span).clamp(0.001, Pose::REACH)).data,
                None,
            ),
            Some(Prefab::Hinge) => (
                GenericJoint::new(JointAxesMask::LOCKED_REVOLUTE_AXES),
                Some((JointAxis::AngX, degree)),
            ),
            Some(Prefab::SliderJoint) => (
                GenericJoint::new(JointAxesMask::LOCKED_PRISMATIC_AXES),
                Some((JointAxis::LinX, 1.0)),
            ),
            Some(Prefab::BallJoint) => (
                GenericJoint::new(JointAxesMask::LOCKED_SPHERICAL_AXES),
                None,
            ),
            _ => (GenericJoint::new(JointAxesMask::LOCKED_FIXED_AXES), None),
        };

        let [first, second] = self.frames.map(to_rapier_pose);
        joint
            .set_local_frame1(first)
            .set_local_frame2(second)
            .set_contacts_enabled(prefab == Some(Prefab::Rope));

        if prefab == Some(Prefab::BallJoint) && own.uses_limits {
            let widest = own.limits_max.abs().min(179.0) * degree;
            joint
                .set_limits(JointAxis::AngY, [-widest, widest])
                .set_limits(JointAxis::AngZ, [-widest, widest]);
        }
        if let Some((axis, unit)) = free {
            if let Some(limits) = own.limits() {
                joint.set_limits(axis, limits.map(|limit| limit * unit));
            }
            if own.uses_motor {
                joint
                    .set_motor_model(axis, MotorModel::AccelerationBased)
                    .set_motor_velocity(axis, own.motor_velocity * unit, MOTOR_GAIN);
                joint.set_motor_max_force(axis, own.most_motor_force());
            }
        }
        joint
    }
}
