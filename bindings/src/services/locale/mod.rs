//! `game.Locale`.

use std::borrow::Cow;

use marquee_world::Language;

use crate::api::{Service, declared, function, signal};
use crate::entity::fire_events;
use crate::raw::{Outcome, Stack};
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
            "The key's text, with each {name} filled in."),
        declared("TranslateSpans", "(key: string, values: { [any]: any }?, colors: { [string]: any }?) -> (string, { any })",
            "The key's text with each {name} filled in, and spans that colour the names."),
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

fn translate(stack: &mut Stack) -> Outcome {
    let (key, state) = (stack.take::<Cow<str>>(1)?, stack.game());
    stack.give(state.world.translate(&key).map_or(&*key, |text| text))
}
