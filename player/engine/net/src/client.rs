//! A client's end of its connection.

use marquee_world::{
    Cell, Declaration, Direction, Entity, EventTables, MAX_TABLES, Origin, ReceivedRow, Refusal,
    Seconds, TableId, UserId, WireId, World, refuse,
};

use crate::message::{Edit, Tick, ToClient, ToServer, WorldChanges};
use crate::{Connection, Disconnection};

/// What is left to do about a tick that has been applied.
pub struct Arrival {
    pub time: Seconds,
    /// To be destroyed, with their signals. Some may go with an earlier one.
    pub removed: Vec<Entity>,
    /// Event tables that the two sides declare differently.
    pub disagreements: Vec<Refusal>,
}

pub struct ServerLink {
    connection: Connection,
    user: Option<UserId>,
    /// The server's tables, and whether each has been warned about.
    tables: Vec<(Declaration, bool)>,
    rows: Vec<(TableId, Vec<Cell>)>,
    declarations_sent: usize,
}

impl ServerLink {
    pub fn new(connection: Connection) -> Self {
        Self {
            connection,
            user: None,
            tables: Vec::new(),
            rows: Vec::new(),
            declarations_sent: 0,
        }
    }

    /// Who the server says this client is.
    pub fn user(&self) -> Option<UserId> {
        self.user
    }

    /// Applies the next tick, if one has come. Its rows wait for [`Self::deliver_rows`].
    pub fn apply_tick(
        &mut self,
        world: &mut World,
        tables: &mut EventTables,
    ) -> Result<Option<Arrival>, Disconnection> {
        loop {
            match self.connection.receive()? {
                None => return Ok(None),
                Some(ToClient::Welcome(user)) => self.user = Some(user),
                Some(ToClient::Kicked(reason)) => return Err(Disconnection::Kicked(reason)),
                Some(ToClient::Tick(tick)) => return Ok(Some(self.apply(*tick, world, tables)?)),
            }
        }
    }

    pub fn deliver_rows(&mut self, tables: &mut EventTables, warnings: &mut Vec<String>) {
        for (id, cells) in self.rows.drain(..) {
            let (declaration, has_warned) = &mut self.tables[usize::from(id.0)];

            if let Err(refusal) = tables.receive(
                declaration,
                ReceivedRow {
                    sender: None,
                    cells,
                },
            ) && !std::mem::replace(has_warned, true)
            {
                warnings.push(refusal.to_string());
            }
        }
    }

    pub fn send_rows(&mut self, tables: &mut EventTables) {
        let declarations = tables.declarations().skip(self.declarations_sent).cloned();
        let mut messages: Vec<_> = declarations.map(ToServer::Declare).collect();
        self.declarations_sent += messages.len();

        let rows = tables.take_outgoing().into_iter();
        messages.extend(rows.map(|row| ToServer::Row(row.table, row.cells)));

        if !messages.is_empty() {
            self.connection.send(&messages);
        }
    }

    pub fn take_bytes_received(&mut self) -> usize {
        self.connection.take_bytes_received()
    }

    fn apply(
        &mut self,
        tick: Tick,
        world: &mut World,
        tables: &mut EventTables,
    ) -> Result<Arrival, Refusal> {
        let mut disagreements = Vec::new();

        for declaration in tick.declarations {
            declaration.check()?;
            if self.tables.len() == MAX_TABLES {
                refuse!("too many event tables");
            }

            disagreements.extend(tables.learn(&declaration).err());
            self.tables.push((declaration, false));
        }

        for (id, cells) in &tick.rows {
            match self.tables.get(usize::from(id.0)) {
                Some((table, _)) if table.direction == Direction::ToClients => {
                    table.check_row(cells)?
                }
                _ => refuse!("a row of no event table"),
            }
        }

        let removed = apply_changes(tick.world, world)?;
        self.rows.extend(tick.rows);
        for (id, rows) in tick.taken {
            tables.acknowledge(id, rows);
        }

        Ok(Arrival {
            time: tick.time,
            removed,
            disagreements,
        })
    }
}

fn apply_changes(changes: WorldChanges, world: &mut World) -> Result<Vec<Entity>, Refusal> {
    for edit in changes.styles {
        world.edit_styles(edit)?;
    }
    for (id, prefab, user) in changes.spawned {
        world.spawn_replica(id, prefab, user)?;
    }

    for (id, edit) in changes.edits {
        let entity = replica(world, id)?;

        match edit {
            Edit::Kind(kind) => world.set_replica_kind(entity, kind),
            Edit::Property(property, Some(value)) => {
                world.set(entity, property, value, Origin::Wire)?
            }
            Edit::Property(property, None) => world.reset(entity, property, Origin::Wire)?,
            Edit::Rows(rows, removed) => world.set_replica_rows(entity, rows, removed),
            Edit::Attribute(name, value) => {
                world.set_attribute(entity, &name, value, Origin::Wire)?
            }
            Edit::Tag(tag, is_tagged) => world.set_tag(entity, &tag, is_tagged)?,
        }
    }

    let places = (changes.placed.into_iter())
        .map(|(id, parent, order)| Ok((replica(world, id)?, replica(world, parent)?, order)))
        .collect::<Result<Vec<_>, Refusal>>()?;
    world.place_replicas(&places)?;

    let removed = changes
        .removed
        .into_iter()
        .map(|id| match replica(world, id)? {
            entity if world.fixtures().contains(&entity) => {
                refuse!("{} cannot be removed", world.name(entity))
            }
            entity => Ok(entity),
        });
    removed.collect()
}

fn replica(world: &World, id: WireId) -> Result<Entity, Refusal> {
    match world.by_wire_id(id) {
        Some(entity) => Ok(entity),
        None => refuse!("a message names an entity that was never sent"),
    }
}
