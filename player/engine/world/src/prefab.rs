//! The built-in prefabs.

use serde::{Deserialize, Serialize};

use crate::kind::Kind;
use crate::property::{Property, Row, SizeMode, Value};
use crate::spelling::{did_you_mean, one_of};
use crate::{Entity, Refusal, World, refuse};

/// What an entity was made as.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Prefab {
    Part,
    Folder,
    ScreenGui,
    Frame,
    ScrollingFrame,
    TextLabel,
    ImageLabel,

    Screen,
    Overlay,
    World,
    Players,
    Player,
}

impl Prefab {
    /// Those that a script can spawn.
    pub const BUILT_IN: &[Self] = &[
        Self::Part,
        Self::Folder,
        Self::ScreenGui,
        Self::Frame,
        Self::ScrollingFrame,
        Self::TextLabel,
        Self::ImageLabel,
    ];

    /// Those that every world has exactly one of.
    pub(crate) const FIXTURES: [Self; 4] =
        [Self::Screen, Self::Overlay, Self::World, Self::Players];

    pub fn named(name: &str) -> Result<Self, Refusal> {
        if let Some(&prefab) = Self::BUILT_IN.iter().find(|prefab| prefab.name() == name) {
            return Ok(prefab);
        }

        let names: Vec<_> = Self::BUILT_IN.iter().map(|prefab| prefab.name()).collect();
        match did_you_mean(name, names.iter().copied()) {
            hint if hint.is_empty() => refuse!("no prefab {name:.40}; use {}", one_of(&names)),
            hint => refuse!("no prefab {name}{hint}"),
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Part => "Part",
            Self::Folder => "Folder",
            Self::ScreenGui => "ScreenGui",
            Self::Frame => "Frame",
            Self::ScrollingFrame => "ScrollingFrame",
            Self::TextLabel => "TextLabel",
            Self::ImageLabel => "ImageLabel",
            Self::Screen => "screen",
            Self::Overlay => "Overlay",
            Self::World => "World",
            Self::Players => "Players",
            Self::Player => "Player",
        }
    }

    /// Whether only the engine makes, moves and destroys it.
    pub(crate) fn is_engines(self) -> bool {
        self == Self::Player || Self::FIXTURES.contains(&self)
    }

    pub(crate) fn kind(self) -> Kind {
        match self {
            Self::Part => Kind::Undecided,
            Self::Folder | Self::Overlay | Self::Players | Self::Player => Kind::Container,
            Self::World => Kind::World,
            _ => Kind::Gui,
        }
    }

    pub(crate) fn rows(self) -> &'static [Row] {
        use Row::*;

        match self {
            Self::ScreenGui | Self::Screen => &[UIRect, UIRoot],
            Self::Frame => &[UIRect, UIFrame],
            Self::ScrollingFrame => &[UIRect, UIFrame, UIScrollingFrame, UIClips],
            Self::TextLabel => &[UIRect, UITextSource, UITextStyle],
            Self::ImageLabel => &[UIRect, UIImage],
            _ => &[],
        }
    }
}

impl World {
    /// The value of a property that is not written directly: its prefab's, else its default.
    pub(crate) fn fallback(&self, entity: Entity, property: Property) -> Option<Value> {
        let node = self.node(entity)?;

        match (property, property.access()) {
            (Property::Name, _) => Some(Value::String(node.prefab.name().into())),
            (Property::SizeModeX | Property::SizeModeY, _)
                if node.prefab == Prefab::TextLabel && !node.written.contains(Property::Size) =>
            {
                Some(Value::Enum(SizeMode::Fit as u8))
            }
            (_, crate::Access::Presence { row, when }) => {
                Some(Value::Bool(node.prefab.rows().contains(&row) == when))
            }
            _ => property.default_value(),
        }
    }

    /// Brings up to date the size modes, whose fallback depends on whether `Size` is written.
    pub(crate) fn restyle(&mut self, entity: Entity) {
        if self.prefab(entity) != Some(Prefab::TextLabel)
            || !self.rows(entity).contains(Row::UIRect)
        {
            return;
        }

        for property in [Property::SizeModeX, Property::SizeModeY] {
            if let Some(value) = self.fallback(entity, property) {
                self.commit(entity, property, value, crate::Origin::Style);
            }
        }
    }
}
