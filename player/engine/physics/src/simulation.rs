//! The server's tick of physics: characters, then loose parts, then touches.

use std::collections::{BTreeMap, BTreeSet};

use glam::{Vec2, Vec3, Vec3Swizzles};
use marquee_world::rows::{Avatar, Body};
use marquee_world::{
    Entity, Footing, Origin, Owner, Prefab, Property, Refusal, Seconds, Stride, UserId, Value,
    Verdict, World, refuse,
};

use crate::dynamics::Dynamics;
use crate::seats::Seat;
use crate::walk::{SKIN, limit};
use crate::{Solid, Space};

/// What falls this far is destroyed, or it would be sent to every client for ever.
const BOTTOM: f32 = -5000.0;

#[derive(Default)]
pub struct Simulation {
    pub space: Space,
    /// None until a part is loose.
    dynamics: Option<Box<Dynamics>>,
    walkers: BTreeMap<Entity, Walker>,
    seats: BTreeMap<UserId, Seat>,
    spawn_locations: BTreeSet<Entity>,
    stirred: Vec<Entity>,
}

#[derive(Default)]
struct Walker {
    footing: Footing,
    /// As the world last had it. Where it differs, a script has written.
    body: Body,
}

impl Simulation {
    /// Takes in what scripts have written.
    pub fn follow(&mut self, world: &mut World) {
        if !world.is_stirred() {
            return;
        }
        self.space.follow(world, &mut self.stirred);
        let velocity_of = |entity| {
            world
                .row::<Body>(entity)
                .map_or(Vec3::ZERO, |body| limit(body.velocity))
        };

        for &entity in &self.stirred {
            let solid = self.space.solids.get(entity);

            match &mut self.dynamics {
                Some(dynamics) => dynamics.follow(entity, solid, velocity_of(entity)),
                None if solid.is_some_and(Solid::is_loose) => {
                    let dynamics = self.dynamics.insert(Box::default());
                    for solid in self.space.solids.iter() {
                        dynamics.follow(solid.entity, Some(solid), velocity_of(solid.entity));
                    }
                }
                None => {}
            }

            match (solid.and(world.row::<Body>(entity)), world.prefab(entity)) {
                (Some(body), Some(Prefab::Character)) => {
                    self.walkers.entry(entity).or_default().follow(body)
                }
                (Some(_), Some(Prefab::SpawnLocation)) => drop(self.spawn_locations.insert(entity)),
                (Some(_), _) => {}
                (None, _) => {
                    self.walkers.remove(&entity);
                    self.spawn_locations.remove(&entity);
                }
            }
        }
    }

    pub fn receive(&mut self, user: UserId, stride: Stride) {
        self.seats.entry(user).or_default().receive(stride);
    }

    /// Returns the entities that are to be destroyed.
    pub fn step(&mut self, world: &mut World, dt: Seconds) -> Vec<Entity> {
        self.follow(world);
        let (dt, mut doomed) = (dt.0 as f32, Vec::new());

        let mut bumps = self.walk_characters(world, dt);
        self.follow(world);
        if let Some(dynamics) = &mut self.dynamics {
            dynamics.step(limit(world.climate().gravity), dt, |moved| {
                if self.space.has_listeners() {
                    let leapt = self.space.solids.leapt(moved.entity, moved.position);
                    bumps.extend(leapt.map(|other| [moved.entity, other]));
                }
                write(
                    world,
                    moved.entity,
                    [moved.position, moved.orientation, moved.velocity],
                );
                doomed.extend((moved.position.y < BOTTOM).then_some(moved.entity));
            });
        }
        self.follow(world);
        self.space.find_touches(world, &bumps);

        let fallen = self.walkers.iter().filter(|(_, walker)| {
            walker.footing.position.y < BOTTOM.min(world.climate().fall_limit)
        });
        doomed.extend(fallen.map(|(&character, _)| character));

        for (&user, seat) in &mut self.seats {
            let character = world
                .player(user)
                .and_then(|player| world.character_of(player));
            seat.waited = match character {
                Some(character) if world.humanoid(character).is_alive() => Some(0.0),
                _ => seat.waited.map(|waited| waited + dt),
            };
            let is_over = |_: &Entity| {
                seat.waited
                    .is_some_and(|waited| waited > world.climate().respawn_time)
            };
            doomed.extend(character.filter(is_over));
        }
        doomed
    }

    /// Gives a character to each player who is due one.
    pub fn spawn_characters(&mut self, world: &mut World) -> Result<(), Refusal> {
        self.follow(world);
        if self.spawn_locations.is_empty() {
            return Ok(());
        }

        let players: Vec<_> = world
            .children(world.roster())
            .filter_map(|player| Some((player, world.user_id(player)?)))
            .collect();
        for (place, (player, user)) in players.into_iter().enumerate() {
            let seat = self.seats.entry(user).or_default();
            if world.character_of(player).is_none()
                && seat
                    .waited
                    .is_none_or(|waited| waited > world.climate().respawn_time)
            {
                seat.waited = Some(0.0);
                self.spawn(world, player, place)?;
            }
        }
        Ok(())
    }

    /// For a player who is leaving.
    pub fn forget(&mut self, user: UserId) {
        self.seats.remove(&user);
    }

    /// Makes each player due a character at once, and returns those that they have, to be destroyed.
    pub fn recall_characters(&mut self, world: &World) -> Vec<Entity> {
        self.seats.values_mut().for_each(|seat| seat.waited = None);
        world
            .children(world.roster())
            .filter_map(|player| world.character_of(player))
            .collect()
    }

    pub fn verdict(&mut self, world: &mut World, user: UserId) -> Option<Verdict> {
        self.follow(world);
        if self.walkers.is_empty() {
            return None;
        }

        let character = world.character_of(world.player(user)?)?;
        Some(Verdict {
            character: character.wire_id(),
            strides: self.seats.get(&user).map_or(0, |seat| seat.taken),
            footing: self.walkers.get(&character)?.footing,
        })
    }

    /// In kilogram metres a second. An anchored part takes no notice.
    pub fn apply_impulse(
        &mut self,
        world: &mut World,
        entity: Entity,
        impulse: Vec3,
    ) -> Result<(), Refusal> {
        let Value::Vector(velocity) = world.get(entity, Property::Velocity)? else {
            return Ok(());
        };
        if world.kind(entity) != Some(marquee_world::Kind::World) {
            refuse!("ApplyImpulse is for 3D parts");
        } else if !impulse.is_finite() {
            refuse!("ApplyImpulse expects a Vector3, got a value that is NaN or infinite");
        } else if world.solid(entity).is_anchored {
            return Ok(());
        }

        self.follow(world);
        let change = limit(impulse / self.space.mass(world, entity));
        let velocity = limit(limit(velocity) + change);
        // Its velocity has its walking in it, which must not turn into momentum.
        if let Some(walker) = self.walkers.get_mut(&entity) {
            (walker.footing.momentum, walker.body.velocity) =
                (limit(walker.footing.momentum + change), velocity);
        }
        world.set(
            entity,
            Property::Velocity,
            Value::Vector(velocity),
            Origin::Script,
        )
    }

    /// Returns each character with each loose part that it has pushed.
    fn walk_characters(&mut self, world: &mut World, dt: f32) -> Vec<[Entity; 2]> {
        let (mut players, mut bumps) = (BTreeMap::new(), Vec::new());
        for (&user, seat) in &mut self.seats {
            let strides = seat.next_strides();
            players.extend(
                world
                    .player(user)
                    .and_then(|player| world.character_of(player))
                    .map(|character| (character, strides)),
            );
        }

        for (&character, walker) in &mut self.walkers {
            let its_own = || {
                [
                    Some(Stride::new(
                        limit(world.humanoid(character).move_direction).xz(),
                        false,
                    )),
                    None,
                ]
            };
            let (solids, footing) = (&self.space.solids, &mut walker.footing);
            let mut velocity = walker.body.velocity;

            solids.carry(world, footing);
            for stride in players
                .get(&character)
                .copied()
                .unwrap_or_else(its_own)
                .into_iter()
                .flatten()
            {
                let start = footing.position;
                solids.walk(world, character, footing, (stride, dt), |part, velocity| {
                    bumps.push([character, part]);
                    self.dynamics
                        .iter_mut()
                        .for_each(|dynamics| dynamics.push(part, velocity));
                });
                velocity = ((footing.position - start) / dt).with_y(footing.momentum.y);
            }

            write(
                world,
                character,
                [footing.position, Vec3::Y * footing.heading, velocity],
            );
            walker.body = world.row(character).cloned().unwrap_or_default();
            if footing.position.y < world.climate().fall_limit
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
        bumps
    }

    /// `place` is the player's among all, and spreads them over the spawn locations.
    fn spawn(&mut self, world: &mut World, player: Entity, place: usize) -> Result<(), Refusal> {
        let mut locations = Vec::from_iter(self.spawn_locations.iter().copied());
        locations.sort_by_key(|&location| world.made(location));

        let chosen = world
            .row::<Avatar>(player)
            .and_then(|avatar| world.follow(avatar.respawn_location?));
        let location = chosen
            .and_then(|part| self.space.solids.get(part))
            .map_or(locations[place % locations.len()], |solid| solid.entity);
        let pad = world.row::<Body>(location).cloned().unwrap_or_default();

        let round = place / locations.len();
        let spread =
            (pad.extent().xz().min_element() / 2.0 - 0.5).clamp(0.0, 2.0) * f32::from(round > 0);
        let aside = Vec2::from_angle(round as f32 * 2.4) * spread;
        let mut position = pad
            .pose()
            .apply(Vec3::new(aside.x, pad.extent().y / 2.0, aside.y));

        let character = world.spawn(Prefab::Character, Owner::ENGINE)?;
        let half_height = world
            .row::<Body>(character)
            .map_or(0.0, |body| body.size.y / 2.0);
        // A location that is sunk in the floor must not bury anyone.
        let from_above = marquee_world::Ray {
            origin: position + Vec3::Y * 1.5,
            direction: Vec3::NEG_Y * 1.5,
        };
        let floor = self.space.solids.cast_ray(from_above, |solid| {
            solid.can_collide && solid.is_anchored && !solid.is_character
        });
        position.y += floor.map_or(0.0, |floor| 1.5 - floor.distance) + half_height + SKIN;

        write(
            world,
            character,
            [position, Vec3::Y * pad.orientation.y, Vec3::ZERO],
        );
        world.set(
            character,
            Property::Name,
            Value::String(world.name(player).into()),
            Origin::Script,
        )?;
        world.set_parent(character, Some(world.space()))?;
        world.set(
            player,
            Property::Character,
            Value::Link(world.link_to(character)),
            Origin::Script,
        )
    }
}

impl Walker {
    fn follow(&mut self, body: &Body) {
        if body.position != self.body.position {
            (
                self.footing.position,
                self.footing.base,
                self.footing.is_grounded,
            ) = (body.pose().position, None, false);
        }
        if body.orientation != self.body.orientation {
            self.footing.heading = body.orientation.y % 360.0;
        }
        if body.velocity != self.body.velocity {
            self.footing.momentum = limit(body.velocity);
        }
        self.body = body.clone();
    }
}

/// A position, an orientation and a velocity. Only what differs is written, and so sent.
fn write(world: &mut World, entity: Entity, values: [Vec3; 3]) {
    for (property, value) in [
        Property::PartPosition,
        Property::Orientation,
        Property::Velocity,
    ]
    .into_iter()
    .zip(values.map(Value::Vector))
    {
        if world.stored(entity, property).as_ref() != Some(&value) {
            let _ = world.set(entity, property, value, Origin::Script);
        }
    }
}
