//! The one shape that everything is made of, and the distance between two of them.

use glam::{Affine2, Vec2};
use marquee_world::Rect;
use smallvec::SmallVec;

/// A convex polygon, a line or a point, grown by a radius.
#[derive(Clone, Debug)]
pub struct Convex {
    pub points: SmallVec<[Vec2; 4]>,
    pub radius: f32,
    pub bounds: Rect,
    /// It is exactly its bounds, which makes every test much shorter.
    pub(crate) is_box: bool,
}

/// How far one shape is from another, which is below zero if they overlap.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Gap {
    pub distance: f32,
    /// The direction in which the first shape gets away from the second.
    pub normal: Vec2,
}

impl Convex {
    #[inline]
    pub fn of_box(bounds: Rect) -> Self {
        let Rect { min, max } = bounds;

        Self {
            points: [min, min.with_x(max.x), max, max.with_x(min.x)].into(),
            radius: 0.0,
            bounds,
            is_box: true,
        }
    }

    pub fn new(points: impl IntoIterator<Item = Vec2>, radius: f32) -> Self {
        let points: SmallVec<[Vec2; 4]> = points.into_iter().collect();
        let bounds = points
            .iter()
            .map(|&point| Rect::at(point, Vec2::ZERO))
            .reduce(Rect::union)
            .unwrap_or_default();

        Self {
            points,
            radius,
            bounds: bounds.grown(radius),
            is_box: false,
        }
    }

    /// A round shape stays round, by the smaller of two scales.
    #[inline]
    pub fn transformed(&self, transform: Affine2) -> Self {
        let (x_axis, y_axis) = (transform.matrix2.x_axis, transform.matrix2.y_axis);

        if self.is_box && (x_axis.y == 0.0 && y_axis.x == 0.0 || x_axis.x == 0.0 && y_axis.y == 0.0)
        {
            return Self::of_box(Rect::between(
                transform.transform_point2(self.bounds.min),
                transform.transform_point2(self.bounds.max),
            ));
        }

        let radius = self.radius * x_axis.length_squared().min(y_axis.length_squared()).sqrt();
        Self::new(
            self.points
                .iter()
                .map(|&point| transform.transform_point2(point)),
            radius,
        )
    }

    pub(crate) fn area(&self) -> f32 {
        let start = self.points.first().copied().unwrap_or_default();
        let core = self
            .edges()
            .map(|[from, to]| (from - start).perp_dot(to - start))
            .sum::<f32>()
            .abs()
            / 2.0;
        let rim: f32 = self.edges().map(|[from, to]| from.distance(to)).sum();

        core + self.radius * (rim + std::f32::consts::PI * self.radius)
    }

    pub(crate) fn edges(&self) -> impl Iterator<Item = [Vec2; 2]> {
        (0..self.points.len()).map(|index| {
            [
                self.points[index],
                self.points[(index + 1) % self.points.len()],
            ]
        })
    }

    /// The directions along which two cores may be told apart: across each edge, and along a line.
    pub(crate) fn axes(&self) -> impl Iterator<Item = Vec2> {
        let is_line = self.points.len() == 2;
        let edges = self
            .edges()
            .take(if self.is_box { 2 } else { usize::MAX })
            .zip(0..);

        edges.filter_map(move |([from, to], index)| {
            let along = (to - from).try_normalize()?;
            Some(if is_line && index == 1 {
                along
            } else {
                along.perp()
            })
        })
    }

    /// How far this shape's core, once moved by `offset`, must go along `axis` to meet the other's and to be
    /// past it. It is measured from a point of the shape's own, which keeps it exact far from the origin.
    #[inline]
    pub(crate) fn span_along(&self, offset: Vec2, other: &Self, axis: Vec2) -> [f32; 2] {
        let extent = |shape: &Self| {
            let along = shape
                .points
                .iter()
                .map(|&point| (point - self.bounds.min).dot(axis));
            along.fold([f32::MAX, f32::MIN], |[low, high], at| {
                [low.min(at), high.max(at)]
            })
        };
        let ([own_low, own_high], [low, high], shift) =
            (extent(self), extent(other), offset.dot(axis));

        [low - own_high - shift, high - own_low - shift]
    }

    /// As [`Self::span_along`], along x and y, for two boxes.
    #[inline]
    pub(crate) fn box_spans(&self, offset: Vec2, other: &Self) -> [(Vec2, [f32; 2]); 2] {
        let (meets, passes) = (
            other.bounds.min - self.bounds.max - offset,
            other.bounds.max - self.bounds.min - offset,
        );

        [
            (Vec2::X, [meets.x, passes.x]),
            (Vec2::Y, [meets.y, passes.y]),
        ]
    }

    /// The gap between this shape, moved by `offset`, and another. Between the corners of two polygons that are
    /// apart, it may be less than the true distance.
    #[inline]
    pub(crate) fn gap(&self, offset: Vec2, other: &Self) -> Gap {
        let gap_of = |(axis, [meets, passes]): (Vec2, [f32; 2])| match meets > -passes {
            true => Gap {
                distance: meets,
                normal: -axis,
            },
            false => Gap {
                distance: -passes,
                normal: axis,
            },
        };
        let wider = |first: Gap, second: Gap| {
            if first.distance > second.distance {
                first
            } else {
                second
            }
        };

        if self.is_box && other.is_box {
            let [across, down] = self.box_spans(offset, other).map(gap_of);
            return wider(across, down);
        }

        let radius = self.radius + other.radius;
        let spans = self
            .axes()
            .chain(other.axes())
            .map(|axis| (axis, self.span_along(offset, other, axis)));
        let core = match spans.map(gap_of).reduce(wider) {
            Some(gap) if radius == 0.0 || gap.distance <= 0.0 => gap,
            _ => self.nearest(offset, other),
        };

        Gap {
            distance: core.distance - radius,
            ..core
        }
    }

    /// The true gap between two cores that do not overlap.
    fn nearest(&self, offset: Vec2, other: &Self) -> Gap {
        fn ways(points: &Convex, edges: &Convex, offset: Vec2) -> impl Iterator<Item = Vec2> {
            points.points.iter().flat_map(move |&point| {
                edges.edges().map(move |[from, to]| {
                    let (along, away) = (to - from, point - from + offset);
                    away - along
                        * (away.dot(along) / along.length_squared().max(1e-12)).clamp(0.0, 1.0)
                })
            })
        }

        let all = ways(self, other, offset).chain(ways(other, self, -offset).map(|way| -way));
        let way = all
            .min_by(|a, b| a.length_squared().total_cmp(&b.length_squared()))
            .unwrap_or(Vec2::MAX);

        Gap {
            distance: way.length(),
            normal: way.normalize_or(Vec2::NEG_Y),
        }
    }
}
