//! A server's world and its clients' worlds, joined by links within the process.

use marquee_replication::{
    Broadcast, ClientLink, ClientStatus, Conditions, Connection, ServerLink, TickContents,
};
use marquee_world::{Changes, Entity, EventTables, Seconds, Side, UserId, World};

use crate::edits::{destroy, seen_by};

pub(crate) const TICK: Seconds = Seconds(1.0 / 60.0);

pub(crate) struct Client {
    pub user: UserId,
    pub world: World,
    pub tables: EventTables,
    pub to_server: ServerLink,
}

pub(crate) struct Room {
    pub server: World,
    pub tables: EventTables,
    pub clients: Vec<Client>,
    broadcast: Broadcast,
    links: Vec<ClientLink>,
    time: Seconds,
}

impl Room {
    pub(crate) fn new() -> Self {
        Self {
            server: World::new(Side::Server),
            tables: EventTables::new(Side::Server),
            clients: Vec::new(),
            broadcast: Broadcast::default(),
            links: Vec::new(),
            time: Seconds(0.0),
        }
    }

    pub(crate) fn join(&mut self, user: UserId, link: Option<Conditions>) {
        let (server_end, client_end) =
            link.map_or_else(Connection::pair, |_| Connection::simulated_pair());

        link.into_iter()
            .for_each(|link| client_end.impair(link, user.0));
        self.links.push(ClientLink::new(server_end, user));
        self.clients.push(Client {
            user,
            world: World::new(Side::Client),
            tables: EventTables::new(Side::Client),
            to_server: ServerLink::new(client_end),
        });
    }

    /// The start of a server's tick, which takes in what clients have sent.
    pub(crate) fn receive(&mut self) {
        for link in &mut self.links {
            (self.broadcast.receive(
                link,
                TICK,
                &mut self.server,
                &mut self.tables,
                &mut Vec::new(),
            ))
            .unwrap();
        }
    }

    /// The end of a server's tick.
    pub(crate) fn send(&mut self) {
        let (mut changes, rows) = (<Changes>::default(), self.tables.take_outgoing());

        self.time.0 += TICK.0;
        self.server.take_changes(&mut changes);
        let contents = TickContents {
            time: self.time,
            world: &self.server,
            changes: &changes,
            tables: &self.tables,
            rows: &rows,
        };
        self.broadcast.send_tick(&mut self.links, contents);
    }

    /// Ends the server's tick, runs a frame of each client, and starts the next tick.
    pub(crate) fn sync(&mut self) {
        self.send();
        self.clients.iter_mut().for_each(Client::frame);
        self.receive();
    }

    /// The first line at which a client's world differs from what it may see of the server's.
    pub(crate) fn difference(
        &self,
        client: &Client,
        is_far: &dyn Fn(Entity) -> bool,
    ) -> Option<(String, String)> {
        let expected = seen_by(&self.server, client.user, is_far) + "end";
        let actual = seen_by(&client.world, client.user, &|_| false) + "end";
        let attached = client
            .world
            .fixtures()
            .iter()
            .flat_map(|&top| client.world.subtree(top));

        assert_eq!(attached.count(), client.world.entity_count(), "strays");
        (expected.lines().zip(actual.lines()).find(|(a, b)| a != b))
            .map(|(a, b)| (a.to_owned(), b.to_owned()))
    }
}

impl Client {
    pub(crate) fn frame(&mut self) {
        let Self {
            world,
            tables,
            to_server,
            ..
        } = self;
        to_server.connection().advance(TICK);

        while let Some(tick) = to_server.receive().unwrap() {
            for entity in to_server.apply(tick, world, tables).unwrap().removed {
                destroy(world, entity);
            }
        }
        while to_server.apply_datagram(world).unwrap().is_some() {}

        to_server.deliver_rows(tables, &mut Vec::new());
        to_server.send_rows(tables, Seconds(0.0));
        to_server.send_owned_motion(world, TICK);
        to_server.report(ClientStatus::default(), TICK);
    }

    pub(crate) fn replica(&self, entity: Entity) -> Option<Entity> {
        self.world.by_wire_id(entity.wire_id())
    }
}
