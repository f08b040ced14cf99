//! Caret geometry: converts between byte positions in a paragraph's text and x offsets on its lines.

use std::ops::Range;

use crate::Paragraph;

/// A place between two characters. Where a line wraps with no space, one position is on both lines.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Caret {
    /// In bytes.
    pub position: usize,
    /// Whether a position at a wrap ends the earlier line. If not, it starts the later one.
    pub is_at_line_end: bool,
}

impl From<usize> for Caret {
    fn from(position: usize) -> Self {
        Self {
            position,
            is_at_line_end: false,
        }
    }
}

/// The horizontal extent of one cluster. In right-to-left text, `start` is its right edge.
struct Cell {
    text: Range<usize>,
    start: f32,
    end: f32,
}

impl Paragraph {
    /// The line and x offset of a caret.
    pub fn locate(
        &self,
        Caret {
            position,
            is_at_line_end,
        }: Caret,
    ) -> (usize, f32) {
        let later = self
            .lines()
            .partition_point(|line| line.text.start <= position)
            .saturating_sub(1);
        let is_on_earlier =
            is_at_line_end && later > 0 && self.line_text(later - 1).end == position;
        let line = later - usize::from(is_on_earlier);

        let cells = self.cells(line);
        let before = cells
            .iter()
            .find(|cell| cell.text.contains(&position))
            .map(|cell| cell.start);
        let after = cells
            .iter()
            .filter(|cell| cell.text.end <= position)
            .max_by_key(|cell| cell.text.end);

        (line, before.or(after.map(|cell| cell.end)).unwrap_or(0.0))
    }

    /// The caret at a position on a line.
    pub fn caret_on(&self, line: usize, position: usize) -> Caret {
        Caret {
            position,
            is_at_line_end: position > self.lines()[line].text.start,
        }
    }

    /// The position on a line that is nearest to `x`.
    pub fn position_at(&self, line: usize, x: f32) -> usize {
        let text = self.line_text(line);
        let edges = self
            .cells(line)
            .into_iter()
            .flat_map(|cell| [(cell.text.start, cell.start), (cell.text.end, cell.end)]);

        (edges.filter(|&(position, _)| position <= text.end))
            .min_by(|a, b| (a.1 - x).abs().total_cmp(&(b.1 - x).abs()))
            .map_or(text.start, |(position, _)| position)
    }

    /// The byte range that a caret can take on a line, which excludes a trailing line break or space.
    pub fn line_text(&self, line: usize) -> Range<usize> {
        let Range { start, end } = self.lines()[line].text;
        let text = &self.text()[start..end];

        let is_last = line + 1 == self.lines().len();
        let ending = ["\r\n", "\n", " "]
            .into_iter()
            .find(|ending| !is_last && text.ends_with(ending));
        start..end - ending.map_or(0, str::len)
    }

    /// The x ranges, from left to right, that a range of the text covers on a line.
    pub fn stretches(&self, line: usize, text: &Range<usize>) -> Vec<Range<f32>> {
        let mut stretches: Vec<Range<f32>> = Vec::new();

        for cell in self
            .cells(line)
            .iter()
            .filter(|cell| text.contains(&cell.text.start))
        {
            let (left, right) = (cell.start.min(cell.end), cell.start.max(cell.end));
            match stretches.last_mut().filter(|last| last.end == left) {
                Some(last) => last.end = right,
                None => stretches.push(left..right),
            }
        }
        stretches
    }

    fn cells(&self, line: usize) -> Vec<Cell> {
        let mut cells = Vec::new();
        let mut left = -self.lines()[line].lead * self.scale;

        for run in self.layout().get(line).iter().flat_map(|line| line.runs()) {
            for cluster in run.visual_clusters() {
                let right = left + cluster.advance() * self.scale;
                let (start, end) = if cluster.is_rtl() {
                    (right, left)
                } else {
                    (left, right)
                };

                cells.push(Cell {
                    text: self.source_range(cluster.text_range()),
                    start,
                    end,
                });
                left = right;
            }
        }
        cells
    }
}

#[cfg(test)]
mod tests {
    use crate::{Shaper, TextStyle};

    #[test]
    fn positions_and_places_agree_across_lines() {
        let style = TextStyle {
            size: 100.0,
            ..TextStyle::default()
        };
        let shape = |text: &str| Shaper::default().shape(text.into(), style.clone());
        let (letter, paragraph) = (shape("H").natural_width(), shape("HH\nH\n"));

        let places = [0, 1, 2, 3, 4, 5].map(|position| paragraph.locate(position.into()));
        assert_eq!(
            places,
            [
                (0, 0.0),
                (0, letter),
                (0, 2.0 * letter),
                (1, 0.0),
                (1, letter),
                (2, 0.0)
            ]
        );

        assert_eq!(
            [0, 1, 2].map(|line| paragraph.position_at(line, 999.0)),
            [2, 4, 5]
        );
        assert_eq!(paragraph.position_at(0, letter * 0.6), 1);
        assert_eq!(shape("").locate(0.into()), (0, 0.0));
    }
}
