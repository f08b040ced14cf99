//! The server's end of one client's connection.

use std::collections::VecDeque;

use marquee_world::{
    Cell, Changes, Declaration, Direction, EventTables, MAX_TABLES, MAX_WAITING_ROWS, OutgoingRow,
    ROWS_PER_TICK, ReceivedRow, Seconds, TableId, UserId, World, refuse,
};

use crate::message::{Tick, ToClient, ToServer};
use crate::replicate::Mirror;
use crate::{Connection, Disconnection};

/// A table as the client declared it.
struct RemoteTable {
    declaration: Declaration,
    waiting: usize,
    taken_this_tick: usize,
    /// Taken, and not yet reported to the client.
    unreported: usize,
    has_warned: bool,
    is_replaced: bool,
}

pub struct ClientLink {
    user: UserId,
    connection: Connection,
    mirror: Mirror,
    tables: Vec<RemoteTable>,
    /// In the order that they were pushed.
    waiting: VecDeque<(TableId, Vec<Cell>)>,
    declarations_sent: usize,
}

impl ClientLink {
    /// `user` is who the transport has found the client to be. No message can change it.
    pub fn new(connection: Connection, user: UserId) -> Self {
        connection.send(&ToClient::Welcome(user));

        Self {
            user,
            connection,
            mirror: Mirror::new(user),
            tables: Vec::new(),
            waiting: VecDeque::new(),
            declarations_sent: 0,
        }
    }

    pub fn user(&self) -> UserId {
        self.user
    }

    pub fn kick(self, reason: &str) {
        self.connection.send(&ToClient::Kicked(reason.to_owned()));
    }

    /// Gives `tables` this tick's share of the client's rows. An error ends the connection,
    /// though a client that has merely left is heard out first.
    pub fn receive(
        &mut self,
        world: &World,
        tables: &mut EventTables,
        warnings: &mut Vec<String>,
    ) -> Result<(), Disconnection> {
        loop {
            match self.connection.receive::<Vec<ToServer>>() {
                Ok(Some(messages)) => messages
                    .into_iter()
                    .try_for_each(|message| self.accept(message))?,
                Ok(None) => break,
                Err(Disconnection::Closed) if !self.waiting.is_empty() => break,
                Err(disconnection) => return Err(disconnection),
            }
        }

        for table in &mut self.tables {
            table.taken_this_tick = 0;
        }
        for (id, cells) in std::mem::take(&mut self.waiting) {
            let cells = cells
                .into_iter()
                .map(|cell| self.conceal(world, cell))
                .collect();
            self.deliver(id, cells, tables, warnings);
        }

        Ok(())
    }

    /// `changes` and `rows` are all that has happened since the last call. With nothing to tell,
    /// nothing is sent.
    pub fn send_tick(
        &mut self,
        time: Seconds,
        world: &World,
        changes: &Changes,
        tables: &EventTables,
        rows: &[OutgoingRow],
    ) {
        let mut tick = Tick {
            time,
            world: self.mirror.catch_up(world, changes),
            declarations: tables
                .declarations()
                .skip(self.declarations_sent)
                .cloned()
                .collect(),
            ..Tick::default()
        };
        self.declarations_sent += tick.declarations.len();

        for row in rows
            .iter()
            .filter(|row| row.recipient.is_none_or(|user| user == self.user))
        {
            let cells = row
                .cells
                .iter()
                .map(|cell| self.conceal(world, cell.clone()));
            tick.rows.push((row.table, cells.collect()));
        }

        for (table, id) in self
            .tables
            .iter_mut()
            .zip(0..)
            .filter(|(table, _)| table.unreported > 0)
        {
            tick.taken
                .push((TableId(id), std::mem::take(&mut table.unreported)));
        }

        if !tick.is_empty() {
            self.connection.send(&ToClient::Tick(Box::new(tick)));
        }
    }

    /// Entities that this client has not been sent are nil to it, and from it.
    fn conceal(&self, world: &World, cell: Cell) -> Cell {
        let is_known = |&id: &_| {
            world
                .by_wire_id(id)
                .is_some_and(|entity| self.mirror.knows(entity))
        };

        match cell {
            Cell::Entity(id) => Cell::Entity(id.filter(is_known)),
            other => other,
        }
    }

    fn accept(&mut self, message: ToServer) -> Result<(), Disconnection> {
        match message {
            ToServer::Declare(_) if self.tables.len() == MAX_TABLES => {
                refuse!("too many event tables")
            }
            ToServer::Declare(declaration) => {
                declaration.check()?;

                // A reload may declare a table afresh, which must not buy a sender more rows a tick.
                let namesakes = self
                    .tables
                    .iter_mut()
                    .filter(|table| table.declaration.name == declaration.name);
                namesakes.for_each(|table| table.is_replaced = true);

                self.tables.push(RemoteTable {
                    is_replaced: false,
                    declaration,
                    waiting: 0,
                    taken_this_tick: 0,
                    unreported: 0,
                    has_warned: false,
                });
            }
            ToServer::Row(id, cells) => {
                let Some(table) = self.tables.get_mut(usize::from(id.0)) else {
                    refuse!("a row of no event table");
                };
                if table.declaration.direction != Direction::ToServer
                    || table.waiting == MAX_WAITING_ROWS
                {
                    refuse!("a row that {} cannot take", table.declaration.name);
                }

                table.declaration.check_row(&cells)?;
                table.waiting += 1;
                self.waiting.push_back((id, cells));
            }
        }

        Ok(())
    }

    fn deliver(
        &mut self,
        id: TableId,
        cells: Vec<Cell>,
        tables: &mut EventTables,
        warnings: &mut Vec<String>,
    ) {
        let table = &mut self.tables[usize::from(id.0)];
        if table.taken_this_tick == ROWS_PER_TICK {
            self.waiting.push_back((id, cells));
            return;
        }

        table.taken_this_tick += 1;
        table.unreported += 1;
        table.waiting -= 1;

        if table.is_replaced {
            return;
        }

        let row = ReceivedRow {
            sender: Some(self.user),
            cells,
        };
        if let Err(refusal) = tables.receive(&table.declaration, row)
            && !std::mem::replace(&mut table.has_warned, true)
        {
            warnings.push(refusal.to_string());
        }
    }
}

#[cfg(test)]
mod tests {
    use marquee_world::{Field, FieldType, Side};

    use super::*;

    fn slot_table() -> Declaration {
        Declaration {
            name: "Use".into(),
            direction: Direction::ToServer,
            fields: vec![Field {
                name: "slot".into(),
                ty: FieldType::U8,
            }],
        }
    }

    fn outcome(send: impl FnOnce(&Connection)) -> Result<(), Disconnection> {
        let (server_end, client_end) = Connection::pair();
        let mut link = ClientLink::new(server_end, UserId(1));

        send(&client_end);
        link.receive(
            &World::new(Side::Server),
            &mut EventTables::new(Side::Server),
            &mut Vec::new(),
        )
    }

    #[test]
    fn a_client_that_breaks_the_rules_is_dropped() {
        let declare = || ToServer::Declare(slot_table());
        let row = |slot| ToServer::Row(TableId(0), vec![Cell::Whole(slot)]);
        let flood = (0..=4096).map(|_| row(1));

        assert_eq!(outcome(|end| end.send(&vec![declare(), row(255)])), Ok(()));

        for messages in [
            vec![row(1)],
            vec![declare(), row(256)],
            (0..=MAX_TABLES).map(|_| declare()).collect(),
            std::iter::once(declare()).chain(flood).collect(),
        ] {
            assert!(matches!(
                outcome(|end| end.send(&messages)),
                Err(Disconnection::Malformed(_))
            ));
        }
    }

    #[test]
    fn noise_is_refused_without_a_panic() {
        let mut random = fastrand::Rng::with_seed(7);

        let refused = (0..2_000).filter(|_| {
            let noise = (0..random.usize(1..40)).map(|_| random.u8(..8)).collect();
            outcome(|end| end.send_bytes(noise)).is_err()
        });

        assert!(refused.count() > 1_000);
    }
}
