//! Positional audio: the gain and pan of a sound in either world.

use glam::{Vec2, Vec3};
use marquee_world::{Entity, Pose};

/// Within this many metres a sound is at its full volume. Past it, twice as far is half as loud.
const NEAR: f32 = 4.0;
/// The pan limit. It is below 1 so that a sound to one side still reaches the other ear.
const WIDEST_PAN: f32 = 0.8;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Source {
    pub position: Vec3,
    /// The part or sprite that the sound follows, for as long as that is in its world.
    pub part: Option<Entity>,
    /// Whether `position` is in the 2D world.
    pub is_2d: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Spatialization {
    /// Multiplies the sound's volume.
    pub gain: f32,
    /// From −1 (left) to 1 (right).
    pub pan: f32,
}

impl Spatialization {
    pub(crate) const PLAIN: Self = Self {
        gain: 1.0,
        pan: 0.0,
    };

    /// A sound in the 2D world, at `way` from the view's centre. Both axes run from −1 to 1 across the view. All
    /// that is in view is at its full volume. Past the edge, twice as far is a quarter as loud.
    pub fn in_view(way: Vec2) -> Self {
        let way = Some(way).filter(|way| way.is_finite()).unwrap_or(Vec2::MAX);

        Self {
            gain: way.abs().max_element().max(1.0).powi(-2),
            pan: WIDEST_PAN * way.x.clamp(-1.0, 1.0),
        }
    }

    pub fn of(source: Vec3, listener: Pose) -> Self {
        let way = listener.unapply(Pose::new(source, Vec3::ZERO).position);
        Self {
            gain: NEAR / way.length().max(NEAR),
            pan: WIDEST_PAN * way.x / way.length().max(1.0),
        }
    }
}
