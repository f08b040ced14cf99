//! Typed text, scroll positions and focus, kept while a reload recreates their nodes.

use std::sync::Arc;

use glam::Vec2;
use marquee_world::components::{UIScrollingFrame, UITextSource};
use marquee_world::{Component, Entity, Origin, Property, Value, World};

use crate::Ui;

/// How many frames a saved state waits for its node, since a script may yield before building its UI.
const RESTORE_FRAMES: u32 = 60;
/// Typed text waits much longer, so that it survives a reload that fails until a later one fixes the
/// error.
const RESTORE_TEXT_FRAMES: u32 = 36_000;

pub(crate) struct SavedNodeState {
    /// The path to the node, from its topmost ancestor down.
    path: Vec<Step>,
    what: SavedValue,
    /// The world's serial when the state was saved. Entities made since have a greater one.
    serial: u64,
    frames_left: u32,
}

struct Step {
    entity: Entity,
    name: String,
    /// The earlier siblings that have the same name.
    same_name_siblings: Vec<Entity>,
}

enum SavedValue {
    Typed(Arc<str>),
    Scroll(Vec2),
    Focus { is_engaged: bool },
}

impl Ui {
    /// Saves typed text, focus and scroll positions. Call it before a reload.
    pub fn save_node_states(&mut self, world: &World) {
        let text = |entity| {
            world
                .component::<UITextSource>(entity)
                .map(|component| &component.text)
        };
        self.typed
            .retain(|&entity, typed| text(entity) == Some(typed));

        let typed = self
            .typed
            .iter()
            .map(|(&entity, text)| (entity, SavedValue::Typed(text.clone())));
        let scrolled = world
            .holders(Component::UIScrollingFrame)
            .filter_map(|entity| {
                let offset = world.component::<UIScrollingFrame>(entity)?.canvas_position;
                (offset != Vec2::ZERO).then_some((entity, SavedValue::Scroll(offset)))
            });
        let focused = self.focus.current.map(|entity| {
            (
                entity,
                SavedValue::Focus {
                    is_engaged: self.focus.is_engaged,
                },
            )
        });

        // Focus scrolls into view, so the scroll positions go back after it.
        self.saved_states
            .extend(
                typed
                    .chain(focused)
                    .chain(scrolled)
                    .map(|(entity, what)| SavedNodeState {
                        path: path_of(world, entity),
                        serial: world.serial(),
                        frames_left: if matches!(what, SavedValue::Typed(_)) {
                            RESTORE_TEXT_FRAMES
                        } else {
                            RESTORE_FRAMES
                        },
                        what,
                    }),
            );
    }

    /// Applies saved states to the nodes that replace the old ones. Call it after a reload, and on each
    /// frame.
    pub fn restore_node_states(&mut self, world: &mut World) {
        for mut saved_state in std::mem::take(&mut self.saved_states) {
            let has_survived = saved_state
                .path
                .last()
                .is_some_and(|step| world.is_alive(step.entity));

            // A list may be filled a little after it is made.
            let is_ready = |&entity: &Entity| {
                !matches!(saved_state.what, SavedValue::Scroll(_))
                    || world.children(entity).next().is_some()
                    || world.written(entity).contains(Property::CanvasSize)
            };

            match successor(world, &saved_state).filter(is_ready) {
                _ if has_survived => {}
                Some(entity) => self.restore(world, entity, saved_state.what),
                None => {
                    saved_state.frames_left -= 1;
                    self.saved_states
                        .extend((saved_state.frames_left > 0).then_some(saved_state));
                }
            }
        }
    }

    fn restore(&mut self, world: &mut World, entity: Entity, what: SavedValue) {
        match what {
            SavedValue::Typed(text)
                if world.components(entity).contains(Component::UITextInput) =>
            {
                let _ = world.set(
                    entity,
                    Property::Text,
                    Value::String(text.clone()),
                    Origin::Player,
                );
                self.typed.insert(entity, text);
            }
            SavedValue::Scroll(offset)
                if world
                    .components(entity)
                    .contains(Component::UIScrollingFrame) =>
            {
                crate::scroll::write_offset(world, entity, offset);
            }
            SavedValue::Focus { is_engaged } if self.request_focus(world, Some(entity)) => {
                self.focus.is_engaged = is_engaged
            }
            _ => {}
        }
    }
}

fn path_of(world: &World, entity: Entity) -> Vec<Step> {
    let step = |entity| Step {
        entity,
        name: world.name(entity).to_owned(),
        same_name_siblings: named(world, world.parent(entity), world.name(entity))
            .take_while(|&other| other != entity)
            .collect(),
    };

    let mut path: Vec<_> = [entity]
        .into_iter()
        .chain(world.ancestors(entity))
        .map(step)
        .collect();
    path.reverse();
    path
}

/// The new node with the same path of names. Among siblings of one name, the nth destroyed maps to the
/// nth new.
fn successor(world: &World, saved_state: &SavedNodeState) -> Option<Entity> {
    saved_state.path.iter().try_fold(None, |parent, step| {
        if world.is_alive(step.entity) {
            return Some(Some(step.entity));
        }

        let place = step
            .same_name_siblings
            .iter()
            .filter(|&&other| !world.is_alive(other))
            .count();
        named(world, parent, &step.name)
            .filter(|&new| world.made(new) > saved_state.serial)
            .nth(place)
            .map(Some)
    })?
}

/// The children of `parent` with this name, oldest first. With no parent, searches the parentless roots.
fn named(world: &World, parent: Option<Entity>, name: &str) -> impl Iterator<Item = Entity> {
    let mut all: Vec<_> = match parent {
        Some(parent) => world.children(parent).collect(),
        None => world
            .holders(Component::UIRoot)
            .filter(|&root| world.parent(root).is_none())
            .collect(),
    };
    all.retain(|&entity| world.name(entity) == name);
    all.sort_by_key(|&entity| world.made(entity));
    all.into_iter()
}
