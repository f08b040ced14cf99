//! Making, cloning and destroying entities.

use rustc_hash::FxHashMap;

use crate::attributes::attribute_bytes;
use crate::node::{Links, Node};
use crate::property::{ComponentSet, PropertySet, SignalSet};
use crate::signal::{Arguments, Signal};
use crate::style::Styling;
use crate::tags::tag_bytes;
use crate::{Entity, GameError, Origin, Owner, Prefab, Value, World, bail};

const MAX_ENTITIES: usize = 1_000_000;

impl World {
    pub fn spawn(&mut self, prefab: Prefab, owner: Owner) -> Result<Entity, GameError> {
        let entity = self.spawn_bare(prefab, owner)?;
        if matches!(prefab, Prefab::Character | Prefab::SpawnLocation) {
            self.build_prefab(entity, prefab, owner);
        }
        Ok(entity)
    }

    pub(crate) fn spawn_bare(&mut self, prefab: Prefab, owner: Owner) -> Result<Entity, GameError> {
        self.check_room(1)?;
        Ok(self.make(prefab, owner))
    }

    /// Makes a deep copy with no parent. On a client the copy is local, even if the server owns `top`.
    pub fn clone_subtree(&mut self, top: Entity, owner: Owner) -> Result<Entity, GameError> {
        if self.live(top)?.prefab.is_engine_owned() {
            bail!("cannot clone {}: the engine owns it", self.name(top));
        }

        let sources: Vec<_> = self.subtree(top).collect();
        self.check_room(sources.len())?;
        let extra_bytes = |&source: &Entity| {
            let tags = self.tags(source).map(|tag| tag_bytes(tag));
            self.attributes(source)
                .map(attribute_bytes)
                .chain(tags)
                .sum::<usize>()
        };
        self.check_attribute_room(sources.iter().map(extra_bytes).sum())?;
        self.check_chunk_room(
            sources
                .iter()
                .filter_map(|&source| self.tiles(source))
                .map(|tiles| tiles.grid.chunk_count())
                .sum(),
        )?;

        let mut copies = FxHashMap::default();
        for &source in &sources {
            let copy = self.copy(source, owner)?;
            copies.insert(source, copy);

            if let Some(&parent) = self.parent(source).and_then(|parent| copies.get(&parent)) {
                self.link(copy, parent, None);
            }
        }

        for source in sources {
            let copy = copies[&source];
            self.redirect_links(copy, &copies);
            self.script_changes.extend(
                self.components(copy)
                    .contains(crate::Component::Attached)
                    .then_some(copy),
            );
            self.inherit(copy);
            self.restyle(copy);
        }
        Ok(copies[&top])
    }

    /// Fails if a script on this side may not destroy the entity.
    pub fn check_destroy(&self, entity: Entity) -> Result<(), GameError> {
        self.check_is_ours(entity, "destroy")
    }

    /// Destruction, step 1: queues `Destroying` for the subtree, which stays readable. Returns the
    /// entities marked, or `None` if `top` is already dead or being destroyed.
    pub fn begin_destroy(&mut self, top: Entity) -> Option<Vec<Entity>> {
        let is_spared = |node: &Node| !node.is_being_destroyed;
        self.node(top).filter(|node| is_spared(node))?;

        let to_destroy: Vec<_> = (self.subtree(top))
            .filter(|&entity| self.node(entity).is_some_and(is_spared))
            .collect();

        for &entity in &to_destroy {
            self.set_being_destroyed(entity, true);
            self.emit(entity, Signal::Destroying, Arguments::None);
            self.announce_lost_tags(entity);
        }

        Some(to_destroy)
    }

    /// Destruction, step 2: detaches `top` from its parent, which queues `ChildRemoved`.
    pub fn orphan(&mut self, top: Entity) {
        self.move_to(top, None);
    }

    /// Destruction, step 3: deletes the subtree. Any of `to_destroy` that a handler moved out of it
    /// survives.
    pub fn delete(&mut self, top: Entity, to_destroy: &[Entity]) {
        self.unlink(top);

        for entity in self.subtree(top).collect::<Vec<_>>() {
            self.forget(entity);
        }
        for &entity in to_destroy {
            self.set_being_destroyed(entity, false);
        }
    }

    pub fn owner(&self, entity: Entity) -> Option<Owner> {
        self.node(entity).map(|node| node.owner)
    }

    pub fn set_owner(&mut self, entity: Entity, owner: Owner) {
        if let Some(node) = self.node_mut(entity) {
            node.owner = owner;
        }
    }

    /// The sort key that orders UI roots with equal `ZIndex`.
    pub fn rank(&self, entity: Entity) -> u64 {
        self.node(entity).map_or(0, |node| node.rank)
    }

    pub fn set_rank(&mut self, entity: Entity, rank: u64) {
        if let Some(node) = self.node_mut(entity) {
            node.rank = rank;
            self.record_change(entity, crate::Aspects::empty(), crate::Invalidates::ORDER);
        }
    }

    /// The latest serial number. Every entity made from now on has a greater [`Self::made`].
    pub fn serial(&self) -> u64 {
        self.serial
    }

    /// Takes the entities whose `Scripts` were set or changed since the last call. Some may be dead.
    pub fn take_script_changes(&mut self) -> Vec<Entity> {
        std::mem::take(&mut self.script_changes)
    }

    /// The live entities whose owner passes `is_owner`, oldest first.
    pub fn owned_by(&self, is_owner: impl Fn(Owner) -> bool) -> Vec<Entity> {
        let mut owned: Vec<_> = (self.nodes.iter().flatten())
            .filter(|node| is_owner(node.owner))
            .map(|node| node.entity)
            .collect();

        owned.sort_by_key(|&entity| self.made(entity));
        owned
    }

    pub(crate) fn next_serial(&mut self) -> u64 {
        self.serial += 1;
        self.serial
    }

    pub(crate) fn make(&mut self, prefab: Prefab, owner: Owner) -> Entity {
        let entity = self.make_bare(prefab, owner);

        for &component in prefab.components() {
            self.attach(entity, component);
        }
        self.restyle(entity);

        entity
    }

    fn make_bare(&mut self, prefab: Prefab, owner: Owner) -> Entity {
        let entity = self.handles.take();
        if entity.index() >= self.nodes.len() {
            self.nodes.resize_with(entity.index() + 1, || None);
        }

        self.count += 1;
        self.group_count += usize::from(prefab == Prefab::Group);
        self.nodes[entity.index()] = Some(Node {
            entity,
            kind: prefab.kind(),
            prefab,
            owner,
            components: ComponentSet::default(),
            own_components: ComponentSet::default(),
            removed_components: ComponentSet::default(),
            styling: Styling::default(),
            written: PropertySet::default(),
            journal_place: u32::MAX,
            is_being_destroyed: false,
            may_have_heirs: false,
            links: Links::default(),
            made: self.next_serial(),
            rank: self.serial,
            added: 0,
            audience: None,

            signals: SignalSet::default(),
            watched: PropertySet::default(),
            may_be_watched: false,
            replica: None,
            extras: None,
        });

        entity
    }

    fn copy(&mut self, source: Entity, owner: Owner) -> Result<Entity, GameError> {
        let &Node {
            prefab,
            kind,
            components,
            own_components,
            removed_components,
            written,
            audience,
            ref styling,
            ..
        } = self.live(source)?;
        let look = styling.look.clone();

        let copy = self.make_bare(prefab, owner);
        for component in components.iter() {
            self.components.attach(copy, component, Some(source));
            self.record_change(copy, crate::Aspects::COMPONENTS, component.invalidates());
        }

        let attributes = self.attributes(source);
        let attributes: Vec<_> = attributes.map(|(k, v)| (k.clone(), v.clone())).collect();
        self.attribute_bytes += attributes
            .iter()
            .map(|(name, value)| attribute_bytes((name, value)))
            .sum::<usize>();
        if let Some(node) = self.node_mut(copy) {
            (node.kind, node.components, node.written, node.audience) =
                (kind, components, written, audience);
            (
                node.own_components,
                node.removed_components,
                node.styling.look,
            ) = (own_components, removed_components, look);

            if !attributes.is_empty() {
                node.extras_mut().attributes.extend(attributes);
            }
        }

        if let Some(tiles) = self.tiles(source).cloned() {
            self.patch_tiles(copy, &Default::default(), &tiles)?;
        }
        for tag in self.tags(source).cloned().collect::<Vec<_>>() {
            self.set_tag(copy, &tag, true)?;
        }

        Ok(copy)
    }

    /// Retargets a clone's links into the original subtree at the corresponding copies.
    fn redirect_links(&mut self, copy: Entity, copies: &FxHashMap<Entity, Entity>) {
        for property in self
            .written(copy)
            .iter()
            .filter(|property| *property.ty() == crate::Type::Entity)
        {
            if let Some(Value::Link(link)) = self.stored(copy, property)
                && let Some(&target) = self.follow(link).and_then(|target| copies.get(&target))
            {
                self.commit(
                    copy,
                    property,
                    Value::Link(self.link_to(target)),
                    Origin::Script,
                );
            }
        }
    }

    fn forget(&mut self, entity: Entity) {
        self.mark_dirty(entity, crate::Invalidates::all());

        self.tile_chunks -= self
            .tiles(entity)
            .map_or(0, |tiles| tiles.grid.chunk_count());
        if let bursts @ [_, ..] = self.bursts(entity) {
            self.journal.parting_bursts.push((entity, bursts.to_vec()));
        }
        if !self.drawn_poses.is_empty() {
            self.drawn_poses.remove(&entity);
        }
        if !self.bone_poses.is_empty() {
            self.bone_poses.remove(&entity);
        }

        let Some(node) = self.nodes[entity.index()].take() else {
            return;
        };

        for component in node.components.iter() {
            self.components.detach(entity, component);
        }
        for tag in node.extras.iter().flat_map(|extras| &extras.tags) {
            self.unindex_tag(tag, node.made);
            self.attribute_bytes -= tag_bytes(tag);
        }
        self.forget_child_names(entity);
        self.sheet.users.remove(entity, node.styling.style.as_ref());
        self.attribute_bytes -= node
            .extras
            .iter()
            .flat_map(|extras| &extras.attributes)
            .map(attribute_bytes)
            .sum::<usize>();
        if let Some(user) = node.extras.and_then(|extras| extras.user) {
            self.unindex_player(user);
        }
        if let Some(replica) = node.replica {
            self.replicas.remove(&replica.id);
        }

        self.handles.release(entity);
        self.count -= 1;
        self.group_count -= usize::from(node.prefab == Prefab::Group);
        self.journal.deleted.push(entity);
    }

    fn set_being_destroyed(&mut self, entity: Entity, is_being_destroyed: bool) {
        if let Some(node) = self.node_mut(entity) {
            node.is_being_destroyed = is_being_destroyed;
        }
    }

    fn check_room(&self, more: usize) -> Result<(), GameError> {
        if self.count + more > MAX_ENTITIES {
            bail!("a world is limited to 1,000,000 entities; Destroy those no longer needed");
        }

        Ok(())
    }
}
