//! Placing a list's children: as CSS flexbox does.

use std::ops::Range;

use marquee_world::{Align, Justify, SizeMode};

use super::spec::List;
use super::{FIT_TOLERANCE, Layout, Room, clamp_position};
use crate::tree::{Flags, NodeId};

/// Grow distributes space in whole units, this many to a pixel.
const UNITS_PER_PIXEL: f64 = 64.0;

/// A list's child, while its line is being placed.
pub(crate) struct Item {
    pub(super) id: NodeId,
    /// The size along the list. Zero for a Grow child until free space is distributed.
    pub(super) size: f32,
    margin_before: f32,
    margin_after: f32,
    pub(super) grows: bool,
    /// It has a weight, or may shrink.
    flexes: bool,
}

impl Item {
    #[inline]
    fn outer_size(&self) -> f32 {
        self.size + (self.margin_before + self.margin_after)
    }

    /// The space that the item and its gap use before free space is distributed.
    fn takes(&self, list: List) -> f64 {
        let size = if self.grows { 0.0 } else { self.size };
        f64::from(size + (self.margin_before + self.margin_after)) + f64::from(list.spacing)
    }
}

/// Sums over the items of a line.
#[derive(Clone, Copy, Default)]
struct Totals {
    /// Their sizes and margins, before free space is distributed.
    taken: f64,
    growers: u64,
    flexes: bool,
}

impl Totals {
    /// It is out of line so that the sums stay in registers.
    #[inline(never)]
    fn of(line: &[Item]) -> Self {
        line.iter().fold(Self::default(), |totals, item| Self {
            taken: totals.taken + f64::from(item.outer_size()),
            growers: totals.growers + u64::from(item.grows),
            flexes: totals.flexes | item.flexes,
        })
    }
}

impl Layout<'_> {
    pub(super) fn place_list(&mut self, room: Room, list: List, stale: Range<usize>) {
        match (list.wraps, list.along == room.axis) {
            (true, _) => self.place_wrapped(room, list, stale.start),
            (false, true) => self.place_along(room, list, stale),
            (false, false) => self.place_across(room, list, stale),
        }
    }

    fn place_along(&mut self, room: Room, list: List, stale: Range<usize>) {
        let packs_from = self.tree.child_list(room.parent).stale[room.axis].packs_from;
        let is_full = packs_from > 0;
        let may_pack = room.mirror.is_none()
            && stale.start >= packs_from
            && (is_full || list.justify == Justify::Start);

        if !may_pack || !self.pack(room, list, stale, is_full) {
            self.distribute(room, list, 0);
        }
    }

    /// The fast path, for when each child directly follows the last: starts at the first stale child and
    /// stops once nothing moves. Returns false on meeting a child that needs free space distributed.
    fn pack(&mut self, room: Room, list: List, stale: Range<usize>, is_full: bool) -> bool {
        let Room { parent, axis, .. } = room;
        let mut cursor = match stale.start.checked_sub(1) {
            Some(previous) => self.cursor_after(self.tree.child(parent, previous), axis, list),
            None => room.start,
        };

        for slot in stale.start..self.tree.child_list(parent).in_flow {
            let item = self.item(room, self.tree.child(parent, slot));
            let needs_sharing = if is_full {
                item.takes(list) < 0.0
            } else {
                item.grows
            };
            if needs_sharing || item.flexes {
                return false;
            }

            let size = if item.grows {
                self.constrain(room, item.id, 0.0)
            } else {
                item.size
            };
            if !self.set_rect(item.id, axis, cursor + item.margin_before, size) && slot >= stale.end
            {
                break;
            }
            cursor = self.cursor_after(item.id, axis, list);
        }
        true
    }

    /// Places the children from `first`, which starts a line.
    pub(super) fn distribute(&mut self, room: Room, list: List, first: usize) {
        // Each axis gets its own copy of the loops, in which every field's offset is a constant.
        match room.axis {
            0 => self.distribute_on_axis(Room { axis: 0, ..room }, list, first),
            _ => self.distribute_on_axis(Room { axis: 1, ..room }, list, first),
        }
    }

    #[inline(always)]
    fn distribute_on_axis(&mut self, room: Room, list: List, mut first: usize) {
        let mut line = std::mem::take(self.line);

        let (totals, is_full) = loop {
            self.gather_line(room, list, first, &mut line);
            let totals = Totals::of(&line);
            let is_full = self.place_line(room, list, &mut line, totals);

            first += line.len();
            if first >= self.tree.child_list(room.parent).in_flow {
                break (totals, is_full);
            }
        };
        let is_shared = list.justify != Justify::Start || totals.growers > 0;

        self.tree.child_list_mut(room.parent).stale[room.axis].packs_from =
            match (is_shared, is_full) {
                _ if totals.flexes => usize::MAX,
                (false, _) => 0,
                (true, true) => overflowing_prefix_len(room, list, &line),
                (true, false) => usize::MAX,
            };
        self.placement.depends_on_parent_size = true;
        *self.line = line;
    }

    /// Replaces `line` with the children from `first` that go on one line.
    #[inline(always)]
    fn gather_line(&mut self, room: Room, list: List, first: usize, line: &mut Vec<Item>) {
        let mut used = 0.0;
        // Measuring a child needs the tree, but never its parent's children.
        let child_list = self.tree.child_list_mut(room.parent);
        let (children, in_flow) = (std::mem::take(&mut child_list.children), child_list.in_flow);

        line.clear();
        for &id in &children[first.min(in_flow)..in_flow] {
            let item = self.item(room, id);

            if list.wraps {
                let least = if item.grows {
                    self.tree.axis(id, room.axis).min
                } else {
                    item.size
                };
                let margins = item.margin_before + item.margin_after;

                if !line.is_empty() && used + least + margins > room.length + FIT_TOLERANCE {
                    break;
                }
                self.tree[id].flags.set(Flags::STARTS_LINE, line.is_empty());
                used += least + margins + list.spacing;
            }

            line.push(item);
        }

        self.tree.child_list_mut(room.parent).children = children;
    }

    #[inline(always)]
    fn item(&mut self, room: Room, id: NodeId) -> Item {
        let spec = self.tree.axis(id, room.axis);
        let grows = spec.mode == SizeMode::Grow && self.size_from_ratio(id, room.axis).is_none();

        let [margin_before, margin_after] = room.margins(spec);

        Item {
            id,
            margin_before,
            margin_after,
            flexes: self.tree[id].spec.is_item,
            size: if grows { 0.0 } else { self.own_size(room, id) },
            grows,
        }
    }

    /// Sizes and positions one line's children. Returns whether the line had no free space.
    #[inline(always)]
    fn place_line(&mut self, room: Room, list: List, line: &mut [Item], totals: Totals) -> bool {
        let gaps = line.len().saturating_sub(1) as f64 * f64::from(list.spacing);
        let left_by = |taken: f64| (f64::from(room.length) - gaps - taken).max(0.0);

        let left = left_by(totals.taken);
        if totals.flexes {
            let margins: f32 = line
                .iter()
                .map(|item| item.margin_before + item.margin_after)
                .sum();
            self.flex(room, line, room.length - gaps as f32 - margins);
        } else if let Some(growers) = std::num::NonZero::new(totals.growers) {
            let units = (left * UNITS_PER_PIXEL + 0.01) as u64;
            let (share, remainder) = (units / growers, units % growers);
            let [less, more] =
                [0, 1].map(|extra| (share.saturating_add(extra) as f64 / UNITS_PER_PIXEL) as f32);

            for (item, index) in line.iter_mut().filter(|item| item.grows).zip(0..) {
                item.size =
                    self.constrain(room, item.id, if index < remainder { more } else { less });
            }
        }

        let (lead, extra_gap) = match list.justify {
            Justify::Start => (0.0, 0.0),
            justify => spread(
                justify,
                left_by(Totals::of(line).taken) as f32,
                line.len() as f32,
            ),
        };

        let mut cursor = room.start + lead;
        for item in line {
            let position = clamp_position(cursor + item.margin_before);
            self.put(room, item.id, position, item.size);
            cursor = position + (item.size + item.margin_after + list.spacing + extra_gap);
        }
        left == 0.0
    }

    fn place_across(&mut self, room: Room, list: List, stale: Range<usize>) {
        if list.align != Align::Start {
            self.placement.depends_on_parent_size = true;
        }

        for slot in stale {
            let child = self.tree.child(room.parent, slot);
            let size = self.cross_size(room, child);

            self.align(child, room, list.align, size);
        }
    }

    #[inline]
    pub(super) fn cross_size(&mut self, room: Room, child: NodeId) -> f32 {
        let spec = self.tree.axis(child, room.axis);

        match spec.mode {
            SizeMode::Grow => self.constrain(room, child, room.length - spec.margins()),
            SizeMode::Fixed | SizeMode::Fit => self.own_size(room, child),
        }
    }

    #[inline]
    pub(super) fn align(&mut self, child: NodeId, room: Room, align: Align, size: f32) {
        let spec = self.tree.axis(child, room.axis);
        let spare = room.length - size - spec.margins();

        let lead = match align {
            Align::Start => 0.0,
            Align::Center => spare / 2.0,
            Align::End => spare,
        };
        self.put(
            room,
            child,
            room.start + lead + room.margins(self.tree.axis(child, room.axis))[0],
            size,
        );
    }

    /// It rounds exactly as `place_line` does, so that both put a child in the same place.
    #[inline]
    fn cursor_after(&self, child: NodeId, axis: usize, list: List) -> f32 {
        let node = &self.tree[child];
        node.position[axis]
            + (node.size[axis] + self.tree.axis(child, axis).margin_after + list.spacing)
    }
}

/// How many leading children overflow the line by themselves, with no later child freeing space by a
/// negative margin. `usize::MAX` if the line does not overflow.
fn overflowing_prefix_len(room: Room, list: List, line: &[Item]) -> usize {
    let (mut taken, mut count) = (-f64::from(list.spacing), usize::MAX);

    for (item, so_far) in line.iter().zip(1..) {
        taken += item.takes(list);

        // The extra pixel covers rounding differences from the sum in `place_line`.
        if taken < f64::from(room.length) + 1.0 {
            count = usize::MAX;
        } else if count == usize::MAX || item.takes(list) < 0.0 {
            count = so_far;
        }
    }
    count
}

/// Where `spare` room goes: before the first child, and into each gap.
fn spread(justify: Justify, spare: f32, count: f32) -> (f32, f32) {
    match justify {
        Justify::Start => (0.0, 0.0),
        Justify::Center => (spare / 2.0, 0.0),
        Justify::End => (spare, 0.0),
        Justify::SpaceBetween => (0.0, spare / (count - 1.0).max(1.0)),
        Justify::SpaceAround => (spare / count / 2.0, spare / count),
        Justify::SpaceEvenly => (spare / (count + 1.0), spare / (count + 1.0)),
    }
}
