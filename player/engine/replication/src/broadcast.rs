//! Sends a tick to every client. Each part of it is encoded once for all the clients that share it.
//!
//! A tick has up to four parts: edits to public entities; spawns, removals and reparenting; event rows;
//! and a short tail for each client. Only a player named by a `ReplicateTo` needs their own second part,
//! and only one who is sent a private row needs their own third. A client that is behind, or that is
//! streamed to, shares nothing: its tick is made from its [`Backlog`].

use std::cell::LazyCell;

use marquee_world::{
    Cell, Change, Changes, Entity, EventTables, Kind, OutgoingRow, Seconds, Timeline, UserId, World,
};
use rustc_hash::FxHashSet;

use crate::backlog::Backlog;
use crate::message::{Encoded, Tick, TickNumber, ToClient, WorldChanges, encode_for};
use crate::movers::Movers;
use crate::ownership::Ownership;
use crate::scope::{ClientScope, moved_in};
use crate::streaming::{Grid, Range};
use crate::{ClientLink, Disconnection};

pub struct Broadcast {
    /// The scope shared by every player who has no private entities.
    public: ClientScope,
    addressed: FxHashSet<UserId>,
    definitions: Definitions,
    number: TickNumber,
    time: Seconds,
    movers: Movers,
    /// This tick's changes, less the motion that goes by datagram.
    without_motion: Vec<(Entity, Change)>,
    /// The 3D world's, and the 2D world's.
    grids: [Grid; 2],
    ownership: Ownership,
}

/// How many of the style edits and event table declarations have been sent, and which timeline.
#[derive(Clone, Copy, Default)]
pub(crate) struct Definitions {
    style_revision: u64,
    declarations: usize,
    timeline: Timeline,
}

/// All that the server has done since the last tick was sent.
#[derive(Clone, Copy)]
pub struct TickContents<'a> {
    pub time: Seconds,
    pub world: &'a World,
    pub changes: &'a Changes,
    pub tables: &'a EventTables,
    pub rows: &'a [OutgoingRow],
}

/// The parts of a tick that clients share.
#[derive(Default)]
struct SharedParts {
    /// For perfect links and for lossy ones: the edits to public entities, and the changes to the rest.
    edits: [(Option<Encoded>, Changes); 2],
    shape: Option<Encoded>,
    rows: Option<Encoded>,
    moved: Vec<Entity>,
}

impl Default for Broadcast {
    fn default() -> Self {
        Self {
            public: ClientScope::new(None),
            addressed: FxHashSet::default(),
            definitions: Definitions::default(),
            number: 0,
            time: Seconds(0.0),
            movers: Movers::default(),
            without_motion: Vec::new(),
            grids: [Kind::Part, Kind::Sprite].map(Grid::new),
            ownership: Ownership::default(),
        }
    }
}

impl Broadcast {
    /// Takes in what a client has sent: its share of rows for `tables`, and the motion that it owns. An error
    /// ends the connection, but a client that has simply left has its queued rows delivered first.
    pub fn receive(
        &mut self,
        client: &mut ClientLink,
        dt: Seconds,
        world: &mut World,
        tables: &mut EventTables,
        warnings: &mut Vec<String>,
    ) -> Result<(), Disconnection> {
        client.receive(dt, &self.public, world, tables, warnings)?;

        let (user, now) = (client.user(), Seconds(self.time.0 + dt.0));
        Ok(client
            .take_motion()
            .try_for_each(|update| self.ownership.accept(world, user, update, now))?)
    }

    /// Has the server simulate each owned entity that its owner lacks, which would otherwise hang in the air.
    pub fn cover_for_owners(&self, clients: &[ClientLink], world: &mut World) {
        let is_lacked = |entity, owner| {
            let client = clients.iter().find(|client| client.user() == owner);
            client
                .is_some_and(|client| !client.scope.as_ref().unwrap_or(&self.public).knows(entity))
        };
        world.find_unattended(is_lacked);
    }

    /// Sends one tick to each client that has room for it. A new client is sent the whole world.
    pub fn send_tick(&mut self, clients: &mut [ClientLink], contents: TickContents) {
        let TickContents {
            time,
            world,
            changes,
            tables,
            rows,
        } = contents;
        let dt = Seconds(time.0 - std::mem::replace(&mut self.time, time).0);
        self.number += 1;

        self.addressed.extend(
            changes
                .changed
                .iter()
                .filter_map(|&(entity, _)| world.audience(entity)),
        );
        self.ownership.follow(world, changes, time);
        self.grids
            .iter_mut()
            .for_each(|grid| grid.follow(world, changes));
        match clients.iter().any(ClientLink::is_lossy) {
            true => self
                .movers
                .split(world, changes, time, &mut self.without_motion),
            false => self.movers = Movers::default(),
        }

        let is_unreliable = |row: &&OutgoingRow| tables.declaration(row.table).is_unreliable;
        let unreliable: Vec<_> = rows.iter().filter(is_unreliable).cloned().collect();
        let reliable = LazyCell::new(|| {
            rows.iter()
                .filter(|row| !is_unreliable(row))
                .cloned()
                .collect::<Vec<_>>()
        });
        let contents = TickContents {
            rows: if unreliable.is_empty() {
                rows
            } else {
                &reliable
            },
            ..contents
        };

        for client in clients.iter_mut().filter(|client| client.has_world) {
            self.choose_scope(client, contents);
        }

        let shared = self.encode_shared(clients, contents);
        for client in clients {
            if !client.has_world {
                self.send_whole_world(client, contents);
            } else if client.backlog.is_some() {
                self.send_backlog(client, contents);
            } else {
                self.send_shared(client, &shared, contents);
            }

            client.send_unreliable_rows(&self.public, world, &unreliable);
            client.send_motion(&self.public, world, &self.movers, (self.number, time), dt);
        }
    }

    /// Gives a client a scope and a backlog of its own, if it needs them for this tick.
    fn choose_scope(
        &self,
        client: &mut ClientLink,
        TickContents { world, time, .. }: TickContents,
    ) {
        let user = client.user();

        if self
            .grids
            .iter()
            .any(|grid| grid.is_on() || grid.has_new_radius())
            || !client.has_room()
        {
            client.backlog.get_or_insert_default();
        }
        if client.backlog.is_none() && !self.addressed.contains(&user) {
            client.scope = None;
            return;
        }

        let scope = client
            .scope
            .get_or_insert_with(|| self.public.copy_for(user));
        let Some(backlog) = &mut client.backlog else {
            return;
        };

        for (grid, range) in self.grids.iter().zip(&mut scope.ranges) {
            if grid.has_new_radius() {
                *range = self.new_range(grid, world, user);
                world
                    .children(world.streaming(grid.kind).0)
                    .for_each(|entity| backlog.recheck(entity));
            } else if let Some(range) = range {
                range.follow(grid, world.stream_focus(user, grid.kind), time, |entity| {
                    backlog.recheck(entity)
                });
            }
        }
    }

    fn new_range(&self, grid: &Grid, world: &World, user: UserId) -> Option<Range> {
        grid.is_on()
            .then(|| Range::new(grid, world.stream_focus(user, grid.kind), self.time))
    }

    /// Brings the public scope up to date, and encodes the parts that some client will use.
    fn encode_shared(&mut self, clients: &[ClientLink], contents: TickContents) -> SharedParts {
        let TickContents {
            world,
            changes,
            rows,
            ..
        } = contents;
        let sharing = || {
            clients
                .iter()
                .filter(|client| client.has_world && client.backlog.is_none())
        };
        let is_remote = sharing().any(ClientLink::is_remote);
        let part = |tick: Tick| {
            (!tick.is_empty()).then(|| encode_for(is_remote, &ToClient::Part(Box::new(tick))))
        };

        let mut shared = SharedParts {
            moved: moved_in(changes),
            ..SharedParts::default()
        };
        let mut shape = Tick::default();
        let visible = self
            .public
            .write_removals(world, changes, &shared.moved, &mut shape.world);

        for (is_lossy, changed) in [(false, &changes.changed), (true, &self.without_motion)] {
            let alike = || sharing().filter(|client| client.is_lossy() == is_lossy);
            let (edits, private) = &mut shared.edits[usize::from(is_lossy)];

            if alike().next().is_some() {
                let mut tick = self.definitions.tick_since(contents);
                self.public
                    .write_edits(world, changed, changes, &mut tick.world);
                *edits = part(tick);
            }
            if alike().any(|client| client.scope.is_some()) {
                *private = self.public.unknown_among(changed, changes);
            }
        }

        self.definitions = Definitions::of(contents);
        self.public.write_spawns(world, visible, &mut shape.world);
        if sharing().next().is_some() {
            shared.shape = part(shape);
            shared.rows = part(Tick {
                rows: self.public.rows_for(None, world, rows),
                ..Tick::default()
            });
        }
        shared
    }

    fn send_shared(
        &mut self,
        client: &mut ClientLink,
        shared: &SharedParts,
        contents: TickContents,
    ) {
        let TickContents {
            world,
            changes,
            rows,
            ..
        } = contents;
        let (user, mut own) = (client.user(), Tick::default());
        let (edits, private) = &shared.edits[usize::from(client.is_lossy())];

        if let Some(scope) = &mut client.scope {
            let visible = scope.write_removals(world, changes, &shared.moved, &mut own.world);
            scope.write_edits(world, &private.changed, private, &mut own.world);
            scope.write_spawns(world, visible, &mut own.world);
        }

        let names_entity = |row: &OutgoingRow| {
            row.cells
                .iter()
                .any(|cell| matches!(cell, Cell::Entity(Some(_))))
        };
        let has_own_rows = rows
            .iter()
            .any(|row| row.recipient == Some(user) || client.scope.is_some() && names_entity(row));
        if has_own_rows {
            own.rows =
                client
                    .scope
                    .as_ref()
                    .unwrap_or(&self.public)
                    .rows_for(Some(user), world, rows);
        }

        let parts = [
            edits.as_ref(),
            shared.shape.as_ref().filter(|_| client.scope.is_none()),
            shared.rows.as_ref().filter(|_| !has_own_rows),
        ];
        self.finish(client, parts.into_iter().flatten(), own, world);
    }

    /// Adds this tick to the client's backlog, and sends the whole as one tick if the client has room.
    fn send_backlog(&mut self, client: &mut ClientLink, contents: TickContents) {
        let (user, world, has_room) = (client.user(), contents.world, client.has_room());
        let changed = if client.is_lossy() {
            &self.without_motion
        } else {
            &contents.changes.changed
        };
        let (Some(scope), Some(backlog)) = (&mut client.scope, &mut client.backlog) else {
            return;
        };

        backlog.add(world, scope, changed, contents.changes);
        backlog.add_rows(user, contents.rows);

        if let Some((changes, rows)) = client
            .backlog
            .take_if(|_| has_room)
            .map(|backlog| Backlog::finish(backlog, world))
        {
            let mut tick = client.definitions.tick_since(contents);

            scope.write_all(world, &changes, &mut tick.world);
            tick.rows = scope.rows_for(Some(user), world, &rows);
            self.finish(client, std::iter::empty(), tick, world);
        }
    }

    fn send_whole_world(&mut self, client: &mut ClientLink, contents: TickContents) {
        let (user, world) = (client.user(), contents.world);
        let (mut tick, mut scope) = (
            Definitions::default().tick_since(contents),
            ClientScope::new(Some(user)),
        );

        scope.ranges = self
            .grids
            .each_ref()
            .map(|grid| self.new_range(grid, world, user));
        scope.write_spawns(world, Vec::new(), &mut tick.world);
        tick.rows = scope.rows_for(Some(user), world, contents.rows);

        client.scope = Some(scope);
        self.finish(client, std::iter::empty(), tick, world);
    }

    fn finish<'a>(
        &mut self,
        client: &mut ClientLink,
        parts: impl Iterator<Item = &'a Encoded>,
        own: Tick,
        world: &World,
    ) {
        let scope = client.scope.as_ref().unwrap_or(&self.public);
        let forced = self
            .ownership
            .take_forced(world, client.user(), self.number, |entity| {
                scope.knows(entity)
            });

        client.definitions = self.definitions;
        client.send_tick(
            parts,
            Tick {
                number: self.number,
                time: self.time,
                forced,
                ..own
            },
        );
    }
}

impl Definitions {
    fn of(TickContents { world, tables, .. }: TickContents) -> Self {
        Self {
            style_revision: world.style_revision(),
            declarations: tables.declarations().count(),
            timeline: world.timeline,
        }
    }

    /// A tick that holds the definitions made since these.
    fn tick_since(self, TickContents { world, tables, .. }: TickContents) -> Tick {
        Tick {
            world: WorldChanges {
                styles: world
                    .style_edits_since(self.style_revision)
                    .cloned()
                    .collect(),
                ..WorldChanges::default()
            },
            timeline: Some(world.timeline).filter(|&timeline| timeline != self.timeline),
            declarations: tables
                .declarations()
                .skip(self.declarations)
                .cloned()
                .collect(),
            ..Tick::default()
        }
    }
}
