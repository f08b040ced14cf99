//! The shape that a part collides as.

use std::f32::consts::TAU;
use std::sync::Arc;

use glam::Vec3;
use marquee_content::Mesh;
use marquee_world::components::Body;
use marquee_world::{Entity, Prefab, Shape, World};
use rapier3d::geometry::{Capsule, SharedShape, TriMesh, TriMeshFlags};

use crate::convert::{from_rapier_vector, to_rapier_vector};
use crate::scaled_mesh::ScaledMesh;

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
    /// A dead character, which is drawn lying on its back behind its heels.
    Corpse,
    Mesh(MeshKey),
}

/// What all the sizes of a mesh's shape are made from.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct MeshKey {
    pub name: Arc<str>,
    /// A loose part collides as its convex hull: a triangle mesh has no volume, and so no mass.
    is_hull: bool,
}

/// A mesh's shape at a size of one metre.
#[derive(Clone)]
pub(crate) enum UnitShape {
    Triangles(Arc<TriMesh>),
    /// The hull's corners.
    Hull(Arc<[Vec3]>),
    /// The mesh is missing, or has no volume.
    Box,
}

impl MeshKey {
    pub(crate) fn build(&self, mesh: Option<&Mesh>) -> UnitShape {
        let built = mesh.and_then(|mesh| match self.is_hull {
            true => {
                let hull = hull(corners(mesh), Vec3::ONE)?;
                let points = hull.as_convex_polyhedron()?.points().iter().copied();
                Some(UnitShape::Hull(points.map(from_rapier_vector).collect()))
            }
            false => Some(UnitShape::Triangles(Arc::new(triangles(mesh)?))),
        });
        built.unwrap_or(UnitShape::Box)
    }
}

impl ShapeKey {
    pub(crate) fn of(world: &World, entity: Entity, body: &Body) -> Self {
        let material = world.material(entity);
        let geometry = match material.shape {
            _ if world.prefab(entity) == Some(Prefab::Character) => {
                match world.humanoid(entity).is_alive() {
                    true => Geometry::Capsule,
                    false => Geometry::Corpse,
                }
            }
            _ if !material.mesh.is_empty() => Geometry::Mesh(MeshKey {
                name: material.mesh,
                is_hull: !world.solid(entity).is_anchored,
            }),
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

    pub(crate) fn mesh(&self) -> Option<&MeshKey> {
        match &self.geometry {
            Geometry::Mesh(mesh) => Some(mesh),
            _ => None,
        }
    }

    /// The shape that a character moves as, whether it is alive or not.
    pub(crate) fn upright_capsule(&self) -> Capsule {
        let half = self.half_size();
        Capsule::new_y(half.y - half.min_element(), half.min_element())
    }

    fn corpse(&self) -> SharedShape {
        /// How far a body's back is behind its centre, and so how high its centre lies, in metres.
        const BACK: f32 = 0.15;

        let half = self.half_size();
        let radius = half.min_element();
        let [heels, head] = [radius, 2.0 * half.y - radius]
            .map(|along| Vec3::new(0.0, BACK - half.y, BACK + along));
        SharedShape::capsule(to_rapier_vector(heels), to_rapier_vector(head), radius)
    }

    pub(crate) fn bounding_box(&self) -> SharedShape {
        let half = self.half_size();
        SharedShape::cuboid(half.x, half.y, half.z)
    }

    /// The shape as a rapier primitive, if there is one. Primitives are too cheap to cache.
    pub(crate) fn primitive(&self) -> Option<SharedShape> {
        let half = self.half_size();

        match self.geometry {
            Geometry::Box => Some(self.bounding_box()),
            Geometry::Sphere if half.x == half.y && half.y == half.z => {
                Some(SharedShape::ball(half.x))
            }
            Geometry::Cylinder if half.x == half.z => Some(SharedShape::cylinder(half.y, half.x)),
            Geometry::Capsule => Some(SharedShape::new(self.upright_capsule())),
            Geometry::Corpse => Some(self.corpse()),
            _ => None,
        }
    }

    /// Builds a non-primitive shape. `unit` is its mesh's, if it has one.
    pub(crate) fn build(&self, unit: Option<&UnitShape>) -> SharedShape {
        let half = self.half_size();
        let shape = match (unit, &self.geometry) {
            (Some(UnitShape::Triangles(mesh)), _) => {
                return SharedShape::new(ScaledMesh::new(
                    mesh.clone(),
                    to_rapier_vector(half * 2.0),
                ));
            }
            (Some(UnitShape::Hull(corners)), _) => hull(corners.iter().copied(), half * 2.0),
            (Some(UnitShape::Box), _) => None,
            (None, Geometry::Cylinder) => {
                hull([-1.0, 1.0].into_iter().flat_map(|y| ring(y, 1.0)), half)
            }
            (None, _) => hull(sphere_points(), half),
        };

        (shape.filter(|shape| shape.mass_properties(1.0).mass() > 0.0))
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

fn triangles(mesh: &Mesh) -> Option<TriMesh> {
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

    let vertices = corners(mesh).map(to_rapier_vector).collect();
    let flags = TriMeshFlags::MERGE_DUPLICATE_VERTICES | TriMeshFlags::DELETE_DEGENERATE_TRIANGLES;
    TriMesh::with_flags(vertices, indices, flags).ok()
}
