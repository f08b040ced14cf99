//! `Input.Action` and contexts. The runtime knows an action by its number.

use std::borrow::Cow;

use marquee_input::{ActionId, AvatarAction, Button, UiAction};
use marquee_world::{GameError, bail};

use super::take_button;
use crate::entity::take_strings;
use crate::raw::{Arg, Outcome, Stack};
use crate::runtime::Natives;

pub(super) const NATIVES: Natives = &[
    (c"action.uiNames", |stack| {
        stack.give_array(UiAction::ALL.map(|(_, name)| name))
    }),
    (c"action.avatarIds", |stack| {
        let table = stack.push_table();
        for (action, name, _) in AvatarAction::ALL {
            stack.set_field(table, name, action.id().0);
        }
        Ok(1)
    }),
    (c"action.add", add),
    (c"action.remove", |stack| {
        stack.client("Input")?.input.actions.remove(take_id(stack)?);
        Ok(0)
    }),
    (c"action.isDown", |stack| {
        stack.give(
            stack
                .client("Input")?
                .input
                .actions
                .is_down(take_id(stack)?),
        )
    }),
    (c"action.isPressed", |stack| {
        stack.give(
            stack
                .client("Input")?
                .input
                .actions
                .is_pressed(take_id(stack)?),
        )
    }),
    (c"action.value", |stack| {
        stack.give(stack.client("Input")?.input.value(take_id(stack)?))
    }),
    (c"action.pad", |stack| {
        let pad = stack.client("Input")?.input.actions.pad(take_id(stack)?);
        stack.give(pad.map(|pad| f64::from(pad.0)))
    }),
    (c"action.setPad", |stack| {
        let pad = (stack.arg(2) != Arg::Nil)
            .then(|| super::take_pad(stack, 2))
            .transpose()?;

        stack
            .client("Input")?
            .input
            .actions
            .set_pad(take_id(stack)?, pad);
        fire_actions(stack)
    }),
    (c"action.drive", |stack| {
        let strength = match stack.arg(2) {
            Arg::Number(strength @ 0.0..=1.0) => strength as f32,
            Arg::Number(other) => bail!("Drive takes a number from 0 to 1, got {other}"),
            _ => bail!("Drive expects number, got {}", stack.type_name(2)),
        };
        stack
            .client("Input")?
            .input
            .actions
            .drive(take_id(stack)?, strength);
        fire_actions(stack)
    }),
    (c"action.inputs", |stack| {
        let inputs = stack
            .client("Input")?
            .input
            .actions
            .inputs(take_id(stack)?)
            .to_vec();
        stack.give_array(inputs.into_iter().map(Button::name))
    }),
    (c"action.rebind", |stack| {
        let (id, inputs) = (take_id(stack)?, take_inputs(stack, 2)?);
        check_room(stack)?;
        stack.client("Input")?.input.actions.rebind(id, inputs);
        fire_actions(stack)
    }),
];

pub(super) fn context(stack: &mut Stack) -> Outcome {
    stack.give(stack.client("Input")?.input.actions.context())
}

pub(super) fn push_context(stack: &mut Stack) -> Outcome {
    // Update focus first, so that a modal that has just been shown pushes its context before this one.
    crate::services::focus::current(stack)?;
    check_room(stack)?;
    stack
        .client("Input")?
        .input
        .actions
        .push_context(&stack.take::<Cow<str>>(1)?);
    fire_actions(stack)
}

pub(super) fn pop_context(stack: &mut Stack) -> Outcome {
    stack
        .client("Input")?
        .input
        .actions
        .pop_context(&stack.take::<Cow<str>>(1)?);
    fire_actions(stack)
}

/// Fires `Began` and `Ended` for all that has happened since the last call.
pub(crate) fn fire_actions(stack: &mut Stack) -> Outcome {
    let events = stack.client("Input")?.input.actions.take_events();

    for (ActionId(id), has_begun) in events {
        stack.call_entry_point("fireAction", |stack| {
            stack.push(id);
            stack.push(has_begun);
        });
    }
    Ok(0)
}

/// `(inputs, a context or contexts)`: adds an action, and returns its ID.
fn add(stack: &mut Stack) -> Outcome {
    check_room(stack)?;
    let inputs = take_inputs(stack, 1)?;
    let contexts = match stack.arg(2) {
        Arg::Nil => Vec::new(),
        Arg::String(name) => vec![String::from_utf8_lossy(name).into_owned()],
        _ => match take_strings(stack, 2) {
            Ok(names) => names,
            Err(got) => bail!("an action's context is a name or an array of names, got {got}"),
        },
    };

    stack.give(stack.client("Input")?.input.actions.add(inputs, contexts).0)
}

fn check_room(stack: &Stack) -> Result<(), GameError> {
    if stack.client("Input")?.input.actions.bytes() > 64 << 20 {
        bail!("a game's actions and input contexts are limited to 64 MiB in all");
    }
    Ok(())
}

fn take_id(stack: &Stack) -> Result<ActionId, GameError> {
    Ok(ActionId(stack.take::<u32>(1)? as usize))
}

fn take_inputs(stack: &mut Stack, index: usize) -> Result<Vec<Button>, GameError> {
    match take_strings(stack, index) {
        Ok(names) => names.iter().map(|name| take_button(name)).collect(),
        Err(got) => bail!(
            "an action's inputs are an array of names, such as {{\"Space\", \"PadSouth\"}}, got {got}"
        ),
    }
}
