//! The fast path for plates that have only been moved or resized.

use marquee_world::components::UICorner;
use marquee_world::{Component, ComponentSet, Rect};

use super::{Painter, Starts, UNPAINTED, View};
use crate::tree::{Flags, NodeId};

/// A node with only these components draws at most one plate, so moving or resizing it changes only that
/// quad's rectangle and radius.
const PLATE_COMPONENTS: ComponentSet = ComponentSet::of(&[
    Component::Identity,
    Component::Attached,
    Component::UIRect,
    Component::UIOrder,
    Component::UIFrame,
    Component::UIStroke,
    Component::UICorner,
    Component::UIClickable,
    Component::UIStyle,
]);

impl Painter<'_, '_> {
    /// Patches the quads of a node's children, from the `first` that is drawn, for as long as each is one plate
    /// that needs no more and keeps its place in the list. Returns how many children it has dealt with.
    #[inline(never)]
    pub(super) fn patch_plates(
        &mut self,
        id: NodeId,
        first: usize,
        view: &View,
        parent: Starts,
    ) -> usize {
        let (world, view) = (self.sources.world, *view);
        let (children, nodes) = self.sources.tree.drawn_and_nodes(id);
        let Some((start, quads)) = self.splice.in_place().filter(|_| parent.old == parent.new)
        else {
            return 0;
        };
        let (mut count, mut painted, mut changed) = (0, 0, None);

        for (child, quad) in children[first..].iter().zip(quads) {
            let (node, index) = (&mut nodes[child.index()], start + count);
            let is_lone_plate = node.components.without(PLATE_COMPONENTS) == ComponentSet::EMPTY
                && (node.flags & (UNPAINTED | Flags::PARENT))
                    .difference(Flags::MOVED)
                    .is_empty()
                && (node.painted.own, node.painted.total) == (1, 1);
            let pixels = view.snap(Rect::at(node.position, node.size));

            if !is_lone_plate
                || parent.old + node.painted.start as usize != index
                || !view.may_show(pixels)
            {
                break;
            }
            count += 1;
            if !node.flags.contains(Flags::MOVED) {
                continue;
            }

            if node.components.contains(Component::UICorner) {
                let radius = world
                    .component::<UICorner>(node.entity)
                    .map_or(0.0, |corner| corner.radius);
                quad.radius = view.radius_within(radius, pixels);
            }
            if quad.rect != pixels.edges() {
                quad.rect = pixels.edges();
                changed.get_or_insert(index..index).end = index + 1;
            }
            node.flags.remove(Flags::MOVED);
            painted += 1;
        }

        self.splice.settle(count, changed);
        self.painted += painted;
        count
    }
}
