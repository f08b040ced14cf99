//! `game.RunService`, for libraries that were written for Roblox.

use marquee_world::Side;

use crate::api::{Service, function, signal};

#[rustfmt::skip]
pub(super) const SERVICE: Service = Service {
    name: "RunService",
    doc: "Each tick or frame as a signal, under Roblox's names.",
    members: &[
        signal("RenderStepped", "Signal<(number)>", "Fires with `dt` on each frame of a client, before any `Update`."),
        signal("Stepped", "Signal<(number, number)>", "Fires with `game.Time` and `dt` on each tick or frame, before any `Update`."),
        signal("Heartbeat", "Signal<(number)>", "Fires with `dt` on each tick or frame, after every `Update`."),
        function("IsServer", |stack| stack.give(stack.context.side == Side::Server), "(self: any) -> boolean",
            "Whether this script runs on the server."),
        function("IsClient", |stack| stack.give(stack.context.side == Side::Client), "(self: any) -> boolean",
            "Whether this script runs on a client."),
        function("IsRunning", |stack| stack.give(true), "(self: any) -> boolean", "Always true."),
        function("IsStudio", |stack| stack.give(false), "(self: any) -> boolean", "Always false."),
    ],
    ..Service::EMPTY
};
