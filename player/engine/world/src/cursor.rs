//! Journal cursors: dirty lists for one kind of entity, which each reader drains at its own pace.

use crate::journal::Aspects;
use crate::node::Node;
use crate::{ComponentSet, Entity, Invalidates, Kind, World};

/// A handle to one reader's dirty list, valid only in the world that made it.
pub struct Cursor(usize);

/// An entity that has changed, moved or been destroyed, with its dirty flags.
pub type Dirty = (Entity, Invalidates);

/// Which changes a reader wants.
#[derive(Clone, Copy)]
pub struct Interest {
    /// What it wants to hear of every entity of its kind.
    pub always: Invalidates,
    /// What it also wants of an entity that has children, or one of `components`.
    pub of_some: Invalidates,
    pub components: ComponentSet,
}

impl Interest {
    pub const fn only(always: Invalidates) -> Self {
        Self {
            always,
            of_some: Invalidates::empty(),
            components: ComponentSet::EMPTY,
        }
    }

    #[inline(always)]
    fn covers(&self, node: &Node, stale: Invalidates) -> bool {
        stale.intersects(self.always)
            || self.always.is_all()
            || stale.intersects(self.of_some)
                && (node.components.intersects(self.components) || node.links.first_child.is_some())
    }
}

/// A cursor's unread entries. Each entity is listed once, however often it changes.
pub(crate) struct DirtyList {
    kind: Kind,
    /// The first of the kind's base components.
    base: ComponentSet,
    interest: Interest,
    entries: Vec<Dirty>,
    /// Each entity's last position in `entries`, by [`Entity::index`]. A position may be stale.
    places: Vec<u32>,
}

impl DirtyList {
    #[inline(always)]
    pub(crate) fn note(&mut self, node: &Node, stale: Invalidates) {
        // Match by base component too: a client's part may still be undecided when the server moves
        // its folder into the world.
        if (node.kind == self.kind || node.components.intersects(self.base))
            && self.interest.covers(node, stale)
        {
            self.add(node.entity, stale);
        }
    }

    #[inline(always)]
    fn add(&mut self, entity: Entity, stale: Invalidates) {
        if self.places.len() <= entity.index() {
            self.places.resize(entity.index() + 1, 0);
        }

        let place = &mut self.places[entity.index()];
        match self.entries.get_mut(*place as usize) {
            Some((listed, known)) if *listed == entity => *known |= stale,
            _ => {
                *place = self.entries.len() as u32;
                self.entries.push((entity, stale));
            }
        }
    }
}

impl World {
    /// Starts tracking the entities of one kind. Existing entities start fully dirty.
    pub fn new_cursor(&mut self, kind: Kind) -> Cursor {
        self.new_cursor_for(kind, Interest::only(Invalidates::all()))
    }

    /// As [`Self::new_cursor`], for a reader that wants only some changes.
    pub fn new_cursor_for(&mut self, kind: Kind, interest: Interest) -> Cursor {
        assert_ne!(
            kind,
            Kind::Gui,
            "plain writes to nodes are only in `Changes`"
        );

        let mut list = DirtyList {
            kind,
            base: ComponentSet::of(kind.base_components().get(..1).unwrap_or_default()),
            interest,
            entries: Vec::new(),
            places: Vec::new(),
        };
        for entity in self.placed_entities(kind) {
            list.add(entity, Invalidates::all());
        }

        self.journal.cursors.push(list);
        Cursor(self.journal.cursors.len() - 1)
    }

    #[inline]
    pub fn has_dirty(&self, cursor: &Cursor) -> bool {
        !self.journal.cursors[cursor.0].entries.is_empty()
    }

    /// Replaces `dirty` with what has changed since the cursor was last read.
    pub fn take_dirty(&mut self, cursor: &Cursor, dirty: &mut Vec<Dirty>) {
        dirty.clear();
        std::mem::swap(dirty, &mut self.journal.cursors[cursor.0].entries);
    }

    /// Marks `entity` dirty for the cursors of its kind. Writes do this automatically; call it for a
    /// change from outside the world, such as a mesh that has loaded.
    #[inline]
    pub fn mark_dirty(&mut self, entity: Entity, stale: Invalidates) {
        let node = self.nodes.get(entity.index()).and_then(Option::as_ref);

        if let Some(node) = node.filter(|node| node.entity == entity && node.kind != Kind::Gui) {
            self.journal
                .cursors
                .iter_mut()
                .for_each(|list| list.note(node, stale));
        }
    }

    #[inline]
    pub(crate) fn mark_cursors_dirty(
        &mut self,
        entity: Entity,
        aspects: Aspects,
        stale: Invalidates,
    ) {
        let is_followed = |list: &DirtyList| self.placed_entities(list.kind).next().is_some();

        if aspects.is_empty() {
            self.mark_dirty(entity, stale);
        } else if !aspects.contains(Aspects::PLACE) {
            self.mark_dirty(entity, Invalidates::all());
        } else if self.kind(entity) != Some(Kind::Gui)
            && self.journal.cursors.iter().any(is_followed)
        {
            for moved in self.subtree(entity).collect::<Vec<_>>() {
                self.mark_dirty(moved, Invalidates::all());
            }
        }
    }

    fn placed_entities(&self, kind: Kind) -> impl Iterator<Item = Entity> {
        let base = kind.base_components().first();
        base.into_iter()
            .flat_map(|&component| self.holders(component))
    }
}

#[cfg(test)]
mod tests {
    use glam::Vec3;

    use super::*;
    use crate::{Origin, Owner, Prefab, Property, Side, Value};

    fn read(world: &mut World, cursor: &Cursor) -> Vec<Dirty> {
        let mut dirty = Vec::new();
        world.take_dirty(cursor, &mut dirty);
        dirty
    }

    #[test]
    fn each_cursor_is_told_once_of_all_that_it_has_not_read() {
        let mut world = World::new(Side::Client);
        let part = world.spawn(Prefab::SpawnLocation, Owner::ENGINE).unwrap();
        let [fast, slow] = [(); 2].map(|()| world.new_cursor(Kind::Part));
        let write = |world: &mut World, property| {
            world
                .set(part, property, Value::Vector(Vec3::ONE), Origin::Script)
                .unwrap()
        };

        assert_eq!(read(&mut world, &fast), [(part, Invalidates::all())]);
        assert_eq!(read(&mut world, &slow), [(part, Invalidates::all())]);

        write(&mut world, Property::Position);
        assert_eq!(read(&mut world, &fast), [(part, Invalidates::POSE)]);

        write(&mut world, Property::Color);
        assert_eq!(read(&mut world, &fast), [(part, Invalidates::MATERIAL)]);
        assert_eq!(
            read(&mut world, &slow),
            [(part, Invalidates::POSE | Invalidates::MATERIAL)]
        );

        world.spawn(Prefab::Frame, Owner::ENGINE).unwrap();
        assert!(!world.has_dirty(&fast));
    }
}
