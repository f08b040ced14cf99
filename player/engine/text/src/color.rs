//! Colour glyphs, such as emoji, as pictures: from a font's PNG strikes, or from its COLR layers.

use std::io::Cursor;

use image::codecs::png::PngDecoder;
use image::{DynamicImage, RgbaImage, imageops};
use tiny_skia::{
    BlendMode, Color, FillRule, Mask, PathBuilder, Pixmap, PixmapPaint, Point, Shader, SpreadMode,
    Transform,
};
use ttf_parser::colr::{self, CompositeMode, GradientExtend, Paint};
use ttf_parser::{Face, GlyphId, RasterImageFormat, RgbaColor};

use crate::GlyphImage;

/// The limit on paint operations. A font can nest layers endlessly, and each clip or layer is a canvas.
const MOST_STEPS: u32 = 4096;

/// Rasterises a colour glyph. `None` if the glyph has no colours of its own.
pub(crate) fn paint(face: &Face, glyph: GlyphId, texels_per_em: u16) -> Option<GlyphImage> {
    match face.is_color_glyph(glyph) {
        true => paint_layers(face, glyph, f32::from(texels_per_em)),
        false => decode_strike(face, glyph, texels_per_em),
    }
}

fn decode_strike(face: &Face, glyph: GlyphId, texels_per_em: u16) -> Option<GlyphImage> {
    let strike = face
        .glyph_raster_image(glyph, texels_per_em)
        .filter(|strike| strike.format == RasterImageFormat::PNG && strike.pixels_per_em > 0)?;

    let mut limits = image::Limits::default();
    (limits.max_image_width, limits.max_image_height) = (Some(1024), Some(1024));

    let decoder = PngDecoder::with_limits(Cursor::new(strike.data), limits).ok()?;
    let mut texels = DynamicImage::from_decoder(decoder).ok()?.into_rgba8();
    premultiply(&mut texels);

    let scale = (f32::from(texels_per_em) / f32::from(strike.pixels_per_em)).min(1.0);
    let scaled = |length: f32| (length * scale).round();
    let (width, height) = (texels.width() as f32, texels.height() as f32);

    Some(GlyphImage {
        texels: imageops::resize(
            &texels,
            scaled(width).max(1.0) as u32,
            scaled(height).max(1.0) as u32,
            imageops::FilterType::Triangle,
        ),
        corner: (
            scaled(strike.x.into()) as i32,
            -scaled(f32::from(strike.y) + height) as i32,
        ),
        texels_per_em: f32::from(strike.pixels_per_em) * scale,
        fineness: 1,
        is_color: true,
    })
}

/// Premultiplies alpha, so that filtering does not bleed a transparent texel's colour into the edges.
pub fn premultiply(texels: &mut RgbaImage) {
    for image::Rgba([red, green, blue, alpha]) in texels.pixels_mut().filter(|texel| texel[3] < 255)
    {
        for channel in [red, green, blue] {
            *channel = ((u16::from(*channel) * u16::from(*alpha) + 127) / 255) as u8;
        }
    }
}

fn paint_layers(face: &Face, glyph: GlyphId, texels_per_em: f32) -> Option<GlyphImage> {
    let scale = texels_per_em / f32::from(face.units_per_em());
    let advance = (f32::from(face.glyph_hor_advance(glyph)?) * scale)
        .clamp(texels_per_em, 1.5 * texels_per_em);
    let (left, top) = (texels_per_em / 8.0, texels_per_em * 1.125);
    let (width, height) = ((advance + 2.0 * left) as u32, (texels_per_em * 1.5) as u32);

    let mut canvas = Canvas {
        face,
        layers: vec![(Pixmap::new(width, height)?, BlendMode::SourceOver)],
        transforms: vec![Transform::from_row(scale, 0.0, 0.0, -scale, left, top)],
        clips: Vec::new(),
        outline: None,
        steps: 0,
    };
    face.paint_color_glyph(glyph, 0, RgbaColor::new(255, 255, 255, 255), &mut canvas)?;

    Some(GlyphImage {
        texels: RgbaImage::from_raw(width, height, canvas.layers.swap_remove(0).0.take())?,
        corner: (-left as i32, -top as i32),
        texels_per_em,
        fineness: 1,
        is_color: true,
    })
}

/// A painter of COLR glyphs. The first layer and the first transform are never popped.
struct Canvas<'a, 'b> {
    face: &'b Face<'a>,
    layers: Vec<(Pixmap, BlendMode)>,
    transforms: Vec<Transform>,
    clips: Vec<Mask>,
    /// The current path, in texels, for the next fill or clip.
    outline: Option<tiny_skia::Path>,
    steps: u32,
}

impl Canvas<'_, '_> {
    fn transform(&self) -> Transform {
        self.transforms[self.transforms.len() - 1]
    }

    /// Counts one paint operation. Returns the canvas's size, or `None` once past the limit.
    fn take_step(&mut self) -> Option<(u32, u32)> {
        self.steps = self.steps.saturating_add(1);
        let (base, _) = &self.layers[0];

        (self.steps <= MOST_STEPS).then(|| (base.width(), base.height()))
    }

    fn clip_to(&mut self, path: Option<tiny_skia::Path>) -> Option<()> {
        let (width, height) = self.take_step()?;
        let mut mask = Mask::new(width, height)?;

        match (path, self.clips.last()) {
            (Some(path), Some(outer)) => {
                mask = outer.clone();
                mask.intersect_path(&path, FillRule::Winding, true, Transform::identity());
            }
            (Some(path), None) => {
                mask.fill_path(&path, FillRule::Winding, true, Transform::identity())
            }
            (None, _) => {}
        }
        self.clips.push(mask);
        Some(())
    }

    fn fill(&mut self, paint: Paint) -> Option<()> {
        let (width, height) = self.take_step()?;
        let everywhere = tiny_skia::Rect::from_xywh(0.0, 0.0, width as f32, height as f32)
            .map(PathBuilder::from_rect);
        let path = self.outline.take().or(everywhere)?;
        let paint = tiny_skia::Paint {
            shader: self.shader(paint)?,
            ..Default::default()
        };

        self.layers.last_mut()?.0.fill_path(
            &path,
            &paint,
            FillRule::Winding,
            Transform::identity(),
            self.clips.last(),
        );
        Some(())
    }

    fn shader(&self, paint: Paint) -> Option<Shader<'static>> {
        let (coordinates, transform) = (self.face.variation_coordinates(), self.transform());

        match paint {
            Paint::Solid(solid) => Some(Shader::SolidColor(color(solid))),
            Paint::LinearGradient(line) => {
                let (start, end) = (
                    Point::from_xy(line.x0, line.y0),
                    Point::from_xy(line.x1, line.y1),
                );
                tiny_skia::LinearGradient::new(
                    start,
                    end,
                    stops(line.stops(0, coordinates)),
                    spread(line.extend),
                    transform,
                )
            }
            Paint::RadialGradient(rings) => {
                let (start, end) = (
                    Point::from_xy(rings.x0, rings.y0),
                    Point::from_xy(rings.x1, rings.y1),
                );
                tiny_skia::RadialGradient::new(
                    start,
                    end,
                    rings.r1,
                    stops(rings.stops(0, coordinates)),
                    spread(rings.extend),
                    transform,
                )
            }
            // tiny-skia has no sweep gradient, so use the first stop's colour.
            Paint::SweepGradient(sweep) => Some(Shader::SolidColor(color(
                sweep.stops(0, coordinates).next()?.color,
            ))),
        }
    }
}

impl<'a> colr::Painter<'a> for Canvas<'a, '_> {
    fn outline_glyph(&mut self, glyph: GlyphId) {
        let mut pen = Pen::default();

        self.face.outline_glyph(glyph, &mut pen);
        self.outline = pen
            .0
            .finish()
            .and_then(|path| path.transform(self.transform()));
    }

    fn paint(&mut self, paint: Paint<'a>) {
        self.fill(paint);
    }

    fn push_clip(&mut self) {
        let outline = self.outline.take();
        self.clip_to(outline);
    }

    fn push_clip_box(&mut self, edges: colr::ClipBox) {
        let rect = tiny_skia::Rect::from_ltrb(edges.x_min, edges.y_min, edges.x_max, edges.y_max);
        self.clip_to(
            rect.and_then(|rect| PathBuilder::from_rect(rect).transform(self.transform())),
        );
    }

    fn pop_clip(&mut self) {
        self.clips.pop();
    }

    fn push_layer(&mut self, mode: CompositeMode) {
        let layer = self
            .take_step()
            .and_then(|(width, height)| Pixmap::new(width, height));
        self.layers
            .extend(layer.map(|layer| (layer, blend_mode(mode))));
    }

    fn pop_layer(&mut self) {
        if let [.., (below, _), (layer, blend_mode)] = &mut self.layers[..] {
            let paint = PixmapPaint {
                blend_mode: *blend_mode,
                ..PixmapPaint::default()
            };
            below.draw_pixmap(0, 0, layer.as_ref(), &paint, Transform::identity(), None);
            self.layers.pop();
        }
    }

    fn push_transform(&mut self, by: ttf_parser::Transform) {
        self.transforms.push(
            self.transform()
                .pre_concat(Transform::from_row(by.a, by.b, by.c, by.d, by.e, by.f)),
        );
    }

    fn pop_transform(&mut self) {
        self.transforms.truncate((self.transforms.len() - 1).max(1));
    }
}

#[derive(Default)]
pub(crate) struct Pen(pub PathBuilder);

impl ttf_parser::OutlineBuilder for Pen {
    fn move_to(&mut self, x: f32, y: f32) {
        self.0.move_to(x, y);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.0.line_to(x, y);
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        self.0.quad_to(x1, y1, x, y);
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        self.0.cubic_to(x1, y1, x2, y2, x, y);
    }

    fn close(&mut self) {
        self.0.close();
    }
}

fn color(color: RgbaColor) -> Color {
    Color::from_rgba8(color.red, color.green, color.blue, color.alpha)
}

fn stops(stops: impl Iterator<Item = colr::ColorStop>) -> Vec<tiny_skia::GradientStop> {
    let mut stops: Vec<_> = stops.collect();

    stops.sort_by(|a, b| a.stop_offset.total_cmp(&b.stop_offset));
    stops
        .iter()
        .map(|stop| tiny_skia::GradientStop::new(stop.stop_offset, color(stop.color)))
        .collect()
}

fn spread(extend: GradientExtend) -> SpreadMode {
    match extend {
        GradientExtend::Pad => SpreadMode::Pad,
        GradientExtend::Repeat => SpreadMode::Repeat,
        GradientExtend::Reflect => SpreadMode::Reflect,
    }
}

fn blend_mode(mode: CompositeMode) -> BlendMode {
    macro_rules! by_name {
        ($($name:ident)*) => {
            match mode { $(CompositeMode::$name => BlendMode::$name,)* }
        };
    }

    by_name!(Clear Source Destination SourceOver DestinationOver SourceIn DestinationIn SourceOut DestinationOut
        SourceAtop DestinationAtop Xor Plus Screen Overlay Darken Lighten ColorDodge ColorBurn HardLight SoftLight
        Difference Exclusion Multiply Hue Saturation Color Luminosity)
}
