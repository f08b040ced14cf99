//! `game` itself.

use marquee_state::Request;
use marquee_world::bail;

use crate::api::{Service, declared, function, getter, property};
use crate::raw::{Arg, Outcome, Stack};
use crate::runtime::Natives;

#[rustfmt::skip]
pub(super) const SERVICE: Service = Service {
    name: "game",
    doc: "The running game. Each service is also a member of it.",
    members: &[
        declared("IsServer", "boolean", "Whether this script runs on the server."),
        declared("IsClient", "boolean", "Whether this script runs on a client."),
        getter("Platform", |stack| stack.give(PLATFORM), "string",
            "The system that this side runs on: \"Linux\", \"Windows\", \"macOS\" or \"Web\"."),
        getter("Time", time, "number", "Seconds of game time on this side."),
        getter("RealTime", real_time, "number", "Seconds that this side has run for, whatever TimeScale has been."),
        property("TimeScale", time_scale, set_time_scale, "number",
            "How fast game time passes, from 0 to 100. The server's applies to every side, and a client's multiplies it there."),
        declared("GetService", "(self: any, name: string) -> any", "The service of that name, as in Roblox."),
        getter("ServerTime", server_time, "number",
            "The server's game time, as far as this side knows it."),
        declared("Overlay", "Entity", "A container with no rectangle, for more UI roots."),
        declared("Closing", "Signal<()>", "Fires when the game is about to end."),
        function("Quit", quit, "() -> ()", "Ends the game."),
        declared("World", "Entity", "Holds the 3D world."),
        declared("World2D", "Entity", "Holds the 2D world."),
    ],
    natives: &[NATIVES],
    ..Service::EMPTY
};

const PLATFORM: &str = cfg_select! {
    windows => "Windows",
    target_os = "macos" => "macOS",
    target_family = "wasm" => "Web",
    _ => "Linux",
};

const NATIVES: Natives = &[
    (c"time", time),
    (c"realTime", real_time),
    (c"fixtures", |stack| {
        let state = stack.game();
        let fixtures = state.world.fixtures();

        fixtures.iter().for_each(|&fixture| stack.push(fixture));
        Ok(fixtures.len())
    }),
];

fn time(stack: &mut Stack) -> Outcome {
    stack.give(stack.game().time.game.0)
}

fn real_time(stack: &mut Stack) -> Outcome {
    stack.give(stack.game().time.real.0)
}

fn time_scale(stack: &mut Stack) -> Outcome {
    stack.give(stack.game().time.scale)
}

fn set_time_scale(stack: &mut Stack) -> Outcome {
    let scale = match stack.arg(1) {
        Arg::Nil => 1.0,
        Arg::Number(scale) => scale,
        _ => bail!("TimeScale expects number, got {}", stack.type_name(1)),
    };

    stack.game_mut().set_time_scale(scale).map(|()| 0)
}

fn server_time(stack: &mut Stack) -> Outcome {
    stack.give(stack.game_mut().read_server_time().0)
}

fn quit(stack: &mut Stack) -> Outcome {
    stack.request(Request::Quit);
    Ok(0)
}
