//! What scripts ask for that their own side cannot do. The session takes each request at the right point
//! of a tick or frame, and passes the host's on.

use std::net::UdpSocket;

use marquee_content::Problem;
use marquee_world::{Seconds, UserId};

use crate::{Setting, ShellRequest};

#[derive(Debug)]
pub enum Request {
    /// Stays in the queue for good.
    Quit,
    OpenScene(String),
    /// A player, and the reason that they are given.
    Kick(UserId, String),
    /// A script that was to run does not compile.
    ShowProblem(Problem),
    Shell(ShellRequest),
    Host(HostRequest),
}

/// What a frame leaves for the host to do.
#[derive(Debug)]
pub enum HostRequest {
    /// Let other players in on this socket.
    Listen(UdpSocket),
    /// Join the server at this address.
    Join(String),
    /// Give up joining, leave the server, or stop listening.
    Leave,
    /// Shake the pads, with a strength from 0 to 1.
    Rumble(f32, Seconds),
    /// Keep this setting for the next launch.
    Save(Setting),
    /// Start the built-in game of this name.
    Play(String),
}

#[derive(Default)]
pub struct Requests(Vec<Request>);

impl Request {
    /// Whether an `earlier` request that is still waiting no longer counts.
    fn replaces(&self, earlier: &Self) -> bool {
        use HostRequest::{Join, Leave, Listen, Rumble};

        match (self, earlier) {
            (Self::ShowProblem(new), Self::ShowProblem(old)) => new == old,
            (Self::Quit, Self::Quit)
            | (Self::OpenScene(_), Self::OpenScene(_))
            | (Self::Host(Rumble(..)), Self::Host(Rumble(..)))
            | (Self::Host(Listen(_) | Join(_) | Leave), Self::Host(Listen(_) | Join(_) | Leave)) => {
                true
            }
            _ => false,
        }
    }
}

impl Requests {
    /// However often a script asks, the queue holds one request of each sort, and one kick for each player.
    pub fn push(&mut self, request: Request) {
        if let Request::Kick(user, _) = request
            && self
                .0
                .iter()
                .any(|old| matches!(old, Request::Kick(kicked, _) if *kicked == user))
        {
            return;
        }

        self.0.retain(|earlier| !request.replaces(earlier));
        self.0.push(request);
    }

    pub fn has(&self, is_wanted: impl Fn(&Request) -> bool) -> bool {
        self.0.iter().any(is_wanted)
    }

    pub fn wants_to_quit(&self) -> bool {
        self.has(|request| matches!(request, Request::Quit))
    }

    pub fn cancel_kick(&mut self, user: UserId) {
        self.0
            .retain(|request| !matches!(request, Request::Kick(kicked, _) if *kicked == user));
    }

    pub fn take_scene(&mut self) -> Option<String> {
        self.take(|request| match request {
            Request::OpenScene(name) => Ok(name),
            other => Err(other),
        })
        .pop()
    }

    pub fn take_kicks(&mut self) -> Vec<(UserId, String)> {
        self.take(|request| match request {
            Request::Kick(user, reason) => Ok((user, reason)),
            other => Err(other),
        })
    }

    pub fn take_problems(&mut self) -> Vec<Problem> {
        self.take(|request| match request {
            Request::ShowProblem(problem) => Ok(problem),
            other => Err(other),
        })
    }

    pub fn take_for_shell(&mut self) -> Vec<ShellRequest> {
        self.take(|request| match request {
            Request::Shell(request) => Ok(request),
            other => Err(other),
        })
    }

    pub fn take_for_host(&mut self) -> Vec<HostRequest> {
        self.take(|request| match request {
            Request::Host(request) => Ok(request),
            other => Err(other),
        })
    }

    /// Removes the requests that `pick` accepts. It gives the others back.
    fn take<T>(&mut self, pick: fn(Request) -> Result<T, Request>) -> Vec<T> {
        let mut taken = Vec::new();

        for request in std::mem::take(&mut self.0) {
            match pick(request) {
                Ok(picked) => taken.push(picked),
                Err(other) => self.0.push(other),
            }
        }
        taken
    }
}
