//! The quads that ask the renderer for a group's picture or a blurred backdrop.

use glam::{Vec2, Vec3};
use marquee_world::components::{UIBackdrop, UIGroup};
use marquee_world::{Component, Rect, World};

use super::{Painter, Quad, View, rgba};
use crate::tree::NodeId;

/// In pixels. A wider blur looks much the same.
const WIDEST_BLUR: f32 = 256.0;

pub(super) fn may_be_in(world: &World) -> bool {
    [Component::UIGroup, Component::UIBackdrop]
        .into_iter()
        .any(|component| world.holders(component).next().is_some())
}

impl Painter<'_, '_> {
    /// The opacity of a node that must be drawn as one picture.
    pub(super) fn group_opacity(&self, id: NodeId, view: &View) -> Option<f32> {
        let group = self
            .sources
            .world
            .component::<UIGroup>(self.sources.tree[id].entity)?;
        (group.opacity > 0.0 && group.opacity < 1.0 && !view.is_on_panel).then_some(group.opacity)
    }

    /// Applies a `GroupOpacity` that needs no picture, or that can have none because it is on a panel.
    pub(super) fn faded_as_group(&self, id: NodeId, view: &View) -> View {
        let group = self
            .sources
            .world
            .component::<UIGroup>(self.sources.tree[id].entity);
        let mut view = *view;

        if let Some(group) = group.filter(|_| self.group_opacity(id, &view).is_none()) {
            view.opacity *= group.opacity.clamp(0.0, 1.0);
        }
        view
    }

    /// A node's own backdrop comes before its group, so that the group's picture does not depend on it.
    pub(super) fn begin_effects(&mut self, id: NodeId, view: &View, pixels: Rect) {
        let (world, opacity) = (self.sources.world, self.group_opacity(id, view));
        let backdrop = world.component::<UIBackdrop>(self.sources.tree[id].entity);

        if let Some(backdrop) = backdrop
            .filter(|backdrop| backdrop.blur > 0.0 && !view.is_on_panel && view.may_show(pixels))
        {
            self.layers.push(Quad {
                kind: Quad::BACKDROP,
                color: rgba(Vec3::ONE, 1.0 - opacity.unwrap_or(1.0), view),
                stroke_width: (backdrop.blur * view.scale).min(WIDEST_BLUR),
                ..self.blank_plate(id, view, pixels)
            });
        }
        if opacity.is_some() {
            self.layers.push(Quad {
                kind: Quad::GROUP_START,
                ..bytemuck::Zeroable::zeroed()
            });
        }
    }

    pub(super) fn end_group(&mut self, id: NodeId, view: &View) {
        if let Some(opacity) = self.group_opacity(id, view) {
            let window = View::of_window(self.sources.window, Vec2::ZERO, 1.0);

            self.layers.push(Quad {
                kind: Quad::GROUP_END,
                color: rgba(Vec3::ONE, 1.0 - opacity, &window),
                ..window.quad(Rect::at(Vec2::ZERO, self.sources.window))
            });
        }
    }
}
