//! Easing curves for tweens: Robert Penner's, as in other engines.

use std::f32::consts::{FRAC_PI_2, TAU};

use crate::{Curve, Ease};

impl Ease {
    pub const ALL: [Self; 3] = [Self::In, Self::Out, Self::InOut];
}

impl Curve {
    pub const ALL: [Self; 9] = [
        Self::Linear,
        Self::Sine,
        Self::Quad,
        Self::Cubic,
        Self::Expo,
        Self::Back,
        Self::Elastic,
        Self::Bounce,
        Self::Step,
    ];

    /// Maps normalised time, from 0 to 1, to eased progress.
    pub fn progress(self, ease: Ease, time: f32) -> f32 {
        let rise = |time: f32| self.rise(time, ease == Ease::InOut);

        match ease {
            _ if self == Self::Step => time.floor(),
            Ease::In => rise(time),
            Ease::Out => 1.0 - rise(1.0 - time),
            Ease::InOut if time < 0.5 => rise(2.0 * time) / 2.0,
            Ease::InOut => 1.0 - rise(2.0 - 2.0 * time) / 2.0,
        }
    }

    /// The ease-in curve. `is_half` selects InOut's stronger Back overshoot and longer Elastic period,
    /// which make each half resemble a whole In.
    fn rise(self, time: f32, is_half: bool) -> f32 {
        let growth = (10.0 * (time - 1.0)).exp2();

        match self {
            _ if time <= 0.0 => 0.0,
            Self::Linear | Self::Step => time,
            Self::Sine => 1.0 - (time * FRAC_PI_2).cos(),
            Self::Quad => time.powi(2),
            Self::Cubic => time.powi(3),
            Self::Expo => growth,
            Self::Back => {
                let pull = if is_half { 2.594_909_5 } else { 1.701_58 };
                time.powi(2) * (time + pull * (time - 1.0))
            }
            Self::Elastic => growth * ((1.0 - time) * TAU / if is_half { 0.45 } else { 0.3 }).cos(),
            Self::Bounce => bounce_height(2.75 * (1.0 - time)),
        }
    }
}

/// The height of a ball dropped from 1 that first lands at time 1. Each bounce lasts half as long as the
/// last.
fn bounce_height(time: f32) -> f32 {
    let arcs = [(0.0, 1.0), (1.5, 0.5), (2.25, 0.25), (2.625, 0.125_f32)];
    let heights = arcs.map(|(peak, half_length)| half_length.powi(2) - (time - peak).powi(2));

    heights.into_iter().fold(0.0, f32::max)
}
