//! Letting players in from the network.

use std::collections::HashMap;
use std::net::{IpAddr, SocketAddr};

use marquee_content::GamePath;
use marquee_replication::Ready;
use marquee_transport::{Listener, PendingClient, Tickets, subscriber};
use marquee_world::{GameError, Seconds, UserId};

use crate::{Game, Server};

/// Each new client is sent the whole world, so a burst of joins is spread over several ticks.
const ADMISSIONS_PER_TICK: usize = 2;
/// Limits pending downloads, so that one machine cannot occupy every connection and never finish.
const DOWNLOADS_PER_ADDRESS: usize = 16;
const LONGEST_DOWNLOAD: Seconds = Seconds(3600.0);

pub(crate) struct Lobby {
    /// The clients that are still downloading, each with its time so far. Must drop before `listener`.
    waiting: Vec<(PendingClient, Seconds)>,
    /// Where each player has joined from.
    addresses: HashMap<UserId, IpAddr>,
    listener: Listener,
}

impl Lobby {
    pub(crate) fn tickets(&self) -> &Tickets {
        &self.listener.tickets
    }

    fn offer(&mut self, game: &Game, changed: &[GamePath]) -> Result<(), GameError> {
        let names = (
            game.name(),
            game.manifest().id.as_deref().unwrap_or(game.name()),
        );

        self.listener
            .offer(names, &game.client_files, game.public_files(), changed)
            .map_err(|error| GameError(error.to_string().into()))
    }

    fn let_download(&mut self, pending: PendingClient) {
        let ip = pending.address.ip();
        if !ip.is_loopback()
            && self
                .waiting
                .iter()
                .filter(|(other, _)| other.address.ip() == ip)
                .count()
                == DOWNLOADS_PER_ADDRESS
        {
            return pending.connection.dismiss(Some(
                "too many players are joining from your address at once; try again",
            ));
        }

        pending.connection.send_bytes(self.listener.announcement());
        self.waiting.push((pending, Seconds(0.0)));
    }

    fn take_ready(&mut self, dt: Seconds) -> Vec<(PendingClient, Ready)> {
        let mut ready = Vec::new();

        for (pending, waited) in std::mem::take(&mut self.waiting) {
            match if ready.len() < ADMISSIONS_PER_TICK {
                pending.connection.receive_ready()
            } else {
                Ok(None)
            } {
                Ok(Some(said)) => ready.push((pending, said)),
                Ok(None) if waited > LONGEST_DOWNLOAD => pending
                    .connection
                    .dismiss(Some("the download took more than an hour")),
                Ok(None) => self.waiting.push((pending, Seconds(waited.0 + dt.0))),
                Err(_) => {}
            }
        }
        ready
    }
}

impl Server {
    /// Starts accepting the listener's players. Returns the address that it listens on.
    pub fn listen(&mut self, listener: Listener) -> Result<SocketAddr, GameError> {
        self.stop_listening();

        let mut lobby = Lobby {
            waiting: Vec::new(),
            addresses: HashMap::new(),
            listener,
        };
        lobby.offer(&self.game, &[])?;
        self.note(&format!(
            "its certificate's fingerprint is {:.16}",
            lobby.listener.fingerprint
        ));
        let address = self.lobby.insert(lobby).listener.address();
        self.follow_address();
        Ok(address)
    }

    pub(crate) fn address(&self) -> Option<SocketAddr> {
        self.lobby.as_ref().map(|lobby| lobby.listener.address())
    }

    pub(crate) fn stop_listening(&mut self) {
        while let Some(user) = self
            .clients
            .iter()
            .find(|client| client.is_remote())
            .map(|client| client.user())
        {
            self.dismiss(user, None);
        }
        self.turn_away_arrivals();
        if let Some(mut lobby) = self.lobby.take() {
            let pending_clients = std::mem::take(&mut lobby.waiting)
                .into_iter()
                .map(|(pending, _)| pending);
            pending_clients
                .chain(std::iter::from_fn(|| lobby.listener.take_pending_client()))
                .for_each(|pending| pending.connection.dismiss(None));
        }
        self.follow_address();
    }

    /// Tells remote clients that the game's files have changed. Call it after the reload, just before
    /// sending the tick that carries the reload's changes.
    pub(crate) fn announce_reload(&mut self, changed: &[GamePath]) {
        let Some(lobby) = &mut self.lobby else {
            return;
        };
        let offered = lobby.offer(&self.game, changed);

        lobby
            .waiting
            .iter()
            .for_each(|(pending, _)| pending.connection.send_bytes(lobby.listener.announcement()));
        self.clients
            .iter_mut()
            .for_each(|client| client.announce_reload(lobby.listener.announcement()));
        if let Err(error) = offered {
            self.warn(&format!(
                "players who have joined keep the old files: {error}"
            ));
        }
    }

    pub(crate) fn admit_clients(&mut self, dt: Seconds) {
        while let Some(pending) = self
            .lobby
            .as_ref()
            .and_then(|lobby| lobby.listener.take_pending_client())
        {
            if let Some((pending, lobby)) = self.check_admission(pending).zip(self.lobby.as_mut()) {
                lobby.let_download(pending);
            }
        }

        for (pending, Ready { ticket }) in self
            .lobby
            .as_mut()
            .map(|lobby| lobby.take_ready(dt))
            .unwrap_or_default()
        {
            match (self.check_admission(pending), ticket) {
                (Some(pending), Some(ticket)) => self.receive_transfer(pending, &ticket),
                (Some(pending), None) => self.let_in(pending, Vec::new()),
                (None, _) => {}
            }
        }
    }

    /// `transfer_data` is encoded, or empty for none.
    pub(crate) fn let_in(
        &mut self,
        PendingClient {
            connection,
            user,
            name,
            address,
        }: PendingClient,
        transfer_data: Vec<u8>,
    ) {
        if self.has_player(user) {
            self.dismiss(user, Some("the same player has joined from somewhere else"));
            self.send_changes();
        }
        if let Some(lobby) = &mut self.lobby {
            lobby
                .addresses
                .retain(|known, _| self.clients.iter().any(|client| client.user() == *known));
            lobby.addresses.insert(user, address.ip().to_canonical());
        }
        if !transfer_data.is_empty() {
            self.state_mut().transfer_data.insert(user, transfer_data);
        }
        self.note(&format!("{name} ({}) joined from {address}", user.0));
        if let Err(error) = self.admit(connection, user, &name) {
            self.warn(&format!("{name} ({}) could not be added: {error}", user.0));
        }
    }

    /// What to tell a player who is banned. If the bans cannot be read, nobody may join.
    pub(crate) fn ban_message(&self, user: UserId) -> Option<String> {
        self.state
            .borrow_mut()
            .ban_message(user)
            .unwrap_or_else(|error| {
                self.warn(&error.to_string());
                Some("the server cannot read its list of bans".to_owned())
            })
    }

    /// How many other players have joined from a client's address.
    fn players_beside(&self, pending: &PendingClient) -> usize {
        let addresses = self.lobby.iter().flat_map(|lobby| &lobby.addresses);
        let ip = subscriber(pending.address.ip());

        addresses
            .filter(|&(&user, &other)| {
                subscriber(other) == ip && user != pending.user && self.has_player(user)
            })
            .count()
    }

    fn has_player(&self, user: UserId) -> bool {
        self.clients.iter().any(|client| client.user() == user)
    }

    /// Returns the client if it may join. Otherwise sends it the reason and returns None.
    fn check_admission(&self, pending: PendingClient) -> Option<PendingClient> {
        let (most, most_per_address) = (
            self.game.manifest().max_players,
            self.game.manifest().max_per_address,
        );

        let reason = if self
            .clients
            .iter()
            .any(|client| client.user() == pending.user && !client.is_remote())
        {
            "you have the host's own identity; to play twice on one machine, give one player another --data folder".to_owned()
        } else if self.standing.is_draining {
            "the server is about to stop".to_owned()
        } else if self.clients.len() + self.transfers.arriving() >= most
            && !self.has_player(pending.user)
        {
            format!("the server is full (max_players is {most})")
        } else if let Some(ban) = self.ban_message(pending.user) {
            ban
        } else if (1..=self.players_beside(&pending)).contains(&most_per_address) {
            format!(
                "too many players have joined from your address (max_per_address is {most_per_address})"
            )
        } else {
            return Some(pending);
        };

        self.refuse(pending, &reason);
        None
    }

    pub(crate) fn refuse(&self, pending: PendingClient, reason: &str) {
        self.warn(&format!(
            "{} ({}) was refused: {reason}",
            pending.name, pending.user.0
        ));
        pending.connection.dismiss(Some(reason));
    }
}
