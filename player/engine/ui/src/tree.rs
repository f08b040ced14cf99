//! What the passes compute about each shown entity, in flat arrays beside the world.

use std::ops::{Index, IndexMut};

use glam::Vec2;
use marquee_world::{Entity, Rect, Row, RowSet};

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
    #[derive(Clone, Copy, Debug, Default)]
    pub(crate) struct Flags: u8 {
        const SHOWN = 1;
        /// It has had children, a list or a grid, so its [`Family`] is in use.
        const PARENT = 1 << 1;
        /// It opens a line of a wrapping list.
        const STARTS_LINE = 1 << 2;
        /// Its own layers must be painted again.
        const REPAINT = 1 << 3;
        /// Something below it must be.
        const REPAINT_BELOW = 1 << 4;
    }
}

#[derive(Clone)]
pub(crate) struct Node {
    pub entity: Entity,
    pub parent: Option<NodeId>,
    /// Its place in the parent's [`Family::children`], once those have been put in order.
    pub slot: u32,
    /// A root is level 1.
    pub level: u8,
    pub flags: Flags,
    pub rows: RowSet,
    pub spec: Spec,

    /// From the parent's top left corner, before scrolling.
    pub position: Vec2,
    pub size: Vec2,
    /// The extent of the siblings up to and including it, as last measured and as last placed.
    pub measured_so_far: Vec2,
    pub reach_so_far: Vec2,
    /// The last layout pass that counted it.
    pub laid_out_in: u32,

    pub painted: Extent,
}

/// What only a node with children needs, kept apart so that leaves stay small.
#[derive(Clone, Default)]
pub(crate) struct Family {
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

impl Family {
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
    families: Vec<Family>,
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
            rows: RowSet::default(),
            spec: Spec::default(),
            position: Vec2::ZERO,
            size: Vec2::ZERO,
            measured_so_far: Vec2::ZERO,
            reach_so_far: Vec2::ZERO,
            laid_out_in: 0,
            painted: Extent::default(),
        };

        if self.nodes.len() <= entity.index() {
            self.nodes.resize(entity.index() + 1, node.clone());
            self.families.resize(entity.index() + 1, Family::default());
        }

        node.flags = Flags::SHOWN | Flags::REPAINT;
        self[id] = node;
        *self.family_mut(id) = Family::default();
        id
    }

    #[inline]
    pub(crate) fn family(&self, id: NodeId) -> &Family {
        &self.families[id.0 as usize]
    }

    #[inline]
    pub(crate) fn family_mut(&mut self, id: NodeId) -> &mut Family {
        &mut self.families[id.0 as usize]
    }

    #[inline]
    pub(crate) fn child(&self, id: NodeId, slot: usize) -> NodeId {
        self.family(id).children[slot]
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
                .filter(|_| !self[id].rows.contains(Row::UIPopup))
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
        self[id].flags |= Flags::REPAINT;
        self.needs_batch = true;
        self.needs_hit = true;

        let mut next = self[id].parent;
        while let Some(id) = next.filter(|&id| !self[id].flags.contains(Flags::REPAINT_BELOW)) {
            self[id].flags |= Flags::REPAINT_BELOW;
            next = self[id].parent;
        }
    }
}

impl Node {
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
