//! Decoding a game's images.

use std::io::Cursor;

use glam::{UVec2, Vec2, Vec2Swizzles};
use image::codecs::png::PngEncoder;
use image::error::{LimitError, LimitErrorKind};
use image::{
    DynamicImage, ExtendedColorType, ImageDecoder, ImageEncoder, ImageError, ImageReader, RgbaImage,
};

use crate::{Animation, ContentError, Files, GamePath, aseprite};

/// Quads address texels in 16 bits. The renderer scales down what is too large for its GPU.
const MAX_SIDE: u32 = 65_535;
const MAX_PIXELS: u64 = 1 << 28;

/// What is known of an image without decoding it. An Aseprite file's frames are laid out as a sheet.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct SheetInfo {
    pub size: UVec2,
    /// The columns and rows of an Aseprite file's frames, or else of `[sheets]` in the manifest, or zero.
    pub grid: Vec2,
    /// Each frame's seconds.
    pub durations: Vec<f32>,
    pub animations: Vec<Animation>,
    /// The image that an exported sheet's frames are in.
    pub source: Option<GamePath>,
}

pub fn read_sheet_info(path: &GamePath, files: &Files) -> Result<SheetInfo, ContentError> {
    match path.is_aseprite() {
        true => Ok(aseprite::read(path, files, false)?.0),
        false => Ok(SheetInfo {
            size: read_image_size(path.clone(), files)?,
            grid: files.sheets.get(path).copied().unwrap_or_default(),
            ..SheetInfo::default()
        }),
    }
}

/// An image's pixels and, for an Aseprite file, how its frames are laid out.
pub fn read_sheet(
    path: GamePath,
    files: &Files,
) -> Result<(RgbaImage, Option<SheetInfo>), ContentError> {
    match path.is_aseprite() {
        true => aseprite::read(&path, files, true).map(|(info, pixels)| (pixels, Some(info))),
        false => Ok((
            decode(&files.read(&path)?).map_err(|error| explain(path, error))?,
            None,
        )),
    }
}

pub fn read_image(path: GamePath, files: &Files) -> Result<RgbaImage, ContentError> {
    Ok(read_sheet(path, files)?.0)
}

/// An image's width and height as it is shown, from its header alone.
pub fn read_image_size(path: GamePath, files: &Files) -> Result<UVec2, ContentError> {
    if path.is_aseprite() {
        return Ok(read_sheet_info(&path, files)?.size);
    }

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

pub fn decode(bytes: &[u8]) -> Result<RgbaImage, ImageError> {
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

/// The library's own `save` and `write_to` would each link every encoder again.
pub fn encode_png(picture: &RgbaImage) -> Result<Vec<u8>, ImageError> {
    let mut png = Vec::new();

    PngEncoder::new(&mut png).write_image(
        picture,
        picture.width(),
        picture.height(),
        ExtendedColorType::Rgba8,
    )?;
    Ok(png)
}
