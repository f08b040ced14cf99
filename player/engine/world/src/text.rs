//! Interned text: equal strings share one allocation and one ID.

use std::hash::{BuildHasher, RandomState};
use std::sync::Arc;

use hashbrown::HashTable;

/// An interned string's ID, equal for equal strings within one world. The empty string is 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct TextId(pub u32);

#[derive(Default)]
pub(crate) struct Interner {
    // Players choose some of these strings, so use a keyed hasher that resists hash flooding.
    hasher: RandomState,
    /// Each entry caches its hash, so that the table can grow without rehashing every string.
    ids: HashTable<(u64, Arc<str>, TextId)>,
    last_id: u32,
    bytes_added: usize,
    bytes_kept: usize,
}

impl Interner {
    /// The approximate overhead of one entry, besides the string's bytes.
    const ENTRY_BYTES: usize = 64;
    const SMALLEST_SWEEP: usize = 64 * 1024;

    pub(crate) fn intern(&mut self, text: Arc<str>) -> Arc<str> {
        if text.is_empty() {
            return text;
        }
        let hash = self.hasher.hash_one(&*text);
        if let Some((_, known, _)) = self.ids.find(hash, |(_, known, _)| *known == text) {
            return known.clone();
        }

        self.bytes_added += text.len() + Self::ENTRY_BYTES;
        if self.bytes_added > self.bytes_kept.max(Self::SMALLEST_SWEEP) {
            self.forget_unused();
        }

        self.last_id = self.last_id.checked_add(1).unwrap_or(1);
        self.ids.insert_unique(
            hash,
            (hash, text.clone(), TextId(self.last_id)),
            |&(hash, ..)| hash,
        );
        text
    }

    /// Whether the texts that are in use come to more than 1 GiB.
    pub(crate) fn is_full(&mut self) -> bool {
        let is_full = |texts: &Self| texts.bytes_kept + texts.bytes_added > 1 << 30;
        if is_full(self) {
            self.forget_unused();
        }
        is_full(self)
    }

    pub(crate) fn id(&self, text: &str) -> TextId {
        self.ids
            .find(self.hasher.hash_one(text), |(_, known, _)| **known == *text)
            .map_or_else(TextId::default, |&(.., id)| id)
    }

    /// Drops unreferenced strings, which would otherwise pile up: a timer label makes one each frame.
    fn forget_unused(&mut self) {
        self.ids.retain(|(_, text, _)| Arc::strong_count(text) > 1);
        self.bytes_kept = self
            .ids
            .iter()
            .map(|(_, text, _)| text.len() + Self::ENTRY_BYTES)
            .sum();
        self.bytes_added = 0;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn unused_strings_are_forgotten_and_held_ones_keep_their_id() {
        let mut interner = Interner::default();
        let held = interner.intern("held".into());
        let id = interner.id(&held);

        for frame in 0..100_000 {
            interner.intern(frame.to_string().into());
        }

        assert!(interner.ids.len() < 2_000);
        assert_eq!(interner.id("held"), id);
    }
}
