//! The record of what changed. Replication reads it in full on a server, and the UI on a client. Other
//! systems each follow it through a [`crate::Cursor`].

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use crate::cursor::DirtyList;
use crate::node::Node;
use crate::property::{Invalidates, Property, PropertySet};
use crate::{CellMask, ChunkKey, Entity, Side, World};

bitflags::bitflags! {
    /// Changes to an entity other than to its properties.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct Aspects: u8 {
        /// The entity's parent, sibling order or audience.
        const PLACE = 1;
        const KIND = 1 << 1;
        /// The entity's set of components.
        const COMPONENTS = 1 << 2;
        /// How a tile map's cells look and collide.
        const TILESET = 1 << 3;
        /// The animation that a sprite or a model plays.
        const PLAYBACK = 1 << 4;
        /// An emitter's latest bursts.
        const BURSTS = 1 << 5;
        /// On `World`: the sounds that the server has asked for.
 const SOUNDS = 1 << 6;
/// All that can change what an entity's properties mean.
        const STRUCTURE = Self::PLACE.bits() | Self::KIND.bits() | Self::COMPONENTS.bits();
    }
}

/// All that happened to one entity since the journal was last taken.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub struct Change {
    /// These two come first, to share a cache line with the tag of an `Option<Change>`.
    pub aspects: Aspects,
    pub invalidates: Invalidates,
    /// The properties that were written directly or set to nil, even if the value did not change.
    pub properties: PropertySet,
    /// Those of `properties` for which the write made a difference.
    pub altered: PropertySet,
}

impl Change {
    /// Adds a later change of the same entity.
    pub fn merge(&mut self, later: Self) {
        self.aspects |= later.aspects;
        self.invalidates |= later.invalidates;
        self.properties = self.properties.union(later.properties);
        self.altered = self.altered.union(later.altered);
    }
}

#[derive(Default)]
pub(crate) struct Journal {
    pub cursors: Vec<DirtyList>,
    pub changed: Vec<Entity>,
    pub deleted: Vec<Entity>,
    pub parting_bursts: Vec<(Entity, Vec<crate::Burst>)>,
    /// Each attribute that was written, and whether that made a difference.
    pub attributes: BTreeMap<(Entity, Arc<str>), bool>,
    pub tags: BTreeSet<(Entity, Arc<str>)>,
    /// The cells of each chunk that were set.
    pub cells: BTreeMap<(Entity, ChunkKey), CellMask>,
}

/// The output of [`World::take_changes`]. Pass the same value each time to reuse its allocations.
#[derive(Default)]
pub struct Changes<T = Change> {
    /// Each changed entity that is still alive. A reader that wants less than the whole [`Change`] names another `T`.
    pub changed: Vec<(Entity, T)>,
    pub deleted: Vec<Entity>,
    /// The latest bursts of each deleted emitter, since a foe that dies bursts and is destroyed in one tick.
    pub parting_bursts: Vec<(Entity, Vec<crate::Burst>)>,
    /// Each attribute that was written, and whether that made a difference.
    pub attributes: BTreeMap<(Entity, Arc<str>), bool>,
    pub tags: BTreeSet<(Entity, Arc<str>)>,
    /// The cells of each chunk that were set.
    pub cells: BTreeMap<(Entity, ChunkKey), CellMask>,
}

impl Journal {
    #[inline(always)]
    pub(crate) fn entry<'a>(&mut self, node: &'a mut Node) -> &'a mut Change {
        if node.change.is_none() {
            self.changed.push(node.entity);
        }
        node.change.get_or_insert_default()
    }
}

impl World {
    /// Whether an entity has been written, moved or deleted since the journal was last taken.
    #[inline]
    pub fn has_changes(&self) -> bool {
        !self.journal.changed.is_empty() || !self.journal.deleted.is_empty()
    }

    /// Whether a property has been written since the journal was last taken.
    pub fn has_recent_write(&self, entity: Entity, property: Property) -> bool {
        let change = self.node(entity).and_then(|node| node.change.as_ref());
        change.is_some_and(|change| change.properties.contains(property))
    }

    /// Whether an entity has been given a new place in the hierarchy since the journal was last taken.
    pub fn has_recent_move(&self, entity: Entity) -> bool {
        self.node(entity)
            .and_then(|node| node.change)
            .is_some_and(|change| change.aspects.contains(Aspects::PLACE))
    }

    /// Moves the journal's contents into `changes`, leaving the journal empty.
    pub fn take_changes<T: From<Change>>(&mut self, changes: &mut Changes<T>) {
        let mut changed = std::mem::take(&mut self.journal.changed);

        changes.changed.clear();
        changes
            .changed
            .extend(changed.drain(..).filter_map(|entity| {
                let change = self.node_mut(entity)?.change.take()?;
                Some((entity, change.into()))
            }));
        self.journal.changed = changed;

        changes.deleted.clear();
        changes.deleted.append(&mut self.journal.deleted);
        changes.parting_bursts = std::mem::take(&mut self.journal.parting_bursts);
        changes.attributes = std::mem::take(&mut self.journal.attributes);
        changes.tags = std::mem::take(&mut self.journal.tags);
        changes.cells = std::mem::take(&mut self.journal.cells);
    }

    /// Records a change to state that is not a property, and that the UI has no use for.
    pub(crate) fn record_aspect(&mut self, entity: Entity, aspects: Aspects, stale: Invalidates) {
        self.mark_dirty(entity, stale);

        if self.side() == Side::Server
            && let Some(node) = self.nodes.get_mut(entity.index()).and_then(Option::as_mut)
        {
            self.journal.entry(node).aspects |= aspects;
        }
    }

    #[inline]
    pub(crate) fn record_change(
        &mut self,
        entity: Entity,
        aspects: Aspects,
        invalidates: Invalidates,
    ) -> Option<&mut Change> {
        self.mark_cursors_dirty(entity, aspects, invalidates);

        let change = self
            .journal
            .entry(self.nodes.get_mut(entity.index())?.as_mut()?);

        change.aspects |= aspects;
        change.invalidates |= invalidates;
        Some(change)
    }
}
