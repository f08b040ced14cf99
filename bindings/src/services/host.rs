//! `@host`, which only the player's own screens can require.

use std::borrow::Cow;

use marquee_ui::{TextCommand, TextField};
use marquee_world::{Language, Refusal, refuse};

use crate::raw::{Outcome, Stack};
use crate::runtime::Natives;

/// How much of a text box's line the keyboard is given, on each side of the caret.
const SHOWN_CHARACTERS: usize = 24;

/// One of the player's own screens, which has all input while it shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Screen {
    Menu,
    Keyboard,
    Welcome,
    /// Nothing but a notice.
    Notice,
    Editor,
}

/// A card over whatever else is showing.
#[derive(Clone, Debug, PartialEq)]
pub struct Notice {
    pub heading: String,
    pub text: String,
    /// From 0 to 1, for a join that is under way.
    pub progress: Option<f32>,
}

/// What the player's own screens are told of the game.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct HostView {
    pub showing: Option<Screen>,
    pub is_inspecting: bool,
    /// It differs once any of the game's files has changed.
    pub files_revision: usize,
    /// What is wrong with the game's files, shown over whatever else there is.
    pub problems: Vec<String>,
    /// The games that the welcome screen offers.
    pub games: Vec<String>,
    pub title: String,
    pub is_paused: bool,
    pub field: Option<TextField>,
    pub notice: Option<Notice>,
    pub network: crate::Network,
    pub volume: f32,
    pub ui_scale: f32,
    pub is_fullscreen: bool,
    /// The screens' own world follows it, and a change of it is news to them.
    pub language: Language,
}

/// What the core menu can change.
#[derive(Clone, Debug, PartialEq)]
pub enum Setting {
    Volume(f32),
    UIScale(f32),
    Language(Language),
    Fullscreen(bool),
}

/// What they ask for.
#[derive(Clone, Debug, PartialEq)]
pub enum HostRequest {
    Set(Setting),
    Close,
    Dismiss,
    StopInspecting,
    Quit,
    Text(TextCommand),
    Play(String),
}

pub(super) const NATIVES: Natives = &[
    (c"host.Close", |stack| ask(stack, HostRequest::Close)),
    (c"host.Quit", |stack| ask(stack, HostRequest::Quit)),
    (c"host.Type", |stack| {
        ask(
            stack,
            HostRequest::Text(TextCommand::Type(stack.take::<Cow<str>>(1)?.into())),
        )
    }),
    (c"host.Erase", |stack| {
        ask(stack, HostRequest::Text(TextCommand::Erase))
    }),
    (c"host.MoveCaret", |stack| {
        ask(
            stack,
            HostRequest::Text(TextCommand::MoveCaret {
                forwards: stack.take(1)?,
            }),
        )
    }),
    (c"host.Submit", |stack| {
        ask(stack, HostRequest::Text(TextCommand::Submit))
    }),
    (c"hostView.Showing", |stack| {
        stack.give(view(stack)?.showing.map(|screen| format!("{screen:?}")))
    }),
    (c"hostView.IsInspecting", |stack| {
        stack.give(view(stack)?.is_inspecting)
    }),
    (c"hostView.FilesRevision", |stack| {
        stack.give(view(stack)?.files_revision)
    }),
    (c"host.StopInspecting", |stack| {
        ask(stack, HostRequest::StopInspecting)
    }),
    (c"hostView.Title", |stack| stack.give(view(stack)?.title)),
    (c"hostView.IsPaused", |stack| {
        stack.give(view(stack)?.is_paused)
    }),
    (c"hostView.Field", field),
    (c"hostView.Notice", notice),
    (c"hostView.MayNetwork", |stack| {
        stack.give(view(stack)?.network != crate::Network::Barred)
    }),
    (c"host.Dismiss", |stack| ask(stack, HostRequest::Dismiss)),
    (c"hostView.Volume", |stack| stack.give(view(stack)?.volume)),
    (c"hostView.UIScale", |stack| {
        stack.give(view(stack)?.ui_scale)
    }),
    (c"hostView.IsFullscreen", |stack| {
        stack.give(view(stack)?.is_fullscreen)
    }),
    (c"host.SetVolume", |stack| {
        set(stack, Setting::Volume(stack.take(1)?))
    }),
    (c"host.SetUIScale", |stack| {
        set(stack, Setting::UIScale(stack.take(1)?))
    }),
    (c"host.SetFullscreen", |stack| {
        set(stack, Setting::Fullscreen(stack.take(1)?))
    }),
    (c"host.SetLanguage", |stack| {
        set(
            stack,
            Setting::Language(Language::parse(&stack.take::<Cow<str>>(1)?)?),
        )
    }),
    (c"hostView.Problems", |stack| {
        stack.give_array(view(stack)?.problems)
    }),
    (c"hostView.Games", |stack| {
        stack.give_array(view(stack)?.games)
    }),
    (c"host.Play", |stack| {
        ask(stack, HostRequest::Play(stack.take::<Cow<str>>(1)?.into()))
    }),
];

fn view(stack: &Stack) -> Result<HostView, Refusal> {
    match &stack.host.state.borrow().host_view {
        Some(view) => Ok(view.clone()),
        None => refuse!("@host is only for the player's own screens"),
    }
}

fn ask(stack: &Stack, request: HostRequest) -> Outcome {
    stack.host.state.borrow_mut().host_requests.push(request);
    Ok(0)
}

fn set(stack: &Stack, setting: Setting) -> Outcome {
    ask(stack, HostRequest::Set(setting))
}

fn notice(stack: &mut Stack) -> Outcome {
    let Some(notice) = view(stack)?.notice else {
        return stack.give(None::<bool>);
    };

    let table = stack.push_table();
    stack.set_field(table, "Heading", notice.heading);
    stack.set_field(table, "Text", notice.text);
    stack.set_field(table, "Progress", notice.progress);
    Ok(1)
}

/// `Height` is how far down the window the caret is, from 0 to 1.
fn field(stack: &mut Stack) -> Outcome {
    let Some(field) = view(stack)?.field else {
        return Ok(0);
    };
    let window = stack
        .host
        .state
        .borrow_mut()
        .ui_and_world("@host")?
        .0
        .window()
        .size;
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
