//! Meshes: triangles that fill a cube one metre wide.

mod reader;

use std::sync::Arc;

use glam::{Vec2, Vec3};
use image::RgbaImage;
pub use reader::read_mesh;

use crate::GamePath;

#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, bytemuck::Pod, bytemuck::Zeroable)]
pub struct Vertex {
    pub position: Vec3,
    pub normal: Vec3,
    pub uv: Vec2,
    /// Linear light, and opacity.
    pub color: [f32; 4],
}

/// Triangles that are drawn together, each anticlockwise from outside.
#[derive(Default)]
pub struct Piece {
    pub vertices: Vec<Vertex>,
    pub indices: Vec<u32>,
    /// Premultiplied sRGB.
    pub texture: Option<Arc<RgbaImage>>,
    /// It shows what is behind it.
    pub is_blended: bool,
}

#[derive(Default)]
pub struct Mesh {
    pub pieces: Vec<Arc<Piece>>,
    /// The other files that it was read from.
    pub sources: Vec<GamePath>,
}

impl Piece {
    fn shade_flat(&mut self) {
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

    fn add_backs(&mut self) {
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

fn fit_to_unit_cube(pieces: &mut [Piece]) -> Result<(), String> {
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

    // A flat mesh stays flat, though turning it has left it as thick as a rounding error.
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
    Ok(())
}
