//! Which entities are in the 3D world, and which of those have changed.

use crate::components::{Climate, Material, Solid};
use crate::journal::Aspects;
use crate::{Component, Entity, Kind, Prefab, World};

/// A part that is more levels than this below `World` is not in it.
pub(crate) const DEEPEST: usize = 256;

/// How a part is in the 3D world.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Standing {
    /// Its `Position` is the world's, and it collides.
    Free,
    /// It is somewhere inside that character, so it goes with its parent and is only drawn.
    Worn(Entity),
}

impl World {
    /// None for an entity that is no part, or is not under `World`.
    pub fn standing(&self, entity: Entity) -> Option<Standing> {
        let mut standing = Standing::Free;

        for ancestor in self.ancestors(entity).take(DEEPEST) {
            match self.prefab(ancestor)? {
                Prefab::World => {
                    return self
                        .components(entity)
                        .contains(Component::Body)
                        .then_some(standing);
                }
                Prefab::Character => standing = Standing::Worn(ancestor),
                _ if self.kind(ancestor) == Some(Kind::Gui) => return None,
                _ => {}
            }
        }
        None
    }

    pub fn climate(&self) -> Climate {
        self.component(self.space()).cloned().unwrap_or_default()
    }

    pub fn material(&self, part: Entity) -> Material {
        self.component(part).cloned().unwrap_or_default()
    }

    pub fn solid(&self, part: Entity) -> Solid {
        self.component(part).cloned().unwrap_or_default()
    }

    #[inline]
    pub fn is_stirred(&self) -> bool {
        !self.journal.stirred.is_empty()
    }

    /// Makes `stirred` the entities that may have come into the 3D world, changed there or left it since
    /// the last call. Some have been destroyed.
    pub fn take_stirred(&mut self, stirred: &mut Vec<Entity>) {
        stirred.clear();
        stirred.append(&mut self.journal.stirred);

        for &entity in stirred.iter() {
            if let Some(node) = self.node_mut(entity) {
                node.is_stirred = false;
            }
        }
    }

    /// Notes a touch for those who follow the 3D world. A game with no part never has one to note.
    #[inline]
    pub(crate) fn stir(&mut self, entity: Entity, aspects: Aspects) {
        if !aspects.contains(Aspects::PLACE) {
            self.stir_one(entity);
        } else if self.kind(entity) != Some(Kind::Gui)
            && self.holders(Component::Body).next().is_some()
        {
            let moved: Vec<_> = self.subtree(entity).collect();
            moved.into_iter().for_each(|entity| self.stir_one(entity));
        }
    }

    #[inline]
    pub fn stir_one(&mut self, entity: Entity) {
        // A client's part may still be undecided when the server moves its folder into the world.
        if let Some(node) = self.node_mut(entity)
            && !node.is_stirred
            && (node.kind == Kind::World || node.components.contains(Component::Body))
        {
            node.is_stirred = true;
            self.journal.stirred.push(entity);
        }
    }
}
