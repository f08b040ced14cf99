//! Comparing the rendered window with a game's stored snapshot image.

use std::path::{Path, PathBuf};

use image::{ImageResult, RgbaImage};
use marquee_content::{GamePath, decode_image, encode_png};

/// The difference allowed in any channel of any pixel, since GPUs round differently.
const NOISE: u8 = 2;
/// The larger difference allowed along edges, in at most one pixel in `PIXELS_PER_EDGE_OUTLIER`.
const EDGE_NOISE: u8 = 24;
const PIXELS_PER_EDGE_OUTLIER: usize = 500;

pub(super) fn check(
    game: &Path,
    name: &str,
    actual: &RgbaImage,
    updates: bool,
) -> Result<(), String> {
    let name = GamePath::parse(name).map_err(|error| error.to_string())?;
    let stored = format!("tests/snapshots/{name}.png");
    let rejected = format!("tests/snapshots/{name}.actual.png");

    let difference = match read(&locate(game, &stored)?) {
        Ok(expected) => describe_difference(&expected, actual),
        Err(_) if !game.join(&stored).exists() && !updates => {
            return Err(format!(
                "{stored} does not exist; `player test --update` writes it"
            ));
        }
        Err(error) => Some(format!("it cannot be read ({error})")),
    };

    match difference {
        Some(difference) if !updates => {
            save(game, &rejected, actual)?;
            Err(format!(
                "the window differs from {stored}: {difference}; see {rejected}, and accept it with --update"
            ))
        }
        _ => {
            let _ = std::fs::remove_file(locate(game, &rejected)?);
            difference.map_or(Ok(()), |_| save(game, &stored, actual))
        }
    }
}

fn describe_difference(expected: &RgbaImage, actual: &RgbaImage) -> Option<String> {
    if expected.dimensions() != actual.dimensions() {
        let ((old_width, old_height), (width, height)) =
            (expected.dimensions(), actual.dimensions());
        return Some(format!(
            "that is {old_width}x{old_height}, and the window is {width}x{height}"
        ));
    }

    let gaps = expected.pixels().zip(actual.pixels());
    let gaps =
        gaps.filter_map(|(a, b)| (0..3).map(|channel| a[channel].abs_diff(b[channel])).max());
    let gaps: Vec<_> = gaps.filter(|&gap| gap > NOISE).collect();

    let is_noise = gaps.len() <= actual.pixels().len() / PIXELS_PER_EDGE_OUTLIER
        && gaps.iter().all(|&gap| gap <= EDGE_NOISE);
    (!is_noise).then(|| format!("{} pixels are not the same", gaps.len()))
}

fn read(file: &Path) -> ImageResult<RgbaImage> {
    decode_image(&std::fs::read(file)?)
}

fn save(game: &Path, path: &str, picture: &RgbaImage) -> Result<(), String> {
    let file = locate(game, path)?;
    let write = || -> ImageResult<()> {
        std::fs::create_dir_all(file.parent().unwrap_or(game))?;
        Ok(std::fs::write(&file, encode_png(picture)?)?)
    };

    write().map_err(|error| format!("cannot write {path}: {error}"))
}

/// Resolves a snapshot's path. Symlinks are refused, since one could lead a write out
/// of the game's folder.
fn locate(game: &Path, path: &str) -> Result<PathBuf, String> {
    let mut file = game.to_owned();

    for name in path.split('/') {
        file.push(name);
        if file.is_symlink() {
            return Err(format!(
                "{path} goes through a link, which a snapshot may not"
            ));
        }
    }

    Ok(file)
}
