//! Tweens, which write a property on each tick or frame as a script would.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::{Curve, Ease, TIME_TOLERANCE, between};
use crate::{Entity, GameError, Kind, Origin, Property, Seconds, Value, World, bail};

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
    entity: Entity,
    property: Property,
    /// The starting value, read once the delay is over.
    start: Option<Value>,
    goal: Value,
    made: Seconds,
    length: Seconds,
    timing: Timing,
}

#[derive(Default)]
pub(super) struct Tweens {
    running: BTreeMap<TweenId, Tween>,
    by_property: FxHashMap<(Entity, Property), TweenId>,
    count: u64,
    /// The tweens that have ended, each with whether it reached its goal.
    ended: Vec<(TweenId, bool)>,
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

        let tweens = &mut self.motion.tweens;
        tweens.count += 1;
        let id = TweenId(tweens.count);
        if let Some(old) = tweens.by_property.insert((entity, property), id) {
            tweens.running.remove(&old);
            tweens.ended.push((old, false));
        }

        let timing = Timing {
            curve: Curve::Linear,
            ease: Ease::InOut,
            delay: Seconds(0.0),
            plays: 1.0,
        };
        tweens.running.insert(
            id,
            Tween {
                entity,
                property,
                start: None,
                goal,
                made: self.motion.now,
                length,
                timing,
            },
        );
        Ok(id)
    }

    /// A running tween's timing, or `None` once the tween has ended.
    pub fn tween_timing(&mut self, id: TweenId) -> Option<&mut Timing> {
        self.motion
            .tweens
            .running
            .get_mut(&id)
            .map(|tween| &mut tween.timing)
    }

    /// Stops a tween, leaving the property at its current value.
    pub fn cancel_tween(&mut self, id: TweenId) {
        let tweens = &mut self.motion.tweens;

        if let Some(tween) = tweens.running.remove(&id) {
            tweens.by_property.remove(&(tween.entity, tween.property));
        }
    }

    /// Takes the tweens that ended since the last call, each with whether it reached its goal. Cancelled
    /// tweens are not listed.
    pub fn take_ended_tweens(&mut self) -> Vec<(TweenId, bool)> {
        std::mem::take(&mut self.motion.tweens.ended)
    }

    pub(super) fn step_tweens(&mut self) {
        let mut running = std::mem::take(&mut self.motion.tweens.running);

        running.retain(|&id, tween| {
            let outcome = self.step_tween(tween);
            if outcome != Some(false) {
                let tweens = &mut self.motion.tweens;
                tweens.by_property.remove(&(tween.entity, tween.property));
                tweens.ended.push((id, outcome.is_some()));
            }
            outcome == Some(false)
        });
        self.motion.tweens.running = running;
    }

    /// Advances one tween. Returns whether it has reached its goal, or `None` if it cannot continue.
    fn step_tween(&mut self, tween: &mut Tween) -> Option<bool> {
        let (
            Tween {
                entity,
                property,
                length,
                ..
            },
            timing,
        ) = (&*tween, &tween.timing);
        let (entity, property, length) = (*entity, *property, length.0);
        let elapsed = self.motion.now.0 - tween.made.0 - timing.delay.0 + TIME_TOLERANCE;
        if elapsed < 0.0 {
            return self.is_alive(entity).then_some(false);
        }

        if tween.start.is_none() {
            // On an undecided entity, a read by name could give another kind's provisional value.
            tween.start = match property.for_kind(Kind::Undecided) {
                Some(_) => self.stored(entity, property),
                None => self.get(entity, property).ok(),
            };
        }

        let is_over = length == 0.0 || elapsed >= length * timing.plays;
        let value = match is_over {
            true => tween.goal.clone(),
            false => {
                let time = (elapsed % length - TIME_TOLERANCE).max(0.0) / length;
                between(
                    property,
                    tween.start.as_ref()?,
                    &tween.goal,
                    timing.curve.progress(timing.ease, time as f32),
                )?
            }
        };

        self.set(entity, property, value, Origin::Script)
            .ok()
            .map(|()| is_over)
    }
}
