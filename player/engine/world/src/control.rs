//! The values that follow from a control's components.

use std::sync::Arc;

use unicode_segmentation::UnicodeSegmentation;

use crate::components::{UIDropdown, UIFocus, UISlider, UITextInput, UITextSource};
use crate::{Entity, World};

impl UISlider {
    /// `Value` as scripts read it: rounded, and clamped to the valid steps.
    pub fn step(&self) -> u16 {
        (self.value.round() as u16).min(self.steps - 1)
    }
}

impl UIDropdown {
    /// The zero-based index of the selected option, or `None` if `SelectedIndex` names no option.
    pub fn selected(&self) -> Option<usize> {
        usize::from(self.selected_index)
            .checked_sub(1)
            .filter(|&index| index < self.options.len())
    }
}

impl UITextInput {
    const MASK: &str = "•";

    /// The masked form of `text` for a password box, or `None` for any other text box.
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

    /// The translated text to draw: `Text`, or a control's substitute for it. `None` if the entity has
    /// no text component.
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
