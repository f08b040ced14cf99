//! `game.Prefabs`.

use std::borrow::Cow;

use marquee_world::Prefab;

use crate::api::{Service, function};
use crate::entity::instantiate;
use crate::raw::{Outcome, Stack};

#[rustfmt::skip]
pub(super) const SERVICE: Service = Service {
    name: "Prefabs",
    doc: "The built-in prefabs, and the game's own.",
    members: &[
        function("Spawn", spawn, "(name: string) -> Entity",
            "Makes an entity from a prefab, with no parent."),
        function("BuiltIn", built_in, "() -> { string }", "The names of the built-in prefabs."),
        function("Exists", exists, "(name: string) -> boolean",
            "Whether the engine or the game has a prefab of this name."),
    ],
    ..Service::EMPTY
};

fn spawn(stack: &mut Stack) -> Outcome {
    stack.take::<Cow<str>>(1)?;
    instantiate(stack)
}

fn built_in(stack: &mut Stack) -> Outcome {
    stack.give_array(Prefab::BUILT_IN.iter().map(|prefab| prefab.name()))
}

fn exists(stack: &mut Stack) -> Outcome {
    let name: Cow<str> = stack.take(1)?;
    stack.give(Prefab::built_in(&name).is_some() || stack.game().library.prefab(&name).is_ok())
}
