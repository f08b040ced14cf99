//! Following the world's changes, and taking a step.

use std::collections::BTreeSet;

use glam::Vec2;
use marquee_assets::Sheets;
use marquee_world::components::{Collision, Transform2D};
use marquee_world::{
    Component, ComponentSet, Cursor, Dirty, Entity, GameError, History, Interest, Invalidates,
    Kind, Origin, Pose2, Property, Seconds, Side, Value, World, bail,
};
use rustc_hash::FxHashMap;

use crate::collider::{Collider, loose_body_of};
use crate::colliders::{Colliders, Obstacle};
use crate::contacts::Contacts;
use crate::dynamics::{self, Dynamics};

use crate::moving::Stance;
use crate::tile_collider::TileCollider;

const MOVES: Invalidates = Invalidates::POSE.union(Invalidates::DRAWN_POSE);

/// Sprites that are only drawn may move as often as they like without physics hearing of it.
const INTEREST: Interest = Interest {
    always: Invalidates::COLLIDER
        .union(Invalidates::VELOCITY)
        .union(Invalidates::TILES),
    of_some: MOVES,
    components: ComponentSet::of(&[Component::Collision, Component::Tiles]),
};

/// A longer step is simulated in several.
const LONGEST_STEP: f32 = 1.0 / 50.0;
const MOST_STEPS: f32 = 8.0;

/// How much game time has passed: for what this side made, and for the server's sprites.
#[derive(Clone, Copy)]
pub struct Steps {
    pub own: f32,
    pub servers: f32,
}

pub struct Physics2d {
    cursor: Cursor,
    dirty: Vec<Dirty>,
    pub(crate) colliders: Colliders,

    pub(crate) contacts: Contacts,
    pub(crate) history: History<Pose2>,
    pub(crate) stances: FxHashMap<Entity, Stance>,
    /// The unanchored sprites that this side simulates.
    pub(crate) loose: BTreeSet<Entity>,
    /// None until there is a loose sprite.
    dynamics: Option<Box<Dynamics>>,
    /// The anchored sprites that this side moves by their velocity, and each one's place in that list.
    travellers: Vec<Traveller>,
    traveller_places: FxHashMap<Entity, usize>,
    pub(crate) last_step: f32,
    /// Scratch buffers.
    pub(crate) obstacles: Vec<Obstacle>,
    pub(crate) riders: Vec<Entity>,
}

struct Traveller {
    entity: Entity,
    is_servers: bool,
    has_collider: bool,
}

impl Physics2d {
    pub fn new(world: &mut World) -> Self {
        Self {
            cursor: world.new_cursor_for(Kind::Sprite, INTEREST),
            dirty: Vec::new(),
            colliders: Colliders::default(),

            contacts: Contacts::default(),
            history: History::default(),
            stances: FxHashMap::default(),
            loose: BTreeSet::new(),
            dynamics: None,
            travellers: Vec::new(),
            traveller_places: FxHashMap::default(),
            last_step: 1.0 / 60.0,
            obstacles: Vec::new(),
            riders: Vec::new(),
        }
    }

    /// On a server: starts a tick. Past poses are kept only while some player sees the world late.
    pub fn begin_tick(&mut self, now: Seconds, dt: Seconds, has_lag: bool) {
        self.history.is_recording = has_lag;
        self.history.begin_tick(now, dt);
    }

    /// Moves what has a velocity, simulates loose sprites, carries riders, and queues contacts' signals.
    pub fn step(&mut self, world: &mut World, sheets: &mut Sheets, steps: Steps) {
        self.follow(world, sheets);
        self.travel(world, sheets, steps);

        if steps.own > 0.0 && !self.loose.is_empty() {
            let count = (steps.own / LONGEST_STEP).ceil().min(MOST_STEPS);
            let dynamics = self.dynamics.get_or_insert_default();
            let sources = dynamics::Sources {
                loose: &self.loose,
                colliders: &self.colliders,
                sheets,
                near: &mut self.obstacles,
                contacts: &mut self.contacts,
            };

            dynamics.step(
                world,
                sources,
                (steps.own / count).min(4.0 * LONGEST_STEP),
                count as u32,
            );
            self.follow(world, sheets);
        }

        self.carry_all(world, sheets);
        self.contacts
            .update(world, &self.colliders, &mut self.obstacles);
        self.last_step = if steps.own > 0.0 {
            steps.own
        } else {
            self.last_step
        };
    }

    /// The mass of a sprite, with its anchored descendants.
    pub fn mass(&mut self, world: &mut World, sheets: &mut Sheets, sprite: Entity) -> f32 {
        self.follow(world, sheets);
        dynamics::mass_of(world, sheets, sprite)
    }

    /// Changes a loose sprite's velocity at once. Off its centre, the impulse also turns it at the next step.
    pub fn apply_impulse(
        &mut self,
        world: &mut World,
        sheets: &mut Sheets,
        sprite: Entity,
        impulse: Vec2,
        at: Option<Vec2>,
    ) -> Result<(), GameError> {
        let Some(body) = self.body_to_push(
            world,
            sheets,
            sprite,
            "ApplyImpulse",
            impulse + at.unwrap_or_default(),
        )?
        else {
            return Ok(());
        };
        let velocity = world.component_or_default::<Transform2D>(body).velocity
            + impulse / dynamics::mass_of(world, sheets, body);

        at.into_iter().for_each(|at| {
            self.dynamics
                .get_or_insert_default()
                .add_kick(body, impulse, at)
        });
        world.set(
            body,
            Property::SpriteVelocity,
            Value::Vector(velocity.extend(0.0)),
            Origin::Script,
        )
    }

    /// Applies a force and a torque to a loose sprite, throughout the next step.
    pub fn apply_force(
        &mut self,
        world: &mut World,
        sheets: &mut Sheets,
        sprite: Entity,
        (force, at): (Vec2, Option<Vec2>),
        torque: f32,
    ) -> Result<(), GameError> {
        if let Some(body) = self.body_to_push(
            world,
            sheets,
            sprite,
            "ApplyForce or ApplyTorque",
            force + at.unwrap_or_default() + torque,
        )? {
            self.dynamics
                .get_or_insert_default()
                .add_force(body, force, at, torque);
        }
        Ok(())
    }

    /// The loose body that a sprite is part of. `all` is a sum of the arguments.
    fn body_to_push(
        &mut self,
        world: &mut World,
        sheets: &mut Sheets,
        sprite: Entity,
        method: &str,
        all: Vec2,
    ) -> Result<Option<Entity>, GameError> {
        self.follow(world, sheets);
        let body = loose_body_of(world, sprite);

        if !all.is_finite() {
            bail!("{method} got a value that is NaN or infinite");
        } else if world.side() == Side::Client && !world.simulates_sprite(body.unwrap_or(sprite)) {
            bail!(
                "{method} is only for server scripts, and for a sprite's NetworkOwner; ask through an EventTable"
            );
        }
        Ok(body)
    }

    /// Brings the colliders up to date with the world's latest writes.
    #[inline]
    pub(crate) fn follow(&mut self, world: &mut World, sheets: &mut Sheets) {
        while world.has_dirty(&self.cursor) {
            let mut dirty = std::mem::take(&mut self.dirty);

            world.take_dirty(&self.cursor, &mut dirty);
            dirty
                .iter()
                .for_each(|&(entity, stale)| self.follow_entity(world, sheets, entity, stale));
            (self.dirty, self.contacts.is_stale) = (dirty, true);
        }
    }

    #[inline]
    fn follow_entity(
        &mut self,
        world: &mut World,
        sheets: &mut Sheets,
        entity: Entity,
        stale: Invalidates,
    ) {
        if entity == world.root_2d() {
            return;
        }

        if stale.contains(Invalidates::COLLIDER) {
            let was_loose = self.loose.contains(&entity);
            self.rebuild(world, sheets, entity);

            if was_loose != self.loose.contains(&entity) {
                let descendants: Vec<_> = world.subtree(entity).skip(1).collect();
                descendants
                    .into_iter()
                    .for_each(|inner| world.mark_dirty(inner, Invalidates::COLLIDER));
            }
        }
        if stale.intersects(MOVES) {
            world
                .subtree(entity)
                .for_each(|moved| self.place(world, moved, Vec2::ZERO));

            // Where a part of a body has moved, the body has another shape.
            if let Some(dynamics) = &mut self.dynamics
                && let Some(body) = loose_body_of(world, entity).filter(|&body| body != entity)
            {
                dynamics.reshape(body);
            }
        }
        if stale.intersects(Invalidates::COLLIDER | Invalidates::VELOCITY) {
            self.follow_velocity(world, entity);
        }
        if stale.intersects(Invalidates::COLLIDER | Invalidates::TILES)
            && let Some(dynamics) = &mut self.dynamics
        {
            dynamics.reshape(entity);
        }
    }

    fn rebuild(&mut self, world: &World, sheets: &mut Sheets, entity: Entity) {
        let old = self
            .colliders
            .get(entity)
            .map(|old| (old.transform, old.body));
        let is_in_world = world.parent_in_2d(entity).is_some();

        self.colliders.remove(entity);
        self.contacts.follow(world, entity);
        self.loose.remove(&entity);

        if is_in_world {
            self.colliders.maps.extend(TileCollider::new(world, entity));

            if let Some(collider) = Collider::new(world, sheets, entity) {
                match old.filter(|_| self.history.is_recording) {
                    Some((before, _)) if before != collider.transform => {
                        self.history.note(entity, Pose2::of(before))
                    }
                    None if self.history.is_recording => self.history.note_entry(entity),
                    _ => {}
                }
                self.colliders.add(collider);
            }
            if world
                .component::<Collision>(entity)
                .is_some_and(|own| !own.is_anchored)
                && world.simulates_sprite(entity)
            {
                self.loose.insert(entity);
            }
        } else {
            self.stances.remove(&entity);
        }

        if let Some(dynamics) = &mut self.dynamics {
            [old.and_then(|old| old.1), loose_body_of(world, entity)]
                .into_iter()
                .flatten()
                .for_each(|body| dynamics.reshape(body));
        }
    }

    #[inline]
    fn place(&mut self, world: &World, entity: Entity, travel: Vec2) {
        if let Some(collider) = self.colliders.get(entity) {
            let transform = world.drawn_transform(entity);

            if transform != collider.transform {
                if self.history.is_recording {
                    self.history.note(entity, Pose2::of(collider.transform));
                }
                self.colliders.place(entity, transform, travel);
            }
        } else if let Some(map) = self
            .colliders
            .maps
            .iter_mut()
            .find(|map| map.entity == entity)
        {
            map.place(world);
            self.dynamics
                .iter_mut()
                .for_each(|dynamics| dynamics.reshape(entity));
        }
    }

    fn follow_velocity(&mut self, world: &World, entity: Entity) {
        let travels = world
            .component::<Transform2D>(entity)
            .is_some_and(|own| own.velocity != Vec2::ZERO || own.spin != 0.0)
            && world
                .component::<Collision>(entity)
                .is_none_or(|own| own.is_anchored)
            && world.simulates_sprite(entity)
            && world.parent_in_2d(entity).is_some();
        let traveller = Traveller {
            entity,
            is_servers: world.wire_id(entity).is_some(),
            has_collider: self.colliders.get(entity).is_some(),
        };

        match (self.traveller_places.get(&entity), travels) {
            (Some(&place), true) => self.travellers[place] = traveller,
            (None, true) => {
                self.traveller_places.insert(entity, self.travellers.len());
                self.travellers.push(traveller);
            }
            (Some(&place), false) => {
                self.travellers.swap_remove(place);
                self.traveller_places.remove(&entity);
                self.traveller_places.extend(
                    self.travellers
                        .get(place)
                        .map(|moved| (moved.entity, place)),
                );

                let transform = world.drawn_transform(entity);
                self.colliders.place(entity, transform, Vec2::ZERO);
            }
            (None, false) => {}
        }
    }

    fn travel(&mut self, world: &mut World, sheets: &mut Sheets, steps: Steps) {
        for index in 0..self.travellers.len() {
            let Traveller {
                entity,
                is_servers,
                has_collider,
            } = self.travellers[index];
            let dt = if is_servers { steps.servers } else { steps.own };
            let Some(&Transform2D {
                position,
                rotation,
                velocity,
                spin,
                ..
            }) = world.component(entity).filter(|_| dt > 0.0)
            else {
                continue;
            };

            // A write that would leave the range of numbers is refused, and the sprite stays where it is.
            if velocity != Vec2::ZERO {
                let _ = world.set(
                    entity,
                    Property::SpritePosition,
                    Value::Vector((position + velocity * dt).extend(0.0)),
                    Origin::Script,
                );
            }
            if spin != 0.0 {
                let _ = world.set(
                    entity,
                    Property::SpriteRotation,
                    Value::Number((rotation + spin * dt) % 360.0),
                    Origin::Script,
                );
            }
            if has_collider {
                let travel = if self.contacts.has_listeners() {
                    world.parent_transform(entity).matrix2 * velocity * dt
                } else {
                    Vec2::ZERO
                };
                self.place(world, entity, travel);
            }
        }

        self.follow(world, sheets);
    }
}
