//! `game.Session`. Whoever runs the session does what is asked, between frames.

use std::borrow::Cow;
use std::net::{Ipv4Addr, UdpSocket};

use marquee_transport::DEFAULT_PORT;
use marquee_world::{GameError, bail};

use crate::raw::{Outcome, Stack};
use crate::runtime::Natives;

/// How a game stands towards others.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Network {
    /// In a test or a screenshot.
    #[default]
    Barred,
    Solo,
    Listening(u16),
    Dedicated(u16),
    /// Its files are a server's, and not to be trusted.
    Joined,
}

#[derive(Debug)]
pub enum SessionRequest {
    Listen(UdpSocket),
    Join(String),
    Leave,
}

impl Network {
    pub fn port(self) -> Option<u16> {
        match self {
            Self::Listening(port) | Self::Dedicated(port) => Some(port),
            _ => None,
        }
    }
}

pub(super) const NATIVES: Natives = &[
    (c"Session.Host", listen),
    (c"Session.Join", |stack| {
        let address = stack.take::<Cow<str>>(1)?.trim().to_owned();
        if address.is_empty()
            || address.len() > 260
            || address.contains(|c: char| c.is_whitespace() || c.is_control())
        {
            bail!(
                "an address is a name or an IP address and perhaps a port, such as 192.168.1.5:7777"
            );
        }

        check_allowed(stack, "Join")?;
        ask(stack, SessionRequest::Join(address))
    }),
    (c"Session.Leave", |stack| ask(stack, SessionRequest::Leave)),
    (c"session.Port", |stack| {
        stack.give(network(stack).port().map(f64::from))
    }),
    (c"session.IsJoined", |stack| {
        stack.give(network(stack) == Network::Joined)
    }),
    (c"session.LastDisconnection", |stack| {
        stack.give(stack.context.state.borrow().last_disconnection.as_deref())
    }),
    (c"hearDisconnection", |stack| {
        stack.context.state.borrow_mut().hears_disconnection = stack.take(1)?;
        Ok(0)
    }),
];

/// The port is opened here, so that the script learns at once which it is, or why it cannot have it.
fn listen(stack: &mut Stack) -> Outcome {
    let port = stack
        .take_optional::<u32>(1)?
        .map_or(Ok(DEFAULT_PORT), u16::try_from);
    let port = port.map_err(|_| stack.wrong_argument(1, "a port number, from 0 to 65535"))?;
    if let Some(open) = network(stack).port() {
        return stack.give(f64::from(open));
    }
    check_allowed(stack, "Host")?;

    let bound = UdpSocket::bind((Ipv4Addr::UNSPECIFIED, port))
        .and_then(|socket| Ok((socket.local_addr()?.port(), socket)));
    let (port, socket) =
        bound.map_err(|error| GameError(format!("cannot host on port {port}: {error}").into()))?;

    stack.context.state.borrow_mut().network = Network::Listening(port);
    ask(stack, SessionRequest::Listen(socket))?;
    stack.give(f64::from(port))
}

fn network(stack: &Stack) -> Network {
    stack.context.state.borrow().network
}

fn check_allowed(stack: &Stack, call: &str) -> Result<(), GameError> {
    match network(stack) {
        Network::Solo | Network::Listening(_) => Ok(()),
        Network::Barred => bail!(
            "Session.{call} uses no network in a test or a screenshot; test.join() adds a client"
        ),
        Network::Dedicated(_) => bail!("Session.{call} is not for a dedicated server"),
        Network::Joined => bail!(
            "Session.{call} is for a game that was started from local files, and this one has joined a server"
        ),
    }
}

/// Only the last of a frame counts.
fn ask(stack: &Stack, request: SessionRequest) -> Outcome {
    stack.context.state.borrow_mut().session_request = Some(request);
    Ok(0)
}
