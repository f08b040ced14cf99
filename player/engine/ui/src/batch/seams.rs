//! Finding the rotated quads that abut. Two half-covered edges do not add up to an opaque pixel, so the
//! background would show between the tiles of a rotated map.

use std::ops::Range;

use marquee_draw::Quad;
use rustc_hash::FxHashMap;

/// A line that edges lie on: a rotation's index, an axis, whether they are far edges, and the coordinate.
type Line = (u32, usize, bool, i32);

/// For each line, the stretch of it that edges span. It is kept only for its memory.
#[derive(Default)]
pub(super) struct Seams(FxHashMap<Line, [f32; 2]>);

impl Seams {
    /// Sets each quad's [`Quad::ABUTS`] flags, and returns `changed` grown to hold those that differ.
    pub(super) fn seal(&mut self, quads: &mut [Quad], mut changed: Range<usize>) -> Range<usize> {
        self.0.clear();

        for (line, [start, end]) in quads.iter().filter(|quad| is_tile(quad)).flat_map(edges) {
            let span = self.0.entry(line).or_insert([start, end]);
            *span = [span[0].min(start), span[1].max(end)];
        }

        for (index, quad) in quads
            .iter_mut()
            .enumerate()
            .filter(|(_, quad)| is_tile(quad))
        {
            let mut flags = quad.flags & !(Quad::ABUTS[0] | Quad::ABUTS[1]);

            for ((rotation, axis, is_far, at), [start, end]) in edges(quad) {
                let facing = self.0.get(&(rotation, axis, !is_far, at));
                if facing.is_some_and(|span| span[0] < end && start < span[1]) {
                    flags |= Quad::ABUTS[axis];
                }
            }
            if std::mem::replace(&mut quad.flags, flags) != flags {
                changed = changed.start.min(index)..changed.end.max(index + 1);
            }
        }
        changed
    }
}

/// Whether a quad is rotated, opaque and square, with soft edges.
#[inline]
fn is_tile(quad: &Quad) -> bool {
    quad.rotation != 0
        && matches!(
            quad.kind,
            Quad::PLATE | Quad::IMAGE | Quad::LARGE_IMAGE | Quad::GRADIENT
        )
        && quad.color[3] == u8::MAX
        && (quad.radius == 0.0 || quad.flags & Quad::IS_TILED != 0)
        && quad.flags & Quad::HAS_HARD_EDGES == 0
}

fn edges(quad: &Quad) -> [(Line, [f32; 2]); 4] {
    [0, 1, 2, 3].map(|side| {
        let (axis, across) = (side % 2, 1 - side % 2);
        (
            (quad.rotation, axis, side >= 2, quad.rect[side] as i32),
            [quad.rect[across], quad.rect[across + 2]],
        )
    })
}
