//! Tweens, which write a property on each tick or frame as a script would.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::{TIME_TOLERANCE, between};
use crate::{Curve, Ease, Entity, GameError, Kind, Origin, Property, Seconds, Value, World, bail};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct TweenId(pub u64);

pub struct Timing {
    pub curve: Curve,
    pub ease: Ease,
    pub delay: Seconds,
    /// How many times the tween plays. Infinity loops forever.
    pub plays: f64,
}

struct Tween {
    /// None for a free tween, whose caller does the writing.
    target: Option<Target>,
    is_in_real_time: bool,
    /// When it started, put off by as long as it has been paused.
    made: Seconds,
    paused_at: Option<Seconds>,
    length: Seconds,
    timing: Timing,
}

struct Target {
    entity: Entity,
    property: Property,
    /// The starting value, read once the delay is over.
    start: Option<Value>,
    goal: Value,
}

#[derive(Default)]
pub(super) struct Tweens {
    running: BTreeMap<TweenId, Tween>,
    by_property: FxHashMap<(Entity, Property), TweenId>,
    count: u64,
    /// How far each free tween has got on this step.
    shares: Vec<(TweenId, f32)>,
    /// The tweens that have ended, each with whether it reached its goal.
    ended: Vec<(TweenId, bool)>,
}

impl Tweens {
    fn unindex(&mut self, tween: &Tween) {
        if let Some(target) = &tween.target {
            self.by_property.remove(&(target.entity, target.property));
        }
    }
}

impl World {
    /// Starts a tween, replacing any other tween of that entity's property.
    pub fn start_tween(
        &mut self,
        entity: Entity,
        property: Property,
        goal: Value,
        length: Seconds,
    ) -> Result<TweenId, GameError> {
        if !property.ty().can_interpolate() {
            bail!(
                "{} cannot be tweened: it takes {}, which has nothing in between",
                property.name(),
                property.ty().name()
            );
        }
        let (property, goal) = self.check_write(entity, property, goal, Origin::Script)?;
        let id = self.add_tween(
            Some(Target {
                entity,
                property,
                start: None,
                goal,
            }),
            length,
        );

        let tweens = &mut self.motion.tweens;
        if let Some(old) = tweens.by_property.insert((entity, property), id) {
            tweens.running.remove(&old);
            tweens.ended.push((old, false));
        }
        Ok(id)
    }

    /// Starts a tween that writes nothing, and reports to [`Self::take_tween_shares`].
    pub fn start_free_tween(&mut self, length: Seconds) -> TweenId {
        self.add_tween(None, length)
    }

    /// A running tween's timing, or `None` once the tween has ended.
    pub fn tween_timing(&mut self, id: TweenId) -> Option<&mut Timing> {
        self.motion
            .tweens
            .running
            .get_mut(&id)
            .map(|tween| &mut tween.timing)
    }

    pub fn pause_tween(&mut self, id: TweenId, is_paused: bool) {
        let times = self.motion.times;

        if let Some(tween) = self.motion.tweens.running.get_mut(&id) {
            let now = times.pick(tween.is_in_real_time);

            tween.made.0 += tween.paused_at.map_or(0.0, |then| now.0 - then.0);
            tween.paused_at = is_paused.then_some(now);
        }
    }

    /// Stops a tween, leaving the property at its current value.
    pub fn cancel_tween(&mut self, id: TweenId) {
        if let Some(tween) = self.motion.tweens.running.remove(&id) {
            self.motion.tweens.unindex(&tween);
        }
    }

    /// Takes how far each free tween has gone from its start to its goal, which is exactly 1 as it ends.
    pub fn take_tween_shares(&mut self) -> Vec<(TweenId, f32)> {
        std::mem::take(&mut self.motion.tweens.shares)
    }

    /// Takes the tweens that ended since the last call, each with whether it reached its goal. Cancelled
    /// tweens are not listed.
    pub fn take_ended_tweens(&mut self) -> Vec<(TweenId, bool)> {
        std::mem::take(&mut self.motion.tweens.ended)
    }

    pub(super) fn step_tweens(&mut self) {
        let mut running = std::mem::take(&mut self.motion.tweens.running);

        running.retain(|&id, tween| {
            let outcome = self.step_tween(id, tween);
            if outcome != Some(false) {
                self.motion.tweens.unindex(tween);
                self.motion.tweens.ended.push((id, outcome.is_some()));
            }
            outcome == Some(false)
        });
        self.motion.tweens.running = running;
    }

    fn add_tween(&mut self, target: Option<Target>, length: Seconds) -> TweenId {
        let kind = target
            .as_ref()
            .and_then(|target| target.property.component()?.kind());
        let is_in_real_time = kind == Some(Kind::Gui);

        let (made, tweens) = (
            self.motion.times.pick(is_in_real_time),
            &mut self.motion.tweens,
        );
        let timing = Timing {
            curve: Curve::Linear,
            ease: Ease::InOut,
            delay: Seconds(0.0),
            plays: 1.0,
        };

        tweens.count += 1;
        tweens.running.insert(
            TweenId(tweens.count),
            Tween {
                target,
                is_in_real_time,
                made,
                paused_at: None,
                length,
                timing,
            },
        );
        TweenId(tweens.count)
    }

    /// Advances one tween. Returns whether it has reached its goal, or `None` if it cannot continue.
    fn step_tween(&mut self, id: TweenId, tween: &mut Tween) -> Option<bool> {
        let (timing, length) = (&tween.timing, tween.length.0);
        let elapsed =
            self.motion.times.pick(tween.is_in_real_time).0 - tween.made.0 - timing.delay.0
                + TIME_TOLERANCE;

        if elapsed < 0.0 || tween.paused_at.is_some() {
            return tween
                .target
                .as_ref()
                .is_none_or(|target| self.is_alive(target.entity))
                .then_some(false);
        }

        let is_over = length == 0.0 || elapsed >= length * timing.plays;
        let share = (!is_over).then(|| {
            let time = (elapsed % length - TIME_TOLERANCE).max(0.0) / length;
            timing.curve.progress(timing.ease, time as f32)
        });

        match &mut tween.target {
            Some(target) => self.write_tween(target, share)?,
            None => self.motion.tweens.shares.push((id, share.unwrap_or(1.0))),
        }
        Some(is_over)
    }

    /// Writes the value that is `share` of the way, or with none the goal itself.
    fn write_tween(&mut self, target: &mut Target, share: Option<f32>) -> Option<()> {
        let (entity, property) = (target.entity, target.property);

        if target.start.is_none() {
            // On an undecided entity, a read by name could give another kind's provisional value.
            target.start = match property.for_kind(Kind::Undecided) {
                Some(_) => self.stored(entity, property),
                None => self.get(entity, property).ok(),
            };
        }

        let value = match share {
            Some(share) => between(property, target.start.as_ref()?, &target.goal, share)?,
            None => target.goal.clone(),
        };
        self.set(entity, property, value, Origin::Script).ok()
    }
}
