//! `InheritText`: nodes that take their text properties from an ancestor.

use crate::{Component, ComponentSet, Entity, Property, Value, World};

pub(crate) const INHERITED: ComponentSet = ComponentSet::of(&[
    Component::UITextStyle,
    Component::UITextFlow,
    Component::UITextShadow,
]);

impl Property {
    pub(crate) fn is_inherited(self) -> bool {
        self.component()
            .is_some_and(|component| INHERITED.contains(component))
    }
}

impl World {
    /// What the nearest ancestor that has written `property` wrote.
    pub(crate) fn bequest(&self, heir: Entity, property: Property) -> Option<Value> {
        let mut ancestors = self.ancestors(heir);
        let writer = ancestors.find(|&ancestor| self.written(ancestor).contains(property))?;

        self.components.read(writer, property)
    }

    /// Passes a write, or its undoing, down to the entity's heirs.
    pub(crate) fn bequeath(&mut self, entity: Entity, property: Property) {
        if property.is_inherited() && self.node(entity).is_some_and(|node| node.may_have_heirs) {
            for heir in self.heirs_in(entity) {
                self.fill(heir, property);
            }
        }
    }

    /// Brings up to date the heirs in a subtree that has just moved.
    pub(crate) fn move_heirs(&mut self, top: Entity) {
        if self.holders(Component::UIInheritText).next().is_some() {
            for heir in self.heirs_in(top) {
                self.refill_text(heir);
            }
        }
    }

    pub(crate) fn refill_text(&mut self, heir: Entity) {
        let mut next = self.parent(heir);
        while let Some(ancestor) = next.and_then(|entity| self.node_mut(entity)) {
            ancestor.may_have_heirs = true;
            next = ancestor.links.parent;
        }

        for &property in INHERITED.iter().flat_map(Component::properties) {
            self.fill(heir, property);
        }
    }

    fn heirs_in(&self, top: Entity) -> Vec<Entity> {
        let is_heir = |&entity: &Entity| self.components(entity).contains(Component::UIInheritText);
        self.subtree(top).filter(is_heir).collect()
    }
}
