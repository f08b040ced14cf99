//! The game's images, by the names that nodes give them, decoded off the frame's thread.

use std::sync::Arc;

use glam::Vec2;
use image::RgbaImage;
use marquee_content::{Files, GamePath, read_image};
use rustc_hash::FxHashMap;

use crate::{Found, JobQueue, Jobs};

/// The cache's budget in bytes. Over it, images that are not on screen are evicted.
const BUDGET: usize = 256 << 20;

/// One decoded version of an image file.
#[derive(Clone)]
pub struct Picture {
    pub id: u64,
    /// Premultiplied sRGB.
    pub pixels: Arc<RgbaImage>,
    /// The sprite sheet's columns and rows, from the manifest.
    pub sheet: Vec2,
}

#[derive(Default)]
struct Slot {
    path: Option<GamePath>,
    picture: Option<Picture>,
    /// The id of the picture that is being decoded for this slot.
    awaited: Option<u64>,
    is_used: bool,
}

pub struct Images {
    files: Arc<Files>,
    slots: FxHashMap<Arc<str>, Slot>,
    decoding: JobQueue<(Arc<str>, u64), Result<RgbaImage, String>>,
    count: u64,
    bytes: usize,
    /// The bytes left after the last sweep that was over budget.
    bytes_kept: usize,
    /// A picture that may be on screen has been replaced.
    has_swapped: bool,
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
            warnings: Vec::new(),
        }
    }

    /// Looks up an `Image` property's value, and starts loading it if need be. A bad name warns once.
    pub fn find(&mut self, name: &Arc<str>) -> Found<Picture> {
        if is_blank(name) {
            return Found::Missing;
        } else if !self.slots.contains_key(name) {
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

    /// Warns once if a name leads to no file, even where nothing is painted with it.
    pub fn check(&mut self, name: &Arc<str>) {
        if !is_blank(name) && !self.slots.contains_key(name) && self.files.locate(name).is_err() {
            self.load(name);
        }
    }

    /// Reloads each image whose file has changed, or whose name now resolves to another file. The old
    /// picture shows meanwhile, and stays if the new file is broken.
    pub fn reload(&mut self, files: &Arc<Files>, changed: &[GamePath]) {
        self.files = files.clone();

        let mut stale = Vec::new();

        for (name, slot) in &mut self.slots {
            let path = files.locate(name).ok();
            if let Some(picture) = &mut slot.picture {
                let sheet = sheet_of(path.as_ref(), files);
                self.has_swapped |= std::mem::replace(&mut picture.sheet, sheet) != sheet;
            }
            if path != slot.path || path.is_some_and(|path| changed.contains(&path)) {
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
        let mut has_any = false;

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
                Ok(pixels) => {
                    self.bytes += pixels.len();
                    let picture = Picture {
                        id,
                        pixels: Arc::new(pixels),
                        sheet: sheet_of(slot.path.as_ref(), &self.files),
                    };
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
        let path = match self.files.locate(name) {
            Ok(path) => path,
            Err(error) => {
                *slot = Slot::default();
                return self.warnings.push(error.to_string());
            }
        };

        self.count += 1;
        (slot.path, slot.awaited) = (Some(path.clone()), Some(self.count));

        let file = self.files.only(&path);
        self.decoding.start((name.clone(), self.count), move || {
            let mut pixels = read_image(path, &file).map_err(|error| error.to_string())?;
            marquee_text::premultiply(&mut pixels);
            Ok(pixels)
        });
    }
}

fn is_blank(name: &str) -> bool {
    matches!(name, "0" | "")
}

fn sheet_of(path: Option<&GamePath>, files: &Files) -> Vec2 {
    path.and_then(|path| files.sheets.get(path))
        .copied()
        .unwrap_or_default()
}
