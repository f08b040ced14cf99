//! Recording what layout must do again.

use marquee_world::components::UIRect;
use marquee_world::{Component, Rect, SizeMode, World};

use super::{Arrangement, AxisSpec, Spec};
use crate::span::Span;
use crate::tree::{Flags, NodeId, Tree};

/// The layout work pending for one node's children, on one axis.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Stale {
    /// Children whose contribution to the parent's Fit size is out of date.
    pub measure: Span,
    /// Children to be sized and positioned.
    pub place: Span,
    /// Children that have work below them.
    pub descend: Span,
    /// Children whose contribution to a scrolling frame's canvas size is out of date.
    pub reach: Span,

    /// Some child's rectangle depends on the parent's size.
    pub depends_on_parent_size: bool,
    /// How many of a list's leading children use up all free space for Grow and Justify: zero if neither
    /// is in use, and `usize::MAX` if there is space left over.
    pub packs_from: usize,
    /// The columns that a grid was last placed in.
    pub columns: usize,
}

impl Tree {
    /// Copies a new node's components.
    pub(crate) fn load(&mut self, world: &World, id: NodeId) {
        let node = &mut self[id];

        node.components = world.components(node.entity);
        node.spec = Spec::read(world, node.entity, node.components);
        let arrangement = Arrangement::read(world, node.entity);
        if arrangement != Arrangement::Free {
            node.flags |= Flags::PARENT;
            self.child_list_mut(id).arrangement = arrangement;
        }
        self.replace_axes(world, id);
    }

    /// Copies both of a node's axes, and returns what they were.
    fn replace_axes(&mut self, world: &World, id: NodeId) -> [AxisSpec; 2] {
        let rect = world.component::<UIRect>(self[id].entity);

        [0, 1].map(|axis| {
            let new = rect.map_or_else(AxisSpec::default, |rect| AxisSpec::read(rect, axis));
            std::mem::replace(self.axis_mut(id, axis), new)
        })
    }

    /// As [`Self::reload`], when only `Position` and `Size` can have changed.
    #[inline(always)]
    pub(crate) fn reload_box(&mut self, world: &World, id: NodeId) {
        let Some(rect) = world.component::<UIRect>(self[id].entity) else {
            return;
        };

        for axis in 0..2 {
            let (position, size) = (rect.position.axis(axis), rect.size.axis(axis));
            let spec = self.axis_mut(id, axis);

            if (spec.position, spec.size) != (position, size) {
                spec.set_box(position, size);
                self.invalidate(id, axis, true);
            }
        }
    }

    /// Copies a node's components again, and marks what their differences make stale.
    pub(crate) fn reload(&mut self, world: &World, id: NodeId) {
        let old_axes = self.replace_axes(world, id);
        let node = &mut self[id];
        let (entity, components) = (node.entity, node.components);
        let old = std::mem::replace(&mut node.spec, Spec::read(world, entity, components));
        let new = node.spec;

        let mut is_rearranged = old.inset != new.inset || old.is_mirrored != new.is_mirrored;
        let may_arrange = components.contains(Component::UIListLayout)
            || components.contains(Component::UIGridLayout);

        if may_arrange || node.flags.contains(Flags::PARENT) {
            node.flags |= Flags::PARENT;
            let arrangement = Arrangement::read(world, entity);
            let old = std::mem::replace(&mut self.child_list_mut(id).arrangement, arrangement);
            is_rearranged |= old != arrangement;
        }

        let is_reshaped = (old.aspect_ratio, old.wraps_text) != (new.aspect_ratio, new.wraps_text)
            || old.is_item
            || new.is_item;
        for (axis, old_axis) in old_axes.into_iter().enumerate() {
            if is_rearranged {
                self.invalidate_children(id, axis, Span::ALL);
            }
            let new_axis = *self.axis(id, axis);
            if is_reshaped || old_axis != new_axis {
                self.invalidate(id, axis, true);
            }

            // A margin widens a canvas though it moves nothing.
            let margins = |spec: Spec, own: AxisSpec| {
                (own.margin_before, own.margin_after, spec.always_uses_margin)
            };
            if margins(old, old_axis) != margins(new, new_axis)
                && let Some(parent) = self[id].parent
            {
                self.invalidate_children(parent, axis, Span::one(self[id].slot));
                self.repaint(parent);
            }
        }

        if is_rearranged || is_reshaped {
            self.repaint(id);
        }
    }

    /// Makes a node's inset `more` than its components give it.
    pub(crate) fn pad(&mut self, world: &World, id: NodeId, more: Rect) {
        let own = Spec::read(world, self[id].entity, self[id].components).inset;
        let inset = Rect {
            min: own.min + more.min,
            max: own.max + more.max,
        };

        if std::mem::replace(&mut self[id].spec.inset, inset) != inset {
            (0..2).for_each(|axis| self.invalidate_children(id, axis, Span::ALL));
            self.repaint(id);
        }
    }

    /// Marks a node whose content has changed for resizing, unless it is Fixed.
    pub(crate) fn invalidate_content(&mut self, id: NodeId, axis: usize) {
        if self.axis(id, axis).mode != SizeMode::Fixed {
            self.invalidate(id, axis, true);
        }
    }

    pub(crate) fn invalidate_children(&mut self, id: NodeId, axis: usize, span: Span) {
        if self[id].flags.contains(Flags::PARENT) {
            let stale = &mut self.child_list_mut(id).stale[axis];

            stale.measure.widen(span);
            stale.place.widen(span);
            stale.reach.widen(span);
        }
        self.invalidate(id, axis, self.axis(id, axis).mode != SizeMode::Fixed);
    }

    /// The children in `span` have changed slots. Work that was already waiting below one of them was
    /// recorded by its old slot, so all of them are visited.
    pub(crate) fn invalidate_reordered(&mut self, id: NodeId, axis: usize, span: Span) {
        self.invalidate_children(id, axis, span);

        let descend = &mut self.child_list_mut(id).stale[axis].descend;
        if !descend.is_empty() {
            descend.widen(span);
        }
    }

    /// Marks the path from the root to `id` for the next layout. If it `may_resize`, its parent places it
    /// again.
    #[inline(always)]
    pub(super) fn invalidate(&mut self, id: NodeId, axis: usize, may_resize: bool) {
        let Some(parent) = self[id].parent else {
            return;
        };
        let slot = Span::one(self[id].slot);
        let stale = &mut self.child_list_mut(parent).stale[axis];

        let mut was_clean = stale.descend.widen(slot);
        if may_resize {
            was_clean |= stale.measure.widen(slot) | stale.place.widen(slot);
        }
        if was_clean {
            self.invalidate_parent(parent, axis, may_resize);
        }
    }

    /// It is out of line, since only the first of a parent's children to change gets this far.
    #[inline(never)]
    fn invalidate_parent(&mut self, parent: NodeId, axis: usize, child_may_resize: bool) {
        let may_resize = child_may_resize && self.axis(parent, axis).mode != SizeMode::Fixed;
        self.invalidate(parent, axis, may_resize);
    }
}
