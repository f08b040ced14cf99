//! The text box that has focus: its caret, what is being composed, and how far it is scrolled.

use std::ops::Range;
use std::sync::Arc;

use glam::Vec2;
use marquee_text::{Caret, Editor, Paragraph, Reach};
use marquee_world::components::{UITextInput, UITextSource};
use marquee_world::{Component, Entity, Invalidates, Property, Rect, Seconds, Value, World};
use unicode_segmentation::UnicodeSegmentation;

use crate::Ui;
use crate::controls::{DOUBLE_CLICK, change};
use crate::scroll::Scroll;
use crate::texts::TextFrame;

const BLINK: Seconds = Seconds(0.53);

pub(crate) struct Edit {
    pub entity: Entity,
    pub editor: Editor,
    /// An input method's text so far, and its caret. It is shown in place of the selection.
    pub composition: Option<(String, usize)>,
    pub scrolled: Vec2,
    pub is_caret_lit: bool,
    /// The x position that Up and Down aim for, kept while the caret passes through shorter lines.
    pub goal: Option<f32>,
    /// What the box's `CursorPosition` and `SelectionStart` were last known to be.
    pub shared: [i32; 2],
    is_at_line_end: bool,
    /// When the caret last moved, and whether it has been brought into view since.
    moved_at: Seconds,
    is_caret_in_view: bool,
    /// The last press: when, at which position, and how many had come in a row.
    last_press: (Seconds, usize, u8),
}

/// The caret, selection and composition, as byte offsets in the displayed text.
pub(crate) struct Marks {
    pub caret: Caret,
    pub selection: Range<usize>,
    pub composed: Range<usize>,
}

/// What an input method or an on-screen keyboard needs to know of the box that has focus.
#[derive(Clone, Debug, PartialEq)]
pub struct TextField {
    /// The caret's rectangle, in the window's layout pixels.
    pub caret: Rect,
    pub is_password: bool,
    pub is_multi_line: bool,
    pub is_composing: bool,
    /// The displayed text before and after the caret.
    pub before: String,
    pub after: String,
    /// The real text, without any composition, and the bytes of it that are selected.
    pub text: Arc<str>,
    pub selection: Range<usize>,
}

impl Edit {
    pub(crate) fn marks(&self, world: &World) -> Marks {
        let Range { start, end } = self.editor.selection();
        let shown = |position| {
            self.conceal(world, position)
                .map_or(position, |dots| dots.len())
        };

        match &self.composition {
            Some((text, caret)) => Marks {
                caret: (start + caret).into(),
                selection: 0..0,
                composed: start..start + text.len(),
            },
            None => Marks {
                caret: Caret {
                    position: shown(self.editor.caret()),
                    is_at_line_end: self.is_at_line_end,
                },
                selection: shown(start)..shown(end),
                composed: 0..0,
            },
        }
    }

    /// Converts an offset in the displayed text, which may be a password's dots, to one in the real text.
    pub(super) fn real_position(&self, world: &World, shown: usize) -> usize {
        let text = self.editor.text();
        let Some(dots) = self.conceal(world, text.len()) else {
            return shown;
        };

        let count = dots
            .char_indices()
            .take_while(|&(at, _)| at < shown)
            .count();
        text.grapheme_indices(true)
            .nth(count)
            .map_or(text.len(), |(at, _)| at)
    }

    /// The dots that mask a password up to `position`. None if the box is not a password box.
    fn conceal(&self, world: &World, position: usize) -> Option<String> {
        world
            .component::<UITextInput>(self.entity)?
            .conceal(&self.editor.text()[..position])
    }
}

impl Ui {
    /// The state of the text box that has focus, if any.
    pub fn text_field(&mut self, world: &World) -> Option<TextField> {
        let edit = self.edit.as_ref()?;
        let (id, component) = (
            self.tree.find(edit.entity)?,
            world.component::<UITextInput>(edit.entity)?,
        );
        let (scrolled, is_composing, is_empty) = (
            edit.scrolled,
            edit.composition.is_some(),
            edit.editor.text().is_empty(),
        );

        let (text, selection) = (edit.editor.text().clone(), edit.editor.selection());
        let shown = edit.marks(world).caret;
        let (frame, paragraph) = self.edited_text(world)?;
        let caret = frame.caret(paragraph, shown).moved(-scrolled);
        let halves = paragraph
            .text()
            .split_at_checked(shown.position)
            .filter(|_| !is_empty || is_composing);
        let (before, after) =
            halves.map_or_else(Default::default, |(a, b)| (a.to_owned(), b.to_owned()));

        let hit_tester = self.hit_tester(world);
        Some(TextField {
            caret: Rect::between(
                hit_tester.to_window(id, caret.min) * self.scale(),
                hit_tester.to_window(id, caret.max) * self.scale(),
            ),
            is_password: component.is_password,
            is_multi_line: component.is_multi_line,
            is_composing,
            before,
            after,
            text,
            selection,
        })
    }

    /// Syncs the edit state with focus, and with what scripts write to `Text`.
    pub(crate) fn follow_text_box(&mut self, world: &World) {
        let entity = self
            .focus
            .current
            .filter(|&entity| world.components(entity).contains(Component::UITextInput));
        let text = entity
            .and_then(|entity| world.component::<UITextSource>(entity))
            .map(|component| component.text.clone());

        if self
            .edit
            .as_ref()
            .is_some_and(|edit| Some(edit.entity) != entity || text.is_none())
        {
            self.compose(world, "", 0);
            self.note_caret_move();
            self.edit = None;
        }

        match (&mut self.edit, entity.zip(text)) {
            (Some(edit), Some((_, text))) if *edit.editor.text() != text => {
                edit.editor.adopt(text);
                self.compose(world, "", 0);
            }
            (None, Some((entity, text))) => {
                self.edit = Some(Edit {
                    entity,
                    editor: Editor::new(text),
                    composition: None,
                    scrolled: Vec2::ZERO,
                    is_caret_lit: true,
                    goal: None,
                    shared: super::position::NO_CARET,
                    is_at_line_end: false,
                    moved_at: self.now,
                    is_caret_in_view: false,
                    last_press: (Seconds(f64::MIN), 0, 0),
                });
            }
            _ => return,
        }
        self.note_caret_move();
    }

    /// Runs `work` on the focused box's editor, and writes the result to `Text` as the player's change.
    pub(crate) fn edit_text(&mut self, world: &mut World, work: impl FnOnce(&mut Editor)) {
        self.follow_text_box(world);
        self.share_caret(world);
        let Some(edit) = &mut self.edit else {
            return;
        };

        let before = edit.editor.text().clone();
        work(&mut edit.editor);
        if *edit.editor.text() != before {
            self.typed.insert(edit.entity, edit.editor.text().clone());
        }
        change(
            world,
            edit.entity,
            Property::Text,
            Value::String(edit.editor.text().clone()),
        );
        self.note_caret_move();
        self.share_caret(world);
    }

    /// Inserts typed text into the focused text box. Returns false if there is none.
    pub(crate) fn type_text(&mut self, world: &mut World, typed: &str) -> bool {
        self.compose(world, "", 0);
        let Some(component) = self
            .edit
            .as_ref()
            .and_then(|edit| world.component::<UITextInput>(edit.entity))
        else {
            return false;
        };

        let mut text = typed.replace("\r\n", "\n").replace('\r', "\n");
        if !component.is_multi_line {
            text = text.trim_matches('\n').replace(['\n', '\t'], " ");
        }
        text.retain(|character| !character.is_control() || matches!(character, '\n' | '\t'));

        let most = Some(component.max_length as usize).filter(|&most| most > 0);
        self.edit_text(world, |editor| editor.insert(&text, most));
        true
    }

    pub(crate) fn select_text(&mut self, world: &mut World, bytes: Range<usize>) {
        self.compose(world, "", 0);
        self.edit_text(world, |editor| {
            let [start, end] =
                [bytes.start, bytes.end].map(|at| editor.text().floor_char_boundary(at));
            editor.select(start..end);
        });
    }

    pub(crate) fn erase_selection(&mut self, world: &mut World) {
        self.edit_text(world, |editor| {
            if !editor.selection().is_empty() {
                editor.erase(Reach::Grapheme, false);
            }
        });
    }

    /// Sets the input method's composition; empty text ends it. A password box ignores it, since it would
    /// show.
    pub(crate) fn compose(&mut self, world: &World, text: &str, caret: usize) {
        let Some(edit) = &mut self.edit else {
            return;
        };
        let is_secret = world
            .component::<UITextInput>(edit.entity)
            .is_some_and(|component| component.is_password);
        let composition = (!text.is_empty() && !is_secret && !edit.editor.is_read_only)
            .then(|| (text.to_owned(), text.floor_char_boundary(caret)));
        if composition == edit.composition {
            return;
        }

        let (real, selection) = (edit.editor.text(), edit.editor.selection());
        let shown = || Arc::from([&real[..selection.start], text, &real[selection.end..]].concat());
        self.texts.composed = composition.is_some().then(|| (edit.entity, shown()));
        edit.composition = composition;

        let entity = edit.entity;
        self.invalidate(world, entity, Invalidates::TEXT);
        self.note_caret_move();
    }

    /// One press places the caret, a second selects the word, and a third selects it all.
    pub(crate) fn press_on_text(&mut self, world: &mut World, point: Vec2, extends: bool) {
        self.compose(world, "", 0);
        let (Some(caret), Some(edit)) = (self.caret_at(world, point), &mut self.edit) else {
            return;
        };

        let position = caret.position;
        let (then, last_position, count) = edit.last_press;
        let is_again = self.now.0 - then.0 <= DOUBLE_CLICK.0 && last_position == position;
        let count = if is_again { count % 3 + 1 } else { 1 };
        edit.last_press = (self.now, position, count);

        let is_secret = world
            .component::<UITextInput>(edit.entity)
            .is_some_and(|component| component.is_password);
        self.edit_text(world, |editor| {
            editor.move_to(position, extends);
            match count {
                1 => {}
                2 if !is_secret => editor.select_word(),
                _ => {
                    editor.move_by(Reach::All, false, false);
                    editor.move_by(Reach::All, true, true);
                }
            }
        });
        self.keep_caret_on_its_line(caret);
    }

    pub(crate) fn drag_on_text(&mut self, world: &mut World, point: Vec2) {
        let is_selecting = self
            .edit
            .as_ref()
            .is_some_and(|edit| edit.last_press.2 == 1 && edit.composition.is_none());

        if let Some(caret) = self.caret_at(world, point).filter(|_| is_selecting) {
            self.edit_text(world, |editor| editor.move_to(caret.position, true));
            self.keep_caret_on_its_line(caret);
        }
    }

    pub(super) fn keep_caret_on_its_line(&mut self, caret: Caret) {
        if let Some(edit) = &mut self.edit {
            edit.is_at_line_end = caret.is_at_line_end;
        }
    }

    /// Blinks the caret, and scrolls to it after it has moved.
    pub(crate) fn show_caret(&mut self, world: &World) {
        let Some(position) = self.edit.as_ref().map(|edit| edit.marks(world).caret) else {
            return;
        };
        let Some((caret, content)) = self
            .edited_text(world)
            .map(|(frame, text)| (frame.caret(text, position), frame.content))
        else {
            return;
        };
        let (Some(scroll), Some(edit)) = (self.text_scroll(world), &mut self.edit) else {
            return;
        };

        let scrolled = match std::mem::replace(&mut edit.is_caret_in_view, true) {
            true => scroll.offset,
            false => scroll.clamp(
                scroll
                    .offset
                    .max(caret.max - content.max)
                    .min(caret.min - content.min),
            ),
        };
        let is_lit = (((self.now.0 - edit.moved_at.0) / BLINK.0) as u64).is_multiple_of(2);

        if (scrolled, is_lit) != (edit.scrolled, edit.is_caret_lit) {
            (edit.scrolled, edit.is_caret_lit) = (scrolled, is_lit);
            let entity = edit.entity;
            self.invalidate(world, entity, Invalidates::PAINT);
        }
    }

    /// The scroll state of the edited text within its box. A single-line box only scrolls sideways.
    pub(crate) fn text_scroll(&mut self, world: &World) -> Option<Scroll> {
        let scrolled = self.edit.as_ref()?.scrolled;
        let (frame, paragraph) = self.edited_text(world)?;

        let (window, text) = (frame.content.size(), paragraph.size());
        let canvas = match frame.is_multi_line {
            true => Vec2::new(window.x, text.y),
            false => Vec2::new(
                text.x
                    .max(paragraph.locate(paragraph.text().len().into()).1),
                window.y,
            ),
        };
        Some(Scroll::new(canvas, window, scrolled, 0.0, 0.0))
    }

    pub(super) fn edited_text(&mut self, world: &World) -> Option<(TextFrame, &Paragraph)> {
        let node = &self.tree[self.tree.find(self.edit.as_ref()?.entity)?];
        Some((TextFrame::of(world, node), self.texts.fitted(world, node)?))
    }

    fn caret_at(&mut self, world: &World, point: Vec2) -> Option<Caret> {
        let edit = self.edit.as_ref()?;
        let point = self
            .hit_tester(world)
            .to_local(self.tree.find(edit.entity)?, point)
            + edit.scrolled;

        let (frame, paragraph) = self.edited_text(world)?;
        let line =
            ((point.y - frame.line_corner(paragraph, 0).y) / paragraph.line_height()) as usize;
        let line = line.min(paragraph.lines().len() - 1);
        let shown = paragraph.position_at(line, point.x - frame.line_corner(paragraph, line).x);
        let caret = paragraph.caret_on(line, shown);

        Some(Caret {
            position: self.edit.as_ref()?.real_position(world, shown),
            ..caret
        })
    }

    pub(super) fn note_caret_move(&mut self) {
        if let Some(edit) = &mut self.edit {
            (edit.moved_at, edit.is_caret_in_view, edit.goal) = (self.now, false, None);
            edit.is_at_line_end = false;
            if let Some(id) = self.tree.find(edit.entity) {
                self.tree.repaint(id);
            }
        }
    }
}
