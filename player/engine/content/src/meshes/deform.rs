//! Putting a primitive's vertices where the file's default pose has them: morphed, then skinned or moved.

use glam::{Mat3, Mat4, Vec3};

use super::Vertex;
use super::buffers::Buffers;

/// Each one costs a pass over the vertices.
const MOST_ACTIVE_TARGETS: usize = 256;

/// Adds each morph target by its weight.
pub(super) fn morph(
    vertices: &mut [Vertex],
    primitive: &gltf::Primitive,
    weights: &[f32],
    buffers: &Buffers,
) {
    let reader = primitive.reader(|buffer| buffers.get(buffer));
    let active = reader
        .read_morph_targets()
        .zip(weights)
        .filter(|&(_, &weight)| weight != 0.0);

    for ((positions, normals, _), &weight) in active.take(MOST_ACTIVE_TARGETS) {
        for (vertex, offset) in vertices.iter_mut().zip(positions.into_iter().flatten()) {
            vertex.position += Vec3::from(offset) * weight;
        }
        for (vertex, offset) in vertices.iter_mut().zip(normals.into_iter().flatten()) {
            vertex.normal += Vec3::from(offset) * weight;
        }
    }
}

/// A skin's inverse bind matrices, and then the identity for any that it lacks.
pub(super) fn inverse_binds(
    skin: &gltf::Skin,
    buffers: &Buffers,
) -> impl Iterator<Item = Mat4> + use<> {
    let reader = skin.reader(|buffer| buffers.get(buffer));
    let matrices = reader
        .read_inverse_bind_matrices()
        .into_iter()
        .flatten()
        .take(skin.joints().len());
    let matrices: Vec<_> = matrices
        .map(|matrix| Mat4::from_cols_array_2d(&matrix))
        .collect();
    matrices
        .into_iter()
        .chain(std::iter::repeat(Mat4::IDENTITY))
}

/// The matrix from the bind pose to the scene, for each joint of a skin. `nodes` are the nodes' own.
pub(super) fn joint_matrices(
    skin: &gltf::Skin,
    nodes: &[Option<Mat4>],
    buffers: &Buffers,
) -> Vec<Mat4> {
    // A joint that is not in the scene stays in its bind pose.
    (skin.joints().zip(inverse_binds(skin, buffers)))
        .map(|(joint, inverse_bind)| {
            nodes[joint.index()].map_or(Mat4::IDENTITY, |joint| joint * inverse_bind)
        })
        .collect()
}

/// Moves the vertices into the scene, and returns whether that mirrors them. As the specification says, a
/// skinned vertex follows its `joints` alone, and not its `node`.
pub(super) fn place(
    vertices: &mut [Vertex],
    primitive: &gltf::Primitive,
    node: Mat4,
    joints: &[Mat4],
    buffers: &Buffers,
) -> bool {
    let skinned = blend_joints(vertices.len(), primitive, joints, buffers);
    let for_normals = |matrix| Mat3::from_mat4(matrix).inverse().transpose();
    let rigid = (node, for_normals(node));

    for (index, vertex) in vertices.iter_mut().enumerate() {
        let (matrix, normal_matrix) = skinned
            .get(index)
            .map_or(rigid, |&matrix| (matrix, for_normals(matrix)));
        vertex.position = matrix.transform_point3(vertex.position);
        vertex.normal = (normal_matrix * vertex.normal).normalize_or_zero();
    }
    skinned.first().unwrap_or(&node).determinant() < 0.0
}

/// Each vertex's weighted mean of its joints. Empty if the primitive is not skinned.
fn blend_joints(
    count: usize,
    primitive: &gltf::Primitive,
    joints: &[Mat4],
    buffers: &Buffers,
) -> Vec<Mat4> {
    let reader = primitive.reader(|buffer| buffers.get(buffer));
    let sets = (0..).map_while(|set| reader.read_joints(set).zip(reader.read_weights(set)));
    let mut sums = Vec::new();

    for (indices, weights) in sets.take_while(|_| !joints.is_empty()) {
        sums.resize(count, Mat4::ZERO);

        for (sum, (indices, weights)) in sums
            .iter_mut()
            .zip(indices.into_u16().zip(weights.into_f32()))
        {
            for (index, weight) in indices.into_iter().zip(weights) {
                *sum += joints
                    .get(usize::from(index))
                    .map_or(Mat4::ZERO, |joint| *joint * weight);
            }
        }
    }

    for sum in &mut sums {
        let total_weight = sum.w_axis.w;
        *sum = if total_weight > 0.0 {
            *sum / total_weight
        } else {
            Mat4::IDENTITY
        };
    }
    sums
}
