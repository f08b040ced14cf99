//! The kinds of entity. Each has its own properties, and one name may mean a different property in each.

use serde::{Deserialize, Serialize};

use crate::journal::Aspects;
use crate::node::Node;
use crate::property::{Component, Invalidates, Property, Value};
use crate::space::MAX_PART_DEPTH;
use crate::{Entity, GameError, Origin, World, bail};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Kind {
    /// A bare `Instance.new()`, until a write or a parent decides its kind.
    Undecided,
    /// A node of the UI.
    Gui,
    /// Something in the 3D world.
    Part,
    /// Something in the 2D world: a sprite, a tile map, an emitter or a camera.
    Sprite,
    /// Ties its parent to something else.
    Joint,
    /// Holds other entities, and has only the properties that every entity has.
    Container,
}

impl Kind {
    pub(crate) const COUNT: usize = Self::Container as usize + 1;

    /// The components that an undecided entity gains on becoming this kind. The first holds its position.
    pub(crate) fn base_components(self) -> &'static [Component] {
        match self {
            Self::Gui => &[Component::UIRect],
            Self::Part => &[Component::Transform, Component::Body],
            Self::Sprite => &[Component::Transform2D],
            Self::Undecided | Self::Joint | Self::Container => &[],
        }
    }
}

impl Node {
    /// Resolves `named` to this entity's property of that name, for a read or a write of nil.
    #[inline]
    pub(crate) fn property_to_read(&self, named: Property) -> Result<Property, GameError> {
        match (self.kind, named.for_kind(self.kind), named.component()) {
            (Kind::Undecided, Some(provisional), _) if !self.written.contains(provisional) => {
                Ok(named)
            }
            (_, Some(own), _) => Ok(own),
            (Kind::Part | Kind::Sprite | Kind::Joint, None, Some(component)) => {
                self.check_can_have(component).map(|()| named)
            }
            _ => Ok(named),
        }
    }

    /// Resolves `named` for a write of `value`. If the value's type suits only another kind's property
    /// of that name, returns that property; the write then decides the entity's kind or is rejected.
    #[inline]
    pub(crate) fn property_to_write(&self, named: Property, value: &Value) -> Property {
        let own = named.for_kind(self.kind).unwrap_or(named);

        match own.ty().suits(value) || matches!(self.kind, Kind::Sprite | Kind::Joint) {
            true => own,
            false => named
                .namesakes()
                .find(|other| other.ty().suits(value))
                .unwrap_or(own),
        }
    }

    /// Checks that the entity can have `component`.
    #[inline]
    pub(crate) fn check_can_have(&self, component: Component) -> Result<(), GameError> {
        if component.kind().is_some_and(|kind| kind != self.kind) {
            match (self.kind, component.kind()) {
                (Kind::Undecided, _) => {}
                (Kind::Sprite, Some(Kind::Gui)) => {
                    bail!(
                        "a sprite has no Gui properties; it has Color and Transparency, and text goes in a BillboardGui under it"
                    )
                }

                (Kind::Joint, _) => bail!("a joint has only a joint's properties"),
                (Kind::Gui | Kind::Part | Kind::Sprite, Some(Kind::Joint)) => {
                    bail!("only a joint, such as a Hinge, has that property")
                }
                (Kind::Gui | Kind::Part, Some(Kind::Sprite)) => {
                    bail!("only the entities of the 2D world, such as a Sprite, have that property")
                }
                (Kind::Sprite, _) => bail!("a sprite has no 3D properties"),
                (Kind::Part, _) => bail!("a world entity has no Gui properties"),
                (Kind::Gui, _) => bail!(
                    "a Gui entity has no 3D properties; its Position and Size take a UDim2 or a Vector2"
                ),
                (Kind::Container, _) => bail!(
                    "a {} only holds other entities, and has no Gui or 3D properties",
                    self.prefab.name()
                ),
            }
        }

        if let prefabs @ [_, ..] = component.rules().prefabs
            && !prefabs.contains(&self.prefab)
        {
            let mut names: Vec<_> = prefabs.iter().map(|prefab| prefab.name()).collect();
            names.dedup();
            bail!(
                "only a {} has that property{}",
                names.join(" or a "),
                if component == Component::Model {
                    "; a part has Size"
                } else {
                    ""
                }
            );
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
    /// The stored property that an unstored one's name means for this entity, as `Camera` does for a viewport.
    pub fn stored_namesake(&self, entity: Entity, named: Property) -> Option<Property> {
        let own = named.for_kind(self.kind(entity)?)?;

        self.components(entity)
            .contains(own.component()?)
            .then_some(own)
    }

    /// Gives `kind` to `entity`, if undecided, and to its undecided descendants. All but `Gui`
    /// propagate through folders.
    pub(crate) fn decide(&mut self, entity: Entity, kind: Kind) {
        if kind.base_components().is_empty() {
            return;
        }

        let (mut pending, mut next) = (Vec::new(), Some(entity));
        while let Some(entity) = next {
            match self.kind(entity) {
                Some(Kind::Undecided) => {
                    self.become_kind(entity, kind);
                    pending.extend(self.children(entity));
                }
                Some(Kind::Container) if kind != Kind::Gui => pending.extend(self.children(entity)),
                _ => {}
            }
            next = pending.pop();
        }
    }

    /// Decides the kind of a newly parented entity from its ancestors.
    pub(crate) fn infer_kind_from_parent(&mut self, entity: Entity) {
        let kinds = self
            .ancestors(entity)
            .take(MAX_PART_DEPTH)
            .filter_map(|ancestor| self.kind(ancestor));

        let nearest = kinds.enumerate().find(|&(_, kind)| kind != Kind::Container);
        if let Some((0, kind) | (_, kind @ (Kind::Part | Kind::Sprite))) = nearest {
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

        for &component in kind.base_components() {
            self.attach(entity, component);
        }

        // Provisional values move to the new kind's properties of the same names.
        for provisional in written.iter() {
            if let Some(own) = provisional
                .by_name()
                .for_kind(kind)
                .filter(|&own| own != provisional)
                && let Some(Ok(value)) = self
                    .stored(entity, provisional)
                    .map(|value| own.accept(value))
            {
                self.commit(entity, own, value, Origin::Script);
            }
        }

        self.detach_other_kinds(entity, kind, Origin::Script);
        self.restyle(entity);
    }

    pub(crate) fn detach_other_kinds(&mut self, entity: Entity, kind: Kind, origin: Origin) {
        for component in self.components(entity).iter() {
            if component.kind().is_some_and(|other| other != kind) {
                self.detach(entity, component, origin);
            }
        }
    }
}
