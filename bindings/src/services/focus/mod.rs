//! `game.Focus`, and entities' methods for it.

use marquee_world::Entity;

use crate::api::{Service, function, property, signal};
use crate::entity::fire_events;
use crate::raw::{Arg, Handle, Outcome, Stack};

#[rustfmt::skip]
pub(super) const SERVICE: Service = Service {
    name: "Focus",
    doc: "Which node has the keys and the pad, for client scripts.",
    is_client_only: true,
    members: &[
        property("Current", get_current, set_current, "Entity?", "Reads and sets the node that has focus."),
        signal("Changed", "Signal<(Entity?, Entity?)>",
            "Fires with the node that has gained focus, and the one that lost it."),
    ],
    entity_methods: &[
        function("CaptureFocus", capture_focus, "(self: Entity) -> boolean",
            "Takes focus, and returns whether the node could."),
        function("ReleaseFocus", release_focus, "(self: Entity) -> ()",
            "Gives up focus, if the node has it."),
    ],
    ..Service::EMPTY
};

fn set_current(stack: &mut Stack) -> Outcome {
    if stack.arg(1) != Arg::Nil && stack.userdata::<Handle>(1).is_none() {
        marquee_world::bail!(
            "Focus.Current takes a node or nil, got {}",
            stack.type_name(1)
        );
    }
    request(stack, stack.take_optional_live(1)?)
}

fn capture_focus(stack: &mut Stack) -> Outcome {
    request(stack, Some(stack.take_live(1)?))
}

fn release_focus(stack: &mut Stack) -> Outcome {
    if Some(stack.take_live(1)?) == current(stack)? {
        request(stack, None)?;
    }
    Ok(0)
}

pub(super) fn current(stack: &Stack) -> Result<Option<Entity>, marquee_world::GameError> {
    let mut client = stack.client("Focus")?;
    let (ui, world) = client.ui_and_world();
    let focused = ui.focused(world);

    client.follow_focus();
    Ok(focused)
}

/// Sets or clears focus, and returns to the script whether that was allowed.
fn request(stack: &mut Stack, entity: Option<Entity>) -> Outcome {
    let mut client = stack.client("Focus")?;
    let (ui, world) = client.ui_and_world();
    let is_granted = ui.request_focus(world, entity);
    client.follow_focus();
    drop(client);

    fire_events(stack);
    stack.give(is_granted)
}

fn get_current(stack: &mut Stack) -> Outcome {
    stack.give(current(stack)?)
}
