//! Writes that changed nothing. A client must still hear of them, since they replace its own writes, but it
//! needs no value. They go as runs of entity indices, which scripts tend to write in order.

use std::collections::BTreeMap;
use std::ops::Range;

use marquee_world::{Entity, Property, WireId};
use serde::{Deserialize, Serialize};

#[derive(Serialize, Deserialize)]
pub(crate) struct Rewrites {
    pub property: Property,
    /// Each run's distance from the end of the last, and its length.
    runs: Vec<(u32, u32)>,
}

/// The rewrites of a tick that is being encoded, by property number.
#[derive(Default)]
pub(crate) struct RewriteList(BTreeMap<usize, Vec<u32>>);

impl RewriteList {
    pub(crate) fn add(&mut self, entity: Entity, property: Property) {
        self.0
            .entry(property as usize)
            .or_default()
            .push(entity.index() as u32);
    }

    pub(crate) fn finish(self) -> impl Iterator<Item = Rewrites> {
        self.0.into_iter().map(|(property, mut indices)| {
            indices.sort_unstable();
            indices.dedup();

            let mut end = 0;
            let runs = indices
                .chunk_by(|index, next| index + 1 == *next)
                .map(|run| {
                    let gap = run[0] - std::mem::replace(&mut end, run[0] + run.len() as u32);
                    (gap, run.len() as u32)
                });
            Rewrites {
                property: Property::ALL[property],
                runs: runs.collect(),
            }
        })
    }
}

impl Rewrites {
    pub(crate) fn ids(&self) -> impl Iterator<Item = Range<WireId>> {
        self.runs.iter().scan(0_u32, |end, &(gap, length)| {
            let start = end.saturating_add(gap);

            *end = start.saturating_add(length);
            Some(WireId::first_at(start)..WireId::first_at(*end))
        })
    }
}
