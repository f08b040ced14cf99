//! A stick's dead zone, and its directions as buttons. Each threshold is lower on the way back, so
//! a stick that rests on one does not chatter.

use glam::Vec2;

use crate::{Button, Direction};

/// How far from the centre, in any direction, it must go to count, and come back to stop counting.
const MOVES: [f32; 2] = [0.2, 0.15];
const PRESSES: [f32; 2] = [0.5, 0.35];

/// The cosines of how far off a direction it may point. A diagonal presses two.
const AIMS: [f32; 2] = [0.5, 0.34];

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

/// `old` is what this last returned.
pub(crate) fn settle(old: Vec2, raw: Vec2) -> Vec2 {
    match raw.length() >= MOVES[usize::from(old != Vec2::ZERO)] {
        true => raw.clamp_length_max(1.0),
        false => Vec2::ZERO,
    }
}

/// How nearly the stick points that way, if it presses it.
pub(crate) fn aim(position: Vec2, direction: Direction, was_pressed: bool) -> Option<f32> {
    let upright = direction.on_screen() * Vec2::new(1.0, -1.0);
    let (cosine, threshold) = (
        position.normalize_or_zero().dot(upright),
        usize::from(was_pressed),
    );

    (position.length() >= PRESSES[threshold] && cosine >= AIMS[threshold]).then_some(cosine)
}
