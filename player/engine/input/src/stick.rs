//! A stick's dead zone, and its directions as buttons. Thresholds are `[enter, leave]` pairs: the
//! hysteresis stops a stick that rests on a threshold from chattering.

use glam::Vec2;

use crate::{Button, Direction};

/// The radius of the dead zone.
const DEAD_ZONE: [f32; 2] = [0.2, 0.15];
pub(crate) const PRESSES: [f32; 2] = [0.5, 0.35];

/// The cosine of the widest angle at which the stick presses a direction. A diagonal presses two.
const DIRECTION_COSINES: [f32; 2] = [0.5, 0.34];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stick {
    Left,
    Right,
}

impl Stick {
    pub fn button(self, direction: Direction) -> Button {
        Button::STICK_DIRECTIONS[self as usize * 4 + direction as usize]
    }
}

/// Applies the dead zone to `raw`. `old` is the previous result, for hysteresis.
pub(crate) fn apply_dead_zone(old: Vec2, raw: Vec2) -> Vec2 {
    match raw.length() >= DEAD_ZONE[usize::from(old != Vec2::ZERO)] {
        true => raw.clamp_length_max(1.0),
        false => Vec2::ZERO,
    }
}

/// How far a stick is pushed in `direction`, rising from 0 at the dead zone's edge.
pub(crate) fn value(position: Vec2, direction: Direction) -> f32 {
    let reach = (position.length() - DEAD_ZONE[0]) / (1.0 - DEAD_ZONE[0]);

    deflection(position.normalize_or_zero() * reach.max(0.0), direction).clamp(0.0, 1.0)
}

pub(crate) fn deflection(position: Vec2, direction: Direction) -> f32 {
    position.dot(direction.on_screen() * Vec2::new(1.0, -1.0))
}

/// If the stick presses `direction`, the cosine of the angle between the two.
pub(crate) fn aim(position: Vec2, direction: Direction, was_pressed: bool) -> Option<f32> {
    let (cosine, threshold) = (
        deflection(position.normalize_or_zero(), direction),
        usize::from(was_pressed),
    );

    (position.length() >= PRESSES[threshold] && cosine >= DIRECTION_COSINES[threshold])
        .then_some(cosine)
}
