//! The navigation mesh: convex polygons, and the portals between them. Its geometry is as seen from above.

use glam::{IVec2, Vec2, Vec3, Vec3Swizzles};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::baking::{Outline, TILE};

/// A point is taken to mean the nearest ground within this many metres across, below it and above it.
const FARTHEST_ASIDE: f32 = 2.0;
const FARTHEST_BELOW: f32 = 12.0;
const FARTHEST_ABOVE: f32 = 3.0;

/// Two tiles' edges are one if they are within this many metres of the same height.
const HIGHEST_SEAM: f32 = 0.9;

const TOUCHING: f32 = 0.005;

/// A straight walk gives up after this many polygons.
const LONGEST_WALK: usize = 512;

pub(crate) type PolygonId = usize;

#[derive(Default)]
pub(crate) struct Polygon {
    /// The inside is on the positive side of each edge, by `perp_dot`. Empty for a polygon that has gone.
    corners: SmallVec<[Vec3; 6]>,
    ground: Vec<[Vec3; 3]>,
    pub portals: SmallVec<[Portal; 4]>,
}

#[derive(Clone, Copy)]
pub(crate) struct Portal {
    pub to: PolygonId,
    /// In the order of the edge that it is on.
    pub ends: [Vec3; 2],
}

/// A point on the mesh.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Spot {
    pub polygon: PolygonId,
    pub point: Vec3,
}

#[derive(Default)]
pub(crate) struct NavMesh {
    pub polygons: Vec<Polygon>,
    vacant: Vec<PolygonId>,
    tiles: FxHashMap<IVec2, Vec<PolygonId>>,
    /// Rises whenever a tile is replaced.
    pub revision: u64,
}

pub(crate) fn tile_at(point: Vec2) -> IVec2 {
    (point / TILE).floor().as_ivec2()
}

/// The point of a segment that is nearest to `point`, as seen from above.
fn nearest_on([a, b]: [Vec3; 2], point: Vec2) -> Vec3 {
    let along = (b - a).xz();
    a.lerp(
        b,
        ((point - a.xz()).dot(along) / along.length_squared().max(1e-12)).clamp(0.0, 1.0),
    )
}

impl Polygon {
    fn edges(&self) -> impl Iterator<Item = [Vec3; 2]> {
        let last = self.corners.last().copied().unwrap_or_default();
        self.corners.iter().scan(last, |last, &corner| {
            Some([std::mem::replace(last, corner), corner])
        })
    }

    fn contains(&self, point: Vec2) -> bool {
        !self.corners.is_empty()
            && self
                .edges()
                .all(|[a, b]| (b - a).xz().perp_dot(point - a.xz()) >= 0.0)
    }

    pub(crate) fn nearest(&self, point: Vec2) -> Vec3 {
        let rough = self.nearest_by_corners(point);

        // The triangle that the point is farthest inside, since on an edge it may be just outside them all.
        let heights = self.ground.iter().filter_map(|&[a, b, c]| {
            let (one, other, offset) = ((b - a).xz(), (c - a).xz(), (rough - a).xz());
            let shares =
                Vec2::new(offset.perp_dot(other), one.perp_dot(offset)) / one.perp_dot(other);
            let depth = shares.min_element().min(1.0 - shares.element_sum());
            (shares.is_finite() && depth > -0.1)
                .then(|| (depth, a.y + shares.dot(Vec2::new(b.y - a.y, c.y - a.y))))
        });
        heights
            .max_by(|a, b| a.0.total_cmp(&b.0))
            .map_or(rough, |(_, y)| rough.with_y(y))
    }

    fn nearest_by_corners(&self, point: Vec2) -> Vec3 {
        if !self.contains(point) {
            let on_edges = self.edges().map(|edge| nearest_on(edge, point));
            return on_edges
                .min_by(|a, b| {
                    a.xz()
                        .distance_squared(point)
                        .total_cmp(&b.xz().distance_squared(point))
                })
                .unwrap_or_default();
        }

        // The height is that of the triangle, in a fan of them, that the point is in.
        let (first, offset) = (self.corners[0], point - self.corners[0].xz());
        let mut sides = self.corners[1..]
            .windows(2)
            .map(|pair| (pair[0] - first, pair[1] - first));
        let rise = sides.find_map(|(one, other)| {
            let area = one.xz().perp_dot(other.xz());
            let shares = Vec2::new(offset.perp_dot(other.xz()), one.xz().perp_dot(offset)) / area;
            (area > 0.0 && shares.min_element() >= -1e-4)
                .then(|| shares.dot(Vec2::new(one.y, other.y)))
        });
        Vec3::new(point.x, first.y + rise.unwrap_or(0.0), point.y)
    }
}

impl NavMesh {
    pub(crate) fn replace(&mut self, tile: IVec2, outlines: Vec<Outline>) {
        for old in self.tiles.remove(&tile).unwrap_or_default() {
            for portal in std::mem::take(&mut self.polygons[old]).portals {
                self.polygons[portal.to]
                    .portals
                    .retain(|back| back.to != old);
            }
            self.vacant.push(old);
        }

        self.revision += 1;
        let own: Vec<_> = outlines
            .into_iter()
            .filter(|outline| outline.corners.len() >= 3)
            .map(|outline| self.add(outline))
            .collect();
        if !own.is_empty() {
            self.join_within(&own);
            [IVec2::X, IVec2::Y, IVec2::NEG_X, IVec2::NEG_Y]
                .into_iter()
                .for_each(|side| self.join_across(&own, tile, side));
            self.tiles.insert(tile, own);
        }
    }

    /// The ground that a point stands for. Of two floors, it is the one below.
    pub(crate) fn locate(&self, point: Vec3) -> Option<Spot> {
        let [low, high] =
            [-FARTHEST_ASIDE, FARTHEST_ASIDE].map(|aside| tile_at(point.xz() + aside));
        let tiles = (low.x..=high.x)
            .flat_map(|x| (low.y..=high.y).filter_map(move |y| self.tiles.get(&IVec2::new(x, y))));

        let spots = tiles.flatten().filter_map(|&polygon| {
            let nearest = self.polygons[polygon].nearest(point.xz());
            let (aside, drop) = (nearest.xz().distance(point.xz()), point.y - nearest.y);
            let cost = aside
                + if drop > 0.0 {
                    0.05 * drop + 0.5 * (drop - 1.0).max(0.0)
                } else {
                    -1.5 * drop
                };

            (aside <= FARTHEST_ASIDE && (-FARTHEST_ABOVE..FARTHEST_BELOW).contains(&drop))
                .then_some((
                    cost,
                    Spot {
                        polygon,
                        point: nearest,
                    },
                ))
        });
        spots
            .min_by(|a, b| a.0.total_cmp(&b.0))
            .map(|(_, spot)| spot)
    }

    /// As [`Self::locate`], and quicker if the point is still close to the polygon `near`, or on one beside it.
    pub(crate) fn relocate(&self, near: Option<PolygonId>, point: Vec3) -> Option<Spot> {
        let near = near.filter(|&near| !self.polygons[near].corners.is_empty());
        let beside = near
            .into_iter()
            .flat_map(|near| self.polygons[near].portals.iter().map(|portal| portal.to));
        let polygon = near
            .into_iter()
            .chain(beside)
            .find(|&polygon| self.polygons[polygon].contains(point.xz()))
            .or(near);

        let spot = polygon.map(|polygon| Spot {
            polygon,
            point: self.polygons[polygon].nearest(point.xz()),
        });
        let is_close = |spot: &Spot| {
            spot.point.xz().distance(point.xz()) < 0.15 && (spot.point.y - point.y).abs() < 1.0
        };
        spot.filter(is_close).or_else(|| self.locate(point))
    }

    /// Walks straight towards a point. Gives where that ends, or the direction of the wall that is in the way.
    pub(crate) fn walk(&self, from: Spot, to: Vec2) -> Result<Spot, Vec2> {
        let (start, way, mut polygon) = (from.point.xz(), to - from.point.xz(), from.polygon);

        for _ in 0..LONGEST_WALK {
            let own = &self.polygons[polygon];
            let exits = own.edges().filter_map(|[a, b]| {
                let (along, outwards) = ((b - a).xz(), way.perp_dot((b - a).xz()));
                (outwards > 1e-9).then(|| (along.perp_dot(start - a.xz()) / outwards, along))
            });
            let Some((share, wall)) = exits
                .min_by(|a, b| a.0.total_cmp(&b.0))
                .filter(|exit| exit.0 < 0.9999)
            else {
                return Ok(Spot {
                    polygon,
                    point: own.nearest(to),
                });
            };

            let exit = start + way * share;
            let leads_on = |portal: &&Portal| {
                way.perp_dot((portal.ends[1] - portal.ends[0]).xz()) > 0.0
                    && nearest_on(portal.ends, exit).xz().distance(exit) < TOUCHING
            };
            polygon = own
                .portals
                .iter()
                .find(leads_on)
                .ok_or(wall.normalize_or_zero())?
                .to;
        }
        Err(Vec2::ZERO)
    }

    /// Whether a straight walk gets to a point, and not to a floor above or below it.
    pub(crate) fn is_clear(&self, from: Spot, to: Vec3) -> bool {
        self.walk(from, to.xz())
            .is_ok_and(|end| (end.point.y - to.y).abs() < 1.0)
    }

    fn add(
        &mut self,
        Outline {
            mut corners,
            ground,
        }: Outline,
    ) -> PolygonId {
        let fan = corners[1..].windows(2).map(|pair| {
            (pair[0] - corners[0])
                .xz()
                .perp_dot((pair[1] - corners[0]).xz())
        });
        if fan.sum::<f32>() < 0.0 {
            corners.reverse();
        }

        let id = self.vacant.pop().unwrap_or(self.polygons.len());
        self.polygons
            .resize_with(self.polygons.len().max(id + 1), Polygon::default);
        (self.polygons[id].corners, self.polygons[id].ground) = (corners, ground);
        id
    }

    fn join(&mut self, [one, other]: [PolygonId; 2], [a, b]: [Vec3; 2]) {
        self.polygons[one].portals.push(Portal {
            to: other,
            ends: [a, b],
        });
        self.polygons[other].portals.push(Portal {
            to: one,
            ends: [b, a],
        });
    }

    /// The polygons of one tile share whole edges.
    fn join_within(&mut self, own: &[PolygonId]) {
        let (mut unmatched, key) = (FxHashMap::default(), |ends: [Vec3; 2]| {
            ends.map(|end| end.to_array().map(f32::to_bits))
        });
        let edges: Vec<_> = own
            .iter()
            .flat_map(|&id| self.polygons[id].edges().map(move |edge| (id, edge)))
            .collect();

        for (id, [a, b]) in edges {
            match unmatched.remove(&key([b, a])) {
                Some(other) => self.join([id, other], [a, b]),
                None => drop(unmatched.insert(key([a, b]), id)),
            }
        }
    }

    /// Those of two tiles share any stretch of the line between them.
    fn join_across(&mut self, own: &[PolygonId], tile: IVec2, side: IVec2) {
        let (across, line) = (
            side.abs().as_vec2(),
            (tile + side.max(IVec2::ZERO)).dot(side.abs()) as f32 * TILE,
        );
        let on_line = |ids: &[PolygonId]| {
            let edges = ids
                .iter()
                .flat_map(|&id| self.polygons[id].edges().map(move |edge| (id, edge)));
            edges
                .filter(|(_, edge)| edge.iter().all(|end| end.xz().dot(across) == line))
                .collect::<Vec<_>>()
        };
        let (edges, others) = (
            on_line(own),
            on_line(self.tiles.get(&(tile + side)).map_or(&[], Vec::as_slice)),
        );

        for ((id, edge), &(other, [first, second])) in edges
            .into_iter()
            .flat_map(|own| others.iter().map(move |other| (own, other)))
        {
            let shared = [second, first].map(|end| nearest_on(edge, end.xz()));
            let is_level = shared
                .iter()
                .all(|end| (nearest_on([first, second], end.xz()).y - end.y).abs() < HIGHEST_SEAM);

            if is_level && shared[0].xz().distance(shared[1].xz()) > TOUCHING {
                self.join([id, other], shared);
            }
        }
    }
}
