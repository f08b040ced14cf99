//! Queries that see only the nearby piece of a large box. parry's error grows with a shape's size, and on
//! a floor 2 km wide it makes a character stumble by 20 cm.

use rapier3d::geometry::{Cuboid, Shape};
use rapier3d::math::{Pose, Vector};
use rapier3d::parry::bounding_volume::{Aabb, BoundingVolume};
use rapier3d::parry::query::{
    ClosestPoints, Contact, DefaultQueryDispatcher as Whole, NonlinearRigidMotion, QueryDispatcher,
    ShapeCastHit, ShapeCastOptions, ShapeDistance, ShapeIntersection, Unsupported,
};

/// The margin round the query region, which keeps the cropped faces out of the query's reach.
const MARGIN: f32 = 2.0;

pub(crate) struct Cropping;

/// The piece of a box that is near `region`, and that piece's centre.
fn crop(shape: &dyn Shape, region: Aabb) -> Option<(Cuboid, Vector)> {
    let whole = shape.as_cuboid()?.local_aabb();
    let piece = whole.intersection(&region.loosened(MARGIN))?;
    Some((Cuboid::new(piece.half_extents()), piece.center()))
}

impl QueryDispatcher for Cropping {
    fn cast_shapes(
        &self,
        pose: &Pose,
        velocity: Vector,
        still: &dyn Shape,
        moving: &dyn Shape,
        options: ShapeCastOptions,
    ) -> Result<Option<ShapeCastHit>, Unsupported> {
        let start = moving.compute_aabb(pose);
        let path = start.merged(&start.translated(velocity * options.max_time_of_impact));
        let Some((piece, centre)) = crop(still, path) else {
            return Whole.cast_shapes(pose, velocity, still, moving, options);
        };

        let pose = Pose::from_translation(-centre) * *pose;
        let hit = Whole.cast_shapes(&pose, velocity, &piece, moving, options)?;
        Ok(hit.map(|hit| ShapeCastHit {
            witness1: hit.witness1 + centre,
            ..hit
        }))
    }

    fn contact(
        &self,
        pose: &Pose,
        one: &dyn Shape,
        other: &dyn Shape,
        reach: f32,
    ) -> Result<Option<Contact>, Unsupported> {
        if one.as_cuboid().is_none() && other.as_cuboid().is_some() {
            return Ok(self
                .contact(&pose.inverse(), other, one, reach)?
                .map(Contact::flipped));
        }
        let Some((piece, centre)) = crop(one, other.compute_aabb(pose)) else {
            return Whole.contact(pose, one, other, reach);
        };

        let contact = Whole.contact(
            &(Pose::from_translation(-centre) * *pose),
            &piece,
            other,
            reach,
        )?;
        Ok(contact.map(|contact| Contact {
            point1: contact.point1 + centre,
            ..contact
        }))
    }

    fn intersection_test(
        &self,
        pose: &Pose,
        one: &dyn Shape,
        other: &dyn Shape,
    ) -> Result<ShapeIntersection, Unsupported> {
        if one.as_cuboid().is_none() && other.as_cuboid().is_some() {
            return self.intersection_test(&pose.inverse(), other, one);
        }
        match crop(one, other.compute_aabb(pose)) {
            Some((piece, centre)) => {
                Whole.intersection_test(&(Pose::from_translation(-centre) * *pose), &piece, other)
            }
            None => Whole.intersection_test(pose, one, other),
        }
    }

    fn distance(
        &self,
        pose: &Pose,
        one: &dyn Shape,
        other: &dyn Shape,
    ) -> Result<ShapeDistance, Unsupported> {
        Whole.distance(pose, one, other)
    }

    fn closest_points(
        &self,
        pose: &Pose,
        one: &dyn Shape,
        other: &dyn Shape,
        reach: f32,
    ) -> Result<ClosestPoints, Unsupported> {
        Whole.closest_points(pose, one, other, reach)
    }

    fn cast_shapes_nonlinear(
        &self,
        motion: &NonlinearRigidMotion,
        one: &dyn Shape,
        others_motion: &NonlinearRigidMotion,
        other: &dyn Shape,
        start: f32,
        end: f32,
        stops_if_inside: bool,
    ) -> Result<Option<ShapeCastHit>, Unsupported> {
        Whole.cast_shapes_nonlinear(
            motion,
            one,
            others_motion,
            other,
            start,
            end,
            stops_if_inside,
        )
    }
}
