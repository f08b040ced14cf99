//! The parts that paths go over and round: all that are anchored and solid.

use std::f32::consts::TAU;
use std::sync::Arc;

use glam::{Mat3, Vec3};
use marquee_assets::Meshes;
use marquee_content::Mesh;
use marquee_world::{Attachment, Entity, Pose, Prefab, Shape, World};

/// The sides of the prism that stands for a round shape.
const SIDES: u8 = 12;

#[derive(Clone)]
pub(crate) struct Obstacle {
    /// Of its centre.
    pub pose: Pose,
    pub size: Vec3,
    pub shape: Shape,
    pub mesh: Option<Arc<Mesh>>,
}

impl PartialEq for Obstacle {
    fn eq(&self, other: &Self) -> bool {
        let key = |own: &Self| {
            (
                own.pose,
                own.size,
                own.shape,
                own.mesh.as_ref().map(Arc::as_ptr),
            )
        };
        key(self) == key(other)
    }
}

impl Obstacle {
    /// None for a part that no walker would meet, or that physics moves.
    pub(crate) fn of(world: &World, meshes: &mut Meshes, part: Entity) -> Option<Self> {
        let is_scenery = world.is_anchored(world.body_of(part))
            && world.has_volume(part)
            && world.prefab(part) != Some(Prefab::Character)
            && world.solid(part).can_collide
            && matches!(
                world.attachment(part)?,
                Attachment::Free | Attachment::ToGroup(_)
            )
            && world
                .collision_group(world.collision_group_name(part))
                .meets(world.collision_group("Default"));
        if !is_scenery {
            return None;
        }

        let (material, mut pose, mut size) = (
            world.material(part),
            world.world_pose(part),
            world.body(part).extent(),
        );
        let mesh = Some(&material.mesh)
            .filter(|name| !name.is_empty())
            .and_then(|name| meshes.wait_for(name));
        if let Some(mesh) = mesh.as_ref().filter(|_| world.model_file(part).is_some()) {
            let scale = world.model_scale(part);
            (pose.position, size) = (pose.apply(mesh.centre * scale), mesh.stretch() * scale);
        }
        Some(Self {
            pose,
            size,
            shape: if material.mesh.is_empty() {
                material.shape
            } else {
                Shape::Box
            },
            mesh,
        })
    }

    pub(crate) fn is_level_box(&self) -> bool {
        self.shape == Shape::Box
            && self.mesh.is_none()
            && (self.pose.rotation.x, self.pose.rotation.z) == (0.0, 0.0)
    }

    /// The lowest and the highest corner of a box round it.
    pub(crate) fn bounds(&self) -> [Vec3; 2] {
        let half = Mat3::from_quat(self.pose.rotation).abs() * self.size / 2.0;
        [self.pose.position - half, self.pose.position + half]
    }

    /// Calls `visit` on each triangle, in world space. Those that face up run anticlockwise from above.
    pub(crate) fn each_triangle(&self, mut visit: impl FnMut([Vec3; 3])) {
        let mut visit =
            |corners: [Vec3; 3]| visit(corners.map(|corner| self.pose.apply(corner * self.size)));

        if let Some(mesh) = &self.mesh {
            for piece in &mesh.pieces {
                for triangle in piece.indices.as_chunks::<3>().0 {
                    visit(triangle.map(|index| piece.vertices[index as usize].position));
                }
            }
            return;
        }

        let rings = self.rings();
        for (below, above) in rings.iter().zip(&rings[1..]) {
            for (side, next) in (0..below.len()).map(|side| (side, (side + 1) % below.len())) {
                visit([below[side], below[next], above[next]]);
                visit([below[side], above[next], above[side]]);
            }
        }

        let (bottom, top) = (&rings[0], &rings[rings.len() - 1]);
        for side in 2..top.len() {
            visit([top[0], top[side - 1], top[side]]);
            visit([bottom[0], bottom[side], bottom[side - 1]]);
        }
    }

    /// A unit shape's outlines from the bottom up.
    fn rings(&self) -> Vec<Vec<Vec3>> {
        let square = |y: f32, front: f32| {
            vec![
                Vec3::new(-0.5, y, front),
                Vec3::new(-0.5, y, 0.5),
                Vec3::new(0.5, y, 0.5),
                Vec3::new(0.5, y, front),
            ]
        };
        let circle = |(y, radius): (f32, f32)| {
            let turns = (0..SIDES).map(|side| (f32::from(side) / f32::from(SIDES) * TAU).sin_cos());
            turns
                .map(|(x, z)| Vec3::new(x * radius, y, z * radius))
                .collect()
        };

        match self.shape {
            Shape::Box => vec![square(-0.5, -0.5), square(0.5, -0.5)],
            Shape::Wedge => vec![square(-0.5, -0.5), square(0.5, 0.5)],
            Shape::Cylinder | Shape::Capsule => [(-0.5, 0.5), (0.5, 0.5)].map(circle).into(),
            Shape::Sphere => (0..=8_u8)
                .map(|level| (f32::from(level) * TAU / 16.0).sin_cos())
                .map(|(sine, cosine)| circle((-cosine / 2.0, sine / 2.0)))
                .collect(),
        }
    }
}
