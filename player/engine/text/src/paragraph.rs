//! Shaping a string once, and breaking it into lines at any width.

use std::ops::Range;
use std::sync::Arc;

use glam::Vec2;
use parley::fontique::{Blob, Collection, CollectionOptions, FontInfoOverride, SourceCache};
use parley::{
    FontContext, FontFamily, Layout, LayoutContext, OverflowWrap, PositionedLayoutItem,
    StyleProperty,
};

use crate::{Face, GlyphKey};

/// Each face is a family of its own, so that parley never picks another.
const FAMILIES: [&str; 4] = ["regular", "bold", "italic", "bold italic"];

/// Adding and removing padding can shave this much off a width that was meant to fit exactly.
const WIDTH_TOLERANCE: f32 = 1.0 / 64.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TextStyle {
    pub face: Face,
    /// The em size, in layout pixels.
    pub size: f32,
    /// A multiple of `size`.
    pub line_height: f32,
}

pub struct Shaper {
    fonts: FontContext,
    scratch: LayoutContext<()>,
}

pub struct Paragraph {
    text: Arc<str>,
    style: TextStyle,
    layout: Layout<()>,
    natural_width: f32,
    /// The width that `lines` were broken at; none is unlimited.
    broken_at: Option<f32>,
    lines: Vec<Line>,
    glyphs: Vec<PlacedGlyph>,
}

pub struct Line {
    /// Without the spaces that it ends in.
    pub width: f32,
    glyphs: Range<usize>,
    /// Its bytes of the paragraph's text.
    pub(crate) text: Range<usize>,
}

pub struct PlacedGlyph {
    pub key: GlyphKey,
    /// From the left end of its line's baseline, with y down.
    pub offset: Vec2,
}

impl Default for Shaper {
    fn default() -> Self {
        let mut collection = Collection::new(CollectionOptions {
            shared: false,
            system_fonts: false,
        });

        for (face, family) in Face::ALL.into_iter().zip(FAMILIES) {
            let naming = FontInfoOverride {
                family_name: Some(family),
                ..FontInfoOverride::default()
            };
            collection.register_fonts(Blob::new(Arc::new(face.file())), Some(naming));
        }

        Self {
            fonts: FontContext {
                collection,
                source_cache: SourceCache::default(),
            },
            scratch: LayoutContext::new(),
        }
    }
}

impl Shaper {
    pub fn shape(&mut self, text: Arc<str>, style: TextStyle) -> Paragraph {
        let family = FontFamily::named(FAMILIES[style.face as usize]);

        // No font has a glyph for a tab. A space is as many bytes, so positions in the text hold.
        let drawn = text.replace(
            |c: char| c.is_ascii_control() && !matches!(c, '\n' | '\r'),
            " ",
        );
        let mut builder = (self.scratch).ranged_builder(&mut self.fonts, &drawn, 1.0, false);
        builder.push_default(StyleProperty::FontFamily(family));
        builder.push_default(StyleProperty::FontSize(style.size));
        builder.push_default(StyleProperty::OverflowWrap(OverflowWrap::BreakWord));
        let layout = builder.build(&drawn);

        let mut paragraph = Paragraph {
            text,
            style,
            layout,
            natural_width: 0.0,
            broken_at: None,
            lines: Vec::new(),
            glyphs: Vec::new(),
        };

        paragraph.break_lines();
        paragraph.natural_width = paragraph.size().x;
        paragraph
    }
}

impl Paragraph {
    pub fn is_shaped_from(&self, text: &Arc<str>, style: TextStyle) -> bool {
        self.style == style && self.text == *text
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    pub(crate) fn layout(&self) -> &Layout<()> {
        &self.layout
    }

    pub fn style(&self) -> TextStyle {
        self.style
    }

    /// Its width when only line feeds break it.
    pub fn natural_width(&self) -> f32 {
        self.natural_width
    }

    /// Breaks the lines to fit `width`, or with none only at line feeds.
    pub fn wrap(&mut self, width: Option<f32>) {
        let limit = (width.map(|width| width.max(0.0) + WIDTH_TOLERANCE))
            .filter(|&limit| limit < self.natural_width);

        if limit != self.broken_at {
            self.broken_at = limit;
            self.break_lines();
        }
    }

    pub fn size(&self) -> Vec2 {
        let widest = self.lines.iter().map(|line| line.width).fold(0.0, f32::max);
        Vec2::new(widest, self.lines.len() as f32 * self.line_height())
    }

    pub fn line_height(&self) -> f32 {
        self.style.size * self.style.line_height
    }

    /// How far below a line's top its baseline is. As in CSS, spare height is split evenly.
    pub fn baseline(&self) -> f32 {
        let metrics = self.style.face.metrics();
        (self.line_height() + (metrics.ascent - metrics.descent) * self.style.size) / 2.0
    }

    /// Never empty: an empty string is one empty line.
    pub fn lines(&self) -> &[Line] {
        &self.lines
    }

    pub fn glyphs(&self, line: &Line) -> &[PlacedGlyph] {
        &self.glyphs[line.glyphs.clone()]
    }

    fn break_lines(&mut self) {
        self.layout.break_all_lines(self.broken_at);
        self.lines.clear();
        self.glyphs.clear();

        for line in self.layout.lines() {
            let (first, metrics) = (self.glyphs.len(), line.metrics());

            for item in line.items() {
                let PositionedLayoutItem::GlyphRun(run) = item else {
                    continue;
                };

                self.glyphs
                    .extend(run.positioned_glyphs().map(|glyph| PlacedGlyph {
                        key: GlyphKey {
                            face: self.style.face,
                            id: glyph.id as u16,
                        },
                        offset: Vec2::new(glyph.x - metrics.offset, glyph.y - run.baseline()),
                    }));
            }

            self.lines.push(Line {
                width: (metrics.advance - metrics.hanging_advance).max(0.0),
                glyphs: first..self.glyphs.len(),
                text: line.text_range().start.min(self.text.len())
                    ..line.text_range().end.min(self.text.len()),
            });
        }

        if self.lines.is_empty() {
            self.lines.push(Line {
                width: 0.0,
                glyphs: 0..0,
                text: 0..0,
            });
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn shape(text: &str, face: Face) -> Paragraph {
        let style = TextStyle {
            face,
            size: 100.0,
            line_height: 1.2,
        };
        Shaper::default().shape(text.into(), style)
    }

    #[test]
    fn a_width_is_the_sum_of_the_fonts_own_advances() {
        for face in Face::ALL {
            let font = ttf_parser::Face::parse(face.file(), 0).unwrap();
            let advance = font.glyph_hor_advance(font.glyph_index('H').unwrap());
            let expected = 300.0 * f32::from(advance.unwrap()) / f32::from(font.units_per_em());

            let width = shape("HHH", face).natural_width();
            assert!((width - expected).abs() < 0.1, "{face:?}: {width}");
        }
    }

    #[test]
    fn lines_break_at_line_feeds_spaces_and_inside_a_word_that_cannot_fit() {
        let count = |text: &str, width: Option<f32>| {
            let mut paragraph = shape(text, Face::Regular);
            paragraph.wrap(width);
            paragraph.lines().len()
        };
        let one_word = shape("HH", Face::Regular).natural_width();

        assert_eq!(count("", None), 1);
        assert_eq!(count("a\nb\r\nc", None), 3);
        assert_eq!(count("HH HH HH", Some(one_word)), 3);
        assert_eq!(count("HHHHHH", Some(one_word)), 3);
    }
}
