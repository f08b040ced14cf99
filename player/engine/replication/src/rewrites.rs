//! Writes that changed nothing. A client must still hear of them, since they replace its own writes, but it
//! needs no value. They go as runs of entity indices, which scripts tend to write in order.

use std::ops::Range;
use std::sync::Arc;

use marquee_world::{Entity, Property, WireId};
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

#[derive(PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) enum Subject {
    Property(Property),
    Attribute(Arc<str>),
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Rewrites {
    pub subject: Subject,
    /// Each run's distance from the end of the last, and its length.
    runs: Vec<(u32, u32)>,
}

/// The rewrites of a tick that is being encoded.
#[derive(Default)]
pub(crate) struct RewriteList(FxHashMap<Subject, Vec<u32>>);

impl RewriteList {
    pub(crate) fn add(&mut self, entity: Entity, subject: Subject) {
        self.0
            .entry(subject)
            .or_default()
            .push(entity.index() as u32);
    }

    pub(crate) fn finish(self) -> impl Iterator<Item = Rewrites> {
        self.0.into_iter().map(|(subject, mut indices)| {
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
                subject,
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
