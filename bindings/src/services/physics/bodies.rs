//! The methods that push bodies and hurt characters.

use glam::Vec3;
use marquee_physics::Impulse;
use marquee_world::{GameError, Kind};

use super::take_point;
use crate::entity::fire_events;
use crate::raw::{Outcome, Stack};
use crate::services::physics2d;

/// Whether a method is called on a sprite.
pub(crate) fn is_on_sprite(stack: &Stack) -> Result<bool, GameError> {
    Ok(stack.game().world.kind(stack.take_live(1)?) == Some(Kind::Sprite))
}

pub(super) fn apply_impulse(stack: &mut Stack) -> Outcome {
    if is_on_sprite(stack)? {
        return physics2d::apply_impulse(stack);
    }

    let impulse = Impulse {
        linear: stack.take(2)?,
        at: stack.take_optional(3)?,
        angular: Vec3::ZERO,
    };
    stack
        .context
        .state
        .apply_impulse(stack.take_live(1)?, impulse, "ApplyImpulse")
        .map(|()| 0)
}

pub(super) fn apply_force(stack: &mut Stack) -> Outcome {
    if is_on_sprite(stack)? {
        return physics2d::apply_force(stack);
    }

    let at = stack
        .take_optional::<Vec3>(3)?
        .map(|_| take_point(stack, 3))
        .transpose()?;
    apply_for_a_step(stack, "ApplyForce", |linear| Impulse {
        linear,
        at,
        angular: Vec3::ZERO,
    })
}

pub(super) fn apply_torque(stack: &mut Stack) -> Outcome {
    match is_on_sprite(stack)? {
        true => physics2d::apply_torque(stack),
        false => apply_for_a_step(stack, "ApplyTorque", |angular| Impulse {
            angular,
            ..Impulse::default()
        }),
    }
}

/// Applies at once what the first argument would add up to over this step.
fn apply_for_a_step(stack: &Stack, method: &str, impulse: impl FnOnce(Vec3) -> Impulse) -> Outcome {
    let (part, step) = (stack.take_live(1)?, stack.game().time.step.0 as f32);
    let amount = take_point(stack, 2).and(stack.take::<Vec3>(2))? * step;

    stack.game().world.check_is_part(part, method)?;
    stack
        .context
        .state
        .apply_impulse(part, impulse(amount), method)
        .map(|()| 0)
}

pub(super) fn get_mass(stack: &mut Stack) -> Outcome {
    if is_on_sprite(stack)? {
        return physics2d::get_mass(stack);
    }

    stack
        .game()
        .world
        .check_is_part(stack.take_live(1)?, "GetMass")?;
    stack.give(stack.context.state.mass(stack.take_live(1)?))
}

/// An attacker that has since been destroyed counts as none.
pub(super) fn take_damage(stack: &mut Stack) -> Outcome {
    let (character, amount) = (stack.take_live(1)?, stack.take(2)?);
    let attacker = stack
        .take_optional::<&crate::raw::Handle>(3)?
        .filter(|handle| handle.tombstone.get().is_none())
        .map(|handle| handle.entity);

    stack
        .game_mut()
        .world
        .take_damage(character, amount, attacker)?;
    fire_events(stack);
    Ok(0)
}
