//! The parts of controls, and the focus ring, as quads.

use glam::{Vec2, Vec3};
use marquee_world::components::{
    UICorner, UIDropdown, UIProgressBar, UISlider, UITextStyle, UIToggle, UITrackColors,
};
use marquee_world::{Component, Control, Property, Rect, Value};

use super::view::Purpose;
use super::{Painter, Quad, View, rgba};
use crate::controls::{Track, switch_rect, track_axis};
use crate::tree::NodeId;

/// A tick's three points, as shares of its box.
pub(super) const TICK: [Vec2; 3] = [
    Vec2::new(0.27, 0.52),
    Vec2::new(0.44, 0.68),
    Vec2::new(0.74, 0.34),
];

impl Painter<'_, '_> {
    /// `view` is the one that the node is placed in.
    pub(super) fn paint_control(&mut self, id: NodeId, view: &View) {
        let node = &self.sources.tree[id];
        let (components, own) = (node.components, view.shifted(node.position));

        if components.contains(Component::UIProgressBar) {
            self.paint_progress(id, &own);
        }
        match components.control() {
            Some(Control::Toggle) => self.paint_switch(id, &own),
            Some(Control::Checkbox) => self.paint_checkbox(id, &own),
            Some(Control::Slider) => self.paint_slider(id, &own),
            Some(Control::Dropdown) => self.paint_chevron(id, &own),
            _ => None,
        };
    }

    /// It straddles the node's edge, so that neither a clip nor a neighbour can hide all of it.
    pub(super) fn paint_ring(&mut self, id: NodeId, view: &View) {
        let (world, node) = (self.sources.world, &self.sources.tree[id]);
        let value = |property| world.style_value(node.entity, "FocusRing", property);

        let color = if let Some(Value::Vector(color)) = value(Property::BorderColor3) {
            color
        } else {
            Vec3::ONE
        };
        let width = if let Some(Value::Number(width)) = value(Property::BorderSizePixel) {
            width
        } else {
            2.0
        };

        // A control with no plate has its parts right at its edge, so its ring stands off a little.
        let is_bare = !node.components.contains(Component::UIFrame)
            && !matches!(node.components.control(), None | Some(Control::Button));
        let hairline = view.scale.round().max(1.0);
        let width = (width * view.scale).round();
        let outset = if is_bare {
            width + 2.0 * hairline
        } else {
            width - hairline
        };

        let pixels = view.snap(self.rect(id));
        let radius = self.corner_radius(id, view, pixels);

        // A line of the opposite tone inside it shows on a plate of the ring's own colour.
        let opposite = Vec3::splat(if color.element_sum() > 1.5 { 0.05 } else { 1.0 });
        let bands = [(color, outset, width), (opposite, outset - width, hairline)];

        for (color, outset, stroke_width) in bands
            .into_iter()
            .take(if is_bare { 1 } else { 2 })
            .filter(|_| width > 0.0)
        {
            self.layers.push(Quad {
                stroke_color: rgba(color, 0.0, view),
                stroke_width,
                radius: if radius > 0.0 {
                    (radius + outset).max(0.0)
                } else {
                    0.0
                },
                ..view.quad(pixels.grown(outset))
            });
        }
    }

    fn track_colors(&self, id: NodeId) -> UITrackColors {
        self.sources
            .world
            .component(self.sources.tree[id].entity)
            .cloned()
            .unwrap_or_default()
    }

    fn paint_switch(&mut self, id: NodeId, view: &View) -> Option<()> {
        let colors = self.track_colors(id);
        let (world, node) = (self.sources.world, &self.sources.tree[id]);
        let (component, rect) = (
            world.component::<UIToggle>(node.entity)?,
            switch_rect(world, node),
        );
        let track = Track::new(rect, track_axis(world, node.entity), f32::MAX);

        let (color, centre) = if component.is_on {
            (colors.on_color, track.high)
        } else {
            (colors.off_color, track.low)
        };
        self.layers.push(view.plate(rect, f32::MAX, color));
        self.layers
            .push(view.disc(centre, track.radius * 0.75, colors.knob_color));
        Some(())
    }

    fn paint_checkbox(&mut self, id: NodeId, view: &View) -> Option<()> {
        let colors = self.track_colors(id);
        let (world, node) = (self.sources.world, &self.sources.tree[id]);
        let (component, rect) = (
            world.component::<UIToggle>(node.entity)?,
            switch_rect(world, node),
        );
        let side = rect.size().x;
        let radius = world
            .component::<UICorner>(node.entity)
            .map_or(side / 4.0, |corner| corner.radius);

        if component.is_on {
            self.layers.push(view.plate(rect, radius, colors.on_color));
            self.layers.extend(view.polyline(
                TICK.map(|share| rect.min + share * side),
                side / 9.0,
                colors.knob_color,
            ));
        } else {
            self.layers.push(Quad {
                color: [0; 4],
                stroke_color: rgba(colors.off_color, 0.0, view),
                stroke_width: (side / 12.0 * view.scale).round().max(1.0),
                ..view.plate(rect, radius, colors.off_color)
            });
        }
        Some(())
    }

    fn paint_slider(&mut self, id: NodeId, view: &View) -> Option<()> {
        let colors = self.track_colors(id);
        let (world, node) = (self.sources.world, &self.sources.tree[id]);
        let (component, track) = (
            world.component::<UISlider>(node.entity)?,
            Track::of_slider(world, node),
        );

        // The rail runs on under the thumb at each end, so that it spans the node.
        let thickness = (track.radius / 4.0).max(1.0);
        let overrun = (track.high - track.low).normalize_or_zero() * (track.radius - thickness);
        let rail = |end| Rect::between(track.low - overrun, end).grown(thickness);
        let thumb = track.low.lerp(
            track.high,
            f32::from(component.step()) / f32::from(component.steps - 1),
        );

        self.layers.extend([
            view.plate(rail(track.high + overrun), f32::MAX, colors.track_color),
            view.plate(rail(thumb), f32::MAX, colors.fill_color),
            Quad {
                stroke_color: rgba(colors.fill_color, 0.0, view),
                stroke_width: (track.radius / 6.0 * view.scale).round().max(1.0),
                ..view.disc(thumb, track.radius * 0.92, colors.thumb_color)
            },
        ]);
        Some(())
    }

    fn paint_chevron(&mut self, id: NodeId, view: &View) -> Option<()> {
        let (world, node) = (self.sources.world, &self.sources.tree[id]);
        let style = world
            .component::<UITextStyle>(node.entity)
            .cloned()
            .unwrap_or_default();
        let dip = if world.component::<UIDropdown>(node.entity)?.is_open {
            -0.14
        } else {
            0.14
        };

        let centre = Vec2::new(node.size.x - style.size * 1.125, node.size.y / 2.0);
        let points = [
            Vec2::new(-0.28, -dip),
            Vec2::new(0.0, dip),
            Vec2::new(0.28, -dip),
        ];
        self.layers.extend(view.polyline(
            points.map(|point| centre + point * style.size),
            style.size / 9.0,
            style.color,
        ));
        Some(())
    }

    fn paint_progress(&mut self, id: NodeId, view: &View) -> Option<()> {
        let (world, node) = (self.sources.world, &self.sources.tree[id]);
        let (component, rect) = (
            world.component::<UIProgressBar>(node.entity)?,
            node.content_box(),
        );
        let radius = world
            .component::<UICorner>(node.entity)
            .map_or(0.0, |corner| corner.radius);
        self.layers
            .push(view.plate(rect, radius, component.track_color));

        // The fill is the whole bar, cut short, so its corners and its image never squash.
        let filled = Rect::at(
            rect.min,
            rect.size() * Vec2::new(component.progress.clamp(0.0, 1.0), 1.0),
        );
        let view = self.clip(id, Purpose::Content, view, view.snap(filled), 0.0);

        let whole = view.plate(rect, radius, component.color);
        let untinted = Quad {
            color: rgba(Vec3::ONE, 0.0, &view),
            ..whole
        };
        if !view.shows_nothing() && self.push_stretched(&component.image, untinted).is_none() {
            self.layers.push(whole);
        }
        Some(())
    }
}
