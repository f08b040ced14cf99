//! `game.Scenes`.

use std::borrow::Cow;

use marquee_state::{Network, Request};
use marquee_world::bail;

use crate::runtime::Natives;

pub(super) const NATIVES: Natives = &[(c"Scenes.Open", |stack| {
    let (name, state) = (stack.take::<Cow<str>>(1)?, &mut *stack.game_mut());
    if state.network == Network::Joined {
        bail!("a client that has joined cannot open a scene; ask the server through an EventTable");
    }

    let name = state.library.scene(&name)?.0.to_owned();
    state.requests.push(Request::OpenScene(name));
    Ok(0)
})];
