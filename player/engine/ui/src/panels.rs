//! Roots that are panels in the 3D world. The UI is given each as a matrix, and can ask what hides it.

use glam::Vec2;
use marquee_draw::{Occluders, Panel, Panels};
use marquee_world::{Component, Entity, World};

use crate::Ui;
use crate::hit::HitTester;
use crate::tree::NodeId;

/// Whether a root is a panel that cannot show, since its parent is neither `World` nor a part in the
/// world, nor in the 2D world.
pub(crate) fn is_detached_panel(world: &World, root: Entity) -> bool {
    let is_in_world = |parent| parent == world.world_root() || world.attachment(parent).is_some();
    world.components(root).contains(Component::UISurface)
        && !world.parent(root).is_some_and(is_in_world)
        && world.parent_in_2d(root).is_none()
}

impl Ui {
    /// Whether the tree or the window has changed since the last call, so that panels may need placing.
    #[inline]
    pub fn take_panels_stale(&mut self) -> bool {
        std::mem::take(&mut self.are_panels_stale)
    }

    /// The roots that need a place in the 3D world. The editor lays its panels flat, and has none.
    pub fn panel_roots(&self, world: &World) -> Vec<Entity> {
        if world.holders(Component::UISurface).next().is_none() {
            return Vec::new();
        }

        let roots = self.tree.roots.iter().map(|&root| &self.tree[root]);

        roots
            .filter(|root| root.components.contains(Component::UISurface) && self.preview.is_none())
            .map(|root| root.entity)
            .filter(|&root| !crate::pins::is_on_a_sprite(world, root))
            .collect()
    }

    /// Sets the panels' placements. Call it whenever the camera, a panel or a part has moved.
    pub fn set_panels(&mut self, panels: Option<Panels>) {
        fn sizes(panels: &Option<Panels>) -> impl Iterator<Item = (Entity, Vec2)> {
            let all = panels.iter().flat_map(|panels| &panels.by_root);
            all.map(|(&root, panel)| (root, panel.design))
        }

        self.needs_layout |= sizes(&self.panels).ne(sizes(&panels));
        self.tree.needs_hit |= panels.is_some();
        self.panels = panels;
    }
}

impl HitTester<'_> {
    /// The panel that a node is on, and all of the panels.
    #[inline]
    pub(crate) fn panel(&self, id: NodeId) -> Option<(&Panel, &Panels)> {
        let panels = self.panels?;
        let root = self.tree.lineage(id).last()?;

        Some((panels.by_root.get(&self.tree[root].entity)?, panels))
    }

    /// The roots and popups of the panels that show at a window point, the nearest first.
    pub(crate) fn panels_at(&self, point: Vec2) -> Vec<NodeId> {
        let hits = self.tree.layers().rev().filter_map(|top| {
            let (panel, panels) = self.panel(top).filter(|(panel, _)| panel.is_in_view)?;
            let (spot, distance) = panel.intersect(panels.camera.ray(point))?;

            let may_be_on_it = self.tree[top].parent.is_some()
                || self
                    .tree
                    .cached_paint_bounds(top)
                    .is_none_or(|paint_bounds| paint_bounds.contains(spot));
            let is_hit = may_be_on_it && !panels.hides(panel, spot, Occluders::All);
            is_hit.then_some((top, panel.depth(distance)))
        });

        let mut hits: Vec<_> = hits.collect();
        hits.sort_by(|a, b| a.1.total_cmp(&b.1));
        hits.into_iter().map(|(top, _)| top).collect()
    }

    /// Whether the node's panel is in view, and no part hides the node's middle. True for a node on no panel.
    pub(crate) fn is_in_sight(&self, id: NodeId) -> bool {
        self.panel(id).is_none_or(|(panel, panels)| {
            let middle = self
                .to_root(id, self.tree[id].size / 2.0)
                .clamp(Vec2::ZERO, panel.design);
            panel.is_in_view && !panels.hides(panel, middle, Occluders::Scenery)
        })
    }
}
