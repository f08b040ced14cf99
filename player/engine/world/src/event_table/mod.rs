//! Event tables: typed rows that one side pushes and the other reads for one tick.

mod declaration;

use std::collections::HashMap;

pub use declaration::{Cell, Declaration, Direction, Field, FieldType};
use serde::{Deserialize, Serialize};

use crate::{GameError, Seconds, Side, UserId, bail};

pub const MAX_TABLES: usize = 1024;
/// The most rows of one table that a tick delivers from one client.
pub const ROWS_PER_TICK: usize = 64;
/// The most rows of one table that may be in flight in one direction of a connection.
pub const MAX_WAITING_ROWS: usize = 4096;

/// A table's index among those that one side has declared.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct TableId(pub u16);

#[derive(Clone)]
pub struct OutgoingRow {
    pub table: TableId,
    /// The only player to receive the row, if it is not for everyone.
    pub recipient: Option<UserId>,
    pub cells: Vec<Cell>,
}

pub struct ReceivedRow {
    /// The player who pushed the row. `None` on a client.
    pub sender: Option<UserId>,
    /// The server time that the sender was drawing when it pushed the row.
    pub seen: Seconds,
    pub cells: Vec<Cell>,
}

struct Table {
    declaration: Declaration,
    /// The number of rows pushed and not yet delivered, by recipient.
    waiting: HashMap<Option<UserId>, usize>,
}

/// The event tables of one side, server or client.
pub struct EventTables {
    side: Side,
    tables: Vec<Table>,
    /// On a client, the server's declarations by name.
    remote: HashMap<String, Declaration>,
    outgoing: Vec<OutgoingRow>,
    received: Vec<(TableId, ReceivedRow)>,
}

impl EventTables {
    pub fn new(side: Side) -> Self {
        Self {
            side,
            tables: Vec::new(),
            remote: HashMap::new(),
            outgoing: Vec::new(),
            received: Vec::new(),
        }
    }

    /// Declares a table. Identical declarations share one table. With `may_change` (no running script
    /// has declared it), a different declaration makes a new table that shadows the old one.
    pub fn declare(
        &mut self,
        declaration: Declaration,
        may_change: bool,
    ) -> Result<TableId, GameError> {
        declaration.check()?;

        if let Some(id) = self
            .find(&declaration.name)
            .filter(|&id| !may_change || *self.declaration(id) == declaration)
        {
            declaration.check_agrees(self.declaration(id), "an earlier script")?;
            return Ok(id);
        }
        if let Some(remote) = self.remote.get(&declaration.name) {
            declaration.check_agrees(remote, "the server")?;
        }
        if self.tables.len() == MAX_TABLES {
            bail!("a game is limited to 1,024 event tables");
        }

        self.tables.push(Table {
            declaration,
            waiting: HashMap::new(),
        });
        Ok(TableId(self.tables.len() as u16 - 1))
    }

    /// Records one of the server's declarations, and fails if this client's own differs.
    pub fn learn(&mut self, remote: &Declaration) -> Result<(), GameError> {
        self.remote.insert(remote.name.clone(), remote.clone());

        match self.find(&remote.name) {
            Some(id) => self.declaration(id).check_agrees(remote, "the server"),
            None => Ok(()),
        }
    }

    pub fn find(&self, name: &str) -> Option<TableId> {
        let position = self
            .tables
            .iter()
            .rposition(|table| table.declaration.name == name);
        position.map(|index| TableId(index as u16))
    }

    /// The declaration that this side, or else its server, has made under a name.
    pub fn declaration_named(&self, name: &str) -> Option<&Declaration> {
        self.find(name)
            .map(|id| self.declaration(id))
            .or(self.remote.get(name))
    }

    /// Every declared table, in ID order.
    pub fn declarations(&self) -> impl Iterator<Item = &Declaration> {
        self.tables.iter().map(|table| &table.declaration)
    }

    /// A table's declaration. Here and below, `id` comes from [`Self::declare`] or [`Self::find`].
    pub fn declaration(&self, id: TableId) -> &Declaration {
        &self.tables[usize::from(id.0)].declaration
    }

    /// Refuses a push from the side that reads the table.
    pub fn check_can_push(&self, id: TableId) -> Result<(), GameError> {
        let Declaration {
            name, direction, ..
        } = self.declaration(id);

        if direction.sender() != self.side {
            bail!(
                "{name} is {direction:?}, so only a {} script can push to it",
                direction.sender()
            );
        }

        Ok(())
    }

    pub fn push(&mut self, row: OutgoingRow) -> Result<(), GameError> {
        self.check_can_push(row.table)?;

        let table = &mut self.tables[usize::from(row.table.0)];
        table.declaration.check_row(&row.cells)?;

        let waiting = table.waiting.entry(row.recipient).or_default();
        if *waiting == MAX_WAITING_ROWS {
            bail!(
                "{} has 4,096 rows waiting, which is the limit; push fewer rows a tick",
                table.declaration.name
            );
        }

        *waiting += 1;
        self.outgoing.push(row);
        Ok(())
    }

    /// Takes the rows to send. A client's reliable rows count as in flight
    /// until [`Self::acknowledge`].
    pub fn take_outgoing(&mut self) -> Vec<OutgoingRow> {
        for row in &self.outgoing {
            let table = &mut self.tables[usize::from(row.table.0)];

            if self.side == Side::Server || table.declaration.is_unreliable {
                table.waiting.clear();
            }
        }

        std::mem::take(&mut self.outgoing)
    }

    /// Records that the server has consumed this many of the client's rows.
    pub fn acknowledge(&mut self, id: TableId, rows: usize) {
        let table = self.tables.get_mut(usize::from(id.0));

        if let Some(waiting) = table.and_then(|table| table.waiting.get_mut(&None)) {
            *waiting = waiting.saturating_sub(rows);
        }
    }

    /// Queues a received row. `theirs` is the sender's declaration, which must match this side's.
    pub fn receive(&mut self, theirs: &Declaration, row: ReceivedRow) -> Result<(), GameError> {
        let Some(id) = self.find(&theirs.name) else {
            bail!(
                "rows of event table {} are dropped: no {} script has declared it",
                theirs.name,
                self.side
            );
        };

        self.declaration(id)
            .check_agrees(theirs, "the other side")?;
        self.received.push((id, row));
        Ok(())
    }

    /// Takes the received rows, in order of arrival.
    pub fn take_received(&mut self) -> Vec<(TableId, ReceivedRow)> {
        std::mem::take(&mut self.received)
    }
}
