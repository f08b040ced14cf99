//! The server's physics tick: characters, then loose parts, then contacts.

mod queries;

use std::collections::{BTreeMap, BTreeSet};

use glam::{Vec2, Vec3, Vec3Swizzles};
use marquee_assets::{Jobs, Meshes};
use marquee_world::components::{Avatar, Body, Transform};
use marquee_world::{
    Component, Cursor, Dirty, Entity, GameError, History, Kind, MoveInput, MoveState, Origin,
    Owner, Pose, Prefab, Property, Ray, Seconds, ServerCorrection, UserId, Value, World,
};

use crate::collision_world::pose_of;
use crate::loose_parts::{LooseParts, write};
use crate::player_slots::PlayerSlot;
use crate::walk::{SKIN, limit};
use crate::{CollisionWorld, Impulse};

/// Anything that falls below this height is destroyed, or it would replicate for ever.
const BOTTOM: f32 = -5000.0;

pub struct Simulation {
    collision: CollisionWorld,
    loose_parts: LooseParts,
    history: History<Pose>,
    walkers: BTreeMap<Entity, Walker>,
    player_slots: BTreeMap<UserId, PlayerSlot>,
    spawn_locations: BTreeSet<Entity>,
    cursor: Cursor,
    /// A reused buffer for the dirty entities read from `cursor`.
    dirty: Vec<Dirty>,
}

#[derive(Default)]
struct Walker {
    move_state: MoveState,
    /// The transform and velocity last synced with the world. A difference is a script's write.
    transform: Transform,
    velocity: Vec3,
}

impl Simulation {
    pub fn new(world: &mut World, jobs: Jobs) -> Self {
        Self {
            collision: CollisionWorld::new(jobs),
            loose_parts: LooseParts::default(),
            history: History::default(),
            walkers: BTreeMap::new(),
            player_slots: BTreeMap::new(),
            spawn_locations: BTreeSet::new(),
            cursor: world.new_cursor(Kind::Part),
            dirty: Vec::new(),
        }
    }

    /// Call it as a tick begins. Poses are kept for lag compensation once a query has asked for that, or once
    /// any player `has_lag`.
    pub fn begin_tick(&mut self, world: &mut World, now: Seconds, tick: Seconds, has_lag: bool) {
        self.follow(world);
        self.history.is_recording |= has_lag;
        self.history.begin_tick(now, tick);
    }

    /// Call this when a mesh's file has changed.
    pub fn forget_meshes(&mut self, world: &mut World) {
        self.collision.forget_meshes(world);
    }

    /// Syncs colliders, bodies and characters with the world's changes since the last call.
    fn follow(&mut self, world: &mut World) {
        if !world.has_dirty(&self.cursor) {
            return;
        }

        world.take_dirty(&self.cursor, &mut self.dirty);
        world.add_carried(&mut self.dirty);
        if self.history.is_recording {
            for &(entity, _) in &self.dirty {
                let old = self
                    .collision
                    .colliders
                    .get(entity)
                    .map(|collider| collider.pose);

                if old.is_none() {
                    self.history.note_entry(entity);
                }
                if let Some(old) = old.filter(|&old| old != pose_of(world, entity)) {
                    self.history.note(entity, old);
                }
            }
        }
        self.collision.update(world, &self.dirty);

        for &(entity, _) in &self.dirty {
            let collider = self.collision.colliders.get(entity);
            self.loose_parts
                .follow(world, &self.collision.colliders, entity);

            match (collider, world.prefab(entity)) {
                (Some(collider), Some(Prefab::Character)) if collider.is_simulated => self
                    .walkers
                    .entry(entity)
                    .or_default()
                    .follow(world, entity),
                (Some(_), Some(Prefab::Character)) => drop(self.walkers.remove(&entity)),
                (Some(_), Some(Prefab::SpawnLocation)) => drop(self.spawn_locations.insert(entity)),
                (Some(_), _) => {}
                (None, _) => {
                    self.walkers.remove(&entity);
                    self.spawn_locations.remove(&entity);
                }
            }
        }
    }

    pub fn receive(&mut self, user: UserId, move_input: MoveInput) {
        self.player_slots
            .entry(user)
            .or_default()
            .receive(move_input);
    }

    /// Runs `dt` real seconds of physics, and returns the entities to destroy.
    /// `steering` gives the input of each character that is following a path.
    pub fn step(
        &mut self,
        world: &mut World,
        meshes: &mut Meshes,
        dt: Seconds,
        steering: impl Fn(Entity) -> Option<MoveInput>,
    ) -> Vec<Entity> {
        self.follow(world);
        self.collision.load_shapes(world, meshes);
        self.collision
            .wait_for_shapes_near(world, meshes, |collider| {
                !collider.is_anchored || collider.is_character
            });
        self.follow(world);

        let scale = world.timeline.scale();
        let (dt, mut to_destroy) = ((dt.0 * scale) as f32, Vec::new());
        let mut impacts = self.walk_characters(world, dt, steering);
        self.follow(world);

        // Fast time takes more steps, not longer ones, and stopped time takes none.
        let steps = scale.ceil() as u32;
        for _ in 0..steps {
            self.loose_parts.step(
                world,
                &self.collision.colliders,
                dt / steps as f32,
                |part, position| {
                    if self.collision.has_listeners() {
                        let tunnelled_through =
                            self.collision.colliders.tunnelled_through(part, position);
                        impacts.extend(tunnelled_through.map(|other| [part, other]));
                    }
                    to_destroy.extend((position.y < BOTTOM).then_some(part));
                },
            );
            self.follow(world);
        }

        self.collision.find_contacts(world, &impacts);

        let fallen = self.walkers.iter().filter(|(_, walker)| {
            walker.move_state.position.y < BOTTOM.min(world.climate().fall_limit)
        });
        to_destroy.extend(fallen.map(|(&character, _)| character));
        self.catch_fallen_owned(world, &mut to_destroy);

        for (&user, slot) in &mut self.player_slots {
            let character = world
                .player(user)
                .and_then(|player| world.character_of(player));
            slot.waited = match character {
                Some(character) if world.humanoid(character).is_alive() => Some(0.0),
                _ => slot.waited.map(|waited| waited + dt),
            };
            let is_over = |_: &Entity| {
                slot.waited
                    .is_some_and(|waited| waited > world.climate().respawn_time)
            };
            to_destroy.extend(character.filter(is_over));
        }
        to_destroy
    }

    /// Gives a character to each player who is due one.
    pub fn spawn_characters(
        &mut self,
        world: &mut World,
        meshes: &mut Meshes,
    ) -> Result<(), GameError> {
        self.follow(world);
        if self.spawn_locations.is_empty() {
            return Ok(());
        }

        let players: Vec<_> = world
            .children(world.players_root())
            .filter_map(|player| Some((player, world.user_id(player)?)))
            .collect();
        for (place, (player, user)) in players.into_iter().enumerate() {
            let slot = self.player_slots.entry(user).or_default();
            if world.character_of(player).is_none()
                && slot
                    .waited
                    .is_none_or(|waited| waited > world.climate().respawn_time)
            {
                slot.waited = Some(0.0);
                self.spawn(world, meshes, player, place)?;
            }
        }
        Ok(())
    }

    /// Drops the state of a player who is leaving.
    pub fn forget(&mut self, user: UserId) {
        self.player_slots.remove(&user);
    }

    /// Makes every player due to respawn at once. Returns their characters, to be destroyed.
    pub fn recall_characters(&mut self, world: &World) -> Vec<Entity> {
        self.player_slots
            .values_mut()
            .for_each(|slot| slot.waited = None);
        world
            .children(world.players_root())
            .filter_map(|player| world.character_of(player))
            .collect()
    }

    pub fn correction(&mut self, world: &mut World, user: UserId) -> Option<ServerCorrection> {
        self.follow(world);
        if self.walkers.is_empty() {
            return None;
        }

        let character = world.character_of(world.player(user)?)?;
        Some(ServerCorrection {
            character: character.wire_id(),
            move_inputs: self.player_slots.get(&user).map_or(0, |slot| slot.taken),
            move_state: self.walkers.get(&character)?.move_state,
        })
    }

    pub fn mass(&mut self, world: &World, meshes: &mut Meshes, entity: Entity) -> f32 {
        self.collision.mass(world, meshes, entity)
    }

    /// An anchored part ignores it.
    pub fn apply_impulse(
        &mut self,
        world: &mut World,
        meshes: &mut Meshes,
        part: Entity,
        impulse: Impulse,
    ) -> Result<(), GameError> {
        world.get(part, Property::Velocity)?;
        self.follow(world);

        let Some((entity, change)) = self.collision.apply_impulse(world, meshes, part, impulse)?
        else {
            return Ok(());
        };
        let velocity = limit(limit(world.body(entity).velocity) + change);
        // A character's velocity includes its walking, which must not become momentum.
        if let Some(walker) = self.walkers.get_mut(&entity) {
            (walker.move_state.momentum, walker.velocity) =
                (limit(walker.move_state.momentum + change), velocity);
        }
        world.set(
            entity,
            Property::Velocity,
            Value::Vector(velocity),
            Origin::Script,
        )
    }

    /// What a client simulates falls out of the world as the server's own parts and characters do.
    fn catch_fallen_owned(&self, world: &mut World, to_destroy: &mut Vec<Entity>) {
        let colliders = world
            .holders(Component::Replication)
            .filter_map(|entity| self.collision.colliders.get(entity));
        let owned: Vec<_> = colliders
            .filter(|collider| !collider.is_simulated && !collider.is_anchored)
            .collect();

        for collider in owned {
            if collider.is_character {
                kill_if_fallen(world, collider.entity);
            }
            to_destroy.extend((collider.pose.position.y < BOTTOM).then_some(collider.entity));
        }
    }

    /// Moves every character by a tick. Returns a pair for each loose part that a character pushed.
    fn walk_characters(
        &mut self,
        world: &mut World,
        dt: f32,
        steering: impl Fn(Entity) -> Option<MoveInput>,
    ) -> Vec<[Entity; 2]> {
        let (mut players, mut impacts) = (BTreeMap::new(), Vec::new());
        let characters_collide = world.climate().characters_collide;
        for (&user, slot) in &mut self.player_slots {
            let move_inputs = slot.next_inputs();
            players.extend(
                world
                    .player(user)
                    .and_then(|player| world.character_of(player))
                    .map(|character| (character, move_inputs)),
            );
        }

        for (&character, walker) in &mut self.walkers {
            let scripted_inputs = || {
                let direction =
                    || MoveInput::new(limit(world.humanoid(character).move_direction).xz(), false);
                [Some(steering(character).unwrap_or_else(direction)), None]
            };
            let (colliders, move_state) = (&self.collision.colliders, &mut walker.move_state);
            let mut velocity = walker.velocity;

            colliders.carry(world, move_state);
            for move_input in players
                .get(&character)
                .copied()
                .unwrap_or_else(scripted_inputs)
                .into_iter()
                .flatten()
                .filter(|_| dt > 0.0)
            {
                let start = move_state.position;
                colliders.walk(
                    world,
                    character,
                    move_state,
                    (move_input, dt),
                    |part, velocity| {
                        impacts.push([character, part]);
                        self.loose_parts.push(part, velocity);
                    },
                );
                velocity = ((move_state.position - start) / dt).with_y(move_state.momentum.y);
            }

            write(
                world,
                character,
                [move_state.position, Vec3::Y * move_state.heading, velocity],
            );
            (walker.transform, walker.velocity) =
                (world.transform(character), world.body(character).velocity);
            kill_if_fallen(world, character);

            // The next character must meet this one where it now is.
            if characters_collide
                && let Some(old) = self
                    .collision
                    .colliders
                    .get(character)
                    .map(|collider| collider.pose)
                    .filter(|&old| old != walker.transform.pose())
            {
                if self.history.is_recording {
                    self.history.note(character, old);
                }
                self.collision
                    .colliders
                    .place(character, walker.transform.pose());
            }
        }
        impacts
    }

    /// Spawns a player's character. `place`, the player's index, spreads players over the locations.
    fn spawn(
        &mut self,
        world: &mut World,
        meshes: &mut Meshes,
        player: Entity,
        place: usize,
    ) -> Result<(), GameError> {
        let mut locations = Vec::from_iter(self.spawn_locations.iter().copied());
        locations.sort_by_key(|&location| world.made(location));

        let chosen = world
            .component::<Avatar>(player)
            .and_then(|avatar| world.follow(avatar.respawn_location?));
        let location = chosen
            .and_then(|part| self.collision.colliders.get(part))
            .map_or(locations[place % locations.len()], |collider| {
                collider.entity
            });
        let (pad, pad_size) = (world.world_pose(location), world.body(location).extent());

        let facing = if world.parent_pose(location).is_some() {
            pad.orientation()
        } else {
            world.transform(location).orientation
        };
        let round = place / locations.len();
        let spread =
            (pad_size.xz().min_element() / 2.0 - 0.5).clamp(0.0, 2.0) * f32::from(round > 0);
        let aside = Vec2::from_angle(round as f32 * 2.4) * spread;
        let mut position = pad.apply(Vec3::new(aside.x, pad_size.y / 2.0, aside.y));

        let character = world.spawn(Prefab::Character, Owner::ENGINE)?;
        let half_height = world
            .component::<Body>(character)
            .map_or(0.0, |body| body.size.y / 2.0);
        // Raycast for the floor, so that a spawn location sunk into it does not bury the character.
        let from_above = Ray {
            origin: position + Vec3::Y * 1.5,
            direction: Vec3::NEG_Y * 1.5,
        };
        let floor = self
            .collision
            .raycast(world, meshes, from_above, |_, collider| {
                collider.can_collide && collider.is_anchored && !collider.is_character
            });
        position.y += floor.map_or(0.0, |floor| 1.5 - floor.distance) + half_height + SKIN;

        write(world, character, [position, Vec3::Y * facing.y, Vec3::ZERO]);
        world.set(
            character,
            Property::Name,
            Value::String(world.name(player).into()),
            Origin::Script,
        )?;
        world.set_parent(character, Some(world.world_root()))?;
        world.set(
            player,
            Property::Character,
            Value::Link(world.link_to(character)),
            Origin::Script,
        )
    }
}

impl Walker {
    fn follow(&mut self, world: &World, character: Entity) {
        let (transform, velocity) = (world.transform(character), world.body(character).velocity);
        let state = &mut self.move_state;

        if transform.position != self.transform.position {
            (state.position, state.base, state.is_grounded) =
                (transform.pose().position, None, false);
        }
        if transform.orientation != self.transform.orientation {
            state.heading = transform.orientation.y % 360.0;
        }
        if velocity != self.velocity {
            state.momentum = limit(velocity);
        }

        (self.transform, self.velocity) = (transform, velocity);
    }
}

fn kill_if_fallen(world: &mut World, character: Entity) {
    if world.transform(character).position.y < world.climate().fall_limit
        && world.humanoid(character).is_alive()
    {
        let _ = world.set(
            character,
            Property::Health,
            Value::Number(0.0),
            Origin::Script,
        );
    }
}
