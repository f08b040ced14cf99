//! Lists that wrap. Layout resumes at the line before the first change, since earlier lines are
//! unaffected.

use super::spec::List;
use super::{Layout, Room};
use crate::span::Span;
use crate::tree::{Flags, NodeId};

impl Layout<'_> {
    /// Lines need both axes: the main one to break them, and the other for their thickness.
    pub(super) fn place_wrapped(&mut self, room: Room, list: List, first_stale: usize) {
        let Room { parent, axis, .. } = room;
        let first = self.line_before(parent, first_stale);

        if list.along == axis {
            self.distribute(room, list, first);
        } else {
            self.size_across(room, first);
        }

        match axis {
            0 => (self.tree).invalidate_children(parent, 1, Span::onwards(first as u32)),
            _ => self.stack_lines(parent, list, first),
        }
    }

    /// The height of a row that has wrapped.
    pub(super) fn measure_lines(&mut self, id: NodeId, list: List, first_stale: usize) -> f32 {
        let (first, mut thickness) = (self.line_before(id, first_stale), 0.0_f32);
        let mut above = match first {
            0 => 0.0,
            _ => self.tree.memo(self.tree.child(id, first)).measured_so_far.y,
        };

        for slot in first..self.tree.child_list(id).in_flow {
            let child = self.tree.child(id, slot);
            if slot > first && self.starts_line(id, slot) {
                above += std::mem::take(&mut thickness) + list.line_spacing;
            }

            self.tree.memo_mut(child).measured_so_far.y = above;
            let margins = self.tree.axis(child, 1).margins();
            thickness = thickness.max(self.natural_size(child, 1, true) + margins);
        }
        above + thickness
    }

    /// The first slot of the line that holds the child before `slot`. A stale child may now fit on that
    /// line.
    fn line_before(&self, parent: NodeId, slot: usize) -> usize {
        let mut earlier = (1..slot).rev();
        (earlier.find(|&slot| self.starts_line(parent, slot))).unwrap_or(0)
    }

    fn starts_line(&self, parent: NodeId, slot: usize) -> bool {
        let child = &self.tree[self.tree.child(parent, slot)];
        child.flags.contains(Flags::STARTS_LINE)
    }

    /// Sizes the children on the cross axis, and leaves their positions to [`Self::stack_lines`].
    fn size_across(&mut self, room: Room, first: usize) {
        for slot in first..self.tree.child_list(room.parent).in_flow {
            let child = self.tree.child(room.parent, slot);
            let size = self.cross_size(room, child);
            self.set_rect(child, room.axis, self.tree[child].position[room.axis], size);
        }
    }

    fn stack_lines(&mut self, parent: NodeId, list: List, mut first: usize) {
        let (axis, count) = (1 - list.along, self.tree.child_list(parent).in_flow);
        let mut start = match first {
            0 => self.tree[parent].spec.inset.min[axis],
            _ => self.tree.memo(self.tree.child(parent, first)).line_start,
        };

        while first < count {
            let end = (first + 1..count).find(|&slot| self.starts_line(parent, slot));
            let line = first..end.unwrap_or(count);
            let length = (line.clone())
                .map(|slot| self.tree.child(parent, slot))
                .map(|id| self.tree[id].size[axis] + self.tree.axis(id, axis).margins())
                .fold(0.0, f32::max);
            let room = Room {
                parent,
                axis,
                start,
                length,
                mirror: self.mirror(parent, axis),
            };

            first = line.end;
            for slot in line {
                let child = self.tree.child(parent, slot);
                self.tree.memo_mut(child).line_start = start;
                self.align(child, room, list.align, self.tree[child].size[axis]);
            }
            start += length + list.line_spacing;
        }
    }
}
