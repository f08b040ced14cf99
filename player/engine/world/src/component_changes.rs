//! Adding and removing components. An entity has its own components, plus those from its resolved style
//! that no script has removed.

use crate::journal::Aspects;
use crate::node::Node;
use crate::property::{Access, Component, ComponentSet, Invalidates, Value};
use crate::{Entity, GameError, Kind, Origin, World};

impl Node {
    fn wanted_components(&self) -> ComponentSet {
        let mut components = self.own_components;
        if components.contains(Component::UIInheritText) {
            components = components.union(crate::heirs::INHERITED.without(self.removed_components));
        }
        let Some(look) = &self.styling.look else {
            return components;
        };
        for component in look.components.without(self.removed_components).iter() {
            if component
                .conflicting()
                .is_none_or(|conflicting| !components.contains(conflicting))
            {
                components.set(component, true);
            }
        }
        components
    }
}

impl World {
    pub fn add_component(&mut self, entity: Entity, component: Component) -> Result<(), GameError> {
        self.live(entity)?.check_can_have(component)?;
        if let Some(kind) = component.kind() {
            self.decide(entity, kind);
        }

        match component.presence() {
            Some((property, when)) => self.set(entity, property, Value::Bool(when), Origin::Script),
            None => {
                self.attach_companions(entity, component);
                self.attach(entity, component);
                Ok(())
            }
        }
    }

    /// Removes only that component, and stops styles from adding it again.
    pub fn remove_component(
        &mut self,
        entity: Entity,
        component: Component,
    ) -> Result<(), GameError> {
        self.live(entity)?;
        if !self.has_component(entity, component) {
            return Ok(());
        }

        match component.presence() {
            Some((property, when)) => {
                self.commit(entity, property, Value::Bool(!when), Origin::Script)
            }
            None => component
                .group()
                .for_each(|member| self.remove_and_block(entity, member, Origin::Script)),
        }
        Ok(())
    }

    /// The components that scripts have attached, and those that they have removed. Marker components
    /// are not listed as attached, because their presence property tracks them.
    pub fn authored_components(&self, entity: Entity) -> (ComponentSet, ComponentSet) {
        self.node(entity).map_or_else(Default::default, |node| {
            (
                node.own_components
                    .iter()
                    .filter(|component| !component.is_marker())
                    .collect(),
                node.removed_components,
            )
        })
    }

    /// Attaches the dependencies of a component that a script uses. Every Gui component needs a `UIRect`.
    pub(crate) fn attach_companions(&mut self, entity: Entity, component: Component) {
        if component.kind() == Some(Kind::Gui) {
            self.attach(entity, Component::UIRect);
        }
        if let Some(brought) = component.rules().brings {
            self.attach(entity, brought);
        }
        if let Some(whole) = component.rules().part_of
            && !self.components(entity).contains(component)
        {
            self.attach(entity, whole);
        }
    }

    pub(crate) fn attach(&mut self, entity: Entity, component: Component) {
        let Some(node) = self
            .node_mut(entity)
            .filter(|node| !node.own_components.contains(component))
        else {
            return;
        };
        node.own_components.set(component, true);
        node.removed_components.set(component, false);

        if let Some(conflicting) = component.conflicting() {
            self.detach(entity, conflicting, Origin::Wire);
        }
        self.record_change(entity, Aspects::COMPONENTS, Invalidates::empty());
        self.sync_components(entity);
    }

    /// Removes one of the entity's own components and resets its written fields. A style may still
    /// supply it.
    pub(crate) fn detach(&mut self, entity: Entity, component: Component, origin: Origin) {
        if !self.components(entity).contains(component) {
            return;
        }
        for &property in component.properties() {
            if property.access() == Access::Field(component)
                && self.written(entity).contains(property)
            {
                self.unwrite(entity, property, origin);
            }
        }

        if let Some(node) = self.node_mut(entity) {
            node.own_components.set(component, false);
        }
        self.record_change(entity, Aspects::COMPONENTS, Invalidates::empty());
        self.sync_components(entity);
    }

    /// Removes a component, and stops styles from attaching it.
    pub(crate) fn remove_and_block(
        &mut self,
        entity: Entity,
        component: Component,
        origin: Origin,
    ) {
        if let Some(node) = self.node_mut(entity) {
            node.removed_components.set(component, true);
        }
        self.detach(entity, component, origin);
    }

    pub(crate) fn sync_components(&mut self, entity: Entity) {
        let Some(node) = self.node_mut(entity) else {
            return;
        };
        let (wanted, has_look) = (node.wanted_components(), node.styling.look.is_some());
        let had = std::mem::replace(&mut node.components, wanted);

        for component in had.without(wanted).iter() {
            self.components.detach(entity, component);
            self.announce_component(entity, component);
        }

        for component in wanted.without(had).iter() {
            self.components.attach(entity, component, None);
            self.announce_component(entity, component);

            for &property in component
                .properties()
                .iter()
                .filter(|p| has_look && p.access() == Access::Field(component))
            {
                self.fill(entity, property);
            }
        }

        if had.contains(Component::UIInheritText) != wanted.contains(Component::UIInheritText) {
            self.refill_text(entity);
        }
    }

    fn announce_component(&mut self, entity: Entity, component: Component) {
        if let Some((property, _)) = component.presence() {
            self.note_change(entity, property);
        }
        self.record_change(entity, Aspects::COMPONENTS, component.invalidates());
    }
}
