//! Where sprites are on the screen, for the editor, the inspector and billboards.

use glam::{Affine2, Vec2};
use marquee_world::components::{Appearance, Tiles};
use marquee_world::{Entity, Rect, Tile, World};

use crate::paint::Inherited;
use crate::sprites::{Flags, Sprite};
use crate::{Framing, View2d};

impl View2d {
    /// From a sprite's own space to the world as a camera shows it, with parallax, and whether it is visible.
    pub fn shown_transform(
        &self,
        world: &World,
        entity: Entity,
        framing: &Framing,
    ) -> Option<(Affine2, bool)> {
        let lineage = std::iter::once(entity)
            .chain(world.ancestors(entity))
            .filter_map(|other| self.sprites.get(other));
        let lineage: smallvec::SmallVec<[_; 8]> = lineage.collect();
        let is_visible = !lineage
            .iter()
            .any(|sprite| sprite.flags.contains(Flags::HIDDEN));

        let inner = lineage
            .iter()
            .rev()
            .filter(|sprite| sprite.entity != world.root_2d());
        let inherited = inner.fold(Inherited::of_root(None, framing), |parent, sprite| {
            parent.of_child(world, sprite, framing)
        });

        self.sprites
            .get(entity)
            .map(|_| (inherited.transform, is_visible))
    }

    /// What a sprite covers, in its own space. A tile map's is its level, or a box round its cells.
    pub fn extent_of(&mut self, world: &World, entity: Entity) -> Option<Rect> {
        let sprite = self.sprites.get(entity)?;

        if let Some(own) = world.component::<Tiles>(entity) {
            let cells = world.tiles(entity).and_then(|tiles| tiles.grid.bounds());
            let round_cells = cells.map(|[first, last]| {
                Rect::between(
                    first.as_vec2() * own.tile_size,
                    (last + 1).as_vec2() * own.tile_size,
                )
            });
            return round_cells
                .filter(|_| sprite.size == Vec2::ZERO)
                .or(Some(Rect::at(Vec2::ZERO, sprite.size)));
        }

        let natural = sprite
            .part(world, &mut self.textures)
            .filter(|_| !sprite.flags.contains(Flags::EMITTER));
        let size = Appearance::extent(
            sprite.size,
            natural.map_or(Vec2::ZERO, |(_, part)| part.size()),
        );
        Some(Rect::between(
            -sprite.anchor * size,
            (1.0 - sprite.anchor) * size,
        ))
    }

    /// The sprites and tile maps that are drawn at a pixel, from the top down.
    pub fn sprites_at(&mut self, world: &World, framing: &Framing, pixel: Vec2) -> Vec<Entity> {
        let mut drawn = Vec::new();
        let root = self.sprites.get(world.root_2d());

        self.list_children(
            world,
            framing,
            (
                world.root_2d(),
                root.map_or(Flags::empty(), |root| root.flags),
            ),
            &Inherited::of_root(None, framing),
            &mut drawn,
        );

        let is_there = |&(entity, transform): &(Entity, Affine2)| {
            let point = transform
                .inverse()
                .transform_point2(framing.to_world(pixel));

            match world.component::<Tiles>(entity) {
                Some(own) => world.tiles(entity).is_some_and(|tiles| {
                    tiles.grid.get((point / own.tile_size).floor().as_ivec2()) != Tile::EMPTY
                }),
                None => self
                    .extent_of(world, entity)
                    .is_some_and(|extent| extent.contains(point)),
            }
        };
        drawn
            .into_iter()
            .rev()
            .filter(is_there)
            .map(|(entity, _)| entity)
            .collect()
    }

    /// Lists a parent and its visible descendants, in painting order.
    fn list_children(
        &self,
        world: &World,
        framing: &Framing,
        (parent, flags): (Entity, Flags),
        inherited: &Inherited,
        drawn: &mut Vec<(Entity, Affine2)>,
    ) {
        let ranks = self.sprites.children(parent).iter();
        let mut children: Vec<(i16, &Sprite)> = ranks
            .filter_map(|rank| Some((rank.z_index, self.sprites.at(rank.index)?)))
            .collect();
        let mut own = Some((parent, inherited.transform)).filter(|_| parent != world.root_2d());

        if flags.contains(Flags::SORTS_BY_Y) {
            children.sort_by(|a, b| {
                a.0.cmp(&b.0).then(
                    a.1.transform
                        .translation
                        .y
                        .total_cmp(&b.1.transform.translation.y),
                )
            });
        }

        for (z_index, child) in children
            .into_iter()
            .filter(|(_, child)| !child.flags.contains(Flags::HIDDEN))
        {
            drawn.extend(own.take_if(|_| z_index >= 0));
            self.list_children(
                world,
                framing,
                (child.entity, child.flags),
                &inherited.of_child(world, child, framing),
                drawn,
            );
        }
        drawn.extend(own);
    }
}
