//! The second pass: a rectangle for each node. All widths resolve first, and then all heights.
//!
//! Rectangles are relative to the parent, so moving a node never visits what it holds.

mod flex;
mod list;
mod measure;
mod spec;
mod stale;
mod wrap;

use glam::Vec2;
pub(crate) use list::Item;
use marquee_world::{SizeMode, World};
use spec::Grid;
pub(crate) use spec::{Arrangement, AxisSpec, LONGEST, Spec};
pub(crate) use stale::Stale;

use crate::span::Span;
use crate::texts::Texts;
use crate::tree::{Flags, NodeId, Tree};

/// Slack for float error, so that the last of several items measured to fit does not overflow.
const FIT_TOLERANCE: f32 = 1.0 / 128.0;

pub(crate) struct Layout<'a> {
    pub tree: &'a mut Tree,
    pub world: &'a World,
    pub texts: &'a mut Texts,
    /// This pass's number, used to count each node once in `visits`.
    pub pass: u32,
    pub visits: u32,
    /// A scratch buffer for one line of a list, reused between passes.
    pub line: &'a mut Vec<Item>,
    /// What placing the current node's children has found so far.
    pub placement: PlacementResult,
}

#[derive(Default)]
pub(crate) struct PlacementResult {
    has_moved: bool,
    depends_on_parent_size: bool,
}

impl Layout<'_> {
    pub(crate) fn run(&mut self, root: NodeId, size: Vec2) {
        for axis in 0..2 {
            if self.tree[root].size[axis] != size[axis] {
                self.set_rect(root, axis, 0.0, size[axis]);
                self.tree.repaint(root);
            }
            self.resolve(root, axis);
        }
    }

    /// Lays out what is stale below a node whose own size on this axis is settled.
    fn resolve(&mut self, id: NodeId, axis: usize) {
        let stale = &mut self.tree.child_list_mut(id).stale[axis];
        if stale.place.is_empty() && stale.descend.is_empty() {
            return;
        }

        let span = std::mem::take(&mut stale.place);
        if !span.is_empty() {
            self.place_children(id, axis, span);
        }

        let child_list = self.tree.child_list_mut(id);
        let descend = std::mem::take(&mut child_list.stale[axis].descend);

        for slot in descend.within(child_list.children.len()) {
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
            mirror: self.mirror(id, axis),
        };

        let child_list = self.tree.child_list_mut(id);
        let (count, in_flow) = (child_list.children.len(), child_list.in_flow);
        self.placement = PlacementResult {
            has_moved: false,
            depends_on_parent_size: child_list.stale[axis].depends_on_parent_size
                && span.within(count) != (0..count)
                || room.mirror.is_some(),
        };

        let mut free = span.within(count);
        match child_list.arrangement {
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

        self.tree.child_list_mut(id).stale[axis].depends_on_parent_size =
            self.placement.depends_on_parent_size;
        if self.placement.has_moved {
            self.tree.repaint_below(Some(id));
        }
    }

    /// For a node whose children go from right to left on this axis: the sum of its content box's two edges.
    fn mirror(&self, id: NodeId, axis: usize) -> Option<f32> {
        let node = &self.tree[id];
        (node.spec.is_mirrored && axis == 0)
            .then(|| node.content_box())
            .map(|content| content.min.x + content.max.x)
    }

    /// As [`Self::set_rect`], for a list's or grid's child, whose `position` is worked out as if from the left.
    #[inline(always)]
    fn put(&mut self, room: Room, id: NodeId, position: f32, size: f32) -> bool {
        self.set_rect(
            id,
            room.axis,
            room.mirror
                .map_or(position, |edges| edges - position - size),
            size,
        )
    }

    fn place_freely(&mut self, mut room: Room, child: NodeId) {
        let spec = *self.tree.axis(child, room.axis);
        if self.tree[child].spec.always_uses_margin {
            room.start += spec.margin_before;
            room.length = (room.length - spec.margins()).max(0.0);
        }
        let size = self.own_size(room, child);
        let position = room.start + spec.position.resolve(room.length) - size * spec.anchor;

        self.set_rect(child, room.axis, position, size);
    }

    fn place_grid(&mut self, room: Room, grid: Grid, mut span: Span) {
        let Room { parent, axis, .. } = room;
        let child_list = self.tree.child_list_mut(parent);
        let in_flow = child_list.in_flow;

        if axis == 0 {
            let columns = grid.columns_in(room.length);
            self.placement.depends_on_parent_size |= grid.columns.is_none();

            if std::mem::replace(&mut child_list.stale[0].columns, columns) != columns {
                span = Span::ALL;
                self.tree.invalidate_children(parent, 1, span);
            }
        }

        let columns = self.tree.child_list(parent).stale[0].columns.max(1);
        for slot in span.within(in_flow) {
            let index = [slot % columns, slot / columns][axis];
            let position = room.start + index as f32 * (grid.cell[axis] + grid.gap);

            let child = self.tree.child(parent, slot);
            let [before, after] = if self.tree[child].spec.always_uses_margin {
                room.margins(self.tree.axis(child, axis))
            } else {
                [0.0; 2]
            };

            self.put(
                room,
                child,
                position + before,
                (grid.cell[axis] - before - after).clamp(0.0, LONGEST),
            );
        }
    }

    /// A child's size from its own properties, treating Grow as Fixed.
    #[inline(always)]
    fn own_size(&mut self, room: Room, child: NodeId) -> f32 {
        let wanted = self.wanted_size(room, child);
        self.constrain(room, child, wanted)
    }

    #[inline(always)]
    fn wanted_size(&mut self, room: Room, child: NodeId) -> f32 {
        let spec = self.tree.axis(child, room.axis);

        match spec.mode {
            SizeMode::Fit => self.measure(child, room.axis),
            SizeMode::Fixed | SizeMode::Grow => spec.size.resolve(room.length),
        }
    }

    /// Applies a child's limits and its aspect ratio.
    #[inline(always)]
    fn constrain(&mut self, room: Room, child: NodeId, wanted: f32) -> f32 {
        let spec = self.tree.axis(child, room.axis);
        self.placement.depends_on_parent_size |= spec.depends_on_parent_size;

        let size = spec.clamp(wanted, Some(room.length));
        self.size_from_ratio(child, room.axis).unwrap_or(size)
    }

    #[inline]
    fn size_from_ratio(&self, id: NodeId, axis: usize) -> Option<f32> {
        let node = &self.tree[id];
        let ratio = node.spec.aspect_ratio;

        (axis == 1 && ratio > 0.0).then(|| (node.size.x / ratio).min(LONGEST))
    }

    /// Sets a node's position and size on one axis, and returns whether they changed.
    #[inline(always)]
    fn set_rect(&mut self, id: NodeId, axis: usize, position: f32, size: f32) -> bool {
        let node = &mut self.tree[id];
        let position = clamp_position(position);
        self.visits += u32::from(std::mem::replace(&mut node.laid_out_in, self.pass) != self.pass);

        let is_resized = node.size[axis] != size;
        if !is_resized && node.position[axis] == position {
            return false;
        }

        (node.position[axis], node.size[axis]) = (position, size);
        node.flags |= Flags::MOVED | Flags::STALE_PAINT_BOUNDS;
        self.placement.has_moved = true;

        if node.flags.contains(Flags::IN_CANVAS) || is_resized && node.has_dependants() {
            self.follow_rect(id, axis, is_resized);
        }
        true
    }

    /// Marks what else a change of a node's rectangle makes stale.
    fn follow_rect(&mut self, id: NodeId, axis: usize, is_resized: bool) {
        let node = &self.tree[id];
        let (parent, slot, flags) = (node.parent, Span::one(node.slot), node.flags);

        if is_resized && axis == 0 && node.spec.height_follows_width(self.tree.axis(id, 1)) {
            self.tree.invalidate(id, 1, true);
        }
        if is_resized && self.tree.child_list(id).stale[axis].depends_on_parent_size {
            self.tree.child_list_mut(id).stale[axis].place = Span::ALL;
            if let Some(parent) = parent {
                self.tree.child_list_mut(parent).stale[axis]
                    .descend
                    .widen(slot);
            }
        }
        if let Some(parent) = parent.filter(|_| flags.contains(Flags::IN_CANVAS)) {
            self.tree.child_list_mut(parent).stale[axis]
                .reach
                .widen(slot);
        }
    }
}

#[inline(always)]
fn clamp_position(position: f32) -> f32 {
    match position.abs() <= LONGEST {
        true => position,
        false if position.is_nan() => 0.0,
        false => LONGEST.copysign(position),
    }
}

/// One axis of the content box that children are being placed in.
#[derive(Clone, Copy)]
struct Room {
    parent: NodeId,
    axis: usize,
    start: f32,
    length: f32,
    /// See [`Layout::mirror`].
    mirror: Option<f32>,
}

impl Room {
    /// A child's margins, in the order in which a list meets them.
    #[inline(always)]
    fn margins(self, spec: &AxisSpec) -> [f32; 2] {
        match self.mirror {
            Some(_) => [spec.margin_after, spec.margin_before],
            None => [spec.margin_before, spec.margin_after],
        }
    }
}
