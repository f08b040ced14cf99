//! Joints between sprites.

use std::collections::BTreeMap;

use glam::{Affine2, Vec2, Vec3};
use marquee_world::components::Joint;
use marquee_world::{Component, Entity, Origin, Pose2, Prefab, Property, Value, World};
use rapier2d::math;
use rapier2d::prelude::{
    GenericJoint, ImpulseJointHandle, JointAxesMask, JointAxis, MotorModel, RigidBodyBuilder,
    RigidBodyHandle, RopeJoint,
};

use super::{Dynamics, Sources, to_rapier_pose};
use crate::collider::loose_body_of;

/// How hard a motor makes up for speed that it lacks, before `MotorForce` limits it.
const MOTOR_GAIN: f32 = 1e4;
/// With the solver's usual one, a motor that lifts a weight on an arm falls well short of its speed.
const MOTOR_ITERATIONS: usize = 10;

#[derive(Default)]
pub(super) struct Joints {
    tied: BTreeMap<Entity, Tie>,
    /// What a joint with no `Other` is tied to.
    ground: Option<RigidBodyHandle>,
}

/// All that decides where a joint is. When any of it changes, the joint is tied again.
type Setup = ([Option<Entity>; 2], Vec3, Option<Vec3>, Vec3);

struct Tie {
    setup: Setup,
    /// Where it holds the other end's body and then its parent's, in their spaces, and how far apart those were.
    frames: [math::Pose; 2],
    span: f32,
    settings: Joint,
    handle: Option<ImpulseJointHandle>,
}

impl Dynamics {
    pub(super) fn tie_joints(&mut self, world: &mut World, sources: &mut Sources) {
        let mut old = std::mem::take(&mut self.joints.tied);
        let mut joints: Vec<_> = world.holders(Component::Joint).collect();

        joints.sort_unstable();
        for joint in joints {
            let Some((settings, ends, bodies)) = ends_of(world, joint) else {
                continue;
            };
            if !bodies
                .iter()
                .flatten()
                .any(|body| sources.loose.contains(body))
            {
                continue;
            }

            let setup = (
                bodies,
                settings.anchor,
                settings.other_anchor,
                settings.axis,
            );
            let mut tie = match old
                .extract_if(joint..=joint, |_, tie| tie.setup == setup)
                .next()
            {
                Some((_, tie)) => tie,
                None => {
                    let _ = world.set(
                        joint,
                        Property::Angle,
                        Value::Number(world.turn_across(joint)),
                        Origin::Wire,
                    );
                    Tie::new(world, setup, settings.clone(), ends, world.prefab(joint))
                }
            };

            let [first, second] = bodies.map(|body| match body {
                Some(sprite) => self.body_of(world, sources, sprite),
                None => *self
                    .joints
                    .ground
                    .get_or_insert_with(|| self.world.insert_body(RigidBodyBuilder::fixed())),
            });

            // Removing a body removes its joints.
            let has_changed = std::mem::replace(&mut tie.settings, settings) != tie.settings;
            match tie
                .handle
                .filter(|&handle| self.world.impulse_joints.contains(handle))
            {
                Some(_) if !has_changed => {}
                Some(handle) => self
                    .world
                    .impulse_joints
                    .get_mut(handle, true)
                    .into_iter()
                    .for_each(|own| own.data = tie.describe(world.prefab(joint))),
                None => {
                    tie.handle = Some(self.world.insert_impulse_joint(
                        first,
                        second,
                        tie.describe(world.prefab(joint)),
                    ))
                }
            }
            self.joints.tied.insert(joint, tie);
        }

        for handle in old.into_values().filter_map(|tie| tie.handle) {
            self.world.remove_impulse_joint(handle);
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
            let Some((handle, own)) = tie
                .handle
                .and_then(|handle| Some((handle, self.world.impulse_joints.get(handle)?)))
            else {
                continue;
            };
            let impulse = Vec2::new(
                own.impulses[0].abs() + own.data.limits[0].impulse.abs(),
                own.impulses[1],
            )
            .length();

            if impulse / substep > tie.settings.break_force {
                self.world.remove_impulse_joint(handle);
                let _ = world.set(joint, Property::IsBroken, Value::Bool(true), Origin::Script);
            }
        }
    }
}

/// A joint's `Other`, which is none for the world, and its parent.
type Ends = [Option<Entity>; 2];

/// A joint's settings, its ends, and the bodies that those are part of. None if it holds nothing.
fn ends_of(world: &World, joint: Entity) -> Option<(Joint, Ends, Ends)> {
    let settings = world
        .component::<Joint>(joint)
        .filter(|settings| !settings.is_broken)?;
    let other = match settings.other {
        Some(link) => Some(world.follow(link)?),
        None => None,
    };

    let ends = [other, Some(world.parent(joint)?)];
    let bodies = ends.map(|end| end.map(|end| loose_body_of(world, end).unwrap_or(end)));
    let is_in_world = ends
        .iter()
        .flatten()
        .all(|&end| world.parent_in_2d(end).is_some());

    (is_in_world && bodies[0] != bodies[1]).then(|| (settings.clone(), ends, bodies))
}

impl Tie {
    fn new(
        world: &World,
        setup: Setup,
        settings: Joint,
        ends: Ends,
        prefab: Option<Prefab>,
    ) -> Self {
        let transform = |sprite: Option<Entity>| {
            sprite
                .map(|sprite| world.drawn_transform(sprite))
                .filter(Affine2::is_finite)
                .unwrap_or_default()
        };
        let near = |anchor: Vec3| anchor.truncate().clamp(Vec2::splat(-1e6), Vec2::splat(1e6));

        let own = transform(ends[1]).transform_point2(near(settings.anchor));
        let others = settings.other_anchor.map_or(own, |anchor| {
            transform(ends[0]).transform_point2(near(anchor))
        });
        let rotation = match prefab {
            Some(Prefab::SliderJoint) => transform(ends[1])
                .transform_vector2(near(settings.axis))
                .to_angle()
                .to_degrees(),
            _ => 0.0,
        };

        let frame = |body, position| {
            to_rapier_pose(Pose2::of(transform(body))).inverse()
                * to_rapier_pose(Pose2 { position, rotation })
        };
        Self {
            frames: [frame(setup.0[0], others), frame(setup.0[1], own)],
            span: own.distance(others),
            setup,
            settings,
            handle: None,
        }
    }

    fn describe(&self, prefab: Option<Prefab>) -> GenericJoint {
        let own = &self.settings;
        let (mut joint, free) = match prefab {
            Some(Prefab::Rope) => (
                RopeJoint::new(own.rope_length(self.span).clamp(0.01, 1e7)).data,
                None,
            ),
            Some(Prefab::Hinge | Prefab::BallJoint) => (
                GenericJoint::new(JointAxesMask::LOCKED_REVOLUTE_AXES),
                Some((JointAxis::AngX, 1_f32.to_radians())),
            ),
            Some(Prefab::SliderJoint) => (
                GenericJoint::new(JointAxesMask::LOCKED_PRISMATIC_AXES),
                Some((JointAxis::LinX, 1.0)),
            ),
            _ => (GenericJoint::new(JointAxesMask::LOCKED_FIXED_AXES), None),
        };

        joint
            .set_local_frame1(self.frames[0])
            .set_local_frame2(self.frames[1])
            .set_contacts_enabled(prefab == Some(Prefab::Rope));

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
