//! A node's image, as quads: the part of the picture to show, and how that fills the node.

use std::sync::Arc;

use glam::{UVec2, Vec2, Vec3};
use marquee_assets::{Detail, Found, Picture};
use marquee_world::components::UIImage;
use marquee_world::{Rect, ResampleMode, ScaleType};

use super::view::{Purpose, round};
use super::{Painter, Quad, View, rgba};

use crate::tree::NodeId;

/// A pixelated or cropped image keeps this many times the pixels that it is drawn at, so as not to blur.
const SHARP_MARGIN: f32 = 4.0;
/// An `ImageRect` smaller than this is taken for a sprite, whose neighbours must not bleed in.
const SMALLEST_CROP: f32 = 512.0;

impl Painter<'_, '_> {
    /// Paints a node's image. `pixels` and `radius` are the node's rectangle and corner radius, in
    /// pixels.
    pub(super) fn paint_image(
        &mut self,
        id: NodeId,
        component: &UIImage,
        view: &View,
        pixels: Rect,
        radius: f32,
    ) -> Option<()> {
        let sliced = self.with_slices(component);
        let component = sliced.as_ref().unwrap_or(component);
        let picture = self.picture(&component.image, detail_of(component, pixels.size()))?;
        let part = shown_part(component, &picture)?;

        let rect = match (component.scale_type, pixels.size() / part.size()) {
            (ScaleType::Fit, scales) => centred(pixels, part.size() * scales.min_element()),
            (ScaleType::Crop, scales) => centred(pixels, part.size() * scales.max_element()),
            _ => pixels,
        };
        let needs_clip = match component.scale_type {
            ScaleType::Stretch | ScaleType::Fit => {
                radius > 0.0 && self.sources.tree[id].corner_cuts(self.sources.world) != [0; 4]
            }
            ScaleType::Slice | ScaleType::Tile => radius > 0.0,
            ScaleType::Crop => true,
        };
        let view = if needs_clip {
            self.clip_to_corners(id, Purpose::Image, view, pixels, radius)
        } else {
            *view
        };

        let flag = |is_set: bool, flag: u8| if is_set { flag } else { 0 };
        let whole = Quad {
            color: rgba(
                Vec3::from(component.color.map(f32::from)) / 255.0,
                component.transparency,
                &view,
            ),
            radius: if needs_clip {
                0.0
            } else {
                radius.min(rect.size().min_element() / 2.0)
            },
            flags: flag(component.flip_x(), Quad::FLIPS_X)
                | flag(component.flip_y(), Quad::FLIPS_Y)
                | flag(
                    component.resample_mode == ResampleMode::Pixelated,
                    Quad::IS_PIXELATED,
                ),
            ..view.quad(rect)
        };

        let texel = component.texel_size * view.scale;
        match component.scale_type {
            ScaleType::Slice => self.push_slices(&picture, part, component, texel, whole),
            ScaleType::Tile => {
                let tile = part.size() * texel;
                self.push_image(
                    &picture,
                    part,
                    tile,
                    Quad {
                        radius: tile.x,
                        stroke_width: tile.y,
                        flags: whole.flags | Quad::IS_TILED,
                        ..whole
                    },
                );
            }
            _ => self.push_image(&picture, part, rect.size(), whole),
        }
        Some(())
    }

    /// The component with its image's `[slices]`, unless it says some other way to fill its node.
    fn with_slices(&self, component: &UIImage) -> Option<UIImage> {
        let is_open = match component.scale_type {
            ScaleType::Stretch => true,
            ScaleType::Slice => component.slice_border == Rect::ZERO,
            _ => false,
        };
        let slice_border = Some(self.sources.images.slices(&component.image))
            .filter(|&borders| is_open && borders != Rect::ZERO)?;

        let mut sliced = component.clone();
        (sliced.scale_type, sliced.slice_border) = (ScaleType::Slice, slice_border);
        Some(sliced)
    }

    /// Stretches all of an image over a quad. None while there is no such image.
    pub(crate) fn push_stretched(&mut self, name: &Arc<str>, quad: Quad) -> Option<()> {
        let size = quad.pixels().size()
            * if quad.flags & Quad::IS_PIXELATED == 0 {
                1.0
            } else {
                SHARP_MARGIN
            };
        let picture = self.picture(
            name,
            Detail {
                size,
                share: Vec2::ZERO,
            },
        )?;

        self.push_image(&picture, bounds_of(&picture), quad.pixels().size(), quad);
        Some(())
    }

    fn picture(&mut self, name: &Arc<str>, detail: Detail) -> Option<Picture> {
        let images = &mut *self.sources.images;
        let found = match detail == Detail::FULL {
            true => images.find(name),
            false => images.find_for(name, detail),
        };

        self.pool.is_waiting |= images.is_loading(name);
        match found {
            Found::Ready(picture) => Some(picture),
            Found::Loading | Found::Missing => None,
        }
    }

    fn push_slices(
        &mut self,
        picture: &Picture,
        part: Rect,
        component: &UIImage,
        texel: f32,
        whole: Quad,
    ) {
        let (pixels, size) = (whole.pixels(), part.size());
        let near = component.slice_border.min.round().clamp(Vec2::ZERO, size);
        let far = component
            .slice_border
            .max
            .round()
            .clamp(Vec2::ZERO, size - near);

        // As in CSS, borders that would overlap all shrink alike.
        let texel = texel.min((pixels.size() / (near + far).max(Vec2::ONE)).min_element());
        let sources = [part.min, part.min + near, part.max - far, part.max];
        let cuts = [
            Vec2::ZERO,
            near * texel,
            pixels.size() - far * texel,
            pixels.size(),
        ];
        let flips = glam::BVec2::new(component.flip_x(), component.flip_y());
        let cuts = cuts.map(|cut| round(Vec2::select(flips, pixels.max - cut, pixels.min + cut)));

        for (column, line) in (0..9).map(|piece| (piece % 3, piece / 3)) {
            let piece = |edges: [Vec2; 4]| {
                Rect::between(
                    Vec2::new(edges[column].x, edges[line].y),
                    Vec2::new(edges[column + 1].x, edges[line + 1].y),
                )
            };
            let (mut source, rect) = (piece(sources), piece(cuts));

            // Borders that meet leave an empty middle slice, so the adjacent texel is used instead.
            source.min = source.min.min(part.max - 1.0);
            source.max = source.max.max(source.min + 1.0);

            if rect.size().min_element() > 0.0 {
                self.push_image(
                    picture,
                    source,
                    rect.size(),
                    Quad {
                        rect: rect.edges(),
                        flags: whole.flags | Quad::HAS_HARD_EDGES,
                        ..whole
                    },
                );
            }
        }
    }

    /// Adds a textured quad. `part` is the source rectangle in whole texels, and `size` its drawn size in
    /// pixels.
    fn push_image(&mut self, picture: &Picture, part: Rect, size: Vec2, quad: Quad) {
        let kept = UVec2::from(picture.pixels.dimensions()).as_vec2() / picture.size.as_vec2();
        let min = (part.min * kept).round();
        let part = Rect {
            min,
            max: (part.max * kept).round().max(min + 1.0),
        };
        let shrink = if quad.flags & Quad::IS_PIXELATED == 0 {
            part.size() / size
        } else {
            Vec2::ONE
        };
        let edges = part.edges().map(|edge| edge as u16);

        let pool = &mut self.pool;
        let region = pool
            .atlas
            .image(picture, edges, shrink, &mut pool.is_waiting);
        self.layers
            .extend(region.map(|region| quad.textured(region)));
    }
}

/// How much of its image a node needs, to be drawn at `size`.
fn detail_of(image: &UIImage, size: Vec2) -> Detail {
    let (part, is_sharp) = (
        image.rect.size(),
        image.resample_mode == ResampleMode::Pixelated,
    );
    let is_cut_up = image.sheet_size.max_element() > 1.0
        || matches!(image.scale_type, ScaleType::Slice | ScaleType::Tile);

    match part.min_element() {
        _ if is_cut_up => Detail::FULL,
        ..=0.0 => Detail {
            size: size * if is_sharp { SHARP_MARGIN } else { 1.0 },
            share: Vec2::ZERO,
        },
        ..SMALLEST_CROP => Detail::FULL,
        _ => Detail {
            size: Vec2::ZERO,
            share: size.max(Vec2::splat(16.0)) * SHARP_MARGIN / part,
        },
    }
}

fn bounds_of(picture: &Picture) -> Rect {
    Rect::at(Vec2::ZERO, picture.size.as_vec2())
}

/// The source rectangle, in whole texels: the image's `rect`, or else its sprite sheet cell. None if
/// empty.
fn shown_part(component: &UIImage, picture: &Picture) -> Option<Rect> {
    let size = bounds_of(picture).max;

    let part = if component.rect.size().min_element() > 0.0 {
        component.rect
    } else {
        let sheet = if component.sheet_size == Vec2::ZERO {
            picture.sheet
        } else {
            component.sheet_size
        };
        let sheet = sheet.clamp(Vec2::ONE, size).as_uvec2();
        let cell = UVec2::new(component.cell % sheet.x, component.cell / sheet.x % sheet.y);

        Rect::between(
            cell.as_vec2() * size / sheet.as_vec2(),
            (cell + 1).as_vec2() * size / sheet.as_vec2(),
        )
    };

    let [min, max] = [part.min, part.max].map(|corner| corner.round().clamp(Vec2::ZERO, size));
    min.cmplt(max).all().then_some(Rect { min, max })
}

fn centred(within: Rect, size: Vec2) -> Rect {
    let size = round(size).max(Vec2::ONE);

    Rect::at(round(within.centre() - size / 2.0), size)
}
