//! Finding the colliders that are near a place, by a grid of cells.

use glam::IVec2;
use marquee_world::Rect;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

/// The side of a cell in the finest grid, in pixels. Each coarser grid's is eight times the last's.
const FINEST: f32 = 32.0;
const GRIDS: usize = 4;

/// A collider is listed in the one cell that has its top left corner, in the finest grid whose cells it is
/// no larger than. So it seldom changes cell, and no search meets it twice.
#[derive(Default)]
pub(crate) struct BroadPhase {
    grids: [FxHashMap<IVec2, SmallVec<[u32; 4]>>; GRIDS],
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Cell(usize, IVec2);

/// The coarsest grid has one cell, for whatever is too large for the others.
fn side_of(grid: usize) -> f32 {
    if grid == GRIDS - 1 {
        f32::MAX
    } else {
        FINEST * (1 << (3 * grid)) as f32
    }
}

#[inline]
fn cell_at(grid: usize, point: glam::Vec2) -> IVec2 {
    match grid == GRIDS - 1 {
        true => IVec2::ZERO,
        false => crate::tile_collider::floor(point * side_of(grid).recip()),
    }
}

impl Cell {
    #[inline]
    pub(crate) fn of(bounds: Rect) -> Self {
        let size = bounds.size().max_element();
        let grid = (0..GRIDS)
            .find(|&grid| size <= side_of(grid))
            .unwrap_or(GRIDS - 1);

        Self(grid, cell_at(grid, bounds.min))
    }
}

impl BroadPhase {
    pub(crate) fn add(&mut self, index: usize, Cell(grid, place): Cell) {
        self.grids[grid]
            .entry(place)
            .or_default()
            .push(index as u32);
    }

    pub(crate) fn remove(&mut self, index: usize, Cell(grid, place): Cell) {
        if let Some(cell) = self.grids[grid].get_mut(&place) {
            cell.iter()
                .position(|&other| other == index as u32)
                .map(|at| cell.swap_remove(at));

            if cell.is_empty() {
                self.grids[grid].remove(&place);
            }
        }
    }

    /// Visits each collider that may meet `region`, once.
    #[inline]
    pub(crate) fn for_each_near(&self, region: Rect, mut visit: impl FnMut(usize)) {
        for (grid, cells) in self
            .grids
            .iter()
            .enumerate()
            .filter(|(_, cells)| !cells.is_empty())
        {
            let (low, high) = (
                cell_at(grid, region.min).saturating_sub(IVec2::ONE),
                cell_at(grid, region.max),
            );
            let mut visit_cell =
                |cell: &SmallVec<[u32; 4]>| cell.iter().for_each(|&index| visit(index as usize));

            if (high.as_vec2() - low.as_vec2() + 1.0).element_product() > cells.len() as f32 {
                let is_in_range = |place: &IVec2| place.cmpge(low).all() && place.cmple(high).all();
                cells
                    .iter()
                    .filter(|(place, _)| is_in_range(place))
                    .for_each(|(_, cell)| visit_cell(cell));
                continue;
            }

            for y in low.y..=high.y {
                (low.x..=high.x)
                    .filter_map(|x| cells.get(&IVec2::new(x, y)))
                    .for_each(&mut visit_cell);
            }
        }
    }
}
