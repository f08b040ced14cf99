//! The rules that the property table can give to one property or one component.

use super::{Component, Invalidates, Property, Value};
use crate::{Entity, GameError, Origin, Prefab, World};

/// The kind of file that a property names.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AssetKind {
    Image,
    Font,
    Mesh,
    Shader,
    Map,
}

type Read = fn(&World, Entity, Value) -> Value;
type Check = fn(&World, &Value) -> Result<(), GameError>;
type OnWrite = fn(&mut World, Entity, Origin);
type OnChange = fn(&mut World, Entity, Value);

/// Whose scripts may write a property.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Writer {
    AnySide,
    Server,
    /// No script's. The server's engine writes it, and it replicates.
    Engine,
}

pub(crate) struct PropertyRules {
    pub writer: Writer,
    pub named_as: Option<Property>,
    pub asset: Option<AssetKind>,
    pub is_styled: bool,
    pub restyles_when_written: bool,
    /// Whether a write must call `check`, `on_write` or `on_change`.
    pub has_write_hooks: bool,
    pub is_provisional: Option<fn(&Value) -> bool>,
    pub read: Option<Read>,
    pub check: Option<Check>,
    pub on_write: Option<OnWrite>,
    pub on_change: Option<OnChange>,
}

impl PropertyRules {
    pub(super) const NONE: Self = Self {
        writer: Writer::AnySide,
        named_as: None,
        asset: None,
        is_styled: true,
        restyles_when_written: false,
        has_write_hooks: false,
        is_provisional: None,
        read: None,
        check: None,
        on_write: None,
        on_change: None,
    };

    /// Scripts know the property by the name of `other`, which belongs to another kind of entity.
    pub(super) const fn named_as(mut self, other: Property) -> Self {
        self.named_as = Some(other);
        self
    }

    pub(super) const fn written_by(mut self, writer: Writer) -> Self {
        (self.writer, self.has_write_hooks, self.is_styled) = (writer, true, false);
        self
    }

    /// The value is the path or ID of an asset file.
    pub(super) const fn asset(mut self, kind: AssetKind) -> Self {
        self.asset = Some(kind);
        self
    }

    /// No style may set the property, because it picks a style or a state, or the player changes it.
    pub(super) const fn unstyled(mut self) -> Self {
        self.is_styled = false;
        self
    }

    /// The entity's style depends on whether the property has been written, whatever its value.
    pub(super) const fn restyles_when_written(mut self) -> Self {
        self.restyles_when_written = true;
        self
    }

    /// A value that passes `test` suits another kind too, so writing it to an undecided entity stores it
    /// provisionally and does not decide the kind.
    pub(super) const fn provisional_if(mut self, test: fn(&Value) -> bool) -> Self {
        self.is_provisional = Some(test);
        self
    }

    /// Converts the stored value to the one that scripts read, for example by clamping it.
    pub(super) const fn reads_as(mut self, read: Read) -> Self {
        self.read = Some(read);
        self
    }

    /// Adds a check that can reject a value which the property's type accepts.
    pub(super) const fn checked_by(mut self, check: Check) -> Self {
        (self.check, self.has_write_hooks) = (Some(check), true);
        self
    }

    /// Runs `hook` after every write, even one that changes nothing.
    pub(super) const fn on_write(mut self, hook: OnWrite) -> Self {
        (self.on_write, self.has_write_hooks) = (Some(hook), true);
        self
    }

    /// Runs `hook` after the value has changed, passing the old value.
    pub(super) const fn on_change(mut self, hook: OnChange) -> Self {
        (self.on_change, self.has_write_hooks) = (Some(hook), true);
        self
    }
}

pub(crate) struct ComponentRules {
    pub invalidates: Invalidates,
    pub takes_input: bool,
    pub conflicts_with: Option<Component>,
    pub brings: Option<Component>,
    pub part_of: Option<Component>,
    pub prefabs: &'static [Prefab],
}

impl ComponentRules {
    pub(super) const NONE: Self = Self {
        invalidates: Invalidates::empty(),
        takes_input: false,
        conflicts_with: None,
        brings: None,
        part_of: None,
        prefabs: &[],
    };

    /// Dirty flags that attaching or removing the component sets, besides those of its properties.
    pub(super) const fn invalidates(mut self, stale: Invalidates) -> Self {
        self.invalidates = self.invalidates.union(stale);
        self
    }

    /// A node with the component receives pointer input, and can have focus.
    pub(super) const fn takes_input(mut self) -> Self {
        self.takes_input = true;
        self
    }

    /// The component takes input, and may change how its node's text is laid out.
    pub(super) const fn control(self) -> Self {
        self.takes_input()
            .invalidates(Invalidates::TEXT.union(Invalidates::HIT))
    }

    /// Only an entity of one of these prefabs can have the component.
    pub(super) const fn only_for(mut self, prefabs: &'static [Prefab]) -> Self {
        self.prefabs = prefabs;
        self
    }

    /// No entity may have both components.
    pub(super) const fn conflicts_with(mut self, other: Component) -> Self {
        self.conflicts_with = Some(other);
        self
    }

    /// A script that attaches the component attaches `other` too.
    pub(super) const fn brings(mut self, other: Component) -> Self {
        self.brings = Some(other);
        self
    }

    /// Scripts cannot name the component: they add and remove it with `whole`. A prefab can still have
    /// it alone.
    pub(super) const fn part_of(mut self, whole: Component) -> Self {
        self.part_of = Some(whole);
        self
    }
}
