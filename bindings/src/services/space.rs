//! `game.Physics`, and what else scripts ask of the 3D world.

use glam::Vec3;
use marquee_state::{ServerState, SideState};
use marquee_world::{Entity, GameError, Pose, Ray, bail};

use crate::raw::{Arg, Handle, Outcome, Stack};
use crate::runtime::Natives;

pub(super) const NATIVES: Natives = &[
    (c"Physics.Raycast", raycast),
    (c"Input.PointerRay", |stack| {
        let mut client = stack.client("Input.PointerRay")?;
        let point = stack.take_optional(1)?.unwrap_or(client.pointer());
        let ray = client.camera().ray(point);
        stack.push(ray.origin);
        stack.push(ray.direction);
        Ok(2)
    }),
    (c"Entity:LookAt", |stack| {
        let (entity, target) = (stack.take_live(1)?, stack.take(2)?);
        stack.game_mut().world.look_at(entity, target)?;
        Ok(0)
    }),
    (c"Entity:ApplyImpulse", |stack| {
        let (entity, impulse) = (stack.take_live(1)?, stack.take(2)?);
        let SideState::Server(server) = &stack.context.state else {
            bail!(
                "ApplyImpulse is only for server scripts, since physics runs there; ask through an EventTable"
            );
        };

        let ServerState {
            game,
            simulation,
            meshes,
        } = &mut *server.borrow_mut();
        simulation.apply_impulse(&mut game.world, meshes, entity, impulse)?;
        Ok(0)
    }),
];

/// `(origin, direction, an entity or entities to pass through)`.
fn raycast(stack: &mut Stack) -> Outcome {
    let (origin, direction) = (stack.take::<Vec3>(1)?, stack.take::<Vec3>(2)?);
    if !origin.is_finite() || !direction.is_finite() {
        bail!(
            "Physics.Raycast expects an origin and a direction, got a value that is NaN or infinite"
        );
    }
    let direction = direction / (direction.abs().max_element() / (2.0 * Pose::REACH)).max(1.0);
    let ray = Ray { origin, direction };
    let ignored = take_entities(stack, 3)?;

    let hit = stack.context.state.raycast(ray, |world, collider| {
        let mut lineage = std::iter::once(collider.entity).chain(world.ancestors(collider.entity));
        ignored.is_empty() || !lineage.any(|entity| ignored.contains(&entity))
    });
    let Some(hit) = hit else {
        return stack.give(None::<bool>);
    };

    let table = stack.push_table();
    stack.set_field(table, "Entity", hit.entity);
    stack.set_field(
        table,
        "Position",
        origin + direction.normalize() * hit.distance,
    );
    stack.set_field(table, "Normal", hit.normal);
    stack.set_field(table, "Distance", hit.distance);
    Ok(1)
}

fn take_entities(stack: &mut Stack, index: usize) -> Result<Vec<Entity>, GameError> {
    let take = |stack: &Stack, at| match stack.userdata::<Handle>(at) {
        Some(handle) => Ok(handle.entity),
        None => bail!(
            "Physics.Raycast passes through an entity or an array of entities, got {}",
            stack.type_name(at)
        ),
    };
    let mut entities = Vec::new();

    match stack.arg(index) {
        Arg::Nil => {}
        Arg::Table => stack.for_each_pair(index, |stack, key| {
            take(stack, key + 1).map(|entity| entities.push(entity))
        })?,
        _ => entities.push(take(stack, index)?),
    }
    Ok(entities)
}
