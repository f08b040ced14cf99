//! A run of a node's children that some stage of layout must visit again.

/// A range of child slots. It only ever widens, so it may cover clean children between stale ones.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Span {
    from: u32,
    until: u32,
}

impl Span {
    pub(crate) const ALL: Self = Self::onwards(0);

    pub(crate) const fn onwards(from: u32) -> Self {
        Self {
            from,
            until: u32::MAX,
        }
    }

    pub(crate) const fn one(slot: u32) -> Self {
        Self {
            from: slot,
            until: slot + 1,
        }
    }

    #[inline]
    pub(crate) fn is_empty(self) -> bool {
        self.from >= self.until
    }

    /// Extends the span to cover `other`, and returns whether it was empty before.
    #[inline]
    pub(crate) fn widen(&mut self, other: Self) -> bool {
        let was_empty = self.is_empty();

        self.from = self.from.min(other.from);
        self.until = self.until.max(other.until);
        was_empty
    }

    /// The slots that it covers among `count` children.
    #[inline]
    pub(crate) fn within(self, count: usize) -> std::ops::Range<usize> {
        (self.from as usize).min(count)..(self.until as usize).min(count)
    }
}

impl Default for Span {
    fn default() -> Self {
        Self {
            from: u32::MAX,
            until: 0,
        }
    }
}
