//! Where a label's spans are: in its text, and on its lines.

use std::ops::Range;

use marquee_text::Paragraph;
use marquee_world::components::UITextEffects;
use marquee_world::{Entity, Rect, TextSpan, World};

use crate::texts::TextFrame;

/// Each of an entity's spans that is not empty, with its code points.
pub(crate) fn of(world: &World, entity: Entity) -> impl Iterator<Item = (Range<u32>, &TextSpan)> {
    let effects = world.component::<UITextEffects>(entity);
    let spans = effects.into_iter().flat_map(|effects| effects.spans.iter());

    spans
        .filter(|span| span.length > 0)
        .scan(0_u32, |end, span| {
            let start = std::mem::replace(end, end.saturating_add(span.length));
            Some((start..*end, span))
        })
}

/// The rectangle that some characters take on each line that has any, in the node's coordinates.
pub(crate) fn rects(
    paragraph: &Paragraph,
    frame: &TextFrame,
    characters: Range<u32>,
) -> impl Iterator<Item = Rect> {
    paragraph
        .lines()
        .iter()
        .enumerate()
        .filter_map(move |(index, line)| {
            let glyphs = paragraph.glyphs(line).iter();
            let boxes = glyphs
                .filter(|glyph| characters.contains(&glyph.character))
                .map(|glyph| {
                    Rect::new(
                        glyph.offset.x,
                        0.0,
                        glyph.offset.x + glyph.advance,
                        line.height,
                    )
                });

            Some(
                boxes
                    .reduce(Rect::union)?
                    .moved(frame.line_corner(paragraph, index)),
            )
        })
}
