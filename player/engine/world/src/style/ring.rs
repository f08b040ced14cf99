//! The style `FocusRing`. The ring is not a node, so only some properties can apply to it.

use super::{Style, StyleEdit, Theme};
use crate::components::UIImage;
use crate::property::Stored;
use crate::{Entity, Property, Value, World};

const NAME: &str = "FocusRing";
const PROPERTIES: [Property; 11] = [
    Property::BorderColor3,
    Property::BorderSizePixel,
    Property::BorderTransparency,
    Property::CornerRadius,
    Property::Image,
    Property::ImageColor3,
    Property::ImageTransparency,
    Property::ScaleType,
    Property::SliceBorder,
    Property::TexelSize,
    Property::ResampleMode,
];

impl StyleEdit {
    /// A warning for each field of a `FocusRing` in this edit that has no effect.
    pub fn ring_warnings(&self) -> Vec<String> {
        match self {
            Self::Define(name, style) if **name == *NAME => style.ring_warnings(),
            Self::DefineTheme(_, theme) => theme.ring_warnings(),
            _ => Vec::new(),
        }
    }
}

impl Theme {
    pub fn ring_warnings(&self) -> Vec<String> {
        self.styles
            .get(NAME)
            .map_or_else(Vec::new, Style::ring_warnings)
    }
}

impl Style {
    fn ring_warnings(&self) -> Vec<String> {
        let in_base = self.base.values.iter().map(|&(property, _)| property);
        let in_states = self
            .states
            .iter()
            .zip(Self::STATE_NAMES)
            .filter(|(block, _)| !block.values.is_empty());

        (in_base
            .filter(|property| !PROPERTIES.contains(property))
            .map(Property::name))
        .chain(in_states.map(|(_, name)| name))
        .map(|name| {
            format!(
                "{name} has no effect in the style {NAME}, which has only a border and an image"
            )
        })
        .collect()
    }
}

impl World {
    /// A property of the ring round `entity`, in that node's theme.
    pub fn ring_value(&self, entity: Entity, property: Property) -> Option<Value> {
        self.style_value(entity, NAME, property)
    }

    pub fn ring_image(&self, entity: Entity) -> Option<UIImage> {
        fn fill<T: Stored>(field: &mut T, value: Option<Value>) {
            if let Some(value) = value.as_ref().and_then(T::from_value) {
                *field = value;
            }
        }

        let (mut image, value) = (UIImage::default(), |property| {
            self.ring_value(entity, property)
        });
        fill(&mut image.image, Some(value(Property::Image)?));
        fill(&mut image.color, value(Property::ImageColor3));
        fill(&mut image.transparency, value(Property::ImageTransparency));
        fill(&mut image.scale_type, value(Property::ScaleType));
        fill(&mut image.slice_border, value(Property::SliceBorder));
        fill(&mut image.texel_size, value(Property::TexelSize));
        fill(&mut image.resample_mode, value(Property::ResampleMode));
        Some(image)
    }
}
