//! A client's end of its connection.

use marquee_world::{
    Cell, Declaration, Direction, Entity, EventTables, GameError, MAX_TABLES, MoveInput, Origin,
    ReceivedRow, Seconds, ServerCorrection, TableId, UserId, WireId, World, bail,
};

use crate::message::{
    Edit, MOST_BYTES_TO_CLIENT, Tick, ToClient, ToServer, WorldChanges, decode, encode,
};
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
    bytes_received: usize,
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
            bytes_received: 0,
        }
    }

    /// Who the server says this client is.
    pub fn user(&self) -> Option<UserId> {
        self.user
    }

    /// The raw connection, for tests and benchmarks.
    pub fn connection(&self) -> &Connection {
        &self.connection
    }

    /// The next tick, if all of it has come.
    pub fn receive(&mut self) -> Result<Option<ReceivedTick>, Disconnection> {
        while !self.next.2 {
            let Some(bytes) = self.connection.receive_bytes()? else {
                return Ok(None);
            };

            self.bytes_received += bytes.len();
            self.accept(&bytes, false)?;
        }
        Ok(Some(std::mem::take(&mut self.next).0))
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
                    cells,
                },
            ) && !std::mem::replace(has_warned, true)
            {
                warnings.push(error.to_string());
            }
        }
    }

    pub fn send_rows(&mut self, tables: &mut EventTables) {
        for declaration in tables.declarations().skip(self.declarations_sent) {
            self.connection
                .send(&ToServer::Declare(declaration.clone()));
            self.declarations_sent += 1;
        }
        for row in tables.take_outgoing() {
            self.connection
                .send(&ToServer::Row(row.table, &encode(&row.cells)));
        }
    }

    pub fn send_move_input(&self, move_input: MoveInput) {
        self.connection.send(&ToServer::MoveInput(move_input));
    }

    pub fn take_bytes_received(&mut self) -> usize {
        std::mem::take(&mut self.bytes_received)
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
                    self.connection.send(&ToServer::Ready);
                }
            }
            ToClient::Welcome(user) => self.user = Some(user),
            ToClient::Part(part) => received.tick.append(*part),
            ToClient::Tick(end) if end.time.0.is_finite() => {
                received.tick.append(*end);
                *is_whole = true;
            }
            ToClient::Tick(_) => bail!("a time that is not a number"),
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
        if tick
            .correction
            .is_some_and(|correction| !correction.move_state.is_valid())
        {
            bail!("a character that is nowhere");
        }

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
            match self.tables.get(usize::from(id.0)) {
                Some((table, _)) if table.direction == Direction::ToClients => {
                    table.check_row(cells)?
                }
                _ => bail!("a row of no event table"),
            }
        }

        let removed = apply_changes(tick.world, world)?;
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

fn apply_changes(changes: WorldChanges, world: &mut World) -> Result<Vec<Entity>, GameError> {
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
            Edit::Components(added, removed) => {
                world.set_replica_components(entity, added, removed)
            }
            Edit::Attribute(name, value) => {
                world.set_attribute(entity, &name, value, Origin::Wire)?
            }
            Edit::Tag(tag, is_tagged) => world.set_tag(entity, &tag, is_tagged)?,
        }
    }

    let places = (changes.placed.into_iter())
        .map(|(id, parent, order)| Ok((replica(world, id)?, replica(world, parent)?, order)))
        .collect::<Result<Vec<_>, GameError>>()?;
    world.place_replicas(&places)?;

    let removed = changes
        .removed
        .into_iter()
        .map(|id| match replica(world, id)? {
            entity if world.fixtures().contains(&entity) => {
                bail!("{} cannot be removed", world.name(entity))
            }
            entity => Ok(entity),
        });
    removed.collect()
}

fn replica(world: &World, id: WireId) -> Result<Entity, GameError> {
    match world.by_wire_id(id) {
        Some(entity) => Ok(entity),
        None => bail!("a message names an entity that was never sent"),
    }
}
