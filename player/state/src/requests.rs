//! Requests from scripts for things that their own side cannot do. The session handles each at the right
//! point of a tick or frame, and forwards those meant for the host.

use std::net::UdpSocket;

use marquee_content::Problem;
use marquee_input::PadId;
use marquee_world::{Seconds, UserId};

use crate::{Setting, ShellRequest};

#[derive(Debug)]
pub enum Request {
    /// End the game. This request is never removed from the queue.
    Quit,
    OpenScene(String),
    /// Disconnect this player, with the reason to show them.
    Kick(UserId, String),
    /// Report a script that failed to compile.
    ShowProblem(Problem),
    Shell(ShellRequest),
    Host(HostRequest),
}

/// A request for the host to carry out after a frame.
#[derive(Debug)]
pub enum HostRequest {
    /// Let other players in on this socket.
    Listen(UdpSocket),
    /// Join the server at this address.
    Join(String),
    /// Try the last address again, with this password.
    JoinWithPassword(String),
    /// Give up joining, leave the server, or stop listening.
    Leave,
    /// Rumble one pad, or all of them, with a strength from 0 to 1.
    Rumble(Option<PadId>, f32, Seconds),
    /// Keep this setting for the next launch.
    Save(Setting),
    /// Start the built-in game of this name.
    Play(String),
}

#[derive(Default)]
pub struct Requests(Vec<Request>);

impl Request {
    /// Whether this request supersedes an `earlier` one that is still queued.
    fn replaces(&self, earlier: &Self) -> bool {
        use HostRequest::{Join, Leave, Listen, Rumble};

        match (self, earlier) {
            (Self::ShowProblem(new), Self::ShowProblem(old)) => new == old,
            (Self::Host(Rumble(new, ..)), Self::Host(Rumble(old, ..))) => {
                new.is_none() || new == old
            }
            (Self::Quit, Self::Quit)
            | (Self::OpenScene(_), Self::OpenScene(_))
            | (Self::Host(Listen(_) | Join(_) | Leave), Self::Host(Listen(_) | Join(_) | Leave)) => {
                true
            }
            _ => false,
        }
    }
}

impl Requests {
    /// Queues a request, coalescing repeats: the queue holds one of each sort, and
    /// one kick for each player.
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

    /// Removes and returns the requests that `pick` maps to `Ok`.
    /// Those that it returns as `Err` stay queued.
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
