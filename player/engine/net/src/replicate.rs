//! Turning the server's journal into the changes that one client may see.

use marquee_world::{Aspects, Changes, Entity, PropertySet, UserId, World};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::message::{Edit, WorldChanges};

/// What one client has of the world.
pub(crate) struct Mirror {
    user: UserId,
    /// Empty until the client has been sent the world.
    known: FxHashSet<Entity>,
    style_revision: u64,
}

impl Mirror {
    pub(crate) fn new(user: UserId) -> Self {
        Self {
            user,
            known: FxHashSet::default(),
            style_revision: 0,
        }
    }

    pub(crate) fn knows(&self, entity: Entity) -> bool {
        self.known.contains(&entity)
    }

    /// `changes` is the journal since the last call. The first call gives the whole world.
    pub(crate) fn catch_up(&mut self, world: &World, changes: &Changes) -> WorldChanges {
        let mut out = WorldChanges::default();

        out.styles
            .extend(world.style_edits_since(self.style_revision).cloned());
        self.style_revision = world.style_revision();

        if self.known.is_empty() {
            for &fixture in world.fixtures() {
                self.reveal(world, fixture, &mut out);
            }
            return out;
        }

        let deleted = changes
            .deleted
            .iter()
            .filter(|entity| self.known.remove(entity));
        out.removed.extend(deleted.map(|entity| entity.wire_id()));

        // Hiding comes first, so that nothing is told about an entity on its way out.
        let mut visibility = FxHashMap::default();
        let moved = changes
            .touched
            .iter()
            .filter(|(_, touch)| touch.aspects.contains(Aspects::PLACE));
        let (visible, hidden): (Vec<_>, Vec<_>) = (moved.map(|&(entity, _)| entity))
            .partition(|&e| self.is_visible(world, e, &mut visibility));

        for entity in hidden {
            self.hide(world, entity, &mut out);
        }
        self.tell_edits(world, changes, &mut out);

        let (known, new): (Vec<_>, Vec<_>) =
            visible.into_iter().partition(|&entity| self.knows(entity));
        for entity in known {
            place(world, entity, &mut out);
        }
        for entity in new {
            self.reveal(world, entity, &mut out);
        }

        // In this order each child is appended, which is the cheap way to place it.
        out.placed.sort_unstable_by_key(|&(.., order)| order);
        out
    }

    fn tell_edits(&self, world: &World, changes: &Changes, out: &mut WorldChanges) {
        for &(entity, touch) in changes
            .touched
            .iter()
            .filter(|(entity, _)| self.knows(*entity))
        {
            describe(world, entity, touch.aspects, touch.properties, out);
        }

        for (entity, name) in changes
            .attributes
            .iter()
            .filter(|(entity, _)| self.knows(*entity))
        {
            let value = world.attribute(*entity, name).cloned();
            out.edits
                .push((entity.wire_id(), Edit::Attribute(name.clone(), value)));
        }

        for (entity, tag) in changes
            .tags
            .iter()
            .filter(|(entity, _)| self.knows(*entity))
        {
            let is_tagged = world.has_tag(*entity, tag);
            out.edits
                .push((entity.wire_id(), Edit::Tag(tag.clone(), is_tagged)));
        }
    }

    fn is_for_user(&self, world: &World, entity: Entity) -> bool {
        world
            .audience(entity)
            .is_none_or(|audience| audience == self.user)
    }

    /// `answers` keeps the climb from repeating, so that a deep chain costs its length once.
    fn is_visible(
        &self,
        world: &World,
        entity: Entity,
        answers: &mut FxHashMap<Entity, bool>,
    ) -> bool {
        let mut climbed = Vec::new();
        let mut current = entity;

        let answer = loop {
            if let Some(&answer) = answers.get(&current) {
                break answer;
            }
            climbed.push(current);

            match world.parent(current) {
                _ if !self.is_for_user(world, current) => break false,
                Some(parent) => current = parent,
                None => break world.fixtures().contains(&current),
            }
        };

        answers.extend(climbed.into_iter().map(|entity| (entity, answer)));
        answer
    }

    fn hide(&mut self, world: &World, top: Entity, out: &mut WorldChanges) {
        let mut pending = vec![top];

        while let Some(entity) = pending.pop() {
            if self.known.remove(&entity) {
                out.removed.push(entity.wire_id());
                pending.extend(world.children(entity));
            }
        }
    }

    /// Sends all that the client lacks of a visible subtree, each entity before its children.
    fn reveal(&mut self, world: &World, top: Entity, out: &mut WorldChanges) {
        let mut pending = vec![top];

        while let Some(entity) = pending.pop() {
            if !self.is_for_user(world, entity) || !self.known.insert(entity) {
                continue;
            }

            let id = entity.wire_id();
            if let Some(prefab) = world
                .prefab(entity)
                .filter(|_| !world.fixtures().contains(&entity))
            {
                out.spawned.push((id, prefab, world.user_id(entity)));
                place(world, entity, out);
            }

            describe(world, entity, Aspects::all(), world.written(entity), out);
            for (name, value) in world.attributes(entity) {
                out.edits
                    .push((id, Edit::Attribute(name.clone(), Some(value.clone()))));
            }
            out.edits.extend(
                world
                    .tags(entity)
                    .map(|tag| (id, Edit::Tag(tag.clone(), true))),
            );

            let first = pending.len();
            pending.extend(world.children(entity));
            pending[first..].reverse();
        }
    }
}

fn place(world: &World, entity: Entity, out: &mut WorldChanges) {
    if let Some(parent) = world.parent(entity) {
        out.placed.push((
            entity.wire_id(),
            parent.wire_id(),
            world.sibling_order(entity),
        ));
    }
}

fn describe(
    world: &World,
    entity: Entity,
    aspects: Aspects,
    properties: PropertySet,
    out: &mut WorldChanges,
) {
    let mut edit = |edit| out.edits.push((entity.wire_id(), edit));

    if let Some(kind) = world
        .kind(entity)
        .filter(|_| aspects.contains(Aspects::KIND))
    {
        edit(Edit::Kind(kind));
    }

    let written = world.written(entity);
    for property in properties.iter() {
        edit(Edit::Property(
            property,
            world
                .stored(entity, property)
                .filter(|_| written.contains(property)),
        ));
    }

    if aspects.contains(Aspects::ROWS) {
        let (rows, removed) = world.authored_rows(entity);
        edit(Edit::Rows(rows, removed));
    }
}
