//! Text that is shaped once, and can then be wrapped to any width and truncated to any size.

use std::ops::Range;
use std::sync::Arc;

use glam::Vec2;
use parley::Layout;

use crate::long_runs::Separators;
use crate::runs::{self, PlacedRun};
use crate::{Face, FaceMetrics, TextStyle};

/// Adding and removing padding can shave this much off a length that was meant to fit exactly.
const TOLERANCE: f32 = 1.0 / 64.0;

pub(crate) struct Shaped {
    pub layout: Layout<()>,
    pub faces: Vec<Arc<Face>>,
    /// No glyph is missing and no emoji is forced, so more fallback fonts would change nothing.
    pub is_complete: bool,
    pub separators: Separators,
    pub runs: Vec<PlacedRun>,
}

pub struct Paragraph {
    text: Arc<str>,
    style: TextStyle,
    metrics: FaceMetrics,
    body: Shaped,
    ellipsis: Option<Box<Shaped>>,
    natural_width: f32,
    /// The width that the layout was wrapped at. `None` is unlimited.
    broken_at: Option<f32>,
    /// The size that `lines` were truncated to.
    room: Vec2,
    /// How much smaller than they were shaped `lines` and `glyphs` are.
    pub(crate) scale: f32,
    /// The arguments of the [`Self::shrink_to_fit`] that `scale` came from.
    shrunk_for: Option<(bool, Vec2, f32)>,
    lines: Vec<Line>,
    glyphs: Vec<PlacedGlyph>,
}

#[derive(Default)]
pub struct Line {
    /// The line's width, without trailing spaces.
    pub width: f32,
    /// How far below the first line's top this one's is.
    pub top: f32,
    pub height: f32,
    /// The size of the line's largest text, which its height follows.
    pub em: f32,
    /// In right-to-left text, the width of the trailing spaces, which hang off the line's left end.
    pub(crate) lead: f32,
    glyphs: Range<usize>,
    /// The line's byte range in the paragraph's text.
    pub(crate) text: Range<usize>,
}

#[derive(Clone, Copy)]
pub struct PlacedGlyph {
    pub id: u16,
    /// An index into the body's faces followed by the ellipsis's.
    pub(crate) face: u16,
    /// The index, in code points, of the start of the glyph's cluster.
    pub character: u32,
    /// The glyph's offset from the left end of its line's baseline, with y down.
    pub offset: Vec2,
    pub advance: f32,
    pub em: f32,
    /// It is no glyph, but the room for a run's image.
    pub is_image: bool,
}

impl Paragraph {
    pub(crate) fn new(
        text: Arc<str>,
        style: TextStyle,
        metrics: FaceMetrics,
        body: Shaped,
        ellipsis: Option<Box<Shaped>>,
    ) -> Self {
        let mut paragraph = Self {
            text,
            style,
            metrics,
            body,
            ellipsis,
            natural_width: 0.0,
            broken_at: None,
            room: Vec2::INFINITY,
            scale: 1.0,
            shrunk_for: None,
            lines: Vec::new(),
            glyphs: Vec::new(),
        };

        paragraph.place_lines();
        paragraph.natural_width = paragraph.size().x;
        paragraph
    }

    pub fn is_shaped_from(&self, text: &Arc<str>, style: &TextStyle) -> bool {
        self.style == *style && self.text == *text
    }

    /// Whether the fonts covered all of the text. If not, more fallback fonts might improve it.
    pub fn is_complete(&self) -> bool {
        self.body.is_complete
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    /// Whether the base direction, which the first letter sets, is right to left.
    pub fn is_right_to_left(&self) -> bool {
        self.body.layout.is_rtl()
    }

    pub(crate) fn layout(&self) -> &Layout<()> {
        &self.body.layout
    }

    /// Converts a range of the layout's text to one of [`Self::text`].
    pub(crate) fn source_range(&self, range: Range<usize>) -> Range<usize> {
        self.body.separators.to_source(range.start)..self.body.separators.to_source(range.end)
    }

    /// The metrics of the requested font, regardless of any fallback fonts.
    pub fn metrics(&self) -> FaceMetrics {
        self.metrics
    }

    /// The paragraph's width without wrapping.
    pub fn natural_width(&self) -> f32 {
        self.natural_width
    }

    /// Wraps the lines to `width`, or with `None` breaks only at line feeds. Text that has an ellipsis is
    /// then truncated to `room`, though never to less than one line.
    pub fn fit(&mut self, width: Option<f32>, room: Vec2) {
        self.shrunk_for = None;
        self.fit_at(width, room, 1.0);
    }

    /// As [`Self::fit`], at the largest size that fits `room` with no word split, down to `least_size`.
    pub fn shrink_to_fit(&mut self, wraps: bool, room: Vec2, least_size: f32) {
        const SIZES_PER_PIXEL: f32 = 2.0;

        let arguments = Some((wraps, room, least_size));
        if std::mem::replace(&mut self.shrunk_for, arguments) == arguments {
            return;
        }

        let (size, width) = (self.style.size, wraps.then_some(room.x));
        let narrowest = if wraps {
            self.body.layout.calculate_content_widths().min
        } else {
            self.natural_width
        };
        let scale_at =
            |step: u32| (size - step as f32 / SIZES_PER_PIXEL).max(least_size.min(size)) / size;
        let (mut low, mut high) = (0, ((size - least_size) * SIZES_PER_PIXEL).ceil() as u32);

        while low < high {
            let (step, scale) = (low.midpoint(high), scale_at(low.midpoint(high)));
            self.fit_at(width, Vec2::INFINITY, scale);

            let needs = Vec2::new(narrowest * scale, self.size().y);
            match needs.cmple(room + TOLERANCE).all()
                && self.body.layout.len() <= self.style.max_lines
            {
                true => high = step,
                false => low = step + 1,
            }
        }
        self.fit_at(width, room, scale_at(low));
    }

    fn fit_at(&mut self, width: Option<f32>, room: Vec2, scale: f32) {
        let limit = width
            .map(|width| (width.max(0.0) + TOLERANCE) / scale)
            .filter(|&limit| limit < self.natural_width);
        let room = if self.ellipsis.is_some() {
            (room + TOLERANCE) / scale
        } else {
            Vec2::INFINITY
        };
        if (limit, room, scale) == (self.broken_at, self.room, self.scale) {
            return;
        }

        if std::mem::replace(&mut self.broken_at, limit) != limit {
            self.body.layout.break_all_lines(limit);
        }
        (self.room, self.scale) = (room, scale);
        self.place_lines();
    }

    pub fn size(&self) -> Vec2 {
        let widest = self.lines.iter().map(|line| line.width).fold(0.0, f32::max);

        Vec2::new(widest, self.height())
    }

    pub fn height(&self) -> f32 {
        self.lines.last().map_or(0.0, |last| last.top + last.height)
    }

    /// The height of a line that has no larger run.
    pub fn line_height(&self) -> f32 {
        self.style.size * self.style.line_height * self.scale
    }

    /// How far below a line's top its baseline is. As in CSS, spare height is split evenly.
    pub fn baseline(&self, line: &Line) -> f32 {
        (line.height + (self.metrics.ascent - self.metrics.descent) * line.em) / 2.0
    }

    /// The lines. There is always at least one: an empty string is one empty line.
    pub fn lines(&self) -> &[Line] {
        &self.lines
    }

    /// A line's glyphs, from left to right.
    pub fn glyphs(&self, line: &Line) -> &[PlacedGlyph] {
        &self.glyphs[line.glyphs.clone()]
    }

    #[inline]
    pub fn face(&self, glyph: &PlacedGlyph) -> &Arc<Face> {
        let (index, own) = (usize::from(glyph.face), &self.body.faces);

        match &self.ellipsis {
            Some(ellipsis) if index >= own.len() => &ellipsis.faces[index - own.len()],
            _ => &own[index],
        }
    }

    fn place_lines(&mut self) {
        let (mut lines, mut glyphs) = (
            std::mem::take(&mut self.lines),
            std::mem::take(&mut self.glyphs),
        );
        lines.clear();
        glyphs.clear();

        let em_of = |line: parley::Line<()>| {
            runs::largest(
                &self.body.runs,
                self.source_range(line.text_range()),
                self.style.size,
            )
        };
        let (mut bottom, line_height) = (0.0, self.style.line_height);
        let that_fit = match self.body.runs.is_empty() {
            true => (self.room.y / (self.style.size * line_height)) as usize,
            false => (self.body.layout.lines())
                .take_while(|&line| {
                    bottom += em_of(line) * line_height;
                    bottom <= self.room.y
                })
                .count(),
        };
        let (count, mut ems_above) = (self.style.max_lines.min(that_fit).max(1), 0.0_f64);

        for line in self.body.layout.lines().take(count) {
            let hides_more = || {
                self.text
                    .get(self.source_range(line.text_range()).end..)
                    .is_some_and(|rest| !rest.trim_start().is_empty())
            };
            let is_cut_off = lines.len() + 1 == count && hides_more();
            lines.push(Line {
                em: em_of(line),
                ..self.place_line(line, is_cut_off, &mut glyphs)
            });
        }
        if lines.is_empty() {
            lines.push(Line {
                em: self.style.size,
                ..Line::default()
            });
        }

        for line in &mut lines {
            (line.em, line.width) = (line.em * self.scale, line.width * self.scale);
            (line.top, line.height) = (
                (ems_above * f64::from(line_height)) as f32,
                line.em * line_height,
            );
            ems_above += f64::from(line.em);
        }
        if self.scale != 1.0 {
            for glyph in &mut glyphs {
                glyph.offset *= self.scale;
                glyph.advance *= self.scale;
                glyph.em *= self.scale;
            }
        }

        // Convert each glyph's `character` from a byte offset to a code point index.
        if !self.text.is_ascii() {
            let starts: Vec<_> = self
                .text
                .char_indices()
                .map(|(start, _)| start as u32)
                .collect();
            for glyph in &mut glyphs {
                glyph.character = starts.partition_point(|&start| start < glyph.character) as u32;
            }
        }
        (self.lines, self.glyphs) = (lines, glyphs);
    }

    fn place_line(
        &self,
        line: parley::Line<()>,
        is_cut_off: bool,
        glyphs: &mut Vec<PlacedGlyph>,
    ) -> Line {
        let (metrics, text, first) = (
            line.metrics(),
            self.source_range(line.text_range()),
            glyphs.len(),
        );
        let is_rtl = self.body.layout.is_rtl();
        let mut width = (metrics.advance - metrics.hanging_advance).max(0.0);
        let lead = if is_rtl { metrics.hanging_advance } else { 0.0 };

        match self
            .ellipsis
            .as_deref()
            .filter(|_| is_cut_off || width > self.room.x)
        {
            None => drop(self.body.place(line, usize::MAX, -lead, glyphs)),
            Some(ellipsis) => {
                let end = self.last_that_fits(line, self.room.x - ellipsis.layout.width());
                let place_ellipsis = |pen: f32, glyphs: &mut Vec<PlacedGlyph>| {
                    let first = glyphs.len();
                    let pen = ellipsis
                        .layout
                        .get(0)
                        .map_or(pen, |dots| ellipsis.place(dots, usize::MAX, pen, glyphs));
                    for glyph in &mut glyphs[first..] {
                        (glyph.face, glyph.character) =
                            (glyph.face + self.body.faces.len() as u16, end as u32);
                    }
                    pen
                };

                width = match is_rtl {
                    true => self
                        .body
                        .place(line, end, place_ellipsis(0.0, glyphs), glyphs),
                    false => place_ellipsis(self.body.place(line, end, 0.0, glyphs), glyphs),
                };
            }
        }

        Line {
            width,
            lead,
            glyphs: first..glyphs.len(),
            text: text.start.min(self.text.len())..text.end.min(self.text.len()),
            ..Line::default()
        }
    }

    /// The end of the line's longest prefix that fits, splits no ligature and has no trailing space.
    fn last_that_fits(&self, line: parley::Line<()>, width: f32) -> usize {
        let mut clusters: Vec<_> = line.runs().flat_map(|run| run.clusters()).collect();
        clusters.sort_by_cached_key(|cluster| cluster.text_range().start);

        let (mut end, mut used) = (self.source_range(line.text_range()).start, 0.0);
        for whole in clusters.chunk_by(|_, next| next.is_ligature_continuation()) {
            used += whole.iter().map(|cluster| cluster.advance()).sum::<f32>();
            if used > width {
                break;
            }

            let range = self
                .source_range(whole[0].text_range().start..whole[whole.len() - 1].text_range().end);
            if self
                .text
                .get(range.clone())
                .is_some_and(|text| !text.trim().is_empty())
            {
                end = range.end;
            }
        }
        end
    }
}

impl Shaped {
    /// Appends the glyphs of a line's text before the byte `end`, and returns the pen's new x.
    fn place(
        &self,
        line: parley::Line<()>,
        end: usize,
        mut pen: f32,
        glyphs: &mut Vec<PlacedGlyph>,
    ) -> f32 {
        for run in line.runs() {
            let Some(face) = self
                .faces
                .iter()
                .position(|face| face.is(run.font(), run.synthesis()))
            else {
                continue;
            };

            for cluster in run
                .visual_clusters()
                .filter(|cluster| !cluster.is_hard_line_break())
            {
                let start = self.separators.to_source(cluster.text_range().start);

                let image =
                    runs::at(&self.runs, start).filter(|placed| placed.run.image_aspect.is_some());

                for glyph in cluster.glyphs().filter(|_| start < end) {
                    if let Some(image) = image {
                        image.widen(glyphs, face as u16, pen, glyph.advance);
                        pen += glyph.advance;
                        continue;
                    }

                    glyphs.push(PlacedGlyph {
                        id: glyph.id as u16,
                        face: face as u16,
                        character: start as u32,
                        offset: Vec2::new(pen + glyph.x, glyph.y),
                        advance: glyph.advance,
                        em: run.font_size(),
                        is_image: false,
                    });
                    pen += glyph.advance;
                }
            }
        }
        pen
    }
}
