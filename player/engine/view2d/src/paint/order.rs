//! The order that children are painted in.

use super::{Inherited, Painter};
use crate::sprites::{Flags, Rank};

/// Fewer children than this are sorted by comparing them.
const FEWEST_FOR_RADIX: usize = 256;

/// Buffers for `YSort`, kept so that a steady frame does not allocate.
#[derive(Default)]
pub(crate) struct Sorter {
    spare: Vec<Vec<u64>>,
}

impl Painter<'_> {
    pub(super) fn paint_children(
        &mut self,
        children: &[Rank],
        flags: Flags,
        inherited: &Inherited,
    ) {
        let sprites = self.sprites;

        if !flags.contains(Flags::SORTS_BY_Y) {
            return children
                .iter()
                .filter_map(|rank| sprites.at(rank.index))
                .for_each(|sprite| self.visit(sprite, inherited));
        }

        for level in children.chunk_by(|a, b| a.z_index == b.z_index) {
            let mut order = self.sorter.spare.pop().unwrap_or_default();
            let key = |rank: &Rank| {
                Some(
                    u64::from(sortable(sprites.at(rank.index)?.transform.translation.y)) << 32
                        | u64::from(rank.index),
                )
            };

            order.clear();
            order.extend(level.iter().filter_map(key));
            self.sorter.sort(&mut order);

            order
                .iter()
                .filter_map(|&entry| sprites.at(entry as u32))
                .for_each(|sprite| self.visit(sprite, inherited));
            self.sorter.spare.push(order);
        }
    }
}

/// A number that sorts as the height does, to 1/16 of a pixel.
#[inline]
fn sortable(y: f32) -> u32 {
    ((y * 16.0) as i32).cast_unsigned() ^ 1 << 31
}

impl Sorter {
    /// Sorts by the high halves, and keeps the order of equals. The heights in one scene differ by few bits, so
    /// two passes of a radix sort are usually enough.
    fn sort(&mut self, entries: &mut Vec<u64>) {
        const BITS: u32 = 9;

        if entries.len() < FEWEST_FOR_RADIX {
            return entries.sort_by_key(|entry| entry >> 32);
        }

        let (low, high) = entries.iter().fold((u64::MAX, 0), |(low, high), entry| {
            (low.min(entry >> 32), high.max(entry >> 32))
        });
        let mut other = self.spare.pop().unwrap_or_default();
        other.resize(entries.len(), 0);

        for shift in (0..u64::BITS - (high - low).leading_zeros()).step_by(BITS as usize) {
            let digit = |entry: u64| (((entry >> 32) - low) >> shift) as usize & ((1 << BITS) - 1);
            let mut starts = [0_u32; 1 << BITS];

            entries.iter().for_each(|&entry| starts[digit(entry)] += 1);
            starts
                .iter_mut()
                .fold(0, |sum, count| sum + std::mem::replace(count, sum));

            for &entry in entries.iter() {
                other[starts[digit(entry)] as usize] = entry;
                starts[digit(entry)] += 1;
            }
            std::mem::swap(entries, &mut other);
        }

        self.spare.push(other);
    }
}
