//! Colliders' pieces as lines to draw. Pieces that touch are joined, so a level is a few lines, and not one a tile.

use std::collections::BTreeMap;
use std::f32::consts::PI;

use glam::Vec2;

/// How many sides stand for half of a circle.
const SIDES_IN_A_HALF_TURN: usize = 12;

/// Corners that round to the same step are one corner.
const STEPS_IN_A_PIXEL: f32 = 16.0;

/// Two edges are in line if the sine of the angle between them is less than this.
const IN_LINE: f32 = 1e-4;

/// A corner of one entity's collider: the entity's number, and the corner's place in steps.
type Corner = (u64, i64, i64);

#[derive(Default)]
pub(super) struct Outlines {
    lines: Vec<(u64, Vec<Vec2>)>,
    /// The edges that no two pieces share, by their first and last corners.
    edges: BTreeMap<(Corner, Corner), [Vec2; 2]>,
}

impl Outlines {
    /// Adds a convex polygon or, with a radius, a circle or a capsule.
    pub(super) fn add(&mut self, entity: u64, points: &[Vec2], radius: f32) {
        let (Some(&first), Some(&last)) = (points.first(), points.last()) else {
            return;
        };
        if radius > 0.0 || points.len() < 3 {
            self.lines.push((entity, capsule(first, last, radius)));
            return;
        }

        let corner = |point: Vec2| -> Corner {
            let steps = (point * STEPS_IN_A_PIXEL).round();
            (entity, steps.x as i64, steps.y as i64)
        };

        for (&from, &to) in points.iter().zip(points.iter().cycle().skip(1)) {
            let (start, end) = (corner(from), corner(to));
            let shared = self
                .edges
                .remove(&(end, start))
                .or_else(|| self.edges.remove(&(start, end)));

            if shared.is_none() {
                self.edges.insert((start, end), [from, to]);
            }
        }
    }

    /// Each line, with the number of its entity.
    pub(super) fn finish(mut self) -> Vec<(u64, Vec<Vec2>)> {
        while let Some(((_, mut reached), ends)) = self.edges.pop_first() {
            let mut line = ends.to_vec();

            while let Some((next, point)) = self.take_edge_from(reached) {
                extend(&mut line, point);
                reached = next;
            }
            self.lines.push((reached.0, line));
        }
        self.lines
    }

    /// Removes an edge that starts at a corner, and returns its other end.
    fn take_edge_from(&mut self, start: Corner) -> Option<(Corner, Vec2)> {
        let least: Corner = (0, i64::MIN, i64::MIN);
        let (&(found, end), &[_, point]) = self.edges.range((start, least)..).next()?;

        if found != start {
            return None;
        }
        self.edges.remove(&(found, end));
        Some((end, point))
    }
}

/// Adds a point to a line, in place of the last if that is on the way to it.
fn extend(line: &mut Vec<Vec2>, point: Vec2) {
    if let [.., before, last] = line[..] {
        let (old, new) = (
            (last - before).normalize_or_zero(),
            (point - last).normalize_or_zero(),
        );

        if old.dot(new) > 0.0 && old.perp_dot(new).abs() < IN_LINE {
            line.pop();
        }
    }
    line.push(point);
}

/// The closed outline of all that is within `radius` of a segment.
fn capsule(first: Vec2, last: Vec2, radius: f32) -> Vec<Vec2> {
    let aside = (last - first).normalize_or(Vec2::X).perp() * radius;
    let turns = (0..=SIDES_IN_A_HALF_TURN)
        .map(|side| Vec2::from_angle(PI * side as f32 / SIDES_IN_A_HALF_TURN as f32).rotate(aside));

    turns
        .clone()
        .map(|way| first + way)
        .chain(turns.map(|way| last - way))
        .chain([first + aside])
        .collect()
}
