//! The server: its scripts, and the clients that it replicates its world to.

use std::cell::{Ref, RefCell, RefMut};
use std::net::SocketAddr;
use std::path::Path;
use std::rc::Rc;
use std::sync::Arc;
use std::time::Duration;

use marquee_bindings::{Log, Program, Scripts};
use marquee_content::Problem;
use marquee_replication::{Broadcast, ClientLink, Connection, Disconnection, TickContents};
use marquee_state::{Bans, Host, Mode, Network, Request, ServerState, SideState};
use marquee_store::Store;
use marquee_store::shared::Shared;
use marquee_world::components::Avatar;
use marquee_world::{
    Changes, GameError, MAX_WAITING_ROWS, Origin, Property, ROWS_PER_TICK, Seconds, Side, Traffic,
    UserId, Value,
};

use crate::Game;
use crate::fleet::Standing;
use crate::lobby::Lobby;
use crate::tools::TickTimes;
use crate::transfers::Transfers;

/// The length of a test step, and of a server tick unless the manifest sets another.
pub const TICK: Seconds = Seconds(1.0 / 60.0);

pub const STORE_FILE: &str = "server.sqlite";
pub const BANS_FILE: &str = "bans.sqlite";

/// A player's `Ping` is written at most this often, and only if it has changed by more than this share and
/// this many seconds, since every client is sent it.
const PING_INTERVAL: Seconds = Seconds(0.5);
const PING_TOLERANCE: (f32, f32) = (0.1, 0.003);

pub struct Server {
    pub(crate) game: Game,
    pub(crate) scripts: Scripts,
    pub(crate) state: Rc<RefCell<ServerState>>,
    pub(crate) log: Arc<Log>,
    pub(crate) clients: Vec<ClientLink>,
    pub(crate) transfers: Transfers,
    pub(crate) standing: Standing,
    /// None while no port is open. Dropped after `clients`, since it waits for them
    /// to be told of the close.
    pub(crate) lobby: Option<Lobby>,
    broadcast: Broadcast,
    changes: Changes,
    next_pings: Seconds,
    /// The problems already logged. `uncompiled` holds the errors of scripts that failed to compile.
    pub(crate) reported: Vec<Problem>,
    pub(crate) uncompiled: Vec<Problem>,
    /// No tick may come between the steps of a reload.
    pub(crate) is_reloading: bool,
    pub(crate) tick_times: TickTimes,
}

impl Server {
    /// Starts a server with no local client, to listen on `address`. Fails if its store cannot be opened.
    pub fn dedicated(
        game: &Game,
        host: Host,
        saves: &Path,
        address: SocketAddr,
    ) -> Result<Self, GameError> {
        let mut store = Store::at(saves.join(STORE_FILE), None);
        store
            .open()
            .map_err(|error| GameError(error.to_string().into()))?;

        Self::start(
            game,
            host,
            Arc::default(),
            Mode::Play,
            Some((store, saves)),
            Network::Dedicated(address.port()),
        )
    }

    /// Opens the first scene, and runs the game's server scripts. `saved` is its store and the folder that
    /// holds it. Without one, all is kept in memory.
    pub(crate) fn start(
        game: &Game,
        host: Host,
        log: Arc<Log>,
        mode: Mode,
        saved: Option<(Store, &Path)>,
        network: Network,
    ) -> Result<Self, GameError> {
        let mut state = ServerState::new(host, mode);
        let table = &game.library.translations;
        state
            .game
            .world
            .set_locale(table.clone(), table.best_for(&[Default::default()]));
        state.game.network = network;
        if let Some((store, folder)) = saved {
            (state.game.store, state.bans) = (store, Bans::at(folder.join(BANS_FILE)));

            let (open, folder, id) = (
                state.game.host.open_shared,
                folder.to_owned(),
                game.shared_id().to_owned(),
            );
            state.shared = Shared::new(state.game.host.clock, move || open(&folder, &id));
        }

        state.shared.own.max_players = game.manifest().max_players;
        state.reload_assets(&game.files, &[]);

        let state = Rc::new(RefCell::new(state));
        let mut server = Self {
            game: game.clone(),
            scripts: Scripts::new(
                SideState::Server(state.clone()),
                Program::Game,
                game.files.clone(),
                log.clone(),
            )?,
            state,
            log,
            clients: Vec::new(),
            transfers: Transfers::default(),
            standing: Standing::default(),
            lobby: None,
            broadcast: Broadcast::default(),
            changes: Changes::default(),
            next_pings: Seconds(0.0),
            reported: Vec::new(),
            uncompiled: Vec::new(),
            is_reloading: false,
            tick_times: TickTimes::default(),
        };

        // Report file problems first, since they may be the cause of script errors.
        server.report_problems();
        game.warnings().for_each(|warning| server.warn(&warning));

        server.scripts.fire_pending_signals();
        server.scripts.start(game.library.clone());
        server.send_changes();
        Ok(server)
    }

    pub(crate) fn state(&self) -> Ref<'_, ServerState> {
        self.state.borrow()
    }

    pub(crate) fn state_mut(&mut self) -> RefMut<'_, ServerState> {
        self.state.borrow_mut()
    }

    pub fn tick_length(&self) -> Seconds {
        self.game.tick_length()
    }

    pub fn tick(&mut self, dt: Seconds) {
        let clock = self.state().game.host.clock;
        let began = clock.now();

        self.admit_clients(dt);
        self.scripts.advance(dt);
        self.begin_physics_tick(dt);
        self.measure_links();
        if self
            .state()
            .game
            .requests
            .has(|request| matches!(request, Request::OpenScene(_)))
        {
            self.recall_characters();
        }
        self.scripts.open_next_scene();
        self.scripts.start_attached();
        self.take_in_rows(dt);
        self.scripts.receive_shared(Duration::ZERO);
        self.follow_transfers();
        self.scripts.update(dt);
        self.step_physics(dt);
        self.send_changes();
        self.start_transfers();
        self.send_shared();

        // Kick after sending, so that a kicked player still receives this tick.
        if self.remove_kicked() {
            self.send_changes();
        }

        let spent = self.scripts.take_time_spent();
        self.state_mut().game.profile.script = spent;
        self.tick_times.add(clock.since(began));
    }

    /// Whether a script has called `game.Quit()`.
    pub fn is_over(&self) -> bool {
        self.state().game.requests.wants_to_quit()
    }

    pub fn max_players(&self) -> usize {
        self.game.manifest().max_players
    }

    pub fn player_count(&self) -> usize {
        self.clients.len()
    }

    pub fn warn(&self, text: &str) {
        self.log.warn(Side::Server, text);
    }

    pub fn note(&self, text: &str) {
        self.log.note(Side::Server, text);
    }

    /// Shuts the server down. Every player leaves before `game.Closing` fires, so that a handler of
    /// either signal can save. Returns whether everything was saved.
    pub fn close(&mut self) -> bool {
        // Process the event rows already received, such as a last request to save.
        for _ in 0..MAX_WAITING_ROWS / ROWS_PER_TICK {
            if self.clients.iter().any(ClientLink::has_pending_input) {
                self.tick(self.tick_length());
            }
        }
        while let Some(user) = self.clients.first().map(ClientLink::user) {
            self.dismiss(user, None);
        }

        self.state_mut().shared.is_public = false;
        let is_saved = self.scripts.close();
        self.stop_listening();
        is_saved
    }

    /// Adds a player, and sends them the world as it is once `PlayerAdded` has fired.
    pub(crate) fn admit(
        &mut self,
        connection: Connection,
        user: UserId,
        name: &str,
    ) -> Result<(), GameError> {
        self.state_mut().game.world.add_player(user, name)?;
        self.clients.push(ClientLink::new(connection, user));
        self.measure_links();

        self.scripts.fire_pending_signals();
        self.remove_kicked();
        self.spawn_characters();
        self.send_changes();
        Ok(())
    }

    /// Disconnects a player. A `reason` of None means that the server is shutting down.
    pub(crate) fn dismiss(&mut self, user: UserId, reason: Option<&str>) {
        // A player who is behind still gets their last rows, such as a final score.
        if self
            .clients
            .iter_mut()
            .any(|client| client.user() == user && client.prepare_to_dismiss())
        {
            self.send_changes();
        }

        self.remove(
            user,
            reason,
            &reason.map_or("left as the server closed".to_owned(), |reason| {
                format!("was removed: {reason}")
            }),
        );
    }

    /// Sends this tick's changes to the clients. The store is committed first, so that, unless it fails,
    /// no client sees state that a crash could undo.
    pub(crate) fn send_changes(&mut self) {
        if self.state().game.store.has_unsaved() {
            let clock = self.state().game.host.clock;
            let began = clock.now();
            self.scripts.commit_store();
            self.standing.commit = Some(clock.since(began));
        }
        self.queue_corrections();
        let state = &mut *self.state.borrow_mut();
        let rows = state.game.tables.take_outgoing();
        state.game.world.take_changes(&mut self.changes);
        let contents = TickContents {
            time: state.game.time.real,
            world: &state.game.world,
            changes: &self.changes,
            tables: &state.game.tables,
            rows: &rows,
        };

        self.broadcast.send_tick(&mut self.clients, contents);
        self.broadcast
            .cover_for_owners(&self.clients, &mut state.game.world);
    }

    /// Updates `Session.Stats()` and each player's `Ping`.
    fn measure_links(&mut self) {
        let game = &mut self.state.borrow_mut().game;
        let is_due = game.time.real >= self.next_pings;
        let (mut total, count) = (
            Traffic::default(),
            self.clients
                .iter()
                .filter(|client| client.is_lossy())
                .count() as f32,
        );

        for client in self.clients.iter().filter(|client| client.is_lossy()) {
            let traffic = client.traffic();
            total.ping += traffic.ping / count;
            total.loss += traffic.loss / count;
            total.bytes_in += traffic.bytes_in;
            total.bytes_out += traffic.bytes_out;

            let Some(player) = game.world.player(client.user()) else {
                continue;
            };
            let old = game
                .world
                .component::<Avatar>(player)
                .map_or(0.0, |avatar| avatar.ping);
            let has_changed =
                (traffic.ping - old).abs() > (old * PING_TOLERANCE.0).max(PING_TOLERANCE.1);

            if is_due && has_changed || old == 0.0 && traffic.ping > 0.0 {
                let _ = game.world.set(
                    player,
                    Property::Ping,
                    Value::Number(traffic.ping),
                    Origin::Wire,
                );
            }
        }

        game.profile.traffic = total;
        if is_due {
            self.next_pings.0 = game.time.real.0 + PING_INTERVAL.0;
        }
    }

    fn take_in_rows(&mut self, dt: Seconds) {
        let (mut warnings, mut departed) = (Vec::new(), Vec::new());

        for client in &mut self.clients {
            let state = &mut *self.state.borrow_mut();
            let outcome = self.broadcast.receive(
                client,
                dt,
                &mut state.game.world,
                &mut state.game.tables,
                &mut warnings,
            );

            client
                .seen()
                .into_iter()
                .for_each(|seen| state.note_seen(client.user(), seen));
            departed.extend(outcome.err().map(|cause| (client.user(), cause)));
        }

        warnings.iter().for_each(|warning| self.warn(warning));
        for (user, cause) in departed {
            if self.hear_of_transfer(user) {
                continue;
            }
            let cause = match cause {
                Disconnection::Malformed(what) => format!("it broke the rules ({what})"),
                Disconnection::Failed(cause) => cause,
                _ => {
                    self.remove(user, None, "left");
                    continue;
                }
            };
            self.remove(
                user,
                Some(&format!("the server dropped this client: {cause}")),
                &format!("was dropped: {cause}"),
            );
        }
        self.scripts.deliver_rows();
    }

    /// Disconnects the players that scripts have kicked. Returns whether there were any.
    fn remove_kicked(&mut self) -> bool {
        let kicks = self.state_mut().game.requests.take_kicks();

        for (user, reason) in &kicks {
            self.dismiss(*user, Some(reason));
        }
        !kicks.is_empty()
    }

    /// Removes a player. `reason` is sent to the client, and `event` goes to the log.
    pub(crate) fn remove(&mut self, user: UserId, reason: Option<&str>, event: &str) {
        let Some(index) = self.clients.iter().position(|client| client.user() == user) else {
            return;
        };
        let client = self.clients.remove(index);
        let is_remote = client.is_remote();
        client.dismiss(reason);

        let player = self.state().game.world.player(user);
        if let Some(player) = player {
            if is_remote {
                self.note(&format!(
                    "{} ({}) {event}",
                    self.state().game.world.name(player),
                    user.0
                ));
            }
            self.remove_player(user, player);
        }
        self.state_mut().transfer_data.remove(&user);

        // A kick requested while the player was leaving must not hit their next connection.
        self.state_mut().game.requests.cancel_kick(user);
    }
}
