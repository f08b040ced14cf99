//! The shape that a part collides as.

use std::f32::consts::TAU;
use std::sync::Arc;

use glam::Vec3;
use marquee_content::Mesh;
use marquee_world::components::Body;
use marquee_world::{Entity, Prefab, Shape, World};
use rapier3d::geometry::{SharedShape, TriMeshFlags};

use crate::convert::to_rapier_vector;

/// Everything that determines a shape, for use as a cache key.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct ShapeKey {
    geometry: Geometry,
    size_bits: [u32; 3],
}

#[derive(Clone, PartialEq, Eq, Hash)]
enum Geometry {
    Box,
    Sphere,
    Cylinder,
    Capsule,
    Triangles(Arc<str>),
    /// A convex hull, for a loose mesh part: a triangle mesh has no volume, and so no mass.
    Hull(Arc<str>),
}

impl ShapeKey {
    pub(crate) fn has_geometry_of(&self, other: &Self) -> bool {
        self.geometry == other.geometry
    }

    pub(crate) fn of(world: &World, entity: Entity, body: &Body) -> Self {
        let material = world.material(entity);
        let geometry = match material.shape {
            _ if world.prefab(entity) == Some(Prefab::Character) => Geometry::Capsule,
            _ if !material.mesh.is_empty() && world.solid(entity).is_anchored => {
                Geometry::Triangles(material.mesh)
            }
            _ if !material.mesh.is_empty() => Geometry::Hull(material.mesh),
            Shape::Box => Geometry::Box,
            Shape::Sphere => Geometry::Sphere,
            Shape::Cylinder => Geometry::Cylinder,
        };

        Self {
            geometry,
            size_bits: body.extent().to_array().map(f32::to_bits),
        }
    }

    fn half_size(&self) -> Vec3 {
        Vec3::from(self.size_bits.map(f32::from_bits)) / 2.0
    }

    pub(crate) fn mesh_name(&self) -> Option<&Arc<str>> {
        match &self.geometry {
            Geometry::Triangles(name) | Geometry::Hull(name) => Some(name),
            _ => None,
        }
    }

    pub(crate) fn bounding_box(&self) -> SharedShape {
        let half = self.half_size();
        SharedShape::cuboid(half.x, half.y, half.z)
    }

    /// The shape as a rapier primitive, if there is one. Primitives are too cheap to cache.
    pub(crate) fn primitive(&self) -> Option<SharedShape> {
        let half = self.half_size();
        let radius = half.min_element();

        match self.geometry {
            Geometry::Box => Some(self.bounding_box()),
            Geometry::Sphere if half.x == half.y && half.y == half.z => {
                Some(SharedShape::ball(half.x))
            }
            Geometry::Cylinder if half.x == half.z => Some(SharedShape::cylinder(half.y, half.x)),
            Geometry::Capsule => Some(SharedShape::capsule_y(half.y - radius, radius)),
            _ => None,
        }
    }

    /// Builds a non-primitive shape. A mesh that is missing, or has no volume, falls back on a box.
    pub(crate) fn build(&self, mesh: Option<&Mesh>) -> SharedShape {
        let half = self.half_size();
        let shape = match self.geometry {
            Geometry::Triangles(_) => mesh.and_then(|mesh| triangles(mesh, half * 2.0)),
            Geometry::Hull(_) => mesh.and_then(|mesh| hull(corners(mesh), half * 2.0)),
            Geometry::Cylinder => hull([-1.0, 1.0].into_iter().flat_map(|y| ring(y, 1.0)), half),
            _ => hull(sphere_points(), half),
        };

        shape
            .filter(|shape| shape.as_trimesh().is_some() || shape.mass_properties(1.0).mass() > 0.0)
            .unwrap_or_else(|| self.bounding_box())
    }
}

fn sphere_points() -> impl Iterator<Item = Vec3> {
    (0..=8u8).flat_map(|level| {
        let (radius, y) = (f32::from(level) * TAU / 16.0).sin_cos();
        ring(y, radius)
    })
}

fn ring(y: f32, radius: f32) -> impl Iterator<Item = Vec3> {
    (0..16u8).map(move |step| {
        let (x, z) = (f32::from(step) * TAU / 16.0).sin_cos();
        Vec3::new(x * radius, y, z * radius)
    })
}

fn corners(mesh: &Mesh) -> impl Iterator<Item = Vec3> {
    mesh.pieces
        .iter()
        .flat_map(|piece| &piece.vertices)
        .map(|vertex| vertex.position)
}

fn hull(points: impl Iterator<Item = Vec3>, scale: Vec3) -> Option<SharedShape> {
    SharedShape::convex_hull(
        &points
            .map(|point| to_rapier_vector(point * scale))
            .collect::<Vec<_>>(),
    )
}

fn triangles(mesh: &Mesh, size: Vec3) -> Option<SharedShape> {
    let (mut indices, mut first) = (Vec::new(), 0);
    for piece in &mesh.pieces {
        indices.extend(
            piece
                .indices
                .as_chunks::<3>()
                .0
                .iter()
                .map(|triangle| triangle.map(|index| first + index)),
        );
        first += piece.vertices.len() as u32;
    }

    let vertices = corners(mesh)
        .map(|corner| to_rapier_vector(corner * size))
        .collect();
    let flags = TriMeshFlags::MERGE_DUPLICATE_VERTICES | TriMeshFlags::DELETE_DEGENERATE_TRIANGLES;
    SharedShape::trimesh_with_flags(vertices, indices, flags).ok()
}
