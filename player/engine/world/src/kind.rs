//! Telling Gui entities from world entities.

use serde::{Deserialize, Serialize};

use crate::journal::Aspects;
use crate::node::Node;
use crate::property::{Invalidates, Property, Row, Value};
use crate::space::DEEPEST;
use crate::{Entity, Origin, Refusal, UDim2, World, refuse};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Kind {
    /// A part that nothing has yet made one or the other.
    Undecided,
    Gui,
    World,
    /// Holds other entities, and never has rows.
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
    pub(crate) fn property_to_read(&self, property: Property) -> Result<Property, Refusal> {
        if self.kind == Kind::Gui {
            return Ok(property);
        }

        match (world_twin(property), property.row()) {
            (Some(twin), _) if self.kind == Kind::World || self.written.contains(twin) => Ok(twin),
            (_, Some(row)) if self.kind == Kind::World => self.admit(row).map(|()| property),
            _ => Ok(property),
        }
    }

    /// Which of two properties with one name a write of `value` means.
    #[inline]
    pub(crate) fn property_to_write(&self, property: Property, value: &Value) -> Property {
        let means_world = match value {
            Value::Vector(vector) if property.row() == Some(Row::UIRect) => {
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

    /// Checks that the entity can have `row`.
    #[inline]
    pub(crate) fn admit(&self, row: Row) -> Result<(), Refusal> {
        if row.kind().is_some_and(|kind| kind != self.kind) {
            match (self.kind, row.kind()) {
                (Kind::Undecided, _) => {}
                (Kind::World, _) => refuse!("a world entity has no Gui properties"),
                (Kind::Gui, _) => refuse!(
                    "a Gui entity has no 3D properties; its Position and Size take a UDim2 or a Vector2"
                ),
                (Kind::Container, _) => refuse!(
                    "a {} only holds other entities, and has no Gui or 3D properties",
                    self.prefab.name()
                ),
            }
        }

        match row.rival() {
            Some(rival) if self.rows.contains(rival) => refuse!(
                "an entity takes a list or a grid, never both; RemoveComponent(\"{}\") first",
                rival.name()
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
        self.touch(entity, Aspects::KIND, Invalidates::empty());

        if kind == Kind::World {
            self.attach(entity, Row::Body);
            return;
        }

        self.attach(entity, Row::UIRect);
        for (gui, world) in TWINS {
            if let Some(mut value) = self
                .stored(entity, world)
                .filter(|_| written.contains(world))
            {
                if let (Some(Row::UIRect), Value::Vector(flat)) = (gui.row(), &value) {
                    value = Value::UDim2(UDim2::from_offset(flat.truncate()));
                }
                self.commit(entity, gui, value, Origin::Script);
            }
        }
        self.strip(entity, Row::Material, Origin::Script);
        self.strip(entity, Row::Body, Origin::Script);
        self.restyle(entity);
    }
}
