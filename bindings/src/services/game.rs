//! `game` itself, and the services too small for a file: `Players` and `Profiler`.

use marquee_state::{Profile, Request};
use marquee_world::UserId;

use crate::raw::{Outcome, Stack};
use crate::runtime::Natives;

pub(super) const NATIVES: Natives = &[
    (c"fixtures", |stack| {
        let state = stack.game();
        let fixtures = state.world.fixtures();

        fixtures.iter().for_each(|&fixture| stack.push(fixture));
        Ok(fixtures.len())
    }),
    (c"time", |stack| stack.give(stack.game().time.0)),
    (c"serverTime", |stack| {
        stack.give(stack.game().server_time.0)
    }),
    (c"game.Quit", |stack| {
        stack.request(Request::Quit);
        Ok(0)
    }),
    (c"localPlayer", |stack| {
        stack.give(stack.game().world.local_player())
    }),
    (c"Players.Get", |stack| {
        let id: f64 = stack.take(1)?;
        let user = Some(UserId(id as u64)).filter(|user| user.0 as f64 == id);
        stack.give(user.and_then(|user| stack.game().world.player(user)))
    }),
    (c"Profiler.Frame", |stack| {
        let profile = stack.game().profile;
        give_profile(stack, profile)
    }),
];

pub(super) fn give_profile(stack: &mut Stack, profile: Profile) -> Outcome {
    let (passes, table) = (profile.passes, stack.push_table());

    for (name, time) in [
        ("ScriptMs", profile.script),
        ("RebuildMs", passes.rebuild),
        ("LayoutMs", passes.layout),
        ("HitMs", passes.hit),
        ("BatchMs", passes.batch),
    ] {
        stack.set_field(table, name, time.as_secs_f64() * 1000.0);
    }

    for (name, count) in [
        ("NodesRebuilt", passes.nodes_rebuilt as usize),
        ("NodesLaidOut", passes.nodes_laid_out as usize),
        ("NodesPainted", passes.nodes_painted as usize),
        ("DrawCalls", profile.draw_calls),
        ("BytesReceived", profile.bytes_received),
    ] {
        stack.set_field(table, name, count);
    }

    Ok(1)
}
