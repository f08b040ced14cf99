//! `game.Input`.

mod actions;
mod pointing;

use std::borrow::Cow;

pub(crate) use actions::fire_actions;
use glam::Vec2;
use marquee_input::{Button, InputState, Stick};
use marquee_state::{HostRequest, Request};
use marquee_world::{GameError, Seconds, bail, did_you_mean};

use crate::api::{Class, Service, declared, function, getter, property, signal};
use crate::raw::{Outcome, Stack};
use crate::runtime::Natives;

#[rustfmt::skip]
pub(super) const SERVICE: Service = Service {
    name: "Input",
    doc: "Keys, buttons, pads and fingers, for client scripts.",
    is_client_only: true,
    members: &[
        declared("Action", "(name: string, inputs: { string }, contexts: (string | { string })?) -> Action",
            "Makes an action: one name for several keys and buttons, heard in the given contexts."),
        declared("UI", "{ Submit: Action, Cancel: Action, Up: Action, Down: Action, Left: Action, Right: Action }",
            "The actions that operate the UI."),
        declared("Character", "{ Forward: Action, Back: Action, Left: Action, Right: Action, Jump: Action, LookUp: Action, LookDown: Action, LookLeft: Action, LookRight: Action, Orbit: Action }",
            "The actions that move the local character and the camera."),
        function("PushContext", actions::push_context, "(name: string) -> ()",
            "Puts an input context on top of the stack."),
        function("PopContext", actions::pop_context, "(name: string) -> ()",
            "Removes an input context from the stack."),
        getter("Context", actions::context, "string", "The input context on top of the stack."),
        declared("CaptureNext", "() -> InputName",
            "Waits for one input, and keeps it from everything else."),
        function("DisplayName", display_name, "(name: string) -> string",
            "An input's label on this keyboard or pad."),
        function("KeyDown", key_down, "(name: InputName) -> boolean", "Whether a key is held."),
        function("KeyPressed", key_pressed, "(name: InputName) -> boolean",
            "Whether a key went down on this frame."),
        function("ButtonDown", button_down, "(name: InputName) -> boolean",
            "Whether a mouse or pad button is held."),
        function("ButtonPressed", button_pressed, "(name: InputName) -> boolean",
            "Whether a mouse or pad button went down on this frame."),
        function("IsHeld", is_held, "(name: InputName) -> boolean",
            "Whether an input is held, even if the UI took it. Use it for Shift and Ctrl."),
        declared("Key", "{ [string]: InputName }", "Each key's name."),
        declared("Button", "{ [string]: InputName }", "Each mouse and pad button's name."),
        function("Stick", stick, "(side: \"Left\" | \"Right\") -> Vector",
            "A stick's position, with y up."),
        getter("Pointer", pointer, "Vector", "The pointer's position, in layout pixels."),
        getter("PointerDelta", pointing::delta, "Vector", "How far the pointer has moved on this frame, locked or not."),
        property("MouseBehavior", pointing::behavior, pointing::set_behavior, "\"Default\" | \"LockCenter\"",
            "LockCenter hides the pointer, holds it at the centre and turns the camera. A modal frees it."),
        getter("Touches", pointing::touches, "{ Touch }", "The fingers on the screen, oldest first."),
        getter("IsTouch", pointing::is_touch, "boolean", "Whether the device that was used last is a touch screen."),
        property("TouchControls", pointing::has_controls, pointing::set_has_controls, "boolean",
            "Whether a character gets a stick and a jump button on a touch screen. It starts true."),
        function("PointerRay", pointer_ray, "(point: Vector?) -> (Vector, Vector)",
            "The origin and the direction, 1,000 m long, of a ray through the pointer or a window point."),
        getter("Device", device, "\"Pointer\" | \"Keyboard\" | \"Gamepad\"",
            "The kind of device that was used last."),
        function("NodesAt", nodes_at, "(point: Vector) -> { Entity }",
            "The nodes under a window point, topmost first."),
        function("Rumble", rumble, "(strength: number, seconds: number) -> ()", "Shakes the pads."),
        signal("InputBegan", "Signal<(InputName, boolean)>",
            "Fires on a press, with whether the UI took it."),
        signal("InputEnded", "Signal<(InputName, boolean)>",
            "Fires on a release, with whether the UI took it."),
        signal("WheelTurned", "Signal<(Vector)>",
            "Fires with the pixels turned, whether or not a frame scrolled. Positive y is downwards."),
        signal("NodeActivated", "Signal<(Entity)>", "Fires when any node is activated."),
        signal("GamepadConnected", "Signal<(string)>",
            "Fires with the name of a pad that has been plugged in."),
        signal("GamepadDisconnected", "Signal<(string)>",
            "Fires with the name of a pad that has been unplugged."),
    ],
    classes: &[Class { name: "Action", doc: "One meaning for several keys and buttons.", members: &[
        declared("Name", "string", "The name that the action was made with."),
        declared("Inputs", "{ string }", "The action's keys and buttons. Write it to rebind."),
        declared("Down", "boolean", "Whether any of the action's inputs is held."),
        declared("Began", "Signal<()>", "Fires when the first of its inputs goes down."),
        declared("Ended", "Signal<()>", "Fires when the last of its inputs comes up."),
        declared("Drive", "(self, strength: number) -> ()",
            "Holds the action as a stick's direction would, from 0 to 1, until it is driven with 0."),
    ] }, Class { name: "Touch", doc: "A finger, as it was when `Input.Touches` was read.", members: &[
        declared("Id", "number", "The lowest number, from 1, that was free when the finger came down."),
        declared("Position", "Vector", "Where it is, in layout pixels."),
        declared("Delta", "Vector", "How far it has moved on this frame."),
        declared("Node", "Entity?", "The node that it holds."),
    ] }],
    natives: &[NATIVES, actions::NATIVES],
    luau: Some(include_str!("input.luau")),
    ..Service::EMPTY
};

const NATIVES: Natives = &[
    (c"setCapturing", |stack| {
        stack.client("Input")?.input.is_capturing = stack.take(1)?;
        Ok(0)
    }),
    (c"buttonNames", |stack| {
        stack.give_array(Button::all().map(Button::name))
    }),
];

fn display_name(stack: &mut Stack) -> Outcome {
    let button = take_button(&stack.take::<Cow<str>>(1)?)?;
    stack.give(stack.client("Input")?.input.label(button))
}

fn key_down(stack: &mut Stack) -> Outcome {
    poll(stack, InputState::poll_down)
}

fn key_pressed(stack: &mut Stack) -> Outcome {
    poll(stack, InputState::poll_pressed)
}

fn button_down(stack: &mut Stack) -> Outcome {
    poll(stack, InputState::poll_down)
}

fn button_pressed(stack: &mut Stack) -> Outcome {
    poll(stack, InputState::poll_pressed)
}

fn is_held(stack: &mut Stack) -> Outcome {
    let button = take_button(&stack.take::<Cow<str>>(1)?)?;
    stack.give(stack.client("Input")?.input.is_key_held(button.name()))
}

fn pointer(stack: &mut Stack) -> Outcome {
    stack.give(stack.client("Input")?.pointer())
}

fn pointer_ray(stack: &mut Stack) -> Outcome {
    let mut client = stack.client("Input.PointerRay")?;
    let point = stack.take_optional(1)?.unwrap_or(client.pointer());
    let ray = client.camera().ray(point);
    stack.push(ray.origin);
    stack.push(ray.direction);
    Ok(2)
}

fn device(stack: &mut Stack) -> Outcome {
    stack.give(format!("{:?}", stack.client("Input")?.input.device()))
}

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
