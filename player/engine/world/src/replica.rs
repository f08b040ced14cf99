//! A client's replicas of the server's entities, and the server values that local writes override.

use crate::journal::Aspects;
use crate::kind::Kind;
use crate::node::Replica;
use crate::property::{Component, ComponentSet, Invalidates, Property};
use crate::{Entity, GameError, Origin, Owner, Prefab, UserId, WireId, World, bail};

impl World {
    /// Creates the client's replica of an entity, with no parent yet.
    pub fn spawn_replica(
        &mut self,
        id: WireId,
        prefab: Prefab,
        user: Option<UserId>,
    ) -> Result<Entity, GameError> {
        if self.replicas.contains_key(&id)
            || Prefab::FIXTURES.contains(&prefab)
            || matches!(prefab, Prefab::MainCamera | Prefab::MainCamera2D)
        {
            bail!("the entity exists already");
        }
        if user.is_some() != (prefab == Prefab::Player) {
            bail!("players, and only players, have a user ID");
        }

        let entity = self.spawn_bare(prefab, Owner::ENGINE)?;
        self.adopt_as_replica(entity, id);

        if let Some(user) = user {
            self.set_user(entity, user);
        }

        Ok(entity)
    }

    pub(crate) fn adopt_as_replica(&mut self, entity: Entity, id: WireId) {
        self.replicas.insert(id, entity);

        if let Some(node) = self.node_mut(entity) {
            node.replica = Some(Box::new(Replica {
                id,
                order: 0,
                components: node.own_components,
                removed_components: ComponentSet::default(),
                hidden_values: Vec::new(),
                hidden_attributes: Default::default(),
            }));
        }
    }

    /// Applies the server's hierarchy changes, each given as `(entity, parent, order)`.
    pub fn place_replicas(&mut self, places: &[(Entity, Entity, u64)]) -> Result<(), GameError> {
        // Unlink all before linking any, or swapping a parent and child would briefly make a cycle.
        let mut old_parents = Vec::with_capacity(places.len());
        for &(entity, ..) in places {
            if self.fixtures().contains(&entity) {
                bail!("{} cannot be moved", self.name(entity));
            }
            old_parents.push(self.unlink(entity));
        }

        for (&(entity, parent, order), old_parent) in places.iter().zip(old_parents) {
            if self.parent(entity).is_some() {
                bail!("an entity has two places");
            }
            self.check_cycle(entity, parent)?;

            if let Some(replica) = self.replica_mut(entity) {
                replica.order = order;
            }
            self.link(entity, parent, self.first_replica_after(parent, order));
            self.announce_move(entity, old_parent, Some(parent));
        }

        Ok(())
    }

    /// The child before which a replica of this order is inserted. `None` means last.
    fn first_replica_after(&self, parent: Entity, order: u64) -> Option<Entity> {
        let last = self.node(parent)?.links.last_child;

        std::iter::successors(last, |&child| self.node(child)?.links.previous)
            .filter_map(|child| Some((child, self.node(child)?.replica.as_ref()?.order)))
            .take_while(|&(_, other)| other > order)
            .last()
            .map(|(child, _)| child)
    }

    /// Applies the server's kind for an entity, overriding any kind that the client had decided.
    pub fn set_replica_kind(&mut self, entity: Entity, kind: Kind) {
        let Some(node) = self.node_mut(entity) else {
            return;
        };
        if node.prefab != Prefab::Part || kind.base_components().is_empty() {
            return;
        }

        node.kind = kind;
        self.record_change(entity, Aspects::KIND, Invalidates::empty());
        self.restyle(entity);

        self.detach_other_kinds(entity, kind, Origin::Wire);

        let local_children: Vec<_> = (self.children(entity))
            .filter(|&child| self.wire_id(child).is_none())
            .collect();
        for child in local_children {
            self.decide(child, kind);
        }
    }

    /// Applies the server's component additions and removals, and keeps the client's local ones.
    pub fn set_replica_components(
        &mut self,
        entity: Entity,
        components: ComponentSet,
        removed: ComponentSet,
    ) {
        let Some(replica) = self.replica_mut(entity) else {
            return;
        };
        let before = std::mem::replace(&mut replica.components, components);

        let newly_removed =
            removed.without(std::mem::replace(&mut replica.removed_components, removed));

        for component in Component::ALL
            .iter()
            .copied()
            .filter(|component| component.kind().is_some() && !component.is_marker())
        {
            if newly_removed.contains(component) {
                self.remove_and_block(entity, component, Origin::Wire);
            }
            match (before.contains(component), components.contains(component)) {
                (false, true) => self.attach(entity, component),
                (true, false) => self.detach(entity, component, Origin::Wire),
                _ => {}
            }
        }
    }

    /// Called before each direct write to a replica. Saves the server's value on the first local write,
    /// and drops the saved value on a write from the server.
    pub(crate) fn keep_server_value(&mut self, entity: Entity, property: Property, origin: Origin) {
        let Some(replica) = self.replica_mut(entity) else {
            return;
        };
        let hidden = replica.hidden_values.iter().position(|h| h.0 == property);

        match hidden {
            Some(index) if origin == Origin::Wire => drop(replica.hidden_values.swap_remove(index)),
            None if origin.is_local() => {
                let is_written = self.written(entity).contains(property);
                let value = self.stored(entity, property).filter(|_| is_written);

                if let Some(replica) = self.replica_mut(entity) {
                    replica.hidden_values.push((property, value));
                }
            }
            _ => {}
        }
    }

    /// Undoes the client's write of one property, restoring the server's value.
    pub fn reveal_server_value(&mut self, entity: Entity, property: Property) {
        let (Some(replica), Some(component)) = (self.replica_mut(entity), property.component())
        else {
            return;
        };
        let Some((_, value)) = replica.hidden_values.iter().find(|h| h.0 == property) else {
            return;
        };

        let (on_server, removed_on_server) = (replica.components, replica.removed_components);
        match value.clone() {
            Some(value) => self.commit(entity, property, value, Origin::Wire),
            None => self.unwrite(entity, property, Origin::Wire),
        }

        // Restore the component's presence to match the server too, unless another write still needs it.
        let written = self.written(entity);
        let is_held = component == Component::UIRect
            || component
                .group()
                .flat_map(Component::properties)
                .any(|&p| written.contains(p));
        for component in component.group() {
            match (
                on_server.contains(component),
                removed_on_server.contains(component),
            ) {
                _ if component.is_marker() => {}
                (true, _) => self.attach(entity, component),
                _ if is_held => {}
                (false, true) => self.remove_and_block(entity, component, Origin::Wire),
                (false, false) => self.detach(entity, component, Origin::Wire),
            }
        }
    }

    pub(crate) fn replica_mut(&mut self, entity: Entity) -> Option<&mut Replica> {
        self.node_mut(entity)?.replica.as_deref_mut()
    }
}
