//! Decoding a game's images.

use std::io::Cursor;

use image::{DynamicImage, ImageDecoder, ImageError, ImageReader, RgbaImage};

use crate::{ContentError, Files, GamePath};

const MAX_SIDE: u32 = 16_384;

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

    // Cameras store a photo sideways and say so in its metadata.
    let mut decoder = reader.into_decoder()?;
    let orientation = decoder.orientation()?;
    let mut image = DynamicImage::from_decoder(decoder)?;
    image.apply_orientation(orientation);

    Ok(image.into_rgba8())
}
