//! `game.Locale`.

use std::borrow::Cow;
use std::collections::HashMap;

use marquee_world::{GameError, Language};

use crate::api::{Service, declared, function, signal};
use crate::entity::fire_events;
use crate::raw::{Arg, Outcome, Stack};
use crate::runtime::Natives;

#[rustfmt::skip]
pub(super) const SERVICE: Service = Service {
    name: "Locale",
    doc: "The texts of locales.csv.",
    members: &[
        function("Get", get, "() -> string", "This side's language tag."),
        function("Set", set, "(tag: string) -> ()", "Switches this side's language at once."),
        function("List", list, "() -> { string }", "The languages of locales.csv."),
        signal("Changed", "Signal<(string)>", "Fires when the language or locales.csv changes."),
        function("Translate", translate, "(key: string, values: { [any]: any }?) -> string",
            "The key's text, with its plurals chosen and each {name} filled in."),
        declared("TranslateSpans", "(key: string, values: { [any]: any }?, colors: { [string]: any }?) -> (string, { any })",
            "The key's text with each {name} filled in, and spans that give each name its colour, or its table of span fields."),
    ],
    natives: &[NATIVES],
    luau: Some(include_str!("locale.luau")),
    ..Service::EMPTY
};

const NATIVES: Natives = &[(c"countCharacters", |stack| {
    stack.give(stack.take::<Cow<str>>(1)?.chars().count())
})];

fn get(stack: &mut Stack) -> Outcome {
    stack.give(stack.game().world.language().as_str())
}

fn set(stack: &mut Stack) -> Outcome {
    let language = Language::parse(&stack.take::<Cow<str>>(1)?)?;

    stack.game_mut().set_language(language);
    fire_events(stack);
    Ok(0)
}

fn list(stack: &mut Stack) -> Outcome {
    let table = stack.game().world.translations().clone();
    stack.give_array(table.languages.iter().map(Language::as_str))
}

/// `(key, values as strings by name)`: the key's text with its choices made. The Luau fills in its names.
fn translate(stack: &mut Stack) -> Outcome {
    let (key, mut values) = (stack.take::<Cow<str>>(1)?.into_owned(), HashMap::new());

    if stack.arg(2) != Arg::Table {
        let state = stack.game();
        return stack.give(state.world.translate(&key).map_or(&*key, |text| text));
    }
    stack.for_each_pair::<GameError>(2, |stack, name| {
        values.insert(
            stack.key_name(name),
            stack.take::<Cow<str>>(name + 1)?.into_owned(),
        );
        Ok(())
    })?;

    let text = stack
        .game()
        .world
        .translate_choosing(&key, &|name| values.get(name).cloned())?;
    stack.give(text)
}
