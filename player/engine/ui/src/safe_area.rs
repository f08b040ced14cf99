//! `SafeArea`: roots that keep their children clear of a screen's notches.

use marquee_world::components::UIRoot;
use marquee_world::{Component, Entity, Invalidates, Rect, World};

use crate::Ui;

fn keeps_clear(world: &World, root: Entity) -> bool {
    world
        .component::<UIRoot>(root)
        .is_some_and(|root| root.keeps_to_safe_area)
        && !world.components(root).contains(Component::UISurface)
}

impl Ui {
    /// Whether any root allows for notches. Until one does, a host should keep the whole window clear of them.
    pub fn minds_notches(&self, world: &World) -> bool {
        self.tree
            .roots
            .iter()
            .any(|&root| keeps_clear(world, self.tree[root].entity))
    }

    pub(crate) fn set_notches(&mut self, world: &World, [left, top, right, bottom]: [f32; 4]) {
        (self.notches, self.needs_layout) = (Rect::new(left, top, right, bottom), true);

        for root in world.holders(Component::UIRoot) {
            self.invalidate(world, root, Invalidates::LAYOUT);
        }
    }

    /// Adds the notches to the padding of each root that asks for it.
    pub(crate) fn pad_roots(&mut self, world: &World) {
        if self.notches == Rect::ZERO {
            return;
        }

        for root in self.tree.roots.clone() {
            let entity = self.tree[root].entity;
            if keeps_clear(world, entity) {
                let zoom = self.scale() * self.viewport.zoom(world, entity);
                self.tree.pad(
                    world,
                    root,
                    Rect {
                        min: self.notches.min / zoom,
                        max: self.notches.max / zoom,
                    },
                );
            }
        }
    }
}
