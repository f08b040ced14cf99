//! Rewriting the instance list in order, moving as little of it as possible.

use std::ops::Range;

use super::Instance;

/// Writes in place for as long as everything lands where it was. From the first thing that does
/// not, it gathers the rest aside, so the old instances can still be copied.
pub(super) struct Splice<'a> {
    instances: &'a mut Vec<Instance>,
    /// How many are final, and in place.
    settled: usize,
    /// The rest, once anything has not landed where it was.
    moved: &'a mut Vec<Instance>,
    has_moved: bool,
    changed: Option<Range<usize>>,
}

impl<'a> Splice<'a> {
    /// `moved` is memory to work in.
    pub(super) fn new(instances: &'a mut Vec<Instance>, moved: &'a mut Vec<Instance>) -> Self {
        moved.clear();

        Self {
            instances,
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

    /// Adds instances that the old list has.
    #[inline]
    pub(super) fn keep(&mut self, old: Range<usize>) {
        if self.is_in_place(&old) {
            self.settled += old.len();
        } else {
            self.has_moved = true;
            self.moved.extend_from_slice(&self.instances[old]);
        }
    }

    /// Adds an instance that the old list has, with other edges and corners.
    #[inline(always)]
    pub(super) fn reshape(&mut self, old: usize, rect: [f32; 4], radius: f32) {
        if self.has_moved || old != self.settled {
            self.has_moved = true;
            return self.moved.push(Instance {
                rect,
                radius,
                ..self.instances[old]
            });
        }

        let instance = &mut self.instances[old];
        self.settled += 1;

        if (instance.rect, instance.radius) != (rect, radius) {
            (instance.rect, instance.radius) = (rect, radius);
            self.changed.get_or_insert(old..old).end = old + 1;
        }
    }

    /// Adds instances that take the place of `old`.
    #[inline]
    pub(super) fn replace(&mut self, old: Range<usize>, new: &[Instance]) {
        if old.len() != new.len() || !self.is_in_place(&old) {
            self.has_moved = true;
            self.moved.extend_from_slice(new);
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
        if self.instances[self.settled..] == self.moved[..] {
            return self.changed;
        }

        self.instances.truncate(self.settled);
        self.instances.append(self.moved);
        Some(self.changed.map_or(self.settled, |changed| changed.start)..self.instances.len())
    }

    #[inline]
    fn is_in_place(&self, old: &Range<usize>) -> bool {
        !self.has_moved && (old.start == self.settled || old.is_empty())
    }
}
