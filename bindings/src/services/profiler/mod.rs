//! `game.Profiler`.

use marquee_state::Profile;
use marquee_world::Traffic;

use crate::api::{Service, function};
use crate::raw::{Outcome, Stack};

#[rustfmt::skip]
pub(super) const SERVICE: Service = Service {
    name: "Profiler",
    doc: "What a frame costs.",
    members: &[
        function("Frame", frame, "() -> { [string]: number }", "The times and counts of the last frame."),
    ],
    ..Service::EMPTY
};

fn frame(stack: &mut Stack) -> Outcome {
    let profile = stack.game().profile;
    give_profile(stack, profile)
}

pub(crate) fn set_traffic(stack: &mut Stack, table: usize, traffic: Traffic) {
    stack.set_field(table, "Ping", traffic.ping);
    stack.set_field(table, "Loss", traffic.loss);
    stack.set_field(table, "BytesIn", traffic.bytes_in.round());
    stack.set_field(table, "BytesOut", traffic.bytes_out.round());
}

pub(crate) fn give_profile(stack: &mut Stack, profile: Profile) -> Outcome {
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
