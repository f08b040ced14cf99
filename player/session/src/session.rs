//! A server and the clients that share its process.

use std::rc::Rc;

use marquee_bindings::{Log, Mode};
use marquee_content::Problem;
use marquee_input::InputEvent;
use marquee_net::Connection;
use marquee_ui::Viewport;
use marquee_world::{Refusal, Seconds, UserId};

use crate::server::{Server, TICK};
use crate::{Client, Game, Setup};

/// After a longer stall the game carries on from where it was, and does not race to catch up.
const LONGEST_FRAME: Seconds = Seconds(0.25);

pub struct Session {
    pub(crate) game: Game,
    pub(crate) log: Rc<Log>,
    mode: Mode,
    pub(crate) server: Server,
    /// The one whose window this is.
    pub(crate) client: Client,
    /// Those that a test has added, in the order joined; none for one that has left.
    pub(crate) guests: Vec<Option<Client>>,
    /// Time that has passed for the client and not yet for the server.
    owed_to_server: Seconds,
    /// The problems of the game that have been logged, and those of scripts that could not start.
    pub(crate) reported: Vec<Problem>,
    pub(crate) uncompiled: Vec<Problem>,
}

impl Session {
    /// Runs the server's scripts, joins one client, and runs its scripts.
    pub fn start(
        game: &Game,
        log: Log,
        mode: Mode,
        setup: impl Into<Setup>,
    ) -> Result<Self, Refusal> {
        let log = Rc::new(log);
        let mut reported = Vec::new();
        // These come first, since the scripts' own errors may follow from them.
        crate::reload::log_new_problems(game, &log, &mut reported);
        game.oddities()
            .for_each(|oddity| log.warn(marquee_world::Side::Server, &oddity));

        let mut server = Server::start(game, log.clone(), mode)?;
        let connection = connect(&mut server, 1)?;

        let mut session = Self {
            client: Client::start(game, log.clone(), mode, connection, setup.into(), true)?,
            game: game.clone(),
            log,
            mode,
            server,
            guests: Vec::new(),
            owed_to_server: Seconds::default(),
            reported,
            uncompiled: Vec::new(),
        };

        session.report_problems();
        for problem in game
            .library
            .missing_scripts(&game.files)
            .into_iter()
            .chain(game.library.slips.clone())
        {
            session
                .log
                .warn(marquee_world::Side::Server, &problem.to_string());
        }
        Ok(session)
    }

    /// No game, behind a screen that offers these.
    pub fn welcome(games: Vec<String>, setup: Setup) -> Result<Self, Refusal> {
        let mut session = Self::start(
            &Game::new("Marquee", Default::default()),
            Log::default(),
            Mode::Play,
            setup,
        )?;
        session
            .client
            .screens
            .welcome(&mut session.client.game, games);
        Ok(session)
    }

    /// The game that the player has picked on the welcome screen.
    pub fn take_choice(&mut self) -> Option<String> {
        self.client.screens.choice.take()
    }

    /// Shows why something could not be opened, as a broken file is shown.
    pub fn show_failure(&mut self, message: String) {
        self.client.screens.problems = vec![message];
    }

    /// As of the last reload.
    pub fn game(&self) -> &Game {
        &self.game
    }

    pub(crate) fn clients_mut(&mut self) -> impl Iterator<Item = &mut Client> {
        [&mut self.client]
            .into_iter()
            .chain(self.guests.iter_mut().flatten())
    }

    pub fn client(&self) -> &Client {
        &self.client
    }

    pub fn client_mut(&mut self) -> &mut Client {
        &mut self.client
    }

    pub(crate) fn log(&self) -> &Log {
        &self.log
    }

    /// One server tick, and then one frame of each client.
    pub fn step(&mut self, input: &[InputEvent]) {
        self.advance(TICK, input);
    }

    /// As many server ticks as `dt` makes due, and then one frame of each client.
    pub fn advance(&mut self, dt: Seconds, input: &[InputEvent]) {
        let dt = Seconds(dt.0.min(LONGEST_FRAME.0));

        let tick = match self.mode {
            Mode::Play => Seconds(1.0 / f64::from(self.game.manifest().tick_rate)),
            Mode::Test => TICK,
        };

        self.clients_mut().for_each(Client::send_rows);
        if let Some(scene) = self.client.game.scripts.state_mut().next_scene.take() {
            self.server.scripts.state_mut().next_scene = Some(scene);
        }

        self.client.screens.may_pause = self.guests.iter().all(Option::is_none);
        if !self.client.screens.is_pausing() {
            self.owed_to_server.0 += dt.0;
        }
        while self.owed_to_server.0 >= tick.0 - 1e-9 {
            self.owed_to_server.0 -= tick.0;
            self.server.tick(tick);
        }

        if !self.server.scripts.state().broken.is_empty()
            || !self.client.game.scripts.state().broken.is_empty()
        {
            self.report_problems();
        }

        self.client.frame(dt, input);
        for guest in self.guests.iter_mut().flatten() {
            guest.frame(dt, &[]);
        }
    }

    /// Whether a script has called `game.Quit()`, or the server has sent the client away.
    pub fn is_over(&self) -> bool {
        self.client.game.scripts.state().wants_to_quit
            || self.server.scripts.state().wants_to_quit
            || !self.client.is_connected()
    }

    /// Ends the game on each side, and returns how many errors its scripts raised.
    pub fn close(&mut self) -> usize {
        self.guests.iter_mut().flatten().for_each(Client::close);
        self.client.close();
        self.server.close();
        self.log.error_count()
    }

    pub(crate) fn add_guest(&mut self, viewport: Viewport) -> Result<(), Refusal> {
        let connection = connect(&mut self.server, self.guests.len() as u64 + 2)?;
        let guest = Client::start(
            &self.game,
            self.log.clone(),
            self.mode,
            connection,
            viewport.into(),
            false,
        )?;

        self.guests.push(Some(guest));
        Ok(())
    }
}

/// Admits the process's `number`th player, and returns their end of the connection.
fn connect(server: &mut Server, number: u64) -> Result<Connection, Refusal> {
    let (servers_end, clients_end) = Connection::pair();

    server.admit(servers_end, UserId(number), &format!("Player{number}"))?;
    Ok(clients_end)
}
