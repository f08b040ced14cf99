//! Pages that glyphs and small images share, so that a screen is usually one draw call.

use std::sync::Arc;

use etagere::{AtlasAllocator, size2};
use image::RgbaImage;

use crate::next_revision;

const LARGEST_SHARED_SIDE: u32 = 512;
/// The array texture layers that every GPU is guaranteed to support.
const MAX_PAGES: usize = 256;

#[derive(Clone)]
pub struct Placement {
    pub page: u32,
    pub corner: [u32; 2],
    pub pixels: Arc<RgbaImage>,
}

/// Where a quad finds its texels.
#[derive(Clone, Copy)]
pub struct Region {
    pub is_large: bool,
    pub texture: u16,
    pub texels: [u16; 4],
}

#[derive(Clone)]
pub struct Atlas {
    generation: u64,
    pages: Vec<AtlasAllocator>,
    placements: Vec<Placement>,
    large_images: Vec<Arc<RgbaImage>>,
    large_bytes: usize,
}

impl Default for Atlas {
    fn default() -> Self {
        Self {
            generation: next_revision(),
            pages: Vec::new(),
            placements: Vec::new(),
            large_images: Vec::new(),
            large_bytes: 0,
        }
    }
}

impl Atlas {
    pub const PAGE_SIDE: u32 = 1024;

    /// The atlas's generation. Within one, placements and large images are only ever appended.
    pub fn generation(&self) -> u64 {
        self.generation
    }

    pub fn page_count(&self) -> u32 {
        self.pages.len() as u32
    }

    pub fn placements(&self) -> &[Placement] {
        &self.placements
    }

    /// The images too large for a shared page, each of which has its own texture.
    pub fn large_images(&self) -> &[Arc<RgbaImage>] {
        &self.large_images
    }

    pub(crate) fn large_bytes(&self) -> usize {
        self.large_bytes
    }

    pub(crate) fn place_image(&mut self, pixels: &Arc<RgbaImage>) -> Option<Region> {
        if pixels.width().max(pixels.height()) <= LARGEST_SHARED_SIDE {
            return self.share(pixels);
        }

        let texture = u16::try_from(self.large_images.len()).ok()?;
        self.large_images.push(pixels.clone());
        self.large_bytes += pixels.len();
        Some(Region {
            is_large: true,
            texture,
            texels: [0, 0, pixels.width() as u16, pixels.height() as u16],
        })
    }

    /// Packs `pixels` into a shared page. The shader clamps samples to a region, so no gutter is needed.
    pub(crate) fn share(&mut self, pixels: &Arc<RgbaImage>) -> Option<Region> {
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
            pixels: pixels.clone(),
        });

        Some(Region {
            is_large: false,
            texture: page as u16,
            texels: [x, y, x + size.width, y + size.height].map(|edge| edge as u16),
        })
    }
}
