//! One font at one weight and slant, and the generation of its glyph images.

use std::sync::atomic::{AtomicU32, Ordering};

use image::RgbaImage;
use parley::FontData;
use parley::fontique::Synthesis;

use crate::GlyphImage;
use crate::field::Outline;

/// How much a font with no bold of its own is thickened on each side, in ems.
const SYNTHETIC_BOLD: f64 = 0.018;

/// A distance field that the build script baked.
struct Baked {
    /// The index of the built-in font's file, and the glyph's id.
    key: (usize, u16),
    corner: (i32, i32),
    size: (u32, u32),
    start: usize,
}

static BAKED: &[Baked] = include!(concat!(env!("OUT_DIR"), "/baked.rs"));
static BAKED_TEXELS: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/baked.rgba"));

pub struct Face {
    id: u32,
    font: FontData,
    synthesis: Synthesis,
    /// The index of this face among the built-in font's files, if it is one.
    built_in: Option<usize>,
    has_colors: bool,
}

/// A face's metrics, in ems. A decoration is its top's offset below the baseline, and its thickness.
#[derive(Clone, Copy, Default)]
pub struct FaceMetrics {
    pub ascent: f32,
    pub descent: f32,
    pub underline: (f32, f32),
    pub strikethrough: (f32, f32),
}

/// The cache key of a [`GlyphImage`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct GlyphKey {
    face: u32,
    glyph: u16,
    /// For a distance field, 0, or `FINE` for large text. For a colour glyph, one of `PICTURE_SIZES`.
    texels_per_em: u16,
}

impl GlyphKey {
    const PICTURE_SIZES: [u16; 5] = [16, 32, 64, 128, 256];

    /// Above this size in pixels, a glyph gets a distance field of twice the resolution.
    const FINE: u16 = 96;

    /// The keys of this glyph at every size, to fall back on while this one is being generated.
    pub fn other_sizes(self) -> impl Iterator<Item = Self> {
        let sizes = Self::PICTURE_SIZES.into_iter().rev().chain([Self::FINE, 0]);

        sizes.map(move |texels_per_em| Self {
            texels_per_em,
            ..self
        })
    }
}

impl Face {
    pub(crate) fn new(font: FontData, synthesis: Synthesis, built_in: Option<usize>) -> Self {
        static COUNT: AtomicU32 = AtomicU32::new(0);

        let has_colors = built_in.is_none()
            && ttf_parser::Face::parse(font.data.data(), font.index)
                .is_ok_and(|face| has_colors(&face));
        Self {
            id: COUNT.fetch_add(1, Ordering::Relaxed),
            font,
            synthesis,
            built_in,
            has_colors,
        }
    }

    pub(crate) fn is(&self, font: &FontData, synthesis: Synthesis) -> bool {
        (self.font.data.id(), self.font.index, self.synthesis)
            == (font.data.id(), font.index, synthesis)
    }

    /// The cache key of a glyph that is drawn at `em` physical pixels.
    #[inline]
    pub fn key(&self, glyph: u16, em: f32) -> GlyphKey {
        let large_enough = || {
            GlyphKey::PICTURE_SIZES
                .into_iter()
                .find(|&size| f32::from(size) >= em)
                .unwrap_or(256)
        };

        GlyphKey {
            face: self.id,
            glyph,
            texels_per_em: match self.has_colors {
                true => large_enough(),
                false if em > f32::from(GlyphKey::FINE) => GlyphKey::FINE,
                false => 0,
            },
        }
    }

    /// The glyph's baked image, if it has one. Only the built-in font's commonest glyphs do.
    pub fn baked(&self, key: GlyphKey) -> Option<GlyphImage> {
        let wanted = (self.built_in.filter(|_| key.texels_per_em == 0)?, key.glyph);
        let Baked {
            corner,
            size: (width, height),
            start,
            ..
        } = *BAKED.iter().find(|baked| baked.key == wanted)?;
        let texels = &BAKED_TEXELS[start..][..(width * height * 4) as usize];

        Some(GlyphImage::from_field(
            RgbaImage::from_raw(width, height, texels.to_vec())?,
            corner,
            1,
        ))
    }

    /// Generates a glyph's image, which takes some milliseconds. `None` for a glyph that draws nothing.
    pub fn make(&self, key: GlyphKey) -> Option<GlyphImage> {
        let mut face = ttf_parser::Face::parse(self.font.data.data(), self.font.index).ok()?;
        for (axis, value) in self.synthesis.variation_settings() {
            face.set_variation(ttf_parser::Tag::from_bytes(&axis.to_be_bytes()), *value);
        }

        let picture = self
            .has_colors
            .then(|| crate::color::paint(&face, ttf_parser::GlyphId(key.glyph), key.texels_per_em));
        picture.flatten().or_else(|| {
            let slant = f64::from(self.synthesis.skew().unwrap_or(0.0))
                .to_radians()
                .tan();
            let outline = Outline::load(&face, key.glyph, slant)?.merge_overlaps();

            GlyphImage::generate(
                outline,
                if self.synthesis.embolden() {
                    SYNTHETIC_BOLD
                } else {
                    0.0
                },
                if key.texels_per_em < GlyphKey::FINE {
                    1
                } else {
                    2
                },
            )
        })
    }
}

impl FaceMetrics {
    pub(crate) fn read(file: &[u8], index: u32) -> Option<Self> {
        let face = ttf_parser::Face::parse(file, index).ok()?;
        let ems = |units: i16| f32::from(units) / f32::from(face.units_per_em());
        let rule = |metrics: Option<ttf_parser::LineMetrics>, usual_drop| {
            metrics.map_or((usual_drop, 0.05), |rule| {
                (-ems(rule.position), ems(rule.thickness))
            })
        };

        Some(Self {
            ascent: ems(face.ascender()),
            descent: -ems(face.descender()),
            underline: rule(face.underline_metrics(), 0.1),
            strikethrough: rule(face.strikeout_metrics(), -0.3),
        })
    }
}

pub(crate) fn has_colors(face: &ttf_parser::Face) -> bool {
    let tables = face.tables();

    tables.colr.is_some() || tables.cbdt.is_some() || tables.sbix.is_some()
}

#[cfg(test)]
mod tests {
    use crate::{Shaper, TextStyle};

    #[test]
    fn a_baked_field_equals_one_made_on_demand() {
        for bold in [false, true] {
            let paragraph = Shaper::default().shape(
                "g".into(),
                TextStyle {
                    bold,
                    ..TextStyle::default()
                },
            );
            let glyph = &paragraph.glyphs(&paragraph.lines()[0])[0];
            let face = paragraph.face(glyph);

            let key = face.key(glyph.id, 14.0);
            let (baked, made) = (face.baked(key).unwrap(), face.make(key).unwrap());
            assert_eq!((baked.corner, baked.texels), (made.corner, made.texels));
        }
    }
}
