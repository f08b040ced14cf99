//! Scrolling frames. Scrolling shifts how children are drawn and hit, and never lays them out.

use glam::Vec2;
use marquee_world::rows::UIScrollingFrame;
use marquee_world::{Origin, Property, Rect, Row, Value, World};

use crate::tree::{NodeId, Tree};

/// A scrolling frame's canvas, and the part of it that shows.
#[derive(Clone, Copy, Default)]
pub(crate) struct Scroll {
    pub canvas: Vec2,
    pub window: Vec2,
    pub offset: Vec2,
    bar_thickness: f32,
}

impl Scroll {
    fn limit(&self) -> Vec2 {
        (self.canvas - self.window).max(Vec2::ZERO)
    }

    /// A bar's thumb in the frame's own coordinates, if that axis scrolls.
    pub(crate) fn thumb(&self, axis: usize) -> Option<Rect> {
        const SHORTEST: f32 = 24.0;

        let (limit, track) = (self.limit()[axis], self.window[axis]);
        if limit < 0.5 || self.bar_thickness == 0.0 {
            return None;
        }

        let length = (track * track / self.canvas[axis]).max(SHORTEST).min(track);
        let mut thumb = Rect {
            min: self.window - self.bar_thickness,
            max: self.window,
        };

        thumb.min[axis] = (track - length) * self.offset[axis] / limit;
        thumb.max[axis] = thumb.min[axis] + length;
        Some(thumb)
    }
}

impl Tree {
    /// Brings up to date how far the children of each scrolling frame reach.
    pub(crate) fn measure_canvases(&mut self, world: &World) {
        for entity in world.holders(Row::UIScrollingFrame) {
            if let Some(id) = self.find(entity) {
                self.measure_reach(id, 0);
                self.measure_reach(id, 1);
            }
        }
    }

    fn measure_reach(&mut self, id: NodeId, axis: usize) {
        let family = self.family_mut(id);
        let count = family.in_flow;
        let stale = std::mem::take(&mut family.stale[axis].reach).within(count);
        let is_list = self[id].rows.contains(Row::UIListLayout);
        let mut reach = self.reach_of_first(id, stale.start)[axis];

        for slot in stale.start..count {
            let child = self.child(id, slot);
            let node = &mut self[child];
            let margin = if is_list {
                node.spec.axes[axis].margin_after
            } else {
                0.0
            };

            reach = reach.max(node.position[axis] + node.size[axis] + margin);
            if std::mem::replace(&mut node.reach_so_far[axis], reach) == reach && slot >= stale.end
            {
                break;
            }
        }
    }

    fn reach_of_first(&self, id: NodeId, children: usize) -> Vec2 {
        match children.checked_sub(1) {
            Some(last) => self[self.child(id, last)].reach_so_far,
            None => self[id].spec.inset.min,
        }
    }

    /// None for a node that does not scroll.
    #[inline]
    pub(crate) fn scroll(&self, world: &World, id: NodeId) -> Option<Scroll> {
        let node = &self[id];
        if !node.rows.contains(Row::UIScrollingFrame) {
            return None;
        }

        let row = world.row::<UIScrollingFrame>(node.entity)?;
        let content = self.reach_of_first(id, self.family(id).in_flow) + node.spec.inset.max;
        let is_automatic =
            row.canvas_size.scale.cmpeq(Vec2::ZERO) & row.canvas_size.offset.cmpeq(Vec2::ZERO);
        let canvas = Vec2::select(is_automatic, content, row.canvas_size.resolve(node.size));

        let mut scroll = Scroll {
            canvas: canvas.max(Vec2::ZERO).min(Vec2::splat(f32::MAX)),
            window: node.size,
            offset: Vec2::ZERO,
            bar_thickness: row.bar_thickness,
        };
        scroll.offset = row.canvas_position.max(Vec2::ZERO).min(scroll.limit());
        Some(scroll)
    }

    #[inline]
    pub(crate) fn scroll_offset(&self, world: &World, id: NodeId) -> Vec2 {
        self.scroll(world, id)
            .map_or(Vec2::ZERO, |scroll| scroll.offset)
    }

    /// Returns whether the frame could move that way.
    pub(crate) fn scroll_by(&self, world: &mut World, id: NodeId, delta: Vec2) -> bool {
        let Some(scroll) = self.scroll(world, id) else {
            return false;
        };

        let offset = (scroll.offset + delta).max(Vec2::ZERO).min(scroll.limit());
        offset != scroll.offset && self.write_offset(world, id, offset)
    }

    /// Stores the clamped positions, or a list that shrank would jump back as it grew again.
    pub(crate) fn clamp_canvas_positions(&self, world: &mut World) {
        let frames: Vec<_> = world.holders(Row::UIScrollingFrame).collect();

        for id in frames.into_iter().filter_map(|entity| self.find(entity)) {
            let offset = self.scroll_offset(world, id);
            let row = world.row::<UIScrollingFrame>(self[id].entity);

            if row.is_some_and(|row| row.canvas_position != offset) {
                self.write_offset(world, id, offset);
            }
        }
    }

    fn write_offset(&self, world: &mut World, id: NodeId, offset: Vec2) -> bool {
        let value = Value::Vector(offset.extend(0.0));
        (world.set(
            self[id].entity,
            Property::CanvasPosition,
            value,
            Origin::Player,
        ))
        .is_ok()
    }
}
