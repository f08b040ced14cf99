//! Snapshot interpolation: what the server moves is drawn slightly in the past, between two known poses.
//!
//! On a lossy link the next pose of a moving part may not have come yet, because it was lost or the part is
//! far away. The part then carries on at the rate of its last two.

use std::collections::VecDeque;

use rustc_hash::FxHashMap;

use crate::{Entity, Placement, Seconds};

const MOST_KEPT: usize = 256;

/// The most seconds that a part carries on past its last known pose.
const LONGEST_EXTRAPOLATION: f64 = 0.5;

/// The least seconds in which a part that was extrapolated gets back to its true path.
const CORRECTION_TIME: f64 = 0.06;

/// When the server made a set of poses.
#[derive(Clone, Copy)]
pub struct Arrival {
    /// The end of the tick, and its length.
    pub time: Seconds,
    pub tick: Seconds,
    /// The poses are samples of parts that are still moving, and ticks between them may be missing.
    pub is_sampled: bool,
}

type Keyframe<P> = (f64, P);

pub struct Interpolation<P> {
    tracks: FxHashMap<Entity, Track<P>>,
    /// The server time that was last drawn.
    shown: f64,
}

struct Track<P> {
    /// The poses still to be drawn, oldest first. It is never empty.
    keyframes: VecDeque<Keyframe<P>>,
    /// The server's newest pose, and the one before it unless a teleport came between them.
    last: Keyframe<P>,
    previous: Option<Keyframe<P>>,
    is_moving: bool,
}

impl<P> Default for Interpolation<P> {
    fn default() -> Self {
        Self {
            tracks: FxHashMap::default(),
            shown: 0.0,
        }
    }
}

impl<P: Placement> Interpolation<P> {
    pub fn is_empty(&self) -> bool {
        self.tracks.is_empty()
    }

    /// The entity's latest pose from the server, while it is still being interpolated.
    pub fn goal(&self, entity: Entity) -> Option<P> {
        Some(self.tracks.get(&entity)?.last.1)
    }

    pub fn is_moving(&self, entity: Entity) -> bool {
        self.tracks
            .get(&entity)
            .is_some_and(|track| track.is_moving)
    }

    /// Records that the server has put an entity at `pose`. It is now `drawn` somewhere else.
    pub fn add(&mut self, entity: Entity, drawn: P, pose: P, arrival: Arrival) {
        let (shown, tick_start) = (self.shown, arrival.time.0 - arrival.tick.0);
        let track = self.tracks.entry(entity).or_insert_with(|| {
            let start = (
                if arrival.is_sampled {
                    tick_start.min(shown)
                } else {
                    tick_start
                },
                drawn,
            );
            Track {
                keyframes: [start].into(),
                last: start,
                previous: None,
                is_moving: false,
            }
        });

        // A tick that a datagram has overtaken says nothing of whether the part is still moving.
        let (time, is_overtaken) = (
            arrival.time.0.max(track.last.0),
            arrival.time.0 < track.last.0,
        );
        let is_far = |from: P| from.is_teleport_to(pose);
        let is_teleport = is_far(track.last.1) && is_far(track.extrapolate(time));

        let (was_guessing, was_resting) =
            (track.is_moving && shown > track.last.0, !track.is_moving);

        if is_teleport || time > track.last.0 {
            track.previous = Some(track.last).filter(|_| !is_teleport);
        }
        track.last = (time, pose);
        track.is_moving = arrival.is_sampled || is_overtaken && track.is_moving;

        if was_guessing {
            track.keyframes = [(shown, drawn)].into();
        }

        let (until, held) = track.keyframes[track.keyframes.len() - 1];
        let reached = time.max(if was_guessing {
            shown + CORRECTION_TIME
        } else {
            until
        });
        if is_teleport {
            track.keyframes.push_back((reached, held));
        } else if was_resting && !arrival.is_sampled && until < tick_start - 1e-6 {
            track.keyframes.push_back((tick_start, held));
        }

        track
            .keyframes
            .push_back((reached, track.extrapolate(reached)));
        track
            .keyframes
            .drain(..track.keyframes.len().saturating_sub(MOST_KEPT));
    }

    pub fn end(&mut self, entity: Entity) {
        self.tracks.remove(&entity);
    }

    /// Calls `place` with each entity and its pose, and whether it has arrived and is followed no more.
    pub fn advance(&mut self, now: Seconds, mut place: impl FnMut(Entity, P, bool)) {
        self.shown = now.0;

        self.tracks.retain(|&entity, track| {
            while track
                .keyframes
                .get(1)
                .is_some_and(|&(time, _)| time <= now.0)
            {
                track.keyframes.pop_front();
            }

            let (start, from) = track.keyframes[0];
            let pose = match track.keyframes.get(1) {
                Some(&(end, to)) if now.0 > start => {
                    from.lerp(to, ((now.0 - start) / (end - start)) as f32)
                }
                Some(_) => from,
                None => track.extrapolate(now.0),
            };

            let has_arrived = track.keyframes.len() == 1 && !track.is_moving;

            place(entity, pose, has_arrived);
            !has_arrived
        });
    }
}

impl<P: Placement> Track<P> {
    fn extrapolate(&self, time: f64) -> P {
        let (end, to) = self.last;
        let Some((start, from)) = self.previous.filter(|_| self.is_moving && time > end) else {
            return to;
        };

        // Rounding makes the rate between two close samples rough, so it is trusted for less time.
        let reach = (time - end).clamp(0.0, LONGEST_EXTRAPOLATION.min(0.1 + 3.0 * (end - start)));
        from.lerp(to, 1.0 + (reach / (end - start)) as f32)
            .normalized()
    }
}
