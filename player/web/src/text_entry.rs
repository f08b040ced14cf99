//! Keeping a hidden DOM field in step with the text box that has focus.
//!
//! Input methods, phones' keyboards and the clipboard work only on a real field, and may change any part of
//! it. So the field holds the box's text, and each change to it is worked out as a replacement.

use std::ops::Range;

use marquee_input::InputEvent;
use marquee_ui::TextField;

use crate::protocol::{Field, FieldKind};

#[derive(Default)]
pub(crate) struct TextEntry {
    /// None while no box has focus.
    kind: Option<FieldKind>,
    /// What the DOM field holds, or held before the composition began.
    text: String,
    selection: Range<usize>,
    is_composing: bool,
}

impl TextEntry {
    pub(crate) fn follow(&mut self, field: Option<TextField>) -> Option<Field> {
        let Some(field) = field else {
            *self = Self::default();
            return None;
        };
        let kind = match (field.is_password, field.is_multi_line) {
            (true, _) => FieldKind::Password,
            (false, true) => FieldKind::Lines,
            (false, false) => FieldKind::Text,
        };

        let is_current = self.kind == Some(kind)
            && self.text == *field.text
            && (self.is_composing || self.selection == field.selection);
        let contents = (!is_current).then(|| {
            let units = |byte: usize| field.text[..byte].encode_utf16().count();

            *self = Self {
                kind: Some(kind),
                text: field.text.to_string(),
                selection: field.selection.clone(),
                is_composing: false,
            };
            (
                self.text.clone(),
                units(field.selection.start),
                units(field.selection.end),
            )
        });

        let (corner, size) = (field.caret.min, field.caret.size());
        Some(Field {
            kind,
            caret: [corner.x, corner.y, 1.0, size.y],
            contents,
        })
    }

    pub(crate) fn select(&mut self, start: usize, end: usize) -> Option<InputEvent> {
        if self.is_composing {
            return None;
        }
        self.select_bytes(byte_at(&self.text, start)..byte_at(&self.text, end))
    }

    pub(crate) fn edit(
        &mut self,
        text: String,
        caret: usize,
        is_composing: bool,
    ) -> Vec<InputEvent> {
        let after = common_length(
            self.text[self.selection.end..].chars().rev(),
            text.chars().rev(),
        );
        let before = common_length(
            self.text[..self.selection.start].chars(),
            text[..text.len() - after].chars(),
        );
        let (inserted, caret) = (
            text[before..text.len() - after].to_owned(),
            byte_at(&text, caret),
        );

        // Selecting only what was not already selected leaves the caret to any keys that came first.
        let mut events = Vec::from_iter(self.select_bytes(before..self.text.len() - after));
        self.is_composing = is_composing;

        if is_composing {
            events.push(InputEvent::Composing {
                caret: caret.saturating_sub(before).min(inserted.len()),
                text: inserted,
            });
            return events;
        }

        (self.selection, self.text) = (before + inserted.len()..before + inserted.len(), text);
        match inserted.is_empty() {
            true => events.extend([
                InputEvent::Composing {
                    text: inserted,
                    caret: 0,
                },
                InputEvent::SelectionErased,
            ]),
            false => events.push(InputEvent::Typed(inserted)),
        }
        events.extend(self.select_bytes(caret..caret));
        events
    }

    fn select_bytes(&mut self, selection: Range<usize>) -> Option<InputEvent> {
        (std::mem::replace(&mut self.selection, selection.clone()) != selection)
            .then_some(InputEvent::TextSelected(selection))
    }
}

/// In bytes.
fn common_length(a: impl Iterator<Item = char>, b: impl Iterator<Item = char>) -> usize {
    a.zip(b)
        .take_while(|(a, b)| a == b)
        .map(|(a, _)| a.len_utf8())
        .sum()
}

fn byte_at(text: &str, units: usize) -> usize {
    let mut passed = 0;
    let is_reached = |character: char| {
        passed += character.len_utf16();
        passed > units
    };

    text.find(is_reached).unwrap_or(text.len())
}

#[cfg(test)]
mod tests {
    use InputEvent::*;

    use super::*;

    fn entry(text: &str, caret: usize) -> TextEntry {
        TextEntry {
            text: text.to_owned(),
            selection: caret..caret,
            ..TextEntry::default()
        }
    }

    #[test]
    fn a_letter_among_its_like_goes_in_at_the_caret() {
        assert_eq!(
            entry("aa", 1).edit("aaa".into(), 2, false),
            [Typed("a".into())]
        );
    }

    #[test]
    fn a_phone_s_correction_replaces_the_word() {
        assert_eq!(
            entry("😀 teh", 8).edit("😀 the ".into(), 7, false),
            [TextSelected(6..8), Typed("he ".into())]
        );
    }

    #[test]
    fn a_composition_is_shown_and_then_typed_once() {
        let mut entry = entry("[]", 1);

        assert_eq!(
            entry.edit("[にほ]".into(), 3, true),
            [Composing {
                text: "にほ".into(),
                caret: 6
            }]
        );
        assert_eq!(
            entry.edit("[日本]".into(), 3, false),
            [Typed("日本".into())]
        );
        assert!(
            !entry
                .edit("[日本]".into(), 3, false)
                .iter()
                .any(|event| matches!(event, Typed(_)))
        );
    }
}
