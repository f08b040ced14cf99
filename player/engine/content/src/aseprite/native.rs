//! Reading an `.aseprite` file.

use aseprite_loader::binary::chunks::layer::LayerType;
use aseprite_loader::binary::chunks::tags::AnimationDirection;
use aseprite_loader::binary::file::parse_file;
use aseprite_loader::loader::{AsepriteFile, LayerSelection};
use glam::UVec2;
use image::RgbaImage;

use super::{Animation, Direction, MAX_PIXELS, assemble, lay_out};
use crate::SheetInfo;

/// The number in bytes 4 and 5 of every file.
const MAGIC: [u8; 2] = [0xE0, 0xA5];

pub(super) fn read(bytes: &[u8], wants_pixels: bool) -> Result<(SheetInfo, RgbaImage), String> {
    if bytes.get(4..6) != Some(&MAGIC) {
        return Err("it does not start as Aseprite's files do".to_owned());
    }

    // The parser's errors quote the rest of the file, byte by byte.
    let parsed = parse_file(bytes).map_err(|_| "it is damaged, or cut short")?;
    if let Some(layer) = parsed
        .layers
        .iter()
        .find(|layer| layer.layer_type == LayerType::Tilemap)
    {
        return Err(format!(
            "its tilemap layer {:.64} is not supported; convert it to a normal layer",
            layer.name
        ));
    }

    let mut file = AsepriteFile::load(bytes).map_err(|error| error.to_string())?;
    let animations = file.tags.iter().map(|tag| Animation {
        name: tag.name.clone(),
        first: (*tag.range.start()).into(),
        last: (*tag.range.end()).into(),
        direction: match tag.direction {
            AnimationDirection::Reverse => Direction::Reverse,
            AnimationDirection::PingPong => Direction::PingPong,
            AnimationDirection::PingPongReverse => Direction::PingPongReverse,
            AnimationDirection::Forward | AnimationDirection::Unknown(_) => Direction::Forward,
        },
        passes: tag.repeat.unwrap_or(0).into(),
    });
    let (width, height) = file.size();
    let durations = file.frames.iter().map(|frame| frame.duration.into());
    let info = lay_out(
        UVec2::new(width.into(), height.into()),
        durations.collect(),
        animations.collect(),
    )?;

    if !wants_pixels {
        return Ok((info, RgbaImage::default()));
    }

    check_cels(&file)?;
    let shown = LayerSelection::Mask(shown_layers(&file));
    let pixels = assemble(&info, |index, frame| {
        // The library draws a cel with its layer's opacity alone, and in the layers' order.
        let cels: Vec<_> = file.file.frames[index]
            .cels
            .iter()
            .flatten()
            .map(|cel| (usize::from(cel.layer_index), cel.opacity, cel.z_index))
            .collect();

        for &(layer, opacity, _) in &cels {
            if let Some((drawn, own)) = file.layers.get_mut(layer).zip(file.file.layers.get(layer))
            {
                drawn.opacity = (u16::from(own.opacity) * u16::from(opacity) / 255) as u8;
            }
        }
        file.frames[index].cels.sort_by_key(|cel| {
            let z_index = cels
                .iter()
                .find(|own| own.0 == cel.layer_index)
                .map_or(0, |own| own.2);
            (cel.layer_index as i64 + i64::from(z_index), z_index)
        });

        file.render_frame(index, frame, &shown)
            .map_err(|error| error.to_string())
    })?;

    Ok((info, pixels))
}

/// The library panics on a cel that it cannot decode, so each is tried first.
fn check_cels(file: &AsepriteFile) -> Result<(), String> {
    let area =
        |index: usize| u64::from(file.images[index].width) * u64::from(file.images[index].height);
    let drawn = file
        .frames
        .iter()
        .flat_map(|frame| &frame.cels)
        .map(|cel| area(cel.image_index));

    if drawn.sum::<u64>() > 4 * MAX_PIXELS {
        return Err("its cels are limited to 268 megapixels in all".to_owned());
    }

    (0..file.images.len()).try_for_each(|index| {
        file.load_image(index, &mut vec![0; 4 * area(index) as usize])
            .map_err(|error| format!("a cel is damaged: {error}"))
    })
}

/// Whether each layer shows: it and the groups round it are visible, and it is not there only for reference.
fn shown_layers(file: &AsepriteFile) -> Vec<bool> {
    const REFERENCE: u16 = 64;
    let mut hidden_from = None;

    let layers = file
        .file
        .layers
        .iter()
        .zip(&file.layers)
        .map(|(chunk, layer)| {
            hidden_from.take_if(|level| chunk.child_level <= *level);
            if hidden_from.is_none() && (!layer.visible || chunk.flags.bits() & REFERENCE != 0) {
                hidden_from = Some(chunk.child_level);
            }
            hidden_from.is_none()
        });
    layers.collect()
}
