//! A model's nodes, and how its vertices follow them.

use std::ops::Range;
use std::sync::Arc;

use glam::{Affine3A, Mat4, Quat, Vec3, Vec4};

use super::buffers::Buffers;
use super::{Clip, Piece};

const MOST_JOINTS: usize = 4096;
const MOST_MORPH_WEIGHTS: usize = 4096;

/// The limit on a primitive's vertices times its morph targets, which keeps their table within any GPU's size.
const MOST_DISPLACEMENTS: usize = 1 << 20;

#[derive(Default)]
pub struct Rig {
    /// The nodes of the scene, each after its parent.
    pub nodes: Vec<RigNode>,
    /// Each morph target's weight while no clip sets it.
    pub weights: Vec<f32>,
    /// For each matrix that vertices follow: its node, and the matrix from the bind pose to that node.
    pub joints: Vec<(usize, Affine3A)>,
    pub clips: Vec<Clip>,
    /// The pieces in their bind pose. Empty if there are no clips, or if nothing is to be drawn.
    pub pieces: Vec<Arc<Piece>>,
}

pub struct RigNode {
    pub name: Box<str>,
    pub parent: Option<usize>,
    pub rest: Trs,
    /// Its mesh's range of [`Rig::weights`].
    pub weights: Range<usize>,
}

/// A translation, a rotation and a scale.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Trs {
    pub translation: Vec3,
    pub rotation: Quat,
    pub scale: Vec3,
}

/// The joints that move one vertex, as indices of [`Rig::joints`].
#[repr(C)]
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
pub struct JointBinding {
    pub joints: [u16; 4],
    pub weights: [f32; 4],
}

#[derive(Clone)]
pub struct Deformation {
    /// One for each vertex.
    pub bindings: Vec<JointBinding>,
    /// The piece's range of [`Rig::weights`].
    pub weights: Range<usize>,
    /// For each vertex and then each morph target, the offsets of the position and of the normal.
    pub displacements: Vec<[Vec4; 2]>,
}

impl Trs {
    #[inline]
    pub fn affine(&self) -> Affine3A {
        Affine3A::from_scale_rotation_translation(self.scale, self.rotation, self.translation)
    }
}

impl Rig {
    pub fn clip_named(&self, name: &str) -> Option<usize> {
        self.clips.iter().position(|clip| *clip.name == *name)
    }

    pub fn node_named(&self, name: &str) -> Option<usize> {
        self.nodes.iter().position(|node| *node.name == *name)
    }
}

impl Deformation {
    /// Makes the vertex at each place be the one that `order` has there.
    pub(super) fn reorder(&mut self, order: &[u32]) {
        let (targets, order) = (
            self.weights.len(),
            order.iter().map(|&index| index as usize),
        );

        self.bindings = order.clone().map(|index| self.bindings[index]).collect();
        self.displacements = order
            .flat_map(|index| &self.displacements[index * targets..][..targets])
            .copied()
            .collect();
    }

    pub(super) fn add_backs(&mut self) {
        let count = self.displacements.len();

        self.bindings.extend_from_within(..);
        self.displacements.extend_from_within(..);
        self.displacements[count..]
            .iter_mut()
            .for_each(|[_, normal]| *normal = -*normal);
    }
}

/// A rig that is being read.
pub(super) struct RigReader {
    pub rig: Rig,
    /// Each of the file's nodes' index in the rig, if it is in the scene.
    pub places: Vec<Option<usize>>,
    /// The range of joints that each of the file's skins has been given.
    skins: Vec<Option<Range<usize>>>,
}

impl RigReader {
    /// Reads the nodes of the file's scene, and gives each one's matrix in it, by the file's own indices.
    pub(super) fn new(gltf: &gltf::Gltf) -> Result<(Self, Vec<Option<Mat4>>), String> {
        let scene = gltf
            .default_scene()
            .or(gltf.scenes().next())
            .ok_or("it has no scene")?;
        let mut pending: Vec<_> = scene
            .nodes()
            .map(|node| (node, None, Mat4::IDENTITY))
            .collect();
        let (mut rig, mut places, mut matrices) = (
            Rig::default(),
            vec![None; gltf.nodes().len()],
            vec![None; gltf.nodes().len()],
        );

        while let Some((node, parent, outer)) = pending.pop() {
            let (place, matrix) = (
                rig.nodes.len(),
                outer * Mat4::from_cols_array_2d(&node.transform().matrix()),
            );
            if places[node.index()].replace(place).is_some() {
                return Err(format!("node {} is in its scene twice", node.index()));
            }
            matrices[node.index()] = Some(matrix);

            let (translation, rotation, scale) = node.transform().decomposed();
            let targets = node.mesh().and_then(|mesh| {
                mesh.primitives()
                    .map(|primitive| primitive.morph_targets().len())
                    .max()
            });
            let first = rig.weights.len();
            let weights = default_weights(&node)
                .iter()
                .copied()
                .chain(std::iter::repeat(0.0));
            rig.weights
                .extend(weights.take(targets.unwrap_or(0).min(MOST_MORPH_WEIGHTS - first)));

            rig.nodes.push(RigNode {
                name: node.name().unwrap_or_default().into(),
                parent,
                rest: Trs {
                    translation: translation.into(),
                    rotation: unit(rotation.into()),
                    scale: scale.into(),
                },
                weights: first..rig.weights.len(),
            });
            pending.extend(node.children().map(|child| (child, Some(place), matrix)));
        }
        Ok((
            Self {
                rig,
                places,
                skins: vec![None; gltf.skins().len()],
            },
            matrices,
        ))
    }

    /// How `count` vertices of one of a node's primitives follow the rig.
    pub(super) fn deformation(
        &mut self,
        node: &gltf::Node,
        primitive: &gltf::Primitive,
        count: usize,
        buffers: &Buffers,
    ) -> Result<Deformation, String> {
        let place = self.places[node.index()].unwrap_or(0);
        let reader = primitive.reader(|buffer| buffers.get(buffer));
        let mut influences = vec![Vec::new(); count];

        if let Some(skin) = node.skin() {
            let joints = self.joints_of(&skin, buffers)?;
            for (indices, weights) in
                (0..).map_while(|set| reader.read_joints(set).zip(reader.read_weights(set)))
            {
                for (own, (indices, weights)) in influences
                    .iter_mut()
                    .zip(indices.into_u16().zip(weights.into_f32()))
                {
                    let pairs = indices
                        .into_iter()
                        .zip(weights)
                        .map(|(index, weight)| (joints.start + usize::from(index), weight));
                    own.extend(
                        pairs.filter(|&(joint, weight)| joints.contains(&joint) && weight > 0.0),
                    );
                }
            }
        }
        // A vertex with no skin is bound wholly to its node.
        if influences.iter().any(Vec::is_empty) {
            let rigid = self.add_joints([(place, Affine3A::IDENTITY)])?.start;
            influences
                .iter_mut()
                .filter(|own| own.is_empty())
                .for_each(|own| own.push((rigid, 1.0)));
        }

        let weights = self.rig.nodes[place].weights.clone();
        let targets = weights.len().min(primitive.morph_targets().len());
        let drawn = count.max(
            primitive
                .indices()
                .filter(|_| primitive.get(&gltf::Semantic::Normals).is_none())
                .map_or(0, |indices| indices.count()),
        );
        if targets * drawn > MOST_DISPLACEMENTS {
            return Err(
                "a primitive's vertices times its morph targets are limited to 1,048,576"
                    .to_owned(),
            );
        }

        let mut displacements = vec![[Vec4::ZERO; 2]; targets * count];
        for (target, (positions, normals, _)) in
            reader.read_morph_targets().take(targets).enumerate()
        {
            for (half, offsets) in [positions, normals].into_iter().enumerate() {
                for (vertex, offset) in offsets.into_iter().flatten().take(count).enumerate() {
                    displacements[vertex * targets + target][half] = Vec3::from(offset).extend(0.0);
                }
            }
        }

        Ok(Deformation {
            bindings: influences.into_iter().map(heaviest).collect(),
            weights: weights.start..weights.start + targets,
            displacements,
        })
    }

    fn joints_of(&mut self, skin: &gltf::Skin, buffers: &Buffers) -> Result<Range<usize>, String> {
        if let Some(known) = &self.skins[skin.index()] {
            return Ok(known.clone());
        }

        let joints = skin
            .joints()
            .zip(super::deform::inverse_binds(skin, buffers));
        let joints = joints.map(|(joint, matrix)| {
            Some((self.places[joint.index()]?, Affine3A::from_mat4(matrix)))
        });
        let joints: Vec<_> = joints
            .collect::<Option<_>>()
            .ok_or("a skin's joint is not in the scene")?;
        let range = self.add_joints(joints)?;
        Ok(self.skins[skin.index()].insert(range).clone())
    }

    fn add_joints(
        &mut self,
        joints: impl IntoIterator<Item = (usize, Affine3A)>,
    ) -> Result<Range<usize>, String> {
        let first = self.rig.joints.len();
        self.rig.joints.extend(joints);

        match self.rig.joints.len() {
            end @ ..=MOST_JOINTS => Ok(first..end),
            _ => Err("a model is limited to 4,096 joints".to_owned()),
        }
    }
}

pub(super) fn default_weights<'a>(node: &gltf::Node<'a>) -> &'a [f32] {
    node.weights()
        .or_else(|| node.mesh()?.weights())
        .unwrap_or_default()
}

fn unit(rotation: Vec4) -> Quat {
    rotation
        .try_normalize()
        .map_or(Quat::IDENTITY, Quat::from_vec4)
}

/// The four joints that weigh most, with weights that add up to 1.
fn heaviest(mut influences: Vec<(usize, f32)>) -> JointBinding {
    influences.sort_by(|a, b| b.1.total_cmp(&a.1));
    influences.resize(4, (0, 0.0));
    let total: f32 = influences.iter().map(|influence| influence.1).sum();

    JointBinding {
        joints: std::array::from_fn(|index| influences[index].0 as u16),
        weights: std::array::from_fn(|index| influences[index].1 / total),
    }
}
