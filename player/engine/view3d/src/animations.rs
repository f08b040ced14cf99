//! How a character's body moves. It is only drawn so, and nothing is written or sent.

use std::f32::consts::{FRAC_PI_2, TAU};

use glam::{Quat, Vec3};
use marquee_world::components::Body;
use marquee_world::{Entity, Pose, World};

/// The metres of one whole swing, there and back.
const PACE: f32 = 2.6;
/// In radians.
const WIDEST_SWING: f32 = 0.9;
const RAISED_ARMS: f32 = 2.4;

#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) struct WalkAnimation {
    phase: f32,
    /// These three run from 0 to 1.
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

    /// The whole body's pose within the character's. The dead tip over backwards.
    pub(crate) fn stance(&self, body: &Body) -> Pose {
        let heels = Vec3::new(0.0, -body.extent().y / 2.0, 0.15);
        turned_about(heels, self.fallen * self.fallen * FRAC_PI_2)
    }

    /// A part's pose within its parent's. Limbs are known by their names, and swing from their tops.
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
