//! The values that follow from a control's components.

use std::sync::Arc;

use unicode_segmentation::UnicodeSegmentation;

use crate::components::{UIDropdown, UIFocus, UISlider, UITextInput, UITextSource};
use crate::{Entity, World};

impl UISlider {
    /// `Value`, as it reads.
    pub fn step(&self) -> u16 {
        (self.value.round() as u16).min(self.steps - 1)
    }
}

impl UIDropdown {
    /// From 0; none while `SelectedIndex` names no option.
    pub fn selected(&self) -> Option<usize> {
        usize::from(self.selected_index)
            .checked_sub(1)
            .filter(|&index| index < self.options.len())
    }
}

impl UITextInput {
    const MASK: &str = "•";

    /// Typed text, as it is drawn.
    pub fn conceal(&self, text: &str) -> Option<String> {
        self.is_password
            .then(|| Self::MASK.repeat(text.graphemes(true).count()))
    }
}

impl World {
    /// By its own properties, wherever it is.
    pub fn is_focusable(&self, entity: Entity) -> bool {
        let said = self
            .component::<UIFocus>(entity)
            .and_then(|component| component.focusable);
        said.unwrap_or(self.components(entity).takes_input())
    }

    /// `Text`, or what a control shows in its place, translated. None for an entity with no text component.
    pub fn display_text(&self, entity: Entity) -> Option<Arc<str>> {
        let text = &self.component::<UITextSource>(entity)?.text;
        let translated = |text| self.translate_for(entity, text);

        Some(
            match (
                self.component::<UITextInput>(entity),
                self.component::<UIDropdown>(entity),
            ) {
                (Some(input), _) if text.is_empty() => translated(&input.placeholder),
                (Some(input), _) => input.conceal(text).map_or_else(|| text.clone(), Arc::from),
                (None, Some(dropdown)) => translated(
                    dropdown
                        .selected()
                        .map_or(text, |index| &dropdown.options[index]),
                ),
                (None, None) => translated(text),
            },
        )
    }
}
