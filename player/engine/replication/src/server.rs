//! The server's end of one client's connection.

use marquee_world::{EventTables, MoveInput, Seconds, ServerCorrection, UserId, World};

use crate::inbox::Inbox;
use crate::message::{Encoded, Tick, ToClient, encode_for};
use crate::scope::ClientScope;
use crate::{Broadcast, Connection, Disconnection};

/// A client may fall this many bytes behind, besides the largest tick that it has been sent.
const LONGEST_BACKLOG: usize = 16 << 20;
/// A remote client is sent a tick at least this often, even when the world is idle.
const HEARTBEAT: Seconds = Seconds(1.0);

pub struct ClientLink {
    user: UserId,
    connection: Connection,
    inbox: Inbox,
    pub(crate) has_world: bool,
    /// `None` while the client sees only public entities, and so shares the public scope.
    pub(crate) scope: Option<ClientScope>,
    /// The time of the last tick sent. `None` forces the next tick to be sent, even if it is empty.
    last_sent: Option<Seconds>,
    largest_tick: usize,
    /// The latest correction. The next tick sends it if it differs from `correction_sent`.
    pub correction: Option<ServerCorrection>,
    correction_sent: Option<ServerCorrection>,
}

impl ClientLink {
    /// `user` is the identity that the transport has authenticated. No message can change it.
    pub fn new(connection: Connection, user: UserId) -> Self {
        connection.send(&ToClient::Welcome(user));

        Self {
            user,
            connection,
            inbox: Inbox::default(),
            has_world: false,
            scope: None,
            last_sent: None,
            largest_tick: 0,
            correction: None,
            correction_sent: None,
        }
    }

    pub fn user(&self) -> UserId {
        self.user
    }

    pub fn is_remote(&self) -> bool {
        self.connection.is_remote()
    }

    /// Whether the client has sent anything that no tick has yet consumed.
    pub fn has_pending_input(&self) -> bool {
        self.inbox.has_rows() || self.connection.has_unread()
    }

    /// Disconnects the client. No reason means that the server is shutting down.
    pub fn dismiss(self, reason: Option<&str>) {
        self.connection.dismiss(reason);
    }

    /// Sends a remote client the new [`crate::Listing`]. The next tick holds what the reload changed.
    pub fn announce_reload(&mut self, listing: Encoded) {
        if self.is_remote() {
            self.connection.send_bytes(listing);
            self.last_sent = None;
        }
    }

    /// Gives `tables` this tick's share of the client's rows. An error ends the connection, but a client
    /// that has simply left has its queued rows delivered first.
    pub fn receive(
        &mut self,
        dt: Seconds,
        broadcast: &Broadcast,
        world: &World,
        tables: &mut EventTables,
        warnings: &mut Vec<String>,
    ) -> Result<(), Disconnection> {
        if self.connection.backlog() > LONGEST_BACKLOG + self.largest_tick && self.is_remote() {
            return Err(Disconnection::Failed(
                "it stopped reading, or cannot keep up".to_owned(),
            ));
        }

        let scope = self.scope.as_ref().unwrap_or(&broadcast.public);
        self.inbox.read(&self.connection, dt)?;
        Ok(self.inbox.deliver(
            self.user,
            |cell| scope.conceal(world, cell),
            tables,
            warnings,
        )?)
    }

    /// Takes the move inputs received since the last call.
    pub fn take_move_inputs(&mut self) -> impl Iterator<Item = MoveInput> {
        self.inbox.move_inputs.drain(..)
    }

    /// Sends the shared `parts` and then `end`. An empty tick is skipped, unless forced or a heartbeat.
    pub(crate) fn send_tick<'a>(
        &mut self,
        parts: impl Iterator<Item = &'a Encoded>,
        mut end: Tick,
    ) {
        let mut bytes = 0;
        for part in parts {
            bytes += part.len();
            self.connection.send_bytes(part.clone());
        }

        end.taken = self.inbox.take_receipts();
        if std::mem::replace(&mut self.correction_sent, self.correction) != self.correction {
            end.correction = self.correction;
        }
        let is_due = self
            .last_sent
            .is_none_or(|last| self.is_remote() && end.time.0 - last.0 >= HEARTBEAT.0);
        if bytes > 0 || is_due || !end.is_empty() {
            (self.last_sent, self.has_world) = (Some(end.time), true);

            let end = encode_for(self.is_remote(), &ToClient::Tick(Box::new(end)));
            self.largest_tick = self.largest_tick.max(bytes + end.len());
            self.connection.send_bytes(end);
        }
    }
}
