//! The server: its scripts, and the clients that it tells about its world.

use std::rc::Rc;

use marquee_bindings::{Log, Mode, Scripts, State};
use marquee_content::GamePath;
use marquee_net::{ClientLink, Connection, Disconnection};
use marquee_world::{Changes, Refusal, Seconds, Side, UserId};

use crate::Game;

/// A step of a test, and a tick unless the manifest says otherwise.
pub const TICK: Seconds = Seconds(1.0 / 60.0);

pub(crate) struct Server {
    pub scripts: Scripts,
    log: Rc<Log>,
    clients: Vec<ClientLink>,
    changes: Changes,
}

impl Server {
    /// Opens the first scene, and runs the game's server scripts.
    pub(crate) fn start(game: &Game, log: Rc<Log>, mode: Mode) -> Result<Self, Refusal> {
        let mut state = State::new(None, game.name().to_owned());
        let table = &game.library.translations;
        state
            .world
            .set_locale(table.clone(), table.best_for(&[Default::default()]));

        let mut scripts = Scripts::new(state, game.files.clone(), log.clone(), mode)?;
        scripts.fire_pending_signals();
        scripts.start(game.library.clone());

        Ok(Self {
            scripts,
            log,
            clients: Vec::new(),
            changes: Changes::default(),
        })
    }

    /// Adds a player, and sends them the world as it is once `PlayerAdded` has fired.
    pub(crate) fn admit(
        &mut self,
        connection: Connection,
        user: UserId,
        name: &str,
    ) -> Result<(), Refusal> {
        self.scripts.state_mut().world.add_player(user, name)?;
        self.clients.push(ClientLink::new(connection, user));

        self.scripts.fire_pending_signals();
        self.send_changes();
        Ok(())
    }

    pub(crate) fn reload(&mut self, game: &Game, changed: &[GamePath]) {
        self.scripts.reload(
            game.files.clone(),
            game.library.clone(),
            changed,
            Vec::new(),
        );
        self.send_changes();
    }

    pub(crate) fn tick(&mut self, dt: Seconds) {
        self.scripts.advance(dt);
        self.scripts.open_next_scene();
        self.scripts.start_attached();
        self.take_in_rows();
        self.scripts.update(dt);
        self.remove_kicked();
        self.send_changes();

        let spent = self.scripts.take_time_spent();
        self.scripts.state_mut().profile.script = spent;
    }

    /// Every player leaves before `game.Closing` fires, so that either signal can save.
    pub(crate) fn close(&mut self) {
        for client in std::mem::take(&mut self.clients) {
            self.remove_player(client.user());
        }

        self.scripts.close();
    }

    fn take_in_rows(&mut self) {
        let (mut warnings, mut departed) = (Vec::new(), Vec::new());

        self.clients.retain_mut(|client| {
            let state = &mut *self.scripts.state_mut();
            let Err(cause) = client.receive(&state.world, &mut state.tables, &mut warnings) else {
                return true;
            };

            if cause != Disconnection::Closed {
                warnings.push(format!("player {} was dropped: {cause}", client.user().0));
            }
            departed.push(client.user());
            false
        });

        for warning in warnings {
            self.log.warn(Side::Server, &warning);
        }
        for user in departed {
            self.remove_player(user);
        }
        self.scripts.deliver_rows();
    }

    fn remove_kicked(&mut self) {
        let kicks = std::mem::take(&mut self.scripts.state_mut().kicks);

        for (user, reason) in kicks {
            if let Some(index) = self.clients.iter().position(|client| client.user() == user) {
                self.clients.remove(index).kick(&reason);
                self.remove_player(user);
            }
        }
    }

    fn remove_player(&mut self, user: UserId) {
        let player = self.scripts.state().world.player(user);

        if let Some(player) = player {
            self.scripts.destroy(player);
        }
    }

    pub(crate) fn send_changes(&mut self) {
        let state = &mut *self.scripts.state_mut();
        let rows = state.tables.take_outgoing();
        state.world.take_changes(&mut self.changes);

        for client in &mut self.clients {
            client.send_tick(
                state.time,
                &state.world,
                &self.changes,
                &state.tables,
                &rows,
            );
        }
    }
}
