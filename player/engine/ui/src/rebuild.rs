//! The first pass: which entities are shown, under which parent and in what order.

use marquee_world::components::UIOrder;
use marquee_world::{BriefChange, Changes, Component, Entity, Invalidates, World};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::span::Span;
use crate::tree::{Flags, NodeId, Tree};

pub(crate) const MAX_LEVELS: u8 = 64;
const KEPT_FOR_THE_MENU: usize = 68;
/// With more new children than this, sorting the draw order is quicker than inserting each.
const MOST_INSERTED: usize = 64;

#[derive(Default)]
pub(crate) struct Rebuild {
    pub max_nodes: usize,
    /// Shows panels even when they are not attached to the 3D world, for the editor.
    pub flattens_panels: bool,
    shown: usize,
    /// The tops of subtrees left out by the depth or node limit. Some may since have gone.
    cut: FxHashSet<Entity>,
    nested_roots: usize,
    /// While there are too many nodes, those that are shown.
    kept: Option<FxHashSet<Entity>>,
    ran_out_of_room: bool,
    /// The nodes whose child lists have changed, and how.
    changed_parents: FxHashMap<NodeId, ChildChange>,
    popups_changed: bool,
    /// Whether any node has been removed since this was last taken.
    pub has_removed: bool,
    /// Nodes added, removed or reordered since this was last taken.
    pub visits: u32,
}

#[derive(Clone, Copy, PartialEq)]
enum ChildChange {
    /// Children were only added, from this slot on.
    Appended(usize),
    /// Children were removed and perhaps added, none before this slot.
    Thinned(usize),
    Shuffled,
}

impl Rebuild {
    pub(crate) fn run(&mut self, tree: &mut Tree, world: &World, changes: &Changes<BriefChange>) {
        let with = |work| {
            let changed = changes.changed.iter();
            changed.filter_map(move |(entity, change)| {
                change.invalidates.contains(work).then_some(*entity)
            })
        };

        let (mut roots_may_differ, mut new_roots, mut searched) =
            (tree.roots.is_empty(), Vec::new(), 0);

        for entity in changes
            .deleted
            .iter()
            .copied()
            .chain(with(Invalidates::TREE))
        {
            if let Some(id) = tree.find(entity) {
                roots_may_differ |= tree[id].parent.is_none();
                self.remove(tree, id);
            }

            // Searching more nodes than there are roots would cost more than listing the roots again.
            let mut below = world.subtree(entity).skip(1);
            roots_may_differ = roots_may_differ
                || below.any(|other| {
                    searched += 1;
                    searched > tree.roots.len()
                        || world.components(other).contains(Component::UIRoot)
                });
            new_roots.extend(
                world
                    .components(entity)
                    .contains(Component::UIRoot)
                    .then_some(entity),
            );
        }
        roots_may_differ |=
            self.nested_roots > 0 || new_roots.iter().any(|&root| is_under_root(world, root));

        for entity in with(Invalidates::TREE) {
            if let Some(parent) = waiting_parent(tree, world, entity) {
                self.add(tree, world, entity, Some(parent));
            }
        }

        // A node that has just been added is skipped here, since it is sorted with the other new
        // children.
        let reordered = changes.changed.iter().filter(|(_, change)| {
            change.invalidates & (Invalidates::ORDER | Invalidates::TREE) == Invalidates::ORDER
        });
        for id in reordered.filter_map(|&(entity, _)| tree.find(entity)) {
            match tree[id].parent {
                Some(parent) => drop(self.changed_parents.insert(parent, ChildChange::Shuffled)),
                None => roots_may_differ = true,
            }
            self.popups_changed |= !tree.popups.is_empty();
            self.visits += 1;
        }

        if roots_may_differ || new_roots.len() > MOST_INSERTED {
            self.update_roots(tree, world);
        } else {
            new_roots
                .into_iter()
                .for_each(|root| self.insert_root(tree, world, root));
        }

        if self.ran_out_of_room || self.is_full() {
            let kept = self.choose_kept(world);
            if self.ran_out_of_room || kept != self.kept {
                self.start_again(tree, world, kept);
            }
        }

        self.sort_changed_parents(tree, world);
    }

    pub(crate) fn new() -> Self {
        Self {
            max_nodes: marquee_content::Manifest::default().max_nodes,
            ..Self::default()
        }
    }

    /// How many nodes a game may show.
    pub(crate) fn room(&self) -> usize {
        self.max_nodes - KEPT_FOR_THE_MENU
    }

    pub(crate) fn set_max_nodes(&mut self, tree: &mut Tree, world: &World, max_nodes: usize) {
        self.max_nodes = max_nodes;
        self.start_again(tree, world, self.choose_kept(world));
        self.sort_changed_parents(tree, world);
    }

    pub(crate) fn count_cuts(&mut self, tree: &Tree, world: &World) -> usize {
        self.cut.retain(|&entity| {
            waiting_parent(tree, world, entity).is_some()
                || is_waiting_root(tree, world, entity)
                    && !crate::panels::is_detached_panel(world, entity)
        });

        self.cut.len() + self.nested_roots
    }

    pub(crate) fn is_full(&self) -> bool {
        self.kept.is_some()
    }

    fn choose_kept(&self, world: &World) -> Option<FxHashSet<Entity>> {
        crate::node_limit::choose(world, self.roots(world).0, self.room())
    }

    fn start_again(&mut self, tree: &mut Tree, world: &World, kept: Option<FxHashSet<Entity>>) {
        for root in std::mem::take(&mut tree.roots) {
            self.remove(tree, root);
        }

        (self.ran_out_of_room, self.kept) = (false, kept);
        self.update_roots(tree, world);
    }

    /// The roots to show, oldest first, and how many others are inside a root.
    fn roots(&self, world: &World) -> (Vec<Entity>, usize) {
        let (mut roots, nested): (Vec<_>, Vec<_>) = (world.holders(Component::UIRoot))
            .filter(|&entity| is_visible(world, entity))
            .partition(|&entity| !is_under_root(world, entity));
        roots
            .retain(|&root| self.flattens_panels || !crate::panels::is_detached_panel(world, root));

        roots.sort_by_key(|&root| world.rank(root));
        (roots, nested.len())
    }

    fn insert_root(&mut self, tree: &mut Tree, world: &World, root: Entity) {
        let is_attached = self.flattens_panels || !crate::panels::is_detached_panel(world, root);
        if !is_attached || !is_waiting_root(tree, world, root) {
            return;
        }

        self.add(tree, world, root, None);
        if let Some(id) = tree.find(root) {
            let key = |root| (layer_of(world, root), world.rank(root));
            let place = tree
                .roots
                .partition_point(|&other| key(tree[other].entity) < key(root));

            tree.roots.insert(place, id);
            (tree.needs_batch, tree.needs_hit) = (true, true);
        }
    }

    fn update_roots(&mut self, tree: &mut Tree, world: &World) {
        let mut roots;
        (roots, self.nested_roots) = self.roots(world);

        let wanted: FxHashSet<_> = roots.iter().copied().collect();
        for id in std::mem::take(&mut tree.roots) {
            let node = &tree[id];
            let is_still_root = node.flags.contains(Flags::SHOWN) && node.parent.is_none();

            if is_still_root && !wanted.contains(&node.entity) {
                self.remove(tree, id);
            }
        }

        for &root in &roots {
            if tree.find(root).is_none() {
                self.add(tree, world, root, None);
            }
        }

        roots.sort_by_cached_key(|&root| layer_of(world, root));
        tree.roots = roots.iter().filter_map(|&root| tree.find(root)).collect();
        (tree.needs_batch, tree.needs_hit) = (true, true);
        self.popups_changed = true;
    }

    fn add(&mut self, tree: &mut Tree, world: &World, entity: Entity, parent: Option<NodeId>) {
        let is_too_deep = parent.is_some_and(|parent| tree[parent].level == MAX_LEVELS);

        let is_left_out = is_too_deep
            || self
                .kept
                .as_ref()
                .is_some_and(|kept| !kept.contains(&entity));

        if is_left_out || self.shown == self.room() {
            self.ran_out_of_room |= !is_left_out;
            self.cut.insert(entity);
            return;
        }

        let id = tree.insert(entity, parent);
        self.changed_parents.remove(&id);
        tree.load(world, id);
        self.shown += 1;
        self.visits += 1;

        if let Some(parent) = parent {
            let count = tree.child_list(parent).children.len();
            self.changed_parents
                .entry(parent)
                .or_insert(ChildChange::Appended(count));
            tree[parent].flags |= Flags::PARENT;
            tree.child_list_mut(parent).children.push(id);
        }
        if parent.is_some() && tree[id].components.contains(Component::UIPopup) {
            tree.popups.push(id);
            self.popups_changed = true;
        }

        for child in world
            .children(entity)
            .filter(|&child| joins_parent(world, child))
        {
            // A child that has just lost `UIRoot` is still in the tree as a root.
            if let Some(old) = tree.find(child) {
                self.remove(tree, old);
            }
            self.add(tree, world, child, Some(id));
        }
    }

    fn remove(&mut self, tree: &mut Tree, top: NodeId) {
        if let Some(parent) = tree[top].parent {
            let slot = (tree[top].slot as usize).min(tree.child_list(parent).children.len());
            let change = self
                .changed_parents
                .entry(parent)
                .or_insert(ChildChange::Thinned(slot));

            if let ChildChange::Appended(from) | ChildChange::Thinned(from) = *change {
                *change = ChildChange::Thinned(from.min(slot));
            }
        }

        self.has_removed = true;
        let mut pending = vec![top];
        while let Some(id) = pending.pop() {
            // Until child lists are sorted, one can hold a node twice, or a node that has been removed.
            if !tree[id].flags.contains(Flags::SHOWN) {
                continue;
            }
            tree[id].flags.remove(Flags::SHOWN);
            self.popups_changed |= tree[id].components.contains(Component::UIPopup);
            self.shown -= 1;
            self.visits += 1;

            let children = tree.child_list(id).children.iter();
            pending.extend(children.filter(|&&child| is_child(tree, child, id)));
        }

        (tree.needs_batch, tree.needs_hit) = (true, true);
    }

    fn sort_changed_parents(&mut self, tree: &mut Tree, world: &World) {
        self.changed_parents
            .retain(|&id, _| tree[id].flags.contains(Flags::SHOWN));

        // Every node must know its slot before any can tell its parent that it is stale.
        let tidied = self.changed_parents.drain();
        let tidied: Vec<_> = tidied
            .map(|(id, how)| (id, sort_children(tree, world, id, how)))
            .collect();

        for (id, first_changed) in tidied {
            for axis in 0..2 {
                tree.invalidate_reordered(id, axis, Span::onwards(first_changed as u32));
            }
            tree.repaint(id);
        }

        if std::mem::take(&mut self.popups_changed) {
            sort_popups(tree, world);
        }
    }
}

/// Sorts a node's children, and returns the first slot whose child has changed.
fn sort_children(tree: &mut Tree, world: &World, id: NodeId, how: ChildChange) -> usize {
    let mut children = std::mem::take(&mut tree.child_list_mut(id).children);
    let mut draw_order = tree.child_list_mut(id).draw_order.take();
    let is_popup = |tree: &Tree, child: NodeId| tree[child].components.contains(Component::UIPopup);
    let keys = |child: NodeId| {
        let (entity, is_popup) = (tree[child].entity, is_popup(tree, child));
        let (order, added) = (order_of(world, entity), world.sibling_order(entity));
        (
            (is_popup, order.layout_order, added),
            (is_popup, order.z_index, added),
        )
    };

    let in_order = |children: &[NodeId]| children.is_sorted_by_key(|&child| keys(child).0);
    let drawn_so = |children: &[NodeId]| children.is_sorted_by_key(|&child| keys(child).1);
    let mut checked_from = 0;

    if let ChildChange::Thinned(from) = how {
        children
            .extract_if(from.., |&mut child| !is_child(tree, child, id))
            .for_each(drop);
    }

    match how {
        // A child that was removed and added again is listed twice, which the strict order catches.
        ChildChange::Thinned(from)
            if let last = &children[from.saturating_sub(1)..]
                && draw_order.is_none()
                && last.is_sorted_by(|&a, &b| keys(a).0 < keys(b).0)
                && drawn_so(last) =>
        {
            checked_from = from;
        }
        ChildChange::Appended(from)
            if let last = &children[from.saturating_sub(1)..]
                && in_order(last)
                && match draw_order {
                    Some(_) => last.len() <= MOST_INSERTED,
                    None => drawn_so(last),
                } =>
        {
            checked_from = from;

            if let Some(order) = &mut draw_order {
                for &child in children[from..]
                    .iter()
                    .filter(|&&child| !is_popup(tree, child))
                {
                    let place = order.partition_point(|&other| keys(other).1 < keys(child).1);
                    order.insert(place, child);
                }
            }
        }
        _ => {
            children.retain(|&child| is_child(tree, child, id));
            children.sort_by_cached_key(|&child| keys(child).0);
            children.dedup();

            draw_order = (!drawn_so(&children)).then(|| {
                let mut order = children.clone();
                order.retain(|&child| !is_popup(tree, child));
                order.sort_by_cached_key(|&child| keys(child).1);
                order
            });
        }
    }

    let mut first_changed = children.len();
    for (slot, &child) in children.iter().enumerate().skip(checked_from) {
        if std::mem::replace(&mut tree[child].slot, slot as u32) != slot as u32 {
            first_changed = first_changed.min(slot);
        }
    }

    let in_flow = children.partition_point(|&child| !is_popup(tree, child));
    let child_list = tree.child_list_mut(id);
    (
        child_list.children,
        child_list.in_flow,
        child_list.draw_order,
    ) = (children, in_flow, draw_order);
    first_changed
}

/// Among themselves, popups keep the order that they would have been drawn in.
fn sort_popups(tree: &mut Tree, world: &World) {
    let mut popups = std::mem::take(&mut tree.popups);

    popups.retain(|&id| {
        let node = &tree[id];
        node.flags.contains(Flags::SHOWN)
            && node.components.contains(Component::UIPopup)
            && node.parent.is_some()
    });
    popups.sort_by_cached_key(|&popup| height(tree, world, popup));
    popups.dedup();
    tree.popups = popups;
}

/// A sort key for draw order: the node with the greater key is drawn later.
pub(crate) fn height(tree: &Tree, world: &World, id: NodeId) -> impl Ord + use<> {
    let rank = |id: NodeId| {
        let entity = tree[id].entity;
        let age = match tree[id].parent {
            Some(_) => world.sibling_order(entity),
            None => world.rank(entity),
        };
        (layer_of(world, entity), age)
    };

    let is_lifted = tree
        .lineage(id)
        .any(|id| tree[id].parent.is_some() && tree[id].components.contains(Component::UIPopup));
    (
        is_lifted,
        tree.path(id).into_iter().map(rank).collect::<Vec<_>>(),
    )
}

/// Whether `child` is still under `parent`. A removed child stays in the child list until that is sorted.
fn is_child(tree: &Tree, child: NodeId, parent: NodeId) -> bool {
    tree[child].flags.contains(Flags::SHOWN) && tree[child].parent == Some(parent)
}

/// What siblings and roots are drawn in the order of. A billboard on a sprite is under every other root.
fn layer_of(world: &World, entity: Entity) -> (bool, i16) {
    (
        !crate::pins::is_on_a_sprite(world, entity),
        order_of(world, entity).z_index,
    )
}

fn order_of(world: &World, entity: Entity) -> UIOrder {
    world
        .component::<UIOrder>(entity)
        .cloned()
        .unwrap_or_default()
}

/// Whether an entity is shown whenever its parent is.
pub(crate) fn joins_parent(world: &World, entity: Entity) -> bool {
    let components = world.components(entity);
    components.contains(Component::UIRect)
        && !components.contains(Component::UIHidden)
        && !components.contains(Component::UIRoot)
}

/// The parent's node, for an entity that belongs under it in the tree but has not been added.
fn waiting_parent(tree: &Tree, world: &World, entity: Entity) -> Option<NodeId> {
    let parent = tree.find(world.parent(entity)?)?;
    (tree.find(entity).is_none() && joins_parent(world, entity)).then_some(parent)
}

fn is_waiting_root(tree: &Tree, world: &World, entity: Entity) -> bool {
    world.components(entity).contains(Component::UIRoot)
        && tree.find(entity).is_none()
        && is_visible(world, entity)
        && !is_under_root(world, entity)
}

fn is_visible(world: &World, entity: Entity) -> bool {
    let mut lineage = std::iter::once(entity).chain(world.ancestors(entity));
    !lineage.any(|entity| world.components(entity).contains(Component::UIHidden))
}

fn is_under_root(world: &World, entity: Entity) -> bool {
    (world.ancestors(entity)).any(|ancestor| world.components(ancestor).contains(Component::UIRoot))
}
