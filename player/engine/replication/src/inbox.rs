//! The server's inbox for one client: it validates each message, and rate-limits event rows.

use std::collections::VecDeque;

use marquee_world::{
    Cell, Declaration, Direction, EventTables, GameError, MAX_TABLES, MAX_WAITING_ROWS, MoveInput,
    ROWS_PER_TICK, ReceivedRow, Seconds, TableId, UserId, bail,
};

use crate::message::{ToServer, decode};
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

pub(crate) struct Inbox {
    tables: Vec<RemoteTable>,
    /// The queued rows, in the order that they were pushed. They stay encoded, which bounds their memory.
    waiting: VecDeque<(TableId, Vec<u8>)>,
    waiting_bytes: usize,
    /// A token bucket: the bytes that may be read now.
    allowance: f64,
    pub move_inputs: Vec<MoveInput>,
}

impl Default for Inbox {
    fn default() -> Self {
        Self {
            tables: Vec::new(),
            waiting: VecDeque::new(),
            waiting_bytes: 0,
            move_inputs: Vec::new(),
            allowance: MOST_WAITING_BYTES as f64,
        }
    }
}

impl Inbox {
    pub(crate) fn read(
        &mut self,
        connection: &Connection,
        dt: Seconds,
    ) -> Result<(), Disconnection> {
        self.allowance = (self.allowance + dt.0 * BYTES_PER_SECOND).min(MOST_WAITING_BYTES as f64);

        while self.allowance > 0.0 && self.waiting_bytes < MOST_WAITING_BYTES {
            let bytes = match connection.receive_bytes() {
                Ok(Some(bytes)) => bytes,
                Ok(None) => break,
                Err(Disconnection::Closed) if !self.waiting.is_empty() => break,
                Err(disconnection) => return Err(disconnection),
            };

            self.allowance -= (bytes.len() + ROW_OVERHEAD) as f64;
            self.accept(decode(&bytes)?)?;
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

        for (id, bytes) in std::mem::take(&mut self.waiting) {
            let table = &mut self.tables[usize::from(id.0)];
            if table.taken_this_tick == ROWS_PER_TICK {
                self.waiting.push_back((id, bytes));
                continue;
            }

            table.taken_this_tick += 1;
            table.unreported += 1;
            table.waiting -= 1;
            self.waiting_bytes -= bytes.len() + ROW_OVERHEAD;

            let cells: Vec<Cell> = decode(&bytes)?;
            table.declaration.check_row(&cells)?;
            let row = ReceivedRow {
                sender: Some(sender),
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
            ToServer::Ready => bail!("it has joined already"),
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
            ToServer::Row(id, bytes) => {
                let table = self.tables.get_mut(usize::from(id.0));
                let Some(table) =
                    table.filter(|table| table.declaration.direction == Direction::ToServer)
                else {
                    bail!("a row of no event table that goes to the server");
                };
                if table.waiting == MAX_WAITING_ROWS {
                    bail!("a flood of rows of {}", table.declaration.name);
                }

                table.waiting += 1;
                self.waiting_bytes += bytes.len() + ROW_OVERHEAD;
                self.waiting.push_back((id, bytes.to_vec()));
            }
        }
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
            vec![encode(&ToServer::Ready)],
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
