//! Painting an emitter's particles.

use glam::{Vec2, Vec4};
use marquee_draw::SpriteQuad;
use marquee_world::Rect;

use super::{Inherited, MAX_QUADS, Painter};
use crate::emitters::Cloud;
use crate::images::SheetId;
use crate::sprites::Flags;

impl Painter<'_> {
    pub(crate) fn paint_cloud(&mut self, cloud: &Cloud, inherited: &Inherited) {
        let (sprite, mut numbers) = (&cloud.sprite, cloud.numbers);
        let is_pixelated = inherited.is_pixelated_in(sprite);
        let mut quad = SpriteQuad {
            color: [255; 4],
            numbers: self.list.numbers.len() as u32,
            ..sprite.blank_quad(is_pixelated)
        };

        if cloud.particles.is_empty() || self.list.quads.len() + cloud.particles.len() > MAX_QUADS {
            return;
        }

        // A particle plays through a sheet's cells as it ages. With no image it is a disc, or in pixel art a square.
        let (mut grid, mut aspect) = (Vec2::ONE, 1.0);
        if sprite.sheet == SheetId::NONE {
            quad.kind |= if is_pixelated {
                SpriteQuad::PLAIN
            } else {
                SpriteQuad::DISC
            };
        } else {
            let Some((loaded, mut part)) = sprite.part(self.world, self.textures) else {
                return;
            };
            let width = numbers[2].x.max(numbers[2].y) * self.framing.scale;
            let mut squares = Vec2::splat(width * width);

            aspect = part.size().y / part.size().x;
            if !sprite.flags.contains(Flags::HAS_RECT) && loaded.grid != glam::UVec2::ONE {
                (part, grid, squares) = (
                    Rect::at(Vec2::ZERO, loaded.size),
                    loaded.grid.as_vec2(),
                    Vec2::MAX,
                );
            }
            quad = quad.textured(self.textures.region(sprite.sheet, &loaded, part, squares));
        }

        let shift = self.framing.scroll * (1.0 - inherited.parallax);
        (numbers[2].w, numbers[3].z, numbers[3].w) = (cloud.clock, grid.x, grid.y);
        quad.kind |= SpriteQuad::IS_PARTICLE;

        self.list.numbers.extend(
            numbers
                .into_iter()
                .chain([Vec4::new(shift.x, shift.y, aspect, 0.0)]),
        );
        if sprite.flags.contains(Flags::HAS_SHADER) {
            self.use_shader_of(sprite.entity);
        }

        self.join_call(&quad, sprite.flags.contains(Flags::MULTIPLIES));
        self.list.quads.extend(
            cloud
                .particles
                .iter()
                .map(|&corners| SpriteQuad { corners, ..quad }),
        );
        self.shader = None;
    }
}
