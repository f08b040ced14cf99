//! The built-in prefabs.

use serde::{Deserialize, Serialize};

use crate::kind::Kind;
use crate::property::{Component, Property, Value};
use crate::{Entity, World};

/// What an entity was made as.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Prefab {
    Part,
    Folder,
    ScreenGui,
    Frame,
    ScrollingFrame,
    TextLabel,
    ImageLabel,
    TextButton,
    ImageButton,
    TextBox,
    Toggle,
    Checkbox,
    Slider,
    Dropdown,
    ProgressBar,
    SurfaceGui,
    BillboardGui,
    Character,
    SpawnLocation,
    Screen,
    Overlay,
    World,
    Players,
    Player,
    Camera,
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
        Self::TextButton,
        Self::ImageButton,
        Self::TextBox,
        Self::Toggle,
        Self::Checkbox,
        Self::Slider,
        Self::Dropdown,
        Self::ProgressBar,
        Self::SurfaceGui,
        Self::BillboardGui,
        Self::Character,
        Self::SpawnLocation,
    ];

    pub(crate) const CONTROLS: &[Self] = Self::BUILT_IN
        .split_at(Self::SurfaceGui as usize)
        .0
        .split_at(Self::TextButton as usize)
        .1;

    /// Those that every world has exactly one of.
    pub(crate) const FIXTURES: [Self; 4] =
        [Self::Screen, Self::Overlay, Self::World, Self::Players];

    pub fn built_in(name: &str) -> Option<Self> {
        Self::BUILT_IN
            .iter()
            .copied()
            .find(|prefab| prefab.name() == name)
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
            Self::TextButton => "TextButton",
            Self::ImageButton => "ImageButton",
            Self::TextBox => "TextBox",
            Self::Toggle => "Toggle",
            Self::Checkbox => "Checkbox",
            Self::Slider => "Slider",
            Self::Dropdown => "Dropdown",
            Self::ProgressBar => "ProgressBar",
            Self::SurfaceGui => "SurfaceGui",
            Self::BillboardGui => "BillboardGui",
            Self::Character => "Character",
            Self::SpawnLocation => "SpawnLocation",
            Self::Camera => "Camera",
            Self::Screen => "screen",
            Self::Overlay => "Overlay",
            Self::World => "World",
            Self::Players => "Players",
            Self::Player => "Player",
        }
    }

    /// Whether only the engine makes, moves and destroys it.
    pub(crate) fn is_engines(self) -> bool {
        matches!(self, Self::Player | Self::Camera) || Self::FIXTURES.contains(&self)
    }

    pub(crate) fn kind(self) -> Kind {
        match self {
            Self::Part => Kind::Undecided,
            Self::Folder | Self::Overlay | Self::Players | Self::Player => Kind::Container,
            Self::World | Self::Character | Self::SpawnLocation | Self::Camera => Kind::World,
            _ => Kind::Gui,
        }
    }

    pub(crate) fn components(self) -> &'static [Component] {
        use Component::*;

        match self {
            Self::ScreenGui | Self::Screen => &[UIRect, UIRoot],
            Self::Frame => &[UIRect, UIFrame],
            Self::ScrollingFrame => &[UIRect, UIFrame, UIScrollingFrame, UIClips],
            Self::TextLabel => &[UIRect, UITextSource, UITextStyle],
            Self::ImageLabel => &[UIRect, UIImage],
            Self::TextButton => &[UIRect, UIFrame, UITextSource, UITextStyle, UIClickable],
            Self::ImageButton => &[UIRect, UIImage, UIClickable],
            Self::TextBox => &[UIRect, UIFrame, UITextSource, UITextStyle, UITextInput],
            Self::Toggle => &[UIRect, UIToggle],
            Self::Checkbox => &[UIRect, UIToggle, UICheckbox],
            Self::Slider => &[UIRect, UISlider],
            Self::Dropdown => &[UIRect, UIFrame, UITextSource, UITextStyle, UIDropdown],
            Self::ProgressBar => &[UIRect, UIProgressBar],
            Self::SurfaceGui => &[UIRect, UIRoot, UISurface],
            Self::BillboardGui => &[UIRect, UIRoot, UISurface, UIBillboard],
            Self::Character => &[Body, Humanoid],
            Self::SpawnLocation => &[Body],
            Self::Camera => &[Body, Lens],
            _ => &[],
        }
    }
}

impl World {
    /// The value of a property that is not written directly: its look's, else its default.
    pub(crate) fn fallback(&self, entity: Entity, property: Property) -> Option<Value> {
        let node = self.node(entity)?;

        if let Some(value) = node
            .styling
            .look
            .as_ref()
            .and_then(|look| look.values.get(&property))
        {
            return Some(value.clone());
        }

        match (property, property.access()) {
            (Property::Name, _) => Some(Value::String(node.prefab.name().into())),

            (_, crate::Access::Presence { component, when }) => Some(Value::Bool(
                node.prefab.components().contains(&component) == when,
            )),
            _ => property.default_value(),
        }
    }
}
