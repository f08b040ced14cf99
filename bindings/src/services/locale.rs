//! `game.Locale`.

use std::borrow::Cow;

use marquee_world::Language;

use crate::entity::fire_events;
use crate::runtime::Natives;

pub(super) const NATIVES: Natives = &[
    (c"Locale.Get", |stack| {
        stack.give(stack.game().world.language().as_str())
    }),
    (c"Locale.Set", |stack| {
        let language = Language::parse(&stack.take::<Cow<str>>(1)?)?;

        stack.game_mut().set_language(language);
        fire_events(stack);
        Ok(0)
    }),
    (c"Locale.List", |stack| {
        let table = stack.game().world.translations().clone();
        stack.give_array(table.languages.iter().map(Language::as_str))
    }),
    (c"Locale.Translate", |stack| {
        let (key, state) = (stack.take::<Cow<str>>(1)?, stack.game());
        stack.give(state.world.translate(&key).map_or(&*key, |text| text))
    }),
    // As a label counts them, which shows bytes that are not UTF-8 as U+FFFD.
    (c"countCharacters", |stack| {
        stack.give(stack.take::<Cow<str>>(1)?.chars().count())
    }),
];
