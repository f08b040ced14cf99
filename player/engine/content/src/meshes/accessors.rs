//! Checking accessors' types and bounds, which the `gltf` crate assumes are valid.

use gltf::Accessor;
use gltf::accessor::DataType::{F32, I8, I16, U8, U16, U32};
use gltf::accessor::Dimensions::{Mat4, Scalar, Vec2, Vec3, Vec4};
use gltf::accessor::{DataType, Dimensions};
use gltf::mesh::Semantic;

use super::buffers::Buffers;
use super::reader::TOO_LARGE;

/// Checks all that is read of a primitive. `most` is the limit on its vertices.
pub(super) fn check_primitive(
    primitive: &gltf::Primitive,
    buffers: &Buffers,
    most: usize,
) -> Result<(), String> {
    let check = |accessor: Accessor, shapes: &[Dimensions], types: &[DataType]| match accessor
        .count()
        > most
    {
        true => Err(TOO_LARGE.to_owned()),
        false => check(&accessor, shapes, types, buffers),
    };

    for (semantic, accessor) in primitive.attributes() {
        match semantic {
            Semantic::Positions | Semantic::Normals => check(accessor, &[Vec3], &[F32])?,
            Semantic::TexCoords(_) => check(accessor, &[Vec2], &[U8, U16, F32])?,
            Semantic::Colors(_) => check(accessor, &[Vec3, Vec4], &[U8, U16, F32])?,
            Semantic::Joints(_) => check(accessor, &[Vec4], &[U8, U16])?,
            Semantic::Weights(_) => check(accessor, &[Vec4], &[U8, U16, F32])?,
            _ => {}
        }
    }
    for target in primitive.morph_targets() {
        let mut displacements = [target.positions(), target.normals(), target.tangents()]
            .into_iter()
            .flatten();
        displacements.try_for_each(|accessor| check(accessor, &[Vec3], &[F32]))?;
    }
    primitive
        .indices()
        .map_or(Ok(()), |indices| check(indices, &[Scalar], &[U8, U16, U32]))
}

pub(super) fn check_skin(skin: &gltf::Skin, buffers: &Buffers) -> Result<(), String> {
    (skin.inverse_bind_matrices()).map_or(Ok(()), |matrices| {
        check(&matrices, &[Mat4], &[F32], buffers)
    })
}

pub(super) fn check_channel(
    channel: &gltf::animation::Channel,
    buffers: &Buffers,
) -> Result<(), String> {
    use gltf::animation::Property;

    let (shape, types): (_, &[_]) = match channel.target().property() {
        Property::Translation | Property::Scale => (Vec3, &[F32]),
        Property::Rotation => (Vec4, &[I8, U8, I16, U16, F32]),
        Property::MorphTargetWeights => (Scalar, &[I8, U8, I16, U16, F32]),
    };
    check(&channel.sampler().input(), &[Scalar], &[F32], buffers)?;
    check(&channel.sampler().output(), &[shape], types, buffers)
}

fn check(
    accessor: &Accessor,
    shapes: &[Dimensions],
    types: &[DataType],
    buffers: &Buffers,
) -> Result<(), String> {
    let is_of_its_type =
        shapes.contains(&accessor.dimensions()) && types.contains(&accessor.data_type());
    let is_in_its_view = accessor.view().is_none_or(|view| {
        let stride = view.stride().unwrap_or(accessor.size());
        let bytes = accessor
            .count()
            .saturating_sub(1)
            .saturating_mul(stride)
            .saturating_add(accessor.size());

        stride >= accessor.size()
            && buffers
                .view(&view)
                .is_some_and(|view| accessor.offset().saturating_add(bytes) <= view.len())
    });

    match is_of_its_type && is_in_its_view && accessor.count() > 0 {
        true => Ok(()),
        false => Err(format!(
            "accessor {} is empty, of the wrong type or past the end of its buffer",
            accessor.index()
        )),
    }
}
