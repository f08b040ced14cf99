//! Paths over a tile map, by A*.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use glam::{IVec2, Vec2};
use marquee_assets::Sheets;
use marquee_world::components::Appearance;
use marquee_world::{Entity, Grid, Rect, World};
use rustc_hash::FxHashMap;

use crate::Physics2d;
use crate::tile_collider::{cells_to_world, floor};

/// A search gives up once it has reached this many cells.
const MOST_CELLS: usize = 1 << 20;

/// The costs of a straight step and of a diagonal one.
const STRAIGHT: u32 = 1000;
const DIAGONAL: u32 = 1414;

const STEPS: [[i32; 2]; 8] = [
    [1, 0],
    [-1, 0],
    [0, 1],
    [0, -1],
    [1, 1],
    [1, -1],
    [-1, 1],
    [-1, -1],
];

impl Physics2d {
    /// The cell of a map that a point of the world is in.
    pub fn cell_at(world: &World, map: Entity, point: Vec2) -> IVec2 {
        floor(cells_to_world(world, map).inverse().transform_point2(point))
    }

    pub fn centre_of(world: &World, map: Entity, cell: Vec2) -> Vec2 {
        cells_to_world(world, map).transform_point2(cell + 0.5)
    }

    /// A shortest way round the solid cells of a map and of the maps inside it, cutting no corner. It starts at
    /// `from`, goes through the centres of cells, and ends at `to`.
    pub fn find_path(
        &mut self,
        world: &mut World,
        sheets: &mut Sheets,
        map: Entity,
        from: Vec2,
        to: Vec2,
    ) -> Option<Vec<Vec2>> {
        self.follow(world, sheets);

        let (to_world, [start, goal]) = (
            cells_to_world(world, map),
            [from, to].map(|point| Self::cell_at(world, map, point)),
        );
        let is_inside =
            |layer| layer == map || world.ancestors(layer).any(|ancestor| ancestor == map);
        let layers: Vec<_> = self
            .colliders
            .maps
            .iter()
            .filter(|layer| is_inside(layer.entity))
            .collect();

        // A loaded level has edges. Any other map has none, but no shortest way strays far from its tiles.
        let size = world.component_or_default::<Appearance>(map).size;
        let mut area = Rect::between(start.as_vec2(), goal.as_vec2());
        for layer in &layers {
            if let Some([first, last]) = world
                .tiles(layer.entity)
                .and_then(|tiles| tiles.grid.bounds())
            {
                let own = Rect::between(first.as_vec2(), last.as_vec2() + 1.0);
                area = area.union(own.mapped(|corner| {
                    (to_world.inverse() * layer.to_world).transform_point2(corner)
                }));
            }
        }
        let area = match size.min_element() > 0.0 {
            true => Rect::at(
                Vec2::ZERO,
                (to_world.inverse() * world.drawn_transform(map))
                    .transform_point2(size)
                    .round(),
            ),
            false => area.grown(2.0),
        };

        let centre = |cell: IVec2| to_world.transform_point2(cell.as_vec2() + 0.5);
        let is_open = |cell: IVec2| {
            area.contains(cell.as_vec2())
                && !layers
                    .iter()
                    .any(|layer| layer.blocks_at(world, centre(cell)))
        };
        let is_in_range =
            |cell: IVec2| cell.min_element() >= -Grid::REACH && cell.max_element() <= Grid::REACH;

        let cells = (is_in_range(start) && is_in_range(goal) && is_open(goal))
            .then(|| search(start, goal, is_open))??;
        let between = cells.iter().skip(1).rev().skip(1).map(|&cell| centre(cell));

        Some([from].into_iter().chain(between).chain([to]).collect())
    }
}

/// The cells of a shortest way, from the goal back to the start.
fn search(start: IVec2, goal: IVec2, is_open: impl Fn(IVec2) -> bool) -> Option<Vec<IVec2>> {
    let estimate = |cell: IVec2| {
        let way = (goal - cell).abs().as_uvec2();
        u64::from(way.max_element()) * u64::from(STRAIGHT)
            + u64::from(way.min_element()) * u64::from(DIAGONAL - STRAIGHT)
    };

    // Of two ways that promise the same, the one that is nearer the goal is tried first.
    let mut frontier = BinaryHeap::from([Reverse((
        estimate(start),
        estimate(start),
        start.to_array(),
    ))]);
    let mut reached = FxHashMap::from_iter([(start, (0, start))]);

    while let Some(Reverse((total, left, cell))) =
        frontier.pop().filter(|_| reached.len() < MOST_CELLS)
    {
        let (cell, cost) = (IVec2::from(cell), total - left);

        if cell == goal {
            return Some(
                std::iter::successors(Some(goal), |cell| (*cell != start).then(|| reached[cell].1))
                    .collect(),
            );
        } else if cost > reached[&cell].0 {
            continue;
        }

        for step in STEPS.map(IVec2::from) {
            let (next, is_diagonal) = (cell + step, step.element_product() != 0);
            let cost = cost + u64::from(if is_diagonal { DIAGONAL } else { STRAIGHT });

            if reached.get(&next).is_none_or(|&(known, _)| cost < known)
                && is_open(next)
                && (!is_diagonal || is_open(cell.with_x(next.x)) && is_open(cell.with_y(next.y)))
            {
                reached.insert(next, (cost, cell));
                frontier.push(Reverse((
                    cost + estimate(next),
                    estimate(next),
                    next.to_array(),
                )));
            }
        }
    }

    None
}
