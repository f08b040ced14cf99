//! The shape that a part collides as.

use std::f32::consts::TAU;
use std::sync::Arc;

use glam::Vec3;
use marquee_content::Mesh;
use marquee_world::components::Body;
use marquee_world::{Entity, Prefab, Shape, World};
use rapier3d::geometry::{SharedShape, TriMeshFlags};
use rustc_hash::FxHashMap;

use crate::Meshes;
use crate::convert::their_vector;

const MOST_KEPT: usize = 256;

/// All that decides a shape.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct Form {
    outline: Outline,
    size_bits: [u32; 3],
}

#[derive(Clone, PartialEq, Eq, Hash)]
enum Outline {
    Box,
    Sphere,
    Cylinder,
    Capsule,
    Triangles(Arc<str>),
    /// Triangles have no inside, and so no mass.
    Hull(Arc<str>),
}

impl Form {
    pub(crate) fn of(world: &World, entity: Entity, body: &Body) -> Self {
        let material = world.material(entity);
        let outline = match material.shape {
            _ if world.prefab(entity) == Some(Prefab::Character) => Outline::Capsule,
            _ if !material.mesh.is_empty() && world.solid(entity).is_anchored => {
                Outline::Triangles(material.mesh)
            }
            _ if !material.mesh.is_empty() => Outline::Hull(material.mesh),
            Shape::Box => Outline::Box,
            Shape::Sphere => Outline::Sphere,
            Shape::Cylinder => Outline::Cylinder,
        };

        Self {
            outline,
            size_bits: body.extent().to_array().map(f32::to_bits),
        }
    }
}

/// Keeps the shapes that take time to make, since parts are often alike.
#[derive(Default)]
pub(crate) struct Shapes(FxHashMap<Form, SharedShape>);

impl Shapes {
    pub(crate) fn make(&mut self, form: &Form, meshes: &mut Meshes) -> SharedShape {
        let half = Vec3::from(form.size_bits.map(f32::from_bits)) / 2.0;
        let cuboid = || SharedShape::cuboid(half.x, half.y, half.z);

        match form.outline {
            Outline::Box => return cuboid(),
            Outline::Sphere if half.x == half.y && half.y == half.z => {
                return SharedShape::ball(half.x);
            }
            Outline::Cylinder if half.x == half.z => return SharedShape::cylinder(half.y, half.x),
            Outline::Capsule => {
                return SharedShape::capsule_y(half.y - half.min_element(), half.min_element());
            }
            _ if self.0.len() == MOST_KEPT && !self.0.contains_key(form) => self.0.clear(),
            _ => {}
        }

        let mut make = || {
            let shape = match &form.outline {
                Outline::Triangles(name) => triangles(&*meshes.find(name)?, half * 2.0),
                Outline::Hull(name) => hull(corners(&*meshes.find(name)?), half * 2.0),
                Outline::Cylinder => hull([-1.0, 1.0].into_iter().flat_map(|y| ring(y, 1.0)), half),
                _ => hull(
                    (0..=8u8).flat_map(|level| {
                        let (radius, y) = (f32::from(level) * TAU / 16.0).sin_cos();
                        ring(y, radius)
                    }),
                    half,
                ),
            };
            shape.filter(|shape| {
                shape.as_trimesh().is_some() || shape.mass_properties(1.0).mass() > 0.0
            })
        };
        self.0
            .entry(form.clone())
            .or_insert_with(|| make().unwrap_or_else(cuboid))
            .clone()
    }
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
            .map(|point| their_vector(point * scale))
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
        .map(|corner| their_vector(corner * size))
        .collect();
    let flags = TriMeshFlags::MERGE_DUPLICATE_VERTICES | TriMeshFlags::DELETE_DEGENERATE_TRIANGLES;
    SharedShape::trimesh_with_flags(vertices, indices, flags).ok()
}
