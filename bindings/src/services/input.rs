//! `game.Input`.

use std::borrow::Cow;

use glam::Vec2;
use marquee_input::{Button, InputState, Stick};
use marquee_state::{HostRequest, Request};
use marquee_world::{GameError, Seconds, bail, did_you_mean};

use crate::raw::{Outcome, Stack};
use crate::runtime::Natives;

pub(super) const NATIVES: Natives = &[
    (c"Input.KeyDown", |stack| poll(stack, InputState::poll_down)),
    (c"Input.KeyPressed", |stack| {
        poll(stack, InputState::poll_pressed)
    }),
    (c"Input.ButtonDown", |stack| {
        poll(stack, InputState::poll_down)
    }),
    (c"Input.ButtonPressed", |stack| {
        poll(stack, InputState::poll_pressed)
    }),
    (c"Input.IsHeld", |stack| {
        let button = take_button(&stack.take::<Cow<str>>(1)?)?;
        stack.give(stack.client("Input")?.input.is_key_held(button.name()))
    }),
    (c"Input.Stick", stick),
    (c"Input.Rumble", rumble),
    (c"Input.DisplayName", |stack| {
        let button = take_button(&stack.take::<Cow<str>>(1)?)?;
        stack.give(stack.client("Input")?.input.label(button))
    }),
    (c"setCapturing", |stack| {
        stack.client("Input")?.input.is_capturing = stack.take(1)?;
        Ok(0)
    }),
    (c"Input.NodesAt", nodes_at),
    (c"pointer", |stack| {
        stack.give(stack.client("Input")?.pointer())
    }),
    (c"device", |stack| {
        stack.give(format!("{:?}", stack.client("Input")?.input.device()))
    }),
    (c"buttonNames", |stack| {
        stack.give_array(Button::all().map(Button::name))
    }),
];

pub(crate) fn take_button(name: &str) -> Result<Button, GameError> {
    match Button::named(name) {
        Some(button) => Ok(button),
        None => bail!(
            "no key or button {name:.64}{}",
            did_you_mean(name, Button::all().map(Button::name))
        ),
    }
}

fn poll(stack: &Stack, ask: fn(&mut InputState, Button) -> bool) -> Outcome {
    let button = take_button(&stack.take::<Cow<str>>(1)?)?;
    stack.give(ask(&mut stack.client("Input")?.input, button))
}

fn stick(stack: &mut Stack) -> Outcome {
    let stick = match &*stack.take::<Cow<str>>(1)? {
        "Left" => Stick::Left,
        "Right" => Stick::Right,
        other => bail!("Input.Stick takes Left or Right, got \"{other:.40}\""),
    };

    stack.give(stack.client("Input")?.input.poll_stick(stick))
}

fn rumble(stack: &mut Stack) -> Outcome {
    let (strength, seconds) = (stack.take::<f32>(1)?, stack.take::<f64>(2)?);
    if !strength.is_finite() || !(0.0..=60.0).contains(&seconds) {
        bail!("Input.Rumble takes a strength from 0 to 1, and 0 to 60 seconds");
    }

    stack.request(Request::Host(HostRequest::Rumble(
        strength.clamp(0.0, 1.0),
        Seconds(seconds),
    )));
    Ok(0)
}

fn nodes_at(stack: &mut Stack) -> Outcome {
    let point: Vec2 = stack.take(1)?;
    let mut client = stack.client("Input.NodesAt")?;
    let (ui, world) = client.ui_and_world();

    stack.give_array(ui.nodes_at(world, point))
}
