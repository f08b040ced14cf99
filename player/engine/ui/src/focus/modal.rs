//! Modals, which capture focus when they open and restore it when they close.

use marquee_world::components::UIFocus;
use marquee_world::{Component, Entity, World};

use super::Place;
use crate::Ui;
use crate::rebuild::height;
use crate::tree::NodeId;

#[derive(Clone, Copy)]
pub(super) struct Modal {
    entity: Entity,
    /// Where focus was when the modal opened, and whether it was engaged.
    pub before: (Option<Place>, bool),
    /// The modal has no focusable node yet, and takes focus once it has one.
    pub is_empty: bool,
}

impl Ui {
    /// The topmost modal, which confines focus and the pointer.
    pub fn modal(&self) -> Option<Entity> {
        self.focus.modals.last().map(|modal| modal.entity)
    }

    pub(crate) fn scope(&self) -> Option<NodeId> {
        self.tree.find(self.modal()?)
    }

    pub(super) fn follow_modals(&mut self, world: &mut World) {
        let is_modal = |&entity: &Entity| {
            world
                .component::<UIFocus>(entity)
                .is_some_and(|component| component.is_modal)
        };
        let shown = world
            .holders(Component::UIFocus)
            .filter(is_modal)
            .filter_map(|entity| self.tree.find(entity));
        let mut shown: Vec<_> = shown.collect();
        shown.sort_by_cached_key(|&id| height(&self.tree, world, id));

        let shown: Vec<_> = shown.into_iter().map(|id| self.tree[id].entity).collect();
        let (old_top, new_top) = (self.modal(), shown.last().copied());

        // A modal that closes under another passes that one its saved focus to restore.
        let mut way_back = None;
        self.focus.modals.retain_mut(|modal| {
            let before = way_back.take().unwrap_or(modal.before);
            modal.before = before;
            way_back = (!shown.contains(&modal.entity)).then_some(before);
            way_back.is_none()
        });
        if new_top == old_top && !self.focus.modals.last().is_some_and(|top| top.is_empty) {
            return;
        }

        if let Some(entity) = new_top.filter(|&top| Some(top) != self.modal()) {
            let here = (
                self.focus.current.and(self.focus.left_at),
                self.focus.is_engaged,
            );
            let known = self
                .focus
                .modals
                .extract_if(.., |modal| modal.entity == entity)
                .last();
            self.focus.modals.push(known.unwrap_or(Modal {
                entity,
                before: way_back.unwrap_or(here),
                is_empty: true,
            }));
        }

        let (place, was_engaged) = way_back.unwrap_or((None, true));
        let usable =
            |entity: Option<Entity>| entity.filter(|&entity| self.can_focus(world, entity));
        let is_engaged = new_top.is_some() || was_engaged;

        let next = match (usable(place.map(|place| place.entity)), new_top) {
            (Some(back), _) => Some(back),
            (None, Some(_)) => usable(self.focus.current).or_else(|| self.first_focusable(world)),
            (None, None) => place
                .filter(|_| is_engaged)
                .and_then(|place| self.nearest_focusable(world, place.entity, place.rect)),
        };
        self.engage_focus(world, next);
        self.focus.is_engaged &= is_engaged;

        if let Some(top) = self.focus.modals.last_mut() {
            top.is_empty = next.is_none();
        }
    }
}
