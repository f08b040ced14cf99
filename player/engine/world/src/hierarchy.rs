//! Parents and children.

use crate::journal::Aspects;
use crate::property::{Invalidates, Property};
use crate::signal::{Arguments, Signal};
use crate::{Entity, GameError, Prefab, Side, UserId, World, bail};

impl World {
    #[inline]
    pub fn parent(&self, entity: Entity) -> Option<Entity> {
        self.node(entity)?.links.parent
    }

    /// An entity's children, in the order added.
    pub fn children(&self, entity: Entity) -> impl Iterator<Item = Entity> {
        let first = self.node(entity).and_then(|node| node.links.first_child);
        std::iter::successors(first, |&child| self.node(child)?.links.next)
    }

    /// An entity's ancestors, nearest first.
    pub fn ancestors(&self, entity: Entity) -> impl Iterator<Item = Entity> {
        std::iter::successors(self.parent(entity), |&ancestor| self.parent(ancestor))
    }

    /// `top` and its descendants, in depth-first pre-order.
    pub fn subtree(&self, top: Entity) -> impl Iterator<Item = Entity> {
        std::iter::successors(self.is_alive(top).then_some(top), move |&entity| {
            let mut node = self.node(entity)?;
            if node.links.first_child.is_some() {
                return node.links.first_child;
            }

            while node.entity != top {
                if node.links.next.is_some() {
                    return node.links.next;
                }
                node = self.node(node.links.parent?)?;
            }

            None
        })
    }

    /// A sort key that orders siblings as [`Self::children`] does.
    #[inline]
    pub fn sibling_order(&self, entity: Entity) -> u64 {
        self.node(entity).map_or(0, |node| node.added)
    }

    /// Finds a child by name, or any descendant if `recursive`. A direct child wins over a deeper match.
    pub fn find_child(&self, entity: Entity, name: &str, recursive: bool) -> Option<Entity> {
        let is_named = |&other: &Entity| self.name(other) == name;

        match self.child_named(entity, name) {
            None if recursive => self.subtree(entity).skip(1).find(is_named),
            found => found,
        }
    }

    /// Makes `entity` the last child of `parent`. Does nothing if that is already its parent.
    pub fn set_parent(&mut self, entity: Entity, parent: Option<Entity>) -> Result<(), GameError> {
        self.check_is_ours(entity, "reparent")?;

        if let Some(parent) = parent {
            match self.prefab(parent) {
                None => bail!("Parent cannot be an entity that was destroyed"),
                Some(Prefab::Players) => bail!("only players can be children of Players"),
                Some(Prefab::MainCamera) => {
                    bail!("the camera holds nothing; put parts under World")
                }
                Some(Prefab::MainCamera2D) => {
                    bail!("the camera holds nothing; put sprites under World2D")
                }
                Some(_) => self.check_cycle(entity, parent)?,
            }
        }

        self.move_to(entity, parent);
        Ok(())
    }

    /// Moves `entity` just before its sibling `next`. Does nothing unless they are siblings and this
    /// side owns `entity`.
    pub fn move_before(&mut self, entity: Entity, next: Entity) {
        let parent = self
            .parent(entity)
            .filter(|&parent| self.parent(next) == Some(parent));

        if let Some(parent) =
            parent.filter(|_| entity != next && self.check_is_ours(entity, "move").is_ok())
        {
            self.unlink(entity);
            self.link(entity, parent, Some(next));
            self.record_change(entity, Aspects::PLACE, Invalidates::ORDER);
        }
    }

    /// Replicates the subtree to that player only, or to everyone if `None`.
    pub fn set_audience(&mut self, entity: Entity, user: Option<UserId>) -> Result<(), GameError> {
        if self.side() == Side::Client {
            bail!("ReplicateTo can only be set in a server script");
        }
        self.check_is_ours(entity, "set ReplicateTo on")?;

        if let Some(node) = self.node_mut(entity).filter(|node| node.audience != user) {
            node.audience = user;
            self.record_change(entity, Aspects::PLACE, Invalidates::empty());
            self.note_change(entity, Property::ReplicateTo);
        }

        Ok(())
    }

    /// Fails if the engine owns `entity` or, on a client, the server does. `verb` is for the error message.
    pub(crate) fn check_is_ours(&self, entity: Entity, verb: &str) -> Result<(), GameError> {
        let node = self.live(entity)?;

        if node.prefab.is_engine_owned() {
            bail!("cannot {verb} {}: the engine owns it", self.name(entity));
        }
        if node.replica.is_some() {
            bail!(
                "a client cannot {verb} {}: the server owns it; hide it with Visible, or ask the \
                 server through an EventTable",
                self.name(entity)
            );
        }

        Ok(())
    }

    pub(crate) fn check_cycle(&self, entity: Entity, parent: Entity) -> Result<(), GameError> {
        // Skip the ancestor walk for a leaf, so that building a deep chain takes linear time.
        let has_children = self.children(entity).next().is_some();

        if entity == parent || has_children && self.ancestors(parent).any(|a| a == entity) {
            bail!(
                "Parent would make a cycle: {} cannot be inside itself",
                self.name(entity)
            );
        }

        Ok(())
    }

    pub(crate) fn move_to(&mut self, entity: Entity, parent: Option<Entity>) {
        if self.parent(entity) == parent {
            return;
        }

        let old_parent = self.unlink(entity);
        if let Some(parent) = parent {
            self.link(entity, parent, None);
            self.infer_kind_from_parent(entity);
        }

        self.announce_move(entity, old_parent, parent);
    }

    pub(crate) fn announce_move(
        &mut self,
        entity: Entity,
        old: Option<Entity>,
        new: Option<Entity>,
    ) {
        self.record_change(entity, Aspects::PLACE, Invalidates::TREE);
        if old == new {
            return;
        }

        self.inherit(entity);
        self.move_heirs(entity);
        self.note_change(entity, Property::Parent);
        if let Some(old) = old {
            self.emit(old, Signal::ChildRemoved, Arguments::Entity(entity));
        }
        if let Some(new) = new {
            self.emit(new, Signal::ChildAdded, Arguments::Entity(entity));
        }
    }

    /// Inserts a parentless entity before the child `next`, or last if `None`.
    pub(crate) fn link(&mut self, entity: Entity, parent: Entity, next: Option<Entity>) {
        let previous = match next {
            Some(next) => self.node(next).and_then(|node| node.links.previous),
            None => self.node(parent).and_then(|node| node.links.last_child),
        };

        if let Some(node) = self.node_mut(entity) {
            node.links.parent = Some(parent);
        }
        self.join_siblings(parent, previous, Some(entity));
        self.join_siblings(parent, Some(entity), next);

        // Renumber the entity and its later siblings, so that `added` still gives the order.
        let mut sibling = Some(entity);
        while let Some(current) = sibling {
            let added = self.next_serial();
            sibling = self.node_mut(current).and_then(|node| {
                node.added = added;
                node.links.next
            });

            self.refile_child(current);
            if current != entity {
                self.record_change(current, Aspects::PLACE, Invalidates::ORDER);
            }
        }
    }

    /// Detaches an entity from its parent, and returns that parent.
    pub(crate) fn unlink(&mut self, entity: Entity) -> Option<Entity> {
        let links = &mut self.node_mut(entity)?.links;
        let (parent, previous, next) = (
            links.parent.take()?,
            links.previous.take(),
            links.next.take(),
        );

        self.join_siblings(parent, previous, next);
        Some(parent)
    }

    /// Makes `second` follow `first`. `None` stands for that end of the parent's child list.
    fn join_siblings(&mut self, parent: Entity, first: Option<Entity>, second: Option<Entity>) {
        if let Some(node) = self.node_mut(first.unwrap_or(parent)) {
            match first {
                Some(_) => node.links.next = second,
                None => node.links.first_child = second,
            }
        }
        if let Some(node) = self.node_mut(second.unwrap_or(parent)) {
            match second {
                Some(_) => node.links.previous = first,
                None => node.links.last_child = first,
            }
        }
    }
}
