//! `game.Input`.

mod actions;
mod pads;
mod pointing;

use std::borrow::Cow;

pub(crate) use actions::fire_actions;
use glam::Vec2;
use marquee_input::{Button, InputState};
pub(crate) use pads::{take_pad, take_side};

use marquee_world::{GameError, bail, did_you_mean};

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
        function("Glyph", glyph, "(name: InputName | string) -> string",
            "A built-in image of a key or a pad's button, for an Image or a span."),
        function("KeyDown", key_down, "(name: InputName | string) -> boolean", "Whether a key is held."),
        function("KeyPressed", key_pressed, "(name: InputName | string) -> boolean",
            "Whether a key went down on this frame."),
        function("ButtonDown", button_down, "(name: InputName | string) -> boolean",
            "Whether a mouse or pad button is held."),
        function("ButtonPressed", button_pressed, "(name: InputName | string) -> boolean",
            "Whether a mouse or pad button went down on this frame."),
        function("IsHeld", is_held, "(name: InputName | string) -> boolean",
            "Whether an input is held, even if the UI took it. Use it for Shift and Ctrl."),
        declared("Key", "{ [string]: InputName }", "Each key's name."),
        declared("Button", "{ [string]: InputName }", "Each mouse and pad button's name."),
        function("Stick", stick, "(side: \"Left\" | \"Right\") -> Vector",
            "A stick's position, with y up."),
        getter("Pointer", pointer, "Vector", "The pointer's position, in layout pixels."),
        getter("PointerDelta", pointing::delta, "Vector", "How far the pointer has moved on this frame, locked or not."),
        property("MouseBehavior", pointing::behavior, pointing::set_behavior, "\"Default\" | \"LockCenter\"",
            "LockCenter hides the pointer, holds it at the centre and turns the camera. A modal frees it."),
        property("RotationType", pointing::rotation_type, pointing::set_rotation_type, "\"MovementRelative\" | \"CameraRelative\"", "Whether this player's character faces the way that it walks, or the way that the camera looks."),
        property("Cursor", pointing::cursor, pointing::set_cursor, "string",
            "The pointer's look where no node has a Cursor: a name such as Hand or Hidden, or an image's path."),
        property("CursorAnchor", pointing::cursor_anchor, pointing::set_cursor_anchor, "Vector",
            "The point of a cursor's image that points: (0, 0) is its top left. It starts as its centre."),
        declared("Pads", "{ Pad }", "The connected pads, in the order of their Ids."),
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
        function("Rumble", |stack| pads::rumble(stack, None, 1), "(strength: number, seconds: number) -> ()", "Shakes the pads."),
        signal("InputBegan", "Signal<(InputName, boolean)>",
            "Fires on a press, with whether the UI took it."),
        signal("InputEnded", "Signal<(InputName, boolean)>",
            "Fires on a release, with whether the UI took it."),
        signal("WheelTurned", "Signal<(Vector)>",
            "Fires with the pixels turned, whether or not a frame scrolled. Positive y is downwards."),
        signal("NodeActivated", "Signal<(Entity)>", "Fires when any node is activated."),
        signal("GamepadConnected", "Signal<(string, Pad)>",
            "Fires with the name of a pad that has been plugged in, and the pad."),
        signal("GamepadDisconnected", "Signal<(string, Pad)>",
            "Fires with the name of a pad that has been unplugged, and the pad."),
    ],
    classes: &[Class { name: "Action", doc: "One meaning for several keys and buttons.", members: &[
        declared("Name", "string", "The name that the action was made with."),
        declared("Inputs", "{ string }", "The action's keys and buttons. Write it to rebind."),
        declared("Down", "boolean", "Whether any of the action's inputs is held."),
        declared("Pressed", "boolean", "Whether the action began on this frame."),
        declared("Value", "number", "How hard the action is held, from 0 to 1. A stick's rises from 0 at the dead zone's edge."),
        declared("Pad", "number?", "The Id of the only pad that the action hears; nil is all of them. Keys are heard either way."),
        declared("Began", "Signal<()>", "Fires when the first of its inputs goes down."),
        declared("Ended", "Signal<()>", "Fires when the last of its inputs comes up."),
        declared("Drive", "(self: Action, strength: number) -> ()",
            "Holds the action as a stick's direction would, from 0 to 1: it goes down at 0.5, and is released below 0.35."),
    ] }, Class { name: "Pad", doc: "One gamepad. It reads as at rest while it is unplugged, or a modal shows.", members: &[
        declared("Id", "number", "The pad's number, from 1, which it keeps when it is plugged in again."),
        declared("Name", "string", "What the system calls the pad."),
        declared("IsConnected", "boolean", "Whether the pad is plugged in."),
        declared("Down", "(self: Pad, button: string) -> boolean", "Whether a button of the pad is held."),
        declared("Stick", "(self: Pad, side: \"Left\" | \"Right\") -> Vector", "A stick's position, with y up."),
        declared("Trigger", "(self: Pad, side: \"Left\" | \"Right\") -> number", "How far a trigger is pulled, from 0 to 1."),
        declared("Rumble", "(self: Pad, strength: number, seconds: number) -> ()", "Shakes this pad alone."),
    ] }, Class { name: "Touch", doc: "A finger, as it was when `Input.Touches` was read.", members: &[
        declared("Id", "number", "The lowest number, from 1, that was free when the finger came down."),
        declared("Position", "Vector", "Where it is, in layout pixels."),
        declared("Delta", "Vector", "How far it has moved on this frame."),
        declared("Node", "Entity?", "The node that it holds."),
    ] }],
    natives: &[NATIVES, actions::NATIVES, pads::NATIVES],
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

fn glyph(stack: &mut Stack) -> Outcome {
    let button = take_button(&stack.take::<Cow<str>>(1)?)?;
    let label = stack.client("Input")?.input.label(button);

    stack.give(marquee_assets::cap_name(
        &label,
        button.device() == marquee_input::Device::Gamepad,
    ))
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
    let stick = pads::take_side(stack, 1)?;

    stack.give(stack.client("Input")?.input.poll_stick(stick))
}

fn nodes_at(stack: &mut Stack) -> Outcome {
    let point: Vec2 = stack.take(1)?;
    let mut client = stack.client("Input.NodesAt")?;
    let (ui, world) = client.ui_and_world();

    stack.give_array(ui.nodes_at(world, point))
}
