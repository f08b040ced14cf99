//! Snapshot interpolation: what the server moves is drawn slightly in the past, between two ticks.

use std::collections::VecDeque;

use marquee_world::{Entity, Pose, Seconds};
use rustc_hash::FxHashMap;

/// A longer move in one tick is a teleport, and is not interpolated.
const LONGEST_INTERPOLATED_MOVE: f32 = 8.0;
const MOST_KEPT: usize = 256;

/// Each moving entity's timestamped poses, oldest first.
#[derive(Default)]
pub(crate) struct Interpolation(FxHashMap<Entity, VecDeque<(f64, Pose)>>);

impl Interpolation {
    /// The entity's latest pose from the server, while it is still being interpolated.
    pub(crate) fn goal(&self, entity: Entity) -> Option<Pose> {
        Some(self.0.get(&entity)?.back()?.1)
    }

    /// Records that the entity moved between two poses in the tick that ended at `time`.
    pub(crate) fn add(
        &mut self,
        entity: Entity,
        [from, to]: [Pose; 2],
        time: Seconds,
        tick: Seconds,
    ) {
        let poses = self.0.entry(entity).or_default();
        let start = if from.position.distance(to.position) > LONGEST_INTERPOLATED_MOVE {
            time.0
        } else {
            time.0 - tick.0
        };

        if poses.back().is_none_or(|&(last, _)| last < start - 1e-6) {
            poses.push_back((start, from));
        }
        poses.push_back((time.0, to));
        poses.drain(..poses.len().saturating_sub(MOST_KEPT));
    }

    pub(crate) fn end(&mut self, entity: Entity) {
        self.0.remove(&entity);
    }

    pub(crate) fn advance(&mut self, now: Seconds, mut place: impl FnMut(Entity, Pose)) {
        self.0.retain(|&entity, poses| {
            while poses.get(1).is_some_and(|&(time, _)| time <= now.0) {
                poses.pop_front();
            }

            let (start, from) = poses[0];
            place(
                entity,
                match poses.get(1) {
                    Some(&(end, to)) if now.0 > start => {
                        from.lerp(to, ((now.0 - start) / (end - start)) as f32)
                    }
                    _ => from,
                },
            );
            poses.len() > 1
        });
    }
}
