//! `game.Window`.

use std::borrow::Cow;

use marquee_world::bail;

use crate::api::{Service, property};
use crate::raw::{Arg, Outcome, Stack};

#[rustfmt::skip]
pub(super) const SERVICE: Service = Service {
    name: "Window",
    doc: "The game's window, for client scripts.",
    is_client_only: true,
    members: &[
        property("Title", title, set_title, "string", "The window's title. It starts as the game's name."),
        property("Fullscreen", fullscreen, set_fullscreen, "boolean",
            "Whether the window covers the monitor."),
        property("UIScale", ui_scale, set_ui_scale, "number",
            "Enlarges the UI as a browser's zoom does, from 0.25 to 4."),
    ],
    ..Service::EMPTY
};

fn title(stack: &mut Stack) -> Outcome {
    stack.give(&*stack.client("Window")?.window.title)
}

fn set_title(stack: &mut Stack) -> Outcome {
    // The window system takes one line, with no NUL in it.
    let title = stack.take::<Cow<str>>(1)?.replace(char::is_control, " ");
    stack.client("Window")?.window.title = format!("{title:.256}").into();
    Ok(0)
}

fn fullscreen(stack: &mut Stack) -> Outcome {
    stack.give(stack.client("Window")?.window.is_fullscreen)
}

fn set_fullscreen(stack: &mut Stack) -> Outcome {
    let Arg::Bool(is_fullscreen) = stack.arg(1) else {
        bail!("Fullscreen expects boolean, got {}", stack.type_name(1));
    };
    stack.client("Window")?.window.is_fullscreen = is_fullscreen;
    Ok(0)
}

fn ui_scale(stack: &mut Stack) -> Outcome {
    stack.give(stack.client("Window")?.ui.scale())
}

fn set_ui_scale(stack: &mut Stack) -> Outcome {
    let scale = match stack.arg(1) {
        Arg::Nil => 1.0,
        Arg::Number(scale @ 0.25..=4.0) => scale as f32,
        Arg::Number(other) => bail!("UIScale takes a number from 0.25 to 4, got {other}"),
        _ => bail!("UIScale expects number, got {}", stack.type_name(1)),
    };
    stack.client("Window")?.ui.set_scale(scale);
    Ok(0)
}
