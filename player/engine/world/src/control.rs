//! Which control an entity is, and the values that follow from its rows.

use std::sync::Arc;

use unicode_segmentation::UnicodeSegmentation;

use crate::rows::{UIDropdown, UIFocus, UISlider, UITextInput, UITextSource};
use crate::{Entity, Row, RowSet, World};

/// What a node does with input.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Control {
    Button,
    Toggle,
    Checkbox,
    Slider,
    Dropdown,
    TextBox,
}

impl RowSet {
    /// Whether it draws more than its plate, image and text.
    #[inline]
    pub fn has_parts(self) -> bool {
        self.intersects(Self::of(&[
            Row::UIToggle,
            Row::UISlider,
            Row::UIDropdown,
            Row::UIProgressBar,
        ]))
    }

    /// None for a node that takes no input. With the rows of several controls, the first here wins.
    #[inline]
    pub fn control(self) -> Option<Control> {
        let has = |row| self.contains(row);

        Some(match () {
            () if has(Row::UITextInput) => Control::TextBox,
            () if has(Row::UIDropdown) => Control::Dropdown,
            () if has(Row::UIToggle) && has(Row::UICheckbox) => Control::Checkbox,
            () if has(Row::UIToggle) => Control::Toggle,
            () if has(Row::UISlider) => Control::Slider,
            () if has(Row::UIClickable) => Control::Button,
            () => return None,
        })
    }
}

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
    pub fn control(&self, entity: Entity) -> Option<Control> {
        self.rows(entity).control()
    }

    /// By its own properties, wherever it is.
    pub fn is_focusable(&self, entity: Entity) -> bool {
        let said = self.row::<UIFocus>(entity).and_then(|row| row.focusable);
        said.unwrap_or(self.control(entity).is_some())
    }

    /// `Text`, or what a control shows in its place, translated. None for an entity with no text row.
    pub fn display_text(&self, entity: Entity) -> Option<Arc<str>> {
        let text = &self.row::<UITextSource>(entity)?.text;
        let translated = |text| self.translate_for(entity, text);

        Some(
            match (
                self.row::<UITextInput>(entity),
                self.row::<UIDropdown>(entity),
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
