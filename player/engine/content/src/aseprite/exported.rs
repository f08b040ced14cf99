//! Reading the JSON that Aseprite exports beside a sheet, as a hash or as an array.

use std::fmt;

use glam::UVec2;
use image::{GenericImageView, RgbaImage, imageops};
use serde::de::{MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};
use serde_json_lenient::Value;

use super::{Animation, Direction, assemble, lay_out};
use crate::{Files, GamePath, SheetInfo};

#[derive(Deserialize)]
struct Export {
    #[serde(deserialize_with = "frames_in_order")]
    frames: Vec<Frame>,
    meta: Meta,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Frame {
    frame: Region,
    #[serde(default)]
    rotated: bool,
    /// Where a trimmed frame goes, and the size that it had.
    sprite_source_size: Option<Region>,
    source_size: Option<Region>,
    duration: Option<u32>,
}

#[derive(Clone, Copy, Default, Deserialize)]
#[serde(default)]
struct Region {
    x: u16,
    y: u16,
    w: u16,
    h: u16,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Meta {
    image: String,
    #[serde(default)]
    frame_tags: Vec<Tag>,
}

#[derive(Deserialize)]
struct Tag {
    name: String,
    from: u32,
    to: u32,
    #[serde(default)]
    direction: String,
    /// Aseprite writes the number as a string.
    #[serde(default)]
    repeat: Value,
}

/// A hash's keys are names, so only their order in the file says which frame is which.
fn frames_in_order<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<Frame>, D::Error> {
    struct Frames;

    impl<'de> Visitor<'de> for Frames {
        type Value = Vec<Frame>;

        fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
            f.write_str("a hash or an array of frames")
        }

        fn visit_seq<A: SeqAccess<'de>>(self, mut array: A) -> Result<Self::Value, A::Error> {
            std::iter::from_fn(|| array.next_element().transpose()).collect()
        }

        fn visit_map<A: MapAccess<'de>>(self, mut hash: A) -> Result<Self::Value, A::Error> {
            std::iter::from_fn(|| hash.next_entry::<String, Frame>().transpose())
                .map(|entry| Ok(entry?.1))
                .collect()
        }
    }

    deserializer.deserialize_any(Frames)
}

pub(super) fn read(
    path: &GamePath,
    text: &str,
    files: &Files,
    wants_pixels: bool,
) -> Result<(SheetInfo, RgbaImage), String> {
    let Export { frames, meta } =
        serde_json_lenient::from_str(text).map_err(|error| error.to_string())?;

    if frames.iter().any(|frame| frame.rotated) {
        return Err("rotated frames are not supported".to_owned());
    }

    let sizes = frames
        .iter()
        .map(|frame| frame.source_size.unwrap_or(frame.frame));
    let size = sizes.fold(UVec2::ZERO, |size, own| {
        size.max(UVec2::new(own.w.into(), own.h.into()))
    });
    let durations = frames.iter().map(|frame| frame.duration.unwrap_or(100));
    let animations = meta
        .frame_tags
        .into_iter()
        .map(animation)
        .collect::<Result<_, _>>()?;
    let mut info = lay_out(size, durations.collect(), animations)?;

    // Old versions wrote the whole path on the artist's disk.
    let name = meta.image.rsplit(['/', '\\']).next().unwrap_or_default();
    let source = (path
        .sibling(&meta.image)
        .ok()
        .filter(|image| files.contains(image)))
    .map_or_else(|| path.sibling(name), Ok)
    .map_err(|error| error.to_string())?;
    info.source = Some(source.clone());

    if !wants_pixels {
        return Ok((info, RgbaImage::default()));
    }

    let bytes = files.read(&source).map_err(|error| error.to_string())?;
    let packed = crate::images::decode(&bytes).map_err(|error| format!("{source}: {error}"))?;
    let pixels = assemble(&info, |index, target| {
        let (Region { x, y, w, h }, place) = (
            frames[index].frame,
            frames[index].sprite_source_size.unwrap_or_default(),
        );
        let [x, y, w, h] = [x, y, w, h].map(u32::from);

        if x + w > packed.width() || y + h > packed.height() {
            return Err(format!(
                "frame {index} is outside {source}; export the two again"
            ));
        }
        imageops::replace(
            target,
            &*packed.view(x, y, w, h),
            place.x.into(),
            place.y.into(),
        );
        Ok(())
    })?;

    Ok((info, pixels))
}

fn animation(tag: Tag) -> Result<Animation, String> {
    let passes = tag
        .repeat
        .as_u64()
        .or_else(|| tag.repeat.as_str()?.trim().parse().ok());

    Ok(Animation {
        direction: match &*tag.direction.to_ascii_lowercase() {
            "forward" | "" => Direction::Forward,
            "reverse" => Direction::Reverse,
            "pingpong" => Direction::PingPong,
            "pingpong_reverse" => Direction::PingPongReverse,
            other => {
                return Err(format!(
                    "its tag {:.64} has the unknown direction {other:.40}",
                    tag.name
                ));
            }
        },
        name: tag.name,
        first: tag.from,
        last: tag.to,
        passes: passes.unwrap_or(0).min(u16::MAX.into()) as u32,
    })
}
