//! A game's icon, in the containers that Windows and macOS want. Both hold plain PNG files.

use image::RgbaImage;
use image::imageops::{self, FilterType};
use marquee_session::Game;

use marquee_playthrough::Failure;

/// A square picture.
pub(crate) struct Icon(RgbaImage);

impl Icon {
    pub(crate) fn of(game: &Game) -> Result<Option<Self>, Failure> {
        const LARGEST_SIDE: u32 = 1024;

        let Some(path) = game.manifest().icon.clone() else {
            return Ok(None);
        };

        let mut picture = marquee_content::read_image(path, game.files())?;
        let longest = picture.width().max(picture.height());
        if longest > LARGEST_SIDE {
            let [width, height] = [picture.width(), picture.height()]
                .map(|length| (length * LARGEST_SIDE).div_ceil(longest));
            picture = imageops::thumbnail(&picture, width, height);
        }

        let side = picture.width().max(picture.height());
        let [left, top] =
            [picture.width(), picture.height()].map(|length| i64::from((side - length) / 2));
        let mut square = RgbaImage::new(side, side);
        imageops::replace(&mut square, &picture, left, top);
        Ok(Some(Self(square)))
    }

    pub(crate) fn to_ico(&self) -> Vec<u8> {
        const SIDES: [u32; 5] = [256, 64, 48, 32, 16];

        let mut directory = vec![0, 0, 1, 0, SIDES.len() as u8, 0];
        let mut pictures = Vec::new();

        for side in SIDES {
            let (png, offset) = (self.to_png(side), 6 + 16 * SIDES.len() + pictures.len());

            // The sides, where 256 is written as 0; no palette; one plane; 32 bits a pixel.
            directory.extend([side as u8, side as u8, 0, 0, 1, 0, 32, 0]);
            directory.extend(
                [png.len(), offset]
                    .iter()
                    .flat_map(|&number| (number as u32).to_le_bytes()),
            );
            pictures.extend(png);
        }
        [directory, pictures].concat()
    }

    pub(crate) fn to_icns(&self) -> Vec<u8> {
        let chunk = |kind: &[u8], body: &[u8]| {
            [kind, &(body.len() as u32 + 8).to_be_bytes(), body].concat()
        };
        let pictures = [(b"ic07", 128), (b"ic08", 256), (b"ic09", 512)]
            .map(|(kind, side)| chunk(kind, &self.to_png(side)));

        chunk(b"icns", &pictures.concat())
    }

    /// A small icon is pixel art more often than not, so it is enlarged without blurring.
    pub(crate) fn to_png(&self, side: u32) -> Vec<u8> {
        let filter = if side >= self.0.width() {
            FilterType::Nearest
        } else {
            FilterType::CatmullRom
        };

        marquee_content::encode_png(&imageops::resize(&self.0, side, side, filter))
            .expect("it is in memory")
    }
}
