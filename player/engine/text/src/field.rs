//! A glyph's outline as a multi-channel distance field. The build script shares this file.

use fdsm::bezier::prepared::PreparedColoredShape;
use fdsm::bezier::scanline::FillRule;
use fdsm::bezier::{Point, Segment};
use fdsm::shape::{ColoredContour, ColoredSegment, Contour, Shape};
use fdsm::transform::Transform;
use image::{Rgba, RgbaImage};
use nalgebra::{Affine2, Matrix3, Vector2};

const TEXELS_PER_EM: f32 = 48.0;
/// The limit on a field's side, in texels. A font can claim any size; real glyphs reach about ten ems.
const LARGEST_SIDE: f64 = 1000.0;
const MOST_SEGMENTS: usize = 10_000;
/// Texels are computed in square tiles of this side, each against only the segments near it.
const TILE: u32 = 4;
/// Beyond this distance from the edge, the three channels can clash between texels, which filtering turns
/// into specks. There is no corner to preserve there, so the true distance is used.
const CORNER_REACH: f64 = 1.5;

/// One glyph's texture: a distance field, or a colour bitmap.
pub struct GlyphImage {
    /// In a field, red, green and blue hold the distances whose median keeps corners sharp, and alpha
    /// the true distance, for outlines. Each has a range of its own, since eight bits over an outline's
    /// long reach would make large glyphs wobble.
    pub texels: RgbaImage,
    /// The top left corner, in texels right of and below the pen.
    pub corner: (i32, i32),
    pub texels_per_em: f32,
    /// A field's resolution multiplier: its texels per base texel, the unit of its distances.
    pub fineness: u32,
    /// The image is a premultiplied colour bitmap, not a distance field.
    pub is_color: bool,
}

/// A glyph's outline, in field texels from the pen, with y down.
pub(crate) struct Outline {
    pub shape: Shape<Contour>,
    /// The sine of the smallest angle that counts as a corner.
    pub corner_sine: f64,
}

impl Outline {
    /// Loads a glyph's outline, sheared by `slant` per unit of height. `None` if it draws nothing.
    pub(crate) fn load(face: &ttf_parser::Face, glyph: u16, slant: f64) -> Option<Self> {
        let mut shape = fdsm_ttf_parser::load_shape_from_face(face, ttf_parser::GlyphId(glyph))?;
        let scale = f64::from(TEXELS_PER_EM) / f64::from(face.units_per_em());
        shape.transform(&Affine2::from_matrix_unchecked(Matrix3::new(
            scale,
            slant * scale,
            0.0,
            0.0,
            -scale,
            0.0,
            0.0,
            0.0,
            1.0,
        )));

        // Drop zero-length segments: they have no direction, and so no inside or outside.
        for contour in &mut shape.contours {
            contour.segments.retain(|segment| {
                segment.start() != segment.end() || segment.start() != segment.get(0.5)
            });
        }
        shape
            .contours
            .retain(|contour| !contour.segments.is_empty());

        let count: usize = shape
            .contours
            .iter()
            .map(|contour| contour.segments.len())
            .sum();
        (1..=MOST_SEGMENTS).contains(&count).then_some(Self {
            shape,
            corner_sine: 0.05,
        })
    }
}

impl GlyphImage {
    /// A field's red, green and blue run from this many texels outside the edge to as many inside.
    pub const EDGE_REACH: f32 = 3.0;
    /// A field's alpha runs from this many texels outside the edge to `EDGE_REACH` inside. This is also
    /// the margin round the glyph.
    pub const OUTLINE_REACH: f32 = 12.0;

    pub(crate) fn from_field(texels: RgbaImage, corner: (i32, i32), fineness: u32) -> Self {
        Self {
            texels,
            corner,
            fineness,
            texels_per_em: TEXELS_PER_EM * fineness as f32,
            is_color: false,
        }
    }

    /// Generates the field of an outline, whose contours must not overlap. `growth` thickens the glyph on
    /// each side, in ems.
    pub(crate) fn generate(outline: Outline, growth: f64, fineness: u32) -> Option<Self> {
        let shape = Shape::edge_coloring_simple(outline.shape, outline.corner_sine, 0);
        let segments = shape.contours.iter().flat_map(|contour| &contour.segments);
        let segments: Vec<_> = segments
            .map(|segment| (*segment, Bounds::of(&segment.segment)))
            .collect();

        let whole = segments
            .iter()
            .map(|(_, bounds)| *bounds)
            .reduce(Bounds::join)?;
        let margin = Vector2::repeat(f64::from(Self::OUTLINE_REACH));
        let corner = (whole.min - margin).map(f64::floor);
        let size = (whole.max + margin).map(f64::ceil) - corner;
        if size.max() > LARGEST_SIDE {
            return None;
        }

        let fineness = fineness.min((LARGEST_SIDE / size.max()) as u32);
        let step = 1.0 / f64::from(fineness);
        // fdsm sorts a scanline's crossings wrongly where x is negative, so shift the shape right.
        let mut shifted = shape.clone();
        shifted.transform(&Affine2::from_matrix_unchecked(Matrix3::new_translation(
            &Vector2::new(-corner.x, 0.0),
        )));

        let (prepared, growth) = (shifted.prepare(), growth * f64::from(TEXELS_PER_EM));
        let mut texels = RgbaImage::new(size.x as u32 * fineness, size.y as u32 * fineness);
        let centre =
            |x: u32, y: u32| corner + Vector2::new(f64::from(x) + 0.5, f64::from(y) + 0.5) * step;

        for top in (0..texels.height()).step_by(TILE as usize) {
            let tiles = (0..texels.width()).step_by(TILE as usize);
            let tiles: Vec<_> = tiles
                .map(|left| {
                    near(
                        &segments,
                        Bounds {
                            min: centre(left, top),
                            max: centre(left + TILE - 1, top + TILE - 1),
                        },
                    )
                })
                .collect();

            for y in top..texels.height().min(top + TILE) {
                // Nudge the scanline off whole numbers, where fonts put many points and a crossing could
                // count twice.
                let scanline = prepared.scanline(centre(0, y).y + 1e-4);
                let mut cursor = scanline.cursor();

                for x in 0..texels.width() {
                    let is_inside = cursor.filled(centre(x, y).x - corner.x, FillRule::Nonzero);
                    let depths =
                        depths_at(&tiles[(x / TILE) as usize], centre(x, y), is_inside, step);
                    texels[(x, y)] = quantize(depths.map(|depth| (depth + growth) as f32));
                }
            }
        }
        let corner = corner / step;
        Some(Self::from_field(
            texels,
            (corner.x as i32, corner.y as i32),
            fineness,
        ))
    }
}

#[derive(Clone, Copy)]
struct Bounds {
    min: Point,
    max: Point,
}

impl Bounds {
    fn of(segment: &Segment) -> Self {
        let points = (0..=8).map(|step| segment.get(f64::from(step) / 8.0));

        points.fold(
            Self {
                min: segment.start(),
                max: segment.start(),
            },
            |bounds, point| {
                bounds.join(Self {
                    min: point,
                    max: point,
                })
            },
        )
    }

    fn join(self, other: Self) -> Self {
        Self {
            min: self.min.inf(&other.min),
            max: self.max.sup(&other.max),
        }
    }

    fn gap(self, other: Self) -> f64 {
        let along = |axis: usize| {
            (self.min[axis] - other.max[axis])
                .max(other.min[axis] - self.max[axis])
                .max(0.0)
        };

        (along(0).powi(2) + along(1).powi(2)).sqrt()
    }
}

/// The segments that can be the nearest to a point of the tile, or near enough to shape a corner there.
fn near(segments: &[(ColoredSegment, Bounds)], tile: Bounds) -> PreparedColoredShape {
    let to_middle = |(colored, _): &(ColoredSegment, Bounds)| {
        let middle = colored.segment.get(0.5);
        tile.gap(Bounds {
            min: middle,
            max: middle,
        })
    };
    let nearest = segments.iter().map(to_middle).fold(f64::MAX, f64::min);
    let reach = (nearest + (tile.max - tile.min).norm() + 0.75)
        .min(f64::from(GlyphImage::OUTLINE_REACH) + 1.0);

    let segments = segments
        .iter()
        .filter(|(_, bounds)| bounds.gap(tile) <= reach)
        .map(|&(segment, _)| segment);
    Shape {
        contours: vec![ColoredContour {
            segments: segments.collect(),
        }],
    }
    .prepare()
}

/// A point's signed distances, positive inside the glyph: red, green, blue and the true distance.
fn depths_at(shape: &PreparedColoredShape, point: Point, is_inside: bool, step: f64) -> [f64; 4] {
    let [red, green, blue, nearest] = shape.distance4(point);
    let side = if is_inside { 1.0 } else { -1.0 };
    let truth = nearest.value.distance().abs().min(1e3) * side;
    if truth.abs() > CORNER_REACH * step {
        return [truth; 4];
    }

    let channels = [red, green, blue].map(|channel| {
        channel
            .segment
            .map(|_| channel.signed_pseudo_distance(point))
    });
    let [Some(red), Some(green), Some(blue)] = channels else {
        return [truth; 4];
    };

    // fdsm's sign depends on the contour's winding, so correct it to agree with `is_inside`.
    let median = blue.max(red.min(green)).min(red.max(green));
    let sign = if median * side < 0.0 { -1.0 } else { 1.0 };
    [red * sign, green * sign, blue * sign, truth]
}

fn quantize([red, green, blue, truth]: [f32; 4]) -> Rgba<u8> {
    let byte = |depth: f32, outside: f32| {
        ((depth + outside) / (outside + GlyphImage::EDGE_REACH) * 255.0).round() as u8
    };
    let [red, green, blue] = [red, green, blue].map(|depth| byte(depth, GlyphImage::EDGE_REACH));

    Rgba([red, green, blue, byte(truth, GlyphImage::OUTLINE_REACH)])
}
