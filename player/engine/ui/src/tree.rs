//! What the passes compute about each shown entity, in flat arrays beside the world.

use std::ops::{Index, IndexMut};

use glam::Vec2;
use marquee_world::{Component, ComponentSet, Entity, Rect};

use crate::batch::{Extent, View};
use crate::layout::{Arrangement, Spec, Stale};

/// A shown entity's [`Entity::index`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct NodeId(u32);

impl NodeId {
    #[inline]
    pub(crate) fn of(entity: Entity) -> Self {
        Self(entity.index() as u32)
    }
}

bitflags::bitflags! {
    #[derive(Clone, Copy, Debug, Default, PartialEq)]
    pub(crate) struct Flags: u8 {
        const SHOWN = 1;
        /// It has had children, a list or a grid, so its [`ChildList`] is in use.
        const PARENT = 1 << 1;
        /// It opens a line of a wrapping list.
        const STARTS_LINE = 1 << 2;
        /// Its own layers must be painted again.
        const REPAINT = 1 << 3;
        /// Something below it must be.
        const REPAINT_BELOW = 1 << 4;
        /// Its rectangle has changed. Without `REPAINT`, nothing else has.
        const MOVED = 1 << 5;
        /// It, or something below it, has changed since its ink was worked out.
        const STALE_PAINT_BOUNDS = 1 << 6;
        /// Its parent is a scrolling frame.
        const IN_CANVAS = 1 << 7;
    }
}

/// All that placing and painting a plain leaf write comes first, so that it shares a cache line.
#[derive(Clone)]
#[repr(C)]
pub(crate) struct Node {
    /// From the parent's top left corner, before scrolling.
    pub position: Vec2,
    pub size: Vec2,
    pub paint_bounds: Rect,
    pub painted: Extent,
    pub components: ComponentSet,
    /// The last layout pass that counted it.
    pub laid_out_in: u32,
    pub flags: Flags,
    /// A root is level 1.
    pub level: u8,

    pub spec: Spec,
    pub entity: Entity,
    pub parent: Option<NodeId>,
    /// Its place in the parent's [`ChildList::children`], once those have been put in order.
    pub slot: u32,
    /// The extent of the siblings up to and including it, as last measured and as last placed.
    pub measured_so_far: Vec2,
    pub reach_so_far: Vec2,
    /// For the first on a line of a wrapping list: where that line starts, across the list.
    pub line_start: f32,
}

/// What only a node with children needs, kept apart so that leaves stay small.
#[derive(Clone, Default)]
pub(crate) struct ChildList {
    /// In layout order, with the popups last.
    pub children: Vec<NodeId>,
    /// How many of the children are not popups.
    pub in_flow: usize,
    /// Those children in draw order, when that is not the order that they have already.
    pub draw_order: Option<Vec<NodeId>>,
    pub arrangement: Arrangement,
    pub stale: [Stale; 2],
    /// What the children were last painted through.
    pub view: Option<View>,
}

impl ChildList {
    /// The children that are drawn with their parent, from the bottom up.
    #[inline]
    pub(crate) fn drawn(&self) -> &[NodeId] {
        match &self.draw_order {
            Some(order) => order,
            None => &self.children[..self.in_flow],
        }
    }
}

#[derive(Default)]
pub(crate) struct Tree {
    nodes: Vec<Node>,
    child_lists: Vec<Option<Box<ChildList>>>,
    /// What a node that has no family reads as.
    no_family: ChildList,
    /// From the bottom up.
    pub roots: Vec<NodeId>,
    /// From the bottom up; all are above all the roots.
    pub popups: Vec<NodeId>,
    pub needs_hit: bool,
    pub needs_batch: bool,
}

impl Tree {
    /// None for an entity that is not shown.
    #[inline]
    pub(crate) fn find(&self, entity: Entity) -> Option<NodeId> {
        let node = self.nodes.get(entity.index())?;
        (node.entity == entity && node.flags.contains(Flags::SHOWN)).then(|| NodeId::of(entity))
    }

    pub(crate) fn insert(&mut self, entity: Entity, parent: Option<NodeId>) -> NodeId {
        let id = NodeId::of(entity);
        let mut node = Node {
            entity,
            parent,
            slot: if parent.is_some() { u32::MAX } else { 0 },
            level: parent.map_or(1, |parent| self[parent].level + 1),
            flags: Flags::empty(),
            components: ComponentSet::default(),
            spec: Spec::default(),
            position: Vec2::ZERO,
            size: Vec2::ZERO,
            paint_bounds: Rect::ZERO,
            line_start: 0.0,
            measured_so_far: Vec2::ZERO,
            reach_so_far: Vec2::ZERO,
            laid_out_in: 0,
            painted: Extent::default(),
        };

        if self.nodes.len() <= entity.index() {
            self.nodes.resize(entity.index() + 1, node.clone());
            self.child_lists.resize(entity.index() + 1, None);
        }

        node.flags = Flags::SHOWN | Flags::REPAINT | Flags::STALE_PAINT_BOUNDS;
        self[id] = node;
        self.child_lists[id.0 as usize] = None;
        self.note_canvas(id);
        id
    }

    pub(crate) fn note_canvas(&mut self, id: NodeId) {
        let scrolls = |parent: NodeId| {
            self[parent]
                .components
                .contains(Component::UIScrollingFrame)
        };
        let is_in_canvas = self[id].parent.is_some_and(scrolls);
        self[id].flags.set(Flags::IN_CANVAS, is_in_canvas);
    }

    #[inline]
    pub(crate) fn child_list(&self, id: NodeId) -> &ChildList {
        (self.child_lists[id.0 as usize].as_deref()).unwrap_or(&self.no_family)
    }

    #[inline]
    pub(crate) fn child_list_mut(&mut self, id: NodeId) -> &mut ChildList {
        self.child_lists[id.0 as usize].get_or_insert_default()
    }

    #[inline]
    pub(crate) fn child(&self, id: NodeId, slot: usize) -> NodeId {
        self.child_list(id).children[slot]
    }

    /// `id`, then its ancestors.
    pub(crate) fn lineage(&self, id: NodeId) -> impl Iterator<Item = NodeId> {
        std::iter::successors(Some(id), |&id| self[id].parent)
    }

    /// The ancestors that can clip or scroll it, which for a popup is none.
    pub(crate) fn frames_round(&self, id: NodeId) -> impl Iterator<Item = NodeId> {
        let holder = |&id: &NodeId| {
            self[id]
                .parent
                .filter(|_| !self[id].components.contains(Component::UIPopup))
        };
        std::iter::successors(holder(&id), holder)
    }

    /// From the root down to `id`.
    pub(crate) fn path(&self, id: NodeId) -> Vec<NodeId> {
        let mut path: Vec<_> = self.lineage(id).collect();
        path.reverse();
        path
    }

    /// Roots, then popups: the tops of all that is drawn, from the bottom up.
    pub(crate) fn layers(&self) -> impl DoubleEndedIterator<Item = NodeId> {
        self.roots.iter().chain(&self.popups).copied()
    }

    #[inline]
    pub(crate) fn repaint(&mut self, id: NodeId) {
        self[id].flags |= Flags::REPAINT | Flags::STALE_PAINT_BOUNDS;
        self.repaint_below(self[id].parent);
    }

    /// Leads the next passes to the children of a node. None stands for the roots.
    #[inline]
    pub(crate) fn repaint_below(&mut self, mut next: Option<NodeId>) {
        const LEADS: Flags = Flags::REPAINT_BELOW.union(Flags::STALE_PAINT_BOUNDS);
        (self.needs_batch, self.needs_hit) = (true, true);

        while let Some(id) = next.filter(|&id| !self[id].flags.contains(LEADS)) {
            self[id].flags |= LEADS;
            next = self[id].parent;
        }
    }
}

impl Node {
    /// Whether resizing it may leave more to lay out.
    #[inline]
    pub(crate) fn has_dependants(&self) -> bool {
        self.flags.contains(Flags::PARENT) || self.spec.wraps_text || self.spec.aspect_ratio > 0.0
    }

    /// In its own coordinates.
    pub(crate) fn content_box(&self) -> Rect {
        let inset = self.spec.inset;

        Rect {
            min: inset.min,
            max: inset.min + (self.size - inset.both_sides()).max(Vec2::ZERO),
        }
    }
}

impl Index<NodeId> for Tree {
    type Output = Node;

    #[inline]
    fn index(&self, id: NodeId) -> &Node {
        &self.nodes[id.0 as usize]
    }
}

impl IndexMut<NodeId> for Tree {
    #[inline]
    fn index_mut(&mut self, id: NodeId) -> &mut Node {
        &mut self.nodes[id.0 as usize]
    }
}
