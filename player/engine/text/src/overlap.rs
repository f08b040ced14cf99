//! Merges overlapping contours, as in variable fonts. A distance field treats every segment as an edge.

use fdsm::bezier::{Order, Point, Segment};
use fdsm::shape::{Contour, Shape};
use i_overlay::core::fill_rule::FillRule;
use i_overlay::float::simplify::SimplifyShape;

use crate::field::Outline;

/// How far a flattened line may deviate from its curve, in texels.
const TOLERANCE: f64 = 0.015;
/// The largest angle between a flattened curve's lines, in radians. Twice this counts as a corner.
const WIDEST_TURN: f64 = 0.17;

type Polygon = Vec<[f64; 2]>;

impl Outline {
    /// Merges overlapping contours into polygons. An outline with no overlap keeps its curves.
    pub(crate) fn merge_overlaps(self) -> Self {
        let polygons: Vec<Polygon> = self
            .shape
            .contours
            .iter()
            .map(|contour| contour.segments.iter().flat_map(flatten).collect())
            .collect();
        let merged = polygons.simplify_shape(FillRule::NonZero).concat();
        if (perimeter(&polygons) - perimeter(&merged)).abs() < 0.05 {
            return self;
        }

        let contours = merged.iter().map(|polygon| Contour {
            segments: edges(polygon).collect(),
        });
        Self {
            shape: Shape {
                contours: contours.collect(),
            },
            corner_sine: (2.0 * WIDEST_TURN).sin(),
        }
    }
}

/// Points along a segment, without its end.
fn flatten(segment: &Segment) -> impl Iterator<Item = [f64; 2]> {
    let lines = match segment.order() {
        Order::Linear => 1.0,
        _ => {
            let chords = [0.0, 0.25, 0.5, 0.75].map(|at| segment.get(at + 0.25) - segment.get(at));
            let turn = 4.0
                * chords
                    .windows(2)
                    .map(|pair| pair[0].angle(&pair[1]))
                    .fold(0.0, f64::max);
            let length: f64 = chords.iter().map(|chord| chord.norm()).sum();

            (turn / WIDEST_TURN)
                .max((length * turn / (8.0 * TOLERANCE)).sqrt())
                .ceil()
                .clamp(1.0, 32.0)
        }
    };

    (0..lines as u32).map(move |line| segment.get(f64::from(line) / lines).into())
}

fn edges(polygon: &Polygon) -> impl Iterator<Item = Segment> {
    let next = polygon.iter().cycle().skip(1);

    polygon
        .iter()
        .zip(next)
        .map(|(&from, &to)| Segment::line(Point::from(from), Point::from(to)))
}

fn perimeter(polygons: &[Polygon]) -> f64 {
    polygons
        .iter()
        .flat_map(edges)
        .map(|edge| (edge.end() - edge.start()).norm())
        .sum()
}
