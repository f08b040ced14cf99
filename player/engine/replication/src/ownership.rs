//! `NetworkOwner`, on the server: accepting an owner's motion, and overruling it with the server's writes.

use std::collections::BTreeMap;

use marquee_world::components::Replication;
use marquee_world::{
    Aspects, Changes, Entity, GameError, Property, Seconds, UserId, WireId, World, bail,
};
use rustc_hash::FxHashMap;

use crate::message::TickNumber;
use crate::motion::{self, Mask, Motion, OwnerMotion};

/// Under `MaxOwnerSpeed`, an owner may save up this many seconds of travel, since updates arrive in bursts.
const SAVED_TRAVEL: f64 = 0.25;

#[derive(Default)]
pub(crate) struct Ownership {
    owned: FxHashMap<Entity, Owned>,
    /// The server's writes that each owner has yet to be sent.
    unsent: BTreeMap<UserId, BTreeMap<Entity, Mask>>,
}

struct Owned {
    user: UserId,
    /// For each property, the tick that carried the server's last write. An update from before it is stale.
    overruled_until: [TickNumber; 3],
    last_sequence: u64,
    /// What the owner has written in this tick.
    accepted: Motion,
    /// The time up to which the owner has spent its allowance of travel.
    travelled_until: Seconds,
}

impl Ownership {
    /// Applies an update, as far as its sender has the right to make it.
    pub(crate) fn accept(
        &mut self,
        world: &mut World,
        user: UserId,
        update: OwnerMotion,
        now: Seconds,
    ) -> Result<(), GameError> {
        if !update.motion.is_in_range() {
            bail!("motion that is not finite, or is beyond the world's edge");
        }

        let is_theirs = |&entity: &Entity| {
            world.network_owner(entity) == Some(user) && motion::can_move(world, entity)
        };
        let Some((entity, owned)) = (world.by_wire_id(update.id).filter(is_theirs))
            .and_then(|entity| Some((entity, self.owned.get_mut(&entity)?)))
            .filter(|(_, owned)| owned.user == user && update.sequence > owned.last_sequence)
        else {
            return Ok(());
        };

        let mut motion = Motion(std::array::from_fn(|index| {
            let is_scripts = owned.accepted.0[index].is_none()
                && world.has_recent_write(entity, motion::properties_of(world, entity)[index]);
            update.motion.0[index]
                .filter(|_| update.applied >= owned.overruled_until[index] && !is_scripts)
        }));
        let asked = motion;

        owned.last_sequence = update.sequence;
        owned.limit_speed(world, entity, &mut motion, now);
        motion.write(world, entity)?;
        motion
            .values()
            .for_each(|(index, value)| owned.accepted.0[index] = Some(value));

        self.overrule(
            user,
            entity,
            Mask::from_fn(|index| motion.0[index] != asked.0[index]),
        );
        Ok(())
    }

    /// Finds a tick's changes of owner, and the server's own writes to what is owned.
    pub(crate) fn follow(&mut self, world: &World, changes: &Changes, now: Seconds) {
        for &(entity, change) in &changes.changed {
            if change.altered.contains(Property::NetworkOwner)
                || change.aspects.contains(Aspects::COMPONENTS)
            {
                self.follow_owner(world, entity, now);
            }

            if let Some(owned) = self.owned.get_mut(&entity) {
                let (accepted, written) = (
                    std::mem::take(&mut owned.accepted),
                    Mask::of(change.properties),
                );
                let (user, current) = (owned.user, Motion::read(world, entity, written));

                self.overrule(
                    user,
                    entity,
                    Mask::from_fn(|index| {
                        written.has(index) && current.0[index] != accepted.0[index]
                    }),
                );
            }
        }

        for entity in &changes.deleted {
            self.owned.remove(entity);
        }
        self.unsent.retain(|&user, unsent| {
            unsent.retain(|&entity, _| world.is_alive(entity));
            world.player(user).is_some()
        });
    }

    /// The server's writes for one owner, to go with the tick that has this number.
    pub(crate) fn take_forced(
        &mut self,
        world: &World,
        user: UserId,
        number: TickNumber,
        is_known: impl Fn(Entity) -> bool,
    ) -> Vec<(WireId, Motion)> {
        let mut forced = Vec::new();

        for (entity, mask) in self.unsent.remove(&user).unwrap_or_default() {
            if let Some(owned) = self
                .owned
                .get_mut(&entity)
                .filter(|owned| owned.user == user)
            {
                mask.indices()
                    .for_each(|index| owned.overruled_until[index] = number);
            }
            if is_known(entity) && motion::can_move(world, entity) {
                forced.push((entity.wire_id(), Motion::read(world, entity, mask)));
            }
        }
        forced
    }

    /// The old owner and the new one both start again from the server's exact values.
    fn follow_owner(&mut self, world: &World, entity: Entity, now: Seconds) {
        let (old, new) = (
            self.owned.get(&entity).map(|owned| owned.user),
            world.network_owner(entity),
        );
        if old == new {
            return;
        }

        self.owned.remove(&entity);
        if let Some(user) = new {
            let accepted = Motion::default();
            self.owned.insert(
                entity,
                Owned {
                    user,
                    overruled_until: [0; 3],
                    last_sequence: 0,
                    accepted,
                    travelled_until: now,
                },
            );
        }
        [old, new]
            .into_iter()
            .flatten()
            .for_each(|user| self.overrule(user, entity, Mask::ALL));
    }

    fn overrule(&mut self, user: UserId, entity: Entity, mask: Mask) {
        if mask.is_empty() {
            return;
        }

        let unsent = self
            .unsent
            .entry(user)
            .or_default()
            .entry(entity)
            .or_default();
        *unsent = unsent.union(mask);
        if let Some(owned) = self
            .owned
            .get_mut(&entity)
            .filter(|owned| owned.user == user)
        {
            mask.indices()
                .for_each(|index| owned.overruled_until[index] = TickNumber::MAX);
        }
    }
}

impl Owned {
    fn limit_speed(&mut self, world: &World, entity: Entity, motion: &mut Motion, now: Seconds) {
        let speed = world
            .component::<Replication>(entity)
            .map_or(0.0, |rules| rules.max_owner_speed);
        let [position, _, velocity] = &mut motion.0;
        if speed == 0.0 {
            return;
        }

        *velocity = velocity.map(|velocity| velocity.clamp_length_max(speed));
        if let Some(position) = position {
            let (from, saved) = (
                Motion::read(world, entity, Mask::ALL).0[0].unwrap_or_default(),
                (now.0 - self.travelled_until.0).clamp(0.0, SAVED_TRAVEL),
            );
            // The allowance is in real time, and what was sent before time slowed is still on its way.
            let speed = speed * world.timeline.scale().max(1.0) as f32;
            let reach = speed * saved as f32;

            if position.distance(from) > reach {
                *position = from + (*position - from).normalize_or_zero() * reach;
            }
            self.travelled_until.0 = now.0 - saved + f64::from(position.distance(from) / speed);
        }
    }
}
