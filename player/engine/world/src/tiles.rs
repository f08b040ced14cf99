//! A tile map's cells. They are kept in chunks, so a map has no edges and costs only what it holds.

use std::sync::Arc;

use glam::{IVec2, Vec2};
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use crate::{Aspects, Component, Entity, GameError, Invalidates, Side, Tileset, World, bail};

const SIDE: i32 = 16;
const CELLS: usize = (SIDE * SIDE) as usize;

/// The limit on a world's chunks, which take 1 KiB each.
const MAX_CHUNKS: usize = 1 << 18;

/// What one place of a map holds: a cell of the sheet and how it is flipped, or nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Tile(u32);

/// A chunk's place, in chunks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct ChunkKey {
    y: i32,
    x: i32,
}

/// Some of a chunk's places.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct CellMask([u64; CELLS / 64]);

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Grid {
    /// Shared with the level that they were loaded from, until they are changed.
    chunks: FxHashMap<ChunkKey, Arc<[Tile; CELLS]>>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct TileLayer {
    pub grid: Grid,
    /// None for a map that a script has made, whose cells are those of its `Image`.
    pub tileset: Option<Arc<Tileset>>,
}

impl Tile {
    pub const EMPTY: Self = Self(0);
    pub const MAX_CELL: u32 = 1 << 24;

    /// The flips are the low bits, so that a tile is a small number on the wire.
    const FLAGS: u32 = 3;

    /// A transposed tile has its axes swapped before it is flipped.
    pub fn new(cell: u32, [flip_x, flip_y, is_transposed]: [bool; 3]) -> Self {
        Self(
            (cell.min(Self::MAX_CELL) + 1) << Self::FLAGS
                | u32::from(flip_x)
                | u32::from(flip_y) << 1
                | u32::from(is_transposed) << 2,
        )
    }

    #[inline]
    pub fn cell(self) -> Option<u32> {
        (self.0 >> Self::FLAGS).checked_sub(1)
    }

    #[inline]
    pub fn flips(self) -> [bool; 3] {
        [1, 2, 4].map(|bit| self.0 & bit != 0)
    }

    /// Where a point of the cell's image goes. Both run from (0, 0) to (1, 1).
    pub fn orient(self, point: Vec2) -> Vec2 {
        let [flip_x, flip_y, is_transposed] = self.flips();
        let Vec2 { x, y } = if is_transposed {
            Vec2::new(point.y, point.x)
        } else {
            point
        };

        Vec2::new(
            if flip_x { 1.0 - x } else { x },
            if flip_y { 1.0 - y } else { y },
        )
    }
}

impl ChunkKey {
    #[inline]
    fn of(place: IVec2) -> (Self, usize) {
        let (chunk, within) = (place.div_euclid(IVec2::splat(SIDE)), place & (SIDE - 1));

        (
            Self {
                x: chunk.x,
                y: chunk.y,
            },
            (within.y * SIDE + within.x) as usize,
        )
    }

    fn place(self, index: usize) -> IVec2 {
        IVec2::new(self.x, self.y).saturating_mul(IVec2::splat(SIDE))
            + IVec2::new(index as i32 % SIDE, index as i32 / SIDE)
    }
}

impl CellMask {
    pub fn merge(&mut self, other: Self) {
        self.0 = std::array::from_fn(|word| self.0[word] | other.0[word]);
    }

    fn add(&mut self, index: usize) {
        self.0[index / 64] |= 1 << (index % 64);
    }

    fn indices(self) -> impl Iterator<Item = usize> {
        (0..CELLS).filter(move |index| self.0[index / 64] >> (index % 64) & 1 == 1)
    }
}

impl Grid {
    /// The limit on a cell's coordinates, either way from zero.
    pub const REACH: i32 = 1_000_000;

    #[inline]
    pub fn get(&self, place: IVec2) -> Tile {
        let (key, index) = ChunkKey::of(place);

        self.chunks
            .get(&key)
            .map_or(Tile::EMPTY, |chunk| chunk[index])
    }

    pub fn set(&mut self, place: IVec2, tile: Tile) {
        let (key, index) = ChunkKey::of(place);

        if self.get(place) == tile {
            return;
        }

        let chunk = Arc::make_mut(
            self.chunks
                .entry(key)
                .or_insert_with(|| Arc::new([Tile::EMPTY; CELLS])),
        );
        chunk[index] = tile;

        if tile == Tile::EMPTY && chunk.iter().all(|&tile| tile == Tile::EMPTY) {
            self.chunks.remove(&key);
        }
    }

    pub fn chunk_count(&self) -> usize {
        self.chunks.len()
    }

    /// The first and last places of a box round every chunk.
    pub fn bounds(&self) -> Option<[IVec2; 2]> {
        let boxes = self
            .chunks
            .keys()
            .map(|key| [key.place(0), key.place(CELLS - 1)]);

        boxes.reduce(|[low, high], [first, last]| [low.min(first), high.max(last)])
    }

    /// Each chunk, with the places in it that are not empty.
    pub fn chunks(&self) -> impl Iterator<Item = (ChunkKey, CellMask)> {
        self.chunks.iter().map(|(&key, chunk)| {
            let mut mask = CellMask::default();
            (0..CELLS)
                .filter(|&index| chunk[index] != Tile::EMPTY)
                .for_each(|index| mask.add(index));
            (key, mask)
        })
    }

    /// The tiles at some places of a chunk, row by row.
    pub fn read(&self, key: ChunkKey, mask: CellMask) -> Vec<Tile> {
        let chunk = self.chunks.get(&key);

        mask.indices()
            .map(|index| chunk.map_or(Tile::EMPTY, |chunk| chunk[index]))
            .collect()
    }

    /// Visits the tiles from `first` to `last` that are not empty, row by row from the top.
    #[inline]
    pub fn for_each_in(&self, first: IVec2, last: IVec2, mut visit: impl FnMut(IVec2, Tile)) {
        let (first, last) = (
            first.max(IVec2::splat(-Self::REACH)),
            last.min(IVec2::splat(Self::REACH)),
        );
        let ((low, _), (high, _)) = (ChunkKey::of(first), ChunkKey::of(last));

        let mut visit_band = |band: &[(ChunkKey, &[Tile; CELLS])]| {
            let top = band
                .first()
                .map_or(i32::MAX - SIDE, |(key, _)| key.y * SIDE);

            for y in first.y.max(top)..=last.y.min(top + SIDE - 1) {
                for (key, chunk) in band {
                    let (left, row) = (key.x * SIDE, &chunk[((y - top) * SIDE) as usize..]);

                    for x in first.x.max(left)..last.x.min(left + SIDE - 1) + 1 {
                        match row[(x - left) as usize] {
                            Tile::EMPTY => {}
                            tile => visit(IVec2::new(x, y), tile),
                        }
                    }
                }
            }
        };

        // Whichever is fewer is looked at: the chunks of the range, or those of the map.
        let in_range = i64::from(high.x - low.x + 1).max(0) * i64::from(high.y - low.y + 1).max(0);
        let mut chunks = smallvec::SmallVec::<[(ChunkKey, &[Tile; CELLS]); 8]>::new();

        if in_range <= self.chunks.len().max(4) as i64 {
            for y in (low.y..high.y + 1).take_while(|_| in_range > 0) {
                chunks.clear();
                chunks.extend((low.x..high.x + 1).filter_map(|x| {
                    let key = ChunkKey { x, y };
                    Some((key, &**self.chunks.get(&key)?))
                }));
                visit_band(&chunks);
            }
        } else {
            let is_in_range = |key: &ChunkKey| {
                (low.x..=high.x).contains(&key.x) && (low.y..=high.y).contains(&key.y)
            };

            chunks.extend(
                self.chunks
                    .iter()
                    .filter(|(key, _)| is_in_range(key))
                    .map(|(&key, chunk)| (key, &**chunk)),
            );
            chunks.sort_unstable_by_key(|&(key, _)| key);
            chunks.chunk_by(|a, b| a.0.y == b.0.y).for_each(visit_band);
        }
    }
}

impl World {
    #[inline]
    pub fn tiles(&self, map: Entity) -> Option<&TileLayer> {
        self.node(map)?.extras.as_ref()?.tiles.as_deref()
    }

    /// Fails unless the entity is a tile map. `member` is for the message.
    pub fn check_is_tile_map(&self, entity: Entity, member: &str) -> Result<(), GameError> {
        match self.live(entity)?.components.contains(Component::Tiles) {
            true => Ok(()),
            false => bail!(
                "{member} is for a TileMap, and {} is not one",
                self.name(entity)
            ),
        }
    }

    pub fn set_tile(&mut self, map: Entity, place: IVec2, tile: Tile) -> Result<(), GameError> {
        if place.min_element() < -Grid::REACH || place.max_element() > Grid::REACH {
            bail!(
                "a tile map's cells are limited to 1,000,000 each way from (0, 0), got {}, {}",
                place.x,
                place.y
            );
        }

        let (key, index) = ChunkKey::of(place);
        let is_new = self
            .tiles(map)
            .is_none_or(|tiles| !tiles.grid.chunks.contains_key(&key));
        self.check_chunk_room(usize::from(is_new && tile != Tile::EMPTY))?;

        let Some(node) = self.node_mut(map) else {
            return Ok(());
        };
        let grid = &mut node.extras_mut().tiles.get_or_insert_default().grid;

        if grid.get(place) != tile {
            let before = grid.chunk_count();
            grid.set(place, tile);
            self.tile_chunks = grid.chunk_count() + self.tile_chunks - before;

            self.mark_dirty(map, Invalidates::TILES);
            if self.side() == Side::Server {
                self.journal.cells.entry((map, key)).or_default().add(index);
            }
        }
        Ok(())
    }

    /// Writes what [`Grid::read`] gave.
    pub fn write_tiles(
        &mut self,
        map: Entity,
        key: ChunkKey,
        mask: CellMask,
        tiles: &[Tile],
    ) -> Result<(), GameError> {
        if [key.x, key.y]
            .iter()
            .any(|along| along.unsigned_abs() > Grid::REACH as u32)
        {
            bail!("a chunk that is out of range");
        }

        mask.indices()
            .zip(tiles)
            .try_for_each(|(index, &tile)| self.set_tile(map, key.place(index), tile))
    }

    pub fn set_tileset(
        &mut self,
        map: Entity,
        tileset: Option<Arc<Tileset>>,
    ) -> Result<(), GameError> {
        tileset.as_deref().map_or(Ok(()), Tileset::check)?;

        if let Some(node) = self.node_mut(map) {
            node.extras_mut().tiles.get_or_insert_default().tileset = tileset;
            self.record_aspect(
                map,
                Aspects::TILESET,
                Invalidates::COLLIDER | Invalidates::MATERIAL,
            );
        }
        Ok(())
    }

    /// Writes the differences between two versions of a layer, so that what scripts have set elsewhere stays.
    pub(crate) fn patch_tiles(
        &mut self,
        map: Entity,
        old: &TileLayer,
        new: &TileLayer,
    ) -> Result<(), GameError> {
        let gone = old
            .grid
            .chunks
            .keys()
            .filter(|key| !new.grid.chunks.contains_key(key));

        for &key in new.grid.chunks.keys().chain(gone) {
            let [before, after] = [old, new].map(|layer| layer.grid.chunks.get(&key));
            let tile = |chunk: Option<&Arc<[Tile; CELLS]>>, index: usize| {
                chunk.map_or(Tile::EMPTY, |chunk| chunk[index])
            };

            match (before, after) {
                (None, Some(chunk)) if self.adopt_chunk(map, key, chunk)? => {}
                _ => (0..CELLS)
                    .filter(|&index| tile(before, index) != tile(after, index))
                    .try_for_each(|index| {
                        self.set_tile(map, key.place(index), tile(after, index))
                    })?,
            }
        }

        match old.tileset == new.tileset {
            true => Ok(()),
            false => self.set_tileset(map, new.tileset.clone()),
        }
    }

    pub(crate) fn check_chunk_room(&self, more: usize) -> Result<(), GameError> {
        if self.tile_chunks + more > MAX_CHUNKS {
            bail!("a world's tile maps are limited to 262,144 blocks of 16 × 16 cells in all");
        }
        Ok(())
    }

    /// Shares a whole chunk with a map that has nothing there. Returns whether it could.
    fn adopt_chunk(
        &mut self,
        map: Entity,
        key: ChunkKey,
        chunk: &Arc<[Tile; CELLS]>,
    ) -> Result<bool, GameError> {
        if self
            .tiles(map)
            .is_some_and(|tiles| tiles.grid.chunks.contains_key(&key))
        {
            return Ok(false);
        }
        self.check_chunk_room(1)?;

        if let Some(node) = self.node_mut(map) {
            node.extras_mut()
                .tiles
                .get_or_insert_default()
                .grid
                .chunks
                .insert(key, chunk.clone());
            self.tile_chunks += 1;
            self.mark_dirty(map, Invalidates::TILES);
        }
        if self.side() == Side::Server {
            self.journal
                .cells
                .insert((map, key), CellMask([u64::MAX; _]));
        }
        Ok(true)
    }
}
