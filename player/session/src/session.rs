//! A client, and the server that shares its process unless it has joined one elsewhere.

use std::net::SocketAddr;
use std::sync::Arc;

use marquee_bindings::Log;
use marquee_input::InputEvent;
use marquee_replication::{Conditions, Connection, Disconnection, ServerLink, Transfer};
use marquee_state::{HostRequest, Mode, Network, Notice, Request};
use marquee_store::Store;
use marquee_transport::{JoinedServer, Listener};
use marquee_ui::Viewport;
use marquee_world::{GameError, Seconds, Side, UserId, bail};

use crate::following::Download;
use crate::local_server::LocalServer;
use crate::server::{STORE_FILE, Server, TICK};
use crate::{Client, FrameOutput, Game, Setup};

/// Clamps a frame's time step, so that the game does not race to catch up after a long stall.
const LONGEST_FRAME: Seconds = Seconds(0.25);

/// An extra client that a test has added.
#[derive(Default)]
pub(crate) struct Guest {
    /// None once it has left.
    pub client: Option<Client>,
    pub link: Option<Conditions>,
    /// The events for its next frame.
    pub input: Vec<InputEvent>,
}

pub struct Session {
    log: Arc<Log>,
    mode: Mode,
    /// The local player's client, which the window shows.
    pub(crate) client: Client,
    pub(crate) server: Option<LocalServer>,
    /// As of the last frame: whether the server listens, and whether its scripts have ended the game.
    is_listening: bool,
    has_server_quit: bool,
    /// The extra clients that a test has added, in join order.
    pub(crate) guests: Vec<Guest>,
    /// Time that has passed for the client and not yet for the server.
    tick_accumulator: Seconds,
}

impl Session {
    /// Runs the server's scripts, joins one client, and runs its scripts.
    pub fn start(game: &Game, log: Log, mode: Mode, setup: Setup) -> Result<Self, GameError> {
        let log = Arc::new(log);
        let (own_game, own_log, saves, network) = (
            game.clone(),
            log.clone(),
            setup.saves.clone(),
            setup.network(),
        );
        let mut server = LocalServer::start(&setup.host, setup.detaches_server, move |host| {
            let saved = saves
                .as_deref()
                .map(|folder| (Store::at(folder.join(STORE_FILE), None), folder));
            Server::start(&own_game, host, own_log, mode, saved, network)
        })?;

        let link = connect(&mut server, setup.user, setup.name.clone(), setup.link)?;
        let has_server_quit = server.call(|server| server.is_over());

        let client = Client::start(game, log.clone(), mode, link, setup, Role::Local)?;
        let mut session = Self {
            log,
            mode,
            client,
            server: Some(server),
            is_listening: false,
            has_server_quit,
            guests: Vec::new(),
            tick_accumulator: Seconds::default(),
        };
        session.show_problems();
        Ok(session)
    }

    /// Starts a client of a remote server, and runs the downloaded client scripts.
    pub fn join(joined: JoinedServer, setup: Setup) -> Result<Self, GameError> {
        let (log, mut download) = (Arc::<Log>::default(), Download::new(joined.cache));
        let (game, _) = download.follow(joined.listing);

        let client = Client::start(
            &game,
            log.clone(),
            Mode::Play,
            joined.link,
            setup,
            Role::Remote(download),
        )?;
        Ok(Self {
            log,
            mode: Mode::Play,
            client,
            server: None,
            is_listening: false,
            has_server_quit: false,
            guests: Vec::new(),
            tick_accumulator: Seconds::default(),
        })
    }

    /// Starts an empty game behind the welcome screen, which lists `games`.
    pub fn welcome(games: Vec<String>, setup: Setup) -> Result<Self, GameError> {
        let takes_drops = setup.takes_drops;
        let mut session = Self::start(
            &Game::new("Marquee", Default::default()),
            Log::default(),
            Mode::Play,
            setup,
        )?;

        session.client.shell.takes_drops = takes_drops;
        session
            .client
            .shell
            .welcome(&mut session.client.game, games);
        Ok(session)
    }

    /// Lets the listener's players join. Returns the address that it listens on.
    pub fn listen(&mut self, listener: Listener) -> Result<SocketAddr, GameError> {
        let Some(server) = &mut self.server else {
            bail!("a game that has joined a server cannot host");
        };

        let address = server.call(move |server| server.listen(listener));
        self.follow_network();
        address
    }

    pub fn stop_listening(&mut self) {
        self.server
            .iter_mut()
            .for_each(|server| server.call(Server::stop_listening));
        self.follow_network();
    }

    pub fn is_joined(&self) -> bool {
        self.server.is_none()
    }

    /// Where the server has asked this client to go, if it just has.
    pub fn take_transfer(&mut self) -> Option<Transfer> {
        self.client
            .transfer
            .take()
            .or_else(|| self.client.server.as_mut().ok()?.transfer.take())
    }

    pub fn end_transfer(&mut self, outcome: Result<(), &str>) {
        // The server removes a player who has arrived, so their last rows go first.
        self.client.send_rows();
        self.client
            .server
            .iter()
            .for_each(|server| server.end_transfer(outcome));
    }

    /// Whether a notice is up, as when the player is being asked for a password.
    pub fn has_notice(&self) -> bool {
        self.client.shell.notice.is_some()
    }

    /// Shows why something could not be opened, in the overlay that lists broken files.
    pub fn show_failure(&mut self, message: String) {
        self.client.shell.problems = vec![message];
    }

    /// Shows or clears a notice, which takes all input until it is replaced or the player dismisses it.
    pub fn show_notice(&mut self, notice: Option<Notice>) {
        self.client.shell.show_notice(&mut self.client.game, notice);
    }

    /// Reports a lost connection or a failed join to the game's scripts, or in a notice if none listens.
    pub fn announce_disconnection(&mut self, heading: &str, reason: &str) {
        let for_server = reason.to_owned();
        let has_listener = self.client.game.scripts.fire_disconnected(reason)
            | self.server.as_mut().is_some_and(|server| {
                server.call(move |server| server.scripts.fire_disconnected(&for_server))
            });

        // The core menu would hide any message that the game shows.
        let is_heard = has_listener && !self.client.shell.is_menu_open();

        self.show_notice((!is_heard).then(|| Notice {
            heading: heading.to_owned(),
            text: reason.to_owned(),
            progress: None,
            asks_password: false,
        }));
    }

    /// The game's files and data, as of the last reload.
    pub fn game(&self) -> &Game {
        &self.client.content
    }

    pub fn client(&self) -> &Client {
        &self.client
    }

    pub fn client_mut(&mut self) -> &mut Client {
        &mut self.client
    }

    /// Logs a client-side warning.
    pub fn warn(&self, text: &str) {
        self.log.warn(Side::Client, text);
    }

    pub(crate) fn log(&self) -> &Log {
        &self.log
    }

    /// One server tick, and then one frame of each client.
    pub fn step(&mut self, input: &[InputEvent]) -> FrameOutput {
        self.advance(TICK, input)
    }

    /// As many server ticks as `dt` makes due, and then one frame of each client.
    pub fn advance(&mut self, dt: Seconds, input: &[InputEvent]) -> FrameOutput {
        let dt = match self.client.shell.debugger.is_stepping {
            true => self.tick_length(),
            false => Seconds(dt.0.min(LONGEST_FRAME.0)),
        };

        if self.server.is_some() {
            let guests = self
                .guests
                .iter_mut()
                .filter_map(|guest| guest.client.as_mut());

            for client in guests.chain([&mut self.client]) {
                client.advance_link(dt);
                client.send_frame(dt);
            }
        }

        let requests = self.run_server(dt);
        let has_run = !self.client.shell.is_pausing();
        self.client.frame(dt, input);
        self.serve_debugger(dt, has_run);
        for Guest { client, input, .. } in &mut self.guests {
            client.iter_mut().for_each(|client| client.frame(dt, input));
            input.clear();
        }

        if self.is_joined() {
            self.client.send_frame(dt);
        }
        self.client.take_output(requests)
    }

    /// Whether a script has called `game.Quit()`, or the in-process server has disconnected the client.
    pub fn is_over(&self) -> bool {
        self.client.game.state().game.requests.wants_to_quit()
            || self.has_server_quit
            || self.server.is_some() && self.disconnection().is_some()
    }

    pub fn disconnection(&self) -> Option<&Disconnection> {
        self.client.server.as_ref().err()
    }

    /// Ends the game on each side, and returns whether all that it stored was saved.
    pub fn close(&mut self) -> bool {
        for guest in self
            .guests
            .iter_mut()
            .filter_map(|guest| guest.client.as_mut())
        {
            guest.close();
        }
        self.client.close()
            & self
                .server
                .as_mut()
                .is_none_or(|server| server.call(Server::close))
    }

    /// How many errors the game's scripts have raised.
    pub fn error_count(&self) -> usize {
        self.log.error_count()
    }

    /// Adds an extra client for a test. `number` counts from 1, and always maps to the same player.
    pub(crate) fn add_guest(
        &mut self,
        number: usize,
        viewport: Viewport,
        link: Option<Conditions>,
    ) -> Result<(), GameError> {
        let Some(server) = &mut self.server else {
            bail!("the server is elsewhere");
        };

        let user = UserId(number as u64 + 1);
        let game = server.call(move |server| match server.game.manifest().max_players {
            most if server.player_count() >= most => {
                bail!("the server is full (max_players is {most})")
            }
            _ if let Some(ban) = server.ban_message(user) => bail!("{ban}"),
            _ => Ok(server.game.clone()),
        })?;

        let to_server = connect(server, user, format!("Player{}", user.0), link)?;
        let setup = Setup::new(self.client.setup().host, viewport);
        let client = Client::start(
            &game,
            self.log.clone(),
            self.mode,
            to_server,
            setup,
            Role::Guest,
        )?;

        self.guests
            .resize_with(number.max(self.guests.len()), Guest::default);
        self.guests[number - 1] = Guest {
            client: Some(client),
            link,
            input: Vec::new(),
        };
        Ok(())
    }

    fn tick_length(&self) -> Seconds {
        if self.mode == Mode::Test {
            TICK
        } else {
            self.client.content.tick_length()
        }
    }

    /// Runs the ticks that `dt` makes due, unless the server keeps its own time. Returns its requests.
    fn run_server(&mut self, dt: Seconds) -> Vec<HostRequest> {
        let tick = self.tick_length();
        let Some(server) = &mut self.server else {
            return Vec::new();
        };

        self.client.shell.may_pause =
            !self.is_listening && self.guests.iter().all(|guest| guest.client.is_none());
        if !(self.client.shell.is_pausing() || self.is_listening && server.is_detached()) {
            self.tick_accumulator.0 += dt.0;
        }

        let ticks = ((self.tick_accumulator.0 + 1e-9) / tick.0).floor();
        self.tick_accumulator.0 -= ticks * tick.0;

        let scene = self.client.game.state_mut().game.requests.take_scene();
        let is_problem = |request: &Request| matches!(request, Request::ShowProblem(_));
        let (requests, has_problem, has_quit) = server.call(move |server| {
            scene.into_iter().for_each(|scene| {
                server
                    .state_mut()
                    .game
                    .requests
                    .push(Request::OpenScene(scene))
            });
            (0..ticks as u32).for_each(|_| server.tick(tick));

            let requests = &mut server.state_mut().game.requests;
            (
                requests.take_for_host(),
                requests.has(is_problem),
                requests.wants_to_quit(),
            )
        });

        self.has_server_quit = has_quit;
        if has_problem || self.client.game.state().game.requests.has(is_problem) {
            self.show_problems();
        }
        requests
    }

    fn follow_network(&mut self) {
        let Some(server) = &mut self.server else {
            return;
        };

        let address = server.call(|server| server.address());
        let network = address.map_or(self.client.setup().network(), |address| {
            Network::Listening(address.port())
        });

        server.call(move |server| server.state_mut().game.network = network);
        self.client.game.state_mut().game.network = network;
        self.is_listening = address.is_some();
    }
}

/// How a client relates to its server.
pub(crate) enum Role {
    /// The main client of the server in this process.
    Local,
    /// An extra in-process client that a test has added.
    Guest,
    Remote(Download),
}

/// Admits a player of this process, and returns their end of the connection. The world is sent before the
/// link turns bad, since a client starts with it.
fn connect(
    server: &mut LocalServer,
    user: UserId,
    name: String,
    link: Option<Conditions>,
) -> Result<ServerLink, GameError> {
    let (servers_end, clients_end) =
        link.map_or_else(Connection::pair, |_| Connection::simulated_pair());

    server.call(move |server| server.admit(servers_end, user, &name))?;
    if let Some(conditions) = link {
        clients_end.impair(conditions, user.0);
    }
    Ok(ServerLink::new(clients_end))
}
