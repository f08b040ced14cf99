//! A node's shadow, plate, stroke and scroll bars, as quads.

use marquee_world::components::{
    UICorner, UIFrame, UIGradient, UIImage, UIScrollingFrame, UIShadow, UIStroke,
};
use marquee_world::{Component, ComponentSet, Rect};

use super::{Painter, Quad, Sources, View, rgba};
use crate::controls;
use crate::tree::NodeId;

impl Painter<'_, '_> {
    #[inline]
    pub(super) fn paint_layers(&mut self, id: NodeId, view: &View) {
        if view.shows_nothing() {
            return;
        }

        let pixels = view.snap(self.rect(id));
        if self.sources.tree[id]
            .components
            .intersects(super::effects::EFFECTS)
        {
            self.begin_effects(id, view, pixels);
        }
        if self.sources.tree[id]
            .components
            .contains(Component::UIShadow)
        {
            self.paint_shadow(id, view, pixels);
        }
        if view.may_show(pixels) {
            self.paint_box(id, view, pixels);
            if controls::may_be_control(self.sources.tree[id].components) {
                self.paint_controls(id, view);
            }
        }

        // A line or text may overflow its node, so each is culled by its own bounds.
        if self.sources.tree[id].components.contains(Component::UILine) {
            self.paint_line(id, view);
        }
        if self.sources.tree[id]
            .components
            .contains(Component::UITextSource)
        {
            self.paint_text(id, view);
        }
    }

    fn paint_controls(&mut self, id: NodeId, view: &View) {
        let node = &self.sources.tree[id];
        let view = view.shifted(node.position);

        for control in controls::to_paint(node.components) {
            control.paint(self, id, &view);
        }
    }

    #[inline]
    fn paint_box(&mut self, id: NodeId, view: &View, pixels: Rect) {
        let (world, node) = (self.sources.world, &self.sources.tree[id]);
        let (entity, components) = (node.entity, node.components);

        let blank = self.blank_plate(id, view, pixels);
        let mut plate = blank;

        if let Some(frame) = world.component::<UIFrame>(entity) {
            plate.color = rgba(frame.color, frame.transparency, view);
        }

        // A plate and its stroke are one quad, unless a gradient or an image comes between them.
        if components.contains(Component::UISkin) && self.paint_background(id, view, pixels) {
            plate = blank;
        } else if components.contains(Component::UIGradient)
            && let Some(gradient) = world.component::<UIGradient>(entity)
        {
            let frame = world
                .component::<UIFrame>(entity)
                .cloned()
                .unwrap_or_default();
            plate = blank;
            self.push_plate(Quad {
                kind: Quad::GRADIENT,
                color: rgba(frame.color, frame.transparency, view),
                stroke_color: rgba(
                    gradient.color,
                    gradient.transparency.unwrap_or(frame.transparency),
                    view,
                ),
                stroke_width: (gradient.angle % 360.0).to_radians(),
                ..blank
            });
        }
        if components.contains(Component::UIImage)
            && let Some(image) = world.component::<UIImage>(entity)
        {
            self.push_plate(std::mem::replace(&mut plate, blank));
            self.paint_image(id, image, view, pixels, blank.radius);
        }

        if components.contains(Component::UIViewport) {
            self.push_plate(std::mem::replace(&mut plate, blank));
            self.paint_viewport(id, view, pixels);
        }

        if components.contains(Component::UIStroke)
            && let Some(stroke) = world
                .component::<UIStroke>(entity)
                .filter(|stroke| stroke.width > 0.0)
        {
            plate.stroke_color = rgba(stroke.color, stroke.transparency, view);
            plate.stroke_width = (stroke.width * view.scale).round().max(1.0);
        }

        self.push_plate(plate);
    }

    /// A transparent plate with the node's corners.
    #[inline]
    pub(super) fn blank_plate(&self, id: NodeId, view: &View, pixels: Rect) -> Quad {
        Quad {
            radius: self.corner_radius(id, view, pixels),
            texels: self.sources.tree[id]
                .corner_cuts(self.sources.world)
                .map(u16::from),
            ..view.quad(pixels)
        }
    }

    #[inline]
    fn push_plate(&mut self, plate: Quad) {
        if plate.color[3] > 0 || plate.stroke_color[3] > 0 {
            self.layers.push(plate);
        }
    }

    fn paint_shadow(&mut self, id: NodeId, view: &View, pixels: Rect) -> Option<()> {
        let component = self
            .sources
            .world
            .component::<UIShadow>(self.sources.tree[id].entity)?;
        let (rect, blur) = (
            pixels.moved(super::view::round(component.offset * view.scale)),
            (component.blur * view.scale).min(1e4),
        );

        if pixels.size().min_element() > 0.0 && view.may_show(rect.grown(1.5 * blur)) {
            self.push_plate(Quad {
                kind: if blur < 0.5 {
                    Quad::PLATE
                } else {
                    Quad::SHADOW
                },
                color: rgba(component.color, component.transparency, view),
                rect: rect.edges(),
                stroke_width: blur / 2.0,
                ..self.blank_plate(id, view, pixels)
            });
        }
        Some(())
    }

    pub(super) fn paint_bars(&mut self, id: NodeId, view: &View) {
        let Sources { tree, world, .. } = &self.sources;
        let Some(component) = world.component::<UIScrollingFrame>(tree[id].entity) else {
            return;
        };
        let (scroll, position) = (tree.scroll(world, id), tree[id].position);

        for thumb in [0, 1].into_iter().filter_map(|axis| scroll?.thumb(axis)) {
            if self.paint_piece(id, |skin| &skin.scroll_bar, view, thumb.moved(position)) {
                self.note_waiting(self.sources.tree[id].entity);
                continue;
            }

            let pixels = view.snap(thumb.moved(position));

            self.layers.push(Quad {
                color: rgba(component.bar_color, 0.2, view),
                radius: (pixels.max - pixels.min).min_element() / 2.0,
                ..view.quad(pixels)
            });
        }
    }

    /// The node's largest corner radius in pixels, at most half of its shorter side.
    #[inline]
    pub(super) fn corner_radius(&self, id: NodeId, view: &View, pixels: Rect) -> f32 {
        let node = &self.sources.tree[id];
        if !node.components.intersects(ComponentSet::of(&[
            Component::UICorner,
            Component::UICorners,
        ])) {
            return 0.0;
        }

        let world = self.sources.world;
        let radius = match node.components.contains(Component::UICorners) {
            true => node.corner_radii(world).into_iter().fold(0.0, f32::max),
            false => world
                .component::<UICorner>(node.entity)
                .map_or(0.0, |corner| corner.radius),
        };
        view.radius_within(radius, pixels)
    }
}
