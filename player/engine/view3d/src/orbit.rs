//! The orbit camera, which circles a subject and stays out of walls.

use glam::{Vec2, Vec3};
use marquee_input::{AvatarAction, InputState};
use marquee_physics::Colliders;
use marquee_world::components::{Aim, Lens, Transform};
use marquee_world::{Entity, Origin, Pose, Prefab, Property, Ray, Value, World};

const DEGREES_A_PIXEL: f32 = 0.3;
const DEGREES_A_SECOND: f32 = 150.0;
const STEEPEST: f32 = 85.0;
/// The camera's collision radius.
const RADIUS: f32 = 0.2;
/// How fast the camera moves back out once a wall is out of the way, in metres a second.
const BACK_OFF_SPEED: f32 = 12.0;
const WHEEL_RANGE: [f32; 2] = [0.5, 40.0];
const AIMING_BOOST: f32 = 1.4;

/// A grounded character that rises or drops by this much at once has taken a step, which an aiming camera
/// follows at so many metres a second.
const STEP_HEIGHTS: std::ops::Range<f32> = 0.12..0.6;
const STEP_EASING: f32 = 4.0;

#[derive(Default)]
pub(crate) struct Orbit {
    subject: Option<Entity>,
    /// How far the camera is pulled in from its wanted distance. It eases back to `pushed_by_wall`.
    pushed_in: f32,
    /// How far a wall requires the camera to be pulled in now.
    pushed_by_wall: f32,
    is_easing: bool,
    /// The height that the subject was last at, and how far the camera is still above where that puts it, after a step.
    height: f32,
    step_lag: f32,
    /// `Input.RotationType` is CameraRelative, so the player aims with the camera.
    pub aims: bool,
}

impl Orbit {
    pub(crate) fn steer(&mut self, world: &mut World, input: &InputState, dt: f32) {
        use AvatarAction::{LookDown, LookLeft, LookRight, LookUp};

        self.is_easing = self.pushed_in > self.pushed_by_wall || self.step_lag != 0.0;
        self.step_lag -= self.step_lag.clamp(-STEP_EASING * dt, STEP_EASING * dt);
        self.pushed_in = (self.pushed_in - BACK_OFF_SPEED * dt).max(self.pushed_by_wall);
        if world.camera_subject().is_none() {
            return;
        }

        let pushed = Vec2::new(
            input.strength(LookRight) - input.strength(LookLeft),
            input.strength(LookDown) - input.strength(LookUp),
        );
        // To aim, a stick must be fine near its centre and fast at its edge.
        let pushed = if self.aims {
            pushed * pushed.length().min(1.0) * AIMING_BOOST
        } else {
            pushed
        };
        let turn = (pushed * DEGREES_A_SECOND * dt + input.look() * DEGREES_A_PIXEL)
            * camera_aim(world).sensitivity;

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

    /// Whether the camera is on its way somewhere by itself.
    pub(crate) fn is_easing(&self) -> bool {
        self.is_easing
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
        let camera = world.camera();
        let mut orientation = camera_transform(world).orientation;

        // The camera starts behind a new character, unless a script has aimed it.
        if self.subject.replace(subject) != Some(subject)
            && is_character
            && !world.written(camera).contains(Property::Orientation)
        {
            orientation.y = world.transform(subject).orientation.y;
        }

        let rise = at.position.y - std::mem::replace(&mut self.height, at.position.y);
        if self.aims
            && is_character
            && world.body(subject).velocity.y == 0.0
            && STEP_HEIGHTS.contains(&rise.abs())
        {
            self.step_lag = (self.step_lag - rise).clamp(-STEP_HEIGHTS.end, STEP_HEIGHTS.end);
        }

        let at = Pose {
            position: at.position + Vec3::Y * self.step_lag,
            ..at
        };
        let arm = Arm::new(
            world,
            colliders,
            (camera, Pose::new(Vec3::ZERO, orientation)),
            (subject, at),
        );
        self.pushed_by_wall = (arm.wanted - arm.room).clamp(0.0, arm.wanted);
        self.pushed_in = self.pushed_in.clamp(self.pushed_by_wall, arm.wanted);

        let position = arm.pivot + arm.back * (arm.wanted - self.pushed_in);
        world.place_camera(position, orientation);
        position.distance(arm.focus)
    }
}

/// The way from a subject to a camera that orbits it.
struct Arm {
    /// The subject's centre, or a character's eyes, and that shifted by the camera's `Offset`.
    focus: Vec3,
    pivot: Vec3,
    back: Vec3,
    /// How far back the camera would be, and how far it can be before it meets a wall.
    wanted: f32,
    room: f32,
}

impl Arm {
    fn new(
        world: &World,
        colliders: &Colliders,
        (camera, turn): (Entity, Pose),
        (subject, at): (Entity, Pose),
    ) -> Self {
        let room = |origin, direction| {
            colliders.sweep_ball(Ray { origin, direction }, RADIUS, |collider| {
                collider.can_collide
                    && collider.is_visible
                    && collider.is_anchored
                    && !collider.is_character
                    && collider.entity != subject
                    && !(world.has_groups()
                        && world
                            .carriers(collider.entity)
                            .any(|carrier| carrier == subject))
            })
        };

        let eyes = if world.prefab(subject) == Some(Prefab::Character) {
            world.body(subject).extent().y * 0.36
        } else {
            0.0
        };
        let (focus, offset) = (
            at.position + Vec3::Y * eyes,
            Pose::new(world.component_or_default::<Aim>(camera).offset, Vec3::ZERO).position,
        );
        let shift = turn.rotation * offset.with_y(0.0) + Vec3::Y * offset.y;
        let (pivot, back, wanted) = (
            focus + shift.clamp_length_max(room(focus, shift)),
            turn.rotation * Vec3::Z,
            world.component_or_default::<Lens>(camera).distance,
        );

        Self {
            focus,
            pivot,
            back,
            wanted,
            room: room(pivot, back * wanted),
        }
    }
}

/// Where a script's own camera is while it has a subject: behind that, by its own orientation.
pub(crate) fn follow(
    world: &World,
    colliders: &Colliders,
    camera: (Entity, Pose),
    subject: (Entity, Pose),
) -> Pose {
    let arm = Arm::new(world, colliders, camera, subject);
    Pose {
        position: arm.pivot + arm.back * arm.room.min(arm.wanted),
        ..camera.1
    }
}

/// Changes the orbit's distance for a mouse wheel scroll of `pixels`.
pub fn zoom_camera(world: &mut World, pixels: f32) {
    if world.camera_subject().is_some() && camera_aim(world).can_zoom {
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

fn camera_aim(world: &mut World) -> Aim {
    let camera = world.camera();
    world.component_or_default(camera)
}

fn distance(world: &mut World) -> f32 {
    camera_lens(world).distance
}
