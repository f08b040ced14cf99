//! A paragraph's glyphs, as instances.

use glam::Vec2;
use marquee_text::{GlyphField, Line, Paragraph};
use marquee_world::Rect;
use marquee_world::rows::UITextStyle;

use super::view::round;
use super::{Atlas, Instance, View, rgba};
use crate::texts::TextFrame;

/// The widest stroke that a glyph's field can give, in ems.
const WIDEST_STROKE: f32 = 0.2;

pub(super) fn paint_paragraph(
    paragraph: &Paragraph,
    frame: &TextFrame,
    style: &UITextStyle,
    view: &View,
    atlas: &mut Atlas,
    out: &mut Vec<Instance>,
) {
    let pen = Pen {
        view,
        paragraph,
        em: style.size * view.scale,
        color: rgba(style.color, style.transparency, view),
        stroke_color: rgba(style.stroke_color, style.stroke_transparency, view),
        stroke_width: style.stroke_width.min(style.size * WIDEST_STROKE) * view.scale,
    };
    let (first, baseline) = (out.len(), Vec2::Y * paragraph.baseline());

    for (index, line) in paragraph.lines().iter().enumerate() {
        // A baseline on a pixel's edge keeps small text crisp.
        let start =
            round(view.origin + (frame.line_corner(paragraph, index) + baseline) * view.scale);
        pen.draw_line(line, start, style, atlas, out);
    }

    // Every stroke goes under every fill, or a wide one would bite into the glyph before it.
    if pen.stroke_width > 0.0 && pen.stroke_color[3] > 0 {
        let fills = out.split_off(first);
        out.extend(fills.iter().map(|fill| pen.stroke_of(fill)));
        out.extend(fills);
    }
}

/// Lengths are in pixels.
struct Pen<'a> {
    view: &'a View,
    paragraph: &'a Paragraph,
    em: f32,
    color: [u8; 4],
    stroke_color: [u8; 4],
    stroke_width: f32,
}

impl Pen<'_> {
    fn draw_line(
        &self,
        line: &Line,
        start: Vec2,
        style: &UITextStyle,
        atlas: &mut Atlas,
        out: &mut Vec<Instance>,
    ) {
        let width = line.width * self.view.scale;
        let reach = Rect::new(-self.em, -2.0 * self.em, width + self.em, self.em);
        if !self.view.may_show(reach.moved(start)) {
            return;
        }

        let texel = self.em / GlyphField::TEXELS_PER_EM;
        for placed in self.paragraph.glyphs(line) {
            let Some(glyph) = atlas.glyph(placed.key) else {
                continue;
            };

            let min = start + placed.offset * self.view.scale + glyph.corner * texel;
            let pixels = Rect {
                min,
                max: min + glyph.size * texel,
            };

            if self.view.may_show(pixels) {
                out.push(Instance {
                    kind: glyph.region.kind,
                    texture: glyph.region.texture,
                    texels: glyph.region.texels,
                    color: self.color,
                    ..self.view.instance(pixels)
                });
            }
        }

        if style.underline() || style.strikethrough() {
            let metrics = self.paragraph.style().face.metrics();
            let rules = [
                (style.underline(), metrics.underline),
                (style.strikethrough(), metrics.strikethrough),
            ];

            for (_, (drop, thickness)) in rules.into_iter().filter(|&(is_on, _)| is_on) {
                let top = (drop * self.em).round();
                let rule = Rect::new(
                    0.0,
                    top,
                    width.round(),
                    top + (thickness * self.em).round().max(1.0),
                );

                out.push(Instance {
                    color: self.color,
                    ..self.view.instance(rule.moved(start))
                });
            }
        }
    }

    fn stroke_of(&self, fill: &Instance) -> Instance {
        let width = self.stroke_width;
        let mut stroke = Instance {
            stroke_color: self.stroke_color,
            stroke_width: width,
            ..*fill
        };

        if fill.kind == Instance::GLYPH {
            stroke.kind = Instance::GLYPH_STROKE;
        } else {
            let [left, top, right, bottom] = fill.rect;
            stroke.rect = [left - width, top - width, right + width, bottom + width];
            (stroke.color, stroke.radius) = ([0; 4], width);
        }

        stroke
    }
}
