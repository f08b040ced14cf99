//! `@shell`, which only the player's own screens can require.

mod editing;
mod inspection;
mod outlines;
mod parts;
mod sprites;

use std::borrow::Cow;

use marquee_state::{Network, Request, Setting, ShellRequest, ShellView};
use marquee_ui::TextCommand;
use marquee_world::{Language, Side};

use crate::raw::{Outcome, Stack};
use crate::runtime::Natives;

/// How many characters on each side of the caret the on-screen keyboard is given.
const SHOWN_CHARACTERS: usize = 24;

pub(crate) const NATIVES: [Natives; 5] = [
    SCREENS,
    editing::NATIVES,
    inspection::NATIVES,
    parts::NATIVES,
    sprites::NATIVES,
];

const SCREENS: Natives = &[
    (c"shell.Close", |stack| ask(stack, ShellRequest::Close)),
    (c"shell.Quit", |stack| ask(stack, ShellRequest::Quit)),
    (c"shell.Type", |stack| {
        ask(
            stack,
            ShellRequest::Text(TextCommand::Type(stack.take::<Cow<str>>(1)?.into())),
        )
    }),
    (c"shell.Erase", |stack| {
        ask(stack, ShellRequest::Text(TextCommand::Erase))
    }),
    (c"shell.MoveCaret", |stack| {
        ask(
            stack,
            ShellRequest::Text(TextCommand::MoveCaret {
                forwards: stack.take(1)?,
            }),
        )
    }),
    (c"shell.Submit", |stack| {
        ask(stack, ShellRequest::Text(TextCommand::Submit))
    }),
    (c"shellView.Showing", |stack| {
        stack.give(view(stack).showing.map(|screen| format!("{screen:?}")))
    }),
    (c"shellView.IsInspecting", |stack| {
        stack.give(view(stack).is_inspecting)
    }),
    (c"shellView.FilesRevision", |stack| {
        stack.give(view(stack).files_revision)
    }),
    (c"shell.StopInspecting", |stack| {
        ask(stack, ShellRequest::StopInspecting)
    }),
    (c"shell.DismissErrors", |stack| {
        ask(stack, ShellRequest::DismissErrors)
    }),
    (c"shellView.Errors", errors),
    (c"shell.Freeze", |stack| {
        ask(stack, ShellRequest::Freeze(stack.take(1)?))
    }),
    (c"shell.Step", |stack| ask(stack, ShellRequest::Step)),
    (c"shellView.IsFrozen", |stack| {
        stack.give(view(stack).is_frozen)
    }),
    (c"shellView.MayPause", |stack| {
        stack.give(view(stack).may_pause)
    }),
    (c"shell.Run", |stack| {
        let side = if stack.take(1)? {
            Side::Server
        } else {
            Side::Client
        };
        ask(
            stack,
            ShellRequest::Run(side, stack.take::<Cow<str>>(2)?.into()),
        )
    }),
    (c"shellView.Title", |stack| stack.give(view(stack).title)),
    (c"shellView.IsPaused", |stack| {
        stack.give(view(stack).is_paused)
    }),
    (c"shellView.Field", field),
    (c"shellView.Notice", notice),
    (c"shellView.MayNetwork", |stack| {
        stack.give(view(stack).network != Network::Disabled)
    }),
    (c"shell.Dismiss", |stack| ask(stack, ShellRequest::Dismiss)),
    (c"shellView.Volume", |stack| stack.give(view(stack).volume)),
    (c"shellView.UIScale", |stack| {
        stack.give(view(stack).ui_scale)
    }),
    (c"shellView.IsFullscreen", |stack| {
        stack.give(view(stack).is_fullscreen)
    }),
    (c"shell.SetVolume", |stack| {
        set(stack, Setting::Volume(stack.take(1)?))
    }),
    (c"shell.SetUIScale", |stack| {
        set(stack, Setting::UIScale(stack.take(1)?))
    }),
    (c"shell.SetFullscreen", |stack| {
        set(stack, Setting::Fullscreen(stack.take(1)?))
    }),
    (c"shell.SetLanguage", |stack| {
        set(
            stack,
            Setting::Language(Language::parse(&stack.take::<Cow<str>>(1)?)?),
        )
    }),
    (c"shellView.Problems", |stack| {
        stack.give_array(view(stack).problems)
    }),
    (c"shellView.Games", |stack| {
        stack.give_array(view(stack).games)
    }),
    (c"shellView.TakesDrops", |stack| {
        stack.give(view(stack).takes_drops)
    }),
    (c"shell.GivePassword", |stack| {
        ask(
            stack,
            ShellRequest::Password(stack.take::<Cow<str>>(1)?.into()),
        )
    }),
    (c"shell.Play", |stack| {
        ask(stack, ShellRequest::Play(stack.take::<Cow<str>>(1)?.into()))
    }),
];

fn view(stack: &Stack) -> ShellView {
    stack.context.shell_view.borrow().clone()
}

fn ask(stack: &Stack, request: ShellRequest) -> Outcome {
    stack.request(Request::Shell(request));
    Ok(0)
}

fn set(stack: &Stack, setting: Setting) -> Outcome {
    ask(stack, ShellRequest::Set(setting))
}

fn errors(stack: &mut Stack) -> Outcome {
    let list = stack.push_table();

    for (index, error) in view(stack).errors.into_iter().enumerate() {
        stack.push(index + 1);
        let table = stack.push_table();

        stack.set_field(table, "Side", error.side.to_string());
        stack.set_field(table, "Message", error.message);
        stack.set_field(table, "Trace", error.trace);
        stack.set(list);
    }
    Ok(1)
}

fn notice(stack: &mut Stack) -> Outcome {
    let Some(notice) = view(stack).notice else {
        return stack.give(None::<bool>);
    };

    let table = stack.push_table();
    stack.set_field(table, "Heading", notice.heading);
    stack.set_field(table, "Text", notice.text);
    stack.set_field(table, "Progress", notice.progress);
    stack.set_field(table, "AsksPassword", notice.asks_password);
    Ok(1)
}

/// The focused text box, for the on-screen keyboard. `Height` is the caret's y in the window, from 0 to
/// 1.
fn field(stack: &mut Stack) -> Outcome {
    let Some(field) = view(stack).field else {
        return Ok(0);
    };
    let window = stack.client("@shell")?.ui.window().size;
    let is_on_line = |character: &char| *character != '\n';

    let before: Vec<_> = field
        .before
        .chars()
        .rev()
        .take_while(is_on_line)
        .take(SHOWN_CHARACTERS)
        .collect();
    let after = field
        .after
        .chars()
        .take_while(is_on_line)
        .take(SHOWN_CHARACTERS);

    let table = stack.push_table();
    stack.set_field(
        table,
        "Before",
        before.into_iter().rev().collect::<String>(),
    );
    stack.set_field(table, "After", after.collect::<String>());
    stack.set_field(table, "IsMultiLine", field.is_multi_line);
    stack.set_field(table, "Height", field.caret.centre().y / window.y);
    Ok(1)
}
