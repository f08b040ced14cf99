//! Applying the server's changes to a client's world.

use std::collections::BTreeMap;

use marquee_world::{Entity, GameError, Origin, Property, WireId, World, bail};

use crate::message::{Edit, TickNumber, WorldChanges};
use crate::motion::{self, Motion};
use crate::owned::OwnedEntities;
use crate::rewrites::{Rewrites, Subject};

/// More than scripts can make in a tick. A few bytes can name every entity, so the work needs a limit.
const MOST_REWRITES: usize = 1 << 26;

#[derive(Default)]
pub(crate) struct Replicas {
    entities: BTreeMap<WireId, Replica>,
    pub owned: OwnedEntities,
}

struct Replica {
    entity: Entity,
    /// The tick that each motion property is from. Ticks and datagrams overtake one another.
    motion_ticks: [TickNumber; 3],
}

impl Replicas {
    /// Returns the entities that the server has removed, for the caller to destroy.
    pub(crate) fn apply(
        &mut self,
        world: &mut World,
        number: TickNumber,
        changes: WorldChanges,
        forced: Vec<(WireId, Motion)>,
    ) -> Result<Vec<Entity>, GameError> {
        if self.entities.is_empty() {
            world
                .fixtures()
                .iter()
                .for_each(|&fixture| self.add(fixture.wire_id(), fixture));
        }

        for edit in changes.styles {
            world.edit_styles(edit)?;
        }
        for (id, prefab, user) in changes.spawned {
            self.add(id, world.spawn_replica(id, prefab, user)?);
        }

        let mut owner_changes = Vec::new();
        for (id, edit) in changes.edits {
            match edit {
                Edit::Property(Property::NetworkOwner, _) => owner_changes.push(id),
                Edit::Property(property, _) if !self.takes_write(id, property, number) => continue,
                _ => {}
            }
            apply_edit(world, replica(world, id)?, edit)?;
        }
        self.apply_rewrites(world, number, &changes.rewrites)?;

        let places = (changes.placed.into_iter())
            .map(|(id, parent, order)| Ok((replica(world, id)?, replica(world, parent)?, order)))
            .collect::<Result<Vec<_>, GameError>>()?;
        world.place_replicas(&places)?;

        for (id, motion) in forced {
            self.write_motion(world, id, motion, number)?;
            self.owned.note_forced(id, motion);
        }
        for id in owner_changes {
            let entity = world
                .by_wire_id(id)
                .filter(|&entity| world.simulates(entity));
            self.owned.set_owned(world, id, entity);
        }

        changes
            .removed
            .into_iter()
            .map(|id| self.remove(world, id))
            .collect()
    }

    /// Applies a datagram's motion. Entities that the client lacks or owns are passed over.
    pub(crate) fn apply_motion(
        &mut self,
        world: &mut World,
        number: TickNumber,
        mut packed: &[u8],
    ) -> Result<(), GameError> {
        while !packed.is_empty() {
            let (id, motion) = motion::unpack(&mut packed)?;

            if !self.owned.contains(id) {
                self.write_motion(world, id, motion, number)?;
            }
        }
        Ok(())
    }

    fn write_motion(
        &mut self,
        world: &mut World,
        id: WireId,
        mut motion: Motion,
        number: TickNumber,
    ) -> Result<(), GameError> {
        let Some(replica) = self
            .entities
            .get_mut(&id)
            .filter(|replica| world.is_alive(replica.entity))
        else {
            return Ok(());
        };

        for (value, tick) in motion.0.iter_mut().zip(&mut replica.motion_ticks) {
            // A tick's exact value comes before any datagram of the same tick.
            value.take_if(|_| number <= *tick);
            *tick = value.map_or(*tick, |_| number);
        }
        motion.write(world, replica.entity)
    }

    /// Whether a tick's write applies. Motion does not if the client has newer, or owns the entity: the
    /// server's own writes to that come apart, and these are only an echo.
    fn takes_write(&mut self, id: WireId, property: Property, number: TickNumber) -> bool {
        let Some(index) = motion::index_of(property) else {
            return true;
        };
        let Some(tick) = self
            .entities
            .get_mut(&id)
            .map(|replica| &mut replica.motion_ticks[index])
        else {
            return true;
        };

        let takes_it = number >= *tick && !self.owned.contains(id);
        *tick = if takes_it { number } else { *tick };
        takes_it
    }

    fn apply_rewrites(
        &self,
        world: &mut World,
        number: TickNumber,
        lists: &[Rewrites],
    ) -> Result<(), GameError> {
        let replicas = lists.iter().flat_map(|list| {
            list.ids()
                .flat_map(|ids| self.entities.range(ids))
                .map(|(&id, replica)| (&list.subject, id, replica))
        });

        for (count, (subject, id, replica)) in replicas.enumerate() {
            let is_current =
                |index: usize| number >= replica.motion_ticks[index] && !self.owned.contains(id);

            match *subject {
                _ if count == MOST_REWRITES => bail!("too many rewrites"),
                // On a client, a script's nil brings back the server's value.
                Subject::Attribute(ref name) => {
                    world.set_attribute(replica.entity, name, None, Origin::Script)?
                }
                Subject::Property(property)
                    if motion::index_of(property).is_none_or(is_current) =>
                {
                    world.reveal_server_value(replica.entity, property)
                }
                Subject::Property(_) => {}
            }
        }
        Ok(())
    }

    fn add(&mut self, id: WireId, entity: Entity) {
        self.entities.insert(
            id,
            Replica {
                entity,
                motion_ticks: [0; 3],
            },
        );
    }

    fn remove(&mut self, world: &World, id: WireId) -> Result<Entity, GameError> {
        let entity = replica(world, id)?;
        if world.fixtures().contains(&entity) {
            bail!("{} cannot be removed", world.name(entity));
        }

        self.entities.remove(&id);
        self.owned.set_owned(world, id, None);
        Ok(entity)
    }
}

fn apply_edit(world: &mut World, entity: Entity, edit: Edit) -> Result<(), GameError> {
    match edit {
        Edit::Kind(kind) => world.set_replica_kind(entity, kind),
        Edit::Property(property, Some(value)) => {
            world.set(entity, property, value, Origin::Wire)?
        }
        Edit::Property(property, None) => world.reset(entity, property, Origin::Wire)?,
        Edit::Components(added, removed) => world.set_replica_components(entity, added, removed),
        Edit::Attribute(name, value) => world.set_attribute(entity, &name, value, Origin::Wire)?,
        Edit::Tag(tag, is_tagged) => world.set_tag(entity, &tag, is_tagged)?,
        Edit::Tiles(key, mask, tiles) => world.write_tiles(entity, key, *mask, &tiles)?,
        Edit::Tileset(tileset) => world.set_tileset(entity, Some(tileset))?,
        Edit::Playback(playback) => world.set_playback(entity, *playback)?,
        Edit::Bursts(bursts) => world.set_bursts(entity, bursts)?,
        Edit::Sounds(cues) => cues
            .into_iter()
            .try_for_each(|cue| world.add_sound_cue(cue))?,
    }
    Ok(())
}

fn replica(world: &World, id: WireId) -> Result<Entity, GameError> {
    match world.by_wire_id(id) {
        Some(entity) => Ok(entity),
        None => bail!("a message names an entity that was never sent"),
    }
}
