//! Bitsets of properties and of components.

use serde::{Deserialize, Serialize};

use super::{Component, Property};

const WORDS: usize = Property::ALL.len().div_ceil(64);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct PropertySet([u64; WORDS]);

impl PropertySet {
    #[inline]
    fn locate(property: Property) -> (usize, u64) {
        (property as usize / 64, 1 << (property as usize % 64))
    }

    #[inline]
    pub fn contains(&self, property: Property) -> bool {
        let (word, bit) = Self::locate(property);
        self.0[word] & bit != 0
    }

    #[inline]
    pub(crate) fn set(&mut self, property: Property, is_member: bool) {
        let (word, bit) = Self::locate(property);

        if is_member {
            self.0[word] |= bit;
        } else {
            self.0[word] &= !bit;
        }
    }

    /// In the table's order.
    pub fn iter(self) -> impl Iterator<Item = Property> {
        self.0.into_iter().enumerate().flat_map(|(word, mut bits)| {
            std::iter::from_fn(move || {
                let lowest = (bits != 0).then(|| bits.trailing_zeros() as usize)?;
                bits &= bits - 1;
                Some(Property::ALL[word * 64 + lowest])
            })
        })
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct ComponentSet(u64);

const _: () = assert!(Component::ALL.len() <= 64);

impl ComponentSet {
    #[inline]
    pub const fn of(components: &[Component]) -> Self {
        let (mut bits, mut index) = (0, 0);
        while index < components.len() {
            bits |= 1 << components[index] as u8;
            index += 1;
        }
        Self(bits)
    }

    #[inline]
    pub fn intersects(self, others: Self) -> bool {
        self.0 & others.0 != 0
    }

    #[inline]
    pub fn contains(self, component: Component) -> bool {
        self.0 & (1 << component as u8) != 0
    }

    #[inline]
    pub(crate) fn set(&mut self, component: Component, is_member: bool) {
        self.0 = (self.0 & !(1 << component as u8)) | (u64::from(is_member) << component as u8);
    }

    #[inline]
    pub fn without(self, others: Self) -> Self {
        Self(self.0 & !others.0)
    }

    /// In the table's order. Bits that stand for no component, as a packet may have, are left out.
    #[inline]
    pub fn iter(mut self) -> impl Iterator<Item = Component> {
        std::iter::from_fn(move || {
            let component = *Component::ALL.get(self.0.trailing_zeros() as usize)?;
            self.0 &= self.0 - 1;
            Some(component)
        })
    }
}

impl FromIterator<Component> for ComponentSet {
    fn from_iter<I: IntoIterator<Item = Component>>(components: I) -> Self {
        Self(
            components
                .into_iter()
                .fold(0, |bits, component| bits | (1 << component as u8)),
        )
    }
}
