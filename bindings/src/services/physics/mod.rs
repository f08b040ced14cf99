//! `game.Physics`, and the methods that move parts.

use std::borrow::Cow;

use glam::Vec3;

use marquee_world::{Entity, GameError, Kind, Pose, Ray, UserId, bail};

use crate::api::{Service, declared, function};
use crate::entity::user_of;
use crate::raw::{Arg, Handle, Outcome, Stack};

#[rustfmt::skip]
pub(super) const SERVICE: Service = Service {
    name: "Physics",
    doc: "Collision queries and gravity in the 3D world.",
    members: &[
        declared("Gravity", "(Vector | number) & any",
            "Acceleration in m/s². The server may set it to a vector, or to a number for straight down."),
        function("Raycast", raycast, "(origin: Vector, direction: Vector, options: (Entity | { Entity } | { Ignore: (Entity | { Entity })?, AsSeenBy: Entity? })?) -> { Entity: Entity, Position: Vector, Normal: Vector, Distance: number }?",
            "The first part that a ray hits within the direction's length, passing through the entities in `Ignore` or in place of the options. With `AsSeenBy`, the server casts against what that player saw."),
        function("SetCollisionRule", set_collision_rule, "(first: string, second: string, collides: boolean) -> ()", "Sets whether the sprites of two collision groups meet, or pass through each other. The server's rules apply on every side."),
    ],
    entity_methods: &[
        function("LookAt", look_at, "(self: Entity, target: Vector) -> ()",
            "Turns a part or the camera so that its −Z points there."),
        function("ApplyImpulse", apply_impulse, "(self: Entity, impulse: Vector, at: Vector?) -> ()", "Adds impulse ÷ mass to the Velocity of a loose part, a loose sprite or a character. Only the side that moves it may call it. `at` is where in the world a sprite is struck."),
    ],
    luau: Some(include_str!("physics.luau")),
    ..Service::EMPTY
};

fn look_at(stack: &mut Stack) -> Outcome {
    let (entity, target) = (stack.take_live(1)?, stack.take(2)?);
    stack.game_mut().world.look_at(entity, target)?;
    Ok(0)
}

fn set_collision_rule(stack: &mut Stack) -> Outcome {
    let groups = [
        stack.take::<Cow<str>>(1)?.into(),
        stack.take::<Cow<str>>(2)?.into(),
    ];
    let game = &mut *stack.game_mut();

    game.physics2d
        .set_collision_rule(&mut game.world, groups, stack.take(3)?)
        .map(|()| 0)
}

fn apply_impulse(stack: &mut Stack) -> Outcome {
    if stack.game().world.kind(stack.take_live(1)?) == Some(Kind::Sprite) {
        return super::physics2d::apply_impulse(stack);
    }

    stack
        .context
        .state
        .apply_impulse(stack.take_live(1)?, stack.take(2)?)?;
    Ok(0)
}

fn raycast(stack: &mut Stack) -> Outcome {
    let (origin, direction) = (stack.take::<Vec3>(1)?, stack.take::<Vec3>(2)?);
    if !origin.is_finite() || !direction.is_finite() {
        bail!(
            "Physics.Raycast expects an origin and a direction, got a value that is NaN or infinite"
        );
    }
    let direction = direction / (direction.abs().max_element() / (2.0 * Pose::REACH)).max(1.0);
    let ray = Ray { origin, direction };
    let Filter { ignored, viewer } = take_filter(stack, 3)?;

    let hit = stack.context.state.raycast(ray, viewer, |world, collider| {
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

#[derive(Default)]
pub(super) struct Filter {
    pub ignored: Vec<Entity>,
    pub viewer: Option<UserId>,
}

/// Takes a table of options, or the entities to ignore.
pub(super) fn take_filter(stack: &mut Stack, index: usize) -> Result<Filter, GameError> {
    if stack.arg(index) != Arg::Table {
        return take_entities(stack, index).map(|ignored| Filter {
            ignored,
            viewer: None,
        });
    }

    let mut filter = Filter::default();
    stack.for_each_pair::<GameError>(index, |stack, key| {
        match (stack.arg(key), stack.userdata::<Handle>(key + 1)) {
            (Arg::String(b"AsSeenBy"), handle) => {
                filter.viewer = handle.and_then(|player| user_of(&stack.game().world, player));
                if filter.viewer.is_none() {
                    bail!(
                        "AsSeenBy expects a player, got {}",
                        stack.type_name(key + 1)
                    );
                }
            }
            (Arg::String(b"Ignore"), _) => filter.ignored.extend(take_entities(stack, key + 1)?),
            (Arg::String(_), handle)
                if handle.is_none_or(|handle| {
                    user_of(&stack.game().world, handle).is_some()
                        && stack.key_name(key).to_lowercase().contains("seen")
                }) =>
            {
                bail!(
                    "{}'s options are Ignore and AsSeenBy, got {}",
                    stack.function_name(),
                    stack.key_name(key)
                )
            }
            _ => filter.ignored.push(take_entity(stack, key + 1)?),
        }
        Ok(())
    })?;
    Ok(filter)
}

fn take_entity(stack: &Stack, index: usize) -> Result<Entity, GameError> {
    match stack.userdata::<Handle>(index) {
        Some(handle) => Ok(handle.entity),
        None => bail!(
            "{} passes through an entity or an array of entities, got {}",
            stack.function_name(),
            stack.type_name(index)
        ),
    }
}

fn take_entities(stack: &mut Stack, index: usize) -> Result<Vec<Entity>, GameError> {
    let mut entities = Vec::new();

    match stack.arg(index) {
        Arg::Nil => {}
        Arg::Table => stack.for_each_pair(index, |stack, key| {
            take_entity(stack, key + 1).map(|entity| entities.push(entity))
        })?,
        _ => entities.push(take_entity(stack, index)?),
    }
    Ok(entities)
}
