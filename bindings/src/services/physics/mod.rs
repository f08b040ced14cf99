//! `game.Physics`, and the methods that move parts.

use glam::Vec3;
use marquee_state::{ServerState, SideState};
use marquee_world::{Entity, GameError, Pose, Ray, bail};

use crate::api::{Service, declared, function};
use crate::raw::{Arg, Handle, Outcome, Stack};

#[rustfmt::skip]
pub(super) const SERVICE: Service = Service {
    name: "Physics",
    doc: "Collision queries and gravity in the 3D world.",
    members: &[
        declared("Gravity", "Vector",
            "Acceleration in m/s². The server may set it to a vector, or to a number for straight down."),
        function("Raycast", raycast, "(origin: Vector, direction: Vector, through: (Entity | { Entity })?) -> { Entity: Entity, Position: Vector, Normal: Vector, Distance: number }?",
            "The first part that a ray hits within the direction's length, ignoring the entities in `through`."),
    ],
    entity_methods: &[
        function("LookAt", look_at, "(self: Entity, target: Vector) -> ()",
            "Turns a part or the camera so that its −Z points there."),
        function("ApplyImpulse", apply_impulse, "(self: Entity, impulse: Vector) -> ()",
            "Adds impulse ÷ mass to a loose part's or a character's Velocity; server only."),
    ],
    luau: Some(include_str!("physics.luau")),
    ..Service::EMPTY
};

fn look_at(stack: &mut Stack) -> Outcome {
    let (entity, target) = (stack.take_live(1)?, stack.take(2)?);
    stack.game_mut().world.look_at(entity, target)?;
    Ok(0)
}

fn apply_impulse(stack: &mut Stack) -> Outcome {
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
}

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
