//! Scrolling frames. Scrolling shifts how children are drawn and hit, and never lays them out.

use glam::Vec2;
use marquee_world::components::UIScrollingFrame;
use marquee_world::{Component, Entity, Origin, Property, Rect, Value, World};

use crate::Ui;
use crate::layout::{Arrangement, LONGEST};
use crate::tree::{NodeId, Tree};

/// A scrolling frame's canvas, and the part of it that shows.
#[derive(Clone, Copy, Default)]
pub(crate) struct Scroll {
    pub canvas: Vec2,
    pub window: Vec2,
    pub offset: Vec2,
    /// The lowest offset. As in a browser, a canvas that grows to the left scrolls to below zero.
    pub least: Vec2,
    /// The upright bar is on the left.
    pub is_mirrored: bool,
    bar_thickness: f32,
    corner_radius: f32,
}

impl Scroll {
    pub(crate) fn new(
        canvas: Vec2,
        window: Vec2,
        offset: Vec2,
        bar_thickness: f32,
        corner_radius: f32,
    ) -> Self {
        let mut scroll = Self {
            canvas: canvas.max(Vec2::ZERO).min(Vec2::MAX),
            window,
            offset,
            least: Vec2::ZERO,
            is_mirrored: false,
            bar_thickness,
            corner_radius: corner_radius.min(window.min_element() / 2.0),
        };
        scroll.offset = scroll.clamp(offset);
        scroll
    }

    pub(crate) fn limit(&self) -> Vec2 {
        (self.canvas - self.window).max(Vec2::ZERO)
    }

    pub(crate) fn clamp(&self, offset: Vec2) -> Vec2 {
        offset.max(self.least).min(self.least + self.limit())
    }

    /// A bar's thumb in the frame's own coordinates, if that axis scrolls.
    pub(crate) fn thumb(&self, axis: usize) -> Option<Rect> {
        let (start, length, travel) = self.bar(axis)?;

        // Keep the thumb clear of a rounded frame's corners and border.
        let edge = self.window - self.corner_radius.min(3.0);
        let mut thumb = Rect::between(edge - self.bar_thickness, edge);
        thumb.min[axis] = start + travel * (self.offset - self.least)[axis] / self.limit()[axis];
        thumb.max[axis] = thumb.min[axis] + length;
        if self.is_mirrored && axis == 1 {
            (thumb.min.x, thumb.max.x) = (self.window.x - thumb.max.x, self.window.x - thumb.min.x);
        }
        Some(thumb)
    }

    /// The axis of the bar under a point, and the grab offset along its thumb. Off the thumb, that is its
    /// middle.
    pub(crate) fn grip(&self, point: Vec2) -> Option<(usize, f32)> {
        const NARROWEST: f32 = 8.0;

        [1, 0].into_iter().find_map(|axis| {
            let (thumb, across) = (self.thumb(axis)?, 1 - axis);
            let (along, length) = (point[axis] - thumb.min[axis], thumb.size()[axis]);

            let is_on_bar = match self.is_mirrored && axis == 1 {
                true => point.x < thumb.max.x.max(NARROWEST),
                false => point[across] >= thumb.min[across].min(self.window[across] - NARROWEST),
            };
            is_on_bar.then_some((
                axis,
                if (0.0..=length).contains(&along) {
                    along
                } else {
                    length / 2.0
                },
            ))
        })
    }

    /// The offset at which a thumb starts at `position`.
    pub(crate) fn offset_for_thumb(&self, axis: usize, position: f32) -> Vec2 {
        let mut offset = self.offset;
        if let Some((start, _, travel)) = self.bar(axis).filter(|&(.., travel)| travel > 0.0) {
            offset[axis] = self.least[axis] + (position - start) / travel * self.limit()[axis];
        }
        self.clamp(offset)
    }

    /// A bar's start, its thumb's length, and the thumb's range of travel.
    fn bar(&self, axis: usize) -> Option<(f32, f32, f32)> {
        const SHORTEST: f32 = 24.0;

        let start = self.corner_radius * 0.75;
        let track = self.window[axis] - 2.0 * start;
        let length = (track * self.window[axis] / self.canvas[axis])
            .max(SHORTEST)
            .min(track);

        (self.limit()[axis] >= 0.5 && self.bar_thickness > 0.0).then_some((
            start,
            length,
            track - length,
        ))
    }
}

impl Tree {
    /// Updates the content extent of each scrolling frame.
    pub(crate) fn measure_canvases(&mut self, world: &World) {
        for entity in world.holders(Component::UIScrollingFrame) {
            if let Some(id) = self.find(entity) {
                self.measure_reach(id, 0);
                self.measure_reach(id, 1);
            }
        }
    }

    fn measure_reach(&mut self, id: NodeId, axis: usize) {
        let child_list = self.child_list_mut(id);
        let count = child_list.in_flow;
        let stale = std::mem::take(&mut child_list.stale[axis].reach).within(count);
        let is_list = self[id].components.contains(Component::UIListLayout);
        let grows_left = axis == 0 && self.grows_left(id);
        let mut reach = self.reach_of_first(id, stale.start)[axis];

        for slot in stale.start..count {
            let child = self.child(id, slot);
            let (node, spec) = (&self[child], self.axis(child, axis));
            let share = f32::from(is_list || node.spec.always_uses_margin);
            reach = reach.max(match grows_left {
                true => share * spec.margin_before - node.position.x,
                false => node.position[axis] + node.size[axis] + share * spec.margin_after,
            });
            if std::mem::replace(&mut self.memo_mut(child).reach_so_far[axis], reach) == reach
                && slot >= stale.end
            {
                break;
            }
        }
    }

    /// Whether a frame's children start from its right. Their reach is then how far they pass its left edge.
    fn grows_left(&self, id: NodeId) -> bool {
        self[id].spec.is_mirrored && self.child_list(id).arrangement != Arrangement::Free
    }

    fn reach_of_first(&self, id: NodeId, children: usize) -> Vec2 {
        match children.checked_sub(1) {
            Some(last) => self.memo(self.child(id, last)).reach_so_far,
            None if self.grows_left(id) => self[id].spec.inset.min.with_x(-LONGEST),
            None => self[id].spec.inset.min,
        }
    }

    /// A node's scroll state. None if it is not a scrolling frame.
    #[inline]
    pub(crate) fn scroll(&self, world: &World, id: NodeId) -> Option<Scroll> {
        let node = &self[id];
        if !node.components.contains(Component::UIScrollingFrame) {
            return None;
        }

        let component = world.component::<UIScrollingFrame>(node.entity)?;
        let (reach, grows_left) = (
            self.reach_of_first(id, self.child_list(id).in_flow),
            self.grows_left(id),
        );
        let mut content = reach + node.spec.inset.max;
        if grows_left {
            content.x = node.size.x + reach.x + node.spec.inset.min.x;
        }
        let is_automatic = component.canvas_size.scale.cmpeq(Vec2::ZERO)
            & component.canvas_size.offset.cmpeq(Vec2::ZERO);
        let canvas = Vec2::select(
            is_automatic,
            content,
            component.canvas_size.resolve(node.size),
        );

        let radius = node.corner_radii(world).into_iter().fold(0.0, f32::max);
        let mut scroll = Scroll::new(
            canvas,
            node.size,
            Vec2::ZERO,
            component.bar_thickness,
            radius,
        );

        scroll.is_mirrored = node.spec.is_mirrored;
        if grows_left {
            scroll.least.x -= scroll.limit().x;
        }
        scroll.offset = scroll.clamp(component.canvas_position);
        Some(scroll)
    }

    #[inline]
    pub(crate) fn scroll_offset(&self, world: &World, id: NodeId) -> Vec2 {
        self.scroll(world, id)
            .map_or(Vec2::ZERO, |scroll| scroll.offset)
    }

    /// Scrolls each enclosing frame by the least amount that shows the node inside the frame's padding.
    pub(crate) fn scroll_into_view(&self, world: &mut World, id: NodeId) {
        let mut rect = Rect::at(self[id].position, self[id].size);

        for frame in self.clipping_ancestors(id) {
            if let Some(scroll) = self.scroll(world, frame) {
                let room = self[frame].content_box();
                let offset = scroll.clamp(
                    scroll
                        .offset
                        .max(rect.max - room.max)
                        .min(rect.min - room.min),
                );
                if offset != scroll.offset {
                    write_offset(world, self[frame].entity, offset);
                }
                rect = rect.moved(-offset);
            }
            rect = rect.moved(self[frame].position);
        }
    }
}

impl Ui {
    /// Scrolls back each frame that is past the end of its canvas, as the player would have to. Otherwise a
    /// list that shrank would jump as it grew again. Call it once a frame, when scripts have finished.
    pub fn clamp_scrolling(&mut self, world: &mut World) {
        self.settle(world);
        if !self.tree.needs_batch {
            return;
        }

        let overscrolled = world
            .holders(Component::UIScrollingFrame)
            .filter_map(|entity| {
                let offset = self.tree.scroll_offset(world, self.tree.find(entity)?);
                (world.component::<UIScrollingFrame>(entity)?.canvas_position != offset)
                    .then_some((entity, offset))
            });

        for (entity, offset) in overscrolled.collect::<Vec<_>>() {
            write_offset(world, entity, offset);
        }
        self.settle(world);
    }
}

pub(crate) fn write_offset(world: &mut World, frame: Entity, offset: Vec2) {
    let _ = world.set(
        frame,
        Property::CanvasPosition,
        Value::Vector(offset.extend(0.0)),
        Origin::Player,
    );
}
