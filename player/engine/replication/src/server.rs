//! The server's end of one client's connection.

use marquee_world::{
    EventTables, MoveInput, OutgoingRow, Seconds, ServerCorrection, Traffic, UserId, World,
};

use crate::backlog::Backlog;
use crate::broadcast::Definitions;
use crate::datagram::{DatagramToClient, PAYLOAD};
use crate::flow::Flow;
use crate::inbox::Inbox;
use crate::message::{Encoded, Tick, TickNumber, ToClient, encode, encode_for};
use crate::meter::Meter;
use crate::motion::OwnerMotion;
use crate::movers::{Mover, Movers};
use crate::priority::Priorities;
use crate::scope::ClientScope;
use crate::{Connection, Disconnection};

/// A client on a lossy link is sent a tick at least this often, even when the world is idle.
const HEARTBEAT: Seconds = Seconds(1.0);

pub struct ClientLink {
    user: UserId,
    connection: Connection,
    inbox: Inbox,
    flow: Flow,
    meter: Meter,
    priorities: Priorities,
    pub(crate) has_world: bool,
    /// `None` while the client sees only public entities, and so shares the public scope.
    pub(crate) scope: Option<ClientScope>,
    /// `None` while the client is up to date.
    pub(crate) backlog: Option<Backlog>,
    pub(crate) definitions: Definitions,
    /// A reload's listing, which goes just before the next tick.
    listing: Option<Encoded>,
    last_sent: Option<Seconds>,
    is_leaving: bool,
    bytes_counted: [u64; 2],
    /// The state of the client's character, to be sent with the next tick.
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
            flow: Flow::default(),
            meter: Meter::default(),
            priorities: Priorities::default(),
            has_world: false,
            scope: None,
            backlog: None,
            definitions: Definitions::default(),
            listing: None,
            last_sent: None,
            is_leaving: false,
            bytes_counted: [0; 2],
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

    pub fn is_lossy(&self) -> bool {
        self.connection.is_lossy()
    }

    pub fn traffic(&self) -> Traffic {
        self.meter.traffic(&self.connection)
    }

    /// The server time that the client was drawing when it last reported, if it has in this tick.
    pub fn seen(&self) -> Option<Seconds> {
        self.inbox.has_new_report.then_some(self.inbox.report.seen)
    }

    /// Whether the client has sent anything that no tick has yet consumed.
    pub fn has_pending_input(&self) -> bool {
        self.inbox.has_rows() || self.connection.has_unread()
    }

    /// Makes the next tick go whether or not the client has room. Returns whether any ticks were held back.
    pub fn prepare_to_dismiss(&mut self) -> bool {
        self.is_leaving = true;
        self.backlog.is_some()
    }

    pub fn send_transfer(&mut self, transfer: crate::Transfer) {
        self.inbox.transfer_end = None;
        self.connection.send(&ToClient::Transfer(transfer));
    }

    /// How the client says that its transfer went, once it has said.
    pub fn take_transfer_end(&mut self) -> Option<Result<(), String>> {
        self.inbox.transfer_end.take()
    }

    /// The bytes received and sent since the last call.
    pub fn take_byte_counts(&mut self) -> [u64; 2] {
        let totals = self.connection.totals();
        let counted = std::mem::replace(&mut self.bytes_counted, totals);
        [totals[0] - counted[0], totals[1] - counted[1]]
    }

    /// Disconnects the client. No reason means that the server is shutting down.
    pub fn dismiss(self, reason: Option<&str>) {
        self.connection.dismiss(reason);
    }

    /// Makes the next tick that is sent, even an empty one, a reload's. A remote client gets the new
    /// [`crate::Listing`] first.
    pub fn announce_reload(&mut self, listing: Encoded) {
        if self.is_remote() {
            (self.listing, self.last_sent) = (Some(listing), None);
        }
    }

    /// Takes the move inputs received since the last call.
    pub fn take_move_inputs(&mut self) -> impl Iterator<Item = MoveInput> {
        self.inbox.move_inputs.drain(..)
    }

    pub(crate) fn take_motion(&mut self) -> impl Iterator<Item = OwnerMotion> {
        self.inbox.motion.drain(..)
    }

    pub(crate) fn has_room(&self) -> bool {
        self.is_leaving || self.flow.has_room(&self.connection)
    }

    pub(crate) fn receive(
        &mut self,
        dt: Seconds,
        public: &ClientScope,
        world: &World,
        tables: &mut EventTables,
        warnings: &mut Vec<String>,
    ) -> Result<(), Disconnection> {
        if self.is_lossy() && self.backlog.as_ref().is_some_and(Backlog::is_over_limit) {
            return Err(Disconnection::Failed(
                "it stopped reading, or cannot keep up".to_owned(),
            ));
        }

        self.meter.advance(&self.connection, dt);
        self.flow.advance(&self.connection, dt);
        self.inbox.read(&self.connection, dt)?;
        if self.inbox.has_new_report {
            self.flow.hear(&self.inbox.report);
        }

        let scope = self.scope.as_ref().unwrap_or(public);
        Ok(self.inbox.deliver(
            self.user,
            |cell| scope.conceal(world, cell),
            tables,
            warnings,
        )?)
    }

    /// Sends the shared `parts` and then `end`. An empty tick is skipped, unless forced or a heartbeat.
    pub(crate) fn send_tick<'a>(
        &mut self,
        parts: impl Iterator<Item = &'a Encoded>,
        mut end: Tick,
    ) {
        if let Some(listing) = self.listing.take() {
            self.connection.send_bytes(listing);
        }

        let mut bytes = 0;
        for part in parts {
            bytes += part.len();
            self.connection.send_bytes(part.clone());
        }

        end.taken = self.inbox.take_receipts();
        if !(self.is_lossy() && self.has_world) {
            // Any tick may bring back a character that the client had lost, and can walk only once corrected.
            let is_news =
                std::mem::replace(&mut self.correction_sent, self.correction) != self.correction;
            end.correction = self
                .correction
                .filter(|_| is_news || bytes > 0 || !end.is_empty());
        }

        let is_due = self
            .last_sent
            .is_none_or(|last| self.is_lossy() && end.time.0 - last.0 >= HEARTBEAT.0);
        if bytes > 0 || is_due || !end.is_empty() {
            (self.last_sent, self.has_world) = (Some(end.time), true);
            let (number, end) = (
                end.number,
                encode_for(self.is_remote(), &ToClient::Tick(Box::new(end))),
            );

            if self.is_lossy() {
                self.flow.note_tick(number, bytes + end.len());
            }
            self.connection.send_bytes(end);
        }
    }

    pub(crate) fn send_unreliable_rows(
        &mut self,
        public: &ClientScope,
        world: &World,
        rows: &[OutgoingRow],
    ) {
        let rows = self
            .scope
            .as_ref()
            .unwrap_or(public)
            .rows_for(Some(self.user), world, rows);
        let rows: Vec<_> = rows
            .iter()
            .map(|(table, cells)| (*table, encode(cells)))
            .collect();

        // Each row also takes up to four bytes for its table and its length.
        let mut filled = 0;
        let datagrams = rows.chunk_by(|(_, last), (_, next)| {
            filled += last.len() + 4;
            let fits = filled + next.len() + 4 <= PAYLOAD;

            filled *= usize::from(fits);
            fits
        });

        for rows in datagrams {
            let rows = rows
                .iter()
                .map(|(table, cells)| (*table, &**cells))
                .collect();
            let datagram = encode(&DatagramToClient::Rows(rows));

            if self.flow.spend_on_rows(&self.connection, datagram.len()) {
                self.connection.send_datagram(datagram);
            }
        }
    }

    /// On a lossy link, sends the state of the client's character and the motion of other parts.
    pub(crate) fn send_motion(
        &mut self,
        public: &ClientScope,
        world: &World,
        movers: &Movers,
        tick: (TickNumber, Seconds),
        dt: Seconds,
    ) {
        if !self.is_lossy() || dt.0 <= 0.0 {
            return;
        }

        let rate = self.flow.motion_rate(&self.connection);
        if rate > 0.0
            && (self.correction.is_some()
                || self.inbox.has_new_report && !self.inbox.report.inputs.is_empty())
        {
            let character =
                DatagramToClient::Character(tick.0, self.inbox.inputs_received, self.correction);
            self.connection.send_datagram(encode(&character));
        }

        let scope = self.scope.as_ref().unwrap_or(public);
        let is_scope_stale = self
            .backlog
            .as_ref()
            .is_some_and(|backlog| backlog.has_moves);
        let predicted = self.correction.map(|correction| correction.character);
        let is_wanted = |&Mover {
                             entity,
                             owner,
                             streamed_position,
                             is_sprite,
                             ..
                         }: &Mover| {
            !(scope.ranges[usize::from(is_sprite)]
                .as_ref()
                .zip(streamed_position))
            .is_some_and(|(range, at)| range.is_beyond(at))
                && scope.knows(entity)
                && owner != Some(self.user)
                && predicted != Some(entity.wire_id())
                && (!is_scope_stale || scope.may_see(world, entity))
        };

        self.priorities.earn(rate, movers, dt);
        self.priorities.send(
            &self.connection,
            movers,
            tick,
            self.inbox.report.cameras,
            is_wanted,
        );
    }
}
