//! A paragraph's glyphs, as quads.

use std::sync::Arc;

use glam::{Vec2, Vec3};
use marquee_text::{Line, Paragraph};
use marquee_world::components::{UITextEffects, UITextShadow, UITextStyle};
use marquee_world::{Rect, TextSpan};

use super::view::round;
use super::{AtlasAccess, Quad, View, rgba};
use crate::texts::TextFrame;

/// The widest stroke that a glyph's distance field allows, in ems.
const WIDEST_STROKE: f32 = 0.2;

/// Draws a paragraph with a given view, style and text effects.
pub(crate) struct Pen<'a> {
    view: &'a View,
    style: &'a UITextStyle,
    effects: Option<&'a UITextEffects>,
    /// The exclusive end of each span, as a character index.
    span_ends: Vec<u32>,
    shadow: Option<&'a UITextShadow>,
    color: [u8; 4],
}

impl<'a> Pen<'a> {
    pub(crate) fn new(
        view: &'a View,
        style: &'a UITextStyle,
        effects: Option<&'a UITextEffects>,
    ) -> Self {
        let spans = effects.into_iter().flat_map(|effects| effects.spans.iter());
        let span_ends = spans.scan(0_u32, |end, span| {
            *end = end.saturating_add(span.length);
            Some(*end)
        });

        Self {
            view,
            style,
            effects,
            span_ends: span_ends.collect(),
            shadow: None,
            color: rgba(style.color, style.transparency, view),
        }
    }

    pub(crate) fn shadowed(self, shadow: Option<&'a UITextShadow>) -> Self {
        Self {
            shadow: shadow.filter(|shadow| shadow.offset != Vec2::ZERO),
            ..self
        }
    }

    /// Each revealed image in the text, and where it goes in the view.
    pub(crate) fn images(
        &self,
        paragraph: &Paragraph,
        frame: &TextFrame,
    ) -> Vec<(&'a Arc<str>, Rect)> {
        let mut images = Vec::new();
        let lines = paragraph
            .lines()
            .iter()
            .enumerate()
            .take_while(|_| !self.span_ends.is_empty());

        for (index, line) in lines {
            for glyph in paragraph.glyphs(line).iter().filter(|glyph| glyph.is_image) {
                let image = self
                    .span_at(glyph.character)
                    .and_then(|span| span.image.as_ref());
                if let (Some(image), Some((_, shift))) =
                    (image, self.color_and_offset(glyph.character))
                {
                    let height = line.height * glyph.em / line.em;
                    let corner = frame.line_corner(paragraph, index)
                        + shift
                        + Vec2::new(glyph.offset.x, (line.height - height) / 2.0);
                    images.push((image, Rect::at(corner, Vec2::new(glyph.advance, height))));
                }
            }
        }
        images
    }

    pub(crate) fn draw(
        &self,
        paragraph: &Paragraph,
        frame: &TextFrame,
        pool: &mut AtlasAccess,
        out: &mut Vec<Quad>,
    ) {
        let (view, style) = (self.view, self.style);
        let first = out.len();
        let is_shifted = self
            .effects
            .is_some_and(|effects| !effects.offsets.is_empty());

        for (index, line) in paragraph.lines().iter().enumerate() {
            let (baseline, em) = (Vec2::Y * paragraph.baseline(line), line.em * view.scale);

            // A baseline on a pixel's edge keeps small text crisp.
            let start =
                round(view.origin + (frame.line_corner(paragraph, index) + baseline) * view.scale);
            let reach = Rect::new(-em, -2.0 * em, line.width * view.scale + em, em);

            if is_shifted || view.may_show(reach.moved(start)) {
                self.draw_glyphs(paragraph, line, start, pool, out);

                let metrics = paragraph.metrics();
                if style.underline() || !self.span_ends.is_empty() {
                    self.draw_rule(
                        paragraph,
                        line,
                        start,
                        (metrics.underline, &|at| self.is_underlined(at)),
                        out,
                    );
                }
                if style.strikethrough() {
                    self.draw_rule(
                        paragraph,
                        line,
                        start,
                        (metrics.strikethrough, &|_| true),
                        out,
                    );
                }
            }
        }

        // All strokes are drawn under all fills, or a wide stroke would cover part of the previous glyph.
        let color = rgba(style.stroke_color, style.stroke_transparency, view);
        let width = style.stroke_width.min(style.size * WIDEST_STROKE) * view.scale;
        if width > 0.0 && color[3] > 0 {
            let fills = first..out.len();
            for index in fills.clone() {
                out.extend(stroke_of(&out[index], color, width));
            }
            out[first..].rotate_left(fills.len());
        }

        if let Some(shadow) = self.shadow {
            let color = rgba(
                shadow.color,
                1.0 - (1.0 - shadow.transparency) * (1.0 - style.transparency),
                view,
            );
            let text = first..out.len();
            for index in text.clone() {
                out.extend(shadow_of(
                    &out[index],
                    color,
                    round(shadow.offset * view.scale),
                ));
            }
            out[first..].rotate_left(text.len());
        }
    }

    fn span_at(&self, character: u32) -> Option<&'a TextSpan> {
        self.effects?
            .spans
            .get(self.span_ends.partition_point(|&end| end <= character))
    }

    fn is_underlined(&self, character: u32) -> bool {
        let own = self.span_at(character).and_then(|span| {
            span.underline
                .or((span.link.is_some() && span.image.is_none()).then_some(true))
        });
        own.unwrap_or(self.style.underline())
    }

    /// A character's colour, and how far it is shifted. None while it is not yet revealed.
    #[inline]
    fn color_and_offset(&self, character: u32) -> Option<([u8; 4], Vec2)> {
        let Some(effects) = self.effects else {
            return Some((self.color, Vec2::ZERO));
        };
        if u32::try_from(effects.visible).is_ok_and(|visible| character >= visible) {
            return None;
        }

        let color = self
            .span_at(character)
            .and_then(|span| span.color)
            .map_or(self.color, |color| {
                rgba(color, self.style.transparency, self.view)
            });
        Some((
            color,
            effects
                .offsets
                .get(character as usize)
                .copied()
                .unwrap_or_default(),
        ))
    }

    fn draw_glyphs(
        &self,
        paragraph: &Paragraph,
        line: &Line,
        start: Vec2,
        pool: &mut AtlasAccess,
        out: &mut Vec<Quad>,
    ) {
        for placed in paragraph
            .glyphs(line)
            .iter()
            .filter(|glyph| !glyph.is_image)
        {
            let em = placed.em * self.view.scale;
            let look = self.color_and_offset(placed.character);
            let pen = start
                + (placed.offset + look.map_or(Vec2::ZERO, |(_, shift)| shift)) * self.view.scale;
            if !self
                .view
                .may_show(Rect::at(pen, Vec2::X * placed.advance * self.view.scale).grown(2.0 * em))
            {
                continue;
            }

            // Unrevealed glyphs are requested too, so that they are in the atlas by the time they show.
            let glyph =
                pool.atlas
                    .glyph(paragraph.face(placed), placed.id, em, &mut pool.is_waiting);
            let (Some(glyph), Some((color, _))) = (glyph, look) else {
                continue;
            };

            let quad = self
                .view
                .quad(Rect::at(pen + glyph.corner * em, glyph.size * em))
                .textured(glyph.region);
            out.push(match glyph.fineness {
                None => Quad {
                    color: rgba(Vec3::ONE, self.style.transparency, self.view),
                    ..quad
                },
                Some(fineness) => Quad {
                    kind: Quad::GLYPH,
                    radius: fineness as f32,
                    color,
                    ..quad
                },
            });
        }
    }

    /// Draws an underline or strikethrough: one quad for each run of characters with one colour and
    /// offset.
    fn draw_rule(
        &self,
        paragraph: &Paragraph,
        line: &Line,
        start: Vec2,
        ((drop, thickness), is_ruled): ((f32, f32), &dyn Fn(u32) -> bool),
        out: &mut Vec<Quad>,
    ) {
        let look = |character| {
            self.color_and_offset(character)
                .filter(|_| is_ruled(character))
        };

        let glyphs = paragraph.glyphs(line);
        let mut pen = glyphs.first().map_or(0.0, |glyph| glyph.offset.x.min(0.0));

        for stretch in
            glyphs.chunk_by(|a, b| (look(a.character), a.em) == (look(b.character), b.em))
        {
            let (from, em) = (pen, stretch[0].em * self.view.scale);
            let (top, thickness) = ((drop * em).round(), (thickness * em).round().max(1.0));
            pen += stretch.iter().map(|glyph| glyph.advance).sum::<f32>();

            let [left, right] =
                [from, pen].map(|x| (x.clamp(0.0, line.width) * self.view.scale).round());
            if let Some((color, shift)) = look(stretch[0].character).filter(|_| left < right) {
                let rule = Rect::new(left, top, right, top + thickness)
                    .moved(start + round(shift * self.view.scale));
                out.push(Quad {
                    color,
                    ..self.view.quad(rule)
                });
            }
        }
    }
}

/// The outline quad for a fill quad. None for an emoji, which has no outline.
fn stroke_of(fill: &Quad, color: [u8; 4], width: f32) -> Option<Quad> {
    let stroke = Quad {
        stroke_color: color,
        stroke_width: width,
        ..*fill
    };
    let [left, top, right, bottom] = fill.rect;

    match fill.kind {
        Quad::GLYPH => Some(Quad {
            kind: Quad::GLYPH_STROKE,
            ..stroke
        }),
        Quad::PLATE => Some(Quad {
            rect: [left - width, top - width, right + width, bottom + width],
            color: [0; 4],
            radius: width,
            ..stroke
        }),
        _ => None,
    }
}

/// The shadow of a fill or an outline. None for an emoji.
fn shadow_of(quad: &Quad, color: [u8; 4], offset: Vec2) -> Option<Quad> {
    let tint = |own: [u8; 4]| if own[3] == 0 { own } else { color };

    (!matches!(quad.kind, Quad::IMAGE | Quad::LARGE_IMAGE)).then(|| Quad {
        rect: quad.pixels().moved(offset).edges(),
        color: tint(quad.color),
        stroke_color: tint(quad.stroke_color),
        ..*quad
    })
}
