//! Rewriting the quad list in order, moving as little of it as possible.

use std::ops::Range;

use super::Quad;

/// Rewrites the quad list in place while every quad keeps its index. From the first quad that shifts,
/// output goes to a scratch buffer, so that the old quads can still be copied.
pub(super) struct Splice<'a> {
    quads: &'a mut Vec<Quad>,
    /// How many quads at the start of the list are final.
    settled: usize,
    /// The output from the first shifted quad onwards.
    moved: &'a mut Vec<Quad>,
    has_moved: bool,
    changed: Option<Range<usize>>,
}

impl<'a> Splice<'a> {
    /// `moved` is a scratch buffer.
    pub(super) fn new(quads: &'a mut Vec<Quad>, moved: &'a mut Vec<Quad>) -> Self {
        moved.clear();

        Self {
            quads,
            settled: 0,
            moved,
            has_moved: false,
            changed: None,
        }
    }

    #[inline]
    pub(super) fn written(&self) -> usize {
        self.settled + self.moved.len()
    }

    /// Appends a range of the old list's quads, unchanged.
    #[inline]
    pub(super) fn keep(&mut self, old: Range<usize>) {
        if self.is_in_place(&old) {
            self.settled += old.len();
        } else {
            self.has_moved = true;
            self.moved.extend_from_slice(&self.quads[old]);
        }
    }

    /// While no quad has shifted: the index of the next one, and the old quads from there, to be edited where they are.
    #[inline]
    pub(super) fn in_place(&mut self) -> Option<(usize, &mut [Quad])> {
        (!self.has_moved).then(|| (self.settled, &mut self.quads[self.settled..]))
    }

    /// Appends the first `count` of the quads that [`Self::in_place`] gave.
    #[inline]
    pub(super) fn settle(&mut self, count: usize, changed: Option<Range<usize>>) {
        self.settled += count;

        if let Some(changed) = changed {
            self.changed.get_or_insert(changed.clone()).end = changed.end;
        }
    }

    /// Adds quads that take the place of `old`.
    #[inline]
    pub(super) fn replace(&mut self, old: Range<usize>, new: &[Quad]) {
        if old.len() != new.len() || !self.is_in_place(&old) {
            self.has_moved = true;
            self.moved.extend_from_slice(new);
            return;
        }

        let place = self.settled..self.settled + new.len();
        self.settled = place.end;

        for (index, quad) in place.zip(new) {
            if self.quads[index] != *quad {
                self.quads[index] = *quad;
                self.changed.get_or_insert(index..index).end = index + 1;
            }
        }
    }

    /// Returns which quads differ from before, or none if the list is the same.
    pub(super) fn finish(self) -> Option<Range<usize>> {
        if self.quads[self.settled..] == self.moved[..] {
            return self.changed;
        }

        self.quads.truncate(self.settled);
        self.quads.append(self.moved);
        Some(self.changed.map_or(self.settled, |changed| changed.start)..self.quads.len())
    }

    #[inline]
    fn is_in_place(&self, old: &Range<usize>) -> bool {
        !self.has_moved && (old.start == self.settled || old.is_empty())
    }
}
