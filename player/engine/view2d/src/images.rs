//! The images that sprites use, each by a number, so that drawing a sprite looks nothing up by name.

use std::sync::Arc;

use glam::{UVec2, Vec2};
use marquee_assets::{Found, Images, Jobs, Picture, is_blank};
use marquee_draw::{AtlasCache, Region};
use marquee_world::Rect;
use marquee_world::components::Sheet;
use rustc_hash::FxHashMap;

/// A script can make up any number of names. Those past the limit show nothing.
const MAX_SHEETS: usize = 1 << 16;

/// An image, and how it is cut into cells.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct SheetId(u32);

impl SheetId {
    pub(crate) const NONE: Self = Self(0);
    const OVER_THE_LIMIT: Self = Self(1);
}

const MOST_KNOWN_CELLS: usize = 256;

/// An image that is in the atlas.
#[derive(Clone, Copy)]
pub(crate) struct Loaded {
    pub region: Region,
    pub size: Vec2,
    pub grid: UVec2,
    pub cell_size: Vec2,
    /// Whether the grid is more than one cell, or was asked for.
    pub has_grid: bool,
}

struct Slot {
    name: Arc<str>,
    sheet_size: Vec2,
    /// None until it is next drawn, and then none inside if it cannot be.
    loaded: Option<Option<Loaded>>,
    picture: Option<Picture>,
    /// The size and the place of each of the first cells, while it is loaded.
    cells: Vec<(Vec2, Region)>,
}

pub(crate) struct Textures {
    pub images: Images,
    pub atlas: AtlasCache,
    slots: Vec<Slot>,
    by_name: FxHashMap<(Arc<str>, [u32; 2]), SheetId>,
    /// The last painting lacked an image or a glyph that is on its way.
    pub is_waiting: bool,
}

impl Loaded {
    /// A cell's texels in the image.
    #[inline]
    pub(crate) fn cell(&self, cell: u32) -> Rect {
        let count = self.grid.element_product();
        let cell = if cell < count { cell } else { cell % count };
        let place = if cell < self.grid.x {
            UVec2::new(cell, 0)
        } else {
            UVec2::new(cell % self.grid.x, cell / self.grid.x)
        };

        Rect::at(place.as_vec2() * self.cell_size, self.cell_size)
    }

    #[inline]
    fn region_of(&self, edges: [u16; 4]) -> Region {
        let [left, top, ..] = self.region.texels;
        Region {
            texels: [
                left + edges[0],
                top + edges[1],
                left + edges[2],
                top + edges[3],
            ],
            ..self.region
        }
    }

    /// Whole texels, and at least one, all inside the image.
    #[inline]
    fn edges(&self, part: Rect) -> [u16; 4] {
        let min = (part.min + 0.5).max(Vec2::ZERO).min(self.size - 1.0);
        let max = (part.max + 0.5).max(min + 1.0).min(self.size);

        [min.x as u16, min.y as u16, max.x as u16, max.y as u16]
    }
}

/// Whether texels of this size are drawn small enough to need a shrunken copy.
#[inline(always)]
pub(crate) fn is_shrunk(size: Vec2, squares: Vec2) -> bool {
    (squares * 4.0).cmple(size * size).any()
}

impl Textures {
    pub(crate) fn new(jobs: Jobs) -> Self {
        let blank = || Slot {
            name: Arc::default(),
            sheet_size: Vec2::ZERO,
            loaded: None,
            picture: None,
            cells: Vec::new(),
        };

        Self {
            images: Images::new(jobs.clone()),
            atlas: AtlasCache::new(jobs),
            slots: vec![blank(), blank()],
            by_name: FxHashMap::default(),
            is_waiting: false,
        }
    }

    pub(crate) fn id_of(&mut self, name: &Arc<str>, sheet_size: Vec2) -> SheetId {
        let key = (name.clone(), sheet_size.to_array().map(f32::to_bits));

        match self.by_name.get(&key) {
            _ if is_blank(name) => SheetId::NONE,
            Some(&id) => id,
            None if self.slots.len() == MAX_SHEETS => SheetId::OVER_THE_LIMIT,
            None => {
                self.images.check(name);
                self.slots.push(Slot {
                    name: name.clone(),
                    sheet_size,
                    loaded: None,
                    picture: None,
                    cells: Vec::new(),
                });
                *self
                    .by_name
                    .entry(key)
                    .or_insert(SheetId(self.slots.len() as u32 - 1))
            }
        }
    }

    /// None while the image is loading, or if it cannot be loaded.
    #[inline]
    pub(crate) fn find(&mut self, id: SheetId) -> Option<Loaded> {
        self.slots[id.0 as usize]
            .loaded
            .unwrap_or_else(|| self.load(id))
    }

    /// A cell's size, and where it is in the atlas unshrunk, if those have been worked out.
    #[inline(always)]
    pub(crate) fn known_cell(&self, id: SheetId, cell: u32) -> Option<(Vec2, Region)> {
        self.slots[id.0 as usize].cells.get(cell as usize).copied()
    }

    /// Where `part` of an image is in the atlas, for drawing with sides whose squares are `squares` pixels.
    #[inline]
    pub(crate) fn region(
        &mut self,
        id: SheetId,
        loaded: &Loaded,
        part: Rect,
        squares: Vec2,
    ) -> Region {
        let (edges, size) = (loaded.edges(part), part.size());

        if is_shrunk(size, squares)
            && let Some(region) = self.shrunk(id, edges, size / squares.map(f32::sqrt))
        {
            return region;
        }

        loaded.region_of(edges)
    }

    /// Takes in what jobs have finished, and returns whether the picture may differ.
    pub(crate) fn collect(&mut self, waits: bool) -> bool {
        let has_any = self.atlas.collect(waits) | self.images.collect(waits);

        if has_any || self.needs_sweep() {
            self.forget();
        }
        has_any || self.needs_sweep()
    }

    pub(crate) fn needs_sweep(&self) -> bool {
        self.atlas.needs_sweep() || self.images.needs_sweep()
    }

    pub(crate) fn forget(&mut self) {
        for slot in &mut self.slots {
            (slot.loaded, slot.picture) = (None, None);
            slot.cells.clear();
        }
    }

    fn shrunk(&mut self, id: SheetId, edges: [u16; 4], shrink: Vec2) -> Option<Region> {
        self.atlas.image(
            self.slots[id.0 as usize].picture.as_ref()?,
            edges,
            shrink,
            &mut self.is_waiting,
        )
    }

    #[cold]
    fn load(&mut self, id: SheetId) -> Option<Loaded> {
        let slot = &mut self.slots[id.0 as usize];
        let found = self.images.find(&slot.name);

        self.is_waiting |= matches!(found, Found::Loading);
        slot.picture = if let Found::Ready(picture) = found {
            Some(picture)
        } else {
            None
        };

        let loaded = (*slot
            .loaded
            .insert(slot.picture.as_ref().and_then(|picture| {
                let (size, grid) = (
                    picture.size.as_vec2(),
                    Sheet::grid(slot.sheet_size, picture.sheet),
                );

                Some(Loaded {
                    region: self.atlas.image(
                        picture,
                        [0, 0, size.x as u16, size.y as u16],
                        Vec2::ONE,
                        &mut self.is_waiting,
                    )?,
                    size,
                    grid: grid.as_uvec2(),
                    cell_size: size / grid,
                    has_grid: slot.sheet_size != Vec2::ZERO || picture.sheet != Vec2::ZERO,
                })
            })))?;

        for cell in (0..loaded.grid.element_product())
            .take(MOST_KNOWN_CELLS)
            .map(|cell| loaded.cell(cell))
        {
            slot.cells
                .push((cell.size(), loaded.region_of(loaded.edges(cell))));
        }
        Some(loaded)
    }
}
