//! Telling Gui entities from world entities.

use serde::{Deserialize, Serialize};

use crate::journal::Aspects;
use crate::node::Node;
use crate::property::{Component, Invalidates, Property, Value};
use crate::space::DEEPEST;
use crate::{Entity, GameError, Origin, UDim2, World, bail};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Kind {
    /// A part that nothing has yet made one or the other.
    Undecided,
    Gui,
    World,
    /// Holds other entities, and never has components.
    Container,
}

/// Properties that share a name: the Gui one, then the world one.
const TWINS: [(Property, Property); 4] = [
    (Property::Position, Property::PartPosition),
    (Property::Size, Property::PartSize),
    (Property::SheetSize, Property::PartSheetSize),
    (Property::Cell, Property::PartCell),
];

/// The property whose name scripts know this one by.
#[inline]
pub(crate) fn gui_twin(property: Property) -> Property {
    let pair = TWINS.iter().find(|(_, world)| *world == property);
    pair.map_or(property, |&(gui, _)| gui)
}

#[inline]
fn world_twin(property: Property) -> Option<Property> {
    let pair = TWINS.iter().find(|(gui, _)| *gui == property);
    pair.map(|&(_, world)| world)
}

impl Node {
    /// Which of two properties with one name a read, or a write of nil, means.
    #[inline]
    pub(crate) fn property_to_read(&self, property: Property) -> Result<Property, GameError> {
        if self.kind == Kind::Gui {
            return Ok(property);
        }

        match (world_twin(property), property.component()) {
            (Some(twin), _) if self.kind == Kind::World || self.written.contains(twin) => Ok(twin),
            (_, Some(component)) if self.kind == Kind::World => {
                self.admit(component).map(|()| property)
            }
            _ => Ok(property),
        }
    }

    /// Which of two properties with one name a write of `value` means.
    #[inline]
    pub(crate) fn property_to_write(&self, property: Property, value: &Value) -> Property {
        let means_world = match value {
            Value::Vector(vector) if property.component() == Some(Component::UIRect) => {
                self.kind != Kind::Gui || vector.z != 0.0
            }
            Value::UDim2(_) => false,
            _ => self.kind != Kind::Gui,
        };

        match world_twin(property) {
            Some(twin) if means_world => twin,
            _ => property,
        }
    }

    /// Checks that the entity can have `component`.
    #[inline]
    pub(crate) fn admit(&self, component: Component) -> Result<(), GameError> {
        if component.kind().is_some_and(|kind| kind != self.kind) {
            match (self.kind, component.kind()) {
                (Kind::Undecided, _) => {}
                (Kind::World, _) => bail!("a world entity has no Gui properties"),
                (Kind::Gui, _) => bail!(
                    "a Gui entity has no 3D properties; its Position and Size take a UDim2 or a Vector2"
                ),
                (Kind::Container, _) => bail!(
                    "a {} only holds other entities, and has no Gui or 3D properties",
                    self.prefab.name()
                ),
            }
        }

        match component.conflicting() {
            Some(conflicting) if self.components.contains(conflicting) => bail!(
                "an entity takes a list or a grid, never both; RemoveComponent(\"{}\") first",
                conflicting.name()
            ),
            _ => Ok(()),
        }
    }
}

impl World {
    /// Makes `entity` of that kind if it is undecided, and so each undecided part it holds. The 3D world
    /// reaches through folders, as the UI does not.
    pub(crate) fn decide(&mut self, entity: Entity, kind: Kind) {
        if !matches!(kind, Kind::Gui | Kind::World) {
            return;
        }

        let (mut pending, mut next) = (Vec::new(), Some(entity));
        while let Some(entity) = next {
            match self.kind(entity) {
                Some(Kind::Undecided) => {
                    self.become_kind(entity, kind);
                    pending.extend(self.children(entity));
                }
                Some(Kind::Container) if kind == Kind::World => {
                    pending.extend(self.children(entity))
                }
                _ => {}
            }
            next = pending.pop();
        }
    }

    /// For an entity that has just been given a parent.
    pub(crate) fn decide_by_place(&mut self, entity: Entity) {
        let kinds = self
            .ancestors(entity)
            .take(DEEPEST)
            .filter_map(|ancestor| self.kind(ancestor));

        let nearest = kinds.enumerate().find(|&(_, kind)| kind != Kind::Container);
        if let Some((0, kind) | (_, kind @ Kind::World)) = nearest {
            self.decide(entity, kind);
        }
    }

    fn become_kind(&mut self, entity: Entity, kind: Kind) {
        let Some(node) = self.node_mut(entity) else {
            return;
        };

        node.kind = kind;
        let written = node.written;
        self.record_change(entity, Aspects::KIND, Invalidates::empty());

        if kind == Kind::World {
            self.attach(entity, Component::Body);
            return;
        }

        self.attach(entity, Component::UIRect);
        for (gui, world) in TWINS {
            if let Some(mut value) = self
                .stored(entity, world)
                .filter(|_| written.contains(world))
            {
                if let (Some(Component::UIRect), Value::Vector(flat)) = (gui.component(), &value) {
                    value = Value::UDim2(UDim2::from_offset(flat.truncate()));
                }
                self.commit(entity, gui, value, Origin::Script);
            }
        }
        self.detach(entity, Component::Material, Origin::Script);
        self.detach(entity, Component::Body, Origin::Script);
        self.restyle(entity);
    }
}
