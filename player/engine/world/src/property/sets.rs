//! Bitsets of properties, components and signals, each sized to fit its enum.

use serde::{Deserialize, Serialize};

use super::{Component, Property, table};
use crate::Signal;

macro_rules! bitset {
    ($(#[$attribute:meta])* $visibility:vis $Set:ident of $Member:ident) => {
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
        $(#[$attribute])*
        $visibility struct $Set([u64; $Member::ALL.len().div_ceil(64)]);

        #[allow(dead_code, reason = "not every set has a use for each operation")]
        impl $Set {
            #[inline]
            $visibility const fn contains(&self, member: $Member) -> bool {
                self.0[member as usize / 64] & (1 << (member as usize % 64)) != 0
            }

            $visibility const fn union(mut self, others: Self) -> Self {
                let mut word = 0;
                while word < self.0.len() {
                    self.0[word] |= others.0[word];
                    word += 1;
                }
                self
            }

            #[inline]
            $visibility const fn set(&mut self, member: $Member, is_in: bool) {
                let (word, bit) = (&mut self.0[member as usize / 64], member as usize % 64);
                *word = (*word & !(1 << bit)) | ((is_in as u64) << bit);
            }
        }
    };
}

bitset!(pub PropertySet of Property);
bitset!(#[derive(Serialize, Deserialize)] pub ComponentSet of Component);
bitset!(pub(crate) SignalSet of Signal);

/// Iterates over a set's members, skipping out-of-range bits, which a packet may have set.
#[inline]
fn members<T: Copy, const N: usize>(mut words: [u64; N], all: &[T]) -> impl Iterator<Item = T> {
    std::iter::from_fn(move || {
        let (index, word) = words.iter_mut().enumerate().find(|(_, word)| **word != 0)?;
        let lowest = word.trailing_zeros() as usize;

        *word &= *word - 1;
        all.get(index * 64 + lowest).copied()
    })
}

impl PropertySet {
    /// The properties in the set, in declaration order.
    #[inline]
    pub fn iter(self) -> impl Iterator<Item = Property> {
        members(self.0, Property::ALL)
    }
}

impl ComponentSet {
    pub const EMPTY: Self = Self([0; _]);

    #[inline]
    pub const fn of(components: &[Component]) -> Self {
        let (mut set, mut index) = (Self::EMPTY, 0);
        while index < components.len() {
            set.set(components[index], true);
            index += 1;
        }
        set
    }

    #[inline]
    pub fn intersects(self, others: Self) -> bool {
        self.0
            .iter()
            .zip(others.0)
            .any(|(own, other)| own & other != 0)
    }

    #[inline]
    pub fn without(self, others: Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] & !others.0[word]))
    }

    /// The components in the set, in declaration order.
    #[inline]
    pub fn iter(self) -> impl Iterator<Item = Component> {
        members(self.0, Component::ALL)
    }

    /// Whether a node with these components receives pointer input, and can have focus.
    #[inline]
    pub fn takes_input(self) -> bool {
        static TAKING_INPUT: ComponentSet = {
            let (mut set, mut index) = (ComponentSet::EMPTY, 0);
            while index < Component::ALL.len() {
                set.set(
                    Component::ALL[index],
                    table::COMPONENTS[index].rules.takes_input,
                );
                index += 1;
            }
            set
        };

        self.intersects(TAKING_INPUT)
    }
}

impl FromIterator<Component> for ComponentSet {
    fn from_iter<I: IntoIterator<Item = Component>>(components: I) -> Self {
        let mut set = Self::EMPTY;
        components
            .into_iter()
            .for_each(|component| set.set(component, true));
        set
    }
}
