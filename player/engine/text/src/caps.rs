//! Pictures of keys and pad buttons, for prompts.

use image::RgbaImage;
use tiny_skia::{
    Color, FillRule, LineJoin, Paint, Path, PathBuilder, Pixmap, Rect, Stroke, Transform,
};

use crate::color::Pen;
use crate::fonts::BUILT_IN;

const HEIGHT: u32 = 64;
const MOST_CHARACTERS: usize = 24;

/// A cap's picture, premultiplied. A round one is a pad's button, and the other a key.
pub fn draw_cap(label: &str, is_round: bool) -> Option<RgbaImage> {
    let (outline, [width, height]) = (outline(label)?, cap_size(label)?);
    let mut canvas = Pixmap::new(width, height)?;
    let paint = |[red, green, blue]: [u8; 3]| {
        let mut paint = Paint::default();
        paint.set_color(Color::from_rgba8(red, green, blue, 255));
        paint
    };

    // A light rim and a dark face stand out from any background.
    let radius = if is_round { 29.9 } else { 12.0 };
    let inset = 2.0 + radius;
    let core = Rect::from_ltrb(inset, inset, width as f32 - inset, height as f32 - inset)?;
    let core = PathBuilder::from_rect(core);
    for (reach, color) in [(radius, [232, 235, 244]), (radius - 4.0, [38, 42, 56])] {
        let stroke = Stroke {
            width: 2.0 * reach,
            line_join: LineJoin::Round,
            ..Stroke::default()
        };
        canvas.stroke_path(&core, &paint(color), &stroke, Transform::identity(), None);
        canvas.fill_path(
            &core,
            &paint(color),
            FillRule::Winding,
            Transform::identity(),
            None,
        );
    }

    // A lone symbol is centred by its ink, and a word by the height of its capitals.
    let ink = outline.bounds();
    let is_symbol = !label.contains(char::is_alphanumeric) && ink.height() > 12.0;
    let middle = if is_symbol {
        ink.top() + ink.height() / 2.0
    } else {
        -em(label) * 0.364
    };
    let centred = Transform::from_translate(
        (width as f32 - ink.width()) / 2.0 - ink.left(),
        height as f32 / 2.0 - middle,
    );
    canvas.fill_path(&outline, &paint([255; 3]), FillRule::Winding, centred, None);

    RgbaImage::from_raw(width, height, canvas.take())
}

pub fn cap_size(label: &str) -> Option<[u32; 2]> {
    let width = outline(label)?.bounds().width() as u32 + 28;
    Some([if width < HEIGHT + 4 { HEIGHT } else { width }, HEIGHT])
}

fn em(label: &str) -> f32 {
    if label.chars().count() == 1 {
        36.0
    } else {
        28.0
    }
}

fn outline(label: &str) -> Option<Path> {
    let face = ttf_parser::Face::parse(BUILT_IN[1], 0).ok()?;
    let scale = em(label) / f32::from(face.units_per_em());
    let (mut whole, mut pen_x) = (PathBuilder::new(), 0.0);

    for character in label.chars().take(MOST_CHARACTERS) {
        let (glyph, mut pen) = (
            face.glyph_index(character).unwrap_or_default(),
            Pen::default(),
        );
        face.outline_glyph(glyph, &mut pen);

        let placed = Transform::from_row(scale, 0.0, 0.0, -scale, pen_x, 0.0);
        if let Some(path) = pen.0.finish().and_then(|path| path.transform(placed)) {
            whole.push_path(&path);
        }
        pen_x += f32::from(face.glyph_hor_advance(glyph)?) * scale;
    }
    whole.finish()
}
