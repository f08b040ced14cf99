//! What one client has yet to be told, merged into a single tick.
//!
//! It lists which things have changed, and not their values, so its size is bounded by the world's. Only
//! event rows pile up, and they have a limit.

use marquee_world::{Aspects, Cell, Change, Changes, Entity, OutgoingRow, UserId, World};
use rustc_hash::FxHashMap;

use crate::scope::ClientScope;

/// The bytes of rows that may wait, besides those of the largest tick.
const MOST_BYTES: usize = 16 << 20;

/// Roughly what a row, a cell or a name takes in memory besides its contents.
const OVERHEAD: usize = 48;

#[derive(Default)]
pub(crate) struct Backlog {
    changed: FxHashMap<Entity, Change>,
    /// The deletions, attributes, tags and cells. Its own `changed` stays empty.
    others: Changes,
    rows: Vec<OutgoingRow>,
    bytes: usize,
    largest_tick: usize,
    /// An entity may have been hidden from the client, which its scope does not know yet.
    pub has_moves: bool,
}

impl Backlog {
    /// Adds a tick. `changed` stands in for `changes.changed`.
    pub(crate) fn add(
        &mut self,
        world: &World,
        scope: &ClientScope,
        changed: &[(Entity, Change)],
        changes: &Changes,
    ) {
        // An entity that the client lacks is described in full if it is ever revealed.
        for &(entity, change) in changed {
            if change.aspects.contains(Aspects::PLACE) || scope.knows(entity) {
                self.add_change(entity, change);
            }
        }

        for &entity in &changes.deleted {
            self.changed.remove(&entity);
            self.others
                .deleted
                .extend(scope.knows(entity).then_some(entity));
        }

        // A chunk that has been emptied is no part of the world, so each change counts against the limit.
        for (&key, &mask) in changes
            .cells
            .iter()
            .filter(|((map, _), _)| scope.knows(*map))
        {
            self.bytes += usize::from(!self.others.cells.contains_key(&key)) * OVERHEAD;
            self.others.cells.entry(key).or_default().merge(mask);
        }

        // Names that have been removed are no part of the world, so they count against the limit.
        for (key @ (entity, name), is_altered) in changes
            .attributes
            .iter()
            .filter(|((entity, _), _)| scope.knows(*entity))
        {
            *self.others.attributes.entry(key.clone()).or_default() |= is_altered;
            self.bytes += usize::from(*is_altered && world.attribute(*entity, name).is_none())
                * (OVERHEAD + name.len());
        }
        for key @ (entity, tag) in changes
            .tags
            .iter()
            .filter(|(entity, _)| scope.knows(*entity))
        {
            self.others.tags.insert(key.clone());
            self.bytes += usize::from(!world.has_tag(*entity, tag)) * (OVERHEAD + tag.len());
        }
    }

    /// Makes the next tick decide again whether the client may see an entity.
    pub(crate) fn recheck(&mut self, entity: Entity) {
        self.add_change(
            entity,
            Change {
                aspects: Aspects::PLACE,
                ..Change::default()
            },
        );
    }

    pub(crate) fn add_rows(&mut self, user: UserId, rows: &[OutgoingRow]) {
        let mut bytes = 0;

        for row in rows
            .iter()
            .filter(|row| row.recipient.is_none_or(|recipient| recipient == user))
        {
            bytes +=
                OVERHEAD * (1 + row.cells.len()) + row.cells.iter().map(Cell::bytes).sum::<usize>();
            self.rows.push(row.clone());
        }
        self.bytes += bytes;
        self.largest_tick = self.largest_tick.max(bytes);
    }

    pub(crate) fn is_over_limit(&self) -> bool {
        self.bytes > MOST_BYTES + self.largest_tick
    }

    /// The changes of all the ticks as those of one, oldest entity first, and all their rows.
    pub(crate) fn finish(mut self, world: &World) -> (Changes, Vec<OutgoingRow>) {
        self.others.changed.extend(self.changed);
        self.others
            .changed
            .sort_unstable_by_key(|&(entity, _)| world.made(entity));
        self.others
            .attributes
            .retain(|&(entity, _), _| world.is_alive(entity));
        self.others
            .tags
            .retain(|&(entity, _)| world.is_alive(entity));

        (self.others, self.rows)
    }

    fn add_change(&mut self, entity: Entity, change: Change) {
        self.has_moves |= change.aspects.contains(Aspects::PLACE);
        self.changed.entry(entity).or_default().merge(change);
    }
}
