//! `game.Players`.

use std::borrow::Cow;

use marquee_world::{GameError, Seconds, UserId};

use crate::api::{Service, declared, function, getter, signal};
use crate::entity::user_of;
use crate::raw::{Arg, Handle, Outcome, Stack};

#[rustfmt::skip]
pub(super) const SERVICE: Service = Service {
    name: "Players",
    doc: "Who is in the game. A player is an entity.",
    members: &[
        getter("LocalPlayer", local_player, "Entity", "This client's player; nil on the server."),
        declared("All", "() -> { Entity }", "Every player, in the order that they joined."),
        function("Get", get, "(userId: number) -> Entity?", "The player with this user ID, or nil."),
        function("Ban", ban, "(userId: number, reason: string?, seconds: number?) -> ()",
            "Removes a player, and refuses them for that long or else for ever, across restarts. Server only."),
        function("Unban", unban, "(userId: number) -> ()", "Lifts a ban. Server only."),
        function("FromCharacter", from_character, "(character: Entity) -> Entity?", "The player whose character that is, or nil."),
        signal("CharacterAdded", "Signal<(Entity, Entity)>", "Fires with a player and their new character."),
        signal("CharacterDied", "Signal<(Entity, Entity, Entity?)>", "Fires with a player, their character that has died, and its Attacker."),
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

fn from_character(stack: &mut Stack) -> Outcome {
    stack.give(
        stack
            .game()
            .world
            .player_of(stack.take::<&Handle>(1)?.entity),
    )
}

fn ban(stack: &mut Stack) -> Outcome {
    let user = take_user(stack)?;
    let reason = stack
        .take_optional::<Cow<str>>(2)?
        .unwrap_or("no reason was given".into());
    let length = match stack.arg(3) {
        Arg::Nil => f64::INFINITY,
        Arg::Number(seconds) if seconds > 0.0 => seconds,
        _ => return Err(stack.wrong_argument(3, "a number of seconds above 0")),
    };

    let outcome = stack.context.state.server("Players.Ban")?.ban(
        user,
        &format!("{reason:.900}"),
        Seconds(length),
    );
    outcome
        .map(|()| 0)
        .map_err(|error| GameError(error.to_string().into()))
}

fn unban(stack: &mut Stack) -> Outcome {
    let user = take_user(stack)?;
    let outcome = stack
        .context
        .state
        .server("Players.Unban")?
        .bans
        .remove(user);

    outcome
        .map(|()| 0)
        .map_err(|error| GameError(error.to_string().into()))
}

/// A user ID, or a player.
fn take_user(stack: &Stack) -> Result<UserId, GameError> {
    let user = match stack.arg(1) {
        Arg::Number(id) if id as u64 as f64 == id => Some(UserId(id as u64)),
        _ => stack
            .userdata::<Handle>(1)
            .and_then(|player| user_of(&stack.game().world, player)),
    };
    user.ok_or_else(|| stack.wrong_argument(1, "a UserId"))
}
