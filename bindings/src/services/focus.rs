//! `game.Focus`, and entities' methods for it.

use marquee_world::Entity;

use crate::entity::fire_events;
use crate::raw::{Arg, Handle, Outcome, Stack};
use crate::runtime::Natives;

pub(super) const NATIVES: Natives = &[
    (c"focused", |stack| stack.give(current(stack)?)),
    (c"Focus.Current", |stack| {
        if stack.arg(1) != Arg::Nil && stack.userdata::<Handle>(1).is_none() {
            marquee_world::bail!(
                "Focus.Current takes a node or nil, got {}",
                stack.type_name(1)
            );
        }
        request(stack, stack.take_optional_live(1)?)
    }),
    (c"Entity:CaptureFocus", |stack| {
        request(stack, Some(stack.take_live(1)?))
    }),
    (c"Entity:ReleaseFocus", |stack| {
        if Some(stack.take_live(1)?) == current(stack)? {
            request(stack, None)?;
        }
        Ok(0)
    }),
];

pub(super) fn current(stack: &Stack) -> Result<Option<Entity>, marquee_world::GameError> {
    let mut client = stack.client("Focus")?;
    let (ui, world) = client.ui_and_world();
    let focused = ui.focused(world);

    client.follow_modal();
    Ok(focused)
}

/// Gives whether the node could take it.
fn request(stack: &mut Stack, entity: Option<Entity>) -> Outcome {
    let mut client = stack.client("Focus")?;
    let (ui, world) = client.ui_and_world();
    let is_granted = ui.request_focus(world, entity);
    client.follow_modal();
    drop(client);

    fire_events(stack);
    stack.give(is_granted)
}
