//! `game.Scenes`.

use std::borrow::Cow;

use marquee_state::{Network, Request};
use marquee_world::bail;

use crate::api::{Service, function};
use crate::raw::{Outcome, Stack};

#[rustfmt::skip]
pub(super) const SERVICE: Service = Service {
    name: "Scenes",
    doc: "The files under scenes/.",
    members: &[
        function("Open", open, "(name: string) -> ()", "Swaps the scene for everyone, at the next tick."),
    ],
    ..Service::EMPTY
};

fn open(stack: &mut Stack) -> Outcome {
    let (name, state) = (stack.take::<Cow<str>>(1)?, &mut *stack.game_mut());
    if state.network == Network::Joined {
        bail!("a client that has joined cannot open a scene; ask the server through an EventTable");
    }

    let name = state.library.scene(&name)?.0.to_owned();
    state.requests.push(Request::OpenScene(name));
    Ok(0)
}
