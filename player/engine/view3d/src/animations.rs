//! Procedural character animation. It is only drawn: nothing is written to the world or replicated.

use std::f32::consts::{FRAC_PI_2, TAU};

use glam::{Quat, Vec3};
use marquee_world::components::{Body, Model};
use marquee_world::{Entity, Pose, World};

/// The metres walked in one full cycle of the limbs.
const PACE: f32 = 2.6;
/// Limb angles, in radians.
const WIDEST_SWING: f32 = 0.9;
const RAISED_ARMS: f32 = 2.4;

#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) struct WalkAnimation {
    phase: f32,
    /// Blend weights, each from 0 to 1.
    walking: f32,
    flying: f32,
    fallen: f32,
}

impl WalkAnimation {
    pub(crate) fn advance(&mut self, world: &World, character: Entity, dt: f32) {
        let velocity = world
            .component::<Body>(character)
            .map_or(Vec3::ZERO, |body| body.velocity);
        let speed = velocity.with_y(0.0).length().min(12.0);
        let ease = |value: &mut f32, goal: f32, rate: f32| {
            *value += (goal - *value).clamp(-rate * dt, rate * dt)
        };

        if speed > 0.05 {
            self.phase = (self.phase + speed * dt / PACE * TAU) % TAU;
        }
        ease(
            &mut self.walking,
            if speed > 0.05 {
                (speed / 4.0).min(1.0)
            } else {
                0.0
            },
            6.0,
        );
        ease(&mut self.flying, f32::from(velocity.y != 0.0), 5.0);
        let has_own_death = world.model_file(character).is_some()
            && world
                .component::<Model>(character)
                .is_some_and(|model| !model.death.is_empty());
        ease(
            &mut self.fallen,
            f32::from(!world.humanoid(character).is_alive() && !has_own_death),
            3.0,
        );
    }

    pub(crate) fn is_tipping(&self) -> bool {
        self.fallen > 0.0
    }

    /// The whole body's pose relative to the character. A dead character tips over backwards.
    pub(crate) fn stance(&self, body: &Body) -> Pose {
        let heels = Vec3::new(0.0, -body.extent().y / 2.0, 0.15);
        turned_about(heels, self.fallen * self.fallen * FRAC_PI_2)
    }

    /// A limb's pose relative to its parent, given its pose at rest.
    pub(crate) fn swing(&self, limb: Limb, rest: Pose) -> Pose {
        let swing = self.phase.sin() * WIDEST_SWING * self.walking * (1.0 - 0.7 * self.flying);
        let raised = RAISED_ARMS * self.flying * self.flying;

        rest * turned_about(
            Vec3::Y * limb.pivot,
            if limb.is_arm { raised } else { 0.0 } + swing * limb.side,
        )
    }
}

/// An arm or a leg, which swings from its top.
#[derive(Clone, Copy)]
pub(crate) struct Limb {
    is_arm: bool,
    /// Which way it swings first.
    side: f32,
    pivot: f32,
}

impl Limb {
    /// Limbs are recognised by name.
    pub(crate) fn of(world: &World, part: Entity) -> Option<Self> {
        let (is_arm, side) = match world.name(part) {
            "LeftLeg" => (false, 1.0),
            "RightLeg" => (false, -1.0),
            "LeftArm" => (true, -1.0),
            "RightArm" => (true, 1.0),
            _ => return None,
        };
        Some(Self {
            is_arm,
            side,
            pivot: world.body(part).extent().y * 0.4,
        })
    }
}

fn turned_about(pivot: Vec3, angle: f32) -> Pose {
    let rotation = Quat::from_rotation_x(angle);
    Pose {
        position: pivot - rotation * pivot,
        rotation,
    }
}
