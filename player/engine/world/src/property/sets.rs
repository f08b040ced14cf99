//! Bitsets of properties and of rows.

use serde::{Deserialize, Serialize};

use super::{Property, Row};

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
pub struct RowSet(u64);

const _: () = assert!(Row::ALL.len() <= 64);

impl RowSet {
    #[inline]
    pub const fn of(rows: &[Row]) -> Self {
        let (mut bits, mut index) = (0, 0);
        while index < rows.len() {
            bits |= 1 << rows[index] as u8;
            index += 1;
        }
        Self(bits)
    }

    #[inline]
    pub fn intersects(self, others: Self) -> bool {
        self.0 & others.0 != 0
    }

    #[inline]
    pub fn contains(self, row: Row) -> bool {
        self.0 & (1 << row as u8) != 0
    }

    #[inline]
    pub(crate) fn set(&mut self, row: Row, is_member: bool) {
        self.0 = (self.0 & !(1 << row as u8)) | (u64::from(is_member) << row as u8);
    }

    #[inline]
    pub fn without(self, others: Self) -> Self {
        Self(self.0 & !others.0)
    }

    /// In the table's order. Bits that stand for no row, as a packet may have, are left out.
    #[inline]
    pub fn iter(mut self) -> impl Iterator<Item = Row> {
        std::iter::from_fn(move || {
            let row = *Row::ALL.get(self.0.trailing_zeros() as usize)?;
            self.0 &= self.0 - 1;
            Some(row)
        })
    }
}

impl FromIterator<Row> for RowSet {
    fn from_iter<I: IntoIterator<Item = Row>>(rows: I) -> Self {
        Self(
            rows.into_iter()
                .fold(0, |bits, row| bits | (1 << row as u8)),
        )
    }
}
