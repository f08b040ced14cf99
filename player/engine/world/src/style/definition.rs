//! What an author declares: styles, their states, and themes.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::{Component, GameError, Kind, Property, Type, Value, bail};

bitflags::bitflags! {
    /// A node's style states, from the lowest priority to the highest.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub struct States: u8 {
        const ON = 1;
        const FOCUSED = 1 << 1;
        const HOVERED = 1 << 2;
        const PRESSED = 1 << 3;
        const DRAGGED = 1 << 4;
        const DISABLED = 1 << 5;
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Style {
    pub extends: Option<Arc<str>>,
    pub base: Block,
    /// The overrides for each state, in the order of [`Self::STATE_NAMES`].
    pub states: [Block; 6],
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Block {
    pub(super) values: Vec<(Property, Value)>,
    /// Mixes the background and track colours towards white or, if negative, black.
    pub(super) shade: Option<f32>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Theme {
    pub base: ThemeBase,
    pub styles: BTreeMap<Arc<str>, Style>,
}

/// A built-in theme, which every other starts from.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum ThemeBase {
    #[default]
    Dark,
    Light,
    Pixel,
}

impl ThemeBase {
    pub(super) const NAMES: [&str; 3] = ["dark", "light", "pixel"];

    pub fn named(name: &str) -> Option<Self> {
        [Self::Dark, Self::Light, Self::Pixel]
            .into_iter()
            .find(|base| base.name() == name)
    }

    pub fn name(self) -> &'static str {
        Self::NAMES[self as usize]
    }
}

/// A change to a world's styles. The server's edits replicate to every client.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum StyleEdit {
    Define(Arc<str>, Box<Style>),
    DefineTheme(Arc<str>, Theme),
    /// Selects the default theme, for nodes that neither set nor inherit one.
    Select(Arc<str>),
    Remove(Arc<str>),
    RemoveTheme(Arc<str>),
}

impl Style {
    /// The states' field names, in the order of the bits of [`States`].
    pub const STATE_NAMES: [&str; 6] = [
        "WhenOn",
        "WhenFocused",
        "WhenHovered",
        "WhenPressed",
        "WhenDragged",
        "WhenDisabled",
    ];

    /// The error message for a style field that is not a property.
    pub fn explain_field(name: &str) -> String {
        if name == "Extends" || Self::STATE_NAMES.contains(&name) {
            return format!("a state cannot hold {name}");
        }

        let properties = Property::ALL.iter().map(|property| property.name());
        let names = properties
            .chain(Self::STATE_NAMES)
            .chain(["Extends", "Shade"]);
        format!("no property {name:.64}{}", crate::did_you_mean(name, names))
    }

    /// Revalidates a style, which may have come from the network.
    pub(super) fn check(&self) -> Result<(), GameError> {
        for block in self.states.iter().chain([&self.base]) {
            let mut checked = Block::default();
            for (property, value) in &block.values {
                checked.set(*property, value.clone())?;
            }
            block
                .shade
                .map(|shade| checked.set_shade(shade))
                .transpose()?;

            if checked != *block {
                bail!("a style's values are not in their stored form");
            }
        }
        Ok(())
    }
}

impl Block {
    pub fn values(&self) -> &[(Property, Value)] {
        &self.values
    }

    pub fn shade(&self) -> Option<f32> {
        self.shade
    }

    pub fn set(&mut self, property: Property, value: Value) -> Result<(), GameError> {
        if !can_be_styled(property) {
            bail!(
                "{} cannot be set by a style; write it on the node",
                property.name()
            );
        }

        let conflicting = property.component().and_then(Component::conflicting);
        if self
            .values
            .iter()
            .any(|(other, _)| other.component() == conflicting)
        {
            bail!("a style takes a list or a grid, never both");
        }

        let value = property.accept(value)?;
        self.values.retain(|&(other, _)| other != property);
        self.values.push((property, value));
        Ok(())
    }

    pub fn set_shade(&mut self, shade: f32) -> Result<(), GameError> {
        if !(-1.0..=1.0).contains(&shade) {
            bail!("Shade takes a number from -1 to 1, got {shade}");
        }
        self.shade = Some(shade);
        Ok(())
    }
}

fn can_be_styled(property: Property) -> bool {
    property.rules().is_styled
        && property.component().and_then(Component::kind) == Some(Kind::Gui)
        && *property.ty() != Type::Entity
}
