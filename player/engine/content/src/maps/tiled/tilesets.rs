//! Tiled's tilesets, joined into the one that a layer has.

use std::collections::BTreeSet;

use glam::{UVec2, Vec2};
use marquee_world::{Tile, TileShape, TileSheet, Tileset, convex_pieces};
use tiled::{ObjectData, ObjectShape, TileRenderSize};

use super::{Reader, attributes};
use crate::maps::has_flag;

/// How many corners stand for an ellipse.
const ELLIPSE_CORNERS: usize = 16;

impl Reader<'_> {
    /// Also returns the cell that each of the map's tilesets starts at. The first that is `used` starts at 0.
    pub(super) fn join_tilesets(
        &mut self,
        used: &BTreeSet<usize>,
    ) -> Result<(Tileset, Vec<u32>), String> {
        let (mut joined, mut firsts) = (Tileset::default(), vec![0; self.map.tilesets().len()]);

        for &index in used {
            let tileset = &self.map.tilesets()[index];
            let first = joined
                .sheets
                .last()
                .map_or(0, |last| last.first + last.count);

            firsts[index] = first;
            for sheet in self.sheets_of(tileset)? {
                if u64::from(first) + u64::from(sheet.first) + u64::from(sheet.count)
                    > Tile::MAX_CELL.into()
                {
                    return Err("a layer's tilesets are limited to 16,777,216 tiles".to_owned());
                }
                joined.sheets.push(TileSheet {
                    first: first + sheet.first,
                    ..sheet
                });
            }

            for (id, tile) in tileset.tiles() {
                let cell = first.saturating_add(id);
                let Some(size) = joined.sheet_of(cell).map(|(_, sheet)| sheet.size.as_vec2())
                else {
                    continue;
                };

                if let Some(frames) = tile.animation.as_ref().filter(|frames| !frames.is_empty()) {
                    let frames = frames.iter().map(|frame| {
                        (
                            first.saturating_add(frame.tile_id),
                            frame.duration.max(1) as f32 / 1000.0,
                        )
                    });
                    joined.animations.insert(cell, frames.collect());
                }

                let own = attributes(&tile.properties);
                let objects = tile.collision.iter().flat_map(|layer| layer.object_data());
                let mut pieces: Vec<_> = objects.clone().flat_map(pieces_of).collect();
                let is_one_way = has_flag(&own, "oneway")
                    || objects
                        .clone()
                        .any(|object| has_flag(&attributes(&object.properties), "oneway"));

                pieces.iter_mut().flatten().for_each(|point| *point /= size);
                if !pieces.is_empty() || is_one_way || has_flag(&own, "solid") {
                    joined.shapes.insert(cell, TileShape { pieces, is_one_way });
                }
            }
        }

        Ok((joined, firsts))
    }

    /// One sheet for a tileset that has one image, or else one for each tile. Their cells are the tiles' IDs.
    pub(super) fn sheets_of(&mut self, tileset: &tiled::Tileset) -> Result<Vec<TileSheet>, String> {
        let mut sheets = Vec::new();

        if let Some(image) = &tileset.image {
            let size = UVec2::new(tileset.tile_width, tileset.tile_height).max(UVec2::ONE);
            let sheet = self.sheet(tileset, image, UVec2::splat(tileset.margin), size)?;
            let room = self
                .size_of(image)?
                .saturating_add(UVec2::splat(tileset.spacing))
                .saturating_sub(sheet.corner);
            let fitting = room / size.saturating_add(UVec2::splat(tileset.spacing));
            let columns = if tileset.columns > 0 {
                tileset.columns
            } else {
                fitting.x
            };

            sheets.push(TileSheet {
                columns,
                count: tileset.tilecount.max(columns.saturating_mul(fitting.y)),
                ..sheet
            });
        } else {
            for (id, tile) in tileset.tiles() {
                let Some(image) = &tile.image else { continue };
                let (corner, size) = match &tile.image_rect {
                    Some(rect) if rect.width > 0 => (
                        UVec2::new(rect.x as u32, rect.y as u32),
                        UVec2::new(rect.width as u32, rect.height as u32),
                    ),
                    _ => (UVec2::ZERO, self.size_of(image)?),
                };
                sheets.push(TileSheet {
                    first: id,
                    ..self.sheet(tileset, image, corner, size)?
                });
            }
            sheets.sort_by_key(|sheet| sheet.first);
        }

        Ok(sheets)
    }

    fn sheet(
        &mut self,
        tileset: &tiled::Tileset,
        image: &tiled::Image,
        corner: UVec2,
        size: UVec2,
    ) -> Result<TileSheet, String> {
        let cell = self.level.tile_size;

        Ok(TileSheet {
            image: self.image_path(image)?.as_str().into(),
            first: 0,
            count: 1,
            columns: 1,
            corner,
            size,
            spacing: tileset.spacing,
            extent: if tileset.tile_render_size == TileRenderSize::Grid {
                Vec2::ONE
            } else {
                size.as_vec2() / cell
            },
            offset: Vec2::new(tileset.offset_x as f32, tileset.offset_y as f32) / cell,
        })
    }

    /// The size that the map gives an image, or else the file's own.
    fn size_of(&mut self, image: &tiled::Image) -> Result<UVec2, String> {
        match image.width > 0 && image.height > 0 {
            true => Ok(UVec2::new(image.width as u32, image.height as u32)),
            false => crate::read_image_size(self.image_path(image)?, self.files)
                .map_err(|error| error.to_string()),
        }
    }
}

/// An object's outline, from its own position and before it is turned. A line's is open.
pub(super) fn outline_of(shape: &ObjectShape) -> Vec<Vec2> {
    let round = |size: Vec2, radii: Vec2| {
        let corner = |index: usize| {
            let way = Vec2::from_angle(
                (index as f32 + 0.5) / ELLIPSE_CORNERS as f32 * std::f32::consts::TAU,
            );
            size / 2.0 + way * radii + way.signum() * (size / 2.0 - radii)
        };
        (0..ELLIPSE_CORNERS).map(corner).collect()
    };

    match *shape {
        ObjectShape::Rect { width, height } if width * height > 0.0 => vec![
            Vec2::ZERO,
            Vec2::X * width,
            Vec2::new(width, height),
            Vec2::Y * height,
        ],
        ObjectShape::Ellipse { width, height } => {
            round(Vec2::new(width, height), Vec2::new(width, height) / 2.0)
        }
        ObjectShape::Capsule { width, height } => round(
            Vec2::new(width, height),
            Vec2::splat(width.min(height) / 2.0),
        ),
        ObjectShape::Polygon { ref points } | ObjectShape::Polyline { ref points } => {
            points.iter().copied().map(Vec2::from).collect()
        }
        _ => Vec::new(),
    }
}

/// The convex pieces of one of a tile's collision shapes, in the tile's pixels.
fn pieces_of(object: &ObjectData) -> Vec<Vec<Vec2>> {
    let turn = Vec2::from_angle(object.rotation.to_radians());
    let outline = outline_of(&object.shape)
        .into_iter()
        .take(marquee_world::MAX_CORNERS);
    let outline: Vec<_> = outline
        .map(|point| Vec2::new(object.x, object.y) + turn.rotate(point))
        .collect();

    match object.shape {
        ObjectShape::Polyline { .. } => outline.windows(2).map(Vec::from).collect(),
        _ => convex_pieces(&outline),
    }
}
