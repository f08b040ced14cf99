//! The property table, and the types that describe its entries.

mod declare;
mod enums;
mod sets;
mod table;
mod types;
mod value;

pub use enums::{
    Align, Axis, Justify, ResampleMode, ScaleType, Shape, SizeMode, TextOverflow, TextXAlignment,
    TextYAlignment, TrackAxis,
};
pub use sets::{ComponentSet, PropertySet};
pub(crate) use table::Components;
pub use table::{Component, Property, components};
pub use types::Type;
pub use value::{TextSpan, Value};

use crate::kind::Kind;

bitflags::bitflags! {
    /// The work that a change leaves for the UI passes.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct Invalidates: u8 {
        /// Whether and where the subtree is in the UI.
        const TREE = 1;
        /// The node's place among its siblings.
        const ORDER = 1 << 1;
        const LAYOUT = 1 << 2;
        /// How the text is shaped.
        const TEXT = 1 << 3;
        /// How the node itself is drawn.
        const PAINT = 1 << 4;
        /// How the whole subtree is drawn and hit.
        const VIEW = 1 << 5;
        /// What the pointer hits, and what may have focus.
        const HIT = 1 << 6;
        /// Which look the node or its subtree has. The world sees to this at once.
        const STYLE = 1 << 7;
    }
}

/// Where a property's value lives.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Access {
    /// In a field of the component.
    Field(Component),
    /// It is `when` while the component is attached, and the opposite while it is not.
    Presence { component: Component, when: bool },
    /// It names another entity, and the world has a method to change it.
    Link,
    /// Nowhere: it is worked out from other properties, on either side.
    Derived,
    /// Nowhere: a client's passes work it out.
    Computed,
}

pub(crate) struct PropertyInfo {
    name: &'static str,
    doc: &'static str,
    ty: Type,
    access: Access,
    invalidates: Invalidates,
}

pub(crate) struct ComponentInfo {
    name: &'static str,
    kind: Option<Kind>,
    properties: &'static [Property],
}

impl Property {
    #[inline]
    fn info(self) -> &'static PropertyInfo {
        &table::PROPERTIES[self as usize]
    }

    /// A name that two share means the Gui one; [`crate::World::set`] turns it to a part's.
    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|p| p.name() == name)
    }

    pub fn name(self) -> &'static str {
        crate::kind::gui_twin(self).info().name
    }

    pub fn doc(self) -> &'static str {
        self.info().doc.trim()
    }

    #[inline]
    pub fn ty(self) -> &'static Type {
        &self.info().ty
    }

    #[inline]
    pub fn access(self) -> Access {
        self.info().access
    }

    #[inline]
    pub(crate) fn invalidates(self) -> Invalidates {
        self.info().invalidates
    }

    #[inline]
    pub fn component(self) -> Option<Component> {
        match self.access() {
            Access::Field(component) | Access::Presence { component, .. } => Some(component),
            Access::Link | Access::Derived | Access::Computed => None,
        }
    }
}

impl Component {
    #[inline]
    fn info(self) -> &'static ComponentInfo {
        &table::COMPONENTS[self as usize]
    }

    /// The components that scripts can add and remove.
    pub fn public() -> impl Iterator<Item = Self> {
        Self::ALL
            .iter()
            .copied()
            .filter(|component| component.kind().is_some())
    }

    pub fn name(self) -> &'static str {
        self.info().name
    }

    /// The kind of entity that can have it; none when any can.
    #[inline]
    pub fn kind(self) -> Option<Kind> {
        self.info().kind
    }

    pub fn properties(self) -> &'static [Property] {
        self.info().properties
    }

    /// The property that says whether it is attached, and its value when it is.
    pub(crate) fn presence(self) -> Option<(Property, bool)> {
        let first = *self.properties().first()?;

        match first.access() {
            Access::Presence { when, .. } => Some((first, when)),
            _ => None,
        }
    }

    /// Whether it holds nothing, and only stands for a property.
    #[inline]
    pub(crate) fn is_switch(self) -> bool {
        self.properties().len() == 1 && self.presence().is_some()
    }

    /// The component that cannot share an entity with it.
    #[inline]
    pub(crate) fn conflicting(self) -> Option<Self> {
        match self {
            Self::UIListLayout => Some(Self::UIGridLayout),
            Self::UIGridLayout => Some(Self::UIListLayout),
            _ => None,
        }
    }

    /// What attaching or removing it leaves to do.
    pub(crate) fn invalidates(self) -> Invalidates {
        let of_properties = self.properties().iter().map(|p| p.invalidates()).collect();

        match self {
            Self::UIRect | Self::UISurface | Self::UIBillboard => Invalidates::TREE,
            Self::UIScrollingFrame => Invalidates::LAYOUT | of_properties,
            Self::UITextInput
            | Self::UIDropdown
            | Self::UIToggle
            | Self::UICheckbox
            | Self::UISlider => Invalidates::TEXT | Invalidates::HIT | of_properties,
            _ => of_properties,
        }
    }
}
