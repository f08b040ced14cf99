//! The property table, and the types that describe its entries.

mod column;
mod declare;
mod enums;
mod hooks;
mod rules;
mod sets;
mod table;
mod types;
mod value;
mod written;

pub use enums::{
    AccessibleRole, Align, Axis, BlendMode, ColliderShape, Curve, Ease, FillMode, Justify,
    LayoutDirection, ResampleMode, ScaleType, Shape, SizeMode, SurfaceFace, TextOverflow,
    TextXAlignment, TextYAlignment, TrackAxis,
};
pub use rules::AssetKind;
pub(crate) use rules::Writer;
use rules::{ComponentRules, PropertyRules};
pub(crate) use sets::SignalSet;
pub use sets::{ComponentSet, PropertySet};
pub(crate) use table::Components;
pub use table::{Component, Property, components};
pub use types::Type;
pub(crate) use value::Stored;
pub use value::{TextSpan, Value};
pub(crate) use written::Written;

use crate::kind::Kind;

bitflags::bitflags! {
    /// Dirty flags: the derived data that a change invalidates.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct Invalidates: u32 {
        /// Whether and where the subtree is in the UI.
        const TREE = 1;
        /// The node's order among its siblings.
        const ORDER = 1 << 1;
        const LAYOUT = 1 << 2;
        /// Text shaping.
        const TEXT = 1 << 3;
        /// How the node itself is drawn.
        const PAINT = 1 << 4;
        /// How the whole subtree is drawn and hit-tested.
        const VIEW = 1 << 5;
        /// Hit testing and focusability.
        const HIT = 1 << 6;
        /// The resolved style of the node or its subtree. The world restyles immediately.
        const STYLE = 1 << 7;
        /// Where a part or a sprite is, or which way it faces.
        const POSE = 1 << 8;
        /// A part's shape, or how rays and bodies treat it.
        const COLLIDER = 1 << 9;
        /// How a part is drawn.
        const MATERIAL = 1 << 10;
        /// Which cell of its sheet a sprite shows.
        const CELL = 1 << 11;
        /// How fast a sprite moves or turns.
        const VELOCITY = 1 << 12;
        /// What a sprite or a model plays.
        const ANIMATION = 1 << 13;
        /// A tile map's cells.
        const TILES = 1 << 14;
        /// Where a client draws a sprite that the server moves.
        const DRAWN_POSE = 1 << 15;
        /// A node's `Position` or `Size`, which are written far more often than the rest of its `LAYOUT`.
        const BOX = 1 << 16;
    }
}

/// Where a property's value lives.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Access {
    /// The value is a field of the component.
    Field(Component),
    /// The value is `when` while the component is attached, and the opposite while it is not.
    Presence { component: Component, when: bool },
    /// The value references another entity, and is changed through a dedicated `World` method.
    Link,
    /// The value is not stored: it is read from and written to another property, in other terms.
    Converted,
    /// The value is not stored: either side derives it from other state.
    Derived,
    /// The value is not stored: a client's UI passes compute it.
    Computed,
}

pub(crate) struct PropertyInfo {
    name: &'static str,
    doc: &'static str,
    ty: Type,
    access: Access,
    invalidates: Invalidates,
    rules: PropertyRules,
}

pub(crate) struct ComponentInfo {
    name: &'static str,
    kind: Option<Kind>,
    properties: &'static [Property],
    rules: ComponentRules,
}

/// For each script-visible property, the property of the same name in each kind. A provisional property
/// also fills the [`Kind::Undecided`] slot.
static BY_KIND: [[Option<Property>; Kind::COUNT]; Property::ALL.len()] = {
    let mut table = [[None; Kind::COUNT]; Property::ALL.len()];
    let mut index = 0;

    while index < table.len() {
        let (property, info) = (Property::ALL[index], &table::PROPERTIES[index]);
        let name = match info.rules.named_as {
            Some(other) => other as usize,
            None => index,
        };

        if let Access::Field(component) | Access::Presence { component, .. } = info.access
            && let Some(kind) = table::COMPONENTS[component as usize].kind
        {
            assert!(
                table[name][kind as usize].is_none(),
                "a kind has one name twice"
            );
            table[name][kind as usize] = Some(property);
        }
        if info.rules.is_provisional.is_some() {
            table[name][Kind::Undecided as usize] = Some(property);
        }
        index += 1;
    }
    table
};

impl Property {
    #[inline]
    fn info(self) -> &'static PropertyInfo {
        &table::PROPERTIES[self as usize]
    }

    /// Looks up a property by name. A name that several kinds share gives the canonical one, which
    /// [`crate::World`] then resolves for an entity's own kind.
    pub fn named(name: &str) -> Option<Self> {
        Self::ALL
            .iter()
            .find(|p| p.name() == name)
            .map(|found| found.by_name())
    }

    pub fn name(self) -> &'static str {
        self.by_name().info().name
    }

    /// The canonical property for this property's name, as [`Self::named`] returns.
    #[inline]
    pub(crate) fn by_name(self) -> Self {
        self.rules().named_as.unwrap_or(self)
    }

    /// The property of this name for that kind of entity. `None` if the kind has none of its own.
    #[inline]
    pub fn for_kind(self, kind: Kind) -> Option<Self> {
        BY_KIND[self as usize][kind as usize]
    }

    /// The properties of this name that a value's type can choose between: a node's and a part's.
    pub(crate) fn namesakes(self) -> impl Iterator<Item = Self> {
        BY_KIND[self as usize]
            .into_iter()
            .take(Kind::Part as usize + 1)
            .flatten()
    }

    /// Whether no script may write the property.
    pub fn is_read_only(self) -> bool {
        matches!(self.rules().writer, rules::Writer::Engine)
            || matches!(self.access(), Access::Derived | Access::Computed)
    }

    /// The kind of file that the property names, if it names one.
    pub fn asset(self) -> Option<AssetKind> {
        self.rules().asset
    }

    #[inline]
    pub(crate) fn rules(self) -> &'static PropertyRules {
        &self.info().rules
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
            Access::Link | Access::Converted | Access::Derived | Access::Computed => None,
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
            .filter(|component| component.kind().is_some() && component.whole() == *component)
    }

    pub fn name(self) -> &'static str {
        self.whole().info().name
    }

    /// The script-visible component that this one is part of. Nearly always itself.
    pub fn whole(self) -> Self {
        self.rules().part_of.unwrap_or(self)
    }

    /// All the components that share this one's script-visible name, and are added and removed together.
    pub fn group(self) -> impl Iterator<Item = Self> {
        Self::ALL
            .iter()
            .copied()
            .filter(move |other| other.whole() == self.whole())
    }

    #[inline]
    pub(crate) fn rules(self) -> &'static ComponentRules {
        &self.info().rules
    }

    /// The kind of entity that can have the component, or `None` if any kind can.
    #[inline]
    pub fn kind(self) -> Option<Kind> {
        self.info().kind
    }

    pub fn properties(self) -> &'static [Property] {
        self.info().properties
    }

    /// The boolean property that tracks the component's presence, and its value while attached.
    pub(crate) fn presence(self) -> Option<(Property, bool)> {
        let first = *self.properties().first()?;

        match first.access() {
            Access::Presence { when, .. } => Some((first, when)),
            _ => None,
        }
    }

    /// Whether this is a marker component: it has no fields, only a presence property.
    #[inline]
    pub(crate) fn is_marker(self) -> bool {
        self.properties().len() == 1 && self.presence().is_some()
    }

    /// The component that is mutually exclusive with this one.
    #[inline]
    pub(crate) fn conflicting(self) -> Option<Self> {
        self.rules().conflicts_with
    }

    /// The dirty flags that attaching or removing the component sets.
    pub(crate) fn invalidates(self) -> Invalidates {
        let of_properties: Invalidates =
            self.properties().iter().map(|p| p.invalidates()).collect();
        of_properties | self.rules().invalidates
    }
}
