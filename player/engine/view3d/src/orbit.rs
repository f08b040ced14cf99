//! The orbit camera, which circles a subject and stays out of walls.

use glam::{Vec2, Vec3};
use marquee_input::{AvatarAction, InputState};
use marquee_physics::Colliders;
use marquee_world::components::{Lens, Transform};
use marquee_world::{Entity, Origin, Pose, Prefab, Property, Ray, Value, World};

const DEGREES_A_PIXEL: f32 = 0.3;
const DEGREES_A_SECOND: f32 = 150.0;
const STEEPEST: f32 = 85.0;
/// The camera's collision radius.
const RADIUS: f32 = 0.2;
/// How fast the camera moves back out once a wall is out of the way, in metres a second.
const BACK_OFF_SPEED: f32 = 12.0;
const WHEEL_RANGE: [f32; 2] = [0.5, 40.0];

#[derive(Default)]
pub(crate) struct Orbit {
    subject: Option<Entity>,
    /// How far the camera is pulled in from its wanted distance. It eases back to `pushed_by_wall`.
    pushed_in: f32,
    /// How far a wall requires the camera to be pulled in now.
    pushed_by_wall: f32,
    is_backing_off: bool,
}

impl Orbit {
    pub(crate) fn steer(&mut self, world: &mut World, input: &InputState, dt: f32) {
        use AvatarAction::{LookDown, LookLeft, LookRight, LookUp};

        self.is_backing_off = self.pushed_in > self.pushed_by_wall;
        self.pushed_in = (self.pushed_in - BACK_OFF_SPEED * dt).max(self.pushed_by_wall);
        if world.camera_subject().is_none() {
            return;
        }

        let pushed = Vec2::new(
            input.strength(LookRight) - input.strength(LookLeft),
            input.strength(LookDown) - input.strength(LookUp),
        );
        let turn = pushed * DEGREES_A_SECOND * dt + input.look() * DEGREES_A_PIXEL;

        if turn != Vec2::ZERO && turn.is_finite() {
            let Transform {
                position,
                orientation,
                ..
            } = camera_transform(world);
            let pitch = (orientation.x - turn.y).clamp(-STEEPEST, STEEPEST);
            world.place_camera(
                position,
                Vec3::new(pitch, (orientation.y - turn.x) % 360.0, 0.0),
            );
        }
    }

    pub(crate) fn is_backing_off(&self) -> bool {
        self.is_backing_off
    }

    /// Positions the camera, and returns its distance from the subject.
    pub(crate) fn place(
        &mut self,
        world: &mut World,
        colliders: &Colliders,
        subject: Entity,
        at: Pose,
    ) -> f32 {
        let is_character = world.prefab(subject) == Some(Prefab::Character);
        let (body, camera) = (world.body(subject), world.camera());
        let mut orientation = camera_transform(world).orientation;

        // The camera starts behind a new character, unless a script has aimed it.
        if self.subject.replace(subject) != Some(subject)
            && is_character
            && !world.written(camera).contains(Property::Orientation)
        {
            orientation.y = world.transform(subject).orientation.y;
        }

        let focus = at.position + Vec3::Y * body.extent().y * if is_character { 0.36 } else { 0.0 };
        let (back, wanted) = (
            Pose::new(focus, orientation).rotation * Vec3::Z,
            distance(world),
        );
        let room = colliders.sweep_ball(
            Ray {
                origin: focus,
                direction: back * wanted,
            },
            RADIUS,
            |collider| {
                collider.can_collide
                    && collider.is_visible
                    && collider.is_anchored
                    && !collider.is_character
                    && collider.entity != subject
            },
        );

        self.pushed_by_wall = (wanted - room).clamp(0.0, wanted);
        self.pushed_in = self.pushed_in.clamp(self.pushed_by_wall, wanted);
        world.place_camera(focus + back * (wanted - self.pushed_in), orientation);
        wanted - self.pushed_in
    }
}

/// Changes the orbit's distance for a mouse wheel scroll of `pixels`.
pub fn zoom_camera(world: &mut World, pixels: f32) {
    if world.camera_subject().is_some() {
        let (camera, old, [nearest, farthest]) = (world.camera(), distance(world), WHEEL_RANGE);
        let new =
            (old.max(0.4) * (pixels / 400.0).exp()).clamp(nearest.min(old), farthest.max(old));
        let _ = world.set(
            camera,
            Property::OrbitDistance,
            Value::Number(new),
            Origin::Player,
        );
    }
}

pub(crate) fn camera_transform(world: &mut World) -> Transform {
    let camera = world.camera();
    world.transform(camera)
}

pub(crate) fn camera_lens(world: &mut World) -> Lens {
    let camera = world.camera();
    world.component(camera).cloned().unwrap_or_default()
}

fn distance(world: &mut World) -> f32 {
    camera_lens(world).distance
}
