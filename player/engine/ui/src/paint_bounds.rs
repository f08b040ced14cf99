//! Paint bounds: a box round all that a subtree draws or can be hit on, so that passes can cull it whole.

use glam::{Vec2, Vec4};

use marquee_world::components::{UILine, UIShadow, UITextEffects, UITextShadow, UITransform};
use marquee_world::{Component, ComponentSet, Rect, World};

use crate::layout::LONGEST;
use crate::texts::Texts;
use crate::tree::{Flags, Node, NodeId, Tree};

const EVERYWHERE: Rect = Rect::new(-LONGEST, -LONGEST, LONGEST, LONGEST);

/// A leaf with none of these stays inside its own rectangle.
const SPILLING: ComponentSet = ComponentSet::of(&[
    Component::UILine,
    Component::UIShadow,
    Component::UITextSource,
    Component::UITransform,
]);

impl Node {
    #[inline]
    fn may_spill(&self) -> bool {
        self.flags.contains(Flags::PARENT) || self.components.intersects(SPILLING)
    }

    #[inline]
    pub(crate) fn clips(&self) -> bool {
        (self.components).intersects(ComponentSet::of(&[
            Component::UIClips,
            Component::UIScrollingFrame,
        ]))
    }
}

impl Tree {
    /// The paint bounds, in the space that the node is placed in. None if they are stale.
    #[inline]
    pub(crate) fn cached_paint_bounds(&self, id: NodeId) -> Option<Rect> {
        match &self[id] {
            node if !node.may_spill() => Some(Rect::at(node.position, node.size)),
            node if node.flags.contains(Flags::STALE_PAINT_BOUNDS) => None,
            _ => Some(self.memo(id).paint_bounds),
        }
    }

    /// A subtree's paint bounds, recomputed if stale. The children of a node that clips are not visited.
    #[inline]
    pub(crate) fn paint_bounds(&mut self, world: &World, texts: &mut Texts, id: NodeId) -> Rect {
        self.cached_paint_bounds(id).unwrap_or_else(|| {
            let bounds = self.spread(world, texts, id);

            self[id].flags.remove(Flags::STALE_PAINT_BOUNDS);
            self.memo_mut(id).paint_bounds = bounds;
            bounds
        })
    }

    fn spread(&mut self, world: &World, texts: &mut Texts, id: NodeId) -> Rect {
        let node = &self[id];
        let (entity, position, size) = (node.entity, node.position, node.size);
        let mut paint_bounds = Rect::at(Vec2::ZERO, size);

        if let Some(shadow) = world.component::<UIShadow>(entity) {
            paint_bounds =
                paint_bounds.union(paint_bounds.moved(shadow.offset).grown(1.5 * shadow.blur));
        }
        if let Some(line) = world.component::<UILine>(entity) {
            let dots = line
                .points
                .iter()
                .map(|&point| Rect::at(point, Vec2::ZERO).grown(line.width));
            paint_bounds = dots.fold(paint_bounds, Rect::union);
        }
        if let Some(text) = text_paint_bounds(world, texts, node) {
            paint_bounds = paint_bounds.union(text);
        }
        if !node.clips() {
            paint_bounds = self.spread_over_children(world, texts, id, paint_bounds);
        }

        if let Some(transform) = world.component::<UITransform>(entity) {
            paint_bounds = paint_bounds.mapped(|corner| transform.apply(corner, size));
        }
        // The extra unit covers rounding, since hit-testing transforms points by different arithmetic.
        Some(paint_bounds.moved(position).grown(1.0))
            .filter(|paint_bounds| paint_bounds.size().is_finite())
            .unwrap_or(EVERYWHERE)
    }

    fn spread_over_children(
        &mut self,
        world: &World,
        texts: &mut Texts,
        id: NodeId,
        mut bounds: Rect,
    ) -> Rect {
        let mut next = 0;

        loop {
            // Most children are plain leaves, for which nothing needs to be cached.
            let (children, nodes) = self.drawn_and_nodes(id);
            let plain;
            (plain, bounds) = spread_over_plain_leaves(&children[next..], nodes, bounds);
            next += plain;

            let Some(&child) = children.get(next) else {
                return bounds;
            };
            bounds = bounds.union(self.paint_bounds(world, texts, child));
            next += 1;
        }
    }
}

/// Widens `bounds` over the children up to the first that may spill, and counts them.
#[inline(never)]
fn spread_over_plain_leaves(children: &[NodeId], nodes: &[Node], bounds: Rect) -> (usize, Rect) {
    // With the far edges negated, one vector minimum widens all four.
    let edges = |rect: Rect| Vec4::from((rect.min, -rect.max));
    let (count, edges) = (children.iter().map(|child| &nodes[child.index()]))
        .take_while(|node| !node.may_spill())
        .fold((0, edges(bounds)), |(count, all), node| {
            (
                count + 1,
                all.min(edges(Rect::at(node.position, node.size))),
            )
        });

    (count, Rect::new(edges.x, edges.y, -edges.z, -edges.w))
}

fn text_paint_bounds(world: &World, texts: &mut Texts, node: &Node) -> Option<Rect> {
    let paragraph = texts.fitted(world, node)?;
    let (size, content) = (paragraph.size(), node.content_box());
    let effects = world.component::<UITextEffects>(node.entity);
    if effects.is_some_and(|effects| !effects.offsets.is_empty()) {
        return Some(EVERYWHERE);
    }

    // Alignment may put the overflow on either side, and glyphs reach past their lines.
    let em = paragraph
        .lines()
        .iter()
        .map(|line| line.em)
        .fold(0.0, f32::max);
    let shadow = world
        .component::<UITextShadow>(node.entity)
        .map_or(Vec2::ZERO, |shadow| shadow.offset.abs());
    let reach = (size - content.size()).max(Vec2::ZERO) + 2.0 * em + shadow;

    Some(Rect {
        min: content.min - reach,
        max: content.max + reach,
    })
}
