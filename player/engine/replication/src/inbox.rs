//! The server's inbox for one client: it validates each message, and rate-limits event rows.

use std::collections::VecDeque;

use marquee_world::{
    Cell, Declaration, Direction, EventTables, GameError, MAX_TABLES, MAX_WAITING_ROWS, MoveInput,
    ROWS_PER_TICK, ReceivedRow, Seconds, TableId, UserId, bail,
};

use crate::datagram::{DatagramToServer, Report};
use crate::message::{ToServer, decode};
use crate::motion::OwnerMotion;
use crate::{Connection, Disconnection};

/// Read limits. Messages beyond them stay unread, which puts backpressure on the sender.
const BYTES_PER_SECOND: f64 = (1 << 20) as f64;
const MOST_WAITING_BYTES: usize = 8 << 20;
/// The bytes charged for a row on top of its size, so that tiny rows are not free.
const ROW_OVERHEAD: usize = 32;

/// A table as the client declared it.
struct RemoteTable {
    declaration: Declaration,
    waiting: usize,
    taken_this_tick: usize,
    /// The rows taken but not yet acknowledged to the client.
    unreported: usize,
    has_warned: bool,
    is_replaced: bool,
}

struct WaitingRow {
    table: TableId,
    /// The server time that the client was drawing when it pushed the row.
    seen: Seconds,
    bytes: Vec<u8>,
}

#[derive(Default)]
pub(crate) struct Inbox {
    tables: Vec<RemoteTable>,
    /// The queued rows, in the order that they were pushed. They stay encoded, which bounds their memory.
    waiting: VecDeque<WaitingRow>,
    waiting_bytes: usize,
    /// The bytes read beyond the rate limit. The limit allows a burst of `MOST_WAITING_BYTES`.
    debt: f64,
    seen: Seconds,
    pub move_inputs: Vec<MoveInput>,
    /// How many move inputs have come by datagram.
    pub inputs_received: u64,
    pub motion: Vec<OwnerMotion>,
    pub transfer_end: Option<Result<(), String>>,
    /// The newest report, and whether it came in this tick.
    pub report: Report,
    pub has_new_report: bool,
}

impl Inbox {
    pub(crate) fn read(
        &mut self,
        connection: &Connection,
        dt: Seconds,
    ) -> Result<(), Disconnection> {
        self.debt = (self.debt - dt.0 * BYTES_PER_SECOND).max(0.0);
        self.has_new_report = false;

        while self.may_read() {
            let bytes = match connection.receive_bytes() {
                Ok(Some(bytes)) => bytes,
                Ok(None) => break,
                Err(Disconnection::Closed) if !self.waiting.is_empty() => break,
                Err(disconnection) => return Err(disconnection),
            };

            self.debt += (bytes.len() + ROW_OVERHEAD) as f64;
            self.accept(decode(&bytes)?)?;
        }

        while let Some(bytes) = connection.receive_datagram() {
            if self.may_read() {
                self.debt += (bytes.len() + ROW_OVERHEAD) as f64;
                self.accept_datagram(decode(&bytes)?)?;
            }
        }
        Ok(())
    }

    fn may_read(&self) -> bool {
        self.debt < MOST_WAITING_BYTES as f64 && self.waiting_bytes < MOST_WAITING_BYTES
    }

    fn accept_datagram(&mut self, datagram: DatagramToServer) -> Result<(), GameError> {
        match datagram {
            DatagramToServer::Report(report) if !report.cameras.is_finite() => {
                bail!("a camera that is nowhere")
            }
            DatagramToServer::Report(report) if report.sequence > self.report.sequence => {
                let known = self.inputs_received.saturating_sub(report.first_input);
                let end = report
                    .first_input
                    .saturating_add(report.inputs.len() as u64);

                self.move_inputs
                    .extend(report.inputs.iter().skip(known as usize));
                self.inputs_received = self.inputs_received.max(end);
                (self.report, self.has_new_report) = (report, true);
            }
            DatagramToServer::Report(_) => {}
            DatagramToServer::Motion(updates) => self.motion.extend(updates),
            // A row may overtake its table's declaration, and none waits for a later tick.
            DatagramToServer::Row(seen, id, bytes) => {
                let table = self.tables.get(usize::from(id.0));

                if table.is_some_and(|table| {
                    table.declaration.is_unreliable && table.waiting < ROWS_PER_TICK
                }) {
                    self.queue_row(id, seen, bytes)?;
                }
            }
        }
        Ok(())
    }

    pub(crate) fn deliver(
        &mut self,
        sender: UserId,
        conceal: impl Fn(Cell) -> Cell,
        tables: &mut EventTables,
        warnings: &mut Vec<String>,
    ) -> Result<(), GameError> {
        for table in &mut self.tables {
            table.taken_this_tick = 0;
        }

        for row in std::mem::take(&mut self.waiting) {
            let table = &mut self.tables[usize::from(row.table.0)];
            if table.taken_this_tick == ROWS_PER_TICK {
                self.waiting.push_back(row);
                continue;
            }

            table.taken_this_tick += 1;
            table.unreported += usize::from(!table.declaration.is_unreliable);
            table.waiting -= 1;
            self.waiting_bytes -= row.bytes.len() + ROW_OVERHEAD;

            let cells: Vec<Cell> = decode(&row.bytes)?;
            table.declaration.check_row(&cells)?;
            let row = ReceivedRow {
                sender: Some(sender),
                seen: row.seen,
                cells: cells.into_iter().map(&conceal).collect(),
            };

            if !table.is_replaced
                && let Err(error) = tables.receive(&table.declaration, row)
                && !std::mem::replace(&mut table.has_warned, true)
            {
                warnings.push(error.to_string());
            }
        }
        Ok(())
    }

    pub(crate) fn has_rows(&self) -> bool {
        !self.waiting.is_empty()
    }

    /// How many rows of each table have been taken since the last call.
    pub(crate) fn take_receipts(&mut self) -> Vec<(TableId, usize)> {
        let tables = self
            .tables
            .iter_mut()
            .zip(0..)
            .filter(|(table, _)| table.unreported > 0);

        tables
            .map(|(table, id)| (TableId(id), std::mem::take(&mut table.unreported)))
            .collect()
    }

    fn accept(&mut self, message: ToServer) -> Result<(), GameError> {
        match message {
            ToServer::Ready(_) => bail!("it has joined already"),
            ToServer::TransferEnded(outcome) => {
                self.transfer_end = Some(outcome.map_err(|cause| format!("{cause:.300}")))
            }
            ToServer::MoveInput(move_input) => self.move_inputs.push(move_input),
            ToServer::Declare(_) if self.tables.len() == MAX_TABLES => {
                bail!("too many event tables")
            }
            ToServer::Declare(declaration) => {
                declaration.check()?;

                // A reload may redeclare a table. Retire the old one, or a sender could multiply its rate
                // limit.
                let namesakes = self
                    .tables
                    .iter_mut()
                    .filter(|table| table.declaration.name == declaration.name);
                namesakes.for_each(|table| table.is_replaced = true);

                self.tables.push(RemoteTable {
                    declaration,
                    waiting: 0,
                    taken_this_tick: 0,
                    unreported: 0,
                    has_warned: false,
                    is_replaced: false,
                });
            }
            ToServer::Seen(seen) => self.seen = seen,
            ToServer::Motion(update) => self.motion.push(update),
            ToServer::Row(id, bytes) => self.queue_row(id, self.seen, bytes)?,
        }
        Ok(())
    }

    fn queue_row(&mut self, id: TableId, seen: Seconds, bytes: &[u8]) -> Result<(), GameError> {
        let table = self.tables.get_mut(usize::from(id.0));
        let Some(table) = table.filter(|table| table.declaration.direction == Direction::ToServer)
        else {
            bail!("a row of no event table that goes to the server");
        };
        if table.waiting == MAX_WAITING_ROWS {
            bail!("a flood of rows of {}", table.declaration.name);
        }

        table.waiting += 1;
        self.waiting_bytes += bytes.len() + ROW_OVERHEAD;
        self.waiting.push_back(WaitingRow {
            table: id,
            seen,
            bytes: bytes.to_vec(),
        });
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use marquee_world::{Field, FieldType, Side};

    use super::*;
    use crate::message::{Encoded, encode};

    const TICK: Seconds = Seconds(1.0 / 60.0);

    fn declare(ty: FieldType) -> Encoded {
        let fields = vec![Field {
            name: "slot".into(),
            ty,
        }];

        encode(&ToServer::Declare(Declaration {
            name: "Use".into(),
            direction: Direction::ToServer,
            fields,
            is_unreliable: false,
        }))
    }

    fn row(cell: Cell) -> Encoded {
        encode(&ToServer::Row(TableId(0), &encode(&vec![cell])))
    }

    fn outcome(messages: Vec<Encoded>) -> Result<(), Disconnection> {
        let ((server_end, client_end), mut inbox) = (Connection::pair(), Inbox::default());
        messages
            .into_iter()
            .for_each(|message| client_end.send_bytes(message));

        inbox.read(&server_end, TICK)?;
        Ok(inbox.deliver(
            UserId(1),
            |cell| cell,
            &mut EventTables::new(Side::Server),
            &mut Vec::new(),
        )?)
    }

    #[test]
    fn a_client_that_breaks_the_rules_is_dropped() {
        let (table, slot) = (declare(FieldType::U8), |slot| row(Cell::Whole(slot)));
        let rows = |count| [vec![table.clone()], vec![slot(255); count]].concat();
        assert_eq!(outcome(rows(4096)), Ok(()));

        for messages in [
            vec![slot(1)],
            vec![table.clone(), slot(256)],
            vec![table.clone(); MAX_TABLES + 1],
            rows(4097),
            vec![encode(&ToServer::Ready(None))],
            vec![Encoded::default()],
        ] {
            assert!(matches!(
                outcome(messages),
                Err(Disconnection::Malformed(_))
            ));
        }
    }

    #[test]
    fn large_rows_are_read_at_a_mebibyte_a_second_once_the_first_eight_are_spent() {
        let ((server_end, client_end), mut inbox) = (Connection::pair(), Inbox::default());
        let large = row(Cell::Data(
            marquee_world::Scalar::String([0; 65_000].into()).into(),
        ));
        client_end.send_bytes(declare(FieldType::Data));
        (0..1000).for_each(|_| client_end.send_bytes(large.clone()));

        let mut taken = 0;
        for _ in 0..120 {
            inbox.read(&server_end, TICK).unwrap();
            inbox
                .deliver(
                    UserId(1),
                    |cell| cell,
                    &mut EventTables::new(Side::Server),
                    &mut Vec::new(),
                )
                .unwrap();
            taken += inbox
                .take_receipts()
                .iter()
                .map(|&(_, rows)| rows)
                .sum::<usize>();
        }
        assert!(taken.abs_diff((10 << 20) / 65_000) <= 2, "{taken}");
    }
}
