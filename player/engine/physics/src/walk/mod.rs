//! The character controller: one movement step, shared by the server and by client-side prediction.

mod open_ground;

use glam::{Quat, Vec3, Vec4};
use marquee_world::components::{Climate, Humanoid};
use marquee_world::{Entity, MoveInput, MoveState, Pose, Ray, World};
use rapier3d::control::{CharacterLength, KinematicCharacterController};
use rapier3d::geometry::{Capsule, Shape};

use crate::convert::{from_rapier_vector, to_rapier_pose, to_rapier_vector};
use crate::{Collider, Colliders, Hit, Probe};

/// The gap that a character keeps from everything.
pub(crate) const SKIN: f32 = 0.02;
const HIGHEST_STEP: f32 = 0.55;
/// A character climbs at this share of its walking speed, what is within this many metres of it.
const CLIMBING_PACE: f32 = 0.6;
const CLIMBING_REACH: f32 = 0.1;
/// In kilograms. A character can hardly push this much.
pub(crate) const LIGHTEST_STEP: f32 = 10.0;
const FASTEST: f32 = 200.0;
/// The turn rate, in degrees a second.
const TURNING: f32 = 900.0;
/// A base (the part stood on) that moves farther than this at once has teleported, and carries nobody.
const MAX_CARRY_DISTANCE: f32 = 8.0;
/// A character embedded deeper than this in a part is pushed out by the nearest face instead of the top.
const MAX_EMBED_DEPTH: f32 = 1.1;

/// One character, for one step.
struct Controller<'a> {
    colliders: &'a Colliders,
    own: &'a Collider,
    shape: Capsule,
    /// The y of the normal of the steepest slope that it walks on.
    steepest: f32,
    meets_characters: bool,
}

impl Colliders {
    /// Moves a character with its base, the part that it stands on. Each side uses its own pose for the
    /// base, so a client that lags the server still stands on the same spot of a platform.
    pub fn carry(&self, world: &World, move_state: &mut MoveState) {
        let Some((id, before)) = move_state.base else {
            return;
        };
        let base = world.by_wire_id(id).and_then(|base| self.get(base));

        if base.map(|base| base.pose) != Some(before) {
            let carried =
                base.map(|base| (base.pose, carried_by(base, before, move_state.position)));
            let carried = carried.filter(|(_, position)| {
                position.distance(move_state.position) < MAX_CARRY_DISTANCE
            });

            move_state.base = carried.map(|(now, _)| (id, now));
            move_state.position = carried.map_or(move_state.position, |(_, position)| position);
        }
    }

    /// Simulates one move input. `push` gets each loose part in the way, and the character's velocity
    /// into it.
    pub fn walk(
        &self,
        world: &World,
        character: Entity,
        move_state: &mut MoveState,
        (mut move_input, dt): (MoveInput, f32),
        push: impl FnMut(Entity, Vec3),
    ) {
        let Some(own) = self.get(character).filter(|collider| !collider.is_anchored) else {
            return;
        };
        let (humanoid, climate) = (
            world.humanoid(character),
            world.component::<Climate>(world.world_root()),
        );
        let controller = Controller {
            colliders: self,
            own,
            shape: own.key.upright_capsule(),
            steepest: humanoid.max_slope.to_radians().cos() - 1e-4,
            meets_characters: climate.is_some_and(|climate| climate.characters_collide),
        };

        if !humanoid.is_alive() {
            move_input = MoveInput::default();
        }
        self.carry(world, move_state);
        if humanoid.turns_itself {
            turn(move_state, move_input, dt);
        }

        let was_climbing = move_state.is_climbing;
        jump(move_state, &humanoid, move_input.jumps);
        let walking = move_input.direction() * humanoid.walk_speed;
        move_state.is_climbing = self.may_have_ladders
            && humanoid.is_alive()
            && move_state.momentum.y <= 0.0
            && controller.has_grip(move_state.position, walking, was_climbing);

        if move_state.is_climbing {
            controller.climb(move_state, walking * dt);
        } else if !controller.cross_open_ground(world, move_state, walking * dt) {
            controller.step(world, move_state, (walking, dt), push);
        }
        move_state.position = Pose::new(move_state.position, Vec3::ZERO).position;
    }
}

impl Controller<'_> {
    /// Whether a collider is in the character's way. Other characters are not, unless the game asks, so that none
    /// can trap another or spoil its prediction.
    #[inline]
    fn blocks(&self, collider: &Collider) -> bool {
        collider.can_collide
            && collider.is_shared
            && self.own.meets(collider)
            && (!collider.is_character || self.meets_characters && collider.key.is_upright())
    }

    /// Whether the character walks into something climbable, or hangs on what it was climbing.
    fn has_grip(&self, position: Vec3, walking: Vec3, was_climbing: bool) -> bool {
        let size = from_rapier_vector(self.shape.compute_local_aabb().extents());
        let (position, size) = match walking.try_normalize() {
            Some(way) => (position + way * CLIMBING_REACH, size),
            None if was_climbing => (position, size + Vec3::new(2.0, 0.0, 2.0) * CLIMBING_REACH),
            None => return false,
        };

        let probe = Probe::new(
            marquee_world::Shape::Capsule,
            size,
            Pose {
                position,
                ..Pose::default()
            },
            Vec3::ZERO,
        );
        let mut ladders = self
            .colliders
            .within(probe.bounds())
            .filter(|other| other.is_climbable && other.is_shared && self.own.meets(other));
        ladders.any(|ladder| probe.meet(ladder, ladder.pose).is_some())
    }

    /// `walking` is how far the character would have walked.
    fn climb(&self, move_state: &mut MoveState, walking: Vec3) {
        (move_state.momentum, move_state.is_grounded, move_state.base) = (Vec3::ZERO, false, None);

        // Slowly inwards, so that it stays on a ladder that it could pass through.
        self.slide(
            move_state,
            Vec3::Y * walking.length() * CLIMBING_PACE,
            |_, _| {},
        );
        self.slide(move_state, walking * 0.1, |_, _| {});
    }

    fn step(
        &self,
        world: &World,
        move_state: &mut MoveState,
        (walking, dt): (Vec3, f32),
        mut push: impl FnMut(Entity, Vec3),
    ) {
        move_state.is_grounded &= move_state.momentum.y <= 0.0;

        let before = move_state.momentum;
        move_state.momentum = match move_state.is_grounded {
            true => before
                .with_y(0.0)
                .move_towards(Vec3::ZERO, dt * (8.0 * before.length()).max(10.0)),
            false => limit(
                before
                    + limit(world.climate().gravity)
                        * world.substance(self.own.entity).gravity_scale
                        * dt,
            ),
        };
        let thrown = if move_state.is_grounded {
            move_state.momentum
        } else {
            before.midpoint(move_state.momentum)
        };
        let velocity = walking + thrown;

        let start = move_state.position;
        self.slide(move_state, Vec3::ZERO, |_, _| {});
        if move_state.position != start {
            move_state.position = self.surface_over(start).unwrap_or(move_state.position);
        }
        self.slide(move_state, velocity * dt, |collider, normal| {
            if !collider.is_anchored && !collider.is_character && normal.y.abs() < self.steepest {
                push(collider.entity, normal * velocity.dot(normal).min(0.0));
            }
        });

        let is_held_up =
            move_state.position.y >= start.y && velocity.y < 0.0 && self.is_wedged(*move_state);
        let walked = (move_state.position - start).with_y(0.0).length();
        self.land(world, move_state, walked, is_held_up);
    }

    /// Whether a character could not slide down even if it stopped walking, as between two steep slopes.
    fn is_wedged(&self, mut trial: MoveState) -> bool {
        const DROP: f32 = 0.2;

        let height = trial.position.y;
        self.slide(&mut trial, Vec3::NEG_Y * DROP, |_, _| {});
        height - trial.position.y < DROP / 4.0
    }

    /// The standing position on top of the part that contains `centre`. Plain depenetration could push
    /// the character out of the bottom.
    fn surface_over(&self, centre: Vec3) -> Option<Vec3> {
        let ray = Ray {
            origin: centre + Vec3::Y * MAX_EMBED_DEPTH,
            direction: Vec3::NEG_Y * MAX_EMBED_DEPTH,
        };
        let holds_it = |collider: &Collider| {
            self.blocks(collider)
                && collider
                    .shape
                    .contains_point(&to_rapier_pose(collider.pose), to_rapier_vector(centre))
        };

        let top = self.colliders.cast_ray(ray, holds_it)?;
        Some(ray.origin + Vec3::Y * (half_height(&self.shape) + SKIN - top.distance))
    }

    /// Moves by `travel`, sliding along obstacles. With zero travel, it only resolves penetration.
    fn slide(
        &self,
        move_state: &mut MoveState,
        travel: Vec3,
        mut meet: impl FnMut(&Collider, Vec3),
    ) {
        let controller = KinematicCharacterController {
            offset: CharacterLength::Absolute(SKIN),
            max_slope_climb_angle: self.steepest.acos(),
            min_slope_slide_angle: self.steepest.acos(),
            snap_to_ground: None,
            ..Default::default()
        };
        let start = move_state.position;
        let mut normals = Vec::new();

        let mut attempt = |travel: Vec3, normals: &mut Vec<Vec3>| {
            self.colliders.query(
                |other| self.blocks(other),
                |queries| {
                    let pose = to_rapier_pose(Pose {
                        position: start,
                        ..Pose::default()
                    });
                    controller.move_shape(
                        0.0,
                        queries,
                        &self.shape,
                        &pose,
                        to_rapier_vector(travel),
                        |collision| {
                            let normal = from_rapier_vector(collision.hit.normal1);
                            meet(self.colliders.at(collision.handle), normal);
                            normals.push(normal);
                        },
                    )
                },
            )
        };
        let mut moved = attempt(travel, &mut normals);

        // Sliding along a slope would slow a walk and turn it aside, so it is aimed up the slope instead.
        let climb = |normal: &Vec3| -travel.with_y(0.0).dot(*normal) / normal.y;
        let rise = normals
            .iter()
            .filter(|normal| normal.y >= self.steepest)
            .map(climb)
            .fold(0.0, f32::max);
        if move_state.is_grounded && rise > 1e-4 {
            normals.clear();
            moved = attempt(travel.with_y(rise), &mut normals);
        }

        let mut walls = normals;
        walls.retain(|normal| normal.y < self.steepest);
        move_state.position += Some(from_rapier_vector(moved.translation))
            .filter(|moved| moved.is_finite())
            .unwrap_or_default();

        if move_state.is_grounded && !walls.is_empty() {
            move_state.position = self.step_up(start, travel).unwrap_or(move_state.position);
        }
        for normal in walls {
            move_state.momentum -= normal * move_state.momentum.dot(normal).min(0.0);
        }
    }

    /// Tries to climb a step by sweeping up, forwards and down. Returns the position on the step.
    fn step_up(&self, start: Vec3, travel: Vec3) -> Option<Vec3> {
        let sweep = |origin, direction| {
            self.colliders
                .sweep(&self.shape, Ray { origin, direction }, |other| {
                    self.blocks(other)
                })
        };
        let rise = sweep(start, Vec3::Y * HIGHEST_STEP)
            .map_or(HIGHEST_STEP, |hit| (hit.distance - SKIN).max(0.0));
        let (above, direction) = (start + Vec3::Y * rise, travel.try_normalize()?);

        if sweep(above, travel + direction * SKIN).is_some() {
            return None;
        }
        let ground = self
            .ground(above + travel, rise)
            .filter(|ground| self.colliders.get(ground.entity).is_some_and(is_firm))?;
        let feet = start.y - half_height(&self.shape);
        let top = contact_point(&self.shape, above + travel, ground).y;

        (top - feet <= HIGHEST_STEP + SKIN)
            .then(|| above + travel + Vec3::Y * (SKIN - ground.distance))
    }

    /// The walkable ground within `reach` below `origin`.
    fn ground(&self, origin: Vec3, reach: f32) -> Option<Hit> {
        let hit = self.colliders.sweep(
            &self.shape,
            Ray {
                origin,
                direction: Vec3::NEG_Y * reach,
            },
            |other| self.blocks(other),
        )?;

        // On an edge a capsule's contact normal is slanted, so raycast the face just beyond the edge.
        let is_ledge = || {
            let inwards = -hit.normal.with_y(0.0).normalize_or_zero() * 0.02;
            let ray = Ray {
                origin: contact_point(&self.shape, origin, hit) + inwards + Vec3::Y * 0.1,
                direction: Vec3::NEG_Y * 0.13,
            };
            self.colliders
                .cast_ray(ray, |other| self.blocks(other))
                .is_some_and(|face| face.normal.y >= self.steepest)
        };
        (hit.normal.y >= self.steepest || is_ledge()).then_some(hit)
    }

    /// Snaps to the ground, and updates `is_grounded` and the base. `walked` is the step's level distance.
    /// `is_held_up` means that the character is wedged, with no ground under it.
    fn land(&self, world: &World, move_state: &mut MoveState, walked: f32, is_held_up: bool) {
        let reach = if move_state.is_grounded {
            (HIGHEST_STEP / 2.0).max(walked * self.steepest.acos().tan())
        } else {
            2.0 * SKIN
        };
        let ground = self
            .ground(move_state.position, reach + SKIN)
            .filter(|_| move_state.momentum.y <= 0.0);

        move_state.is_grounded = ground.is_some() || is_held_up;
        if move_state.is_grounded {
            move_state.momentum.y = 0.0;
        }
        // Ignoring tiny errors lets a character come to rest.
        if let Some(drop) = ground
            .map(|ground| ground.distance - SKIN)
            .filter(|drop| drop.abs() > SKIN / 2.0)
        {
            move_state.position.y -= drop;
        }

        // A jumping character keeps its base while that is underneath, so it lands where it took off.
        let underneath = || {
            let ray = Ray {
                origin: move_state.position,
                direction: Vec3::NEG_Y * MAX_CARRY_DISTANCE,
            };
            let (id, _) = move_state.base?;
            self.colliders
                .sweep(&self.shape, ray, |other| self.blocks(other))
                .filter(|hit| world.wire_id(hit.entity) == Some(id))
        };
        let base = ground
            .or_else(underneath)
            .and_then(|hit| self.colliders.get(hit.entity));
        move_state.base = base.and_then(|base| Some((world.wire_id(base.entity)?, base.pose)));
    }
}

/// Whether a part is stepped on to. A loose one that is light enough is pushed instead.
fn is_firm(step: &Collider) -> bool {
    step.is_anchored || step.shape.mass_properties(step.surface.density).mass() >= LIGHTEST_STEP
}

/// Where a base's move from `before` takes a point. A loose base may roll or tumble, which must not swing
/// its rider round, so only its yaw counts.
fn carried_by(base: &Collider, before: Pose, point: Vec3) -> Vec3 {
    if base.is_anchored {
        return base.pose.apply(before.unapply(point));
    }

    let turn = base.pose.rotation * before.rotation.inverse();
    let yaw = Vec4::new(0.0, turn.y, 0.0, turn.w)
        .try_normalize()
        .map_or(Quat::IDENTITY, Quat::from_vec4);
    base.pose.position + yaw * (point - before.position)
}

/// Holds a velocity to the speed limit on each axis.
pub fn limit(velocity: Vec3) -> Vec3 {
    velocity.clamp(Vec3::splat(-FASTEST), Vec3::splat(FASTEST))
}

fn half_height(shape: &dyn Shape) -> f32 {
    shape.compute_local_aabb().maxs.y
}

/// Where a capsule that is lowered from `origin` meets what it has hit.
fn contact_point(shape: &dyn Shape, origin: Vec3, hit: Hit) -> Vec3 {
    let radius = shape.compute_local_aabb().maxs.x;
    origin - Vec3::Y * (hit.distance + half_height(shape) - radius) - hit.normal * radius
}

/// Holding the jump repeats it on landing. One in the air, or off a ladder, takes a new press.
fn jump(move_state: &mut MoveState, humanoid: &Humanoid, is_held: bool) {
    let is_pressed = !std::mem::replace(&mut move_state.was_jumping, is_held) && is_held;

    // Walking off a ledge uses up the first jump.
    move_state.jumps_made = if move_state.is_grounded || move_state.is_climbing {
        0
    } else {
        move_state.jumps_made.max(1)
    };
    if (is_pressed || is_held && move_state.is_grounded)
        && u16::from(move_state.jumps_made) < humanoid.max_jumps
    {
        move_state.momentum.y = move_state.momentum.y.max(humanoid.jump_power);
        move_state.jumps_made += 1;
    }
}

fn turn(move_state: &mut MoveState, move_input: MoveInput, dt: f32) {
    let direction = move_input.direction();
    let half_turns = |degrees: f32| (degrees + 180.0).rem_euclid(360.0) - 180.0;

    if let Some(facing) = move_input.facing() {
        move_state.heading = facing;
    } else if direction != Vec3::ZERO {
        let wanted =
            half_turns((-direction.x).atan2(-direction.z).to_degrees() - move_state.heading);
        move_state.heading =
            half_turns(move_state.heading + wanted.clamp(-TURNING * dt, TURNING * dt));
    }
}
