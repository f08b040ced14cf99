//! Folding any set of channels into two.

use std::f32::consts::FRAC_1_SQRT_2;

use kira::Frame;
use symphonia::core::audio::{Channels, Position};

/// Mixes one plane of samples for each of `channels` down to stereo.
pub(crate) fn to_stereo(channels: &Channels, planes: &[Vec<f32>]) -> Vec<Frame> {
    let mut frames = vec![Frame::ZERO; planes.first().map_or(0, Vec::len)];

    for (index, plane) in planes.iter().enumerate() {
        let gain = match channels {
            _ if planes.len() == 1 => Frame::from_mono(1.0),
            Channels::Positioned(all) if planes.len() > 2 => {
                all.iter().nth(index).map_or(Frame::ZERO, gain_at)
            }
            _ if index % 2 == 0 => Frame::new(1.0, 0.0),
            _ => Frame::new(0.0, 1.0),
        };

        // One NaN sample would silence the whole mix.
        for (frame, &sample) in frames
            .iter_mut()
            .zip(plane)
            .filter(|(_, sample)| sample.is_finite())
        {
            *frame += gain * sample;
        }
    }
    frames
}

/// As in ITU-R BS.775, the centre and the surrounds are 3 dB down. So is the subwoofer, which that leaves out.
fn gain_at(position: Position) -> Frame {
    let name = position.iter_names().next().map_or("", |(name, _)| name);

    match name {
        "FRONT_LEFT" => Frame::new(1.0, 0.0),
        "FRONT_RIGHT" => Frame::new(0.0, 1.0),
        _ if name.contains("LEFT") => Frame::new(FRAC_1_SQRT_2, 0.0),
        _ if name.contains("RIGHT") => Frame::new(0.0, FRAC_1_SQRT_2),
        _ => Frame::from_mono(FRAC_1_SQRT_2),
    }
}
