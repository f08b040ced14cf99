//! `game.Tags`.

use std::borrow::Cow;

use crate::api::{Service, function};
use crate::raw::{Outcome, Stack};

#[rustfmt::skip]
pub(super) const SERVICE: Service = Service {
    name: "Tags",
    doc: "Names for groups of entities.",
    members: &[
        function("Add", add, "(entity: Entity, tag: string) -> ()", "Gives an entity a tag."),
        function("Remove", remove, "(entity: Entity, tag: string) -> ()", "Takes a tag off an entity."),
        function("Has", has, "(entity: Entity, tag: string) -> boolean", "Whether an entity has a tag."),
        function("Find", find, "(tag: string) -> { Entity }",
            "The entities that have a tag, oldest first."),
    ],
    ..Service::EMPTY
};

fn add(stack: &mut Stack) -> Outcome {
    set(stack, true)
}

fn remove(stack: &mut Stack) -> Outcome {
    set(stack, false)
}

fn has(stack: &mut Stack) -> Outcome {
    let (entity, tag) = (stack.take_live(1)?, stack.take::<Cow<str>>(2)?);
    stack.give(stack.game().world.has_tag(entity, &tag))
}

fn find(stack: &mut Stack) -> Outcome {
    let (tag, state) = (stack.take::<Cow<str>>(1)?.into_owned(), stack.game());
    stack.give_array(state.world.tagged(&tag))
}

fn set(stack: &Stack, is_tagged: bool) -> Outcome {
    let (entity, tag) = (stack.take_live(1)?, stack.take::<Cow<str>>(2)?);

    stack.game_mut().world.set_tag(entity, &tag, is_tagged)?;
    Ok(0)
}
