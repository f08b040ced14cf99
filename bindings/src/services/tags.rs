//! `game.Tags`.

use std::borrow::Cow;

use crate::raw::{Outcome, Stack};
use crate::runtime::Natives;

pub(super) const NATIVES: Natives = &[
    (c"Tags.Add", |stack| set(stack, true)),
    (c"Tags.Remove", |stack| set(stack, false)),
    (c"Tags.Has", |stack| {
        let (entity, tag) = (stack.take_live(1)?, stack.take::<Cow<str>>(2)?);
        stack.give(stack.game().world.has_tag(entity, &tag))
    }),
    (c"Tags.Find", |stack| {
        let (tag, state) = (stack.take::<Cow<str>>(1)?.into_owned(), stack.game());
        stack.give_array(state.world.tagged(&tag))
    }),
];

fn set(stack: &Stack, is_tagged: bool) -> Outcome {
    let (entity, tag) = (stack.take_live(1)?, stack.take::<Cow<str>>(2)?);

    stack.game_mut().world.set_tag(entity, &tag, is_tagged)?;
    Ok(0)
}
