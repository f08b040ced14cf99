//! Which nodes to show when there are too many.
//!
//! The longest lists of siblings are cut short first, so a huge map loses its tail and a HUD loses nothing.
//! The choice depends on the tree alone, never on the order of the edits that made it.

use marquee_world::{Entity, World};
use rustc_hash::FxHashSet;

use crate::rebuild::{MAX_LEVELS, joins_parent};

/// The `room` nodes to keep, or `None` if all fit.
pub(crate) fn choose(world: &World, roots: Vec<Entity>, room: usize) -> Option<FxHashSet<Entity>> {
    // A node's rank is the latest place among siblings that it or an ancestor has. A parent sorts first.
    let mut pending: Vec<_> = roots
        .into_iter()
        .enumerate()
        .rev()
        .map(|(rank, root)| (rank, 1, root))
        .collect();
    let mut ranked = Vec::new();

    while let Some((rank, level, entity)) = pending.pop() {
        ranked.push((rank, ranked.len(), entity));

        let first = pending.len();
        let children = world
            .children(entity)
            .filter(|&child| level < MAX_LEVELS && joins_parent(world, child));
        pending.extend(
            children
                .enumerate()
                .map(|(place, child)| (rank.max(place), level + 1, child)),
        );
        pending[first..].reverse();
    }

    (ranked.len() > room).then(|| {
        let (kept, ..) = ranked.select_nth_unstable(room);
        kept.iter().map(|&(.., entity)| entity).collect()
    })
}
