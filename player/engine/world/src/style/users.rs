//! Which nodes name each style, so that editing one style restyles only those.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::Entity;

#[derive(Default)]
pub(crate) struct Users(FxHashMap<Arc<str>, FxHashSet<Entity>>);

impl Users {
    pub(super) fn add(&mut self, entity: Entity, style: Option<&Arc<str>>) {
        if let Some(style) = style {
            self.0.entry(style.clone()).or_default().insert(entity);
        }
    }

    pub(crate) fn remove(&mut self, entity: Entity, style: Option<&Arc<str>>) {
        if let Some(style) = style
            && let Some(users) = self.0.get_mut(style)
            && users.remove(&entity)
            && users.is_empty()
        {
            self.0.remove(style);
        }
    }

    pub(super) fn of(&self, style: &str) -> impl Iterator<Item = Entity> {
        self.0.get(style).into_iter().flatten().copied()
    }
}
