//! A node's line, as quads.

use marquee_world::components::UILine;

use super::{Painter, Quad, View, rgba};
use crate::tree::NodeId;

impl Painter<'_, '_> {
    /// Paints a node's `UILine`. `view` is the view that the node is placed in.
    pub(super) fn paint_line(&mut self, id: NodeId, view: &View) -> Option<()> {
        let node = &self.sources.tree[id];
        let line = self.sources.world.component::<UILine>(node.entity)?;
        let view = view.shifted(node.position);
        let color = rgba(line.color, line.transparency, &view);

        let pieces = (line.points.windows(2))
            .map(|ends| view.segment(ends[0], ends[1], line.width))
            .filter(|piece| line.width > 0.0 && view.may_show(piece.pixels()));

        self.layers
            .extend(pieces.map(|piece| Quad { color, ..piece }));
        Some(())
    }
}
