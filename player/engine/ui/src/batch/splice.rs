//! Rewriting the instance list in order, moving as little of it as possible.

use std::ops::Range;

use super::Instance;

/// Writes in place for as long as everything lands where it was. From the first thing that does
/// not, it gathers the rest aside, so the old instances can still be copied.
pub(super) struct Splice<'a> {
    instances: &'a mut Vec<Instance>,
    /// How many are final, and in place.
    settled: usize,
    moved: Option<Vec<Instance>>,
    changed: Option<Range<usize>>,
}

impl<'a> Splice<'a> {
    pub(super) fn new(instances: &'a mut Vec<Instance>) -> Self {
        Self {
            instances,
            settled: 0,
            moved: None,
            changed: None,
        }
    }

    #[inline]
    pub(super) fn written(&self) -> usize {
        self.settled + self.moved.as_ref().map_or(0, Vec::len)
    }

    /// Adds instances that the old list has.
    #[inline]
    pub(super) fn keep(&mut self, old: Range<usize>) {
        if self.is_in_place(&old) {
            self.settled += old.len();
        } else {
            let moved = self.moved.get_or_insert_default();
            moved.extend_from_slice(&self.instances[old]);
        }
    }

    /// Adds instances that take the place of `old`.
    #[inline]
    pub(super) fn replace(&mut self, old: Range<usize>, new: &[Instance]) {
        if old.len() != new.len() || !self.is_in_place(&old) {
            self.moved.get_or_insert_default().extend_from_slice(new);
            return;
        }

        let place = self.settled..self.settled + new.len();
        self.settled = place.end;

        for (index, instance) in place.zip(new) {
            if self.instances[index] != *instance {
                self.instances[index] = *instance;
                self.changed.get_or_insert(index..index).end = index + 1;
            }
        }
    }

    /// Returns which instances differ from before, or none if the list is the same.
    pub(super) fn finish(self) -> Option<Range<usize>> {
        let moved = self.moved.unwrap_or_default();
        if self.instances[self.settled..] == moved[..] {
            return self.changed;
        }

        self.instances.truncate(self.settled);
        self.instances.extend(moved);
        Some(self.changed.map_or(self.settled, |changed| changed.start)..self.instances.len())
    }

    #[inline]
    fn is_in_place(&self, old: &Range<usize>) -> bool {
        self.moved.is_none() && (old.start == self.settled || old.is_empty())
    }
}
