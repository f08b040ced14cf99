//! Sliding a shape along what is solid. It knows nothing of entities: it is given the obstacles that are near.

use glam::Vec2;
use marquee_world::Rect;

use crate::Convex;
use crate::cast::Hit;
use crate::colliders::Obstacle;

/// How many surfaces one motion may be turned by.
const MOST_TURNS: usize = 5;

/// A surface whose normal is nearer upright than this is level, whatever the steepest slope is.
const LEVEL: f32 = 0.9999;

/// A one-way collider blocks where its surface faces up at least this much.
const TOP: f32 = 0.5;

/// A surface that faces down at least this much is a ceiling.
const CEILING: f32 = 0.64;

/// What a motion has met. Obstacles are named by their indices.
#[derive(Clone, Copy, Default)]
pub(crate) struct Met {
    /// The floor, and its normal.
    pub floor: Option<(usize, Vec2)>,
    pub wall: Option<(usize, Vec2)>,
    pub ceiling: Option<usize>,
}

pub(crate) struct Slider<'a> {
    pub pieces: &'a [Convex],
    /// How far the pieces have been moved.
    pub offset: Vec2,
    /// How deep two shapes may be in each other and still only be touching.
    pub tolerance: f32,
    /// The least that a floor's normal faces up.
    steepest: f32,
}

impl<'a> Slider<'a> {
    pub(crate) fn new(pieces: &'a [Convex], bounds: Rect, max_slope: f32) -> Self {
        Self {
            pieces,
            offset: Vec2::ZERO,
            // Coordinates far from the origin are coarser.
            tolerance: (bounds.min.abs().max(bounds.max.abs()).max_element() * 1e-6).max(0.02),
            steepest: (max_slope.to_radians().cos() - 1e-3).min(LEVEL),
        }
    }

    /// How far down a floor may fall away over a step of `across`.
    pub(crate) fn longest_drop(&self, across: f32) -> f32 {
        across.abs() * (1.0 - self.steepest.powi(2)).sqrt() / self.steepest + 4.0 * self.tolerance
    }

    #[inline]
    pub(crate) fn is_stuck(&self, obstacles: &[Obstacle]) -> bool {
        self.depth_at(self.offset, obstacles) > 0.0
    }

    /// Pushes the shape out of what it overlaps, as after a wall has moved into it. It goes no farther than
    /// `reach`, so a shape that is buried stays where it is.
    pub(crate) fn escape(&mut self, obstacles: &[Obstacle], reach: f32) {
        for _ in 0..3 {
            let depth = self.depth_at(self.offset, obstacles);
            if depth == 0.0 {
                return;
            }

            // The shortest way out of one tile may lead into the next, so each way is judged by what is left.
            let pushes = self
                .pairs(obstacles)
                .filter(|(piece, obstacle)| self.depth_in(piece, self.offset, obstacle) > 0.0);
            let pushes = pushes.take(8).flat_map(|(piece, obstacle)| {
                let (gap, [(_, across), (_, down)]) = (
                    piece.gap(self.offset, &obstacle.shape),
                    piece.box_spans(self.offset, &obstacle.shape),
                );
                let sides = [
                    Vec2::Y * down[0],
                    Vec2::X * across[0],
                    Vec2::X * across[1],
                    Vec2::Y * down[1],
                ];

                [gap.normal * -gap.distance]
                    .into_iter()
                    .chain(sides.into_iter().filter(|_| !obstacle.is_one_way))
            });
            let judged = pushes
                .filter(|push| push.length() <= reach)
                .map(|push| (push, self.depth_at(self.offset + push, obstacles)));
            let cost = |&(push, left): &(Vec2, f32)| push.length() + 2.0 * left;

            match judged
                .filter(|&(_, left)| left < depth)
                .min_by(|a, b| cost(a).total_cmp(&cost(b)))
            {
                Some((push, _)) => self.offset += push,
                None => return,
            }
        }
    }

    /// Moves as far as it can, and slides along what it meets. `is_grounded` keeps it from climbing a wall.
    #[inline]
    pub(crate) fn slide(&mut self, obstacles: &[Obstacle], wanted: Vec2, is_grounded: bool) -> Met {
        let (mut met, mut motion, mut last_normal) = (Met::default(), wanted, Vec2::ZERO);
        let walks_on_slopes = self.steepest < LEVEL;

        for _ in 0..MOST_TURNS {
            let Some((index, hit)) = self.cast(obstacles, motion) else {
                self.offset += motion;
                break;
            };
            let (normal, left) = (hit.normal, motion * (1.0 - self.advance_to(hit, motion)));
            let along = left.reject_from_normalized(normal);

            motion = if -normal.y >= self.steepest {
                met.floor = Some((index, normal));

                // On a floor the speed across is kept, and the fall is dropped: it would slide down a slope.
                Vec2::new(left.x, -left.x * normal.x / normal.y)
            } else if normal.y >= CEILING {
                met.ceiling = Some(index);
                along
            } else {
                met.wall = Some((index, normal));

                match walks_on_slopes
                    && (is_grounded || wanted.y > 0.0)
                    && normal.y < 0.0
                    && along.y < left.y.min(0.0)
                {
                    true => (Vec2::Y * left.y).reject_from_normalized(normal),
                    false => along,
                }
            };

            // It has run into a corner, or would be sent back the way that it came.
            let is_cornered = motion.dot(last_normal) < -1e-4 * motion.length();
            if is_cornered
                || motion.dot(wanted) <= 0.0 && met.floor.is_none()
                || motion.length_squared() < 1e-10
            {
                break;
            }
            last_normal = normal;
        }

        met
    }

    /// Finds a floor no more than `drop` below. It goes down to one that is more than a hair away only if that
    /// or the floor that it has left is a slope, so that it walks down hills and still falls off ledges.
    pub(crate) fn settle(
        &mut self,
        obstacles: &[Obstacle],
        drop: f32,
        left: Vec2,
    ) -> Option<(usize, Vec2)> {
        let motion = Vec2::Y * drop;
        let (index, hit) = self
            .cast(obstacles, motion)
            .filter(|(_, hit)| -hit.normal.y >= self.steepest)?;
        let is_near = hit.time * drop <= 4.0 * self.tolerance;

        (is_near || -hit.normal.y < LEVEL || -left.y < LEVEL).then(|| {
            self.advance_to(hit, motion);
            (index, hit.normal)
        })
    }

    /// Goes to where the two surfaces meet exactly, and returns the share of `motion` that this took.
    #[inline]
    fn advance_to(&mut self, hit: Hit, motion: Vec2) -> f32 {
        let closing = -motion.dot(hit.normal);
        let gap = hit.time * closing - self.tolerance;

        // Nothing is done about rounding errors, so that a shape at rest stays exactly where it is.
        if gap.abs() < self.tolerance / 8.0 {
            0.0
        } else if gap < 0.0 {
            self.offset -= hit.normal * gap;
            0.0
        } else {
            self.offset += motion * (gap / closing);
            gap / closing
        }
    }

    #[inline]
    fn cast(&self, obstacles: &[Obstacle], motion: Vec2) -> Option<(usize, Hit)> {
        // Where two tiles meet, one is hit on its face and the other on its corner at the same moment.
        let rank = |hit: &Hit| {
            if hit.is_on_corner {
                hit.time + self.tolerance / motion.length()
            } else {
                hit.time
            }
        };
        let mut first: Option<(usize, Hit)> = None;

        for piece in self.pieces {
            let start = piece.bounds.moved(self.offset);
            let swept = start.union(start.moved(motion)).grown(self.tolerance);

            for (index, obstacle) in obstacles
                .iter()
                .enumerate()
                .filter(|(_, obstacle)| obstacle.shape.bounds.meets(swept))
            {
                if let Some(hit) = piece.cast(self.offset, motion, &obstacle.shape, self.tolerance)
                    && (!obstacle.is_one_way || -hit.normal.y >= TOP)
                    && first.is_none_or(|(_, other)| rank(&hit) < rank(&other))
                {
                    first = Some((index, hit));
                }
            }
        }

        first
    }

    fn pairs<'b>(
        &'b self,
        obstacles: &'b [Obstacle],
    ) -> impl Iterator<Item = (&'b Convex, &'b Obstacle)> {
        self.pieces
            .iter()
            .flat_map(move |piece| obstacles.iter().map(move |obstacle| (piece, obstacle)))
    }

    #[inline]
    fn depth_at(&self, offset: Vec2, obstacles: &[Obstacle]) -> f32 {
        self.pairs(obstacles)
            .map(|(piece, obstacle)| self.depth_in(piece, offset, obstacle))
            .sum()
    }

    /// A one-way collider counts only as far as it has just risen into the shape.
    #[inline]
    fn depth_in(&self, piece: &Convex, offset: Vec2, obstacle: &Obstacle) -> f32 {
        if !piece.bounds.moved(offset).meets(obstacle.shape.bounds) {
            return 0.0;
        }

        let gap = piece.gap(offset, &obstacle.shape);
        let counts = !obstacle.is_one_way
            || -gap.normal.y >= TOP && -gap.distance <= obstacle.rise + self.tolerance;

        if counts && -gap.distance > self.tolerance / 2.0 {
            -gap.distance
        } else {
            0.0
        }
    }
}
