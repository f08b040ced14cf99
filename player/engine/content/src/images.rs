//! Decoding a game's images.

use std::io::Cursor;

use glam::{UVec2, Vec2Swizzles};
use image::error::{LimitError, LimitErrorKind};
use image::{DynamicImage, ImageDecoder, ImageError, ImageReader, RgbaImage};

use crate::{ContentError, Files, GamePath};

/// Quads address texels in 16 bits. The renderer scales down what is too large for its GPU.
const MAX_SIDE: u32 = 65_535;
const MAX_PIXELS: u64 = 1 << 28;

pub fn read_image(path: GamePath, files: &Files) -> Result<RgbaImage, ContentError> {
    decode(&files.read(&path)?).map_err(|error| explain(path, error))
}

/// An image's width and height as it is shown, from its header alone.
pub fn read_image_size(path: GamePath, files: &Files) -> Result<UVec2, ContentError> {
    let measure = |bytes: &[u8]| {
        let mut decoder = open(bytes)?;
        let size = UVec2::from(decoder.dimensions());

        // EXIF's last four orientations are on their sides.
        Ok(if decoder.orientation()?.to_exif() > 4 {
            size.yx()
        } else {
            size
        })
    };

    measure(&files.read(&path)?).map_err(|error| explain(path, error))
}

fn explain(path: GamePath, error: ImageError) -> ContentError {
    match error {
        ImageError::Limits(_) => ContentError::ImageTooLarge(path),
        source => ContentError::Image { path, source },
    }
}

fn open(bytes: &[u8]) -> Result<impl ImageDecoder, ImageError> {
    let mut limits = image::Limits::no_limits();
    (limits.max_image_width, limits.max_image_height) = (Some(MAX_SIDE), Some(MAX_SIDE));

    let mut reader = ImageReader::new(Cursor::new(bytes)).with_guessed_format()?;
    reader.limits(limits);

    reader.into_decoder()
}

pub(crate) fn decode(bytes: &[u8]) -> Result<RgbaImage, ImageError> {
    let mut decoder = open(bytes)?;
    let (width, height) = decoder.dimensions();
    if u64::from(width) * u64::from(height) > MAX_PIXELS {
        return Err(ImageError::Limits(LimitError::from_kind(
            LimitErrorKind::DimensionError,
        )));
    }

    // Cameras store a photo sideways and say so in its metadata.
    let orientation = decoder.orientation()?;
    let mut image = DynamicImage::from_decoder(decoder)?;
    image.apply_orientation(orientation);

    Ok(image.into_rgba8())
}
