//! The methods of animated sprites and models, emitters and 2D cameras.

use std::borrow::Cow;

use glam::Vec2;
use marquee_state::{ClientState, GameState, SideState};
use marquee_world::{Component, Entity, GameError, Playback, bail};

use crate::raw::{Outcome, Stack};
use crate::services::physics::is_on_sprite;

pub(super) fn play_animation(stack: &mut Stack) -> Outcome {
    let (entity, tag) = (stack.take_live(1)?, stack.take::<Cow<str>>(2)?);
    let (fade, speed) = (
        stack.take_optional(3)?.unwrap_or(0.0),
        stack.take_optional(4)?.unwrap_or(1.0),
    );
    let (is_sprite, mut game) = (is_on_sprite(stack)?, stack.game_mut());

    if is_sprite {
        return game.play_animation(entity, &tag, speed).map(|()| 0);
    }
    let playback = Playback {
        fade,
        speed,
        is_looped: stack.take_optional(5)?,
        ..game.playback_of(&tag)
    };
    game.play_clip(entity, playback).map(|()| 0)
}

pub(super) fn stop_animation(stack: &mut Stack) -> Outcome {
    let stop = if is_on_sprite(stack)? {
        GameState::stop_animation
    } else {
        GameState::stop_clip
    };
    stop(&mut stack.game_mut(), stack.take_live(1)?).map(|()| 0)
}

pub(super) fn active_animation(stack: &mut Stack) -> Outcome {
    let active = if is_on_sprite(stack)? {
        GameState::active_animation
    } else {
        GameState::active_clip
    };
    let name = active(&mut stack.game_mut(), stack.take_live(1)?)?;
    stack.give(name.as_deref())
}

pub(super) fn get_animations(stack: &mut Stack) -> Outcome {
    if !is_on_sprite(stack)? {
        let clips = stack.game_mut().clips(stack.take_live(1)?)?;
        return stack.give_array(clips.iter().map(|clip| &**clip));
    }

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
            let ClientState {
                view2d,
                view3d,
                game,
                ..
            } = &mut *client.borrow_mut();
            match game.world.part_of_emitter(emitter) {
                Some(_) => view3d.emit(&mut game.world, emitter, count as usize),
                None => view2d.emit(&mut game.world, emitter, count as usize),
            }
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
