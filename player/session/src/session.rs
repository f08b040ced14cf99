//! A client, and the server that shares its process unless it has joined one elsewhere.

use std::net::{SocketAddr, UdpSocket};
use std::rc::Rc;

use marquee_bindings::Log;
use marquee_input::InputEvent;
use marquee_replication::{Connection, Disconnection, ServerLink};
use marquee_state::{Mode, Network, Notice, Request};
use marquee_transport::{JoinedServer, Key};
use marquee_ui::Viewport;
use marquee_world::{GameError, Seconds, Side, UserId, bail};

use crate::following::Download;
use crate::server::{Server, TICK, store_in};
use crate::{Client, FrameOutput, Game, Setup};

/// Clamps a frame's time step, so that the game does not race to catch up after a long stall.
const LONGEST_FRAME: Seconds = Seconds(0.25);

pub struct Session {
    log: Rc<Log>,
    mode: Mode,
    /// The local player's client, which the window shows.
    pub(crate) client: Client,
    pub(crate) server: Option<Server>,
    /// The extra clients that a test has added, in join order. An entry is None once its client has left.
    pub(crate) guests: Vec<Option<Client>>,
    /// Time that has passed for the client and not yet for the server.
    tick_accumulator: Seconds,
}

impl Session {
    /// Runs the server's scripts, joins one client, and runs its scripts.
    pub fn start(game: &Game, log: Log, mode: Mode, setup: Setup) -> Result<Self, GameError> {
        let log = Rc::new(log);
        let mut server = Server::start(
            game,
            setup.host.clone(),
            log.clone(),
            mode,
            store_in(setup.saves.as_deref()),
            setup.network(),
        )?;
        let link = connect(&mut server, setup.user, &setup.name)?;

        let client = Client::start(game, log.clone(), mode, link, setup, Role::Local)?;
        let mut session = Self {
            log,
            mode,
            client,
            server: Some(server),
            guests: Vec::new(),
            tick_accumulator: Seconds::default(),
        };
        session.show_problems();
        Ok(session)
    }

    /// Starts a client of a remote server, and runs the downloaded client scripts.
    pub fn join(joined: JoinedServer, setup: Setup) -> Result<Self, GameError> {
        let (log, mut download) = (Rc::<Log>::default(), Download::new(joined.cache));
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
            guests: Vec::new(),
            tick_accumulator: Seconds::default(),
        })
    }

    /// Starts an empty game behind the welcome screen, which lists `games`.
    pub fn welcome(games: Vec<String>, setup: Setup) -> Result<Self, GameError> {
        let mut session = Self::start(
            &Game::new("Marquee", Default::default()),
            Log::default(),
            Mode::Play,
            setup,
        )?;

        session
            .client
            .shell
            .welcome(&mut session.client.game, games);
        Ok(session)
    }

    /// Lets other players join on `socket`. Returns the address that it listens on.
    pub fn listen(&mut self, socket: UdpSocket, key: &Key) -> Result<SocketAddr, GameError> {
        let Some(server) = &mut self.server else {
            bail!("a game that has joined a server cannot host");
        };

        let address = server.listen(socket, key);
        self.follow_network();
        address
    }

    pub fn stop_listening(&mut self) {
        self.server.iter_mut().for_each(Server::stop_listening);
        self.follow_network();
    }

    pub fn is_joined(&self) -> bool {
        self.server.is_none()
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
        let sides = [&mut self.client.game.scripts]
            .into_iter()
            .chain(self.server.as_mut().map(|server| &mut server.scripts));
        let listeners = sides
            .filter_map(|scripts| scripts.fire_disconnected(reason).then_some(()))
            .count();

        // The core menu would hide any message that the game shows.
        let is_heard = listeners > 0 && !self.client.shell.is_menu_open();

        self.show_notice((!is_heard).then(|| Notice {
            heading: heading.to_owned(),
            text: reason.to_owned(),
            progress: None,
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
        let dt = Seconds(dt.0.min(LONGEST_FRAME.0));

        self.guests.iter_mut().flatten().for_each(Client::send_rows);
        self.client.send_rows();
        self.run_server(dt);

        self.client.frame(dt, input);
        for guest in self.guests.iter_mut().flatten() {
            guest.frame(dt, &[]);
        }
        if self.is_joined() {
            self.client.send_rows();
        }

        let of_server = self
            .server
            .as_mut()
            .map(|server| server.state_mut().game.requests.take_for_host());
        self.client.take_output(of_server.unwrap_or_default())
    }

    /// Whether a script has called `game.Quit()`, or the in-process server has disconnected the client.
    pub fn is_over(&self) -> bool {
        self.client.game.state().game.requests.wants_to_quit()
            || self
                .server
                .as_ref()
                .is_some_and(|server| server.is_over() || self.disconnection().is_some())
    }

    pub fn disconnection(&self) -> Option<&Disconnection> {
        self.client.server.as_ref().err()
    }

    /// Ends the game on each side, and returns whether all that it stored was saved.
    pub fn close(&mut self) -> bool {
        for guest in self.guests.iter_mut().flatten() {
            guest.close();
        }
        self.client.close() & self.server.as_mut().is_none_or(Server::close)
    }

    /// How many errors the game's scripts have raised.
    pub fn error_count(&self) -> usize {
        self.log.error_count()
    }

    /// Adds an extra client for a test. `number` counts from 1, and always maps to the same player.
    pub(crate) fn add_guest(&mut self, number: usize, viewport: Viewport) -> Result<(), GameError> {
        let Some(server) = &mut self.server else {
            bail!("the server is elsewhere");
        };
        if server.player_count() >= server.game.manifest().max_players {
            bail!(
                "the server is full (max_players is {})",
                server.game.manifest().max_players
            );
        }

        let user = UserId(number as u64 + 1);
        let link = connect(server, user, &format!("Player{}", user.0))?;
        let client = Client::start(
            &server.game,
            self.log.clone(),
            self.mode,
            link,
            Setup::new(self.client.setup().host, viewport),
            Role::Guest,
        )?;

        self.guests
            .resize_with(number.max(self.guests.len()), || None);
        self.guests[number - 1] = Some(client);
        Ok(())
    }

    fn run_server(&mut self, dt: Seconds) {
        let Some(server) = &mut self.server else {
            return;
        };
        let tick = if self.mode == Mode::Test {
            TICK
        } else {
            server.tick_length()
        };

        if let Some(scene) = self.client.game.state_mut().game.requests.take_scene() {
            server
                .state_mut()
                .game
                .requests
                .push(Request::OpenScene(scene));
        }

        self.client.shell.may_pause =
            server.address().is_none() && self.guests.iter().all(Option::is_none);
        if !self.client.shell.is_pausing() {
            self.tick_accumulator.0 += dt.0;
        }
        while self.tick_accumulator.0 >= tick.0 - 1e-9 {
            self.tick_accumulator.0 -= tick.0;
            server.tick(tick);
        }

        let is_problem = |request: &Request| matches!(request, Request::ShowProblem(_));
        if server.state().game.requests.has(is_problem)
            || self.client.game.state().game.requests.has(is_problem)
        {
            self.show_problems();
        }
    }

    fn follow_network(&mut self) {
        if let Some(server) = &mut self.server {
            let network = server
                .address()
                .map_or(self.client.setup().network(), |address| {
                    Network::Listening(address.port())
                });

            server.state_mut().game.network = network;
            self.client.game.state_mut().game.network = network;
        }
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

/// Admits a player of this process, and returns their end of the connection.
fn connect(server: &mut Server, user: UserId, name: &str) -> Result<ServerLink, GameError> {
    let (servers_end, clients_end) = Connection::pair();

    server.admit(servers_end, user, name)?;
    Ok(ServerLink::new(clients_end))
}
