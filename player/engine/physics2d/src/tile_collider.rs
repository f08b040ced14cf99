//! A tile map's solid cells. Their shapes are made as they are asked for, so a map of any size costs nothing.

use std::sync::Arc;

use glam::{Affine2, IVec2, Vec2};
use marquee_world::components::Tiles;
use marquee_world::{Entity, Rect, Tile, TileShape, Tileset, World};

use crate::Convex;
use crate::collider::Solidity;

/// The shape of a cell that is solid all over.
static WHOLE: TileShape = TileShape {
    pieces: Vec::new(),
    is_one_way: false,
};

pub(crate) struct TileCollider {
    pub entity: Entity,
    pub solidity: Solidity,
    /// From cells to the world, and back.
    pub to_world: Affine2,
    to_cells: Affine2,
    /// Sorted.
    solid_cells: Vec<u32>,
    is_all_solid: bool,
    tileset: Option<Arc<Tileset>>,
    /// Where in cells a tile may have a shape, from its own cell's corner.
    reach: Rect,
}

/// Rounds down, without the call that `floor` is on a processor that lacks an instruction for it.
#[inline]
pub(crate) fn floor(point: Vec2) -> IVec2 {
    let truncated = point.as_ivec2();

    truncated.saturating_sub(IVec2::from(truncated.as_vec2().cmpgt(point)))
}

impl TileCollider {
    /// None for a map that has no kind of solid cell.
    pub(crate) fn new(world: &World, entity: Entity) -> Option<Self> {
        let own = world.component::<Tiles>(entity)?;
        let tileset = world.tiles(entity).and_then(|tiles| tiles.tileset.clone());
        let has_shapes = tileset
            .as_ref()
            .is_some_and(|tileset| !tileset.shapes.is_empty());

        let mut collider =
            (own.is_all_solid || has_shapes || !own.solid_cells.is_empty()).then(|| Self {
                entity,
                solidity: Solidity::of(world, entity),
                to_world: Affine2::IDENTITY,
                to_cells: Affine2::IDENTITY,
                solid_cells: own.solid_cells.to_vec(),
                is_all_solid: own.is_all_solid,
                reach: tileset
                    .as_deref()
                    .filter(|_| has_shapes)
                    .map_or(Rect::at(Vec2::ZERO, Vec2::ONE), Tileset::reach),
                tileset,
            })?;

        collider.solid_cells.sort_unstable();
        collider.place(world);
        Some(collider)
    }

    pub(crate) fn place(&mut self, world: &World) {
        self.to_world = cells_to_world(world, self.entity);
        self.to_cells = self.to_world.inverse();
    }

    /// Visits each solid piece that may meet `region`, with its cell and whether it blocks only from above.
    #[inline]
    pub(crate) fn for_each_piece(
        &self,
        world: &World,
        region: Rect,
        mut visit: impl FnMut(Convex, IVec2, bool),
    ) {
        let Some(tiles) = world
            .tiles(self.entity)
            .filter(|_| self.to_cells.is_finite())
        else {
            return;
        };
        let cells = region.mapped(|corner| self.to_cells.transform_point2(corner));

        tiles.grid.for_each_in(
            floor(cells.min - self.reach.max + 1.0),
            floor(cells.max - self.reach.min),
            |place, tile| {
                let Some(shape) = self.shape_of(tile) else {
                    return;
                };
                let (corner, is_one_way) = (
                    place.as_vec2(),
                    shape.is_one_way || self.solidity.is_one_way,
                );

                if shape.pieces.is_empty() {
                    return visit(
                        Convex::of_box(Rect::at(corner, Vec2::ONE)).transformed(self.to_world),
                        place,
                        is_one_way,
                    );
                }

                let sheet = self
                    .tileset
                    .as_ref()
                    .and_then(|tileset| tileset.sheet_of(tile.cell()?));
                let drawn = sheet
                    .map_or(Rect::at(Vec2::ZERO, Vec2::ONE), |(_, sheet)| {
                        sheet.placement(tile.flips()[2])
                    })
                    .moved(corner);
                let in_world = |&point| {
                    self.to_world
                        .transform_point2(drawn.min + tile.orient(point) * drawn.size())
                };

                for piece in &shape.pieces {
                    visit(
                        Convex::new(piece.iter().map(in_world), 0.0),
                        place,
                        is_one_way,
                    );
                }
            },
        );
    }

    /// Whether the cell at a point of the world has anything that blocks from the side.
    pub(crate) fn blocks_at(&self, world: &World, point: Vec2) -> bool {
        let tile = world
            .tiles(self.entity)
            .map(|tiles| tiles.grid.get(floor(self.to_cells.transform_point2(point))));

        tile.and_then(|tile| self.shape_of(tile))
            .is_some_and(|shape| {
                !shape.is_one_way && !self.solidity.is_one_way && self.solidity.can_collide
            })
    }

    #[inline]
    fn shape_of(&self, tile: Tile) -> Option<&TileShape> {
        let cell = tile.cell()?;
        let own = self
            .tileset
            .as_ref()
            .and_then(|tileset| tileset.shapes.get(&cell));

        own.or_else(|| {
            (self.is_all_solid || self.solid_cells.binary_search(&cell).is_ok()).then_some(&WHOLE)
        })
    }
}

/// From a map's cells to the world.
pub(crate) fn cells_to_world(world: &World, map: Entity) -> Affine2 {
    world.drawn_transform(map)
        * Affine2::from_scale(
            world
                .component::<Tiles>(map)
                .map_or(Vec2::ONE, |tiles| tiles.tile_size),
        )
}
