//! Aseprite's files, and the JSON that it exports. Either becomes a plain sheet with one cell for each frame.

mod exported;
mod native;

use glam::UVec2;
use image::RgbaImage;

use crate::{ContentError, Files, GamePath, SheetInfo};

const MAX_PIXELS: u64 = 1 << 26;
const MAX_FRAMES: usize = 4096;

/// Frames go in one row for as long as that is no wider than this, which every GPU can hold.
const WIDEST_ROW: u32 = 2048;

/// A tag: some frames, and how they are played.
#[derive(Clone, Debug, PartialEq)]
pub struct Animation {
    pub name: String,
    pub first: u32,
    pub last: u32,
    pub direction: Direction,
    /// How many passes it makes through its frames. 0 is for ever.
    pub passes: u32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Direction {
    Forward,
    Reverse,
    PingPong,
    PingPongReverse,
}

#[derive(Clone, Copy)]
pub struct Moment {
    pub frame: u32,
    /// Until the next frame.
    pub seconds_left: f64,
    pub has_ended: bool,
}

/// The pixels are left empty unless they are wanted.
pub(crate) fn read(
    path: &GamePath,
    files: &Files,
    wants_pixels: bool,
) -> Result<(SheetInfo, RgbaImage), ContentError> {
    let outcome = match path.ends_in(&["json"]) {
        true => exported::read(path, &files.read_text(path)?, files, wants_pixels),
        false => {
            let bytes = files.read(path)?;
            std::panic::catch_unwind(|| native::read(&bytes, wants_pixels))
                .unwrap_or_else(|_| Err("it is damaged".to_owned()))
        }
    };

    outcome.map_err(|cause| ContentError::Sheet {
        path: path.clone(),
        cause,
    })
}

/// Lays out frames of one size, each lasting so many milliseconds.
fn lay_out(
    frame: UVec2,
    milliseconds: Vec<u32>,
    animations: Vec<Animation>,
) -> Result<SheetInfo, String> {
    let count = milliseconds.len();

    if count == 0 || frame.min_element() == 0 {
        return Err("it has no frames".to_owned());
    } else if let Some(tag) = animations
        .iter()
        .find(|tag| tag.first > tag.last || tag.last as usize >= count)
    {
        return Err(format!(
            "its tag {:.64} runs from frame {} to {}, and it has {count}",
            tag.name, tag.first, tag.last
        ));
    }

    let columns = (WIDEST_ROW / frame.x).clamp(1, count as u32);
    let grid = UVec2::new(columns, (count as u32).div_ceil(columns));
    let [width, height] = [0, 1].map(|axis| u64::from(grid[axis]) * u64::from(frame[axis]));

    if count > MAX_FRAMES || width.max(height) > 65_535 || width * height > MAX_PIXELS {
        return Err("a sheet is limited to 4,096 frames, and 67 megapixels in all".to_owned());
    }

    Ok(SheetInfo {
        size: grid * frame,
        grid: grid.as_vec2(),
        durations: milliseconds
            .into_iter()
            .map(|length| length.max(1) as f32 / 1000.0)
            .collect(),
        animations,
        source: None,
    })
}

/// Makes the sheet from each frame's pixels.
fn assemble(
    info: &SheetInfo,
    mut draw: impl FnMut(usize, &mut RgbaImage) -> Result<(), String>,
) -> Result<RgbaImage, String> {
    let (grid, mut sheet) = (
        info.grid.as_uvec2(),
        RgbaImage::new(info.size.x, info.size.y),
    );
    let size = info.size / grid;

    for index in 0..info.durations.len() {
        let mut frame = RgbaImage::new(size.x, size.y);
        let corner = UVec2::new(index as u32 % grid.x, index as u32 / grid.x) * size;

        draw(index, &mut frame)?;
        image::imageops::replace(&mut sheet, &frame, corner.x.into(), corner.y.into());
    }

    Ok(sheet)
}

impl SheetInfo {
    /// The frame that follows `frame`, and its seconds, if the animation simply loops forwards.
    #[inline]
    pub fn next_in_loop(&self, animation: &Animation, frame: u32) -> Option<(u32, f64)> {
        let next = if frame < animation.last {
            frame + 1
        } else {
            animation.first
        };

        (animation.direction == Direction::Forward && animation.passes == 0)
            .then(|| (next, f64::from(self.durations[next as usize])))
    }

    /// Where an animation is after so many seconds.
    pub fn frame_at(&self, animation: &Animation, seconds: f64) -> Moment {
        let &Animation {
            first,
            last,
            direction,
            passes,
            ..
        } = animation;
        let bounces =
            matches!(direction, Direction::PingPong | Direction::PingPongReverse) && first < last;
        let starts_backwards = matches!(direction, Direction::Reverse | Direction::PingPongReverse);

        // A pass that turns back does not repeat the frame that it turns on.
        let frames_of = |pass: u32| {
            let is_backwards = starts_backwards != (bounces && pass % 2 == 1);
            (u32::from(bounces && pass > 0)..=last - first).map(move |step| {
                if is_backwards {
                    last - step
                } else {
                    first + step
                }
            })
        };
        let duration = |frame: u32| f64::from(self.durations[frame as usize]);
        let length_of = |pass| frames_of(pass).map(duration).sum::<f64>();

        // Game time is a sum of steps, and can fall just short of a frame's start.
        let (mut left, mut pass) = (seconds + 1e-6, 0.0);
        if left >= length_of(0) {
            let (odd, even) = (length_of(1), length_of(2));
            let pairs = ((left - length_of(0)) / (odd + even)).floor();

            (left, pass) = (
                left - length_of(0) - pairs * (odd + even),
                1.0 + 2.0 * pairs,
            );
            if left >= odd {
                (left, pass) = (left - odd, pass + 1.0);
            }
        }

        if passes > 0 && pass >= f64::from(passes) {
            return Moment {
                frame: frames_of(passes - 1).next_back().unwrap_or(last),
                seconds_left: 0.0,
                has_ended: true,
            };
        }

        let alike = if pass == 0.0 {
            0
        } else {
            2 - (pass % 2.0) as u32
        };
        let current = frames_of(alike).find(|&frame| {
            left -= duration(frame);
            left < 0.0
        });
        Moment {
            frame: current.or(frames_of(alike).next_back()).unwrap_or(last),
            seconds_left: -left,
            has_ended: false,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The frames that a tag over frames 1 to 3 shows, a tenth of a second apart, until it ends.
    fn played(direction: Direction, passes: u32) -> Vec<u32> {
        let tag = Animation {
            name: String::new(),
            first: 1,
            last: 3,
            direction,
            passes,
        };
        let sheet = lay_out(UVec2::ONE, vec![100; 5], vec![tag.clone()]).unwrap();
        let frames = (0..10).map(|step| sheet.frame_at(&tag, f64::from(step) * 0.1 + 0.05));

        frames
            .take_while(|moment| !moment.has_ended)
            .map(|moment| moment.frame)
            .collect()
    }

    #[test]
    fn a_tag_plays_in_its_direction_for_as_many_passes_as_it_repeats() {
        assert_eq!(played(Direction::Forward, 2), [1, 2, 3, 1, 2, 3]);
        assert_eq!(played(Direction::Reverse, 1), [3, 2, 1]);
        assert_eq!(played(Direction::PingPong, 1), [1, 2, 3]);
        assert_eq!(played(Direction::PingPong, 2), [1, 2, 3, 2, 1]);
        assert_eq!(played(Direction::PingPongReverse, 3), [3, 2, 1, 2, 3, 2, 1]);
        assert_eq!(
            played(Direction::PingPong, 0),
            [1, 2, 3, 2, 1, 2, 3, 2, 1, 2]
        );
    }
}
