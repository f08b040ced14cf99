//! What the passes compute about each shown entity, in flat arrays beside the world.

use std::ops::{Index, IndexMut};

use glam::Vec2;
use marquee_world::{Component, ComponentSet, Entity, Rect};

use crate::batch::{Extent, View};
use crate::layout::{Arrangement, AxisSpec, Spec, Stale};

/// A shown entity's [`Entity::index`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct NodeId(u32);

impl NodeId {
    #[inline]
    pub(crate) fn of(entity: Entity) -> Self {
        Self(entity.index() as u32)
    }

    #[inline(always)]
    pub(crate) fn index(self) -> usize {
        self.0 as usize
    }
}

bitflags::bitflags! {
    #[derive(Clone, Copy, Debug, Default, PartialEq)]
    pub(crate) struct Flags: u8 {
        const SHOWN = 1;
        /// The node has had children, a list or a grid, so its [`ChildList`] is in use.
        const PARENT = 1 << 1;
        /// The node is the first on a line of a wrapping list.
        const STARTS_LINE = 1 << 2;
        /// The node's own quads must be repainted.
        const REPAINT = 1 << 3;
        /// A descendant must be repainted.
        const REPAINT_BELOW = 1 << 4;
        /// The node's rectangle has changed. Without `REPAINT`, nothing else has.
        const MOVED = 1 << 5;
        /// The node or a descendant has changed since its paint bounds were computed.
        const STALE_PAINT_BOUNDS = 1 << 6;
        /// The node's parent is a scrolling frame.
        const IN_CANVAS = 1 << 7;
    }
}

/// A shown entity's computed state. Each pass streams through these, so what only one pass needs is kept apart.
#[derive(Clone)]
#[repr(C)]
pub(crate) struct Node {
    /// The offset from the parent's top left corner, before scrolling.
    pub position: Vec2,
    pub size: Vec2,
    pub painted: Extent,
    pub components: ComponentSet,
    /// The last layout pass that counted this node as visited.
    pub laid_out_in: u32,
    pub flags: Flags,
    /// The depth in the tree. A root is level 1.
    pub level: u8,
    pub entity: Entity,

    pub parent: Option<NodeId>,
    /// The node's index in its parent's [`ChildList::children`], once those are sorted.
    pub slot: u32,
    pub spec: Spec,
}

/// Results that a pass keeps, to resume from the next time.
#[derive(Clone, Default)]
pub(crate) struct Memo {
    pub paint_bounds: Rect,
    /// The running extent of the siblings up to and including this node: as last measured, and as last
    /// placed.
    pub measured_so_far: Vec2,
    pub reach_so_far: Vec2,
    /// For the first node on a line of a wrapping list: the line's position on the cross axis.
    pub line_start: f32,
}

/// What only a node with children needs, kept apart so that leaves stay small.
#[derive(Clone, Default)]
pub(crate) struct ChildList {
    /// The children in layout order, with the popups last.
    pub children: Vec<NodeId>,
    /// How many of the children are not popups.
    pub in_flow: usize,
    /// The in-flow children in draw order, when that differs from layout order.
    pub draw_order: Option<Vec<NodeId>>,
    pub arrangement: Arrangement,
    pub stale: [Stale; 2],
    /// The view that the children were last painted with.
    pub view: Option<View>,
}

impl ChildList {
    /// The children that are drawn with their parent, in painting order.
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
    axes: [Vec<AxisSpec>; 2],
    memos: Vec<Memo>,
    child_lists: Vec<Option<Box<ChildList>>>,
    /// The empty child list, returned for nodes that have none.
    empty_child_list: ChildList,
    /// The roots, in painting order.
    pub roots: Vec<NodeId>,
    /// The popups, in painting order. All are drawn above all the roots.
    pub popups: Vec<NodeId>,
    pub needs_hit: bool,
    pub needs_batch: bool,
}

impl Tree {
    /// An entity's node. None if the entity is not shown.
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

            laid_out_in: 0,
            painted: Extent::default(),
        };

        if self.nodes.len() <= entity.index() {
            self.nodes.resize(entity.index() + 1, node.clone());
            for specs in &mut self.axes {
                specs.resize(entity.index() + 1, AxisSpec::default());
            }
            self.memos.resize(entity.index() + 1, Memo::default());
            self.child_lists.resize(entity.index() + 1, None);
        }

        node.flags = Flags::SHOWN | Flags::REPAINT | Flags::STALE_PAINT_BOUNDS;
        self[id] = node;
        *self.memo_mut(id) = Memo::default();
        self.child_lists[id.index()] = None;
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

    #[inline(always)]
    pub(crate) fn axis(&self, id: NodeId, axis: usize) -> &AxisSpec {
        &self.axes[axis][id.index()]
    }

    #[inline(always)]
    pub(crate) fn axis_mut(&mut self, id: NodeId, axis: usize) -> &mut AxisSpec {
        &mut self.axes[axis][id.index()]
    }

    #[inline]
    pub(crate) fn memo(&self, id: NodeId) -> &Memo {
        &self.memos[id.index()]
    }

    #[inline]
    pub(crate) fn memo_mut(&mut self, id: NodeId) -> &mut Memo {
        &mut self.memos[id.index()]
    }

    /// A node's children in painting order, with the nodes to look them up in.
    #[inline]
    pub(crate) fn drawn_and_nodes(&mut self, id: NodeId) -> (&[NodeId], &mut [Node]) {
        let list = self.child_lists[id.index()].as_deref();
        (list.map_or(&[], ChildList::drawn), &mut self.nodes)
    }

    #[inline]
    pub(crate) fn child_list(&self, id: NodeId) -> &ChildList {
        (self.child_lists[id.index()].as_deref()).unwrap_or(&self.empty_child_list)
    }

    #[inline]
    pub(crate) fn child_list_mut(&mut self, id: NodeId) -> &mut ChildList {
        self.child_lists[id.index()].get_or_insert_default()
    }

    #[inline]
    pub(crate) fn child(&self, id: NodeId, slot: usize) -> NodeId {
        self.child_list(id).children[slot]
    }

    /// `id`, then its ancestors.
    pub(crate) fn lineage(&self, id: NodeId) -> impl Iterator<Item = NodeId> {
        std::iter::successors(Some(id), |&id| self[id].parent)
    }

    /// The ancestors that can clip or scroll a node, innermost first. None above a popup can.
    pub(crate) fn clipping_ancestors(&self, id: NodeId) -> impl Iterator<Item = NodeId> {
        let holder = |&id: &NodeId| {
            self[id]
                .parent
                .filter(|_| !self[id].components.contains(Component::UIPopup))
        };
        std::iter::successors(holder(&id), holder)
    }

    /// The nodes from the root down to `id`.
    pub(crate) fn path(&self, id: NodeId) -> Vec<NodeId> {
        let mut path: Vec<_> = self.lineage(id).collect();
        path.reverse();
        path
    }

    /// The roots and then the popups, in painting order.
    pub(crate) fn layers(&self) -> impl DoubleEndedIterator<Item = NodeId> {
        self.roots.iter().chain(&self.popups).copied()
    }

    #[inline]
    pub(crate) fn repaint(&mut self, id: NodeId) {
        self[id].flags |= Flags::REPAINT | Flags::STALE_PAINT_BOUNDS;
        self.repaint_below(self[id].parent);
    }

    /// Marks a node and its ancestors as having a descendant to repaint. None only requests the passes.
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
    /// Whether resizing the node may need more layout: of its children, its text or its height.
    #[inline]
    pub(crate) fn has_dependants(&self) -> bool {
        self.flags.contains(Flags::PARENT) || self.spec.wraps_text || self.spec.aspect_ratio > 0.0
    }

    /// Whether a point in the node's own coordinates is inside its rectangle.
    #[inline]
    pub(crate) fn covers(&self, point: Vec2) -> bool {
        point.cmpge(Vec2::ZERO).all() && point.cmplt(self.size).all()
    }

    /// The rectangle inside the node's inset, in its own coordinates.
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
        &self.nodes[id.index()]
    }
}

impl IndexMut<NodeId> for Tree {
    #[inline]
    fn index_mut(&mut self, id: NodeId) -> &mut Node {
        &mut self.nodes[id.index()]
    }
}
