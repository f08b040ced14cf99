//! Paint bounds: a box round all that a subtree draws or can be hit on, so that passes can cull it whole.

use glam::Vec2;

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
    /// The paint bounds, in the space that the node is placed in. None if they are stale.
    #[inline]
    pub(crate) fn cached_paint_bounds(&self) -> Option<Rect> {
        (!self.flags.contains(Flags::STALE_PAINT_BOUNDS)).then_some(self.paint_bounds)
    }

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
    /// A subtree's paint bounds, recomputed if stale. The children of a node that clips are not visited.
    #[inline]
    pub(crate) fn paint_bounds(&mut self, world: &World, texts: &mut Texts, id: NodeId) -> Rect {
        let node = &mut self[id];

        if node.flags.contains(Flags::STALE_PAINT_BOUNDS) {
            node.flags.remove(Flags::STALE_PAINT_BOUNDS);
            node.paint_bounds = Rect::at(node.position, node.size);

            if node.may_spill() {
                self[id].paint_bounds = self.spread(world, texts, id);
            }
        }
        self[id].paint_bounds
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
            let list = self.child_list(id);
            let other = list.children[next..list.in_flow].iter().find(|&&child| {
                let (node, is_plain) = (&self[child], !self[child].may_spill());
                if is_plain {
                    bounds = bounds.union(Rect::at(node.position, node.size));
                }
                next += 1;
                !is_plain
            });

            match other {
                Some(&child) => bounds = bounds.union(self.paint_bounds(world, texts, child)),
                None => return bounds,
            }
        }
    }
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
