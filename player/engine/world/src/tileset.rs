//! How the cells of a loaded level look and collide, as its editor's tilesets say.

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::{UVec2, Vec2};
use serde::{Deserialize, Serialize};

use crate::{GameError, Rect, bail};

const MAX_SHEETS: usize = 65_536;
const MAX_POINTS: usize = 1 << 20;

/// How far a tile may reach from its cell, in pixels.
const MAX_REACH: f32 = 16_384.0;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Tileset {
    /// In the order of their cells.
    pub sheets: Vec<TileSheet>,
    /// The cells that an animated cell shows in turn, each with its seconds.
    pub animations: BTreeMap<u32, Vec<(u32, f32)>>,
    pub shapes: BTreeMap<u32, TileShape>,
}

/// One image, cut into `count` cells that are numbered from `first`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct TileSheet {
    pub image: Arc<str>,
    pub first: u32,
    pub count: u32,
    pub columns: u32,
    /// The first cell's corner, a cell's size and the gap between cells, in texels.
    pub corner: UVec2,
    pub size: UVec2,
    pub spacing: u32,
    /// The size that a tile is drawn at, and how far its bottom left corner is from its cell's. Both are in cells.
    pub extent: Vec2,
    pub offset: Vec2,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct TileShape {
    /// Convex outlines, in which (0, 0) is the tile's top left and (1, 1) its bottom right. None is all of it.
    pub pieces: Vec<Vec<Vec2>>,
    pub is_one_way: bool,
}

impl TileSheet {
    /// A cell's texels.
    pub fn region(&self, cell: u32) -> Rect {
        let (index, columns) = (cell - self.first, self.columns.max(1));
        let place = UVec2::new(index % columns, index / columns).as_vec2();

        Rect::at(
            self.corner.as_vec2() + place * (self.size.as_vec2() + self.spacing as f32),
            self.size.as_vec2(),
        )
    }

    /// Where a tile is drawn, in cells from its own cell's top left corner.
    pub fn placement(&self, is_transposed: bool) -> Rect {
        let aspect = self.extent / self.size.as_vec2();
        let extent = if is_transposed {
            Vec2::new(self.size.y as f32, self.size.x as f32) * aspect
        } else {
            self.extent
        };

        Rect::at(self.offset + Vec2::Y * (1.0 - extent.y), extent)
    }
}

impl Tileset {
    pub fn sheet_of(&self, cell: u32) -> Option<(usize, &TileSheet)> {
        let index = self
            .sheets
            .partition_point(|sheet| sheet.first <= cell)
            .checked_sub(1)?;

        Some((index, &self.sheets[index])).filter(|(_, sheet)| cell - sheet.first < sheet.count)
    }

    /// The cell that `cell` shows at a time.
    pub fn frame_of(&self, cell: u32, seconds: f64) -> u32 {
        let Some(frames) = self.animations.get(&cell) else {
            return cell;
        };
        let mut left = seconds
            % frames
                .iter()
                .map(|&(_, length)| f64::from(length))
                .sum::<f64>();

        let current = frames.iter().find(|&&(_, length)| {
            left -= f64::from(length);
            left < 0.0
        });
        current.map_or(cell, |&(shown, _)| shown)
    }

    /// A box round every tile's [`TileSheet::placement`].
    pub fn reach(&self) -> Rect {
        let placements = self
            .sheets
            .iter()
            .flat_map(|sheet| [sheet.placement(false), sheet.placement(true)]);

        placements.fold(Rect::at(Vec2::ZERO, Vec2::ONE), Rect::union)
    }

    /// Fails for a tileset that is too large, or that would not be safe to draw or to collide with.
    pub fn check(&self) -> Result<(), GameError> {
        let pieces = || self.shapes.values().flat_map(|shape| &shape.pieces);
        let is_near = |point: Vec2| point.abs().cmple(Vec2::splat(MAX_REACH)).all();
        let is_sound = |sheet: &TileSheet| {
            sheet.image.len() <= 1024
                && sheet.size.min_element() > 0
                && is_near(sheet.extent)
                && is_near(sheet.offset)
        };
        let frames: usize = self.animations.values().map(Vec::len).sum();

        if self.sheets.len() > MAX_SHEETS
            || frames + pieces().map(Vec::len).sum::<usize>() > MAX_POINTS
        {
            bail!(
                "a layer's tilesets are limited to 65,536 images, and 1,048,576 frames and corners"
            );
        } else if !self.sheets.is_sorted_by_key(|sheet| sheet.first)
            || !self.sheets.iter().all(is_sound)
        {
            bail!("a tileset has a tile with no size, or one that is out of range");
        } else if !pieces().all(|piece| {
            (1..=16).contains(&piece.len()) && piece.iter().all(|&point| is_near(point))
        }) {
            bail!("a tile has a collision shape that is out of range");
        }
        Ok(())
    }
}
