//! `game.Players`.

use marquee_world::UserId;

use crate::api::{Service, declared, function, getter};
use crate::raw::{Outcome, Stack};

#[rustfmt::skip]
pub(super) const SERVICE: Service = Service {
    name: "Players",
    doc: "Who is in the game. A player is an entity.",
    members: &[
        getter("LocalPlayer", local_player, "Entity", "This client's player; nil on the server."),
        declared("All", "() -> { Entity }", "Every player, in the order that they joined."),
        function("Get", get, "(userId: number) -> Entity?", "The player with this user ID, or nil."),
        declared("PlayerAdded", "Signal<(Entity)>", "Fires when a player has joined."),
        declared("PlayerRemoving", "Signal<(Entity)>", "Fires when a player is leaving."),
    ],
    luau: Some(include_str!("players.luau")),
    ..Service::EMPTY
};

fn local_player(stack: &mut Stack) -> Outcome {
    stack.give(stack.game().world.local_player())
}

fn get(stack: &mut Stack) -> Outcome {
    let id: f64 = stack.take(1)?;
    let user = Some(UserId(id as u64)).filter(|user| user.0 as f64 == id);
    stack.give(user.and_then(|user| stack.game().world.player(user)))
}
