//! A glyph's outline as a multi-channel distance field. The build script shares this file.

use fdsm::bezier::scanline::FillRule;
use fdsm::shape::Shape;
use fdsm::transform::Transform;
use image::{Rgba, Rgba32FImage, RgbaImage};
use nalgebra::{Affine2, Matrix3};

/// Red, green and blue hold the distances whose median keeps corners sharp. Alpha holds the true
/// distance, for outlines. Each has a range of its own, since eight bits over an outline's long
/// reach would make large glyphs wobble.
pub struct GlyphField {
    pub texels: RgbaImage,
    /// The top left corner, in texels right of and below the pen.
    pub corner: (i32, i32),
}

impl GlyphField {
    pub const TEXELS_PER_EM: f32 = 48.0;
    /// Red, green and blue run from this many texels outside the edge to as many inside.
    pub const EDGE_REACH: f32 = 3.0;
    /// Alpha runs from this many texels outside the edge to `EDGE_REACH` inside. It is also the
    /// margin round the glyph.
    pub const OUTLINE_REACH: f32 = 12.0;

    /// None for a glyph that draws nothing, such as a space.
    pub(crate) fn generate(face: &ttf_parser::Face, glyph: u16) -> Option<Self> {
        const CORNER_SINE: f64 = 0.05;

        let glyph = ttf_parser::GlyphId(glyph);
        let bounds = face.glyph_bounding_box(glyph)?;
        let mut shape = fdsm_ttf_parser::load_shape_from_face(face, glyph)?;

        let scale = f64::from(Self::TEXELS_PER_EM) / f64::from(face.units_per_em());
        let margin = f64::from(Self::OUTLINE_REACH);
        let left = (f64::from(bounds.x_min) * scale - margin).floor();
        let top = (-f64::from(bounds.y_max) * scale - margin).floor();
        let right = (f64::from(bounds.x_max) * scale + margin).ceil();
        let bottom = (-f64::from(bounds.y_min) * scale + margin).ceil();

        // Fonts have y up, and the field has it down.
        let to_texels = Matrix3::new(scale, 0.0, -left, 0.0, -scale, -top, 0.0, 0.0, 1.0);
        shape.transform(&Affine2::from_matrix_unchecked(to_texels));
        let shape = Shape::edge_coloring_simple(shape, CORNER_SINE, 0).prepare();

        let mut exact = Rgba32FImage::new((right - left) as u32, (bottom - top) as u32);
        fdsm::generate::generate_mtsdf(&shape, 2.0 * margin, &mut exact);
        fdsm::render::correct_sign_mtsdf(&mut exact, &shape, FillRule::Nonzero);

        Some(Self {
            texels: RgbaImage::from_fn(exact.width(), exact.height(), |x, y| {
                Self::quantize(exact[(x, y)])
            }),
            corner: (left as i32, top as i32),
        })
    }

    fn quantize(Rgba(channels): Rgba<f32>) -> Rgba<u8> {
        let [red, green, blue, truth] = channels.map(|c| (c - 0.5) * 2.0 * Self::OUTLINE_REACH);
        let byte = |distance: f32, outside: f32| {
            ((distance + outside) / (outside + Self::EDGE_REACH) * 255.0).round() as u8
        };

        // Away from the edge the three can disagree from one texel to the next, which filtering
        // turns into specks. No corner is there, so the true distance serves.
        let colors = match truth.abs() > 1.5 {
            true => [truth; 3],
            false => [red, green, blue],
        };
        let [red, green, blue] = colors.map(|distance| byte(distance, Self::EDGE_REACH));

        Rgba([red, green, blue, byte(truth, Self::OUTLINE_REACH)])
    }
}
