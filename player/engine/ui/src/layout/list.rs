//! Placing a list's children: as CSS flexbox does, with no shrinking.

use std::ops::Range;

use marquee_world::{Align, Justify, SizeMode};

use super::spec::List;
use super::{FIT_TOLERANCE, Layout, Room};
use crate::span::Span;
use crate::tree::{Flags, NodeId};

/// Grow shares out whole units of this fraction of a pixel.
const UNITS_PER_PIXEL: f64 = 64.0;

/// A child on its way to being placed along a list.
struct Item {
    id: NodeId,
    size: f32,
    margins: f32,
    grows: bool,
}

impl Layout<'_> {
    pub(super) fn place_list(&mut self, room: Room, list: List, stale: Range<usize>) {
        match (list.along == room.axis, list.wraps) {
            (true, _) => self.place_along(room, list, stale),
            (false, false) => self.place_across(room, list, stale),
            (false, true) => self.size_across(room),
        }

        // Lines need both axes: the main one to break them, and the other for their thickness.
        if list.wraps && room.axis == 0 {
            self.tree.invalidate_children(room.parent, 1, Span::ALL);
        } else if list.wraps {
            self.stack_lines(room.parent, list);
        }
    }

    fn place_along(&mut self, room: Room, list: List, stale: Range<usize>) {
        let has_growers = self.tree.family(room.parent).stale[room.axis].has_growers;
        let is_packed = list.justify == Justify::Start && !list.wraps && !has_growers;

        if !is_packed || !self.pack(room, list, stale) {
            self.distribute(room, list);
        }
    }

    /// Where each child just follows the one before, work starts at the first stale child and
    /// stops once nothing moves. Returns false on meeting a child that grows.
    fn pack(&mut self, room: Room, list: List, stale: Range<usize>) -> bool {
        let Room { parent, axis, .. } = room;
        let mut cursor = match stale.start.checked_sub(1) {
            Some(previous) => self.end_of(self.tree.child(parent, previous), axis) + list.spacing,
            None => room.start,
        };

        for slot in stale.start..self.tree.family(parent).in_flow {
            let child = self.tree.child(parent, slot);
            if self.grows(child, axis) {
                return false;
            }

            let size = self.own_size(room, child);
            let position = cursor + self.tree[child].spec.axes[axis].margin_before;
            if !self.set_rect(child, axis, position, size) && slot >= stale.end {
                break;
            }

            cursor = self.end_of(child, axis) + list.spacing;
        }

        true
    }

    fn distribute(&mut self, room: Room, list: List) {
        let Room { parent, axis, .. } = room;
        let mut line = Vec::with_capacity(self.tree.family(parent).in_flow);
        let mut used = 0.0;
        let mut has_growers = false;

        for slot in 0..self.tree.family(parent).in_flow {
            let id = self.tree.child(parent, slot);
            let grows = self.grows(id, axis);
            let item = Item {
                id,
                size: if grows { 0.0 } else { self.own_size(room, id) },
                margins: self.tree[id].spec.axes[axis].margins(),
                grows,
            };

            let least = if grows {
                self.tree[id].spec.axes[axis].min
            } else {
                item.size
            };
            if list.wraps && slot > 0 && used + least + item.margins > room.length + FIT_TOLERANCE {
                self.place_line(room, list, &mut line);
                line.clear();
                used = 0.0;
            }

            self.tree[id].flags.set(Flags::STARTS_LINE, line.is_empty());
            used += least + item.margins + list.spacing;
            has_growers |= grows;
            line.push(item);
        }

        self.place_line(room, list, &mut line);
        self.mark_elastic(room);
        self.tree.family_mut(parent).stale[axis].has_growers = has_growers;
    }

    fn place_line(&mut self, room: Room, list: List, line: &mut [Item]) {
        let gaps = line.len().saturating_sub(1) as f64 * f64::from(list.spacing);
        let left_by = |line: &[Item]| {
            let taken: f64 = line
                .iter()
                .map(|item| f64::from(item.size + item.margins))
                .sum();
            (f64::from(room.length) - gaps - taken).max(0.0)
        };

        let growers = line.iter().filter(|item| item.grows).count() as u64;
        if let Some(growers) = std::num::NonZero::new(growers) {
            let units = (left_by(line) * UNITS_PER_PIXEL + 0.01) as u64;
            let (share, remainder) = (units / growers, units % growers);

            for (item, index) in line.iter_mut().filter(|item| item.grows).zip(0..) {
                let units = share + u64::from(index < remainder);
                item.size = self.constrain(room, item.id, (units as f64 / UNITS_PER_PIXEL) as f32);
            }
        }

        let (lead, extra_gap) = match list.justify {
            Justify::Start => (0.0, 0.0),
            justify => spread(justify, left_by(line) as f32, line.len() as f32),
        };

        let mut cursor = room.start + lead;
        for item in line {
            let position = cursor + self.tree[item.id].spec.axes[room.axis].margin_before;

            self.set_rect(item.id, room.axis, position, item.size);
            cursor = self.end_of(item.id, room.axis) + list.spacing + extra_gap;
        }
    }

    fn place_across(&mut self, room: Room, list: List, stale: Range<usize>) {
        if list.align != Align::Start {
            self.mark_elastic(room);
        }

        for slot in stale {
            let child = self.tree.child(room.parent, slot);
            let size = self.cross_size(room, child);

            self.align(child, room, list.align, size);
        }
    }

    /// Sizes the children of a wrapping list, and leaves their positions to [`Self::stack_lines`].
    fn size_across(&mut self, room: Room) {
        for slot in 0..self.tree.family(room.parent).in_flow {
            let child = self.tree.child(room.parent, slot);
            let size = self.cross_size(room, child);

            self.set_rect(child, room.axis, self.tree[child].position[room.axis], size);
        }
    }

    fn stack_lines(&mut self, parent: NodeId, list: List) {
        let (axis, count) = (1 - list.along, self.tree.family(parent).in_flow);
        let mut start = self.tree[parent].spec.inset.min[axis];
        let mut first = 0;

        while first < count {
            let node = |slot| &self.tree[self.tree.child(parent, slot)];
            let end =
                (first + 1..count).find(|&slot| node(slot).flags.contains(Flags::STARTS_LINE));
            let line = first..end.unwrap_or(count);

            let length = (line.clone().map(node))
                .map(|node| node.size[axis] + node.spec.axes[axis].margins())
                .fold(0.0, f32::max);
            let room = Room {
                parent,
                axis,
                start,
                length,
            };

            first = line.end;
            for slot in line {
                let child = self.tree.child(parent, slot);
                self.align(child, room, list.align, self.tree[child].size[axis]);
            }
            start += length + list.spacing;
        }
    }

    #[inline]
    fn cross_size(&mut self, room: Room, child: NodeId) -> f32 {
        let spec = &self.tree[child].spec.axes[room.axis];

        match spec.mode {
            SizeMode::Grow => self.constrain(room, child, room.length - spec.margins()),
            SizeMode::Fixed | SizeMode::Fit => self.own_size(room, child),
        }
    }

    #[inline]
    fn align(&mut self, child: NodeId, room: Room, align: Align, size: f32) {
        let spec = &self.tree[child].spec.axes[room.axis];
        let spare = room.length - size - spec.margins();

        let lead = match align {
            Align::Start => 0.0,
            Align::Center => spare / 2.0,
            Align::End => spare,
        };
        self.set_rect(
            child,
            room.axis,
            room.start + lead + spec.margin_before,
            size,
        );
    }

    #[inline]
    fn grows(&self, child: NodeId, axis: usize) -> bool {
        self.tree[child].spec.axes[axis].mode == SizeMode::Grow
            && self.size_from_ratio(child, axis).is_none()
    }

    #[inline]
    fn end_of(&self, child: NodeId, axis: usize) -> f32 {
        let node = &self.tree[child];
        node.position[axis] + node.size[axis] + node.spec.axes[axis].margin_after
    }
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
