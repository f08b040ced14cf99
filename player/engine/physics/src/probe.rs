//! Overlaps and shape casts: queries that find every part in a volume.

use glam::Vec3;
use marquee_world::{Entity, Pose, Shape};
use rapier3d::geometry::SharedShape;
use rapier3d::parry::bounding_volume::{Aabb, BoundingVolume};
use rapier3d::parry::query::{QueryDispatcher, ShapeCastOptions};

use crate::Collider;
use crate::convert::{from_rapier_vector, to_rapier_pose, to_rapier_vector};
use crate::cropping::Cropping;
use crate::shapes::ShapeKey;

/// A shape that is swept along `travel`. With none, it finds what it overlaps.
pub struct Probe {
    shape: SharedShape,
    start: Pose,
    travel: Vec3,
}

#[derive(Clone, Copy, Debug)]
pub struct ProbeHit {
    pub entity: Entity,
    /// The share of its way that the shape had gone.
    pub fraction: f32,
    /// Where the two first met, and the part's normal there. For an overlap at the start, they are the
    /// shape's centre and the way back.
    pub position: Vec3,
    pub normal: Vec3,
    /// Where the part was taken to be.
    pub pose: Pose,
}

impl Probe {
    pub fn new(shape: Shape, size: Vec3, start: Pose, travel: Vec3) -> Self {
        let key = ShapeKey::of_shape(
            shape,
            size.abs()
                .clamp(Vec3::splat(1e-4), Vec3::splat(4.0 * Pose::REACH)),
        );

        Self {
            shape: key.primitive().unwrap_or_else(|| key.build(None)),
            start,
            travel,
        }
    }

    pub(crate) fn bounds(&self) -> Aabb {
        let start = self.shape.compute_aabb(&to_rapier_pose(self.start));
        start.merged(&start.translated(to_rapier_vector(self.travel)))
    }

    /// Where the probe meets a collider if that is at `pose`.
    pub(crate) fn meet(&self, collider: &Collider, pose: Pose) -> Option<ProbeHit> {
        let relative = to_rapier_pose(pose.inverse() * self.start);
        let at_start = ProbeHit {
            entity: collider.entity,
            fraction: 0.0,
            position: self.start.position,
            normal: -self.travel.normalize_or_zero(),
            pose,
        };

        if Cropping
            .intersection_test(&relative, &*collider.shape, &*self.shape)
            .is_ok_and(|test| test.intersecting)
        {
            return Some(at_start);
        }

        let (direction, length) = (
            pose.rotation.inverse() * self.travel.try_normalize()?,
            self.travel.length(),
        );
        let options = ShapeCastOptions::with_max_time_of_impact(length);
        let hit = Cropping
            .cast_shapes(
                &relative,
                to_rapier_vector(direction),
                &*collider.shape,
                &*self.shape,
                options,
            )
            .ok()??;

        Some(ProbeHit {
            fraction: hit.time_of_impact / length,
            position: pose.apply(from_rapier_vector(hit.witness1)),
            normal: pose.rotation * from_rapier_vector(hit.normal1),
            ..at_start
        })
    }
}
