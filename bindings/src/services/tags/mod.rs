//! `game.Tags`.

use std::borrow::Cow;

use crate::api::{Service, declared, function};
use crate::entity::fire_events;
use crate::raw::{Outcome, Stack};
use crate::runtime::Natives;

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
        function("Get", get, "(entity: Entity) -> { string }", "An entity's tags, sorted."),
        declared("GetInstanceAddedSignal", "(tag: string) -> Signal<(Entity)>",
            "A signal that fires with each entity that gains a tag."),
        declared("GetInstanceRemovedSignal", "(tag: string) -> Signal<(Entity)>",
            "A signal that fires with each entity that loses a tag, or is about to be destroyed with it."),
    ],
    natives: &[NATIVES],
    luau: Some(include_str!("tags.luau")),
    ..Service::EMPTY
};

const NATIVES: Natives = &[(c"watchTag", |stack| {
    stack
        .game_mut()
        .world
        .watch_tag(&stack.take::<Cow<str>>(1)?, stack.take(2)?);
    Ok(0)
})];

fn get(stack: &mut Stack) -> Outcome {
    let (entity, state) = (stack.take_live(1)?, stack.game());
    let mut tags: Vec<&str> = state.world.tags(entity).map(|tag| &**tag).collect();

    tags.sort_unstable();
    stack.give_array(tags)
}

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

fn set(stack: &mut Stack, is_tagged: bool) -> Outcome {
    let (entity, tag) = (stack.take_live(1)?, stack.take::<Cow<str>>(2)?);

    stack.game_mut().world.set_tag(entity, &tag, is_tagged)?;
    fire_events(stack);
    Ok(0)
}
