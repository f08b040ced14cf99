//! Sends a tick to every client. Each part of it is encoded once for all the clients that share it.
//!
//! A tick has up to four parts: edits to public entities; spawns, removals and reparenting; event rows;
//! and a short tail for each client. Only a player named by a `ReplicateTo` needs their own second part,
//! and only one who is sent a private row needs their own third.

use marquee_world::{Cell, Changes, EventTables, OutgoingRow, Seconds, UserId, World};
use rustc_hash::FxHashSet;

use crate::ClientLink;
use crate::message::{Encoded, Tick, ToClient, WorldChanges, encode_for};
use crate::scope::{ClientScope, moved_in};

pub struct Broadcast {
    /// The scope shared by every player who has no private entities.
    pub(crate) public: ClientScope,
    addressed: FxHashSet<UserId>,
    style_revision: u64,
    declarations_sent: usize,
}

impl Default for Broadcast {
    fn default() -> Self {
        Self {
            public: ClientScope::new(None),
            addressed: FxHashSet::default(),
            style_revision: 0,
            declarations_sent: 0,
        }
    }
}

impl Broadcast {
    /// Sends one tick to each client. `changes` and `rows` are everything since the last call. A new
    /// client is sent the whole world.
    pub fn send_tick(
        &mut self,
        clients: &mut [ClientLink],
        time: Seconds,
        world: &World,
        changes: &Changes,
        tables: &EventTables,
        rows: &[OutgoingRow],
    ) {
        self.addressed.extend(
            changes
                .changed
                .iter()
                .filter_map(|&(entity, _)| world.audience(entity)),
        );
        for client in clients
            .iter_mut()
            .filter(|client| client.has_world && client.scope.is_none())
        {
            client.scope = self
                .addressed
                .contains(&client.user())
                .then(|| self.public.copy_for(client.user()));
        }

        let moved = moved_in(changes);
        let (mut common, mut shape) =
            (self.new_definitions(world, tables), WorldChanges::default());
        let visible = self
            .public
            .write_removals(world, changes, &moved, &mut shape);
        let has_scopes = clients.iter().any(|client| client.scope.is_some());
        let private = if has_scopes {
            self.public.unknown_among(changes)
        } else {
            Changes::default()
        };

        self.public.write_edits(world, changes, &mut common.world);
        self.public.write_spawns(world, visible, &mut shape);

        let is_remote = clients.iter().any(ClientLink::is_remote);
        let part = |tick: Tick| -> Option<Encoded> {
            (!tick.is_empty()).then(|| encode_for(is_remote, &ToClient::Part(Box::new(tick))))
        };
        let (common, shape) = (
            part(common),
            part(Tick {
                world: shape,
                ..Tick::default()
            }),
        );
        let public_rows = part(Tick {
            rows: self.public.rows_for(None, world, rows),
            ..Tick::default()
        });

        let recipients: FxHashSet<_> = rows.iter().filter_map(|row| row.recipient).collect();
        let names_entities = rows
            .iter()
            .flat_map(|row| &row.cells)
            .any(|cell| matches!(cell, Cell::Entity(Some(_))));

        for client in clients {
            let (user, mut own) = (
                client.user(),
                Tick {
                    time,
                    ..Tick::default()
                },
            );

            let parts = match &mut client.scope {
                _ if !client.has_world => {
                    own = Tick {
                        time,
                        ..self.whole_world(client, world, tables)
                    };
                    [None, None]
                }
                Some(scope) => {
                    let visible = scope.write_removals(world, changes, &moved, &mut own.world);
                    scope.write_edits(world, &private, &mut own.world);
                    scope.write_spawns(world, visible, &mut own.world);
                    [common.as_ref(), None]
                }
                None => [common.as_ref(), shape.as_ref()],
            };

            let has_own_rows =
                recipients.contains(&user) || names_entities && client.scope.is_some();
            if has_own_rows {
                own.rows =
                    client
                        .scope
                        .as_ref()
                        .unwrap_or(&self.public)
                        .rows_for(Some(user), world, rows);
            }
            client.send_tick(
                parts
                    .into_iter()
                    .flatten()
                    .chain(public_rows.as_ref().filter(|_| !has_own_rows)),
                own,
            );
        }
    }

    /// The style edits and event table declarations that have not yet been broadcast.
    fn new_definitions(&mut self, world: &World, tables: &EventTables) -> Tick {
        let tick = definitions_since(world, self.style_revision, tables, self.declarations_sent);

        self.style_revision = world.style_revision();
        self.declarations_sent += tick.declarations.len();
        tick
    }

    fn whole_world(&self, client: &mut ClientLink, world: &World, tables: &EventTables) -> Tick {
        let (mut tick, mut scope) = (
            definitions_since(world, 0, tables, 0),
            ClientScope::new(Some(client.user())),
        );

        scope.write_spawns(world, Vec::new(), &mut tick.world);
        client.scope = self.addressed.contains(&client.user()).then_some(scope);
        tick
    }
}

fn definitions_since(
    world: &World,
    style_revision: u64,
    tables: &EventTables,
    declarations: usize,
) -> Tick {
    Tick {
        world: WorldChanges {
            styles: world.style_edits_since(style_revision).cloned().collect(),
            ..WorldChanges::default()
        },
        declarations: tables.declarations().skip(declarations).cloned().collect(),
        ..Tick::default()
    }
}
