//! Editing a string by grapheme, with a selection and undo. It knows nothing of how text is drawn.

use std::collections::VecDeque;
use std::ops::Range;
use std::sync::Arc;

use unicode_segmentation::{GraphemeCursor, UnicodeSegmentation};

const MOST_UNDOS: usize = 100;
const MAX_BYTES: usize = 1 << 20;

/// How far a move or a deletion reaches.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reach {
    Grapheme,
    Word,
    All,
}

/// A snapshot of the text and the selection. Positions are byte offsets, always on grapheme boundaries.
#[derive(Clone, Default, PartialEq)]
struct Version {
    text: Arc<str>,
    caret: usize,
    /// The other end of the selection.
    anchor: usize,
}

/// Edits of one kind, with no move between them, are undone together.
#[derive(Clone, Copy, PartialEq)]
enum Run {
    Typing,
    Erasing,
}

#[derive(Default)]
pub struct Editor {
    pub is_read_only: bool,
    now: Version,
    past: VecDeque<Version>,
    undone: Vec<Version>,
    run: Option<Run>,
}

impl Editor {
    /// Starts editing `text`, with the caret at the end.
    pub fn new(text: Arc<str>) -> Self {
        Self {
            now: Version {
                caret: text.len(),
                anchor: text.len(),
                text,
            },
            ..Self::default()
        }
    }

    pub fn text(&self) -> &Arc<str> {
        &self.now.text
    }

    pub fn caret(&self) -> usize {
        self.now.caret
    }

    pub fn selection(&self) -> Range<usize> {
        self.now.caret.min(self.now.anchor)..self.now.caret.max(self.now.anchor)
    }

    pub fn selected_text(&self) -> &str {
        &self.now.text[self.selection()]
    }

    /// Replaces the text with what a script wrote. The caret keeps its distance from the end, so it does
    /// not jump when a script filters what is typed.
    pub fn adopt(&mut self, text: Arc<str>) {
        let from_end = self.now.text.len() - self.now.caret;
        self.now.text = text;
        self.move_to(self.now.text.len().saturating_sub(from_end), false);
    }

    /// Moves the caret to the boundary at or before `position`.
    pub fn move_to(&mut self, position: usize, extends: bool) {
        let position = self.now.text.floor_char_boundary(position);
        let is_boundary = self
            .cursor(position)
            .is_boundary(&self.now.text, 0)
            .unwrap_or(true);

        self.now.caret = if is_boundary {
            position
        } else {
            self.step(position, Reach::Grapheme, false)
        };
        if !extends {
            self.now.anchor = self.now.caret;
        }
        self.run = None;
    }

    pub fn move_by(&mut self, reach: Reach, forwards: bool, extends: bool) {
        let selection = self.selection();
        let collapses = !extends && reach == Reach::Grapheme && !selection.is_empty();

        let position = match (collapses, forwards) {
            (true, true) => selection.end,
            (true, false) => selection.start,
            (false, _) => self.step(self.now.caret, reach, forwards),
        };
        self.move_to(position, extends);
    }

    pub fn select(&mut self, range: Range<usize>) {
        self.move_to(range.start, false);
        self.move_to(range.end, true);
    }

    pub fn select_word(&mut self) {
        let words = self
            .now
            .text
            .split_word_bound_indices()
            .take_while(|&(start, _)| start <= self.now.caret);
        if let Some(range) = words.last().map(|(start, word)| start..start + word.len()) {
            self.select(range);
        }
    }

    /// Replaces the selection with as much of `text` as keeps the whole within `most_graphemes`.
    pub fn insert(&mut self, text: &str, most_graphemes: Option<usize>) {
        let (old, selection) = (&self.now.text, self.selection());
        let with = |part: &str| [&old[..selection.start], part, &old[selection.end..]].concat();

        // An accent joins the letter before it, so what fits is judged by the result.
        let fits = |end: &usize| {
            let result = with(&text[..*end]);
            result.len() <= MAX_BYTES
                && most_graphemes.is_none_or(|most| result.graphemes(true).count() <= most)
        };
        let ends: Vec<_> = text
            .grapheme_indices(true)
            .map(|(start, part)| start + part.len())
            .collect();
        let Some(&end) = ends[..ends.partition_point(fits)].last() else {
            return;
        };

        // A space, a paste or a replaced selection starts a new undo step.
        let is_keystroke = ends.len() == 1;
        if !is_keystroke || !selection.is_empty() || text.starts_with(char::is_whitespace) {
            self.run = None;
        }
        self.splice(selection, &text[..end], is_keystroke.then_some(Run::Typing));
    }

    /// Deletes the selection or, if it is empty, from the caret as far as `reach`.
    pub fn erase(&mut self, reach: Reach, forwards: bool) {
        let (caret, other) = (self.now.caret, self.step(self.now.caret, reach, forwards));

        match self.selection() {
            selection if !selection.is_empty() => self.splice(selection, "", None),
            _ if other != caret => {
                self.splice(caret.min(other)..caret.max(other), "", Some(Run::Erasing))
            }
            _ => {}
        }
    }

    pub fn undo(&mut self) {
        if let Some(version) = self.past.pop_back_if(|_| !self.is_read_only) {
            self.undone.push(std::mem::replace(&mut self.now, version));
            self.run = None;
        }
    }

    pub fn redo(&mut self) {
        if let Some(version) = self.undone.pop_if(|_| !self.is_read_only) {
            self.past
                .push_back(std::mem::replace(&mut self.now, version));
            self.run = None;
        }
    }

    fn splice(&mut self, range: Range<usize>, new: &str, run: Option<Run>) {
        if self.is_read_only {
            return;
        }

        if run.is_none() || run != self.run {
            if self.past.len() == MOST_UNDOS {
                self.past.pop_front();
            }
            self.past.push_back(self.now.clone());
        }
        self.undone.clear();

        let old = &self.now.text;
        self.now.text = [&old[..range.start], new, &old[range.end..]]
            .concat()
            .into();

        // The new text may have joined what follows it into one grapheme.
        let end = range.start + new.len();
        self.move_to(end, false);
        if self.now.caret < end {
            self.move_by(Reach::Grapheme, true, false);
        }
        self.run = run;
    }

    fn step(&self, from: usize, reach: Reach, forwards: bool) -> usize {
        let text = &*self.now.text;

        let found = match (reach, forwards) {
            (Reach::Grapheme, true) => self.cursor(from).next_boundary(text, 0).ok().flatten(),
            (Reach::Grapheme, false) => self.cursor(from).prev_boundary(text, 0).ok().flatten(),
            (Reach::Word, true) => text
                .unicode_word_indices()
                .map(|(at, word)| at + word.len())
                .find(|&end| end > from),
            (Reach::Word, false) => text
                .unicode_word_indices()
                .map(|(at, _)| at)
                .rfind(|&start| start < from),
            (Reach::All, _) => None,
        };
        found.unwrap_or(if forwards { text.len() } else { 0 })
    }

    fn cursor(&self, position: usize) -> GraphemeCursor {
        GraphemeCursor::new(position, self.now.text.len(), true)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn random_edits_keep_the_caret_between_graphemes_and_can_all_be_undone() {
        let pieces = [
            "a",
            " ",
            "\u{301}",
            "👩",
            "\u{200D}",
            "🇫",
            "🇷",
            "\n",
            "한",
            "two words",
        ];

        for seed in marquee_chance::rounds(200) {
            let mut random = marquee_chance::Rng::with_seed(seed);
            let mut editor = Editor::new("start".into());

            for _ in 0..60 {
                let reach = [Reach::Grapheme, Reach::Grapheme, Reach::Word][random.usize(..3)];
                match random.u8(..6) {
                    0 => editor.move_to(random.usize(..40), random.bool()),
                    1 => editor.move_by(reach, random.bool(), random.bool()),
                    2 => editor.erase(reach, random.bool()),
                    _ => editor.insert(random.choice(pieces).unwrap(), None),
                }

                let text = editor.text();
                let boundaries: Vec<_> = text
                    .grapheme_indices(true)
                    .map(|(at, _)| at)
                    .chain([text.len()])
                    .collect();
                let Range { start, end } = editor.selection();
                assert!(
                    boundaries.contains(&start) && boundaries.contains(&end),
                    "seed {seed}: {text:?}"
                );
            }

            let last = editor.text().clone();
            (0..60).for_each(|_| editor.undo());
            assert_eq!(&**editor.text(), "start");
            (0..60).for_each(|_| editor.redo());
            assert_eq!(*editor.text(), last);
        }
    }
}
