//! Rays, overlaps and shape casts.

use std::borrow::Cow;

use glam::Vec3;
use marquee_physics::{Probe, ProbeHit, limb_hit};
use marquee_world::{Entity, GameError, Pose, Ray, Shape, bail};

use super::take_filter;
use crate::raw::{Arg, Outcome, Stack};

pub(super) fn raycast(stack: &mut Stack) -> Outcome {
    let (origin, mut direction, mut last) = (stack.take::<Vec3>(1)?, stack.take::<Vec3>(2)?, 3);

    if !origin.is_finite() || !direction.is_finite() {
        bail!(
            "Physics.Raycast expects an origin and a direction, got a value that is NaN or infinite"
        );
    } else if let Arg::Number(distance) = stack.arg(3) {
        if distance.is_nan() || distance < 0.0 {
            return Err(stack.wrong_argument(3, "a number, 0 or more"));
        }
        (direction, last) = (
            direction.normalize_or_zero() * (distance as f32).min(2.0 * Pose::REACH),
            4,
        );
    }

    let direction = direction / (direction.abs().max_element() / (2.0 * Pose::REACH)).max(1.0);
    let filter = take_filter(stack, last)?;
    let hit = stack.context.state.raycast(
        Ray { origin, direction },
        filter.viewer,
        |world, collider| filter.accepts(world, collider),
    );
    let Some(hit) = hit else {
        return stack.give(None::<bool>);
    };

    let way = direction.normalize();
    push_hit(
        stack,
        (hit.entity, hit.pose),
        [origin + way * hit.distance, hit.normal, way],
        hit.distance,
    );
    Ok(1)
}

pub(super) fn overlap_sphere(stack: &mut Stack) -> Outcome {
    let (position, radius @ 0.0..) = (take_point(stack, 1)?, stack.take::<f32>(2)?) else {
        return Err(stack.wrong_argument(2, "a number, 0 or more"));
    };
    overlap(
        stack,
        &Probe::new(
            Shape::Sphere,
            Vec3::splat(2.0 * radius),
            Pose::new(position, Vec3::ZERO),
            Vec3::ZERO,
        ),
        3,
    )
}

pub(super) fn overlap_box(stack: &mut Stack) -> Outcome {
    let (position, half, (orientation, last)) = (
        take_point(stack, 1)?,
        take_point(stack, 2)?,
        take_orientation(stack, 3)?,
    );
    overlap(
        stack,
        &Probe::new(
            Shape::Box,
            2.0 * half,
            Pose::new(position, orientation),
            Vec3::ZERO,
        ),
        last,
    )
}

pub(super) fn shapecast(stack: &mut Stack) -> Outcome {
    let shape = match &*stack.take::<Cow<str>>(1)? {
        "Box" => Shape::Box,
        "Sphere" => Shape::Sphere,
        "Cylinder" => Shape::Cylinder,
        "Wedge" => Shape::Wedge,
        "Capsule" => Shape::Capsule,
        other => bail!(
            "Physics.Shapecast takes Box, Sphere, Cylinder, Wedge or Capsule, got \"{other:.40}\""
        ),
    };
    let size = match stack.arg(2) {
        Arg::Number(size) if size.is_finite() => Vec3::splat(size as f32),
        _ => take_point(stack, 2)?,
    };
    let (from, to, (orientation, last)) = (
        take_point(stack, 3)?,
        take_point(stack, 4)?,
        take_orientation(stack, 5)?,
    );

    let hits = probe(
        stack,
        &Probe::new(shape, size, Pose::new(from, orientation), to - from),
        last,
    )?;
    stack.push(hits.len());
    let array = stack.push_table();

    for (index, hit) in hits.into_iter().enumerate() {
        stack.push(index + 1);
        let table = push_hit(
            stack,
            (hit.entity, hit.pose),
            [hit.position, hit.normal, -hit.normal],
            hit.fraction * from.distance(to),
        );
        stack.set_field(table, "Point", hit.position);
        stack.set_field(table, "Fraction", hit.fraction);
        stack.set(array);
    }
    Ok(2)
}

fn overlap(stack: &mut Stack, shape: &Probe, options: usize) -> Outcome {
    let hits = probe(stack, shape, options)?;

    stack.push(hits.len());
    stack
        .give_array(hits.into_iter().map(|hit| hit.entity))
        .map(|_| 2)
}

fn probe(stack: &mut Stack, shape: &Probe, options: usize) -> Result<Vec<ProbeHit>, GameError> {
    let filter = take_filter(stack, options)?;
    Ok(stack
        .context
        .state
        .probe(shape, filter.viewer, |world, collider| {
            filter.accepts(world, collider)
        }))
}

/// `way` is the direction that the hit was going in. Returns the table's index.
fn push_hit(
    stack: &mut Stack,
    (entity, pose): (Entity, Pose),
    [position, normal, way]: [Vec3; 3],
    distance: f32,
) -> usize {
    let limb = limb_hit(
        &stack.game().world,
        entity,
        pose.unapply(position),
        pose.rotation.inverse() * way,
    );
    let table = stack.push_table();

    stack.set_field(table, "Entity", entity);
    stack.set_field(table, "Position", position);
    stack.set_field(table, "Normal", normal);
    stack.set_field(table, "Distance", distance);
    stack.set_field(table, "Limb", limb);
    table
}

/// Reads a point or a size, which must be finite.
pub(crate) fn take_point(stack: &Stack, index: usize) -> Result<Vec3, GameError> {
    match stack.take::<Vec3>(index)? {
        point if point.is_finite() => Ok(Pose::new(point, Vec3::ZERO).position),
        _ => bail!(
            "{} got a vector that is NaN or infinite",
            stack.function_name().trim_start_matches("Entity:")
        ),
    }
}

/// An orientation that may be left out, and the index of the options that follow.
fn take_orientation(stack: &Stack, index: usize) -> Result<(Vec3, usize), GameError> {
    match stack.arg(index) {
        Arg::Vector(_) => Ok((take_point(stack, index)?, index + 1)),
        Arg::Nil => Ok((Vec3::ZERO, index + 1)),
        _ => Ok((Vec3::ZERO, index)),
    }
}
