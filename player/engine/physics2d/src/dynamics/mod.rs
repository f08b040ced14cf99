//! Rigid body simulation of loose (unanchored) sprites, with rapier.

mod hooks;
mod joints;
mod shapes;

use std::collections::{BTreeMap, BTreeSet};

use glam::{IVec2, Vec2};
use marquee_assets::Sheets;
use marquee_world::components::{Climate2D, RigidBody, Transform2D};
use marquee_world::{Entity, Origin, Pose2, Property, Rect, Value, World, shortest_turn};
use rapier2d::math;
use rapier2d::prelude::{ColliderHandle, PhysicsWorld, RigidBodyBuilder, RigidBodyHandle};
use rustc_hash::FxHashMap;
pub(crate) use shapes::mass_of;

use crate::collider::Solidity;
use crate::colliders::{Colliders, Obstacle};
use crate::contacts::Contacts;

/// rapier's tolerances are made for things about a metre across. This many pixels stand for one.
const PIXELS_IN_A_METRE: f32 = 32.0;

/// What has not been near a loose sprite for this many steps is taken out of the simulation.
const FORGET_AFTER: u64 = 120;

/// An anchored sprite that moves farther than this in a step is teleported, and so flings nothing.
const TELEPORT_DISTANCE: f32 = 64.0;

pub(crate) struct Sources<'a> {
    pub loose: &'a BTreeSet<Entity>,
    pub colliders: &'a Colliders,
    pub sheets: &'a mut Sheets,
    pub near: &'a mut Vec<Obstacle>,
    pub contacts: &'a mut Contacts,
}

pub(crate) struct Dynamics {
    world: PhysicsWorld,
    /// The loose sprites, and the others that are near one or tied to one.
    bodies: BTreeMap<Entity, Body>,
    /// The solid cells that are near a loose sprite, and the step on which each last was.
    cells: FxHashMap<(Entity, IVec2), (Vec<ColliderHandle>, u64)>,
    /// The sprites and maps whose colliders must be made again.
    reshaped: BTreeSet<Entity>,
    joints: joints::Joints,
    loads: BTreeMap<Entity, Load>,
    steps: u64,
}

struct Body {
    handle: RigidBodyHandle,
    is_loose: bool,
    /// What was last synced with the world. A difference is a script's write.
    pose: Pose2,
    scale: Vec2,
    velocity: (Vec2, f32),
    last_needed: u64,
}

/// What scripts have applied to a body since the last step. Moments are about the world's origin.
#[derive(Default)]
struct Load {
    force: Vec2,
    force_off_centre: glam::DVec2,
    moment: f64,
    kick: glam::DVec2,
    kick_moment: f64,
}

fn to_rapier(vector: Vec2) -> math::Vector {
    vector.to_array().into()
}

fn from_rapier(vector: math::Vector) -> Vec2 {
    vector.to_array().into()
}

fn to_rapier_pose(pose: Pose2) -> math::Pose {
    math::Pose::new(to_rapier(pose.position), pose.rotation.to_radians())
}

impl Default for Dynamics {
    fn default() -> Self {
        let mut world = PhysicsWorld::default();
        world.integration_parameters.length_unit = PIXELS_IN_A_METRE;

        Self {
            world,
            bodies: BTreeMap::new(),
            cells: FxHashMap::default(),
            reshaped: BTreeSet::new(),
            joints: Default::default(),
            loads: BTreeMap::new(),
            steps: 0,
        }
    }
}

impl Dynamics {
    pub(crate) fn reshape(&mut self, entity: Entity) {
        if !self.bodies.is_empty() {
            self.reshaped.insert(entity);
        }
    }

    pub(crate) fn add_force(&mut self, body: Entity, force: Vec2, at: Option<Vec2>, torque: f32) {
        let load = self.loads.entry(body).or_default();

        load.force += force;
        load.force_off_centre += at.map_or(Vec2::ZERO, |_| force).as_dvec2();
        load.moment +=
            f64::from(torque) + at.unwrap_or_default().as_dvec2().perp_dot(force.as_dvec2());
    }

    /// Adds the turning part of an impulse.
    pub(crate) fn add_kick(&mut self, body: Entity, impulse: Vec2, at: Vec2) {
        let load = self.loads.entry(body).or_default();

        load.kick += impulse.as_dvec2();
        load.kick_moment += at.as_dvec2().perp_dot(impulse.as_dvec2());
    }

    /// Takes `count` steps of `dt` seconds.
    pub(crate) fn step(&mut self, world: &mut World, mut sources: Sources, dt: f32, count: u32) {
        let gravity = to_rapier(
            world
                .component_or_default::<Climate2D>(world.root_2d())
                .gravity
                .clamp_length_max(1e7),
        );

        if std::mem::replace(&mut self.world.gravity, gravity) != gravity {
            self.world.wake_up_all(true);
        }

        self.steps += 1;
        self.forget(world, &sources);
        sources.loose.iter().for_each(|&sprite| {
            self.body_of(world, &mut sources, sprite);
        });
        self.bring_in_surroundings(world, &mut sources, dt * count as f32);
        self.tie_joints(world, &mut sources);
        self.apply_loads(dt * count as f32);

        self.world.integration_parameters.dt = dt;
        for _ in 0..count {
            self.world.step_with_events(&hooks::Surfaces, &());
            self.break_joints(world, dt);
            self.note_impacts(world, sources.contacts);
        }

        self.write_back(world);
    }

    /// Takes out what has gone, has changed or is no longer near anything loose.
    fn forget(&mut self, world: &World, sources: &Sources) {
        let Self {
            world: simulated,
            bodies,
            cells,
            reshaped,
            steps,
            ..
        } = self;

        bodies.retain(|entity, body| {
            let is_kept = world.is_alive(*entity)
                && body.is_loose == sources.loose.contains(entity)
                && *steps - body.last_needed < FORGET_AFTER;
            is_kept || simulated.remove_body(body.handle).is_none()
        });

        let mut has_lost_cells = false;
        cells.retain(|(map, _), (handles, last_needed)| {
            let is_kept = !reshaped.contains(map) && *steps - *last_needed < FORGET_AFTER;

            has_lost_cells |= reshaped.contains(map);
            handles
                .iter()
                .filter(|_| !is_kept)
                .for_each(|&handle| drop(simulated.remove_collider(handle)));
            is_kept
        });
        if has_lost_cells {
            simulated.wake_up_all(true);
        }

        for entity in std::mem::take(reshaped) {
            // No true scale is like this one, so the next sync makes its colliders again.
            bodies
                .get_mut(&entity)
                .into_iter()
                .for_each(|body| body.scale = Vec2::NAN);
        }
    }

    /// A sprite's body, which is made or brought up to date on the first call of a step.
    fn body_of(&mut self, world: &World, sources: &mut Sources, sprite: Entity) -> RigidBodyHandle {
        if let Some(body) = self
            .bodies
            .get(&sprite)
            .filter(|body| body.last_needed == self.steps)
        {
            return body.handle;
        }

        let transform = Some(world.drawn_transform(sprite))
            .filter(|transform| transform.is_finite())
            .unwrap_or_default();
        let (pose, is_loose) = (Pose2::of(transform), sources.loose.contains(&sprite));
        let scale = Vec2::new(
            transform.matrix2.x_axis.length() * transform.matrix2.determinant().signum(),
            transform.matrix2.y_axis.length(),
        );

        let known = self.bodies.entry(sprite).or_insert_with(|| {
            let builder = if is_loose {
                RigidBodyBuilder::dynamic().ccd_enabled(true)
            } else {
                RigidBodyBuilder::kinematic_position_based()
            };
            let handle = self.world.insert_body(builder.pose(to_rapier_pose(pose)));

            Body {
                handle,
                is_loose,
                pose,
                scale: Vec2::NAN,
                velocity: (Vec2::ZERO, 0.0),
                last_needed: 0,
            }
        });
        let (body, own) = (
            &mut self.world.bodies[known.handle],
            world.component_or_default::<Transform2D>(sprite),
        );

        if pose != known.pose {
            match is_loose || pose.position.distance(known.pose.position) > TELEPORT_DISTANCE {
                true => body.set_position(to_rapier_pose(pose), true),
                false => body.set_next_kinematic_position(to_rapier_pose(pose)),
            }
        }
        if is_loose && (own.velocity, own.spin) != known.velocity {
            body.set_linvel(
                to_rapier(own.velocity.clamp(Vec2::splat(-1e6), Vec2::splat(1e6))),
                true,
            );
            body.set_angvel(own.spin.clamp(-1e6, 1e6).to_radians(), true);
        }

        let is_reshaped = !scale.abs_diff_eq(known.scale, 1e-4);
        (known.pose, known.velocity, known.last_needed) =
            (pose, (own.velocity, own.spin), self.steps);
        let handle = known.handle;

        if is_reshaped {
            let settings = world.component_or_default::<RigidBody>(sprite);

            known.scale = scale;
            body.set_linear_damping(settings.linear_damping);
            body.set_angular_damping(settings.angular_damping);
            body.set_gravity_scale(settings.gravity_scale, true);
            body.lock_rotations(settings.has_fixed_rotation, true);
            shapes::give_colliders(&mut self.world, handle, world, sources, (sprite, pose));
        }
        handle
    }

    /// Tells rapier of the anchored sprites and the cells that a loose sprite could reach in `seconds`.
    fn bring_in_surroundings(&mut self, world: &World, sources: &mut Sources, seconds: f32) {
        let (colliders, loose) = (sources.colliders, sources.loose);
        let is_simulated = |body: Option<Entity>| body.is_some_and(|body| loose.contains(&body));
        let counts = |other, solidity: Solidity| {
            solidity.can_collide && !is_simulated(colliders.get(other).and_then(|other| other.body))
        };
        let mut near = std::mem::take(sources.near);

        for collider in loose
            .iter()
            .flat_map(|&body| world.subtree(body))
            .filter_map(|part| colliders.get(part))
        {
            let speed = collider
                .body
                .and_then(|body| self.bodies.get(&body))
                .map_or(0.0, |body| body.velocity.0.length().min(1e5));
            let reach = 2.0 * speed * seconds + PIXELS_IN_A_METRE / 2.0;

            colliders.gather(
                world,
                Rect::grown(collider.bounds, reach),
                counts,
                &mut near,
            );

            for pieces in near.chunk_by(|a, b| (a.entity, a.cell) == (b.entity, b.cell)) {
                let Some(cell) = pieces[0].cell else {
                    self.body_of(world, sources, pieces[0].entity);
                    continue;
                };

                let make = || {
                    (
                        shapes::add_cell(&mut self.world, world, colliders, pieces),
                        0,
                    )
                };
                self.cells
                    .entry((pieces[0].entity, cell))
                    .or_insert_with(make)
                    .1 = self.steps;
            }
        }
        *sources.near = near;

        // One that has left must not stay behind as a ghost.
        for sprite in self.bodies.keys().copied().collect::<Vec<_>>() {
            let last_needed = self.bodies[&sprite].last_needed;

            if last_needed != self.steps {
                self.body_of(world, sources, sprite);
                self.bodies
                    .entry(sprite)
                    .and_modify(|body| body.last_needed = last_needed);
            }
        }
    }

    fn apply_loads(&mut self, seconds: f32) {
        for (entity, load) in std::mem::take(&mut self.loads) {
            let Some(known) = self.bodies.get(&entity).filter(|known| known.is_loose) else {
                continue;
            };
            let body = &mut self.world.bodies[known.handle];

            body.recompute_mass_properties_from_colliders(&self.world.colliders);
            let centre = from_rapier(body.center_of_mass()).as_dvec2();
            let turning = (load.moment - centre.perp_dot(load.force_off_centre))
                * f64::from(seconds)
                + load.kick_moment
                - centre.perp_dot(load.kick);
            let fastest = 1e6 * body.mass();

            body.apply_impulse(
                to_rapier(
                    (load.force * seconds).clamp(Vec2::splat(-fastest), Vec2::splat(fastest)),
                ),
                true,
            );
            body.apply_torque_impulse((turning as f32).clamp(-1e3 * fastest, 1e3 * fastest), true);
        }
    }

    fn note_impacts(&self, world: &World, contacts: &mut Contacts) {
        let pairs = self
            .world
            .narrow_phase
            .contact_pairs()
            .take_while(|_| contacts.has_listeners());
        let entity_of =
            |handle| world.by_number(self.world.colliders.get(handle)?.user_data as u64);
        let pressed: Vec<_> = pairs
            .filter(|pair| pair.total_impulse_magnitude() > 0.0)
            .filter_map(|pair| entity_of(pair.collider1).zip(entity_of(pair.collider2)))
            .collect();

        pressed
            .into_iter()
            .for_each(|(first, second)| contacts.note_impact(first, second));
    }

    fn write_back(&mut self, world: &mut World) {
        for (&sprite, known) in self.bodies.iter_mut().filter(|(_, known)| known.is_loose) {
            let body = &self.world.bodies[known.handle];
            let (position, velocity) = (
                from_rapier(body.translation()),
                (from_rapier(body.linvel()), body.angvel().to_degrees()),
            );
            let turn = shortest_turn(body.rotation().angle().to_degrees() - known.pose.rotation);

            if body.is_sleeping() && known.velocity == (Vec2::ZERO, 0.0)
                || !(position + velocity.0 + velocity.1 + turn).is_finite()
            {
                continue;
            }

            let rotation = world.component_or_default::<Transform2D>(sprite).rotation
                + turn
                    * world
                        .parent_transform(sprite)
                        .matrix2
                        .determinant()
                        .signum();
            let writes = [
                (
                    Property::WorldPosition,
                    Value::Vector(position.extend(0.0)),
                    Origin::Script,
                ),
                (
                    Property::SpriteRotation,
                    Value::Number(shortest_turn(rotation)),
                    Origin::Script,
                ),
                (
                    Property::SpriteVelocity,
                    Value::Vector(velocity.0.extend(0.0)),
                    Origin::Script,
                ),
                // It is no part of motion, so it would go with every tick.
                (
                    Property::SpriteAngularVelocity,
                    Value::Number(velocity.1),
                    Origin::Engine,
                ),
            ];

            for (property, value, origin) in writes {
                let _ = world.set(sprite, property, value, origin);
            }
            (known.pose, known.velocity) = (Pose2::of(world.drawn_transform(sprite)), velocity);
        }
    }
}
