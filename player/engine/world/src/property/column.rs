//! The storage of one component: a sparse set.

use crate::Entity;

const NO_ROW: u32 = u32::MAX;

pub(crate) struct Column<T> {
    /// Where each entity's row is, by the entity's index.
    places: Vec<u32>,
    /// A row keeps its entity beside it, so that checking a handle's generation touches no other cache line.
    rows: Vec<(Entity, T)>,
}

impl<T> Default for Column<T> {
    fn default() -> Self {
        Self {
            places: Vec::new(),
            rows: Vec::new(),
        }
    }
}

impl<T> Column<T> {
    #[inline(always)]
    pub(crate) fn get(&self, entity: Entity) -> Option<&T> {
        let (holder, row) = self.rows.get(*self.places.get(entity.index())? as usize)?;
        (*holder == entity).then_some(row)
    }

    #[inline(always)]
    pub(crate) fn get_mut(&mut self, entity: Entity) -> Option<&mut T> {
        let (holder, row) = self
            .rows
            .get_mut(*self.places.get(entity.index())? as usize)?;
        (*holder == entity).then_some(row)
    }

    pub(crate) fn holder_at(&self, place: usize) -> Option<Entity> {
        Some(self.rows.get(place)?.0)
    }

    pub(crate) fn insert(&mut self, entity: Entity, row: T) {
        self.places
            .resize(self.places.len().max(entity.index() + 1), NO_ROW);
        let place = &mut self.places[entity.index()];

        match self.rows.get_mut(*place as usize) {
            Some(old) => *old = (entity, row),
            None => {
                *place = self.rows.len() as u32;
                self.rows.push((entity, row));
            }
        }
    }

    pub(crate) fn remove(&mut self, entity: Entity) {
        if self.get(entity).is_some() {
            let place = std::mem::replace(&mut self.places[entity.index()], NO_ROW);

            self.rows.swap_remove(place as usize);
            if let Some(moved) = self.holder_at(place as usize) {
                self.places[moved.index()] = place;
            }
        }
    }
}
