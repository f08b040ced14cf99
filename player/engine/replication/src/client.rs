//! A client's end of its connection.

use marquee_world::{
    Cell, Declaration, Direction, Entity, EventTables, GameError, MAX_TABLES, MoveInput,
    ReceivedRow, Seconds, ServerCorrection, TableId, Traffic, UserId, World, bail,
};

use crate::datagram::{DatagramToClient, DatagramToServer};
use crate::message::{MOST_BYTES_TO_CLIENT, Tick, TickNumber, ToClient, ToServer, decode, encode};
use crate::meter::Meter;
use crate::replicas::Replicas;
use crate::reporter::{ClientStatus, Reporter};
use crate::{Connection, Disconnection, Listing};

/// A whole tick, not yet applied.
#[derive(Default)]
pub struct ReceivedTick {
    /// The new file listing, if the game was reloaded. The tick then holds what the reload changed.
    pub files: Option<Listing>,
    tick: Tick,
}

/// What the caller must still handle after a tick has been applied.
pub struct AppliedTick {
    pub time: Seconds,
    /// The entities to destroy, firing their signals. Some may be destroyed along with an earlier one.
    pub removed: Vec<Entity>,
    /// Event tables that the two sides declare differently.
    pub disagreements: Vec<GameError>,
    pub correction: Option<ServerCorrection>,
}

/// What the caller must still handle after a datagram has been applied.
pub enum AppliedDatagram {
    /// Parts have moved to where they were at this server time.
    Motion(Seconds),
    Correction(ServerCorrection),
    Other,
}

pub struct ServerLink {
    connection: Connection,
    user: Option<UserId>,
    /// The server's tables, and whether each has been warned about.
    tables: Vec<(Declaration, bool)>,
    rows: Vec<(TableId, Vec<Cell>)>,
    declarations_sent: usize,
    /// The tick being assembled from parts, its bytes so far, and whether it is complete.
    next: (ReceivedTick, usize, bool),
    has_said_ready: bool,
    /// What to show the server, if another has sent this client to it.
    pub ticket: Option<Vec<u8>>,
    /// Where the server has asked this client to go, until that is taken.
    pub transfer: Option<crate::Transfer>,
    /// The last tick that has been handed out to be applied.
    applied: TickNumber,
    /// The tick of the newest correction.
    corrected: TickNumber,
    replicas: Replicas,
    reporter: Reporter,
    /// The last `Seen` that was sent.
    seen: Seconds,
    meter: Meter,
    bytes_counted: u64,
}

impl ServerLink {
    pub fn new(connection: Connection) -> Self {
        Self {
            connection,
            user: None,
            tables: Vec::new(),
            rows: Vec::new(),
            declarations_sent: 0,
            next: Default::default(),
            has_said_ready: false,
            ticket: None,
            transfer: None,
            applied: 0,
            corrected: 0,
            replicas: Replicas::default(),
            reporter: Reporter::default(),
            seen: Seconds(0.0),
            meter: Meter::default(),
            bytes_counted: 0,
        }
    }

    /// Who the server says this client is.
    pub fn user(&self) -> Option<UserId> {
        self.user
    }

    pub fn connection_mut(&mut self) -> &mut Connection {
        &mut self.connection
    }

    pub fn connection(&self) -> &Connection {
        &self.connection
    }

    /// The next tick, if all of it has come.
    pub fn receive(&mut self) -> Result<Option<ReceivedTick>, Disconnection> {
        while !self.next.2 {
            let Some(bytes) = self.connection.receive_bytes()? else {
                return Ok(None);
            };

            self.accept(&bytes, false)?;
        }
        self.applied = self.next.0.tick.number;
        Ok(Some(std::mem::take(&mut self.next).0))
    }

    /// Applies the next datagram, if one has come. Its event rows are held until [`Self::deliver_rows`].
    pub fn apply_datagram(
        &mut self,
        world: &mut World,
    ) -> Result<Option<AppliedDatagram>, GameError> {
        let Some(bytes) = self.connection.receive_datagram() else {
            return Ok(None);
        };

        Ok(Some(match decode(&bytes)? {
            DatagramToClient::Motion(_, time, _) if !time.0.is_finite() => {
                bail!("a time that is not a number")
            }
            DatagramToClient::Motion(number, time, packed) => {
                self.replicas.apply_motion(world, number, packed)?;
                AppliedDatagram::Motion(time)
            }
            DatagramToClient::Character(number, inputs_received, correction) => {
                check_correction(correction)?;
                self.reporter.acknowledge_inputs(inputs_received);

                let correction = correction.filter(|_| number > self.corrected);
                self.corrected = self.corrected.max(number);
                correction.map_or(AppliedDatagram::Other, AppliedDatagram::Correction)
            }
            DatagramToClient::Rows(rows) => {
                // A row may overtake its table's declaration.
                let declared = self.tables.len();
                for (id, cells) in rows
                    .into_iter()
                    .filter(|(id, _)| usize::from(id.0) < declared)
                {
                    let cells: Vec<_> = decode(cells)?;

                    self.check_row(id, &cells)?;
                    self.rows.push((id, cells));
                }
                AppliedDatagram::Other
            }
        }))
    }

    /// Makes `received` the next tick that [`Self::receive`] returns.
    pub fn put_back(&mut self, received: ReceivedTick) {
        self.next = (received, 0, true);
    }

    pub fn deliver_rows(&mut self, tables: &mut EventTables, warnings: &mut Vec<String>) {
        for (id, cells) in self.rows.drain(..) {
            let (declaration, has_warned) = &mut self.tables[usize::from(id.0)];

            if let Err(error) = tables.receive(
                declaration,
                ReceivedRow {
                    sender: None,
                    seen: Seconds(0.0),
                    cells,
                },
            ) && !std::mem::replace(has_warned, true)
            {
                warnings.push(error.to_string());
            }
        }
    }

    /// `seen` is the server time that was being drawn while the rows were pushed.
    pub fn send_rows(&mut self, tables: &mut EventTables, seen: Seconds) {
        for declaration in tables.declarations().skip(self.declarations_sent) {
            self.connection
                .send(&ToServer::Declare(declaration.clone()));
            self.declarations_sent += 1;
        }

        for row in tables.take_outgoing() {
            let cells = encode(&row.cells);

            if tables.declaration(row.table).is_unreliable {
                self.connection
                    .send_datagram(encode(&DatagramToServer::Row(seen, row.table, &cells)));
                continue;
            }
            if std::mem::replace(&mut self.seen, seen) != seen {
                self.connection.send(&ToServer::Seen(seen));
            }
            self.connection.send(&ToServer::Row(row.table, &cells));
        }
    }

    /// On a lossy link, the input goes with each report until the server has it.
    pub fn send_move_input(&mut self, move_input: MoveInput) {
        match self.connection.is_lossy() {
            true => self.reporter.add_input(move_input),
            false => self.connection.send(&ToServer::MoveInput(move_input)),
        }
    }

    /// Sends the motion of what this client owns. Call it once a frame.
    pub fn send_owned_motion(&mut self, world: &World, dt: Seconds) {
        self.replicas
            .owned
            .send(&self.connection, world, self.applied, dt);
    }

    /// Acknowledges ticks and sends move inputs. Call it once a frame, or the server stops sending.
    pub fn report(&mut self, status: ClientStatus, dt: Seconds) {
        self.meter.advance(&self.connection, dt);

        if self.connection.is_lossy() {
            self.reporter
                .send(&self.connection, self.applied, status, dt);
        }
    }

    pub fn traffic(&self) -> Traffic {
        self.meter.traffic(&self.connection)
    }

    pub fn take_bytes_received(&mut self) -> usize {
        let [total, _] = self.connection.totals();
        (total - std::mem::replace(&mut self.bytes_counted, total)) as usize
    }

    pub fn end_transfer(&self, outcome: Result<(), &str>) {
        self.connection.send(&ToServer::TransferEnded(outcome));
    }

    fn check_row(&self, id: TableId, cells: &[Cell]) -> Result<(), GameError> {
        match self.tables.get(usize::from(id.0)) {
            Some((table, _)) if table.direction == Direction::ToClients => table.check_row(cells),
            _ => bail!("a row of no event table"),
        }
    }

    fn accept(&mut self, bytes: &[u8], was_deflated: bool) -> Result<(), Disconnection> {
        let (received, bytes_so_far, is_whole) = &mut self.next;
        *bytes_so_far += bytes.len();
        if *bytes_so_far > MOST_BYTES_TO_CLIENT && self.connection.is_remote() {
            bail!("a tick of more than 256 MiB");
        }

        match decode(bytes)? {
            ToClient::Files(_) | ToClient::Deflated(_) if was_deflated => {
                bail!("a message that is never compressed")
            }
            ToClient::Files(listing) => {
                received.files = Some(listing);
                if !std::mem::replace(&mut self.has_said_ready, true) {
                    self.connection
                        .send(&ToServer::Ready(self.ticket.take().as_deref()));
                }
            }
            ToClient::Welcome(user) => self.user = Some(user),
            ToClient::Part(part) => received.tick.append(*part),
            ToClient::Tick(end) if end.time.0.is_finite() => {
                received.tick.append(*end);
                *is_whole = true;
            }
            ToClient::Tick(_) => bail!("a time that is not a number"),
            ToClient::Transfer(transfer) if !marquee_world::is_address(&transfer.address) => {
                bail!("a transfer to no address")
            }
            ToClient::Transfer(transfer) => self.transfer = Some(transfer),
            ToClient::Goodbye(None) => return Err(Disconnection::Shutdown),
            ToClient::Goodbye(Some(reason)) => {
                return Err(Disconnection::Dismissed(format!("{reason:.1024}")));
            }
            ToClient::Deflated(bytes) => match miniz_oxide::inflate::decompress_to_vec_with_limit(
                bytes,
                MOST_BYTES_TO_CLIENT,
            ) {
                Ok(bytes) => self.accept(&bytes, true)?,
                Err(error) => bail!("{error}"),
            },
        }
        Ok(())
    }

    /// Applies a tick to the world. Its event rows are held until [`Self::deliver_rows`].
    pub fn apply(
        &mut self,
        ReceivedTick { tick, .. }: ReceivedTick,
        world: &mut World,
        tables: &mut EventTables,
    ) -> Result<AppliedTick, GameError> {
        check_correction(tick.correction)?;

        let mut disagreements = Vec::new();

        for declaration in tick.declarations {
            declaration.check()?;
            if self.tables.len() == MAX_TABLES {
                bail!("too many event tables");
            }

            disagreements.extend(tables.learn(&declaration).err());
            self.tables.push((declaration, false));
        }

        for (id, cells) in &tick.rows {
            self.check_row(*id, cells)?;
        }

        world.timeline = tick.timeline.unwrap_or(world.timeline).checked()?;
        world.set_local_user(self.user);
        let removed = self
            .replicas
            .apply(world, tick.number, tick.world, tick.forced)?;
        self.rows.extend(tick.rows);
        for (id, rows) in tick.taken {
            tables.acknowledge(id, rows);
        }

        Ok(AppliedTick {
            time: tick.time,
            removed,
            disagreements,
            correction: tick.correction,
        })
    }
}

fn check_correction(correction: Option<ServerCorrection>) -> Result<(), GameError> {
    if correction.is_some_and(|correction| !correction.move_state.is_valid()) {
        bail!("a character that is nowhere");
    }
    Ok(())
}
