//! Images, as handles whose content can be swapped.

use std::collections::HashMap;
use std::io::Cursor;
use std::sync::Arc;

use image::{DynamicImage, ImageDecoder, ImageError, ImageReader, RgbaImage};

use crate::{ContentError, Files, GamePath};

const MAX_SIDE: u32 = 16_384;
const ENDINGS: [&str; 8] = [
    ".png", ".jpg", ".jpeg", ".webp", ".PNG", ".JPG", ".JPEG", ".WEBP",
];

/// Stands for whatever image a name gives now, or none.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ImageHandle(u32);

struct Slot {
    name: Arc<str>,
    /// The file that the name led to.
    path: Option<GamePath>,
    pixels: Option<Arc<RgbaImage>>,
}

#[derive(Default)]
pub struct Images {
    handles: HashMap<Arc<str>, ImageHandle>,
    slots: Vec<Slot>,
    failures: Vec<ContentError>,
}

impl Images {
    /// The handle for an `Image` property's value, loading it the first time. "0" has none.
    pub fn handle(&mut self, name: &Arc<str>, files: &Files) -> Option<ImageHandle> {
        if matches!(&**name, "0" | "") {
            return None;
        }
        if let Some(&handle) = self.handles.get(name) {
            return Some(handle);
        }

        let handle = ImageHandle(self.slots.len() as u32);
        self.handles.insert(name.clone(), handle);
        self.slots.push(Slot {
            name: name.clone(),
            path: None,
            pixels: None,
        });

        self.load(handle, files);
        Some(handle)
    }

    /// Premultiplied sRGB. None while the file is missing or broken.
    pub fn pixels(&self, handle: ImageHandle) -> Option<&Arc<RgbaImage>> {
        self.slots[handle.0 as usize].pixels.as_ref()
    }

    /// Reads again each image whose file is among `changed`, or whose name now leads elsewhere.
    /// Returns whether there was any. A broken file leaves the old picture.
    pub fn reload(&mut self, changed: &[GamePath], files: &Files) -> bool {
        let is_stale = |slot: &Slot| {
            let path = locate(&slot.name, files).ok();
            path != slot.path || path.is_some_and(|path| changed.contains(&path))
        };
        let stale: Vec<_> = (0..self.slots.len())
            .filter(|&index| is_stale(&self.slots[index]))
            .collect();

        for &index in &stale {
            self.load(ImageHandle(index as u32), files);
        }
        !stale.is_empty()
    }

    /// What has failed to load since the last call. Each name fails once.
    pub fn take_failures(&mut self) -> Vec<ContentError> {
        std::mem::take(&mut self.failures)
    }

    fn load(&mut self, handle: ImageHandle, files: &Files) {
        let slot = &mut self.slots[handle.0 as usize];

        let path = locate(&slot.name, files);
        slot.path = path.as_ref().ok().cloned();
        slot.pixels.take_if(|_| path.is_err());

        match path
            .and_then(|path| read_image(path, files))
            .map(premultiply)
        {
            Ok(pixels) => slot.pixels = Some(Arc::new(pixels)),
            Err(failure) => self.failures.push(failure),
        }
    }
}

pub(crate) fn locate(name: &str, files: &Files) -> Result<GamePath, ContentError> {
    if let Some(path) = files.asset_ids.get(name) {
        files.find(path, &[""])
    } else if name.bytes().all(|byte| byte.is_ascii_digit()) {
        files.find(&GamePath::parse(&format!("assets/{name}"))?, &ENDINGS)
    } else {
        files.find(&GamePath::parse(name)?, &[""])
    }
}

pub fn read_image(path: GamePath, files: &Files) -> Result<RgbaImage, ContentError> {
    match decode(&files.read(&path)?) {
        Ok(pixels) => Ok(pixels),
        Err(ImageError::Limits(_)) => Err(ContentError::ImageTooLarge(path)),
        Err(source) => Err(ContentError::Image { path, source }),
    }
}

fn decode(bytes: &[u8]) -> Result<RgbaImage, ImageError> {
    let mut limits = image::Limits::no_limits();
    (limits.max_image_width, limits.max_image_height) = (Some(MAX_SIDE), Some(MAX_SIDE));

    let mut reader = ImageReader::new(Cursor::new(bytes)).with_guessed_format()?;
    reader.limits(limits);

    // Cameras store a photo sideways and say so in its metadata.
    let mut decoder = reader.into_decoder()?;
    let orientation = decoder.orientation()?;
    let mut image = DynamicImage::from_decoder(decoder)?;
    image.apply_orientation(orientation);

    Ok(image.into_rgba8())
}

/// Filtering premultiplied colour keeps a clear texel's hidden colour out of a sprite's rim.
fn premultiply(mut pixels: RgbaImage) -> RgbaImage {
    for image::Rgba([red, green, blue, alpha]) in pixels.pixels_mut() {
        for channel in [red, green, blue] {
            *channel = ((u16::from(*channel) * u16::from(*alpha) + 127) / 255) as u8;
        }
    }
    pixels
}
