//! Fonts for the characters that none of a game's has.
//!
//! A page cannot read the system's fonts, but it can draw with them. It draws each missing character, and the
//! pictures become a font: traced into outlines, or as they are if they have colours.

mod font;
mod trace;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use font::Shape;
use marquee_text::FontFile;

use crate::protocol::Glyph;

/// The size that the page draws at.
const PIXELS_PER_EM: u16 = 96;

/// A font of the plain glyphs and one of the coloured, where there are any.
pub(crate) fn fonts_of(glyphs: Vec<Glyph>) -> impl Iterator<Item = FontFile> {
    let read = |glyph: Glyph| {
        let png = BASE64_STANDARD.decode(&glyph.png).ok()?;
        let picture = marquee_content::decode_image(&png).ok()?;

        let shape = match picture.pixels().any(|pixel| pixel.0[..3] != [0; 3]) {
            true => Shape::Picture {
                png,
                height: picture.height() as i16,
            },
            false => Shape::Outline(trace::contours(&picture)),
        };
        Some((glyph, shape))
    };

    let (coloured, plain): (Vec<_>, Vec<_>) = glyphs
        .into_iter()
        .filter_map(read)
        .partition(|(_, shape)| matches!(shape, Shape::Picture { .. }));
    [plain, coloured]
        .into_iter()
        .filter(|glyphs| !glyphs.is_empty())
        .filter_map(|glyphs| FontFile::parse(font::write(glyphs)))
}

#[cfg(test)]
mod tests {
    use std::io::Cursor;

    use image::{Rgba, RgbaImage};
    use marquee_text::{Shaper, TextStyle};

    use super::*;

    /// A ring half an em wide, that stands on the baseline.
    fn ring(character: char, color: [u8; 3]) -> Glyph {
        let ink = |x: u32, y: u32| (12.0..24.0).contains(&(x as f32 - 23.5).hypot(y as f32 - 23.5));
        let picture = RgbaImage::from_fn(48, 48, |x, y| {
            Rgba([color[0], color[1], color[2], 255 * u8::from(ink(x, y))])
        });

        let mut png = Cursor::new(Vec::new());
        picture.write_to(&mut png, image::ImageFormat::Png).unwrap();
        Glyph {
            character,
            advance: 72.0,
            left: 12,
            top: 48,
            png: BASE64_STANDARD.encode(png.into_inner()),
        }
    }

    #[test]
    fn pictures_become_fonts_that_shape_and_draw() {
        let mut shaper = Shaper::default();
        for (index, font) in fonts_of(vec![
            ring('語', [0; 3]),
            ring('😀', [200, 0, 0]),
            ring('日', [0; 3]),
        ])
        .enumerate()
        {
            shaper.add_font(&index.to_string(), &font);
        }

        let paragraph = shaper.shape(
            "日語😀".into(),
            TextStyle {
                size: 100.0,
                ..TextStyle::default()
            },
        );
        assert!(paragraph.is_complete());
        assert_eq!(paragraph.natural_width(), 225.0);

        for (glyph, is_color) in paragraph
            .glyphs(&paragraph.lines()[0])
            .iter()
            .zip([false, false, true])
        {
            let face = paragraph.face(glyph);
            let image = face.make(face.key(glyph.id, 64.0)).unwrap();

            // The middle is the ring's hole, and its ink is 3/16 of an em to the right.
            let is_inked = |ems: f32| {
                let [x, y] = [0.375 + ems, -0.25].map(|at| (at * image.texels_per_em) as i32);
                let texel = image
                    .texels
                    .get_pixel((x - image.corner.0) as u32, (y - image.corner.1) as u32);
                texel[if is_color { 3 } else { 1 }] > 127
            };
            assert_eq!(
                (image.is_color, is_inked(0.0), is_inked(0.1875)),
                (is_color, false, true)
            );
        }
    }
}
