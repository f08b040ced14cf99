//! The latest edit of each style, each theme and the selection, for replication, with a limit on their size.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use super::{Style, StyleEdit};
use crate::{GameError, bail};

pub(super) const MAX_DEFINITIONS: usize = 10_000;
const MAX_BYTES: usize = 256 << 20;

#[derive(PartialEq, Eq, Hash)]
enum Subject {
    Style(Arc<str>),
    Theme(Arc<str>),
    Selection,
}

#[derive(Default)]
pub(super) struct History {
    pub revision: u64,
    edits: BTreeMap<u64, StyleEdit>,
    latest: HashMap<Subject, u64>,
    bytes: usize,
}

impl History {
    /// Records an edit in place of the last of the same subject, unless that would pass a limit.
    pub(super) fn record(&mut self, edit: &StyleEdit) -> Result<(), GameError> {
        let subject = match edit {
            StyleEdit::Define(name, _) | StyleEdit::Remove(name) => Subject::Style(name.clone()),
            StyleEdit::DefineTheme(name, _) | StyleEdit::RemoveTheme(name) => {
                Subject::Theme(name.clone())
            }
            StyleEdit::Select(_) => Subject::Selection,
        };
        let old = self.latest.get(&subject).copied();
        let bytes =
            self.bytes + edit_bytes(edit) - old.map_or(0, |old| edit_bytes(&self.edits[&old]));

        if old.is_none() && self.edits.len() > MAX_DEFINITIONS {
            bail!("a game is limited to 10,000 styles and themes");
        }
        if bytes > MAX_BYTES {
            bail!("a game's styles and themes are limited to 256 MiB in all");
        }

        old.map(|old| self.edits.remove(&old));
        (self.revision, self.bytes) = (self.revision + 1, bytes);
        self.latest.insert(subject, self.revision);
        self.edits.insert(self.revision, edit.clone());
        Ok(())
    }

    /// The edits after `revision`, oldest first.
    pub(super) fn since(&self, revision: u64) -> impl Iterator<Item = &StyleEdit> {
        self.edits.range(revision + 1..).map(|(_, edit)| edit)
    }
}

fn edit_bytes(edit: &StyleEdit) -> usize {
    let style_bytes = |(name, style): (&Arc<str>, &Style)| {
        let values = style
            .states
            .iter()
            .chain([&style.base])
            .flat_map(|block| &block.values);
        let value_bytes = values.map(|entry| size_of_val(entry) + entry.1.heap_bytes());
        name.len() + size_of::<Style>() + value_bytes.sum::<usize>()
    };

    match edit {
        StyleEdit::Define(name, style) => style_bytes((name, style)),
        StyleEdit::DefineTheme(name, theme) => {
            name.len() + theme.styles.iter().map(style_bytes).sum::<usize>()
        }
        StyleEdit::Select(name) | StyleEdit::Remove(name) | StyleEdit::RemoveTheme(name) => {
            name.len()
        }
    }
}
