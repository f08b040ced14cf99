//! Turning the server's journal into the changes that one client may see.

use marquee_world::{
    Aspects, Cell, CellMask, Change, Changes, ChunkKey, Entity, OutgoingRow, PropertySet, TableId,
    UserId, World,
};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::message::{Edit, WorldChanges};
use crate::rewrites::{RewriteList, Subject};
use crate::streaming::Range;

/// The entities that one client has been sent. Each tick calls `write_removals`, `write_edits` and
/// `write_spawns` in that order, so that no edits are sent for an entity that is being removed.
pub(crate) struct ClientScope {
    /// `None` for the public scope, which has only the entities that everyone sees.
    user: Option<UserId>,
    /// The entities that the client has. Empty until it has been sent the world.
    known: FxHashSet<Entity>,
    /// For each of the two worlds. None while its streaming is off, and in the public scope.
    pub ranges: [Option<Range>; 2],
}

/// The entities whose parent or audience has changed.
pub(crate) fn moved_in(changes: &Changes) -> Vec<Entity> {
    changes
        .changed
        .iter()
        .filter(|(_, change)| change.aspects.contains(Aspects::PLACE))
        .map(|&(entity, _)| entity)
        .collect()
}

impl ClientScope {
    pub(crate) fn new(user: Option<UserId>) -> Self {
        Self {
            user,
            known: FxHashSet::default(),
            ranges: [None, None],
        }
    }

    pub(crate) fn copy_for(&self, user: UserId) -> Self {
        Self {
            user: Some(user),
            known: self.known.clone(),
            ranges: [None, None],
        }
    }

    /// Writes all that a set of changes means for this client.
    pub(crate) fn write_all(&mut self, world: &World, changes: &Changes, out: &mut WorldChanges) {
        let visible = self.write_removals(world, changes, &moved_in(changes), out);

        self.write_edits(world, &changes.changed, changes, out);
        self.write_spawns(world, visible, out);
    }

    /// Writes removals for deleted and hidden entities. Returns the `moved` entities that are visible.
    pub(crate) fn write_removals(
        &mut self,
        world: &World,
        changes: &Changes,
        moved: &[Entity],
        out: &mut WorldChanges,
    ) -> Vec<Entity> {
        let parting = changes
            .parting_bursts
            .iter()
            .filter(|(emitter, _)| self.knows(*emitter));
        out.edits.extend(
            parting.map(|(emitter, bursts)| (emitter.wire_id(), Edit::Bursts(bursts.clone()))),
        );

        let deleted = changes
            .deleted
            .iter()
            .filter(|entity| self.known.remove(entity));
        out.removed.extend(deleted.map(|entity| entity.wire_id()));

        let mut visibility = FxHashMap::default();
        let (visible, hidden): (Vec<_>, Vec<_>) = moved
            .iter()
            .partition(|&&entity| self.is_visible(world, entity, &mut visibility));

        for entity in hidden {
            self.hide(world, entity, out);
        }
        visible
    }

    /// Spawns or reparents each `visible` entity. The first call sends the whole world.
    pub(crate) fn write_spawns(
        &mut self,
        world: &World,
        mut visible: Vec<Entity>,
        out: &mut WorldChanges,
    ) {
        if self.known.is_empty() {
            visible = world.fixtures().to_vec();
        }

        let (known, new): (Vec<_>, Vec<_>) =
            visible.into_iter().partition(|&entity| self.knows(entity));
        for entity in known {
            place(world, entity, out);
        }
        for entity in new {
            self.reveal(world, entity, out);
        }

        // Sorted by sibling order, each child is placed by an append, which is cheapest.
        out.placed.sort_unstable_by_key(|&(.., order)| order);
    }

    /// The changes to entities outside this scope, which `write_edits` leaves out.
    pub(crate) fn unknown_among(&self, changed: &[(Entity, Change)], changes: &Changes) -> Changes {
        Changes {
            changed: changed
                .iter()
                .filter(|(entity, _)| !self.knows(*entity))
                .copied()
                .collect(),
            attributes: changes
                .attributes
                .iter()
                .filter(|((entity, _), _)| !self.knows(*entity))
                .map(|(key, &is_altered)| (key.clone(), is_altered))
                .collect(),
            tags: changes
                .tags
                .iter()
                .filter(|(entity, _)| !self.knows(*entity))
                .cloned()
                .collect(),
            cells: changes
                .cells
                .iter()
                .filter(|((entity, _), _)| !self.knows(*entity))
                .map(|(&key, &mask)| (key, mask))
                .collect(),
            ..Changes::default()
        }
    }

    /// The rows addressed to everyone or to `user`.
    pub(crate) fn rows_for(
        &self,
        user: Option<UserId>,
        world: &World,
        rows: &[OutgoingRow],
    ) -> Vec<(TableId, Vec<Cell>)> {
        let rows = rows
            .iter()
            .filter(|row| row.recipient.is_none() || row.recipient == user);

        rows.map(|row| {
            (
                row.table,
                row.cells
                    .iter()
                    .map(|cell| self.conceal(world, cell.clone()))
                    .collect(),
            )
        })
        .collect()
    }

    /// Replaces an entity that the client has not been sent with nil. It is applied in both directions.
    pub(crate) fn conceal(&self, world: &World, cell: Cell) -> Cell {
        match cell {
            Cell::Entity(id) => Cell::Entity(id.filter(|&id| {
                world
                    .by_wire_id(id)
                    .is_some_and(|entity| self.knows(entity))
            })),
            other => other,
        }
    }

    pub(crate) fn knows(&self, entity: Entity) -> bool {
        self.known.contains(&entity)
    }

    /// Whether the client may see an entity now, whatever it has been sent.
    pub(crate) fn may_see(&self, world: &World, entity: Entity) -> bool {
        let mut lineage = std::iter::once(entity).chain(world.ancestors(entity));
        let top = lineage.try_fold(entity, |_, next| {
            self.is_for_user(world, next).then_some(next)
        });

        top.is_some_and(|top| world.fixtures().contains(&top))
    }

    /// `changed` stands in for `changes.changed`.
    pub(crate) fn write_edits(
        &self,
        world: &World,
        changed: &[(Entity, Change)],
        changes: &Changes,
        out: &mut WorldChanges,
    ) {
        let mut rewrites = RewriteList::default();

        for &(entity, change) in changed.iter().filter(|(entity, _)| self.knows(*entity)) {
            let mut properties = change.properties;

            for property in change
                .properties
                .iter()
                .filter(|&property| !change.altered.contains(property))
            {
                // A change of components can take a value away and bring it back.
                if !change.aspects.intersects(Aspects::STRUCTURE) {
                    properties.set(property, false);
                    rewrites.add(entity, Subject::Property(property));
                }
            }
            describe(world, entity, change.aspects, properties, out);
        }

        for ((entity, name), &is_altered) in changes
            .attributes
            .iter()
            .filter(|((entity, _), _)| self.knows(*entity))
        {
            if !is_altered {
                rewrites.add(*entity, Subject::Attribute(name.clone()));
                continue;
            }

            let value = world.attribute(*entity, name).cloned();
            out.edits
                .push((entity.wire_id(), Edit::Attribute(name.clone(), value)));
        }
        out.rewrites.extend(rewrites.finish());

        for (entity, tag) in changes
            .tags
            .iter()
            .filter(|(entity, _)| self.knows(*entity))
        {
            let is_tagged = world.has_tag(*entity, tag);
            out.edits
                .push((entity.wire_id(), Edit::Tag(tag.clone(), is_tagged)));
        }

        for (&(map, key), &mask) in changes
            .cells
            .iter()
            .filter(|((map, _), _)| self.knows(*map))
        {
            describe_tiles(world, map, [(key, mask)], out);
        }
    }

    fn is_for_user(&self, world: &World, entity: Entity) -> bool {
        world
            .audience(entity)
            .is_none_or(|audience| Some(audience) == self.user)
            && self
                .ranges
                .iter()
                .flatten()
                .all(|range| range.includes(world, entity))
    }

    /// Whether the client may see `entity`. `answers` memoises ancestors, so a deep chain is walked once.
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

            describe_tiles(
                world,
                entity,
                world
                    .tiles(entity)
                    .into_iter()
                    .flat_map(|tiles| tiles.grid.chunks()),
                out,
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

    if aspects.contains(Aspects::COMPONENTS) {
        let (added, removed) = world.authored_components(entity);
        edit(Edit::Components(added, removed));
    }

    if aspects.contains(Aspects::TILESET)
        && let Some(tileset) = world.tiles(entity).and_then(|tiles| tiles.tileset.clone())
    {
        edit(Edit::Tileset(tileset));
    }
    if aspects.contains(Aspects::PLAYBACK)
        && let Some(playback) = world.playback(entity)
    {
        edit(Edit::Playback(Box::new(playback.clone())));
    }
    if aspects.contains(Aspects::BURSTS) && !world.bursts(entity).is_empty() {
        edit(Edit::Bursts(world.bursts(entity).to_vec()));
    }
    if aspects.contains(Aspects::SOUNDS)
        && entity == world.world_root()
        && !world.sound_cues().is_empty()
    {
        edit(Edit::Sounds(world.sound_cues().to_vec()));
    }
}

fn describe_tiles(
    world: &World,
    map: Entity,
    chunks: impl IntoIterator<Item = (ChunkKey, CellMask)>,
    out: &mut WorldChanges,
) {
    if let Some(tiles) = world.tiles(map) {
        let edit = |(key, mask)| Edit::Tiles(key, Box::new(mask), tiles.grid.read(key, mask));
        out.edits
            .extend(chunks.into_iter().map(|chunk| (map.wire_id(), edit(chunk))));
    }
}
