//! Fit: how large a node's content is, before the node has a size on that axis.

use marquee_text::Paragraph;
use marquee_world::{Component, SizeMode};

use super::{Arrangement, Layout};
use crate::tree::{Flags, NodeId};

impl Layout<'_> {
    /// A node's Fit size on one axis: the larger of its text and its children, plus its inset.
    pub(super) fn measure(&mut self, id: NodeId, axis: usize) -> f32 {
        let node = &self.tree[id];
        let inset = node.spec.inset.both_sides()[axis];

        let text = match (node.components.contains(Component::UITextSource), axis) {
            (false, _) => None,
            (true, 0) => self
                .texts
                .shaped(self.world, node.entity)
                .map(|p| p.natural_width()),
            (true, _) => self
                .texts
                .wrapped(self.world, node)
                .map(|p| Paragraph::size(p).y),
        };
        let children = match node.flags.contains(Flags::PARENT) {
            true => self.measure_children(id, axis),
            false => 0.0,
        };

        text.unwrap_or(0.0).max(children) + inset
    }

    fn measure_children(&mut self, id: NodeId, axis: usize) -> f32 {
        let child_list = self.tree.child_list_mut(id);
        let count = child_list.in_flow;
        let stale = std::mem::take(&mut child_list.stale[axis].measure).within(count);

        let list = match child_list.arrangement {
            Arrangement::Free => None,
            Arrangement::List(list) if list.wraps && (list.along, axis) == (0, 1) => {
                return self.measure_lines(id, list, stale.start);
            }
            Arrangement::List(list) => Some(list),
            Arrangement::Grid(grid) => {
                let cells = match axis {
                    0 => grid.columns.unwrap_or(count).min(count),
                    _ => count.div_ceil(child_list.stale[0].columns.max(1)),
                };
                return grid.span(axis, cells);
            }
        };

        // Each child caches the running extent, so the sum resumes at the first stale child.
        let so_far = |layout: &Self, slots: usize| match slots.checked_sub(1) {
            Some(last) => {
                layout
                    .tree
                    .memo(layout.tree.child(id, last))
                    .measured_so_far[axis]
            }
            None => 0.0,
        };
        let mut extent = so_far(self, stale.start);

        for slot in stale.start..count {
            let child = self.tree.child(id, slot);
            let size = self.natural_size(child, axis, list.is_some());
            let spec = self.tree.axis(child, axis);

            extent = match list {
                None if self.tree[child].spec.always_uses_margin => {
                    extent.max(spec.position.offset + size * (1.0 - spec.anchor) + spec.margins())
                }
                None => extent.max(spec.position.offset + size * (1.0 - spec.anchor)),
                Some(list) if list.along != axis => extent.max(size + spec.margins()),
                Some(_) if slot == 0 => size + spec.margins(),
                Some(list) => extent + list.spacing + size + spec.margins(),
            };

            let before =
                std::mem::replace(&mut self.tree.memo_mut(child).measured_so_far[axis], extent);
            if before == extent && slot >= stale.end {
                break;
            }
        }

        so_far(self, count)
    }

    /// A child's size while its parent is measured: scales are ignored, and Grow counts as Fit.
    pub(super) fn natural_size(&mut self, id: NodeId, axis: usize, is_in_list: bool) -> f32 {
        let spec = *self.tree.axis(id, axis);

        let wanted = match spec.mode {
            SizeMode::Fit => self.measure(id, axis),
            SizeMode::Grow if is_in_list => self.measure(id, axis),
            // Outside a list, Grow acts as Fixed, so the child needs room for that size too.
            SizeMode::Grow => self.measure(id, axis).max(spec.size.offset),
            SizeMode::Fixed => spec.size.offset,
        };

        self.size_from_ratio(id, axis)
            .unwrap_or(spec.clamp(wanted, None))
    }
}
