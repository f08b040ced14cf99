//! The shape that a part collides as.

use std::f32::consts::TAU;
use std::sync::Arc;

use glam::Vec3;
use marquee_content::Mesh;
use marquee_world::components::Body;
use marquee_world::{Entity, Pose, Prefab, Shape, World};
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
    Wedge,
    Capsule,
    /// A living character.
    Upright,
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
    /// The shape is as the file has it, and a size is a multiple of that.
    is_model: bool,
}

/// A mesh's shape at a size of 1.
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
                let hull = hull(self.corners(mesh), Vec3::ONE)?;
                let points = hull.as_convex_polyhedron()?.points().iter().copied();
                Some(UnitShape::Hull(points.map(from_rapier_vector).collect()))
            }
            false => Some(UnitShape::Triangles(Arc::new(triangles(
                mesh,
                self.corners(mesh),
            )?))),
        });
        built.unwrap_or(UnitShape::Box)
    }

    fn corners(&self, mesh: &Mesh) -> impl Iterator<Item = Vec3> {
        let (stretch, shift) = if self.is_model {
            (mesh.stretch(), mesh.centre)
        } else {
            (Vec3::ONE, Vec3::ZERO)
        };
        mesh.pieces
            .iter()
            .flat_map(|piece| &piece.vertices)
            .map(move |vertex| vertex.position * stretch + shift)
    }
}

impl ShapeKey {
    /// `needs_volume` is for a shape that must have a mass.
    pub(crate) fn of(world: &World, entity: Entity, body: &Body, needs_volume: bool) -> Self {
        let (material, is_model) = (
            world.material(entity),
            world.prefab(entity) == Some(Prefab::Group),
        );
        let geometry = match world.prefab(entity) {
            Some(Prefab::Character) if world.humanoid(entity).is_alive() => Geometry::Upright,
            Some(Prefab::Character) => Geometry::Corpse,
            _ if material.mesh.is_empty() => return Self::of_shape(material.shape, body.extent()),
            _ => Geometry::Mesh(MeshKey {
                name: material.mesh,
                is_hull: needs_volume,
                is_model,
            }),
        };

        let size = if is_model {
            Vec3::splat(world.model_scale(entity))
        } else {
            body.extent()
        };
        Self {
            geometry,
            size_bits: size.to_array().map(f32::to_bits),
        }
    }

    pub(crate) fn of_shape(shape: Shape, size: Vec3) -> Self {
        let geometry = match shape {
            Shape::Box => Geometry::Box,
            Shape::Sphere => Geometry::Sphere,
            Shape::Cylinder => Geometry::Cylinder,
            Shape::Wedge => Geometry::Wedge,
            Shape::Capsule => Geometry::Capsule,
        };
        Self {
            geometry,
            size_bits: size.to_array().map(f32::to_bits),
        }
    }

    /// What stands in for the shape while its mesh loads. A model's size is not yet known, so it may be anywhere.
    pub(crate) fn placeholder(&self) -> SharedShape {
        match self.mesh() {
            Some(mesh) if mesh.is_model => {
                SharedShape::cuboid(Pose::REACH, Pose::REACH, Pose::REACH)
            }
            _ => self.bounding_box(),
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

    /// Whether it is a living character's.
    pub(crate) fn is_upright(&self) -> bool {
        self.geometry == Geometry::Upright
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
            Geometry::Upright => Some(SharedShape::new(self.upright_capsule())),
            Geometry::Capsule if half.x == half.z && half.y >= half.x => {
                Some(SharedShape::new(self.upright_capsule()))
            }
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
            (None, Geometry::Wedge) => {
                let side = [(-1.0, -1.0), (-1.0, 1.0), (1.0, 1.0)];
                hull(
                    [-1.0, 1.0]
                        .into_iter()
                        .flat_map(|x| side.map(|(y, z)| Vec3::new(x, y, z))),
                    half,
                )
            }
            (None, Geometry::Capsule) => {
                let (cap, straight) = (
                    half.with_y(half.min_element()),
                    Vec3::Y * (half.y - half.min_element()),
                );
                hull(
                    sphere_points()
                        .flat_map(|point| [point * cap + straight, point * cap - straight]),
                    Vec3::ONE,
                )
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

fn hull(points: impl Iterator<Item = Vec3>, scale: Vec3) -> Option<SharedShape> {
    SharedShape::convex_hull(
        &points
            .map(|point| to_rapier_vector(point * scale))
            .collect::<Vec<_>>(),
    )
}

fn triangles(mesh: &Mesh, corners: impl Iterator<Item = Vec3>) -> Option<TriMesh> {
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

    let vertices = corners.map(to_rapier_vector).collect();
    let flags = TriMeshFlags::MERGE_DUPLICATE_VERTICES | TriMeshFlags::DELETE_DEGENERATE_TRIANGLES;
    TriMesh::with_flags(vertices, indices, flags).ok()
}
