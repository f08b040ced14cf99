//! A text box's placeholder, and while it is edited, its selection, composition and caret.

use glam::Vec2;
use marquee_draw::Quad;
use marquee_text::Paragraph;
use marquee_world::Rect;
use marquee_world::components::{UITextInput, UITextSource};

use crate::batch::{CARET_WIDTH, Painter, Pen, View, rgba};
use crate::controls::TextLook;
use crate::texts::TextFrame;
use crate::tree::NodeId;

pub(super) fn paint_text(painter: &mut Painter, id: NodeId, look: &TextLook) -> Option<()> {
    let (world, entity) = (painter.sources.world, painter.sources.tree[id].entity);
    let TextLook { view, frame, style } = look;
    let input = world.component::<UITextInput>(entity)?;
    let edit = painter.sources.edit.filter(|edit| edit.entity == entity);

    let style = &mut style.clone();
    let is_composing = edit.is_some_and(|edit| edit.composition.is_some());
    if !is_composing && world.component::<UITextSource>(entity)?.text.is_empty() {
        style.color = input.placeholder_color;
    }

    let paragraph = painter
        .sources
        .texts
        .fitted(world, &painter.sources.tree[id])?;
    let Some(edit) = edit else {
        Pen::new(view, style, world.component(entity))
            .shadowed(world.component(entity))
            .draw(paragraph, frame, &mut painter.pool, painter.layers);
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

    painter
        .layers
        .extend(cover(paragraph, frame, &view, marks.selection).map(highlight));
    Pen::new(&view, style, world.component(entity))
        .shadowed(world.component(entity))
        .draw(paragraph, frame, &mut painter.pool, painter.layers);
    painter
        .layers
        .extend(cover(paragraph, frame, &view, marks.composed).map(underline));

    if edit.is_caret_lit {
        let caret = frame.caret(paragraph, marks.caret);
        let reach = Vec2::X * CARET_WIDTH / 2.0;
        painter.layers.push(view.plate(
            Rect::between(caret.min - reach, caret.max + reach),
            0.0,
            input.cursor_color,
        ));
    }
    Some(())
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
