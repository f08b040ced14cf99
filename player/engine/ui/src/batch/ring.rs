//! The focus ring, as quads.

use glam::Vec3;
use marquee_world::{Component, Property, Rect, Value};

use super::{Painter, Quad, View, rgba};
use crate::texts::TextFrame;
use crate::tree::NodeId;
use crate::{controls, spans};

impl Painter<'_, '_> {
    /// Where the chosen link starts, in the view that its node is placed in.
    fn link_rect(&self, id: NodeId) -> Option<Rect> {
        let (world, node) = (self.sources.world, &self.sources.tree[id]);
        let index = self
            .sources
            .link
            .filter(|_| node.components.contains(Component::UILinks))?;
        let (characters, _) = controls::links::links(world, node.entity)
            .into_iter()
            .nth(index)?;
        let frame = TextFrame::of(world, node);

        Some(
            spans::rects(
                self.sources.texts.as_painted(node.entity)?,
                &frame,
                characters,
            )
            .next()?
            .moved(node.position),
        )
    }

    /// Paints the focus ring across the node's edge, so that neither a clip nor a neighbour can hide all
    /// of it.
    pub(super) fn paint_ring(&mut self, id: NodeId, view: &View) {
        let (world, node) = (self.sources.world, &self.sources.tree[id]);
        let value = |property| world.ring_value(node.entity, property);

        let color = if let Some(Value::Vector(color)) = value(Property::BorderColor3) {
            color
        } else {
            Vec3::ONE
        };
        let number = |property| match value(property) {
            Some(Value::Number(number)) => Some(number),
            _ => None,
        };
        let width = number(Property::BorderSizePixel).unwrap_or(2.0);
        let transparency = number(Property::BorderTransparency).unwrap_or(0.0);

        // A control with no plate draws right up to its edge, so its ring is outset a little.
        let link = self.link_rect(id);
        let is_bare = link.is_some()
            || !node.components.contains(Component::UIFrame)
                && controls::of(node.components).is_some_and(|control| control.draws_to_its_edge());
        let hairline = view.scale.round().max(1.0);
        let width = (width * view.scale).round();
        let outset = if is_bare {
            width + 2.0 * hairline
        } else {
            width - hairline
        };

        let pixels = view.snap(link.unwrap_or(self.rect(id)));
        let cuts = node.corner_cuts(world).map(u16::from);
        let radius = match number(Property::CornerRadius) {
            Some(radius) => (radius * view.scale).min(pixels.size().min_element() / 2.0),
            None => self.corner_radius(id, view, pixels),
        };

        if let Some(image) = world.ring_image(node.entity) {
            let entity = node.entity;
            self.paint_image(id, &image, view, pixels.grown(outset.max(0.0)), 0.0);
            self.note_waiting(entity);
        }

        // A contrasting inner line keeps the ring visible on a plate of the ring's own colour.
        let opposite = Vec3::splat(if color.element_sum() > 1.5 { 0.05 } else { 1.0 });
        let bands = [(color, outset, width), (opposite, outset - width, hairline)];

        for (color, outset, stroke_width) in bands
            .into_iter()
            .take(if is_bare { 1 } else { 2 })
            .filter(|_| width > 0.0)
        {
            self.layers.push(Quad {
                stroke_color: rgba(color, transparency, view),
                stroke_width,
                texels: cuts,
                radius: if radius > 0.0 {
                    (radius + outset).max(0.0)
                } else {
                    0.0
                },
                ..view.quad(pixels.grown(outset))
            });
        }
    }
}
