//! The third pass: what lies under a point.

use std::ops::ControlFlow;

use glam::Vec2;
use marquee_draw::Panels;
use marquee_world::components::{UIFrame, UIGroup, UITransform};
use marquee_world::{Component, Rect, World};

use crate::Viewport;
use crate::tree::{Flags, NodeId, Tree};

/// A far-off point, used when a projection between the window and a panel fails, as behind the camera.
const NOWHERE: Vec2 = Vec2::splat(-1e6);

pub(crate) struct HitTester<'a> {
    pub tree: &'a Tree,
    pub world: &'a World,
    pub viewport: Viewport,
    pub panels: Option<&'a Panels>,
    pub pins: &'a crate::pins::Pins,
    /// The modal outside which nothing takes input.
    pub scope: Option<NodeId>,
}

impl HitTester<'_> {
    /// The node that takes the pointer at a window point.
    pub(crate) fn target(&self, point: Vec2) -> Option<NodeId> {
        let takes_input =
            |&id: &NodeId| self.tree[id].components.takes_input() && self.is_in_scope(id);

        let found = self.visit(
            point,
            &mut |id| match self.tree.lineage(id).find(takes_input) {
                _ if !self.is_in_scope(id) => ControlFlow::Continue(()),
                Some(target) => ControlFlow::Break((!self.is_disabled(id)).then_some(target)),
                None if self.shows_plate(id) => ControlFlow::Break(None),
                None => ControlFlow::Continue(()),
            },
        );

        found.break_value().flatten()
    }

    /// The nearest node with a `Cursor`, from `id` upwards.
    pub(crate) fn cursor_holder(&self, id: NodeId) -> Option<NodeId> {
        self.tree
            .lineage(id)
            .find(|&id| self.has(id, Component::UICursor))
    }

    /// The node whose `Cursor` shows at a window point. What stops a click hides those beneath it.
    pub(crate) fn cursor_holder_at(&self, point: Vec2) -> Option<NodeId> {
        let found = self.visit(point, &mut |id| match self.cursor_holder(id) {
            _ if !self.is_in_scope(id) => ControlFlow::Continue(()),
            Some(holder) => ControlFlow::Break(Some(holder)),
            None if self.tree[id].components.takes_input() || self.shows_plate(id) => {
                ControlFlow::Break(None)
            }
            None => ControlFlow::Continue(()),
        });

        found.break_value().flatten()
    }

    /// Every node under a window point, topmost first.
    pub(crate) fn all(&self, point: Vec2) -> Vec<NodeId> {
        let mut found = Vec::new();

        let _ = self.visit::<()>(point, &mut |id| {
            found.push(id);
            ControlFlow::Continue(())
        });
        found
    }

    /// The scrolling frames that the wheel may move at a window point, innermost first.
    pub(crate) fn scrolling_frames(&self, point: Vec2) -> Vec<NodeId> {
        let found = self.visit(point, &mut |id| {
            if !self.is_in_scope(id) {
                return ControlFlow::Continue(());
            }

            let frames = [id].into_iter().chain(self.tree.clipping_ancestors(id));
            let frames = frames
                .filter(|&id| self.has(id, Component::UIScrollingFrame) && self.is_in_scope(id));
            let frames: Vec<_> = frames.collect();

            match frames.is_empty() && !self.shows_plate(id) {
                true => ControlFlow::Continue(()),
                false => ControlFlow::Break(frames),
            }
        });

        let mut frames = found.break_value().unwrap_or_default();
        frames.retain(|&id| !self.is_disabled(id));
        frames
    }

    pub(crate) fn is_disabled(&self, id: NodeId) -> bool {
        self.world.is_disabled(self.tree[id].entity)
    }

    pub(crate) fn is_in_scope(&self, id: NodeId) -> bool {
        self.scope
            .is_none_or(|modal| self.tree.lineage(id).any(|id| id == modal))
    }

    /// How many layout pixels make one of a node's units.
    pub(crate) fn zoom(&self, id: NodeId) -> f32 {
        if self.panel(id).is_some() {
            let step = self.root_to_window(id, self.to_root(id, Vec2::ZERO) + Vec2::Y)
                - self.to_window(id, Vec2::ZERO);
            return step.length().clamp(0.75, 4.0);
        }
        self.placement(id).1
    }

    /// Where a node's root is in the window, and its zoom.
    fn placement(&self, id: NodeId) -> (Vec2, f32) {
        let root = self.tree[self.tree.lineage(id).last().unwrap_or(id)].entity;

        match self.pins.get(&root) {
            Some(pin) if pin.zoom > 0.0 => (pin.corner, pin.zoom),
            Some(_) => (NOWHERE * 2.0, 1.0),
            None => (Vec2::ZERO, self.viewport.zoom(self.world, root)),
        }
    }

    /// The node's axis-aligned bounding box as drawn, in window coordinates.
    pub(crate) fn window_rect(&self, id: NodeId) -> Rect {
        Rect::at(Vec2::ZERO, self.tree[id].size).mapped(|corner| self.to_window(id, corner))
    }

    /// Takes a window point into a node's own coordinates.
    pub(crate) fn to_local(&self, id: NodeId, point: Vec2) -> Vec2 {
        self.enter(id, self.to_parents_space(id, point))
    }

    /// The reverse of [`Self::to_local`].
    pub(crate) fn to_window(&self, id: NodeId, point: Vec2) -> Vec2 {
        self.root_to_window(id, self.to_root(id, point))
    }

    /// Takes a window point into the space that a node's root is placed in.
    pub(crate) fn window_to_root(&self, id: NodeId, point: Vec2) -> Option<Vec2> {
        match self.panel(id) {
            Some((panel, panels)) => Some(panel.intersect(panels.camera.ray(point))?.0),
            None => {
                let (corner, zoom) = self.placement(id);
                Some((point - corner) / zoom)
            }
        }
    }

    fn root_to_window(&self, id: NodeId, point: Vec2) -> Vec2 {
        match self.panel(id) {
            Some((panel, panels)) => panels
                .camera
                .project(panel.point_in_world(point))
                .unwrap_or(NOWHERE),
            None => {
                let (corner, zoom) = self.placement(id);
                corner + point * zoom
            }
        }
    }

    /// From a node's own coordinates to the space that its root is placed in.
    pub(crate) fn to_root(&self, id: NodeId, mut point: Vec2) -> Vec2 {
        let node = &self.tree[id];

        if let Some(transform) = self.transform(id) {
            point = transform.apply(point, node.size);
        }
        point += node.position;

        match node.parent {
            Some(parent) => {
                self.to_root(parent, point - self.tree.scroll_offset(self.world, parent))
            }
            None => point,
        }
    }

    fn to_parents_space(&self, id: NodeId, point: Vec2) -> Vec2 {
        match self.tree[id].parent {
            Some(parent) => {
                self.to_local(parent, point) + self.tree.scroll_offset(self.world, parent)
            }
            None => self.window_to_root(id, point).unwrap_or(NOWHERE),
        }
    }

    /// Converts a point from the space that a node is placed in to its own. With a zero Scale, it hits
    /// nothing.
    #[inline]
    fn enter(&self, id: NodeId, point: Vec2) -> Vec2 {
        let node = &self.tree[id];
        let point = point - node.position;

        match self.transform(id) {
            None => point,
            Some(transform) => {
                let pivot = transform.pivot * node.size;
                let turn = Vec2::from_angle(-transform.rotation.to_radians());
                turn.rotate(point - transform.offset - pivot)
                    / (transform.scale * transform.stretch)
                    + pivot
            }
        }
    }

    fn visit<T>(
        &self,
        point: Vec2,
        found: &mut impl FnMut(NodeId) -> ControlFlow<T>,
    ) -> ControlFlow<T> {
        let flat = self
            .tree
            .layers()
            .rev()
            .filter(|&top| self.panel(top).is_none());
        let panels =
            std::iter::once_with(|| self.panels_at(point)).take(self.panels.is_some().into());

        for top in flat.chain(panels.flatten()) {
            self.visit_subtree(top, self.to_parents_space(top, point), found)?;
        }

        ControlFlow::Continue(())
    }

    fn visit_subtree<T>(
        &self,
        id: NodeId,
        point: Vec2,
        found: &mut impl FnMut(NodeId) -> ControlFlow<T>,
    ) -> ControlFlow<T> {
        let node = &self.tree[id];
        let point = self.enter(id, point);
        let is_inside = node.covers(point);

        if node.flags.contains(Flags::PARENT)
            && (!node.clips() || is_inside && self.is_within_corners(id, point))
        {
            let point = point + self.tree.scroll_offset(self.world, id);

            for &child in self.tree.child_list(id).drawn().iter().rev() {
                if self.may_hold(child, point) {
                    self.visit_subtree(child, point, found)?;
                }
            }
        }

        match is_inside {
            true => found(id),
            false => ControlFlow::Continue(()),
        }
    }

    /// False if a subtree is sure to miss a point, which is in the space that it is placed in.
    #[inline(always)]
    fn may_hold(&self, id: NodeId, point: Vec2) -> bool {
        let node = &self.tree[id];

        if node.flags.contains(Flags::PARENT) {
            return self
                .tree
                .cached_paint_bounds(id)
                .is_none_or(|bounds| bounds.contains(point));
        }
        // A leaf's paint bounds may have no margin for rounding, so it gets the exact test.
        node.components.contains(Component::UITransform) || node.covers(point - node.position)
    }

    fn is_within_corners(&self, id: NodeId, point: Vec2) -> bool {
        let node = &self.tree[id];
        let (half, radius) = (node.size / 2.0, node.radius_near(self.world, point));
        ((point - half).abs() - half + radius)
            .max(Vec2::ZERO)
            .length()
            <= radius
    }

    fn shows_plate(&self, id: NodeId) -> bool {
        let plate = self.world.component::<UIFrame>(self.tree[id].entity);
        let is_faded_out = |id| {
            self.transform(id)
                .is_some_and(|transform| transform.opacity <= 0.0)
                || self
                    .world
                    .component::<UIGroup>(self.tree[id].entity)
                    .is_some_and(|group| group.opacity <= 0.0)
        };

        plate.is_some_and(|plate| plate.transparency < 1.0)
            && !self.tree.lineage(id).any(is_faded_out)
    }

    #[inline]
    fn transform(&self, id: NodeId) -> Option<&UITransform> {
        (self
            .has(id, Component::UITransform)
            .then(|| self.world.component(self.tree[id].entity)))
        .flatten()
    }

    #[inline]
    fn has(&self, id: NodeId, component: Component) -> bool {
        self.tree[id].components.contains(component)
    }
}
