//! Procedural character animation. It is only drawn: nothing is written to the world or replicated.

use std::f32::consts::{FRAC_PI_2, TAU};

use glam::{Quat, Vec3};
use marquee_world::components::Body;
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
        ease(
            &mut self.fallen,
            f32::from(!world.humanoid(character).is_alive()),
            3.0,
        );
    }

    /// The whole body's pose relative to the character. A dead character tips over backwards.
    pub(crate) fn stance(&self, body: &Body) -> Pose {
        let heels = Vec3::new(0.0, -body.extent().y / 2.0, 0.15);
        turned_about(heels, self.fallen * self.fallen * FRAC_PI_2)
    }

    /// A part's pose relative to its parent. Limbs are recognised by name, and swing from their tops.
    pub(crate) fn limb(&self, world: &World, part: Entity) -> Pose {
        let (rest, body) = (world.transform(part).pose(), world.body(part));
        let swing = self.phase.sin() * WIDEST_SWING * self.walking * (1.0 - 0.7 * self.flying);
        let raised = RAISED_ARMS * self.flying * self.flying;
        let angle = match world.name(part) {
            "LeftLeg" => swing,
            "RightLeg" => -swing,
            "LeftArm" => raised - swing,
            "RightArm" => raised + swing,
            _ => return rest,
        };

        rest * turned_about(Vec3::Y * body.extent().y * 0.4, angle)
    }
}

fn turned_about(pivot: Vec3, angle: f32) -> Pose {
    let rotation = Quat::from_rotation_x(angle);
    Pose {
        position: pivot - rotation * pivot,
        rotation,
    }
}
