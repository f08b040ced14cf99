//! Values that move with game time: scripts' tweens, and styles' transitions.

mod easing;
mod transition;
mod tween;

pub use easing::{Curve, Ease};
use rustc_hash::FxHashMap;
use transition::Transition;
use tween::Tweens;
pub use tween::{Timing, TweenId};

use crate::{Entity, Property, Rect, Seconds, Type, UDim2, Value, World};

/// Game time is a sum of steps, so sixty of them can fall just short of a second.
const TIME_TOLERANCE: f64 = 1e-6;

#[derive(Default)]
pub(crate) struct Motion {
    now: Seconds,
    /// Entities made since have a greater serial, and have never been drawn.
    serial_at_frame_start: u64,
    tweens: Tweens,
    transitions: FxHashMap<Entity, Transition>,
}

impl World {
    /// Starts a tick or frame. What is set moving during it starts from `now`.
    pub fn set_time(&mut self, now: Seconds) {
        (self.motion.now, self.motion.serial_at_frame_start) = (now, self.serial);
    }

    /// Puts each moving value where it belongs by now.
    pub fn step_motion(&mut self) {
        self.step_tweens();
        self.step_transitions();
    }
}

impl Type {
    fn can_interpolate(&self) -> bool {
        use Type::*;

        matches!(
            self,
            Number | Range(..) | Whole(..) | Vector2 | Vector3 | Color | UDim2 | Sides
        )
    }
}

/// `share` of the way, which may overshoot, as a value that the property takes.
fn between(property: Property, from: &Value, to: &Value, share: f32) -> Option<Value> {
    Some(match (from, to) {
        (&Value::Number(from), &Value::Number(to)) => {
            let travel = (to - from) * share;
            Value::Number(match *property.ty() {
                Type::Range(low, high) => (from + travel).clamp(low, high),
                // Each whole step lasts as long as the next, which a sprite's frames need.
                Type::Whole(low, high) => (from + (travel * 1.000_001).trunc()).clamp(low, high),
                _ => from + travel,
            })
        }
        (Value::Vector(from), Value::Vector(to)) => Value::Vector(*from + (*to - *from) * share),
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
