//! The methods of animated sprites, emitters and 2D cameras.

use std::borrow::Cow;

use glam::Vec2;
use marquee_state::{ClientState, SideState};
use marquee_world::{Component, Entity, GameError, bail};

use crate::raw::{Outcome, Stack};

pub(super) fn play_animation(stack: &mut Stack) -> Outcome {
    let (sprite, tag) = (stack.take_live(1)?, stack.take::<Cow<str>>(2)?);
    let (_fade, speed) = (stack.take_optional::<f32>(3)?, stack.take_optional(4)?);

    stack
        .game_mut()
        .play_animation(sprite, &tag, speed.unwrap_or(1.0))
        .map(|()| 0)
}

pub(super) fn stop_animation(stack: &mut Stack) -> Outcome {
    stack
        .game_mut()
        .stop_animation(stack.take_live(1)?)
        .map(|()| 0)
}

pub(super) fn active_animation(stack: &mut Stack) -> Outcome {
    let tag = stack.game_mut().active_animation(stack.take_live(1)?)?;

    stack.give(tag.as_deref())
}

pub(super) fn get_animations(stack: &mut Stack) -> Outcome {
    let sheet = stack
        .game_mut()
        .sheet_of(stack.take_live(1)?, "GetAnimations")?;

    stack.give_array(sheet.animations.iter().map(|animation| &*animation.name))
}

/// Reads the entity that a method is called on, which must have a component. `what` is for the message.
fn take_with(stack: &Stack, component: Component, what: &str) -> Result<Entity, GameError> {
    let (entity, world) = (stack.take_live(1)?, &stack.game().world);

    match world.components(entity).contains(component) {
        true => Ok(entity),
        false => bail!(
            "{} is for {what}, and {} is not one",
            stack.function_name().trim_start_matches("Entity:"),
            world.name(entity)
        ),
    }
}

pub(super) fn emit(stack: &mut Stack) -> Outcome {
    let emitter = take_with(stack, Component::Emitter, "a ParticleEmitter")?;
    let count = match stack.take::<f64>(2)? {
        count @ 0.0.. => count as u32,
        _ => return Err(stack.wrong_argument(2, "a number, 0 or more")),
    };

    match &stack.context.state {
        SideState::Server(server) => server.borrow_mut().game.world.add_burst(emitter, count)?,
        SideState::Client(client) => {
            let ClientState { view2d, game, .. } = &mut *client.borrow_mut();
            view2d.emit(&mut game.world, emitter, count as usize);
        }
    }
    Ok(0)
}

pub(super) fn shake(stack: &mut Stack) -> Outcome {
    let camera = take_with(stack, Component::Lens2D, "a 2D camera")?;
    let amount = |index| match stack.take::<f32>(index)? {
        amount @ 0.0..=1e6 => Ok(amount),
        _ => Err(stack.wrong_argument(index, "a number from 0 to 1,000,000")),
    };

    stack
        .client("Shake")?
        .view2d
        .shake(camera, amount(2)?, amount(3)?);
    Ok(0)
}

pub(super) fn camera_to_world(stack: &mut Stack) -> Outcome {
    let (camera, point) = (
        take_with(stack, Component::Lens2D, "a 2D camera")?,
        stack.take::<Vec2>(2)?,
    );
    let mut client = stack.client("ToWorld")?;

    stack.give(
        client
            .framing(Some(camera))
            .to_world(point * client.pixels_in_a_point()),
    )
}

pub(crate) fn camera_to_window(stack: &mut Stack) -> Outcome {
    let (camera, point) = (stack.take_live(1)?, stack.take::<Vec2>(2)?);
    let mut client = stack.client("ToWindow")?;

    stack.give(
        client.framing(Some(camera)).steady.transform_point2(point) / client.pixels_in_a_point(),
    )
}
