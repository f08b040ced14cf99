//! Finding a path: A* over the polygons, a funnel through their portals, and then any shortcuts in a straight line.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use glam::{Vec3, Vec3Swizzles};

use crate::mesh::{NavMesh, PolygonId, Portal, Spot};

/// A path turns this many metres wide of a portal's end, so that a walker does not brush the corner.
const CORNER_ROOM: f32 = 0.15;

/// The most polygons that one search opens.
const MOST_STEPS: usize = 65_536;

pub(crate) struct Path {
    /// From the start to the end.
    pub corners: Vec<Vec3>,
    /// It ends only as near to the goal as can be reached.
    pub is_partial: bool,
}

#[derive(Default)]
pub(crate) struct Search {
    /// By polygon.
    nodes: Vec<Node>,
    /// Each with its estimate's bits, which sort as a positive number does.
    open: BinaryHeap<Reverse<(u32, PolygonId)>>,
    count: u64,
    /// How many polygons have been opened, by all searches.
    pub steps: usize,
}

#[derive(Clone, Copy, Default)]
struct Node {
    /// The search that the rest is from.
    search: u64,
    is_closed: bool,
    entry: Vec3,
    cost: f32,
    came_by: Option<(PolygonId, Portal)>,
}

impl Search {
    pub(crate) fn find(&mut self, mesh: &NavMesh, start: Spot, goal: Vec3) -> Path {
        let spot = mesh.locate(goal);
        if let Some(end) = spot.filter(|end| mesh.is_clear(start, end.point)) {
            return Path {
                corners: vec![start.point, end.point],
                is_partial: false,
            };
        }

        let end = self.explore(
            mesh,
            start,
            spot.map_or(goal, |spot| spot.point),
            spot.map(|spot| spot.polygon),
        );
        let steps = std::iter::successors(self.nodes[end.polygon].came_by, |&(before, _)| {
            self.nodes[before].came_by
        });
        let mut portals: Vec<_> = steps.map(|(_, portal)| portal).collect();
        portals.reverse();
        let on_ground = |spot: Spot| Spot {
            point: spot
                .point
                .with_y(mesh.polygons[spot.polygon].nearest(spot.point.xz()).y),
            ..spot
        };

        Path {
            corners: cut_corners(
                mesh,
                &Vec::from_iter(funnel(start, &portals, end).into_iter().map(on_ground)),
            ),
            is_partial: spot.is_none_or(|spot| spot.polygon != end.polygon),
        }
    }

    /// Returns the goal, or else the nearest spot to it that can be reached.
    fn explore(
        &mut self,
        mesh: &NavMesh,
        start: Spot,
        goal: Vec3,
        goal_polygon: Option<PolygonId>,
    ) -> Spot {
        self.count += 1;
        self.nodes.resize(mesh.polygons.len(), Node::default());
        self.nodes[start.polygon] = Node {
            search: self.count,
            entry: start.point,
            ..Node::default()
        };
        self.open.clear();
        self.open.push(Reverse((0, start.polygon)));

        let (mut best, last_step) = (start, self.steps + MOST_STEPS);
        while let Some(Reverse((_, polygon))) = self.open.pop().filter(|_| self.steps < last_step) {
            if Some(polygon) == goal_polygon {
                return Spot {
                    polygon,
                    point: goal,
                };
            } else if std::mem::replace(&mut self.nodes[polygon].is_closed, true) {
                continue;
            }

            self.steps += 1;
            let (own, point) = (
                self.nodes[polygon],
                mesh.polygons[polygon].nearest(goal.xz()),
            );
            if point.distance_squared(goal) < best.point.distance_squared(goal) {
                best = Spot { polygon, point };
            }

            for &portal in &mesh.polygons[polygon].portals {
                let (entry, next) = (
                    crossing(portal, own.entry, goal),
                    &mut self.nodes[portal.to],
                );
                let cost = own.cost + own.entry.distance(entry);
                let estimate = cost + entry.distance(goal);

                if next.search != self.count
                    || !next.is_closed && estimate < next.cost + next.entry.distance(goal)
                {
                    *next = Node {
                        search: self.count,
                        is_closed: false,
                        entry,
                        cost,
                        came_by: Some((polygon, portal)),
                    };
                    self.open.push(Reverse((estimate.to_bits(), portal.to)));
                }
            }
        }
        best
    }
}

/// The point of a portal that makes the way from `from` to `goal` shortest.
fn crossing(Portal { ends: [a, b], .. }: Portal, from: Vec3, goal: Vec3) -> Vec3 {
    let along = (b - a).xz();
    let [(first, first_aside), (last, last_aside)] = [from, goal].map(|point| {
        (
            along.dot((point - a).xz()),
            along.perp_dot((point - a).xz()).abs(),
        )
    });
    let place = first + (last - first) * first_aside / (first_aside + last_aside).max(1e-9);

    a.lerp(
        b,
        (place / along.length_squared().max(1e-12)).clamp(0.0, 1.0),
    )
}

/// The shortest way through the portals in turn.
fn funnel(start: Spot, portals: &[Portal], end: Spot) -> Vec<Spot> {
    let narrowed = portals.iter().map(|&Portal { to, ends: [a, b] }| {
        let room = (CORNER_ROOM / a.distance(b)).min(0.5);
        [room, 1.0 - room].map(|share| Spot {
            polygon: to,
            point: a.lerp(b, share),
        })
    });
    let gates: Vec<_> = narrowed.chain([[end; 2]]).collect();
    let (mut corners, mut apex, mut sides, mut next) = (vec![start], start, [0, 0], 1);

    // Side 0 is the one that `perp_dot` is negative towards.
    while let Some(gate) = gates.get(next) {
        let turn = |from: Spot, to: Spot| {
            (from.point - apex.point)
                .xz()
                .perp_dot((to.point - apex.point).xz())
        };
        let mut bend = None;

        for (side, inwards) in [(0, 1.0), (1, -1.0)] {
            let (own, other) = (gates[sides[side]][side], gates[sides[1 - side]][1 - side]);
            if bend.is_none() && turn(own, gate[side]) * inwards >= 0.0 {
                match turn(other, gate[side]) * inwards > 0.0 {
                    true => bend = Some((other, sides[1 - side])),
                    false => sides[side] = next,
                }
            }
        }

        if let Some((corner, gate)) = bend {
            corners.push(corner);
            (apex, sides, next) = (corner, [gate + 1; 2], gate + 1);
        }
        next += 1;
    }
    corners.push(end);
    corners
}

/// A* picks polygons by a rough length, so a path may bend where nothing is in the way.
fn cut_corners(mesh: &NavMesh, spots: &[Spot]) -> Vec<Vec3> {
    let (mut corners, mut from) = (vec![spots[0].point], spots[0]);

    for pair in spots[1..].windows(2) {
        if !mesh.is_clear(from, pair[1].point) {
            corners.push(pair[0].point);
            from = pair[0];
        }
    }
    corners.push(spots[spots.len() - 1].point);
    corners.dedup();
    corners
}
