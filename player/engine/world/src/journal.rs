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
pub struct Change {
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

/// A [`Change`] without its sets of properties. It is all that a UI needs, and so all that a client records.
#[derive(Clone, Copy, Debug, Default)]
pub struct BriefChange {
    pub aspects: Aspects,
    pub invalidates: Invalidates,
    /// `Image` was written.
    pub names_image: bool,
}

/// The rest of a [`Change`].
#[derive(Default)]
struct Writes {
    properties: PropertySet,
    altered: PropertySet,
}

/// One entity's entry, while it is being added to.
pub(crate) struct Entry<'a> {
    pub change: &'a mut BriefChange,
    writes: Option<&'a mut Writes>,
}

impl Entry<'_> {
    #[inline(always)]
    pub(crate) fn note_written(&mut self, property: Property) {
        self.change.names_image |= property == Property::Image;
        if let Some(writes) = &mut self.writes {
            writes.properties.set(property, true);
        }
    }

    #[inline(always)]
    pub(crate) fn note_altered(&mut self, property: Property) {
        if let Some(writes) = &mut self.writes {
            writes.altered.set(property, true);
        }
    }
}

#[derive(Default)]
pub(crate) struct Journal {
    pub cursors: Vec<DirtyList>,
    changed: Vec<(Entity, BriefChange)>,
    /// On a server, one for each of `changed`.
    writes: Option<Vec<Writes>>,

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
    /// Each changed entity that is still alive.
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
    pub(crate) fn new(side: Side) -> Self {
        Self {
            writes: (side == Side::Server).then(Vec::new),
            ..Self::default()
        }
    }

    /// Where a node's entry is, if it has one.
    #[inline(always)]
    fn place_of(&self, node: &Node) -> Option<usize> {
        let place = node.journal_place as usize;
        (self.changed.get(place)?.0 == node.entity).then_some(place)
    }

    #[inline(always)]
    pub(crate) fn entry(&mut self, node: &mut Node) -> Entry<'_> {
        let place = self.place_of(node).unwrap_or_else(|| {
            let place = self.changed.len();

            node.journal_place = place as u32;
            self.changed.push((node.entity, BriefChange::default()));
            if let Some(writes) = &mut self.writes {
                writes.push(Writes::default());
            }
            place
        });

        Entry {
            change: &mut self.changed[place].1,
            writes: self.writes.as_mut().map(|writes| &mut writes[place]),
        }
    }
}

impl World {
    /// Whether an entity has been written, moved or deleted since the journal was last taken.
    #[inline]
    pub fn has_changes(&self) -> bool {
        !self.journal.changed.is_empty() || !self.journal.deleted.is_empty()
    }

    /// On a server: whether a property has been written since the journal was last taken.
    pub fn has_recent_write(&self, entity: Entity, property: Property) -> bool {
        let place = self
            .node(entity)
            .and_then(|node| self.journal.place_of(node));
        (place.zip(self.journal.writes.as_ref()))
            .is_some_and(|(place, writes)| writes[place].properties.contains(property))
    }

    /// Whether any of an entity's `aspects` has changed since the journal was last taken.
    pub fn has_recent_change(&self, entity: Entity, aspects: Aspects) -> bool {
        let place = self
            .node(entity)
            .and_then(|node| self.journal.place_of(node));
        place.is_some_and(|place| self.journal.changed[place].1.aspects.intersects(aspects))
    }

    /// On a server: moves the journal's contents into `changes`, leaving the journal empty.
    pub fn take_changes(&mut self, changes: &mut Changes) {
        let writes = self
            .journal
            .writes
            .as_mut()
            .expect("only a server lists its writes");
        let whole = |((entity, brief), writes): ((Entity, BriefChange), Writes)| {
            let change = Change {
                aspects: brief.aspects,
                invalidates: brief.invalidates,
                properties: writes.properties,
                altered: writes.altered,
            };
            (entity, change)
        };

        changes.changed.clear();
        changes.changed.extend(
            self.journal
                .changed
                .drain(..)
                .zip(writes.drain(..))
                .map(whole),
        );
        self.take_the_rest(changes);
    }

    /// As [`Self::take_changes`], for a UI, on either side.
    pub fn take_brief_changes(&mut self, changes: &mut Changes<BriefChange>) {
        changes.changed.clear();
        std::mem::swap(&mut changes.changed, &mut self.journal.changed);
        self.journal.writes.iter_mut().for_each(Vec::clear);
        self.take_the_rest(changes);
    }

    fn take_the_rest<T>(&mut self, changes: &mut Changes<T>) {
        if !self.journal.deleted.is_empty() {
            changes
                .changed
                .retain(|&(entity, _)| self.node(entity).is_some());
        }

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
            self.journal.entry(node).change.aspects |= aspects;
        }
    }

    #[inline]
    pub(crate) fn record_change(
        &mut self,
        entity: Entity,
        aspects: Aspects,
        invalidates: Invalidates,
    ) -> Option<Entry<'_>> {
        self.mark_cursors_dirty(entity, aspects, invalidates);

        let entry = self
            .journal
            .entry(self.nodes.get_mut(entity.index())?.as_mut()?);

        entry.change.aspects |= aspects;
        entry.change.invalidates |= invalidates;
        Some(entry)
    }
}
