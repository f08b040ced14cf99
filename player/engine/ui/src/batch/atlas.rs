//! Pages that glyphs and small images share, so that a screen is usually one draw call.

use std::sync::Arc;

use etagere::{AtlasAllocator, size2};
use glam::Vec2;
use image::RgbaImage;
use marquee_content::ImageHandle;
use marquee_text::GlyphKey;
use rustc_hash::FxHashMap;

use super::Instance;
use super::list::next_revision;

const LARGEST_SHARED_SIDE: u32 = 512;
/// Past this many pages, the atlas starts again with only what is on screen.
const PAGE_BUDGET: usize = 32;
/// The fewest layers that a GPU's array texture may be limited to.
const MAX_PAGES: usize = 256;

pub struct Placement {
    pub page: u32,
    pub corner: [u32; 2],
    pub pixels: Arc<RgbaImage>,
}

/// Where an instance finds its texels.
#[derive(Clone, Copy)]
pub(super) struct Region {
    pub kind: u16,
    pub texture: u16,
    pub texels: [u16; 4],
}

#[derive(Clone, Copy)]
pub(super) struct Glyph {
    pub region: Region,
    /// Its top left corner from the pen, and its size, in texels.
    pub corner: Vec2,
    pub size: Vec2,
}

pub struct Atlas {
    generation: u64,
    page_budget: usize,
    pages: Vec<AtlasAllocator>,
    placements: Vec<Placement>,
    large_images: Vec<Arc<RgbaImage>>,
    glyphs: FxHashMap<GlyphKey, Option<Glyph>>,
    /// With the pixels that were placed, to notice when a handle's content is swapped.
    images: FxHashMap<ImageHandle, (Arc<RgbaImage>, Option<Region>)>,
}

impl Default for Atlas {
    fn default() -> Self {
        Self {
            generation: next_revision(),
            page_budget: PAGE_BUDGET,
            pages: Vec::new(),
            placements: Vec::new(),
            large_images: Vec::new(),
            glyphs: FxHashMap::default(),
            images: FxHashMap::default(),
        }
    }
}

impl Atlas {
    pub const PAGE_SIDE: u32 = 1024;

    /// While this stays the same, placements and large images are only ever added.
    pub fn generation(&self) -> u64 {
        self.generation
    }

    pub fn page_count(&self) -> u32 {
        self.pages.len() as u32
    }

    pub fn placements(&self) -> &[Placement] {
        &self.placements
    }

    /// Those with a texture of their own.
    pub fn large_images(&self) -> &[Arc<RgbaImage>] {
        &self.large_images
    }

    pub(super) fn is_over_budget(&self) -> bool {
        // Each swap of a large image leaves the old one behind.
        self.pages.len() > self.page_budget || self.large_images.len() > 2 * self.images.len()
    }

    /// Leaves room to spare, or a screen that needs many pages would start again on each frame.
    pub(super) fn budget_for_what_is_placed(&mut self) {
        self.page_budget = PAGE_BUDGET.max(2 * self.pages.len());
    }

    /// None for a glyph that draws nothing.
    #[inline]
    pub(super) fn glyph(&mut self, key: GlyphKey) -> Option<Glyph> {
        if let Some(&known) = self.glyphs.get(&key) {
            return known;
        }

        let glyph = key.field().and_then(|field| {
            let (width, height) = field.texels.dimensions();

            Some(Glyph {
                corner: Vec2::new(field.corner.0 as f32, field.corner.1 as f32),
                size: Vec2::new(width as f32, height as f32),
                region: self.place(Instance::GLYPH, Arc::new(field.texels))?,
            })
        });

        self.glyphs.insert(key, glyph);
        glyph
    }

    pub(super) fn image(&mut self, handle: ImageHandle, pixels: &Arc<RgbaImage>) -> Option<Region> {
        if let Some((_, region)) = self
            .images
            .get(&handle)
            .filter(|(old, _)| Arc::ptr_eq(old, pixels))
        {
            return *region;
        }

        let region = match pixels.width().max(pixels.height()) <= LARGEST_SHARED_SIDE {
            true => self.place(Instance::IMAGE, pixels.clone()),
            false => self.keep_apart(pixels.clone()),
        };

        self.images.insert(handle, (pixels.clone(), region));
        region
    }

    fn keep_apart(&mut self, pixels: Arc<RgbaImage>) -> Option<Region> {
        let region = Region {
            kind: Instance::LARGE_IMAGE,
            texture: u16::try_from(self.large_images.len()).ok()?,
            texels: [0, 0, pixels.width() as u16, pixels.height() as u16],
        };

        self.large_images.push(pixels);
        Some(region)
    }

    /// The shader keeps its samples inside a region, so regions need no gutter.
    fn place(&mut self, kind: u16, pixels: Arc<RgbaImage>) -> Option<Region> {
        let size = size2(pixels.width() as i32, pixels.height() as i32);
        let mut pages = self.pages.iter_mut().enumerate();

        let (page, slot) = match pages.find_map(|(index, page)| Some((index, page.allocate(size)?)))
        {
            Some(found) => found,
            None if self.pages.len() == MAX_PAGES => return None,
            None => {
                let side = Self::PAGE_SIDE as i32;
                let mut page = AtlasAllocator::new(size2(side, side));
                let slot = page.allocate(size)?;

                self.pages.push(page);
                (self.pages.len() - 1, slot)
            }
        };

        let (x, y) = (slot.rectangle.min.x, slot.rectangle.min.y);
        self.placements.push(Placement {
            page: page as u32,
            corner: [x as u32, y as u32],
            pixels,
        });

        Some(Region {
            kind,
            texture: page as u16,
            texels: [x, y, x + size.width, y + size.height].map(|edge| edge as u16),
        })
    }
}
