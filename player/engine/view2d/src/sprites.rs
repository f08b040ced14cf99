//! The view's own copy of each entity of the 2D world, and the order that each one's children are drawn in.

use glam::{Affine2, Vec2, Vec3};
use marquee_world::components::{Appearance, Layer, Sheet, SpriteShader, Transform2D};
use marquee_world::{
    BlendMode, Component, Entity, Factor, Invalidates, Pose2, Property, ResampleMode, World,
};
use rustc_hash::FxHashMap;

use crate::images::{SheetId, Textures};

bitflags::bitflags! {
    #[derive(Clone, Copy, Default, PartialEq)]
    pub(crate) struct Flags: u16 {
        const HIDDEN = 1;
        const FLIPS_X = 1 << 1;
        const FLIPS_Y = 1 << 2;
        const ADDS = 1 << 3;
        const MULTIPLIES = 1 << 4;
        /// Neither of these two means as the parent is.
        const PIXELATED = 1 << 5;
        const SMOOTH = 1 << 6;
        const SORTS_BY_Y = 1 << 7;
        const PARENT = 1 << 8;
        /// For each of the rest, painting reads more from the world.
        const HAS_RECT = 1 << 9;
        const HAS_PARALLAX = 1 << 10;
        const HAS_SHADER = 1 << 11;
        const TILE_MAP = 1 << 12;
        const EMITTER = 1 << 13;
    }
}

/// All that painting a plain sprite needs, in little more than a cache line.
#[derive(Clone)]
pub(crate) struct Sprite {
    /// From its own space to its parent's, where it is drawn.
    pub transform: Affine2,
    pub size: Vec2,
    pub anchor: Vec2,
    pub entity: Entity,
    pub sheet: SheetId,
    pub cell: u32,
    pub color: [u8; 4],
    pub flags: Flags,
    pub flash: u8,
}

/// A place among a parent's children.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Rank {
    pub z_index: i16,
    added: u64,
    pub index: u32,
}

#[derive(Default)]
pub(crate) struct Sprites {
    /// By [`Entity::index`]: each sprite, and its parent's index and its place there.
    all: Vec<Option<Sprite>>,
    places: Vec<Option<(u32, Rank)>>,
    /// Each parent's children, in drawing order but for `YSort`.
    children: FxHashMap<u32, Vec<Rank>>,
    /// The parents whose lists have yet to be tidied.
    untidy: Vec<u32>,
}

#[inline]
pub(crate) fn rgba(color: Vec3, transparency: f32) -> [u8; 4] {
    (color.extend(1.0 - transparency) * 255.0 + 0.5)
        .to_array()
        .map(|channel| channel as u8)
}

impl Sprites {
    pub(crate) fn is_empty(&self) -> bool {
        self.children.is_empty()
    }

    #[inline]
    pub(crate) fn at(&self, index: u32) -> Option<&Sprite> {
        self.all.get(index as usize)?.as_ref()
    }

    #[inline]
    pub(crate) fn get(&self, entity: Entity) -> Option<&Sprite> {
        self.at(entity.index() as u32)
            .filter(|sprite| sprite.entity == entity)
    }

    pub(crate) fn children(&self, parent: Entity) -> &[Rank] {
        self.children
            .get(&(parent.index() as u32))
            .map_or(&[], Vec::as_slice)
    }

    /// Draws a sprite at another pose than its own.
    #[inline]
    pub(crate) fn place(&mut self, world: &World, entity: Entity, pose: Pose2) {
        if let Some(sprite) = self.all.get_mut(entity.index()).and_then(Option::as_mut) {
            sprite.transform = pose.scaled(
                world
                    .component::<Transform2D>(entity)
                    .map_or(Vec2::ONE, |own| own.scale.axes()),
            );
        }
    }

    /// Copies what has changed of an entity. It is then at its own pose, if that has.
    #[inline]
    pub(crate) fn update(
        &mut self,
        world: &World,
        textures: &mut Textures,
        entity: Entity,
        stale: Invalidates,
    ) {
        let known = self
            .all
            .get_mut(entity.index())
            .and_then(Option::as_mut)
            .filter(|sprite| sprite.entity == entity);
        let Some(sprite) =
            known.filter(|_| !stale.intersects(Invalidates::MATERIAL | Invalidates::TREE))
        else {
            return self.rebuild(world, textures, entity);
        };

        if stale.contains(Invalidates::POSE)
            && let Some(own) = world.component::<Transform2D>(entity)
        {
            sprite.transform = own.pose().scaled(own.scale.axes());
        }
        if stale.intersects(Invalidates::CELL | Invalidates::PAINT)
            && let Some(appearance) = world.component::<Appearance>(entity)
        {
            sprite.cell = appearance.cell;

            if stale.contains(Invalidates::PAINT) {
                sprite.take_appearance(appearance);
            }
        }
    }

    /// Puts right the lists of children that [`Self::update`] has changed.
    pub(crate) fn tidy(&mut self) {
        self.untidy.sort_unstable();
        self.untidy.dedup();

        for parent in self.untidy.drain(..) {
            let list = self.children.entry(parent).or_default();

            list.retain(|rank| self.places[rank.index as usize] == Some((parent, *rank)));
            list.sort();
            list.dedup();

            let is_parent = !list.is_empty();
            if !is_parent {
                self.children.remove(&parent);
            }
            self.all
                .get_mut(parent as usize)
                .into_iter()
                .flatten()
                .for_each(|sprite| sprite.flags.set(Flags::PARENT, is_parent));
        }
    }

    fn rebuild(&mut self, world: &World, textures: &mut Textures, entity: Entity) {
        let index = entity.index();
        if self.all.len() <= index {
            self.all.resize(index + 1, None);
            self.places.resize(index + 1, None);
        }

        // A dead entity's index may have been given to another already.
        if !world.is_alive(entity) && self.get(entity).is_none() {
            return;
        }

        let layer = world.component_or_default::<Layer>(entity);
        let rank = Rank {
            z_index: layer.z_index,
            added: world.sibling_order(entity),
            index: index as u32,
        };
        let place = world
            .parent_in_2d(entity)
            .map(|parent| (parent.index() as u32, rank));
        let old = std::mem::replace(&mut self.places[index], place);

        if old != place {
            self.untidy
                .extend([old, place].into_iter().flatten().map(|(parent, _)| parent));
            place
                .into_iter()
                .for_each(|(parent, rank)| self.children.entry(parent).or_default().push(rank));
        }

        self.all[index] = (place.is_some() || entity == world.root_2d()).then(|| {
            let mut sprite = Sprite::new(world, textures, entity);
            sprite
                .flags
                .set(Flags::PARENT, self.children.contains_key(&rank.index));
            sprite
        });
    }
}

impl Sprite {
    pub(crate) fn new(world: &World, textures: &mut Textures, entity: Entity) -> Self {
        let (own, layer) = (
            world.component_or_default::<Transform2D>(entity),
            world.component_or_default::<Layer>(entity),
        );
        let (sheet, components) = (world.component::<Sheet>(entity), world.components(entity));
        let (appearance, is_pixelated) = (
            world.component_or_default::<Appearance>(entity),
            layer.resample_mode == ResampleMode::Pixelated,
        );

        let flags = [
            (Flags::HIDDEN, !layer.is_visible),
            (Flags::PIXELATED, is_pixelated),
            (
                Flags::SMOOTH,
                !is_pixelated && world.written(entity).contains(Property::SpriteResampleMode),
            ),
            (Flags::SORTS_BY_Y, layer.sorts_by_y),
            (
                Flags::HAS_RECT,
                sheet.is_some_and(|sheet| !sheet.rect.is_empty()),
            ),
            (Flags::HAS_PARALLAX, layer.parallax != Factor::ONE),
            (
                Flags::HAS_SHADER,
                world
                    .component::<SpriteShader>(entity)
                    .is_some_and(|shader| !shader.path.is_empty()),
            ),
            (Flags::TILE_MAP, components.contains(Component::Tiles)),
            (Flags::EMITTER, components.contains(Component::Emitter)),
        ];

        let mut sprite = Self {
            transform: own.pose().scaled(own.scale.axes()),
            size: Vec2::ZERO,
            anchor: Vec2::ZERO,
            entity,
            sheet: sheet.map_or(SheetId::NONE, |sheet| {
                textures.id_of(&sheet.image, sheet.sheet_size)
            }),
            cell: appearance.cell,
            color: [0; 4],
            flags: flags
                .into_iter()
                .filter_map(|(flag, is_set)| is_set.then_some(flag))
                .collect(),
            flash: 0,
        };
        sprite.take_appearance(&appearance);
        sprite
    }

    fn take_appearance(&mut self, own: &Appearance) {
        (self.size, self.anchor) = (own.size, own.anchor);
        (self.color, self.flash) = (
            rgba(own.color, own.transparency),
            (own.flash * 255.0 + 0.5) as u8,
        );

        self.flags.set(Flags::FLIPS_X, own.flip_x);
        self.flags.set(Flags::FLIPS_Y, own.flip_y);
        self.flags
            .set(Flags::ADDS, own.blend_mode == BlendMode::Add);
        self.flags
            .set(Flags::MULTIPLIES, own.blend_mode == BlendMode::Multiply);
    }
}
