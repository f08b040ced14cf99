//! A node's text and, in a text box, what goes with editing it.

use glam::Vec2;
use marquee_text::Paragraph;
use marquee_world::components::{UITextFlow, UITextInput, UITextSource, UITextStyle};
use marquee_world::{Control, Rect, TextOverflow};

use super::glyphs::Pen;
use super::view::Purpose;
use super::{Painter, Quad, View, rgba};
use crate::texts::TextFrame;
use crate::tree::NodeId;

const CARET_WIDTH: f32 = 2.0;

impl Painter<'_, '_> {
    /// `view` is the one that the node is placed in.
    pub(super) fn paint_text(&mut self, id: NodeId, view: &View) -> Option<()> {
        let (world, node) = (self.sources.world, &self.sources.tree[id]);
        let (entity, frame) = (node.entity, TextFrame::of(world, node));
        let mut style = world
            .component::<UITextStyle>(entity)
            .cloned()
            .unwrap_or_default();
        let mut view = view.shifted(node.position);

        // What a player types or picks may be any length, and must stay inside its control.
        if matches!(
            node.components.control(),
            Some(Control::TextBox | Control::Dropdown)
        ) {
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
            view = self.clip(
                id,
                Purpose::Text,
                &view,
                pixels,
                self.corner_radius(id, &view, pixels),
            );
        }

        let edit = self.sources.edit.filter(|edit| edit.entity == entity);
        let input = world.component::<UITextInput>(entity);
        let is_composing = edit.is_some_and(|edit| edit.composition.is_some());
        if let Some(input) = input.filter(|_| !is_composing)
            && world.component::<UITextSource>(entity)?.text.is_empty()
        {
            style.color = input.placeholder_color;
        }

        let paragraph = self.sources.texts.fitted(world, &self.sources.tree[id])?;
        let Some((edit, input)) = edit.zip(input) else {
            Pen::new(&view, &style, world.component(entity)).draw(
                paragraph,
                &frame,
                &mut self.pool,
                self.layers,
            );
            return Some(());
        };

        let (view, marks) = (view.shifted(-edit.scrolled), edit.marks(world));
        let highlight = |rect| Quad {
            color: rgba(input.cursor_color, 0.65, &view),
            ..view.quad(view.snap(rect))
        };
        let underline = |rect: Rect| {
            view.plate(
                Rect::between(rect.max - Vec2::new(rect.size().x, 1.5), rect.max),
                0.0,
                style.color,
            )
        };

        self.layers
            .extend(cover(paragraph, &frame, &view, marks.selection).map(highlight));
        Pen::new(&view, &style, world.component(entity)).draw(
            paragraph,
            &frame,
            &mut self.pool,
            self.layers,
        );
        self.layers
            .extend(cover(paragraph, &frame, &view, marks.composed).map(underline));

        if edit.is_caret_lit {
            let caret = frame.caret(paragraph, marks.caret);
            let reach = Vec2::X * CARET_WIDTH / 2.0;
            self.layers.push(view.plate(
                Rect::between(caret.min - reach, caret.max + reach),
                0.0,
                input.cursor_color,
            ));
        }
        Some(())
    }
}

/// The rectangles over a range of the text, on the lines that may show.
fn cover(
    paragraph: &Paragraph,
    frame: &TextFrame,
    view: &View,
    text: std::ops::Range<usize>,
) -> impl Iterator<Item = Rect> {
    let lines = 0..if text.is_empty() {
        0
    } else {
        paragraph.lines().len()
    };

    lines.flat_map(move |line| {
        let (corner, height) = (frame.line_corner(paragraph, line), paragraph.line_height());
        let band = Rect::new(-1e6, corner.y, 1e6, corner.y + height);

        let stretches = view
            .may_show(view.snap(band))
            .then(|| paragraph.stretches(line, &text));
        (stretches.into_iter().flatten())
            .map(move |x| Rect::new(x.start, 0.0, x.end, height).moved(corner))
    })
}
