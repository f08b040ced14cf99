//! A client's copies of the server's entities, and the server's values that its own writes hide.

use crate::journal::Aspects;
use crate::kind::Kind;
use crate::node::Replica;
use crate::property::{Invalidates, Property, Row, RowSet};
use crate::{Entity, Origin, Owner, Prefab, Refusal, UserId, WireId, World, refuse};

impl World {
    /// Makes the client's copy of an entity, as yet with no parent.
    pub fn spawn_replica(
        &mut self,
        id: WireId,
        prefab: Prefab,
        user: Option<UserId>,
    ) -> Result<Entity, Refusal> {
        if self.replicas.contains_key(&id)
            || Prefab::FIXTURES.contains(&prefab)
            || prefab == Prefab::Camera
        {
            refuse!("the entity exists already");
        }
        if user.is_some() != (prefab == Prefab::Player) {
            refuse!("players, and only players, have a user ID");
        }

        let entity = self.spawn_unfurnished(prefab, Owner::ENGINE)?;
        self.adopt_as_replica(entity, id);

        if user.is_some()
            && let Some(node) = self.node_mut(entity)
        {
            node.extras_mut().user = user;
        }

        Ok(entity)
    }

    pub(crate) fn adopt_as_replica(&mut self, entity: Entity, id: WireId) {
        self.replicas.insert(id, entity);

        if let Some(node) = self.node_mut(entity) {
            node.replica = Some(Box::new(Replica {
                id,
                order: 0,
                rows: node.own_rows,
                removed_rows: RowSet::default(),
                hidden_values: Vec::new(),
                hidden_attributes: Default::default(),
            }));
        }
    }

    /// Gives each `(entity, parent, order)` the place that it has on the server.
    pub fn place_replicas(&mut self, places: &[(Entity, Entity, u64)]) -> Result<(), Refusal> {
        // All leave before any arrives, or two that swap places would make a cycle for a moment.
        let mut old_parents = Vec::with_capacity(places.len());
        for &(entity, ..) in places {
            if self.fixtures().contains(&entity) {
                refuse!("{} cannot be moved", self.name(entity));
            }
            old_parents.push(self.unlink(entity));
        }

        for (&(entity, parent, order), old_parent) in places.iter().zip(old_parents) {
            if self.parent(entity).is_some() {
                refuse!("an entity has two places");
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

    /// The child that a replica of this order goes in front of; none puts it last.
    fn first_replica_after(&self, parent: Entity, order: u64) -> Option<Entity> {
        let last = self.node(parent)?.links.last_child;

        std::iter::successors(last, |&child| self.node(child)?.links.previous)
            .filter_map(|child| Some((child, self.node(child)?.replica.as_ref()?.order)))
            .take_while(|&(_, other)| other > order)
            .last()
            .map(|(child, _)| child)
    }

    /// The server's word on an entity's kind stands, whatever the client had made of it.
    pub fn set_replica_kind(&mut self, entity: Entity, kind: Kind) {
        let Some(node) = self.node_mut(entity) else {
            return;
        };
        if node.prefab != Prefab::Part || !matches!(kind, Kind::Gui | Kind::World) {
            return;
        }

        node.kind = kind;
        self.touch(entity, Aspects::KIND, Invalidates::empty());
        self.restyle(entity);

        for row in self.rows(entity).iter() {
            if row.kind().is_some_and(|other| other != kind) {
                self.strip(entity, row, Origin::Wire);
            }
        }

        let local_children: Vec<_> = (self.children(entity))
            .filter(|&child| self.wire_id(child).is_none())
            .collect();
        for child in local_children {
            self.decide(child, kind);
        }
    }

    /// Adds and removes the rows that the server did, and leaves the client's own.
    pub fn set_replica_rows(&mut self, entity: Entity, rows: RowSet, removed: RowSet) {
        let Some(replica) = self.replica_mut(entity) else {
            return;
        };
        let before = std::mem::replace(&mut replica.rows, rows);

        let newly_removed = removed.without(std::mem::replace(&mut replica.removed_rows, removed));

        for row in Row::components().filter(|row| !row.is_switch()) {
            if newly_removed.contains(row) {
                self.banish(entity, row, Origin::Wire);
            }
            match (before.contains(row), rows.contains(row)) {
                (false, true) => self.attach(entity, row),
                (true, false) => self.strip(entity, row, Origin::Wire),
                _ => {}
            }
        }
    }

    /// Called before each direct write to a replica.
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

    /// Undoes the client's write of one property.
    pub(crate) fn reveal_server_value(&mut self, entity: Entity, property: Property) {
        let (Some(replica), Some(row)) = (self.replica_mut(entity), property.row()) else {
            return;
        };
        let Some((_, value)) = replica.hidden_values.iter().find(|h| h.0 == property) else {
            return;
        };

        let server_has_row = replica.rows.contains(row);
        let server_removed_row = replica.removed_rows.contains(row);
        match value.clone() {
            Some(value) => self.commit(entity, property, value, Origin::Wire),
            None => self.unwrite(entity, property, Origin::Wire),
        }

        // The layer itself goes back to how the server has it, once no local write holds it.
        let written = self.written(entity);
        let is_held = row == Row::UIRect || row.properties().iter().any(|&p| written.contains(p));
        match (server_has_row, server_removed_row) {
            _ if row.is_switch() => {}
            (true, _) => self.attach(entity, row),
            _ if is_held => {}
            (false, true) => self.banish(entity, row, Origin::Wire),
            (false, false) => self.strip(entity, row, Origin::Wire),
        }
    }

    pub(crate) fn replica_mut(&mut self, entity: Entity) -> Option<&mut Replica> {
        self.node_mut(entity)?.replica.as_deref_mut()
    }
}
