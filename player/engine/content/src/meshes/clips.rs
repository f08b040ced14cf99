//! A model's animations, and reading them from a glTF file.

use std::sync::Arc;

use gltf::animation::util::ReadOutputs;

use super::accessors;
use super::buffers::Buffers;
use super::rig::RigReader;

const MOST_CLIPS: usize = 1024;

/// The limit on the numbers in all of a model's keyframes.
const MOST_NUMBERS: usize = 1 << 25;

pub struct Clip {
    pub name: Arc<str>,
    /// In seconds.
    pub length: f32,
    pub channels: Vec<Channel>,
}

/// The keyframes of one property of one node.
pub struct Channel {
    /// An index of the rig's nodes.
    pub node: usize,
    pub target: Target,
    pub interpolation: Interpolation,
    /// In seconds, never falling. There is at least one.
    pub times: Vec<f32>,
    /// The keyframes' values, end to end. A cubic keyframe has three: its in-tangent, its value and its out-tangent.
    pub values: Vec<f32>,
    /// How many numbers make one value.
    pub width: usize,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Target {
    Translation,
    Rotation,
    Scale,
    Weights,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Interpolation {
    Step,
    Linear,
    Cubic,
}

/// A clip with no name is named for its place in the file, from 1.
pub(super) fn read(
    gltf: &gltf::Gltf,
    rig: &RigReader,
    buffers: &Buffers,
) -> Result<Vec<Clip>, String> {
    if gltf.animations().len() > MOST_CLIPS {
        return Err("a model is limited to 1,024 clips".to_owned());
    }

    let (mut clips, mut numbers_left) = (Vec::new(), MOST_NUMBERS);
    for animation in gltf.animations() {
        let name = animation.name().filter(|name| !name.is_empty());
        let name: Arc<str> = name
            .map_or_else(
                || (animation.index() + 1).to_string(),
                |name| format!("{name:.250}"),
            )
            .into();
        let mut channels = Vec::new();

        for source in animation.channels() {
            if let Some(node) = rig.places[source.target().node().index()] {
                let channel = read_channel(&source, node, buffers, &mut numbers_left);
                channels.push(channel.map_err(|cause| format!("clip {name:.64}: {cause}"))?);
            }
        }

        let ends = channels
            .iter()
            .filter_map(|channel| channel.times.last().copied());
        clips.push(Clip {
            name,
            length: ends.fold(0.0, f32::max),
            channels,
        });
    }
    Ok(clips)
}

fn read_channel(
    source: &gltf::animation::Channel,
    node: usize,
    buffers: &Buffers,
    numbers_left: &mut usize,
) -> Result<Channel, String> {
    let sampler = source.sampler();
    accessors::check_channel(source, buffers)?;
    let numbers = sampler
        .output()
        .count()
        .saturating_mul(sampler.output().dimensions().multiplicity());
    *numbers_left = numbers_left
        .checked_sub(numbers.saturating_add(sampler.input().count()))
        .ok_or("a model's keyframes are limited to 128 MiB")?;

    let reader = source.reader(|buffer| buffers.get(buffer));
    let (times, outputs) = reader
        .read_inputs()
        .zip(reader.read_outputs())
        .ok_or("its keyframes cannot be read")?;
    let times: Vec<_> = times.collect();
    let (target, width, values): (_, _, Vec<_>) = match outputs {
        ReadOutputs::Translations(values) => {
            (Target::Translation, Some(3), values.flatten().collect())
        }
        ReadOutputs::Scales(values) => (Target::Scale, Some(3), values.flatten().collect()),
        ReadOutputs::Rotations(values) => (
            Target::Rotation,
            Some(4),
            values.into_f32().flatten().collect(),
        ),
        ReadOutputs::MorphTargetWeights(values) => {
            (Target::Weights, None, values.into_f32().collect())
        }
    };
    let (interpolation, per_keyframe) = match sampler.interpolation() {
        gltf::animation::Interpolation::Step => (Interpolation::Step, 1),
        gltf::animation::Interpolation::Linear => (Interpolation::Linear, 1),
        gltf::animation::Interpolation::CubicSpline => (Interpolation::Cubic, 3),
    };

    let count = (times.len() * per_keyframe).max(1);
    let width = width.unwrap_or(values.len() / count);
    if times.is_empty() || width == 0 || values.len() != width * count {
        Err("it has not one value for each keyframe".to_owned())
    } else if !times.is_sorted() || !times.iter().chain(&values).all(|number| number.is_finite()) {
        Err("its times go backwards, or a number is NaN or infinite".to_owned())
    } else {
        Ok(Channel {
            node,
            target,
            interpolation,
            times,
            values,
            width,
        })
    }
}
