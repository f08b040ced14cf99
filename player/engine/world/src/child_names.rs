//! An index of children by name, for the parents that have many and are searched.

use std::collections::BTreeMap;
use std::hash::{BuildHasher, RandomState};

use rustc_hash::FxHashMap;

use crate::{Entity, World};

/// Up to this many children are simply compared in turn.
const MOST_SCANNED: usize = 32;

#[derive(Default)]
pub(crate) struct ChildNames {
    // Players choose some names, so the hasher is keyed.
    hasher: RandomState,
    by_parent: FxHashMap<Entity, Index>,
}

/// A child that leaves or is renamed is not removed: a search checks each entry that it meets.
struct Index {
    /// By the hash of the name, then the order among siblings.
    children: BTreeMap<(u64, u64), Entity>,
    /// The children that have been added, moved or renamed since the last search.
    unfiled: Vec<Entity>,
    /// How many more changes the index takes before it is dropped, which bounds its stale entries.
    changes_left: usize,
}

impl World {
    /// The first child of that name.
    pub(crate) fn child_named(&self, parent: Entity, name: &str) -> Option<Entity> {
        let mut children = self.children(parent);
        let early = (children.by_ref().take(MOST_SCANNED)).find(|&child| self.name(child) == name);
        if early.is_some() || children.next().is_none() {
            return early;
        }

        let ChildNames { hasher, by_parent } = &mut *self.child_names.borrow_mut();
        let key = |child| (hasher.hash_one(self.name(child)), self.sibling_order(child));
        let index = by_parent.entry(parent).or_insert_with(|| {
            let unfiled: Vec<_> = self.children(parent).collect();
            Index {
                children: BTreeMap::new(),
                changes_left: unfiled.len(),
                unfiled,
            }
        });
        for child in index.unfiled.drain(..) {
            index.children.insert(key(child), child);
        }

        let hash = hasher.hash_one(name);
        loop {
            let (&filed, &child) = index.children.range((hash, 0)..=(hash, u64::MAX)).next()?;
            if self.parent(child) == Some(parent)
                && self.sibling_order(child) == filed.1
                && self.name(child) == name
            {
                return Some(child);
            }
            index.children.remove(&filed);
        }
    }

    /// Notes that an entity's parent, name or place among its siblings is changing.
    pub(crate) fn refile_child(&mut self, child: Entity) {
        let Some(parent) = self.parent(child) else {
            return;
        };
        let by_parent = &mut self.child_names.get_mut().by_parent;

        match by_parent.get_mut(&parent) {
            Some(index) if index.changes_left > 0 => {
                index.changes_left -= 1;
                index.unfiled.push(child);
            }
            Some(_) => drop(by_parent.remove(&parent)),
            None => {}
        }
    }

    pub(crate) fn forget_child_names(&mut self, parent: Entity) {
        self.child_names.get_mut().by_parent.remove(&parent);
    }
}
