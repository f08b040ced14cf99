//! Turning what a camera sees into a list of quads.

mod order;
mod particles;
mod stamps;
mod tiles;

use std::sync::Arc;

use glam::{Affine2, Vec2};
use marquee_assets::{Shader, Shaders};
use marquee_draw::{SpriteCall, SpriteList, SpriteQuad};
use marquee_world::components::{Appearance, Layer, Sheet, SpriteShader};
use marquee_world::{Entity, Rect, Seconds, World};
pub(crate) use order::Sorter;

use crate::Framing;
use crate::emitters::Emitters;
use crate::images::{SheetId, Textures};
use crate::sprites::{Flags, Sprite, Sprites};

/// The limit on one camera's quads. Any more are left out.
const MAX_QUADS: usize = 1 << 21;

/// A sprite with none of these is one quad, and needs nothing but its own record.
const SPECIAL: Flags = Flags::HIDDEN
    .union(Flags::PARENT)
    .union(Flags::HAS_PARALLAX)
    .union(Flags::HAS_SHADER)
    .union(Flags::TILE_MAP)
    .union(Flags::EMITTER);

pub(crate) struct Painter<'a> {
    pub world: &'a World,
    pub sprites: &'a Sprites,
    pub emitters: &'a Emitters,
    pub textures: &'a mut Textures,
    pub shaders: &'a mut Shaders,
    pub sorter: &'a mut Sorter,
    pub list: &'a mut SpriteList,
    pub framing: Framing,
    /// The part of the world that shows.
    pub view: Rect,
    pub time: Seconds,
    /// Something was painted that looks different as time passes.
    pub is_animated: bool,
    /// The shader of the quads that are being added.
    pub shader: Option<Arc<Shader>>,
}

/// What a sprite takes from its ancestors.
#[derive(Clone, Copy)]
pub(crate) struct Inherited {
    pub transform: Affine2,
    pub parallax: Vec2,
    pub is_pixelated: bool,
}

impl Inherited {
    pub(crate) fn of_root(root: Option<&Sprite>, framing: &Framing) -> Self {
        let top = Self {
            transform: Affine2::IDENTITY,
            parallax: Vec2::ONE,
            is_pixelated: framing.is_pixel_perfect,
        };

        Self {
            is_pixelated: root.map_or(top.is_pixelated, |root| top.is_pixelated_in(root)),
            ..top
        }
    }

    /// What a child has, and passes on.
    pub(crate) fn of_child(&self, world: &World, sprite: &Sprite, framing: &Framing) -> Self {
        let mut own = Self {
            transform: self.transform * sprite.transform,
            parallax: self.parallax,
            is_pixelated: self.is_pixelated_in(sprite),
        };

        if sprite.flags.contains(Flags::HAS_PARALLAX) {
            own.parallax *= world
                .component_or_default::<Layer>(sprite.entity)
                .parallax
                .axes();
            own.transform.translation += framing.scroll * (self.parallax - own.parallax);
        }
        own
    }

    #[inline]
    fn is_pixelated_in(&self, sprite: &Sprite) -> bool {
        sprite.flags.contains(Flags::PIXELATED)
            || self.is_pixelated && !sprite.flags.contains(Flags::SMOOTH)
    }
}

impl Sprite {
    /// A quad with the sprite's colour and blending, and no place or image yet.
    #[inline]
    fn blank_quad(&self, is_pixelated: bool) -> SpriteQuad {
        let kind = (u8::from(is_pixelated) * SpriteQuad::IS_PIXELATED)
            | (u8::from(self.flags.contains(Flags::ADDS)) * SpriteQuad::ADDS);

        SpriteQuad {
            color: self.color,
            flash: self.flash,
            kind,
            ..SpriteQuad::default()
        }
    }

    /// The texels that the sprite shows. None if it has no image, or that has yet to load.
    #[inline(never)]
    pub(crate) fn part(
        &self,
        world: &World,
        textures: &mut Textures,
    ) -> Option<(crate::images::Loaded, Rect)> {
        let loaded = textures.find(self.sheet)?;

        Some(match self.flags.contains(Flags::HAS_RECT) {
            true => (loaded, world.component::<Sheet>(self.entity)?.rect),
            false => (loaded, loaded.cell(self.cell)),
        })
    }
}

impl Painter<'_> {
    pub(crate) fn begin(&mut self) {
        self.list.quads.clear();
        self.list.numbers.clear();
        self.list.calls.clear();
        (self.list.to_pixels, self.list.time) = (self.framing.to_pixels, self.time.0 as f32);
    }

    pub(crate) fn finish(&mut self) {
        let end = self.list.quads.len() as u32;

        self.list
            .calls
            .last_mut()
            .into_iter()
            .for_each(|call| call.quads.end = end);
        self.list.revision = marquee_draw::next_revision();
    }

    /// Paints the sprites, and returns what the root passes on.
    pub(crate) fn paint_world(&mut self) -> Inherited {
        let root = self.sprites.get(self.world.root_2d());
        let inherited = Inherited::of_root(root, &self.framing);
        let flags = root.map_or(Flags::empty(), |root| root.flags);

        if !flags.contains(Flags::HIDDEN) {
            self.paint_children(
                self.sprites.children(self.world.root_2d()),
                flags,
                &inherited,
            );

            for cloud in self
                .emitters
                .clouds
                .values()
                .filter(|cloud| cloud.is_orphan && cloud.host.is_none())
            {
                self.paint_cloud(cloud, &inherited);
            }
        }
        inherited
    }

    #[inline(always)]
    fn visit(&mut self, sprite: &Sprite, parent: &Inherited) {
        match sprite.flags.intersects(SPECIAL) {
            true => self.visit_special(sprite, parent),
            false => self.paint_sprite(
                sprite,
                parent.transform * sprite.transform,
                parent.is_pixelated_in(sprite),
                0,
            ),
        }
    }

    #[inline(never)]
    fn visit_special(&mut self, sprite: &Sprite, parent: &Inherited) {
        if sprite.flags.contains(Flags::HIDDEN) {
            return;
        }

        let own = parent.of_child(self.world, sprite, &self.framing);
        let children = if sprite.flags.contains(Flags::PARENT) {
            self.sprites.children(sprite.entity)
        } else {
            &[]
        };
        let (behind, in_front) =
            children.split_at(children.partition_point(|rank| rank.z_index < 0));

        self.paint_children(behind, sprite.flags, &own);

        // A loaded level's shader is its layers' too.
        let level = self
            .world
            .parent(sprite.entity)
            .and_then(|parent| self.sprites.get(parent));
        let shaded = [
            Some(sprite),
            level.filter(|level| (level.flags & sprite.flags).contains(Flags::TILE_MAP)),
        ];
        let shaded = shaded
            .into_iter()
            .flatten()
            .find(|sprite| sprite.flags.contains(Flags::HAS_SHADER));
        let shaded = shaded.map(|shaded| shaded.entity);

        if sprite.flags.contains(Flags::EMITTER) {
            self.emitters
                .clouds
                .get(&sprite.entity)
                .into_iter()
                .for_each(|cloud| self.paint_cloud(cloud, &own));
        } else {
            let numbers = self.list.numbers.len() as u32;
            shaded
                .into_iter()
                .for_each(|shaded| self.use_shader_of(shaded));

            match sprite.flags.contains(Flags::TILE_MAP) {
                true => self.paint_tiles(sprite, &own, numbers),
                false => self.paint_sprite(sprite, own.transform, own.is_pixelated, numbers),
            }
        }

        self.shader = None;
        self.paint_children(in_front, sprite.flags, &own);
    }

    /// Makes an entity's shader the current one, and adds its arguments to the list's numbers.
    fn use_shader_of(&mut self, entity: Entity) {
        self.shader = self
            .world
            .component::<SpriteShader>(entity)
            .and_then(|own| self.shaders.find(&own.path));

        if let Some(shader) = &self.shader {
            self.list
                .numbers
                .extend(Shaders::arguments(shader, self.world, entity));
            self.is_animated |= shader.uses_time;
        }
    }

    #[inline(always)]
    fn paint_sprite(
        &mut self,
        sprite: &Sprite,
        transform: Affine2,
        is_pixelated: bool,
        numbers: u32,
    ) {
        let known = self
            .textures
            .known_cell(sprite.sheet, sprite.cell)
            .filter(|_| !sprite.flags.contains(Flags::HAS_RECT));
        let texels = match known {
            Some((size, _)) => size,
            None if sprite.sheet == SheetId::NONE => Vec2::ZERO,
            None => match sprite.part(self.world, self.textures) {
                Some((_, part)) => part.size(),
                None => return,
            },
        };

        let size = Appearance::extent(sprite.size, texels);
        let (mut across, mut down) = (
            transform.matrix2.x_axis * size.x,
            transform.matrix2.y_axis * size.y,
        );
        let mut corner =
            self.snap(transform.translation - across * sprite.anchor.x - down * sprite.anchor.y);

        if !self.may_show(corner, across, down)
            || size == Vec2::ZERO
            || sprite.color[3] == 0 && self.shader.is_none()
        {
            return;
        }
        if sprite.flags.contains(Flags::FLIPS_X) {
            (corner, across) = (corner + across, -across);
        }
        if sprite.flags.contains(Flags::FLIPS_Y) {
            (corner, down) = (corner + down, -down);
        }

        let mut quad = SpriteQuad {
            corners: [
                corner,
                corner + across,
                corner + down,
                corner + across + down,
            ],
            numbers,
            ..sprite.blank_quad(is_pixelated)
        };
        let squares = self.squares(across, down);

        if let Some((_, region)) = known.filter(|_| !crate::images::is_shrunk(texels, squares)) {
            quad = quad.textured(region);
        } else if sprite.sheet != SheetId::NONE
            && let Some((loaded, part)) = sprite.part(self.world, self.textures)
        {
            quad = quad.textured(self.textures.region(sprite.sheet, &loaded, part, squares));
        }
        self.add(quad, sprite.flags.contains(Flags::MULTIPLIES));
    }

    /// With `PixelPerfect`, puts a point on a corner of the screen's pixels.
    #[inline(always)]
    fn snap(&self, point: Vec2) -> Vec2 {
        match self.framing.is_pixel_perfect {
            true => (point * self.framing.scale).round() / self.framing.scale,
            false => point,
        }
    }

    /// Whether any of a parallelogram is in view.
    #[inline(always)]
    fn may_show(&self, corner: Vec2, across: Vec2, down: Vec2) -> bool {
        let (centre, reach) = (
            corner + (across + down) * 0.5,
            (across.abs() + down.abs()) * 0.5,
        );

        self.view.meets(Rect {
            min: centre - reach,
            max: centre + reach,
        })
    }

    /// The squares of two sides' lengths in pixels.
    #[inline(always)]
    fn squares(&self, across: Vec2, down: Vec2) -> Vec2 {
        Vec2::new(across.length_squared(), down.length_squared())
            * (self.framing.scale * self.framing.scale)
    }

    #[inline(always)]
    fn add(&mut self, quad: SpriteQuad, multiplies: bool) {
        if self.list.quads.len() < MAX_QUADS {
            self.join_call(&quad, multiplies);
            self.list.quads.push(quad);
        }
    }

    /// Makes sure that the last draw call can take a quad.
    #[inline(always)]
    fn join_call(&mut self, quad: &SpriteQuad, multiplies: bool) {
        let large_image =
            (quad.kind & SpriteQuad::KIND_BITS == SpriteQuad::LARGE_IMAGE).then_some(quad.texture);
        let is_alike = |call: &SpriteCall| {
            call.multiplies == multiplies
                && (large_image.is_none() || call.large_image == large_image)
                && call.shader.as_ref().map(Arc::as_ptr) == self.shader.as_ref().map(Arc::as_ptr)
        };

        if !self.list.calls.last().is_some_and(is_alike) {
            self.start_call(large_image, multiplies);
        }
    }

    #[cold]
    fn start_call(&mut self, large_image: Option<u16>, multiplies: bool) {
        let start = self.list.quads.len() as u32;

        match self.list.calls.last_mut() {
            Some(call)
                if call.large_image.is_none()
                    && call.multiplies == multiplies
                    && call.shader == self.shader =>
            {
                return call.large_image = large_image;
            }
            Some(call) => call.quads.end = start,
            None => {}
        }
        self.list.calls.push(SpriteCall {
            quads: start..start,
            large_image,
            multiplies,
            shader: self.shader.clone(),
        });
    }
}
