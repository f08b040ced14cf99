//! A rig in one pose.

use glam::{Affine3A, Vec4};
use marquee_content::{Clip, Rig, Target, Trs};

use crate::sampling::Sample;

/// Its buffers are reused from one pose to the next.
#[derive(Default)]
pub struct Skeleton {
    pose: LocalPose,
    layer: LocalPose,
    /// From each node to the model.
    matrices: Vec<Affine3A>,
}

#[derive(Default)]
struct LocalPose {
    nodes: Vec<Trs>,
    weights: Vec<f32>,
}

/// A clip at a moment, or with none the default pose, and how much of it covers the layers beneath.
pub(crate) struct Layer<'a> {
    pub clip: Option<(&'a Clip, f32)>,
    pub weight: f32,
}

impl LocalPose {
    fn sample(&mut self, rig: &Rig, clip: Option<(&Clip, f32)>) {
        self.nodes.clear();
        self.nodes.extend(rig.nodes.iter().map(|node| node.rest));
        self.weights.clone_from(&rig.weights);

        let Some((clip, time)) = clip else { return };
        for channel in &clip.channels {
            let (sample, node) = (Sample::at(channel, time), &mut self.nodes[channel.node]);

            match channel.target {
                Target::Translation => node.translation = sample.vector(),
                Target::Rotation => node.rotation = sample.rotation(),
                Target::Scale => node.scale = sample.vector(),
                Target::Weights => {
                    let weights = self.weights[rig.nodes[channel.node].weights.clone()].iter_mut();
                    weights
                        .zip(0..channel.width)
                        .for_each(|(weight, index)| *weight = sample.number(index));
                }
            }
        }
    }

    fn blend(&mut self, other: &Self, share: f32) {
        for (own, other) in self.nodes.iter_mut().zip(&other.nodes) {
            own.translation = own.translation.lerp(other.translation, share);
            own.rotation = own.rotation.slerp(other.rotation, share);
            own.scale = own.scale.lerp(other.scale, share);
        }
        for (own, other) in self.weights.iter_mut().zip(&other.weights) {
            *own += (other - *own) * share;
        }
    }
}

impl Skeleton {
    /// `layers` go from the bottom up. The first is taken whole, and there must be one.
    pub(crate) fn pose<'a>(&mut self, rig: &Rig, mut layers: impl Iterator<Item = Layer<'a>>) {
        self.pose
            .sample(rig, layers.next().and_then(|bottom| bottom.clip));
        for layer in layers {
            self.layer.sample(rig, layer.clip);
            self.pose.blend(&self.layer, layer.weight);
        }

        self.matrices.clear();
        for (node, own) in rig.nodes.iter().zip(&self.pose.nodes) {
            let matrix = node.parent.map_or_else(
                || own.affine(),
                |parent| self.matrices[parent] * own.affine(),
            );
            self.matrices.push(matrix);
        }
    }

    /// From one of the rig's nodes to the model.
    pub fn matrix(&self, node: usize) -> Affine3A {
        self.matrices[node]
    }

    /// How many numbers [`Self::write`] writes for a rig, and the index among them of its first joint.
    pub fn layout(rig: &Rig) -> (usize, usize) {
        (rig.weights.len() + 3 * rig.joints.len(), rig.weights.len())
    }

    /// Writes what the GPU deforms by: the morph weights from last to first, and then each joint's three rows.
    pub fn write(&self, rig: &Rig, out: &mut [Vec4]) {
        let (weights, joints) = out.split_at_mut(rig.weights.len());

        for (out, &weight) in weights.iter_mut().rev().zip(&self.pose.weights) {
            *out = Vec4::splat(weight);
        }
        for (out, &(node, inverse_bind)) in
            joints.as_chunks_mut::<3>().0.iter_mut().zip(&rig.joints)
        {
            let rows = glam::Mat4::from(self.matrices[node] * inverse_bind).transpose();
            *out = [rows.x_axis, rows.y_axis, rows.z_axis];
        }
    }
}
