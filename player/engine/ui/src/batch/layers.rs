//! A node's plate, image, stroke and scroll bars, as instances.

use std::sync::Arc;

use glam::Vec3;
use marquee_world::rows::{UICorner, UIFrame, UIImage, UIScrollingFrame, UIStroke};
use marquee_world::{Rect, Row};

use super::{Instance, Painter, Sources, View, rgba};
use crate::tree::NodeId;

impl Painter<'_, '_> {
    #[inline]
    pub(super) fn paint_layers(&mut self, id: NodeId, view: &View) {
        if view.shows_nothing() {
            return;
        }

        let pixels = view.snap(self.rect(id));
        if view.may_show(pixels) {
            self.paint_box(id, view, pixels);
            if self.sources.tree[id].rows.has_parts() {
                self.paint_control(id, view);
            }
        }

        // Text may overflow its node, so it is culled by its own bounds.
        if self.sources.tree[id].rows.contains(Row::UITextSource) {
            self.paint_text(id, view);
        }
    }

    #[inline]
    fn paint_box(&mut self, id: NodeId, view: &View, pixels: Rect) {
        let (world, node) = (self.sources.world, &self.sources.tree[id]);
        let (entity, rows) = (node.entity, node.rows);

        let blank = Instance {
            radius: self.corner_radius(id, view, pixels),
            ..view.instance(pixels)
        };
        let mut plate = blank;

        if let Some(frame) = world.row::<UIFrame>(entity) {
            plate.color = rgba(frame.color, frame.transparency, view);
        }

        // A plate and its stroke are one instance, unless an image comes between them.
        if rows.contains(Row::UIImage)
            && let Some(image) = self.image(id, view, blank)
        {
            self.push_plate(std::mem::replace(&mut plate, blank));
            self.layers.push(image);
        }

        if rows.contains(Row::UIStroke)
            && let Some(stroke) = world
                .row::<UIStroke>(entity)
                .filter(|stroke| stroke.width > 0.0)
        {
            plate.stroke_color = rgba(stroke.color, stroke.transparency, view);
            plate.stroke_width = (stroke.width * view.scale).round().max(1.0);
        }

        self.push_plate(plate);
    }

    #[inline]
    fn push_plate(&mut self, plate: Instance) {
        if plate.color[3] > 0 || plate.stroke_color[3] > 0 {
            self.layers.push(plate);
        }
    }

    fn image(&mut self, id: NodeId, view: &View, blank: Instance) -> Option<Instance> {
        let row = self
            .sources
            .world
            .row::<UIImage>(self.sources.tree[id].entity)?;
        let tint = Vec3::from(row.color.map(f32::from)) / 255.0;

        self.textured(
            &row.image,
            Instance {
                color: rgba(tint, row.transparency, view),
                ..blank
            },
        )
    }

    /// Fills an instance with an image; none while there is no such image.
    pub(super) fn textured(&mut self, name: &Arc<str>, instance: Instance) -> Option<Instance> {
        let Sources { images, files, .. } = &mut self.sources;
        let handle = images.handle(name, files)?;
        let region = self.atlas.image(handle, images.pixels(handle)?)?;

        Some(Instance {
            kind: region.kind,
            texture: region.texture,
            texels: region.texels,
            ..instance
        })
    }

    pub(super) fn paint_bars(&mut self, id: NodeId, view: &View) {
        let Sources { tree, world, .. } = &self.sources;
        let Some(row) = world.row::<UIScrollingFrame>(tree[id].entity) else {
            return;
        };
        let scroll = tree.scroll(world, id);

        for thumb in [0, 1].into_iter().filter_map(|axis| scroll?.thumb(axis)) {
            let pixels = view.snap(thumb.moved(tree[id].position));

            self.layers.push(Instance {
                color: rgba(row.bar_color, 0.2, view),
                radius: (pixels.max - pixels.min).min_element() / 2.0,
                ..view.instance(pixels)
            });
        }
    }

    /// In pixels.
    #[inline]
    pub(super) fn corner_radius(&self, id: NodeId, view: &View, pixels: Rect) -> f32 {
        let node = &self.sources.tree[id];
        if !node.rows.contains(Row::UICorner) {
            return 0.0;
        }

        let radius = self
            .sources
            .world
            .row::<UICorner>(node.entity)
            .map_or(0.0, |row| row.radius);
        (radius * view.scale).min((pixels.max - pixels.min).min_element() / 2.0)
    }
}
