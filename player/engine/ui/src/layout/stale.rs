//! Recording what layout must do again.

use marquee_world::components::UIRect;
use marquee_world::{Component, Rect, SizeMode, World};

use super::spec::AxisSpec;
use super::{Arrangement, Spec};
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
    }

    /// Copies a node's components again, and marks what their differences make stale.
    #[inline]
    pub(crate) fn reload(&mut self, world: &World, id: NodeId) {
        let node = &self[id];

        // Most often a plain leaf has been moved or resized.
        match world.component::<UIRect>(node.entity) {
            Some(rect)
                if !node.flags.contains(Flags::PARENT)
                    && node.spec.is_current_but_for_axes(rect, node.components) =>
            {
                self.reload_axis(rect, id, 0);
                self.reload_axis(rect, id, 1);
            }
            _ => self.reload_all(world, id),
        }
    }

    #[inline(always)]
    fn reload_axis(&mut self, rect: &UIRect, id: NodeId, axis: usize) {
        let (spec, new) = (&mut self[id].spec.axes[axis], AxisSpec::read(rect, axis));

        if *spec != new {
            *spec = new;
            self.invalidate(id, axis, true);
        }
    }

    #[inline(never)]
    fn reload_all(&mut self, world: &World, id: NodeId) {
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
        for axis in 0..2 {
            if is_rearranged {
                self.invalidate_children(id, axis, Span::ALL);
            }
            if is_reshaped || old.axes[axis] != new.axes[axis] {
                self.invalidate(id, axis, true);
            }

            // A margin widens a canvas though it moves nothing.
            let margins = |spec: Spec| {
                (
                    spec.axes[axis].margin_before,
                    spec.axes[axis].margin_after,
                    spec.always_uses_margin,
                )
            };
            if margins(old) != margins(new)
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
        if self[id].spec.axes[axis].mode != SizeMode::Fixed {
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
        self.invalidate(id, axis, self[id].spec.axes[axis].mode != SizeMode::Fixed);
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
    #[inline]
    pub(super) fn invalidate(&mut self, mut id: NodeId, axis: usize, mut may_resize: bool) {
        while let Some(parent) = self[id].parent {
            let slot = Span::one(self[id].slot);
            let stale = &mut self.child_list_mut(parent).stale[axis];

            let mut was_clean = stale.descend.widen(slot);
            if may_resize {
                was_clean |= stale.measure.widen(slot) | stale.place.widen(slot);
            }
            if !was_clean {
                return;
            }

            may_resize &= self[parent].spec.axes[axis].mode != SizeMode::Fixed;
            id = parent;
        }
    }
}
