//! The methods that turn parts, and that convert between an entity's space and the world's.

use glam::{Affine2, Vec3};
use marquee_world::{Entity, GameError, Kind, Pose};

use crate::entity::{fire_events, hint_if_misplaced};
use crate::raw::{Outcome, Stack};

pub(super) fn look_at(stack: &mut Stack) -> Outcome {
    let (entity, target) = (take_posed(stack)?, stack.take(2)?);
    stack.game_mut().world.look_at(entity, target).map(|()| 0)
}

pub(super) fn rotate(stack: &mut Stack) -> Outcome {
    let (entity, axis, degrees) = (take_posed(stack)?, stack.take(2)?, stack.take(3)?);
    stack
        .game_mut()
        .world
        .rotate(entity, axis, degrees)
        .map(|()| 0)
}

pub(super) fn transform_point(stack: &mut Stack) -> Outcome {
    convert(stack, "TransformPoint", Pose::apply, |transform| transform)
}

pub(super) fn inverse_transform_point(stack: &mut Stack) -> Outcome {
    convert(stack, "InverseTransformPoint", Pose::unapply, |transform| {
        transform.inverse()
    })
}

pub(super) fn set_parent(stack: &mut Stack) -> Outcome {
    let (entity, parent) = (take_posed(stack)?, stack.take_optional_live(2)?);
    let mut game = stack.game_mut();

    match stack.take_optional(3)? {
        Some(true) => {
            parent
                .into_iter()
                .for_each(|parent| game.place_bones_under(parent));
            game.set_parent_in_place(entity, parent)?
        }
        _ => game.world.set_parent(entity, parent)?,
    }
    hint_if_misplaced(stack, &game.world, entity);
    drop(game);
    fire_events(stack);
    Ok(0)
}

/// Reads the entity that a method is called on, and poses any bones that it follows.
fn take_posed(stack: &Stack) -> Result<Entity, GameError> {
    stack
        .take_live(1)
        .inspect(|&entity| stack.game_mut().place_bones_under(entity))
}

fn convert(
    stack: &mut Stack,
    method: &str,
    of_part: fn(Pose, Vec3) -> Vec3,
    of_sprite: fn(Affine2) -> Affine2,
) -> Outcome {
    let (entity, point) = (stack.take_live(1)?, stack.take::<Vec3>(2)?);

    if stack.game().world.kind(entity) == Some(Kind::Sprite) {
        return stack.give(
            of_sprite(stack.game().world.world_transform(entity))
                .transform_point2(point.truncate()),
        );
    }
    stack.game().world.check_is_part(entity, method)?;
    stack.give(of_part(stack.context.state.world_pose(entity), point))
}
