//! A server as one of many: being listed, being watched, and draining.

use std::net::{Ipv4Addr, Ipv6Addr, SocketAddr};
use std::time::Duration;

use crate::Server;

/// What a server has done since it was last asked.
#[derive(Default)]
pub struct Activity {
    /// Received, and sent.
    pub bytes: [u64; 2],
    pub script_errors: usize,
    /// How long its own store took to commit, if it had anything to.
    pub commit: Option<Duration>,
    /// How long each call to the shared store took, and whether it succeeded.
    pub shared_calls: Vec<(Duration, bool)>,
}

#[derive(Default)]
pub(crate) struct Standing {
    advertised: Option<String>,
    pub is_draining: bool,
    pub commit: Option<Duration>,
    errors_counted: usize,
}

impl Server {
    /// Lists this server, whether or not its scripts use the shared store, and at `address` if there is one.
    pub fn advertise(&mut self, address: Option<String>) {
        self.standing.advertised = address;
        self.state_mut().shared.is_always_listed = true;
        self.follow_address();
    }

    /// Leaves the list and turns new players away, and tells the scripts so.
    pub fn drain(&mut self) {
        self.standing.is_draining = true;
        self.follow_address();
        self.scripts.fire_draining();
    }

    pub fn take_activity(&mut self) -> Activity {
        let (errors, mut bytes) = (self.log.error_count(), [0; 2]);

        for [received, sent] in self
            .clients
            .iter_mut()
            .map(|client| client.take_byte_counts())
        {
            bytes = [bytes[0] + received, bytes[1] + sent];
        }
        Activity {
            bytes,
            script_errors: errors - std::mem::replace(&mut self.standing.errors_counted, errors),
            commit: self.standing.commit.take(),
            shared_calls: self
                .state
                .borrow_mut()
                .shared
                .timings
                .replace(Vec::new())
                .unwrap_or_default(),
        }
    }

    /// Call it when the server has started or stopped listening.
    pub(crate) fn follow_address(&mut self) {
        let (listening, shared) = (self.address(), &mut self.state.borrow_mut().shared);

        shared.is_public = listening.is_some() && !self.standing.is_draining;
        if let Some(address) = self
            .standing
            .advertised
            .clone()
            .or(listening.map(listed_address))
        {
            shared.own.address = address;
        }
    }

    pub(crate) fn send_shared(&mut self) {
        let shared = &mut self.state.borrow_mut().shared;

        (shared.own.players, shared.own.max_players) =
            (self.clients.len(), self.game.manifest().max_players);
        shared.send();
    }
}

/// Nobody can connect to 0.0.0.0, and this machine's players at least can to the loopback.
fn listed_address(mut listening: SocketAddr) -> String {
    if listening.ip().is_unspecified() {
        listening.set_ip(if listening.is_ipv4() {
            Ipv4Addr::LOCALHOST.into()
        } else {
            Ipv6Addr::LOCALHOST.into()
        });
    }
    listening.to_string()
}
