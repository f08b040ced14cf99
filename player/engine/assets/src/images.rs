//! The game's images, by the names that nodes give them, decoded off the frame's thread.

use std::sync::Arc;

use glam::{UVec2, Vec2};
use image::RgbaImage;
use marquee_content::{Files, GamePath, SheetInfo, read_sheet};
use marquee_world::Rect;
use rustc_hash::FxHashMap;

use crate::{Found, JobQueue, Jobs, built_in};

/// The cache's budget in bytes. Over it, images that are not on screen are evicted.
const BUDGET: usize = 256 << 20;

/// An image of up to this many pixels is always kept whole.
const SMALL_IMAGE: u32 = 512 * 512;

/// One decoded version of an image file.
#[derive(Clone)]
pub struct Picture {
    pub id: u64,
    /// Premultiplied sRGB. There are fewer than `size` if the image has only been drawn small.
    pub pixels: Arc<RgbaImage>,
    /// The file's own size.
    pub size: UVec2,
    /// The sprite sheet's columns and rows, from the manifest or an Aseprite file.
    pub sheet: Vec2,
}

impl Picture {
    fn is_reduced(&self) -> bool {
        UVec2::from(self.pixels.dimensions()) != self.size
    }

    fn is_sharp_at(&self, detail: Detail) -> bool {
        !self.is_reduced()
            || UVec2::from(self.pixels.dimensions())
                .as_vec2()
                .cmpge(detail.pixels(self.size))
                .all()
    }
}

/// How many of an image's pixels are needed: at least this `size`, and at least this `share` of its own.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Detail {
    pub size: Vec2,
    pub share: Vec2,
}

impl Detail {
    pub const FULL: Self = Self {
        size: Vec2::ZERO,
        share: Vec2::ONE,
    };

    fn pixels(self, of: UVec2) -> Vec2 {
        self.size.max(self.share * of.as_vec2())
    }

    fn or(self, other: Self, factor: f32) -> Self {
        Self {
            size: self.size.max(other.size * factor),
            share: self.share.max(other.share * factor),
        }
    }
}

/// An image's pixels, its file's size and any frames that it has, or a warning.
type Decoded = Result<(RgbaImage, UVec2, Option<SheetInfo>), String>;

#[derive(Default)]
struct Slot {
    path: Option<GamePath>,
    picture: Option<Picture>,
    /// How an Aseprite file is laid out.
    frames: Option<SheetInfo>,
    /// The id of the picture that is being decoded for this slot.
    awaited: Option<u64>,
    /// What the image is decoded for.
    detail: Detail,
    is_used: bool,
}

pub struct Images {
    files: Arc<Files>,
    slots: FxHashMap<Arc<str>, Slot>,
    decoding: JobQueue<(Arc<str>, u64), Decoded>,
    count: u64,
    bytes: usize,
    /// The bytes left after the last sweep that was over budget.
    bytes_kept: usize,
    /// A picture that may be on screen has been replaced.
    has_swapped: bool,
    /// [`Self::preload`] has collected images that a view may be waiting for.
    has_news: bool,
    pub warnings: Vec<String>,
}

impl Images {
    pub fn new(jobs: Jobs) -> Self {
        Self {
            files: Arc::default(),
            slots: FxHashMap::default(),
            decoding: JobQueue::new(jobs),
            count: 0,
            bytes: 0,
            bytes_kept: 0,
            has_swapped: false,
            has_news: false,
            warnings: Vec::new(),
        }
    }

    /// Looks up an `Image` property's value, and starts loading it if need be. A bad name warns once.
    pub fn find(&mut self, name: &Arc<str>) -> Found<Picture> {
        match self.find_for(name, Detail::FULL) {
            Found::Ready(picture) if picture.is_reduced() && self.is_loading(name) => {
                Found::Loading
            }
            found => found,
        }
    }

    /// As [`Self::find`], for drawing that needs only so much detail. A large image is kept no larger
    /// than it needs to be, and is decoded again if it is later drawn larger.
    pub fn find_for(&mut self, name: &Arc<str>, detail: Detail) -> Found<Picture> {
        if is_blank(name) {
            return Found::Missing;
        }

        let is_new = !self.slots.contains_key(name);
        let slot = self.slots.entry(name.clone()).or_default();
        let is_blurred = match &slot.picture {
            Some(picture) => !picture.is_sharp_at(detail),
            None => slot.awaited.is_some(),
        };
        if is_new || is_blurred && slot.detail.or(detail, 1.0) != slot.detail {
            // An image that has grown once is likely to grow again.
            slot.detail = slot.detail.or(detail, if is_new { 1.0 } else { 4.0 });
            self.load(name);
        }

        let slot = self.slots.entry(name.clone()).or_default();
        slot.is_used = true;
        match (&slot.picture, slot.awaited) {
            (Some(picture), _) => Found::Ready(picture.clone()),
            (None, Some(_)) => Found::Loading,
            (None, None) => Found::Missing,
        }
    }

    /// Starts decoding an image whole, and returns whether that has finished.
    pub fn preload(&mut self, name: &Arc<str>, waits: bool) -> bool {
        self.find(name);
        self.has_news = self.collect(waits);
        !self.is_loading(name)
    }

    /// The nine-slice borders that an image has wherever it is used. Zero for most.
    pub fn slices(&self, name: &str) -> Rect {
        if let Some(width) = built_in::border(name).map(f32::from) {
            return Rect::new(width, width, width, width);
        }

        let path = (!self.files.slices.is_empty())
            .then(|| self.files.locate(name).ok())
            .flatten();
        path.and_then(|path| self.files.slices.get(&path).copied())
            .unwrap_or(Rect::ZERO)
    }

    pub fn is_loading(&self, name: &str) -> bool {
        self.slots
            .get(name)
            .is_some_and(|slot| slot.awaited.is_some())
    }

    /// Warns once if a name leads to no file, even where nothing is painted with it.
    pub fn check(&mut self, name: &Arc<str>) {
        if !is_blank(name) && !self.slots.contains_key(name) && self.files.locate(name).is_err() {
            self.load(name);
        }
    }

    /// Reloads each image whose file has changed, or whose name now resolves to another file. The old
    /// picture shows meanwhile, and stays if the new file is broken.
    pub fn reload(&mut self, files: &Arc<Files>, changed: &[GamePath]) {
        self.has_swapped |= self.files.slices != files.slices;
        self.files = files.clone();

        let mut stale = Vec::new();

        for (name, slot) in &mut self.slots {
            let path = files.locate(name).ok();
            let sheet = slot
                .frames
                .as_ref()
                .map_or_else(|| sheet_of(path.as_ref(), files), |frames| frames.grid);
            let has_new_source =
                slot.frames.as_ref().is_some_and(|frames| {
                    frames.source.iter().any(|source| changed.contains(source))
                }) || slot.picture.is_none() && path.as_ref().is_some_and(GamePath::is_aseprite);
            let needs_cells =
                sheet != Vec2::ZERO && slot.picture.as_ref().is_some_and(Picture::is_reduced);
            if let Some(picture) = &mut slot.picture {
                self.has_swapped |= std::mem::replace(&mut picture.sheet, sheet) != sheet;
            }
            if needs_cells
                || has_new_source
                || path != slot.path
                || path.is_some_and(|path| changed.contains(&path))
            {
                stale.push(name.clone());
            }
        }

        for name in stale {
            self.load(&name);
            self.has_swapped = true;
        }
    }

    /// Stores the images that jobs have decoded, and returns whether any job had finished.
    pub fn collect(&mut self, waits: bool) -> bool {
        let mut has_any = std::mem::take(&mut self.has_news);

        while let Some(((name, id), decoded)) = self.decoding.take(waits) {
            let Some(slot) = self
                .slots
                .get_mut(&name)
                .filter(|slot| slot.awaited == Some(id))
            else {
                continue;
            };

            (slot.awaited, has_any) = (None, true);
            match decoded.unwrap_or_else(|| Err(format!("{name} cannot be decoded"))) {
                Ok((pixels, size, frames)) => {
                    self.bytes += pixels.len();
                    let picture = Picture {
                        id,
                        size,
                        pixels: Arc::new(pixels),
                        sheet: frames.as_ref().map_or_else(
                            || sheet_of(slot.path.as_ref(), &self.files),
                            |frames| frames.grid,
                        ),
                    };
                    slot.frames = frames;
                    self.has_swapped |= slot.picture.replace(picture).is_some();
                }
                Err(warning) => self.warnings.push(warning),
            }
        }
        has_any
    }

    pub fn needs_sweep(&self) -> bool {
        self.has_swapped || self.is_over_budget()
    }

    /// Marks every image unused. The caller then repaints the screen, which marks those still in use.
    pub fn begin_sweep(&mut self) {
        self.slots
            .values_mut()
            .for_each(|slot| slot.is_used = false);
        self.has_swapped = false;
    }

    pub fn end_sweep(&mut self) {
        let is_over_budget = self.is_over_budget();
        self.slots
            .retain(|_, slot| slot.is_used || slot.picture.is_none() || !is_over_budget);

        let pictures = self.slots.values().filter_map(|slot| slot.picture.as_ref());
        self.bytes = pictures.map(|picture| picture.pixels.len()).sum();
        if is_over_budget {
            self.bytes_kept = self.bytes;
        }
    }

    /// The limit rises to twice what the last sweep kept, or a heavy screen would sweep every frame.
    fn is_over_budget(&self) -> bool {
        self.bytes > BUDGET.max(2 * self.bytes_kept)
    }

    fn load(&mut self, name: &Arc<str>) {
        let slot = self.slots.entry(name.clone()).or_default();
        if Files::is_built_in(name) {
            let name = name.clone();
            self.count += 1;
            slot.awaited = Some(self.count);

            return self.decoding.start((name.clone(), self.count), move || {
                let pixels =
                    built_in::draw(&name).ok_or(format!("there is no built-in image {name}"))?;
                let size = pixels.dimensions().into();
                Ok((pixels, size, None))
            });
        }

        let path = match self.files.locate(name) {
            Ok(path) => path,
            Err(error) => {
                *slot = Slot {
                    detail: slot.detail,
                    ..Slot::default()
                };
                return self.warnings.push(error.to_string());
            }
        };

        self.count += 1;
        (slot.path, slot.awaited) = (Some(path.clone()), Some(self.count));

        let file = if path.is_aseprite() {
            self.files.clone()
        } else {
            Arc::new(self.files.only(&path))
        };
        let detail = if self.files.sheets.contains_key(&path) || path.is_aseprite() {
            Detail::FULL
        } else {
            slot.detail
        };
        self.decoding.start((name.clone(), self.count), move || {
            let (mut pixels, frames) =
                read_sheet(path, &file).map_err(|error| error.to_string())?;
            marquee_text::premultiply(&mut pixels);
            let size = pixels.dimensions().into();
            Ok((reduce(pixels, detail), size, frames))
        });
    }
}

/// Halves a large image for as long as it would still cover `detail`.
fn reduce(pixels: RgbaImage, detail: Detail) -> RgbaImage {
    let size = UVec2::from(pixels.dimensions());
    let halvings = (size.as_vec2() / detail.pixels(size).max(Vec2::ONE))
        .min_element()
        .log2() as u32;
    if halvings == 0 || size.element_product() <= SMALL_IMAGE {
        return pixels;
    }

    let [width, height] = size.to_array().map(|side| side.div_ceil(1 << halvings));
    image::imageops::thumbnail(&pixels, width, height)
}

/// Whether a name stands for no image.
pub fn is_blank(name: &str) -> bool {
    matches!(name, "0" | "")
}

fn sheet_of(path: Option<&GamePath>, files: &Files) -> Vec2 {
    path.and_then(|path| files.sheets.get(path))
        .copied()
        .unwrap_or_default()
}
