//! Stretches of a paragraph with a font style or size of their own, or an image in their place.

use std::ops::Range;

use glam::Vec2;

use crate::PlacedGlyph;

/// An image's characters are shaped as this one, at a size too small to matter, and spaced out to its width.
/// It has no direction, and a line does not break between two of it.
const FILLER: &str = "*";
pub(crate) const FILLER_SIZE: f32 = 0.001;

#[derive(Clone, Debug, PartialEq)]
pub struct Run {
    /// In code points.
    pub characters: Range<u32>,
    pub bold: bool,
    pub italic: bool,
    pub size: f32,
    /// The width over the height of the image that is drawn in place of the characters.
    pub image_aspect: Option<f32>,
}

/// A run, with where it is in the text.
pub(crate) struct PlacedRun {
    pub bytes: Range<usize>,
    pub run: Run,
}

/// Finds the runs, which are in order, and puts fillers of the same length in place of each image's characters.
pub(crate) fn place(runs: &[Run], text: &mut String) -> Vec<PlacedRun> {
    if runs.is_empty() {
        return Vec::new();
    }

    let starts: Vec<_> = text.char_indices().map(|(start, _)| start).collect();
    let length = text.len();
    let byte = |character: u32| starts.get(character as usize).copied().unwrap_or(length);
    let mut placed = Vec::new();

    for run in runs {
        let bytes = byte(run.characters.start)..byte(run.characters.end);
        if bytes.is_empty() {
            continue;
        }

        if run.image_aspect.is_some() {
            text.replace_range(bytes.clone(), &FILLER.repeat(bytes.len()));
        }
        let run = run.clone();
        placed.push(PlacedRun { bytes, run });
    }
    placed
}

/// The run that holds a byte.
pub(crate) fn at(runs: &[PlacedRun], byte: usize) -> Option<&PlacedRun> {
    let run = runs.get(runs.partition_point(|run| run.bytes.end <= byte))?;
    run.bytes.contains(&byte).then_some(run)
}

/// The size of the largest run that has any of `bytes`, or `least` if that is larger.
pub(crate) fn largest(runs: &[PlacedRun], bytes: Range<usize>, least: f32) -> f32 {
    let from = &runs[runs.partition_point(|run| run.bytes.end <= bytes.start)..];
    let within = from.iter().take_while(|run| run.bytes.start < bytes.end);
    within.map(|placed| placed.run.size).fold(least, f32::max)
}

impl PlacedRun {
    /// Adds one of an image's fillers to the single glyph that stands for them all.
    pub(crate) fn widen(&self, glyphs: &mut Vec<PlacedGlyph>, face: u16, pen: f32, advance: f32) {
        let character = self.bytes.start as u32;

        match glyphs
            .last_mut()
            .filter(|last| last.is_image && last.character == character && last.offset.x < pen)
        {
            Some(last) => last.advance += advance,
            None => glyphs.push(PlacedGlyph {
                id: 0,
                face,
                character,
                offset: Vec2::X * pen,
                advance,
                em: self.run.size,
                is_image: true,
            }),
        }
    }
}
