//! Painting what scripts have drawn.

use glam::Vec2;
use marquee_draw::SpriteQuad;
use marquee_text::Paragraph;
use marquee_world::{Pose2, Rect};

use super::Painter;
use crate::Canvas;
use crate::canvas::{Stamp, corners_of};
use crate::images::SheetId;

impl Painter<'_> {
    pub(crate) fn paint_canvas(&mut self, canvas: &Canvas, is_pixelated: bool) {
        let kind = u8::from(is_pixelated) * SpriteQuad::IS_PIXELATED;
        let (mut last_image, mut sheet, mut loaded) = (u32::MAX, SheetId::NONE, None);

        for stamp in &canvas.stamps {
            match *stamp {
                Stamp::Sprite {
                    image,
                    centre,
                    cell,
                    rotation,
                    scale,
                    color,
                } => {
                    if std::mem::replace(&mut last_image, image) != image {
                        sheet = self
                            .textures
                            .id_of(&canvas.names[image as usize], Vec2::ZERO);
                        loaded = self.textures.find(sheet);
                    }
                    let Some(loaded) = &loaded else { continue };

                    let axes = Pose2 {
                        position: centre,
                        rotation,
                    }
                    .scaled(scale * loaded.cell_size)
                    .matrix2;
                    let (across, down) = (axes.x_axis, axes.y_axis);
                    let corner = self.snap(centre - (across + down) * 0.5);

                    if self.may_show(corner, across, down) {
                        let quad = SpriteQuad {
                            corners: [
                                corner,
                                corner + across,
                                corner + down,
                                corner + across + down,
                            ],
                            color,
                            kind,
                            ..SpriteQuad::default()
                        };
                        let region = self.textures.region(
                            sheet,
                            loaded,
                            loaded.cell(cell),
                            self.squares(across, down),
                        );
                        self.add(quad.textured(region), false);
                    }
                }
                Stamp::Shape {
                    corners,
                    color,
                    kind,
                } => {
                    if Rect::between(corners[0], corners[3])
                        .union(Rect::between(corners[1], corners[2]))
                        .meets(self.view)
                    {
                        self.add(
                            SpriteQuad {
                                corners,
                                color,
                                kind,
                                ..SpriteQuad::default()
                            },
                            false,
                        );
                    }
                }
                Stamp::Text {
                    text,
                    corner,
                    color,
                } => self.paint_text(&canvas.texts[text as usize], corner, color),
            }
        }
    }

    fn paint_text(&mut self, paragraph: &Paragraph, corner: Vec2, color: [u8; 4]) {
        if !Rect::at(corner, paragraph.size())
            .grown(paragraph.line_height())
            .meets(self.view)
        {
            return;
        }

        for line in paragraph.lines() {
            let start = corner + Vec2::Y * (line.top + paragraph.baseline(line));

            for placed in paragraph.glyphs(line) {
                let textures = &mut *self.textures;
                let Some(glyph) = textures.atlas.glyph(
                    paragraph.face(placed),
                    placed.id,
                    placed.em * self.framing.scale,
                    &mut textures.is_waiting,
                ) else {
                    continue;
                };
                let corners = corners_of(Rect::at(
                    start + placed.offset + glyph.corner * placed.em,
                    glyph.size * placed.em,
                ));
                let quad = SpriteQuad {
                    corners,
                    color: [255, 255, 255, color[3]],
                    ..SpriteQuad::default()
                }
                .textured(glyph.region);

                self.add(
                    glyph.fineness.map_or(quad, |fineness| SpriteQuad {
                        kind: SpriteQuad::GLYPH,
                        flash: fineness as u8,
                        color,
                        ..quad
                    }),
                    false,
                );
            }
        }
    }
}
