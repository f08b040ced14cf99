//! The part of `@shell` that looks into the 3D world. Points are in the real window's units.

use glam::{Mat3, Vec2, Vec3};
use marquee_animation::Models;
use marquee_state::{ClientState, SideState};
use marquee_world::{Entity, GameError, Pose, Ray};

use super::inspection::{give_numbers, inspected, with_entity};
use crate::raw::{Outcome, Stack};
use crate::runtime::Natives;

/// The most parts that are listed under one point.
const MOST_HITS: usize = 32;

pub(super) const NATIVES: Natives = &[
    (c"shell.PartsAt", parts_at),
    (c"shell.PartGeometry", |stack| with_entity(stack, geometry)),
    (c"shell.PlaceCamera", |stack| {
        let client = inspected(stack)?.client;
        client
            .borrow_mut()
            .game
            .world
            .place_camera(stack.take(1)?, stack.take(2)?);
        Ok(0)
    }),
    (c"shell.Project", |stack| {
        let client = inspected(stack)?.client;
        let client = &mut *client.borrow_mut();
        stack.give(
            client
                .camera()
                .project(stack.take(1)?)
                .map(|point| point * client.ui.scale()),
        )
    }),
    (c"shell.Ray", |stack| {
        let ray = ray_at(stack)?;
        stack.push(ray.origin);
        stack.give(ray.direction.normalize_or_zero()).map(|_| 2)
    }),
    (c"shell.SurfaceAt", |stack| {
        let ray = ray_at(stack)?;
        let hit = SideState::Client(inspected(stack)?.client).raycast(ray, None, |_, _| true);
        stack.push(hit.map(|hit| ray.origin + ray.direction.normalize() * hit.distance));
        stack.give(hit.map(|hit| hit.normal)).map(|_| 2)
    }),
];

/// The camera's ray through the first argument.
fn ray_at(stack: &Stack) -> Result<Ray, GameError> {
    let client = inspected(stack)?.client;
    let client = &mut *client.borrow_mut();

    Ok(client
        .camera()
        .ray(stack.take::<Vec2>(1)? / client.ui.scale()))
}

/// `(point)`: the parts that are drawn there, nearest first.
fn parts_at(stack: &mut Stack) -> Outcome {
    let (client, mut parts) = (inspected(stack)?.client, Vec::new());
    if client.borrow().view3d.is_empty() {
        return give_numbers(stack, parts);
    }

    let (ray, side) = (ray_at(stack)?, SideState::Client(client));
    while let Some(hit) = side.raycast(ray, None, |_, collider| {
        parts.len() < MOST_HITS && !parts.contains(&collider.entity)
    }) {
        parts.push(hit.entity);
    }
    give_numbers(stack, parts)
}

/// `(entity)`: the box that it and all that it carries fill in its own space, and where that space and the one
/// that its `Position` is measured in are in the world.
fn geometry(stack: &mut Stack, client: &mut ClientState, entity: Entity) -> Outcome {
    let game = &mut client.game;
    if game.world.attachment(entity).is_none() {
        return stack.give(None::<bool>);
    }

    game.place_bones_under(entity);
    let (world, own) = (&game.world, game.world.world_pose(entity));
    let parts = [entity]
        .into_iter()
        .chain(world.carried_by(entity))
        .filter(|&part| world.has_volume(part));
    let boxes = parts.map(|part| {
        let (mut pose, mut size) = (
            own.inverse() * world.world_pose(part),
            world.body(part).extent(),
        );
        if let Some(mesh) = world
            .model_file(part)
            .and_then(|name| game.meshes.wait_for(name))
        {
            let scale = world.model_scale(part);
            (pose.position, size) = (
                (pose * Models::origin(world, part, &mesh)).apply(mesh.centre * scale),
                mesh.size * scale,
            );
        }

        let half = Mat3::from_quat(pose.rotation).abs() * size / 2.0;
        [pose.position - half, pose.position + half]
    });
    let [low, high] = boxes
        .reduce(|a, b| [a[0].min(b[0]), a[1].max(b[1])])
        .unwrap_or_default();

    let table = stack.push_table();
    stack.set_field(table, "Min", low);
    stack.set_field(table, "Max", high);
    for (name, pose) in [
        ("Own", own),
        ("Parent", world.parent_pose(entity).unwrap_or_default()),
    ] {
        stack.push(name);
        push_space(stack, pose);
        stack.set(table);
    }
    Ok(1)
}

fn push_space(stack: &mut Stack, pose: Pose) {
    let space = stack.push_table();

    stack.set_field(space, "Origin", pose.position);
    for (name, axis) in ["X", "Y", "Z"].into_iter().zip(Vec3::AXES) {
        stack.set_field(space, name, pose.rotation * axis);
    }
}
