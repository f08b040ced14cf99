//! Letting players in from the network.

use std::net::{SocketAddr, UdpSocket};

use marquee_content::GamePath;
use marquee_net::{Caller, Key, Listener};
use marquee_world::{Refusal, Seconds, UserId};

use crate::{Game, Server};

/// Each is sent the whole world, so a crowd is spread over several ticks.
const ADMISSIONS_PER_TICK: usize = 2;
/// So that one machine cannot take every connection and never finish.
const DOWNLOADS_PER_ADDRESS: usize = 16;
const LONGEST_DOWNLOAD: Seconds = Seconds(3600.0);

pub(crate) struct Door {
    /// Those who are downloading, and for how long they have been. They are dropped before the listener.
    waiting: Vec<(Caller, Seconds)>,
    listener: Listener,
}

impl Door {
    fn offer(&mut self, game: &Game, changed: &[GamePath]) -> Result<(), Refusal> {
        let names = (
            game.name(),
            game.manifest().id.as_deref().unwrap_or(game.name()),
        );

        self.listener
            .offer(names, &game.client_files, game.public_files(), changed)
            .map_err(|error| Refusal(error.to_string().into()))
    }

    fn let_download(&mut self, caller: Caller) {
        let ip = caller.address.ip();
        if !ip.is_loopback()
            && self
                .waiting
                .iter()
                .filter(|(other, _)| other.address.ip() == ip)
                .count()
                == DOWNLOADS_PER_ADDRESS
        {
            return caller.dismiss(Some(
                "too many players are joining from your address at once; try again",
            ));
        }

        caller.announce_files(&self.listener);
        self.waiting.push((caller, Seconds(0.0)));
    }

    fn take_ready(&mut self, dt: Seconds) -> Vec<Caller> {
        let mut ready = Vec::new();

        for (caller, waited) in std::mem::take(&mut self.waiting) {
            match if ready.len() < ADMISSIONS_PER_TICK {
                caller.is_ready()
            } else {
                Ok(false)
            } {
                Ok(true) => ready.push(caller),
                Ok(false) if waited > LONGEST_DOWNLOAD => {
                    caller.dismiss(Some("the download took more than an hour"))
                }
                Ok(false) => self.waiting.push((caller, Seconds(waited.0 + dt.0))),
                Err(_) => {}
            }
        }
        ready
    }
}

impl Server {
    /// Returns where it is listening.
    pub fn host(&mut self, socket: UdpSocket, key: &Key) -> Result<SocketAddr, Refusal> {
        self.stop_hosting();

        let listener = Listener::start(socket, key, self.game.manifest().max_players);
        let mut door = Door {
            waiting: Vec::new(),
            listener: listener
                .map_err(|error| Refusal(format!("cannot listen: {error}").into()))?,
        };
        door.offer(&self.game, &[])?;
        self.warn(&format!(
            "its certificate's fingerprint is {:.16}",
            key.fingerprint()
        ));
        Ok(self.door.insert(door).listener.address())
    }

    pub(crate) fn address(&self) -> Option<SocketAddr> {
        self.door.as_ref().map(|door| door.listener.address())
    }

    pub(crate) fn stop_hosting(&mut self) {
        while let Some(user) = self
            .clients
            .iter()
            .find(|client| client.is_remote())
            .map(|client| client.user())
        {
            self.dismiss(user, None);
        }
        if let Some(mut door) = self.door.take() {
            let callers = std::mem::take(&mut door.waiting)
                .into_iter()
                .map(|(caller, _)| caller);
            callers
                .chain(std::iter::from_fn(|| door.listener.take_caller()))
                .for_each(|caller| caller.dismiss(None));
        }
    }

    /// Call it once the game has changed, and just before the tick that says what that did.
    pub(crate) fn announce_reload(&mut self, changed: &[GamePath]) {
        let Some(door) = &mut self.door else {
            return;
        };
        let offered = door.offer(&self.game, changed);

        door.waiting
            .iter()
            .for_each(|(caller, _)| caller.announce_files(&door.listener));
        self.clients
            .iter_mut()
            .for_each(|client| client.announce_reload(&door.listener));
        if let Err(refusal) = offered {
            self.warn(&format!(
                "players who have joined keep the old files: {refusal}"
            ));
        }
    }

    pub(crate) fn answer_door(&mut self, dt: Seconds) {
        while let Some(caller) = self
            .door
            .as_ref()
            .and_then(|door| door.listener.take_caller())
        {
            if let Some((caller, door)) = self.vet(caller).zip(self.door.as_mut()) {
                door.let_download(caller);
            }
        }

        for caller in self
            .door
            .as_mut()
            .map(|door| door.take_ready(dt))
            .unwrap_or_default()
        {
            let Some(Caller {
                connection,
                user,
                name,
                address,
            }) = self.vet(caller)
            else {
                continue;
            };

            if self.has_player(user) {
                self.dismiss(user, Some("the same player has joined from somewhere else"));
                self.send_changes();
            }
            self.warn(&format!("{name} ({}) joined from {address}", user.0));
            if let Err(refusal) = self.admit(connection, user, &name) {
                self.warn(&format!(
                    "{name} ({}) could not be added: {refusal}",
                    user.0
                ));
            }
        }
    }

    fn has_player(&self, user: UserId) -> bool {
        self.clients.iter().any(|client| client.user() == user)
    }

    /// None once they have been told why not.
    fn vet(&self, caller: Caller) -> Option<Caller> {
        let most = self.game.manifest().max_players;

        let refusal = if self
            .clients
            .iter()
            .any(|client| client.user() == caller.user && !client.is_remote())
        {
            "you have the host's own identity; to play twice on one machine, give one player another --data folder".to_owned()
        } else if self.clients.len() >= most && !self.has_player(caller.user) {
            format!("the server is full (max_players is {most})")
        } else {
            return Some(caller);
        };

        self.warn(&format!(
            "{} ({}) was refused: {refusal}",
            caller.name, caller.user.0
        ));
        caller.dismiss(Some(&refusal));
        None
    }
}
