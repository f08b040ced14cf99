//! The built-in font: Inter, in four faces.

use std::sync::LazyLock;

use image::RgbaImage;

use crate::GlyphField;

static FILES: [&[u8]; 4] = [
    include_bytes!("../fonts/Inter-Regular.otf"),
    include_bytes!("../fonts/Inter-Bold.otf"),
    include_bytes!("../fonts/Inter-Italic.otf"),
    include_bytes!("../fonts/Inter-BoldItalic.otf"),
];

static OUTLINES: LazyLock<[ttf_parser::Face<'static>; 4]> = LazyLock::new(|| {
    FILES.map(|file| ttf_parser::Face::parse(file, 0).expect("the built-in font is valid"))
});

/// A field that the build script made.
struct Baked {
    key: (u8, u16),
    corner: (i32, i32),
    size: (u32, u32),
    start: usize,
}

static BAKED: &[Baked] = include!(concat!(env!("OUT_DIR"), "/baked.rs"));
static BAKED_TEXELS: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/baked.rgba"));

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Face {
    Regular,
    Bold,
    Italic,
    BoldItalic,
}

/// In ems. A rule is its top edge below the baseline, and its thickness.
pub struct FaceMetrics {
    pub ascent: f32,
    pub descent: f32,
    pub underline: (f32, f32),
    pub strikethrough: (f32, f32),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct GlyphKey {
    pub(crate) face: Face,
    pub(crate) id: u16,
}

impl Face {
    pub(crate) const ALL: [Self; 4] = [Self::Regular, Self::Bold, Self::Italic, Self::BoldItalic];

    pub fn new(bold: bool, italic: bool) -> Self {
        Self::ALL[usize::from(bold) + 2 * usize::from(italic)]
    }

    pub(crate) fn file(self) -> &'static [u8] {
        FILES[self as usize]
    }

    pub fn metrics(self) -> FaceMetrics {
        let outlines = &OUTLINES[self as usize];
        let ems = |units: i16| f32::from(units) / f32::from(outlines.units_per_em());
        let rule = |metrics: Option<ttf_parser::LineMetrics>| {
            metrics.map_or((0.0, 0.0), |rule| {
                (-ems(rule.position), ems(rule.thickness))
            })
        };

        FaceMetrics {
            ascent: ems(outlines.ascender()),
            descent: -ems(outlines.descender()),
            underline: rule(outlines.underline_metrics()),
            strikethrough: rule(outlines.strikeout_metrics()),
        }
    }
}

impl GlyphKey {
    /// None for a glyph that draws nothing. One that was not baked takes some milliseconds.
    pub fn field(self) -> Option<GlyphField> {
        let Some(baked) = BAKED.iter().find(|b| b.key == (self.face as u8, self.id)) else {
            return GlyphField::generate(&OUTLINES[self.face as usize], self.id);
        };

        let (width, height) = baked.size;
        let texels = &BAKED_TEXELS[baked.start..][..(width * height * 4) as usize];

        Some(GlyphField {
            texels: RgbaImage::from_raw(width, height, texels.to_vec())?,
            corner: baked.corner,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_baked_field_equals_one_made_on_demand() {
        for face in [Face::Regular, Face::Bold] {
            let outlines = &OUTLINES[face as usize];
            let id = outlines.glyph_index('g').unwrap().0;
            assert!(BAKED.iter().any(|baked| baked.key == (face as u8, id)));

            let baked = GlyphKey { face, id }.field().unwrap();
            let made = GlyphField::generate(outlines, id).unwrap();
            assert_eq!((baked.corner, baked.texels), (made.corner, made.texels));
        }
    }
}
