//! Decoding a game's images.

use std::io::Cursor;

use image::error::{LimitError, LimitErrorKind};
use image::{DynamicImage, ImageDecoder, ImageError, ImageReader, RgbaImage};

use crate::{ContentError, Files, GamePath};

/// Quads address texels in 16 bits. The renderer scales down what is too large for its GPU.
const MAX_SIDE: u32 = 65_535;
const MAX_PIXELS: u64 = 1 << 28;

pub fn read_image(path: GamePath, files: &Files) -> Result<RgbaImage, ContentError> {
    match decode(&files.read(&path)?) {
        Ok(pixels) => Ok(pixels),
        Err(ImageError::Limits(_)) => Err(ContentError::ImageTooLarge(path)),
        Err(source) => Err(ContentError::Image { path, source }),
    }
}

pub(crate) fn decode(bytes: &[u8]) -> Result<RgbaImage, ImageError> {
    let mut limits = image::Limits::no_limits();
    (limits.max_image_width, limits.max_image_height) = (Some(MAX_SIDE), Some(MAX_SIDE));

    let mut reader = ImageReader::new(Cursor::new(bytes)).with_guessed_format()?;
    reader.limits(limits);

    let mut decoder = reader.into_decoder()?;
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
