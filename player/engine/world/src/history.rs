//! Lag compensation: where the server's parts or sprites were in the last half second.

use std::collections::VecDeque;

use rustc_hash::FxHashMap;

use crate::{Entity, Placement, Seconds};

/// The farthest back that a query can look.
pub const LONGEST_REWIND: Seconds = Seconds(0.5);

#[derive(Default)]
pub struct History<P> {
    pub is_recording: bool,
    now: f64,
    tick: f64,
    /// For each part that has lately moved: the end of each tick in which it did, and its pose before.
    moves: FxHashMap<Entity, VecDeque<(f64, P)>>,
    /// For each part that has lately entered the world, the end of the tick in which it did.
    entries: FxHashMap<Entity, f64>,
}

impl<P: Placement> History<P> {
    pub fn begin_tick(&mut self, now: Seconds, tick: Seconds) {
        (self.now, self.tick) = (now.0, tick.0);

        self.entries
            .retain(|_, &mut end| end >= now.0 - LONGEST_REWIND.0);
        self.moves.retain(|_, moves| {
            while moves
                .pop_front_if(|(end, _)| *end < now.0 - LONGEST_REWIND.0)
                .is_some()
            {}
            !moves.is_empty()
        });
    }

    /// Notes a part's pose just before it moves.
    pub fn note(&mut self, entity: Entity, before: P) {
        let moves = self.moves.entry(entity).or_default();

        if moves.back().is_none_or(|&(end, _)| end < self.now) {
            moves.push_back((self.now, before));
        }
    }

    pub fn note_entry(&mut self, entity: Entity) {
        self.entries.insert(entity, self.now);
    }

    /// Whether a part had yet to enter the world `delay` ago.
    pub fn was_absent(&self, entity: Entity, delay: Seconds) -> bool {
        self.entries
            .get(&entity)
            .is_some_and(|&end| end > self.now - delay.0 + self.tick / 2.0)
    }

    pub fn entities(&self) -> impl Iterator<Item = Entity> {
        self.moves.keys().copied()
    }

    pub fn has(&self, entity: Entity) -> bool {
        self.moves.contains_key(&entity)
    }

    /// Where a client drew a part `delay` ago. `current` is where the part is now.
    pub fn pose(&self, entity: Entity, current: P, delay: Seconds) -> P {
        let time = self.now - delay.0.min(LONGEST_REWIND.0);
        let mut later = self
            .moves
            .get(&entity)
            .into_iter()
            .flatten()
            .filter(|(end, _)| *end > time + 1e-9);
        let Some(&(end, before)) = later.next() else {
            return current;
        };

        let after = later.next().map_or(current, |&(_, pose)| pose);
        match before.is_teleport_to(after) {
            true => before,
            false => before.lerp(after, (1.0 - (end - time) / self.tick).max(0.0) as f32),
        }
    }
}
