//! The quads that ask the renderer for a group's picture, a blurred backdrop, a viewport or particles.

use glam::{Vec2, Vec3};
use marquee_world::components::{UIBackdrop, UIGroup, UIShader};
use marquee_world::{Component, ComponentSet, Rect, World};

use super::{Painter, Quad, View, rgba};
use crate::tree::NodeId;

/// In pixels. A wider blur looks much the same.
const WIDEST_BLUR: f32 = 256.0;

pub(super) const EFFECTS: ComponentSet = ComponentSet::of(&[
    Component::UIGroup,
    Component::UIBackdrop,
    Component::UIShader,
    Component::UIViewport,
    Component::UIParticles,
]);

pub(super) fn may_be_in(world: &World) -> bool {
    EFFECTS
        .iter()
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
        let groups = usize::from(opacity.is_some()) + usize::from(self.is_shaded(id, view));
        self.layers.extend(std::iter::repeat_n(
            Quad {
                kind: Quad::GROUP_START,
                ..bytemuck::Zeroable::zeroed()
            },
            groups,
        ));
    }

    fn is_shaded(&self, id: NodeId, view: &View) -> bool {
        !view.is_on_panel
            && self
                .sources
                .world
                .component::<UIShader>(self.sources.tree[id].entity)
                .is_some_and(|shader| !shader.path.is_empty())
    }

    /// A viewport shows the game's background, unless the node has one of its own.
    pub(super) fn paint_viewport(&mut self, id: NodeId, view: &View, pixels: Rect) {
        let (node, size) = (&self.sources.tree[id], pixels.size());
        let quad = Quad {
            color: rgba(Vec3::ONE, 0.0, view),
            texels: [0, 0, size.x as u16, size.y as u16],
            texture: node.components.contains(Component::UIFrame).into(),
            ..self.blank_plate(id, view, pixels)
        };

        self.layers.extend(
            (!view.is_on_panel).then(|| quad.inset(Quad::VIEWPORT, node.entity, view.scale)),
        );
    }

    /// What goes over a node's children: its particles, and the ends of its groups.
    pub(super) fn end_effects(&mut self, id: NodeId, view: &View) {
        let (node, own) = (&self.sources.tree[id], view.quad(view.snap(self.rect(id))));

        if node.components.contains(Component::UIParticles) && !view.is_on_panel {
            self.layers.push(
                Quad {
                    color: rgba(Vec3::ONE, 0.0, view),
                    ..own
                }
                .inset(Quad::PARTICLES, node.entity, view.scale),
            );
        }
        if self.is_shaded(id, view) {
            self.layers.push(
                Quad {
                    color: [255; 4],
                    ..own
                }
                .inset(Quad::SHADED_END, node.entity, view.scale),
            );
        }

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
