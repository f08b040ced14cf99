//! A node's text, as quads.

use glam::Vec2;

use marquee_world::components::{UITextFlow, UITextStyle};
use marquee_world::{Rect, TextOverflow};

use super::glyphs::Pen;
use super::view::Purpose;
use super::{Painter, View};
use crate::controls::{self, TextLook};
use crate::texts::TextFrame;
use crate::tree::NodeId;

pub(crate) const CARET_WIDTH: f32 = 2.0;

impl Painter<'_, '_> {
    /// Paints a node's text. `view` is the view that the node is placed in.
    pub(super) fn paint_text(&mut self, id: NodeId, view: &View) -> Option<()> {
        let (world, node) = (self.sources.world, &self.sources.tree[id]);
        let (entity, frame) = (node.entity, TextFrame::of(world, node));
        let style = world
            .component::<UITextStyle>(entity)
            .cloned()
            .unwrap_or_default();
        let mut view = view.shifted(node.position);
        let control = controls::of(node.components);

        if control.is_some_and(|control| control.clips_text()) {
            let (left, right) = (
                frame.content.min.x - CARET_WIDTH,
                frame.content.max.x + CARET_WIDTH,
            );
            let pixels = view.snap(Rect::new(left, 1.0, right, node.size.y - 1.0));
            view = self.clip(id, Purpose::Text, &view, pixels, 0.0);
        } else if world
            .component::<UITextFlow>(entity)
            .is_some_and(|component| component.overflow == TextOverflow::Hidden)
        {
            let pixels = view.snap(Rect::at(Vec2::ZERO, node.size));
            view = self.clip_to_corners(
                id,
                Purpose::Text,
                &view,
                pixels,
                self.corner_radius(id, &view, pixels),
            );
        }

        let look = TextLook { view, frame, style };
        if control.is_some_and(|control| control.paint_text(self, id, &look).is_some()) {
            return Some(());
        }

        let paragraph = self.sources.texts.fitted(world, &self.sources.tree[id])?;
        let pen =
            Pen::new(&view, &look.style, world.component(entity)).shadowed(world.component(entity));
        pen.draw(paragraph, &look.frame, &mut self.pool, self.layers);

        let mut faded = view;
        faded.opacity *= 1.0 - look.style.transparency.clamp(0.0, 1.0);
        for (image, rect) in pen.images(paragraph, &look.frame) {
            if view.may_show(view.snap(rect)) {
                self.paint_named(id, image, &faded, view.snap(rect));
            }
        }
        Some(())
    }
}
