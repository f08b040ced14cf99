//! A channel's value at a moment, by the glTF specification's three kinds of interpolation.

use glam::{Quat, Vec3, Vec4};
use marquee_content::{Channel, Interpolation};

/// The two keyframes round a moment.
pub(crate) struct Sample<'a> {
    channel: &'a Channel,
    keys: [usize; 2],
    /// How far the moment is from the first to the second, and the seconds between them.
    share: f32,
    gap: f32,
}

impl<'a> Sample<'a> {
    /// Before its first keyframe and after its last, a channel holds still.
    #[inline]
    pub(crate) fn at(channel: &'a Channel, time: f32) -> Self {
        let next = channel.times.partition_point(|&key| key <= time);
        let keys = [next.saturating_sub(1), next.min(channel.times.len() - 1)];
        let gap = channel.times[keys[1]] - channel.times[keys[0]];
        let moves = gap > 0.0 && channel.interpolation != Interpolation::Step;

        Self {
            channel,
            keys,
            share: if moves {
                (time - channel.times[keys[0]]) / gap
            } else {
                0.0
            },
            gap,
        }
    }

    /// One of the value's numbers.
    #[inline]
    pub(crate) fn number(&self, index: usize) -> f32 {
        let (Channel { values, width, .. }, [from, to], t) = (self.channel, self.keys, self.share);
        let of = |value: usize| values[value * width + index];

        match self.channel.interpolation {
            Interpolation::Step | Interpolation::Linear => of(from) + (of(to) - of(from)) * t,
            Interpolation::Cubic => {
                let (start, leaving, arriving, end) = (
                    of(3 * from + 1),
                    of(3 * from + 2),
                    of(3 * to),
                    of(3 * to + 1),
                );
                let tangents = self.gap * t * (1.0 - t) * (leaving * (1.0 - t) - arriving * t);
                start + (end - start) * t * t * (3.0 - 2.0 * t) + tangents
            }
        }
    }

    #[inline]
    pub(crate) fn vector(&self) -> Vec3 {
        Vec3::new(self.number(0), self.number(1), self.number(2))
    }

    #[inline]
    pub(crate) fn rotation(&self) -> Quat {
        let rotation = match self.channel.interpolation {
            Interpolation::Linear if self.share > 0.0 => {
                let [from, to] = self
                    .keys
                    .map(|key| Quat::from_slice(&self.channel.values[4 * key..]));
                from.slerp(to, self.share).into()
            }
            _ => Vec4::from(std::array::from_fn(|index| self.number(index))),
        };
        rotation
            .try_normalize()
            .map_or(Quat::IDENTITY, Quat::from_vec4)
    }
}
