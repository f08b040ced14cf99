//! What the server moves is drawn a little in the past, between the two ticks on either side of then.

use std::collections::VecDeque;

use marquee_world::{Entity, Pose, Seconds};
use rustc_hash::FxHashMap;

/// What goes farther in one tick has been put elsewhere, and is not seen on its way.
const LONGEST_INTERPOLATED_MOVE: f32 = 8.0;
const MOST_KEPT: usize = 256;

/// Each has a pose for a time, in order.
#[derive(Default)]
pub(crate) struct Interpolation(FxHashMap<Entity, VecDeque<(f64, Pose)>>);

impl Interpolation {
    /// The last pose that the server has given it, while it is not yet drawn there.
    pub(crate) fn goal(&self, entity: Entity) -> Option<Pose> {
        Some(self.0.get(&entity)?.back()?.1)
    }

    /// It has gone from one pose to the other in the tick that ended at `time`.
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
