//! Painting the part of a tile map that is in view.

use glam::{Affine2, Vec2};
use marquee_draw::SpriteQuad;
use marquee_world::components::Tiles;
use marquee_world::{Rect, Tile, Tileset};

use super::{Inherited, Painter};
use crate::canvas::corners_of;
use crate::images::SheetId;
use crate::sprites::{Flags, Sprite};

/// How many looks are remembered while one map is painted. A tile's place among them comes from its cell.
const REMEMBERED: usize = 256;

impl Painter<'_> {
    pub(super) fn paint_tiles(&mut self, map: &Sprite, inherited: &Inherited, numbers: u32) {
        let Some((tiles, own)) = self
            .world
            .tiles(map.entity)
            .zip(self.world.component::<Tiles>(map.entity))
        else {
            return;
        };

        let mut to_world = inherited.transform * Affine2::from_scale(own.tile_size);
        to_world.translation = self.snap(to_world.translation);

        let (to_cells, tileset) = (to_world.inverse(), tiles.tileset.as_deref());
        if !to_cells.is_finite() || map.color[3] == 0 {
            return;
        }

        let (cells, reach) = (
            self.view.mapped(|corner| to_cells.transform_point2(corner)),
            tileset.map_or(Rect::at(Vec2::ZERO, Vec2::ONE), Tileset::reach),
        );
        let blank = SpriteQuad {
            numbers,
            ..map.blank_quad(inherited.is_pixelated)
        };
        let squares = self.squares(to_world.matrix2.x_axis, to_world.matrix2.y_axis);
        let mut looks = [(Tile::EMPTY, None); REMEMBERED];

        tiles.grid.for_each_in(
            (cells.min - reach.max + 1.0).floor().as_ivec2(),
            (cells.max - reach.min).floor().as_ivec2(),
            |place, tile| {
                let cell = tile.cell().unwrap_or(0);
                let remembered = &mut looks[cell as usize % REMEMBERED];

                if remembered.0 != tile {
                    *remembered = (
                        tile,
                        self.look_of(map, (own, tileset), tile, blank, squares),
                    );
                }

                // Tiles that touch get a shared corner from the same sum of whole numbers, and so exactly alike.
                if let Some(look) = &remembered.1 {
                    let corners = look
                        .corners
                        .map(|corner| to_world.transform_point2(place.as_vec2() + corner));
                    self.add(
                        SpriteQuad { corners, ..*look },
                        map.flags.contains(Flags::MULTIPLIES),
                    );
                }
            },
        );
    }

    /// A tile's quad, with its corners in cells from its own cell's. `squares` are a cell's sides in pixels, squared.
    #[inline(never)]
    fn look_of(
        &mut self,
        map: &Sprite,
        (own, tileset): (&Tiles, Option<&Tileset>),
        tile: Tile,
        blank: SpriteQuad,
        squares: Vec2,
    ) -> Option<SpriteQuad> {
        let (mut cell, unit) = (tile.cell()?, Rect::at(Vec2::ZERO, Vec2::ONE));
        let place = |drawn: Rect| SpriteQuad {
            corners: corners_of(unit).map(|corner| drawn.min + tile.orient(corner) * drawn.size()),
            ..blank
        };

        if let Some(tileset) = tileset.filter(|tileset| !tileset.sheets.is_empty()) {
            self.is_animated |= tileset.animations.contains_key(&cell);
            cell = tileset.frame_of(cell, self.time.0);

            // The map's Image stands for its first sheet, so that a script can swap it.
            let (index, sheet) = tileset.sheet_of(cell)?;
            let id = if index == 0 {
                map.sheet
            } else {
                self.textures.id_of(&sheet.image, Vec2::ZERO)
            };
            let (loaded, drawn) = (self.textures.find(id)?, sheet.placement(tile.flips()[2]));

            return Some(place(drawn).textured(self.textures.region(
                id,
                &loaded,
                sheet.region(cell),
                squares * drawn.size() * drawn.size(),
            )));
        } else if map.sheet == SheetId::NONE {
            return tileset.is_none().then(|| place(unit));
        }

        let mut loaded = self.textures.find(map.sheet)?;
        if !loaded.has_grid {
            loaded.cell_size = own.tile_size.min(loaded.size).max(Vec2::ONE);
            loaded.grid = (loaded.size / loaded.cell_size).as_uvec2();
        }
        Some(
            place(unit).textured(self.textures.region(
                map.sheet,
                &loaded,
                loaded.cell(cell),
                squares,
            )),
        )
    }
}
