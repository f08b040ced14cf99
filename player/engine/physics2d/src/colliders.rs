//! Every collider of the 2D world, and gathering the pieces that are near a place.

use glam::{Affine2, IVec2, Vec2};
use marquee_world::{Entity, Rect, World};

use crate::Convex;
use crate::broad_phase::{BroadPhase, Cell};
use crate::collider::{Collider, Solidity};
use crate::tile_collider::TileCollider;

/// One convex piece of a sprite's or a tile's shape.
pub(crate) struct Obstacle {
    pub entity: Entity,
    pub shape: Convex,
    pub is_one_way: bool,
    /// A tile's place in its map.
    pub cell: Option<IVec2>,
    /// As [`Collider`] has them.
    pub travel: Vec2,
    pub rise: f32,
    pub body: Option<Entity>,
}

#[derive(Default)]
pub(crate) struct Colliders {
    /// By [`Entity::index`].
    sprites: Vec<Option<Collider>>,
    broad_phase: BroadPhase,
    pub maps: Vec<TileCollider>,
}

impl Colliders {
    #[inline]
    pub(crate) fn get(&self, entity: Entity) -> Option<&Collider> {
        self.sprites
            .get(entity.index())?
            .as_ref()
            .filter(|collider| collider.entity == entity)
    }

    pub(crate) fn sprites(&self) -> impl Iterator<Item = &Collider> {
        self.sprites.iter().flatten()
    }

    pub(crate) fn map(&self, entity: Entity) -> Option<&TileCollider> {
        self.maps.iter().find(|map| map.entity == entity)
    }

    pub(crate) fn add(&mut self, collider: Collider) {
        let index = collider.entity.index();

        if self.sprites.len() <= index {
            self.sprites.resize_with(index + 1, || None);
        }
        if let Some(old) = &self.sprites[index] {
            self.broad_phase.remove(index, old.cell);
        }
        self.broad_phase.add(index, collider.cell);
        self.sprites[index] = Some(collider);
    }

    pub(crate) fn remove(&mut self, entity: Entity) {
        if let Some(old) = self
            .sprites
            .get_mut(entity.index())
            .and_then(|slot| slot.take_if(|old| old.entity == entity))
        {
            self.broad_phase.remove(entity.index(), old.cell);
        }
        self.maps.retain(|map| map.entity != entity);
    }

    #[inline]
    pub(crate) fn place(&mut self, entity: Entity, transform: Affine2, travel: Vec2) {
        let slot = self
            .sprites
            .get_mut(entity.index())
            .and_then(Option::as_mut);
        let Some(collider) = slot.filter(|collider| collider.entity == entity) else {
            return;
        };

        collider.place(transform, travel);
        let old = std::mem::replace(&mut collider.cell, Cell::of(collider.bounds));

        if old != collider.cell {
            self.broad_phase.remove(entity.index(), old);
            self.broad_phase.add(entity.index(), collider.cell);
        }
    }

    /// Replaces `found` with the pieces that may meet `region`, of the colliders that `counts`.
    #[inline]
    pub(crate) fn gather(
        &self,
        world: &World,
        region: Rect,
        counts: impl Fn(Entity, Solidity) -> bool,
        found: &mut Vec<Obstacle>,
    ) {
        found.clear();

        self.broad_phase.for_each_near(region, |index| {
            let near = self.sprites[index]
                .as_ref()
                .filter(|collider| collider.bounds.meets(region));

            if let Some(collider) =
                near.filter(|collider| counts(collider.entity, collider.solidity))
            {
                found.extend(
                    collider
                        .pieces
                        .iter()
                        .map(|piece| collider.obstacle(piece.clone())),
                );
            }
        });

        for map in self
            .maps
            .iter()
            .filter(|map| counts(map.entity, map.solidity))
        {
            map.for_each_piece(world, region, |shape, cell, is_one_way| {
                found.push(Obstacle {
                    entity: map.entity,
                    shape,
                    is_one_way,
                    cell: Some(cell),
                    travel: Vec2::ZERO,
                    rise: 0.0,
                    body: None,
                });
            });
        }
    }
}

impl Collider {
    #[inline]
    pub(crate) fn obstacle(&self, shape: Convex) -> Obstacle {
        Obstacle {
            entity: self.entity,
            shape,
            is_one_way: self.solidity.is_one_way,
            cell: None,
            travel: self.travel,
            rise: self.rise,
            body: self.body,
        }
    }
}
