//! Scripts' tweens, and styles' transitions. The UI's run on real time, and the rest on game time.

mod easing;
mod transition;
mod tween;

use glam::Vec3;
use rustc_hash::FxHashMap;
use transition::Transition;
use tween::Tweens;
pub use tween::{Timing, TweenId};

use crate::{Entity, Property, Rect, Seconds, Type, UDim2, Value, World};

/// Allows for rounding: game time is a sum of steps, so 60 frames can fall just short of a second.
const TIME_TOLERANCE: f64 = 1e-6;

#[derive(Default)]
pub(crate) struct Motion {
    times: Times,
    /// The world's serial when the frame began. Entities with a greater one have never been drawn.
    serial_at_frame_start: u64,
    tweens: Tweens,
    transitions: FxHashMap<Entity, Transition>,
}

#[derive(Clone, Copy, Default)]
struct Times {
    real: Seconds,
    game: Seconds,
}

impl Times {
    fn pick(self, is_real: bool) -> Seconds {
        if is_real { self.real } else { self.game }
    }
}

impl World {
    /// Begins a tick or frame. Tweens and transitions started during it start at these times.
    pub fn set_time(&mut self, real: Seconds, game: Seconds) {
        self.motion.times = Times { real, game };
        self.motion.serial_at_frame_start = self.serial;
    }

    /// This side's game time, as of [`Self::set_time`].
    pub(crate) fn game_time(&self) -> Seconds {
        self.motion.times.game
    }

    /// Advances every tween and transition to the current time, and fits limbs to resized characters.
    pub fn step_motion(&mut self) {
        self.step_tweens();
        self.step_transitions();
        self.fit_limbs();
    }
}

impl Type {
    fn can_interpolate(&self) -> bool {
        use Type::*;

        matches!(
            self,
            Number | Range(..) | Whole(..) | Vector2 | Vector3 | Factor | Color | UDim2 | Sides
        )
    }
}

/// Interpolates by `share`, which may overshoot 0 to 1, and keeps the result valid for the property.
fn between(property: Property, from: &Value, to: &Value, share: f32) -> Option<Value> {
    Some(match (from, to) {
        (&Value::Number(from), &Value::Number(to)) => {
            let travel = (to - from) * share;
            Value::Number(match *property.ty() {
                Type::Range(low, high) => (from + travel).clamp(low, high),
                // Truncate, so that every whole step lasts equally long, as sprite animation needs.
                Type::Whole(low, high) => (from + (travel * 1.000_001).trunc()).clamp(low, high),
                _ => from + travel,
            })
        }
        (Value::Vector(from), Value::Vector(to)) => Value::Vector(*from + (*to - *from) * share),
        // A `Factor` may go from one number to two, or back.
        (&Value::Number(from), Value::Vector(to)) => {
            Value::Vector(Vec3::splat(from).lerp(*to, share))
        }
        (Value::Vector(from), &Value::Number(to)) => {
            Value::Vector(from.lerp(Vec3::splat(to), share))
        }
        (Value::UDim2(from), Value::UDim2(to)) => Value::UDim2(UDim2 {
            scale: from.scale + (to.scale - from.scale) * share,
            offset: from.offset + (to.offset - from.offset) * share,
        }),
        (Value::Rect(from), Value::Rect(to)) => Value::Rect(Rect {
            min: from.min + (to.min - from.min) * share,
            max: from.max + (to.max - from.max) * share,
        }),
        _ => return None,
    })
    .filter(Value::is_finite)
}
