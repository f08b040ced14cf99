//! `Input.Pads`. The runtime knows a pad by its number.

use std::borrow::Cow;

use marquee_input::{Device, PadId, Stick};
use marquee_state::{HostRequest, Request};
use marquee_world::{GameError, Seconds, bail};

use super::take_button;
use crate::raw::{Outcome, Stack};
use crate::runtime::Natives;

pub(super) const NATIVES: Natives = &[
    (c"padIds", |stack| {
        let ids: Vec<_> = stack.client("Input")?.input.pad_ids().collect();
        stack.give_array(ids.into_iter().map(|id| f64::from(id.0)))
    }),
    (c"padName", |stack| {
        stack.give(stack.client("Input")?.input.pad_name(take_id(stack)?))
    }),
    (c"pad:Down", |stack| {
        let button = take_button(&stack.take::<Cow<str>>(2)?)?;
        if button.device() != Device::Gamepad {
            bail!(
                "a pad has no {}; its buttons have names such as PadSouth",
                button.name()
            );
        }

        stack.give(
            stack
                .client("Input")?
                .input
                .poll_pad_down(take_id(stack)?, button),
        )
    }),
    (c"pad:Stick", |stack| {
        stack.give(
            stack
                .client("Input")?
                .input
                .poll_pad_stick(take_id(stack)?, take_side(stack, 2)?),
        )
    }),
    (c"pad:Trigger", |stack| {
        stack.give(
            stack
                .client("Input")?
                .input
                .poll_pad_trigger(take_id(stack)?, take_side(stack, 2)?),
        )
    }),
    (c"pad:Rumble", |stack| {
        rumble(stack, Some(take_id(stack)?), 2)
    }),
];

fn take_id(stack: &Stack) -> Result<PadId, GameError> {
    stack.take(1).map(PadId)
}

pub(crate) fn take_side(stack: &Stack, index: usize) -> Result<Stick, GameError> {
    match &*stack.take::<Cow<str>>(index)? {
        "Left" => Ok(Stick::Left),
        "Right" => Ok(Stick::Right),
        other => bail!(
            "{} takes Left or Right, got \"{other:.40}\"",
            stack.function_name()
        ),
    }
}

/// A pad's number, as a script gives it.
pub(crate) fn take_pad(stack: &Stack, index: usize) -> Result<PadId, GameError> {
    match stack.take(index) {
        Ok(id @ 1..=marquee_input::MOST_PADS) => Ok(PadId(id)),
        _ => bail!("a pad's Id is a whole number from 1 to 64"),
    }
}

/// Takes a strength at `first`, and then seconds.
pub(super) fn rumble(stack: &Stack, pad: Option<PadId>, first: usize) -> Outcome {
    let (strength, seconds) = (stack.take::<f32>(first)?, stack.take::<f64>(first + 1)?);
    if !strength.is_finite() || !(0.0..=60.0).contains(&seconds) {
        bail!(
            "{} takes a strength from 0 to 1, and 0 to 60 seconds",
            stack.function_name()
        );
    }

    stack.request(Request::Host(HostRequest::Rumble(
        pad,
        strength.clamp(0.0, 1.0),
        Seconds(seconds),
    )));
    Ok(0)
}
