//! What is in the atlas: glyphs, images and their mipmaps, each made by a job when it is first drawn.
//!
//! When the atlas is over budget, a sweep paints the screen again into an empty one. What is still
//! drawn moves across with the pixels that it has, and the rest is evicted.

use std::rc::Rc;
use std::sync::Arc;

use glam::{UVec2, Vec2};
use image::{GenericImageView, RgbaImage, imageops};
use marquee_assets::{Found, JobQueue, Jobs, Picture};
use marquee_text::{Face, GlyphImage, GlyphKey};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::{Atlas, Region};

const PAGE_BUDGET: u32 = 8;
const LARGE_BYTES_BUDGET: usize = 256 << 20;
/// The limit on jobs in flight. The rest are requested again as these finish, so glyphs that have
/// scrolled away by then are never generated.
const MOST_JOBS: usize = 128;
/// An image region of up to this many texels is downscaled at once, without a job.
const MAX_INLINE_MIP_TEXELS: u32 = 128 * 128;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Key {
    Glyph(GlyphKey),
    Whole(u64),
    /// A mipmap: a picture's id, the edges of a region of it, and how many times each axis is halved.
    /// Each region has its own mipmaps, so sprite sheet cells never bleed at any size.
    Shrunk(u64, [u16; 4], [u8; 2]),
}

#[derive(Clone, Copy)]
pub struct Glyph {
    pub region: Region,
    /// The glyph's top left corner relative to the pen, and its size, both in ems.
    pub corner: Vec2,
    pub size: Vec2,
    /// The distance field's resolution multiplier. `None` for a colour glyph.
    pub fineness: Option<u32>,
}

/// The pixels of an atlas entry. The other fields are used only by glyphs.
struct Bitmap {
    pixels: Arc<RgbaImage>,
    corner: Vec2,
    size: Vec2,
    fineness: Option<u32>,
}

/// The atlas's entries. A `None` value is a glyph that draws nothing.
type Placed = FxHashMap<Key, Option<(Region, Bitmap)>>;

pub struct AtlasCache {
    /// Copied on write, since a frame shares the atlas until it has been drawn.
    atlas: Rc<Atlas>,
    placed: Placed,
    /// During a sweep, the previous atlas's entries.
    retired: Placed,
    bitmap_jobs: JobQueue<Key, Option<Bitmap>>,
    awaited: FxHashSet<Key>,
    /// The pages and the bytes of large images that the last sweep kept.
    kept: (u32, usize),
}

impl From<GlyphImage> for Bitmap {
    fn from(image: GlyphImage) -> Self {
        Self {
            corner: Vec2::new(image.corner.0 as f32, image.corner.1 as f32) / image.texels_per_em,
            size: UVec2::from(image.texels.dimensions()).as_vec2() / image.texels_per_em,
            fineness: (!image.is_color).then_some(image.fineness),
            pixels: Arc::new(image.texels),
        }
    }
}

impl Bitmap {
    fn plain(pixels: Arc<RgbaImage>) -> Self {
        Self {
            pixels,
            corner: Vec2::ZERO,
            size: Vec2::ZERO,
            fineness: None,
        }
    }

    fn as_glyph(&self, region: Region) -> Glyph {
        Glyph {
            region,
            corner: self.corner,
            size: self.size,
            fineness: self.fineness,
        }
    }
}

impl AtlasCache {
    pub fn new(jobs: Jobs) -> Self {
        Self {
            atlas: Rc::default(),
            placed: Placed::default(),
            retired: Placed::default(),
            bitmap_jobs: JobQueue::new(jobs),
            awaited: FxHashSet::default(),
            kept: (0, 0),
        }
    }

    pub fn atlas(&self) -> &Rc<Atlas> {
        &self.atlas
    }

    /// Looks up a glyph at `em` pixels, and starts generating it if need be. Until it is ready, this sets
    /// `is_waiting` and falls back on another size, if there is one.
    #[inline]
    pub fn glyph(
        &mut self,
        face: &Arc<Face>,
        id: u16,
        em: f32,
        is_waiting: &mut bool,
    ) -> Option<Glyph> {
        let key = face.key(id, em);

        match self.placed.get(&Key::Glyph(key)) {
            Some(known) => known
                .as_ref()
                .map(|(region, bitmap)| bitmap.as_glyph(*region)),
            None => self.new_glyph(face, key, is_waiting),
        }
    }

    /// The atlas region for `part` of a picture that is drawn at `shrink` texels per pixel.
    pub fn image(
        &mut self,
        picture: &Picture,
        part: [u16; 4],
        shrink: Vec2,
        is_waiting: &mut bool,
    ) -> Option<Region> {
        let halvings = shrink
            .to_array()
            .map(|shrink| shrink.log2().min(14.0) as u8);
        let key = |halvings| Key::Shrunk(picture.id, part, halvings);
        let size = UVec2::new((part[2] - part[0]).into(), (part[3] - part[1]).into());

        if halvings != [0, 0] {
            if let Found::Ready(region) = self.find(key(halvings)) {
                return Some(region);
            }

            let pixels = picture.pixels.clone();
            let make = move || {
                Some(Bitmap::plain(Arc::new(shrink_part(
                    &pixels, part, halvings,
                ))))
            };
            if size.element_product() <= MAX_INLINE_MIP_TEXELS {
                return self.place(key(halvings), make());
            }
            self.start(key(halvings), make);
            *is_waiting = true;

            // Fall back on a neighbouring mip level, which an image that is changing size likely has.
            for step in [[1, 1], [-1, -1], [1, 0], [0, 1], [-1, 0], [0, -1]] {
                let near = [0, 1].map(|axis| halvings[axis].wrapping_add_signed(step[axis]));
                if let Found::Ready(region) = self.find(key(near)) {
                    return Some(region);
                }
            }
        }

        let mut region = match self.find(Key::Whole(picture.id)) {
            Found::Ready(region) => region,
            // A photograph that is only ever drawn small is never uploaded at its full size.
            _ if halvings != [0, 0] && size == picture.pixels.dimensions().into() => return None,
            _ => self.place(
                Key::Whole(picture.id),
                Some(Bitmap::plain(picture.pixels.clone())),
            )?,
        };

        let [left, top, ..] = region.texels;
        region.texels = [left + part[0], top + part[1], left + part[2], top + part[3]];
        Some(region)
    }

    /// Adds the bitmaps that jobs have finished to the atlas, and returns whether there were any.
    pub fn collect(&mut self, waits: bool) -> bool {
        let mut has_any = false;

        while let Some((key, bitmap)) = self.bitmap_jobs.take(waits) {
            self.awaited.remove(&key);
            self.place(key, bitmap.flatten());
            has_any = true;
        }
        has_any
    }

    /// Whether the atlas is over budget. The limit rises to twice what the last sweep kept, or a screen
    /// over budget would sweep every frame.
    pub fn needs_sweep(&self) -> bool {
        self.atlas.page_count() > PAGE_BUDGET.max(2 * self.kept.0)
            || self.atlas.large_bytes() > LARGE_BYTES_BUDGET.max(2 * self.kept.1)
    }

    pub fn begin_sweep(&mut self) {
        (self.atlas, self.retired) = (Rc::default(), std::mem::take(&mut self.placed));
    }

    pub fn end_sweep(&mut self) {
        (self.retired, self.kept) = (
            Placed::default(),
            (self.atlas.page_count(), self.atlas.large_bytes()),
        );
    }

    #[cold]
    fn new_glyph(
        &mut self,
        face: &Arc<Face>,
        key: GlyphKey,
        is_waiting: &mut bool,
    ) -> Option<Glyph> {
        let mut shown = key;

        if !self.has_glyph(face, key) {
            let owned = face.clone();
            self.start(Key::Glyph(key), move || owned.make(key).map(Bitmap::from));
            *is_waiting = true;
            shown = key
                .other_sizes()
                .find(|&other| self.has_glyph(face, other))?;
        }

        let (region, bitmap) = self.placed.get(&Key::Glyph(shown))?.as_ref()?;
        Some(bitmap.as_glyph(*region))
    }

    /// Whether the glyph is in the atlas. A baked glyph is added on the spot.
    fn has_glyph(&mut self, face: &Face, key: GlyphKey) -> bool {
        let Found::Loading = self.find(Key::Glyph(key)) else {
            return true;
        };

        face.baked(key)
            .map(|baked| self.place(Key::Glyph(key), Some(baked.into())))
            .is_some()
    }

    fn find(&mut self, key: Key) -> Found<Region> {
        if let Some(old) = self.retired.remove(&key) {
            self.place(key, old.map(|(_, bitmap)| bitmap));
        }

        match self.placed.get(&key) {
            Some(Some((region, _))) => Found::Ready(*region),
            Some(None) => Found::Missing,
            None => Found::Loading,
        }
    }

    fn start(&mut self, key: Key, make: impl FnOnce() -> Option<Bitmap> + Send + 'static) {
        if self.bitmap_jobs.unfinished() < MOST_JOBS
            && !self.placed.contains_key(&key)
            && self.awaited.insert(key)
        {
            self.bitmap_jobs.start(key, make);
        }
    }

    fn place(&mut self, key: Key, bitmap: Option<Bitmap>) -> Option<Region> {
        let atlas = Rc::make_mut(&mut self.atlas);
        let region = bitmap.as_ref().and_then(|bitmap| match key {
            Key::Glyph(_) => atlas.share(&bitmap.pixels),
            _ => atlas.place_image(&bitmap.pixels),
        });

        self.placed.insert(key, region.zip(bitmap));
        region
    }
}

fn shrink_part(pixels: &RgbaImage, part: [u16; 4], halvings: [u8; 2]) -> RgbaImage {
    let [left, top, right, bottom] = part.map(u32::from);
    let (width, height) = (right - left, bottom - top);

    imageops::thumbnail(
        &*pixels.view(left, top, width, height),
        width.div_ceil(1 << halvings[0]),
        height.div_ceil(1 << halvings[1]),
    )
}
