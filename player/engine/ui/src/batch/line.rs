//! A node's line, as quads.

use glam::Vec2;
use marquee_world::components::UILine;

use super::{Painter, Quad, View, rgba};
use crate::tree::NodeId;

/// A translucent line's points are rounded to this fraction of a pixel, which the shader mirrors.
const STEPS_PER_PIXEL: f32 = 8.0;

impl Painter<'_, '_> {
    /// Paints a node's `UILine`. `view` is the view that the node is placed in.
    pub(super) fn paint_line(&mut self, id: NodeId, view: &View) -> Option<()> {
        let node = &self.sources.tree[id];
        let line = self
            .sources
            .world
            .component::<UILine>(node.entity)
            .filter(|line| line.width > 0.0)?;
        let view = view.shifted(node.position);
        let color = rgba(line.color, line.transparency, &view);

        let is_shown = |piece: &Quad| view.may_show(piece.pixels());
        let paint = |piece| Quad { color, ..piece };
        if color[3] == u8::MAX || line.points.len() < 3 {
            let pieces =
                (line.points.windows(2)).map(|ends| view.segment(ends[0], ends[1], line.width));
            self.layers.extend(pieces.filter(is_shown).map(paint));
        } else {
            self.layers
                .extend(jointed(line, &view).filter(is_shown).map(paint));
        }
        Some(())
    }
}

/// Segments that know their neighbours, so that where they overlap only the nearest one is blended.
fn jointed(line: &UILine, view: &View) -> impl Iterator<Item = Quad> {
    let to_pixels = |&point: &Vec2| {
        ((view.origin + point * view.scale) * STEPS_PER_PIXEL).round() / STEPS_PER_PIXEL
    };
    let mut points: Vec<_> = line.points.iter().map(to_pixels).collect();
    points.dedup();
    if let [dot] = points[..] {
        points.push(dot);
    }

    let last = points.len() - 1;
    let is_closed = last >= 3 && points[0] == points[last];
    let (before_first, after_last) = if is_closed { (last - 1, 1) } else { (0, last) };

    (0..last).map(move |index| {
        let (from, to) = (points[index], points[index + 1]);
        let before = points[index.checked_sub(1).unwrap_or(before_first)];
        let after = points[if index + 2 > last {
            after_last
        } else {
            index + 2
        }];
        let [[a, b], [c, d]] = [before - from, after - to].map(pack_offset);

        let quad = view.segment_in_pixels(from, to, line.width * view.scale);
        let is_reversed = (from.x, from.y) > (to.x, to.y);
        Quad {
            texels: [a, b, c, d],
            flags: Quad::HAS_JOINTS | (u8::from(is_reversed) * Quad::FLIPS_X),
            ..quad
        }
    })
}

fn pack_offset(pixels: Vec2) -> [u16; 2] {
    let steps = (pixels * STEPS_PER_PIXEL).clamp_length_max(32_767.0);
    steps
        .to_array()
        .map(|step| (step.round() + 32_768.0) as u16)
}
