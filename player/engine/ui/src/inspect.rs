//! What the inspector and the editor ask of a game's UI.

use glam::Vec2;
use marquee_world::{Component, Entity, Rect, World};

use crate::Ui;
use crate::layout::Arrangement;

/// A window of another size, drawn somewhere in the real one.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Preview {
    pub size: Vec2,
    /// The preview's top left corner in the real window. `zoom` is its scale there.
    pub corner: Vec2,
    pub zoom: f32,
}

/// Where a shown node is.
pub struct Geometry {
    /// The node's rectangle in its parent's coordinates, before any scrolling or transform.
    pub rect: Rect,
    /// The content box, in the node's own coordinates.
    pub content: Rect,
    /// The node is a root, or is placed by a list or a grid, so its Position has no effect.
    pub is_arranged: bool,
    pub clips: bool,
}

impl Ui {
    pub fn set_preview(&mut self, preview: Preview) {
        self.rebuild.flattens_panels = true;
        if self.preview.replace(preview) != Some(preview) {
            self.resize(self.window());
        }
    }

    pub fn geometry(&mut self, world: &mut World, entity: Entity) -> Option<Geometry> {
        self.settle(world);
        let node = &self.tree[self.tree.find(entity)?];
        let arranges = |parent| {
            self.tree.child_list(parent).arrangement != Arrangement::Free
                && !node.components.contains(Component::UIPopup)
        };

        Some(Geometry {
            rect: Rect::at(node.position, node.size),
            content: node.content_box(),
            is_arranged: node.parent.is_none_or(arranges),
            clips: node.clips(),
        })
    }

    /// The nodes that the player can reach, in Tab order.
    pub fn nodes_in_order(&mut self, world: &mut World) -> Vec<Entity> {
        self.hit(world);
        let nodes = self.nodes_in_scope().into_iter();
        nodes.map(|id| self.tree[id].entity).collect()
    }

    /// Whether the UI is using the pointer: it hovers or holds something, or a dropdown's list is open.
    pub fn has_pointer(&self) -> bool {
        self.is_holding_pointer() || self.pointer.hovered.is_some() || self.list.is_some()
    }

    pub fn is_holding_pointer(&self) -> bool {
        self.pointer.captured().is_some()
            || matches!(self.gesture, Some(crate::route::Gesture::Bar { .. }))
    }
}
