//! `game.Window`.

use std::borrow::Cow;

use marquee_world::bail;

use crate::raw::Arg;
use crate::runtime::Natives;

pub(super) const NATIVES: Natives = &[
    (c"window.Title", |stack| {
        stack.give(&*stack.client("Window")?.window.title)
    }),
    (c"Window.Title", |stack| {
        // The window system takes one line, with no NUL in it.
        let title = stack.take::<Cow<str>>(1)?.replace(char::is_control, " ");
        stack.client("Window")?.window.title = format!("{title:.256}").into();
        Ok(0)
    }),
    (c"window.Fullscreen", |stack| {
        stack.give(stack.client("Window")?.window.is_fullscreen)
    }),
    (c"Window.Fullscreen", |stack| {
        let Arg::Bool(is_fullscreen) = stack.arg(1) else {
            bail!("Fullscreen expects boolean, got {}", stack.type_name(1));
        };
        stack.client("Window")?.window.is_fullscreen = is_fullscreen;
        Ok(0)
    }),
    (c"window.UIScale", |stack| {
        stack.give(stack.client("Window")?.ui.scale())
    }),
    (c"Window.UIScale", |stack| {
        let scale = match stack.arg(1) {
            Arg::Nil => 1.0,
            Arg::Number(scale @ 0.25..=4.0) => scale as f32,
            Arg::Number(other) => bail!("UIScale takes a number from 0.25 to 4, got {other}"),
            _ => bail!("UIScale expects number, got {}", stack.type_name(1)),
        };
        stack.client("Window")?.ui.set_scale(scale);
        Ok(0)
    }),
];
