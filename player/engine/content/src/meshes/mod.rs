//! Triangle meshes: their default pose, normalised to fill a one-metre cube, and the rig that animates them.

mod accessors;
mod buffers;
mod clips;
mod deform;
mod material;
mod reader;
mod rig;

use std::sync::Arc;

pub use clips::{Channel, Clip, Interpolation, Target};
use glam::{Vec2, Vec3};
pub use material::{Material, Sampling, Wrap};
pub use reader::read_mesh;
pub use rig::{Deformation, JointBinding, Rig, RigNode, Trs};

use crate::GamePath;

#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, bytemuck::Pod, bytemuck::Zeroable)]
pub struct Vertex {
    pub position: Vec3,
    pub normal: Vec3,
    /// The coordinates in each of [`Material::textures`].
    pub uvs: [Vec2; Material::TEXTURES],
    /// Linear RGB and alpha.
    pub color: [f32; 4],
}

/// A submesh: triangles that are drawn together, wound anticlockwise as seen from outside.
#[derive(Default)]
pub struct Piece {
    pub vertices: Vec<Vertex>,
    pub indices: Vec<u32>,
    pub material: Material,
    /// Only a piece of a [`Rig`] has one.
    pub deformation: Option<Deformation>,
}

#[derive(Default)]
pub struct Mesh {
    pub pieces: Vec<Arc<Piece>>,
    /// The size that it has in its file, in metres.
    pub size: Vec3,
    /// The middle of its bounds in its file.
    pub centre: Vec3,
    pub rig: Rig,
    /// The external buffer and image files that the mesh depends on.
    pub sources: Vec<GamePath>,
    /// What the file asks for that is never drawn, such as "points and lines".
    pub left_out: Vec<String>,
    /// What only a model draws, and not a part, such as "normal maps".
    pub for_models: Vec<String>,
}

impl Mesh {
    /// What a piece is scaled by to get the size that it has in its file. A flat axis counts as 1.
    pub fn stretch(&self) -> Vec3 {
        Vec3::select(self.size.cmpgt(Vec3::ZERO), self.size, Vec3::ONE)
    }
}

impl Piece {
    fn shade_flat(&mut self) {
        if let Some(deformation) = &mut self.deformation {
            deformation.reorder(&self.indices);
        }
        self.vertices = self
            .indices
            .iter()
            .map(|&index| self.vertices[index as usize])
            .collect();
        self.indices = (0..self.vertices.len() as u32).collect();

        for [a, b, c] in self.vertices.as_chunks_mut().0 {
            let normal = (b.position - a.position)
                .cross(c.position - a.position)
                .normalize_or_zero();
            (a.normal, b.normal, c.normal) = (normal, normal, normal);
        }
    }

    /// A bump on the front is a dent on the back, so backs that have a normal map need a material of their own.
    fn with_backs(mut self) -> Vec<Self> {
        const NORMAL_MAP: usize = 2;
        let count = self.indices.len();

        self.add_backs();
        if self.material.textures[NORMAL_MAP].is_none() {
            return vec![self];
        }
        let material = Material {
            normal_scale: -self.material.normal_scale,
            ..self.material.clone()
        };
        let backs = Self {
            vertices: self.vertices.clone(),
            indices: self.indices.split_off(count),
            material,
            deformation: self.deformation.clone(),
        };
        vec![self, backs]
    }

    fn add_backs(&mut self) {
        if let Some(deformation) = &mut self.deformation {
            deformation.add_backs();
        }
        let count = self.vertices.len();
        let backs: Vec<_> = self
            .indices
            .iter()
            .rev()
            .map(|index| index + count as u32)
            .collect();

        self.indices.extend(backs);
        self.vertices.extend_from_within(..);
        self.vertices[count..]
            .iter_mut()
            .for_each(|vertex| vertex.normal = -vertex.normal);
    }
}

/// Returns the size and the centre that they had.
fn fit_to_unit_cube(pieces: &mut [Piece]) -> Result<[Vec3; 2], String> {
    let positions = || {
        pieces
            .iter()
            .flat_map(|piece| &piece.vertices)
            .map(|vertex| vertex.position)
    };
    let (low, high) = positions()
        .reduce(Vec3::min)
        .zip(positions().reduce(Vec3::max))
        .ok_or("it has no triangles")?;
    if !positions().all(Vec3::is_finite) || !(high - low).is_finite() {
        return Err("a position is NaN or infinite".to_owned());
    }

    // An axis whose extent is only rounding error, as left by rotating a flat mesh, stays flat.
    let is_thick = (high - low).cmpgt(Vec3::splat(low.abs().max(high.abs()).max_element() * 1e-6));
    let size = Vec3::select(is_thick, high - low, Vec3::ONE);
    for vertex in pieces.iter_mut().flat_map(|piece| &mut piece.vertices) {
        vertex.position = Vec3::select(
            is_thick,
            (vertex.position - low.midpoint(high)) / size,
            Vec3::ZERO,
        );
        vertex.normal = (vertex.normal * size).normalize_or(Vec3::Y);
    }
    Ok([Vec3::select(is_thick, size, Vec3::ZERO), low.midpoint(high)])
}
