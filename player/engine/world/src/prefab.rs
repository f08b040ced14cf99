//! The built-in prefabs.

use serde::{Deserialize, Serialize};

use crate::kind::Kind;
use crate::property::{Component, Property, Value};
use crate::{Entity, World};

/// Each line is a prefab's name, its kind, and the components that it starts with.
macro_rules! prefabs {
    (
        for scripts { $($Public:ident: $public_kind:ident [$($public_component:ident),*];)* }
        for the engine { $($Own:ident as $name:literal: $own_kind:ident [$($own_component:ident),*];)* }
    ) => {
        /// The built-in prefab that an entity was spawned from.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
        pub enum Prefab {
            $($Public,)*
            $($Own,)*
        }

        impl Prefab {
            /// The prefabs that a script can spawn.
            pub const BUILT_IN: &[Self] = &[$(Self::$Public),*];

            pub(crate) const COUNT: usize = [$(Self::$Public,)* $(Self::$Own,)*].len();

            pub fn name(self) -> &'static str {
                match self {
                    $(Self::$Public => stringify!($Public),)*
                    $(Self::$Own => $name,)*
                }
            }

            pub(crate) fn kind(self) -> Kind {
                match self {
                    $(Self::$Public => Kind::$public_kind,)*
                    $(Self::$Own => Kind::$own_kind,)*
                }
            }

            pub(crate) fn components(self) -> &'static [Component] {
                match self {
                    $(Self::$Public => &[$(Component::$public_component),*],)*
                    $(Self::$Own => &[$(Component::$own_component),*],)*
                }
            }
        }
    };
}

prefabs! {
    for scripts {
        Part: Undecided [];
        Folder: Container [];
        ScreenGui: Gui [UIRect, UIRoot];
        Frame: Gui [UIRect, UIFrame];
        ScrollingFrame: Gui [UIRect, UIFrame, UIScrollingFrame, UIClips];
        TextLabel: Gui [UIRect, UITextSource, UITextStyle];
        ImageLabel: Gui [UIRect, UIImage];
        TextButton: Gui [UIRect, UIFrame, UITextSource, UITextStyle, UIClickable];
        ImageButton: Gui [UIRect, UIImage, UIClickable];
        TextBox: Gui [UIRect, UIFrame, UITextSource, UITextStyle, UITextInput];
        Toggle: Gui [UIRect, UIToggle];
        Checkbox: Gui [UIRect, UIToggle, UICheckbox];
        Slider: Gui [UIRect, UISlider];
        Dropdown: Gui [UIRect, UIFrame, UITextSource, UITextStyle, UIDropdown];
        ProgressBar: Gui [UIRect, UIProgressBar];
        SurfaceGui: Gui [UIRect, UIRoot, UISurface];
        BillboardGui: Gui [UIRect, UIRoot, UISurface, UIBillboard];
        Character: Part [Transform, Body, Humanoid];
        SpawnLocation: Part [Transform, Body];
        Sprite: Sprite [Transform2D, Appearance];
        TileMap: Sprite [Transform2D, Tiles];
        ParticleEmitter: Sprite [Transform2D, Emitter];
        Camera2D: Sprite [Transform2D, Lens2D];
        Viewport: Gui [UIRect, UIViewport];
        Weld: Joint [Joint];
        Hinge: Joint [Joint];
        SliderJoint: Joint [Joint];
        BallJoint: Joint [Joint];
        Rope: Joint [Joint];
        Group: Part [Transform, Body, Model];
        PointLight: Part [Transform, Light];
        SpotLight: Part [Transform, Light];
        Camera: Part [Transform, Lens];
    }
    for the engine {
        Screen as "screen": Gui [UIRect, UIRoot];
        Overlay as "Overlay": Container [];
        World as "World": Part [];
        Players as "Players": Container [];
        Player as "Player": Container [];
        MainCamera as "Camera": Part [Transform, Body, Lens];
        World2D as "World2D": Sprite [];
        MainCamera2D as "Camera": Sprite [Transform2D, Lens2D];
    }
}

impl Prefab {
    /// The prefabs that every world has exactly one of.
    pub(crate) const FIXTURES: [Self; 5] = [
        Self::Screen,
        Self::Overlay,
        Self::World,
        Self::Players,
        Self::World2D,
    ];

    pub fn built_in(name: &str) -> Option<Self> {
        Self::BUILT_IN
            .iter()
            .copied()
            .find(|prefab| prefab.name() == name)
    }

    /// Whether a game may have a prefab of its own under this one's name, as it could before this one existed.
    pub fn yields_to_games(self) -> bool {
        self as usize > Self::SpawnLocation as usize
    }

    /// Whether such an entity follows the part that it is under, even outside a group.
    pub(crate) fn rides_parent(self) -> bool {
        matches!(self, Self::PointLight | Self::SpotLight | Self::Camera)
    }

    /// Whether only the engine makes, moves and destroys such an entity.
    pub(crate) fn is_engine_owned(self) -> bool {
        self as usize >= Self::BUILT_IN.len()
    }
}

impl World {
    /// The value of a property that is not written directly: an ancestor's, the style's, or else the default.
    pub(crate) fn fallback(&self, entity: Entity, property: Property) -> Option<Value> {
        let node = self.node(entity)?;

        if node.own_components.contains(Component::UIInheritText)
            && property.is_inherited()
            && let Some(value) = self.bequest(entity, property)
        {
            return Some(value);
        }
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
