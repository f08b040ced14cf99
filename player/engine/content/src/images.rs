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
            pixels: None,
        });

        self.load(handle, files);
        Some(handle)
    }

    /// Premultiplied sRGB. None while the file is missing or broken.
    pub fn pixels(&self, handle: ImageHandle) -> Option<&Arc<RgbaImage>> {
        self.slots[handle.0 as usize].pixels.as_ref()
    }

    /// Reads `path` again for each handle that stands for it, and returns those handles.
    pub fn reload(&mut self, path: &GamePath, files: &Files) -> Vec<ImageHandle> {
        let handles: Vec<_> = (self.slots.iter().zip(0..))
            .filter(|(slot, _)| locate(&slot.name, files).is_ok_and(|found| found == *path))
            .map(|(_, index)| ImageHandle(index))
            .collect();

        for &handle in &handles {
            self.load(handle, files);
        }

        handles
    }

    /// What has failed to load since the last call. Each name fails once.
    pub fn take_failures(&mut self) -> Vec<ContentError> {
        std::mem::take(&mut self.failures)
    }

    fn load(&mut self, handle: ImageHandle, files: &Files) {
        let slot = &mut self.slots[handle.0 as usize];

        match locate(&slot.name, files).and_then(|path| read_image(path, files)) {
            Ok(pixels) => slot.pixels = Some(Arc::new(pixels)),
            Err(failure) => self.failures.push(failure),
        }
    }
}

fn locate(name: &str, files: &Files) -> Result<GamePath, ContentError> {
    if name.bytes().all(|byte| byte.is_ascii_digit()) {
        files.find(&GamePath::parse(&format!("assets/{name}"))?, &ENDINGS)
    } else {
        files.find(&GamePath::parse(name)?, &[""])
    }
}

fn read_image(path: GamePath, files: &Files) -> Result<RgbaImage, ContentError> {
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

    // Filtering premultiplied colour keeps a clear texel's hidden colour out of a sprite's rim.
    let mut pixels = image.into_rgba8();
    for image::Rgba([red, green, blue, alpha]) in pixels.pixels_mut() {
        for channel in [red, green, blue] {
            *channel = ((u16::from(*channel) * u16::from(*alpha) + 127) / 255) as u8;
        }
    }

    Ok(pixels)
}
