//! `game.Session`. The host carries out its requests between frames.

use std::borrow::Cow;

use marquee_state::{HostRequest, Network, Request};
use marquee_world::{GameError, bail};

use crate::api::{Service, declared, function, getter};
use crate::raw::{Outcome, Stack};
use crate::runtime::Natives;

#[rustfmt::skip]
pub(super) const SERVICE: Service = Service {
    name: "Session",
    doc: "Hosting and joining games.",
    members: &[
        function("Host", listen, "(port: number?) -> number",
            "Opens a UDP port, 7777 by default or any free one for 0, and returns it."),
        function("Join", join, "(address: string) -> ()",
            "Swaps this game for a server's, once that has been downloaded."),
        function("Leave", leave, "() -> ()", "Gives up a join, leaves a server or stops hosting."),
        function("Stats", stats, "() -> { Ping: number, Loss: number, BytesIn: number, BytesOut: number }",
            "The round trip in seconds, the share of packets lost, and bytes a second. On a server, the means and sums of its clients'."),
        declared("Disconnected", "Signal<(string)>",
            "Fires with the reason when a server is lost, or could not be joined."),
        getter("LastDisconnection", last_disconnection, "string?",
            "Why this client last left a server, once its own game has started again."),
        getter("Port", port, "number?", "The port that this game is hosted on, or nil."),
        getter("IsJoined", is_joined, "boolean", "Whether this client has joined another's game."),
    ],
    natives: &[NATIVES],
    luau: Some(include_str!("session.luau")),
    ..Service::EMPTY
};

const NATIVES: Natives = &[(c"hearDisconnection", |stack| {
    stack.context.has_disconnect_listener.set(stack.take(1)?);
    Ok(0)
})];

pub(super) fn take_address(stack: &Stack, index: usize) -> Result<String, GameError> {
    match stack.take::<Cow<str>>(index)?.trim() {
        address if marquee_world::is_address(address) => Ok(address.to_owned()),
        _ => bail!(
            "an address is a name or an IP address and perhaps a port, such as 192.168.1.5:7777"
        ),
    }
}

fn join(stack: &mut Stack) -> Outcome {
    let address = take_address(stack, 1)?;
    check_allowed(stack, "Join")?;
    ask(stack, HostRequest::Join(address))
}

fn leave(stack: &mut Stack) -> Outcome {
    ask(stack, HostRequest::Leave)
}

fn last_disconnection(stack: &mut Stack) -> Outcome {
    stack.give(stack.game().last_disconnection.as_deref())
}

fn port(stack: &mut Stack) -> Outcome {
    stack.give(network(stack).port().map(f64::from))
}

fn is_joined(stack: &mut Stack) -> Outcome {
    stack.give(network(stack) == Network::Joined)
}

/// `Session.Host`. Opens the port here, so that the script gets its number, or the error, at once.
fn listen(stack: &mut Stack) -> Outcome {
    let port = stack
        .take_optional::<u32>(1)?
        .map(u16::try_from)
        .transpose();
    let port = port.map_err(|_| stack.wrong_argument(1, "a port number, from 0 to 65535"))?;
    if let Some(open) = network(stack).port() {
        return stack.give(f64::from(open));
    }
    check_allowed(stack, "Host")?;

    let (socket, port) =
        (stack.context.host.open_port)(port).map_err(|cause| GameError(cause.into()))?;

    stack.game_mut().network = Network::Listening(port);
    ask(stack, HostRequest::Listen(socket))?;
    stack.give(f64::from(port))
}

fn network(stack: &Stack) -> Network {
    stack.game().network
}

fn check_allowed(stack: &Stack, call: &str) -> Result<(), GameError> {
    match network(stack) {
        Network::Solo | Network::Listening(_) => Ok(()),
        Network::Disabled => bail!(
            "Session.{call} uses no network in a test or a screenshot; test.join() adds a client"
        ),
        Network::Dedicated(_) => bail!("Session.{call} is not for a dedicated server"),
        Network::Joined => bail!(
            "Session.{call} is for a game that was started from local files, and this one has joined a server"
        ),
    }
}

/// Queues a request for the host. Only a frame's last session request takes effect.
fn ask(stack: &Stack, request: HostRequest) -> Outcome {
    stack.request(Request::Host(request));
    Ok(0)
}

fn stats(stack: &mut Stack) -> Outcome {
    let (traffic, table) = (stack.game().profile.traffic, stack.push_table());

    super::profiler::set_traffic(stack, table, traffic);
    Ok(1)
}
