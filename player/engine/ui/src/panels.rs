//! The UI's part in the 3D world: roots that are panels, and the scene's place in the draw list.

use glam::Vec2;
use marquee_scene::{Lens, Panel, Scene};
use marquee_world::{Component, Entity, World};

use crate::Ui;
use crate::hit::HitTester;
use crate::images::Found;
use crate::tree::NodeId;

/// The pixels that a panel's design unit is painted with. The GPU then draws it at whatever size it is seen.
pub(crate) const PANEL_SCALE: f32 = 2.0;

/// A panel shows only on a part that is in the world, or on `World` itself.
pub(crate) fn is_detached_panel(world: &World, root: Entity) -> bool {
    let is_home = |parent| parent == world.space() || world.standing(parent).is_some();
    world.components(root).contains(Component::UISurface)
        && !world.parent(root).is_some_and(is_home)
}

impl Ui {
    pub fn scene_mut(&mut self) -> &mut Scene {
        &mut self.scene
    }

    /// The camera as of the last write.
    pub fn lens(&mut self, world: &mut World) -> Lens {
        self.settle(world);
        self.scene.lens(world, self.viewport.size)
    }

    /// The editor shows no 3D world, and lays its panels flat.
    pub(crate) fn settle_scene(&mut self, world: &mut World) {
        if self.preview.is_some() {
            return world.take_stirred(&mut Vec::new());
        }

        let roots = self.tree.roots.iter().map(|&root| &self.tree[root]);
        let panels: Vec<_> = roots
            .filter(|root| root.components.contains(Component::UISurface))
            .map(|root| root.entity)
            .collect();
        if self.scene.settle(world, self.viewport.size, &panels) && self.scene.has_panels() {
            self.tree.needs_hit = true;
        }
    }

    /// Returns whether the scene's list has changed.
    pub(crate) fn draw_scene(&mut self, world: &World, waits: bool) -> bool {
        let mut has_changed = false;

        loop {
            let sweeps = self.textures.collect(&self.files, waits) | self.textures.needs_sweep();
            if sweeps {
                self.scene.invalidate();
            }
            if !self.scene.needs_drawing() {
                return has_changed;
            }

            let (started, mut is_waiting) = (std::time::Instant::now(), false);
            self.textures.begin_sweep();
            self.scene
                .draw(world, self.batch.scene_mut(), &mut |name| match self
                    .textures
                    .find(name, &self.files)
                {
                    Found::Ready(picture) => Some((picture.pixels, picture.sheet)),
                    found => {
                        is_waiting |= matches!(found, Found::Soon);
                        None
                    }
                });
            self.textures.end_sweep();
            self.work.batch += started.elapsed();

            has_changed = true;
            if !(waits && is_waiting) {
                return true;
            }
        }
    }
}

impl HitTester<'_> {
    /// The one that a node is on.
    #[inline]
    pub(crate) fn panel(&self, id: NodeId) -> Option<&Panel> {
        let root = self
            .tree
            .lineage(id)
            .take_while(|_| self.scene.has_panels())
            .last()?;
        self.scene.panel(self.tree[root].entity)
    }

    /// The roots and popups of panels that a window point leads to with nothing in the way, the nearest first.
    pub(crate) fn panels_at(&self, point: Vec2) -> Vec<NodeId> {
        let ray = self.scene.settled_lens().ray(point);
        let met = self.tree.layers().rev().filter_map(|top| {
            let panel = self.panel(top).filter(|panel| panel.is_in_view)?;
            let (spot, distance) = panel.meet(ray)?;
            let may_be_on_it = self.tree[top].parent.is_some()
                || self.tree[top]
                    .known_ink()
                    .is_none_or(|ink| ink.contains(spot));

            (may_be_on_it && !self.scene.hides(panel.to_world(spot))).then_some((top, distance))
        });

        let mut met: Vec<_> = met.collect();
        met.sort_by(|a, b| a.1.total_cmp(&b.1));
        met.into_iter().map(|(top, _)| top).collect()
    }

    /// Whether the camera has the node's panel in view, and no part hides its middle. A node on no panel always is.
    pub(crate) fn is_in_sight(&self, id: NodeId) -> bool {
        self.panel(id).is_none_or(|panel| {
            let root = self.tree.lineage(id).last().unwrap_or(id);
            let middle = self
                .to_root(id, self.tree[id].size / 2.0)
                .clamp(Vec2::ZERO, self.tree[root].size);
            panel.is_in_view && !self.scene.walls_off(panel.to_world(middle))
        })
    }
}
