//! The server's list of parts and sprites that are moving. On a lossy link their motion is left out of ticks.
//!
//! A part's first write goes with its tick. If another soon follows, the part is moving, and its motion goes
//! by datagram. Once it has been still for a moment, its exact values go with a tick again.

use glam::Vec3;
use marquee_world::{
    Aspects, Change, Changes, Entity, Property, PropertySet, Seconds, UserId, World,
};
use rustc_hash::FxHashMap;

use crate::motion::{self, Mask, Motion, REST_SECONDS};

/// For this many seconds, silence from a part's owner is put down to the network.
const OWNER_GAP: f64 = 0.04;

/// A position is measured from a group, and a datagram could overtake the tick that changes the group. So for this many
/// seconds after that, motion goes with ticks.
const SETTLING: f64 = 0.5;

pub(crate) struct Mover {
    pub entity: Entity,
    pub is_sprite: bool,
    properties: [Property; 3],
    /// The properties that go by datagram. None do after only one write.
    mask: Mask,
    last_moved: Seconds,
    /// When its position was last written, with a new value or not.
    last_placed: Seconds,
    settles: Seconds,
    /// The rest are as of this tick. `packed` is empty if there is nothing to send.
    pub position: Vec3,
    pub streamed_position: Option<Vec3>,
    pub owner: Option<UserId>,
    pub packed: Vec<u8>,
}

#[derive(Default)]
pub(crate) struct Movers {
    /// A part keeps its slot until it rests.
    slots: Vec<Option<Mover>>,
    vacant: Vec<usize>,
    by_entity: FxHashMap<Entity, usize>,
}

impl Movers {
    /// Takes in a tick's changes, and fills `reliable` with those that a lossy link must send with the tick.
    pub(crate) fn split(
        &mut self,
        world: &World,
        changes: &Changes,
        time: Seconds,
        reliable: &mut Vec<(Entity, Change)>,
    ) {
        reliable.clear();

        for &(entity, mut change) in &changes.changed {
            let has_moved = !Mask::of(change.altered).is_empty();

            match self
                .by_entity
                .get(&entity)
                .and_then(|&slot| self.slots[slot].as_mut())
            {
                Some(mover) => mover.take_motion(world, &mut change, time, has_moved),
                None if has_moved && motion::can_move(world, entity) => {
                    self.add(world, entity, time)
                }
                None => {}
            }
            if change.aspects & Aspects::STRUCTURE == Aspects::PLACE
                && world.has_groups()
                && let Some(mover) = self
                    .by_entity
                    .get(&entity)
                    .and_then(|&slot| self.slots[slot].as_mut())
            {
                mover.settles.0 = time.0 + SETTLING;
            }
            if !change.aspects.is_empty() || change.properties != PropertySet::default() {
                reliable.push((entity, change));
            }
        }

        for slot in 0..self.slots.len() {
            self.refresh(slot, world, time, reliable);
        }
        if self.by_entity.is_empty() {
            self.slots.clear();
            self.vacant.clear();
        }
    }

    /// The parts whose motion goes by datagram, each with its slot.
    pub(crate) fn iter(&self) -> impl Iterator<Item = (usize, &Mover)> {
        let slots = self.slots.iter().enumerate();
        slots.filter_map(|(slot, mover)| {
            Some((
                slot,
                mover.as_ref().filter(|mover| !mover.packed.is_empty())?,
            ))
        })
    }

    pub(crate) fn has_sprites(&self) -> bool {
        self.iter().any(|(_, mover)| mover.is_sprite)
    }

    pub(crate) fn slot_count(&self) -> usize {
        self.slots.len()
    }

    fn add(&mut self, world: &World, entity: Entity, time: Seconds) {
        let slot = self.vacant.pop().unwrap_or(self.slots.len());

        if slot == self.slots.len() {
            self.slots.push(None);
        }
        self.by_entity.insert(entity, slot);
        self.slots[slot] = Some(Mover {
            entity,
            mask: Mask::default(),
            is_sprite: motion::is_sprite(world, entity),
            properties: motion::properties_of(world, entity),
            last_moved: time,
            last_placed: time,
            settles: time,
            position: Vec3::ZERO,
            streamed_position: None,
            owner: None,
            packed: Vec::new(),
        });
    }

    /// Packs a part's motion for this tick, or puts the part to rest.
    fn refresh(
        &mut self,
        slot: usize,
        world: &World,
        time: Seconds,
        reliable: &mut Vec<(Entity, Change)>,
    ) {
        let Some(mover) = &mut self.slots[slot] else {
            return;
        };
        let (entity, is_alive) = (mover.entity, world.is_alive(mover.entity));

        if !is_alive || time.0 - mover.last_moved.0 > REST_SECONDS {
            if is_alive && !mover.mask.is_empty() {
                let mut change = Change::default();
                mover.stop(&mut change);
                reliable.push((entity, change));
            }
            self.slots[slot] = None;
            self.vacant.push(slot);
            self.by_entity.remove(&entity);
            return;
        }

        mover.owner = world.network_owner(entity);
        mover.packed.clear();

        // A tick in which an owner's update was late or lost is no pause, so others interpolate across it.
        let is_awaited =
            mover.owner.is_some() && (0.001..OWNER_GAP).contains(&(time.0 - mover.last_moved.0));
        if !mover.mask.is_empty() && !is_awaited {
            mover.position = world.rough_position(entity).unwrap_or_default();
            mover.streamed_position = world.streamed_position(entity);
            motion::pack(
                entity.wire_id(),
                Motion::read(world, entity, mover.mask),
                mover.is_sprite,
                &mut mover.packed,
            );
        }
    }
}

impl Mover {
    /// Takes the motion out of a change, unless a datagram cannot carry it.
    fn take_motion(&mut self, world: &World, change: &mut Change, time: Seconds, has_moved: bool) {
        if !has_moved && self.mask.is_empty() {
            return;
        }
        if has_moved {
            self.last_moved = time;
        }

        let just_written = Mask::of(change.properties);
        if change.properties.contains(self.properties[0]) {
            self.last_placed = time;
        }
        let is_at_rest = |index| {
            Some(index) == motion::index_of(Property::PartPosition)
                && time.0 - self.last_placed.0 > REST_SECONDS
        };
        let rested = Mask::from_fn(|index| self.mask.has(index) && is_at_rest(index));
        let mask =
            Mask::from_fn(|index| self.mask.has(index) && !is_at_rest(index)).union(just_written);

        let written = Mask::of(world.written(self.entity));
        let is_plain = !change.aspects.intersects(Aspects::STRUCTURE)
            && time >= self.settles
            && written.union(mask) == written;

        if is_plain && Motion::read(world, self.entity, mask).is_in_range() {
            self.mask = mask;
            mask.set_in(&mut change.properties, self.properties, false);

            // A part that only spins has its position sent exactly, and then no more.
            rested.set_in(&mut change.properties, self.properties, true);
            rested.set_in(&mut change.altered, self.properties, true);
        } else {
            self.stop(change);
        }
    }

    /// Makes `change` carry the exact values of what went by datagram.
    fn stop(&mut self, change: &mut Change) {
        let mask = std::mem::take(&mut self.mask);

        mask.set_in(&mut change.properties, self.properties, true);
        mask.set_in(&mut change.altered, self.properties, true);
    }
}
