//! The second pass: a rectangle for each node. All widths resolve first, and then all heights.
//!
//! Rectangles are relative to the parent, so moving a node never visits what it holds.

mod list;
mod measure;
mod spec;
mod stale;

use glam::Vec2;
use marquee_world::{Row, SizeMode, World};
pub(crate) use spec::{Arrangement, Spec};
use spec::{Grid, LONGEST};
pub(crate) use stale::Stale;

use crate::span::Span;
use crate::texts::Texts;
use crate::tree::{Flags, NodeId, Tree};

/// Rounding in a sum must not push out the last of the things that were measured to fit.
const FIT_TOLERANCE: f32 = 1.0 / 128.0;

pub(crate) struct Layout<'a> {
    pub tree: &'a mut Tree,
    pub world: &'a World,
    pub texts: &'a mut Texts,
    /// Differs from one pass to the next.
    pub pass: u32,
    pub visits: u32,
}

impl Layout<'_> {
    pub(crate) fn run(&mut self, root: NodeId, size: Vec2) {
        for axis in 0..2 {
            if self.tree[root].size[axis] != size[axis] {
                self.set_rect(root, axis, 0.0, size[axis]);
            }
            self.resolve(root, axis);
        }
    }

    /// Lays out what is stale below a node whose own size on this axis is settled.
    fn resolve(&mut self, id: NodeId, axis: usize) {
        let stale = &mut self.tree.family_mut(id).stale[axis];
        if stale.place.is_empty() && stale.descend.is_empty() {
            return;
        }

        let span = std::mem::take(&mut stale.place);
        if !span.is_empty() {
            self.place_children(id, axis, span);
        }

        let family = self.tree.family_mut(id);
        let descend = std::mem::take(&mut family.stale[axis].descend);

        for slot in descend.within(family.children.len()) {
            let child = self.tree.child(id, slot);

            if self.tree[child].flags.contains(Flags::PARENT) {
                self.resolve(child, axis);
            }
        }
    }

    fn place_children(&mut self, id: NodeId, axis: usize, span: Span) {
        let node = &self.tree[id];
        let room = Room {
            parent: id,
            axis,
            start: node.spec.inset.min[axis],
            length: (node.size[axis] - node.spec.inset.both_sides()[axis]).max(0.0),
        };

        let family = self.tree.family_mut(id);
        let (count, in_flow) = (family.children.len(), family.in_flow);
        if span.within(count) == (0..count) {
            family.stale[axis].is_elastic = false;
        }

        let mut free = span.within(count);
        match family.arrangement {
            Arrangement::Free => {}
            Arrangement::List(list) => {
                self.place_list(room, list, span.within(in_flow));
                free.start = free.start.max(in_flow);
            }
            Arrangement::Grid(grid) => {
                self.place_grid(room, grid, span);
                free.start = free.start.max(in_flow);
            }
        }

        for slot in free {
            self.place_freely(room, self.tree.child(id, slot));
        }
    }

    fn place_freely(&mut self, room: Room, child: NodeId) {
        let spec = self.tree[child].spec.axes[room.axis];
        let size = self.own_size(room, child);
        let position = room.start + spec.position.resolve(room.length) - size * spec.anchor;

        self.set_rect(child, room.axis, position, size);
    }

    fn place_grid(&mut self, room: Room, grid: Grid, mut span: Span) {
        let Room { parent, axis, .. } = room;
        let family = self.tree.family_mut(parent);
        let in_flow = family.in_flow;

        if axis == 0 {
            let columns = grid.columns_in(room.length);
            family.stale[0].is_elastic |= grid.columns.is_none();

            if std::mem::replace(&mut family.stale[0].columns, columns) != columns {
                span = Span::ALL;
                self.tree.invalidate_children(parent, 1, span);
            }
        }

        let columns = self.tree.family(parent).stale[0].columns.max(1);
        for slot in span.within(in_flow) {
            let index = [slot % columns, slot / columns][axis];
            let position = room.start + index as f32 * (grid.cell[axis] + grid.gap);

            self.set_rect(
                self.tree.child(parent, slot),
                axis,
                position,
                grid.cell[axis],
            );
        }
    }

    /// A child's size from its own properties, where Grow is as Fixed.
    #[inline]
    fn own_size(&mut self, room: Room, child: NodeId) -> f32 {
        let spec = &self.tree[child].spec.axes[room.axis];

        let wanted = match spec.mode {
            SizeMode::Fit => self.measure(child, room.axis),
            SizeMode::Fixed | SizeMode::Grow => spec.size.resolve(room.length),
        };

        self.constrain(room, child, wanted)
    }

    /// Applies a child's limits and its aspect ratio.
    #[inline]
    fn constrain(&mut self, room: Room, child: NodeId, wanted: f32) -> f32 {
        let spec = &self.tree[child].spec.axes[room.axis];
        let size = spec.clamp(wanted, Some(room.length));

        if spec.is_elastic() {
            self.mark_elastic(room);
        }
        self.size_from_ratio(child, room.axis).unwrap_or(size)
    }

    #[inline]
    fn size_from_ratio(&self, id: NodeId, axis: usize) -> Option<f32> {
        let node = &self.tree[id];
        let ratio = node.spec.aspect_ratio;

        (axis == 1 && ratio > 0.0).then(|| (node.size.x / ratio).min(LONGEST))
    }

    #[inline]
    fn mark_elastic(&mut self, room: Room) {
        self.tree.family_mut(room.parent).stale[room.axis].is_elastic = true;
    }

    /// Returns whether the rectangle changed.
    #[inline]
    fn set_rect(&mut self, id: NodeId, axis: usize, position: f32, size: f32) -> bool {
        let node = &mut self.tree[id];
        let position = if position.is_nan() {
            0.0
        } else {
            position.clamp(-LONGEST, LONGEST)
        };

        self.visits += u32::from(std::mem::replace(&mut node.laid_out_in, self.pass) != self.pass);

        let is_resized = node.size[axis] != size;
        if !is_resized && node.position[axis] == position {
            return false;
        }

        (node.position[axis], node.size[axis]) = (position, size);
        let (parent, slot) = (node.parent, Span::one(node.slot));

        if is_resized && axis == 0 && node.spec.height_follows_width() {
            self.tree.invalidate(id, 1, true);
        }

        let is_parent = self.tree[id].flags.contains(Flags::PARENT);
        if is_resized && is_parent && self.tree.family(id).stale[axis].is_elastic {
            self.tree.family_mut(id).stale[axis].place = Span::ALL;

            if let Some(parent) = parent {
                self.tree.family_mut(parent).stale[axis].descend.widen(slot);
            }
        }

        if let Some(parent) = parent.filter(|&p| self.tree[p].rows.contains(Row::UIScrollingFrame))
        {
            self.tree.family_mut(parent).stale[axis].reach.widen(slot);
        }

        self.tree.repaint(id);
        true
    }
}

/// One axis of the content box that children are being placed in.
#[derive(Clone, Copy)]
struct Room {
    parent: NodeId,
    axis: usize,
    start: f32,
    length: f32,
}
