//! Sweeping one shape against another.
//!
//! A sweep hits only once the shapes would overlap by more than a tolerance. So a shape that rests exactly on a
//! floor passes the corner of the next tile, and one that fits a gap exactly goes through it.

use glam::Vec2;

use crate::Convex;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Hit {
    /// The share of the motion after which the overlap is the tolerance.
    pub time: f32,
    /// Points out of what was hit.
    pub normal: Vec2,
    /// Corner has met corner, so the normal could as well be the other side's.
    pub is_on_corner: bool,
}

impl Convex {
    /// Where this shape, starting at `offset`, first hits another. None if it starts inside it.
    #[inline]
    pub(crate) fn cast(
        &self,
        offset: Vec2,
        motion: Vec2,
        other: &Self,
        tolerance: f32,
    ) -> Option<Hit> {
        let radius = self.radius + other.radius;

        if self.is_box && other.is_box {
            cast_polygon(self.box_spans(offset, other).into_iter(), motion, tolerance)
        } else if radius > tolerance.max(0.0) {
            self.cast_rounded(offset, motion, other, radius - tolerance)
        } else {
            let axes = self.axes().chain(other.axes());
            cast_polygon(
                axes.map(|axis| (axis, self.span_along(offset, other, axis))),
                motion,
                tolerance - radius,
            )
        }
    }

    /// Each core's corners are cast against the other's edges, grown by `radius`.
    fn cast_rounded(&self, offset: Vec2, motion: Vec2, other: &Self, radius: f32) -> Option<Hit> {
        fn hits(
            points: &Convex,
            edges: &Convex,
            [offset, motion]: [Vec2; 2],
            radius: f32,
        ) -> impl Iterator<Item = (f32, Vec2)> {
            points.points.iter().flat_map(move |&point| {
                edges.edges().flat_map(move |[from, to]| {
                    let start = point - from + offset;
                    ray_to_circle(start, motion, radius)
                        .into_iter()
                        .chain(ray_to_side(start, motion, to - from, radius))
                })
            })
        }

        let reversed =
            hits(other, self, [-offset, -motion], radius).map(|(time, normal)| (time, -normal));
        let (time, normal) = hits(self, other, [offset, motion], radius)
            .chain(reversed)
            .min_by(|a, b| a.0.total_cmp(&b.0))?;
        let starts_outside =
            self.gap(offset, other).distance + self.radius + other.radius >= radius;

        (time <= 1.0 && starts_outside).then_some(Hit {
            time,
            normal,
            is_on_corner: false,
        })
    }
}

/// The shapes overlap while they do so along every axis.
#[inline]
fn cast_polygon(
    spans: impl Iterator<Item = (Vec2, [f32; 2])>,
    motion: Vec2,
    tolerance: f32,
) -> Option<Hit> {
    let (mut time, mut normal, mut runner_up, mut exit) =
        (f32::MIN, Vec2::ZERO, f32::MIN, f32::MAX);

    for (axis, [meets, passes]) in spans {
        let (meets, passes, speed) = (meets + tolerance, passes - tolerance, motion.dot(axis));

        if speed == 0.0 {
            (meets < 0.0 && passes > 0.0).then_some(())?;
            continue;
        }

        let [enters, leaves] = if speed > 0.0 {
            [meets, passes]
        } else {
            [passes, meets]
        }
        .map(|edge| edge / speed);
        let own_normal = axis * -speed.signum();
        let is_another_side = own_normal.dot(normal) < 0.999;

        if enters > time {
            (runner_up, time, normal) = (
                if is_another_side { time } else { runner_up },
                enters,
                own_normal,
            );
        } else if is_another_side {
            runner_up = runner_up.max(enters);
        }
        exit = exit.min(leaves);
    }

    ((0.0..=1.0).contains(&time) && time < exit).then(|| Hit {
        time,
        normal,
        is_on_corner: (time - runner_up) * motion.length() < tolerance,
    })
}

/// A ray against a circle at the origin.
fn ray_to_circle(start: Vec2, motion: Vec2, radius: f32) -> Option<(f32, Vec2)> {
    let (direction, length) = motion.normalize_and_length();
    let (ahead, aside) = (-start.dot(direction), start.perp_dot(direction));
    let distance = ahead - (radius * radius - aside * aside).sqrt();

    (distance >= 0.0).then(|| {
        (
            distance / length,
            (start + direction * distance).normalize_or(-direction),
        )
    })
}

/// A ray against the nearer side of a line from the origin, which is grown by `radius`.
fn ray_to_side(start: Vec2, motion: Vec2, line: Vec2, radius: f32) -> Option<(f32, Vec2)> {
    let across = line.try_normalize()?.perp();
    let normal = across * start.dot(across).signum();
    let time = (start.dot(normal) - radius) / -motion.dot(normal);
    let along = (start + motion * time).dot(line);

    (motion.dot(normal) < 0.0 && time >= 0.0 && (0.0..=line.length_squared()).contains(&along))
        .then_some((time, normal))
}
