//! Keeping a client in step with its server: its ticks, its rows and its reloads.

use std::time::Duration;

use marquee_content::{Files, GamePath};
use marquee_replication::{
    AppliedDatagram, Cameras, ClientStatus, Disconnection, Listing, ReceivedTick,
};
use marquee_state::{ClientState, Mode, Network};
use marquee_transport::Cache;
use marquee_world::{Entity, Seconds, Side};

use crate::interpolation_clock::InterpolationClock;
use crate::{Client, Game};

/// Caps the ticks applied in one frame, so that a flood from the server cannot stall the client.
const MOST_TICKS_A_FRAME: usize = 1024;
/// Where the server keeps its own time, a frame stops applying ticks after this long, and is drawn.
const TICK_BUDGET: Duration = Duration::from_millis(30);
/// The clock lead that is tolerated as network jitter before the clock is slowed.
const CLOCK_LEEWAY: Seconds = Seconds(0.1);

/// A client asks for fewer, merged ticks once applying them would take more than this share of its time.
const LARGEST_SHARE_FOR_TICKS: f64 = 0.5;

/// The weight of each tick in the moving average of their cost.
const COST_SMOOTHING: f64 = 0.2;

/// The files of a game that has come from a server.
pub(crate) struct Download {
    cache: Cache,
    listed: Listing,
    files: Files,
}

impl Download {
    pub(crate) fn new(cache: Cache) -> Self {
        Self {
            cache,
            listed: Listing::default(),
            files: Files::default(),
        }
    }

    /// Updates the files to match the server's listing. Returns the new game and the paths that changed.
    pub(crate) fn follow(&mut self, listing: Listing) -> (Game, Vec<GamePath>) {
        let changed = self
            .cache
            .follow(&mut self.files, &mut self.listed, listing);

        (
            Game::new(
                &format!("{:.256}", self.listed.name.replace(char::is_control, " ")),
                self.files.clone(),
            ),
            changed,
        )
    }
}

impl Client {
    pub(crate) fn apply_received_ticks(&mut self) {
        let is_in_step = shares_clock(&self.game.state());
        self.apply_ticks_for(if is_in_step {
            Duration::MAX
        } else {
            TICK_BUDGET
        });
    }

    fn apply_ticks_for(&mut self, budget: Duration) {
        let clock = self.game.state().game.host.clock;
        let began = clock.now();

        for _ in 0..MOST_TICKS_A_FRAME {
            let started = clock.now();
            if started - began > budget {
                break;
            }
            let Some(mut received) = self.receive() else {
                break;
            };

            match received.files.take().zip(self.download.as_mut()) {
                Some((listing, download)) => {
                    let (game, changed) = download.follow(listing);

                    self.game.state_mut().save_node_states();
                    self.reload_with(received, &game, &changed);
                }
                None => {
                    self.apply_and_announce(received);
                    self.tick_cost.0 +=
                        (clock.since(started).as_secs_f64() - self.tick_cost.0) * COST_SMOOTHING;
                }
            }
        }

        self.apply_datagrams();
    }

    fn apply_datagrams(&mut self) {
        while let Ok(server) = &mut self.server {
            let mut guard = self.game.state_mut();
            let state = &mut *guard;

            state.view3d.follow(&mut state.game.world);
            state.view2d.follow(&mut state.game.world, None);
            match server.apply_datagram(&mut state.game.world) {
                Ok(None) => break,
                Ok(Some(AppliedDatagram::Motion(time))) => follow_time(
                    state,
                    &mut self.interpolation_clock,
                    &mut self.clock_lead,
                    time,
                    true,
                ),
                Ok(Some(AppliedDatagram::Correction(correction))) => {
                    state.view3d.correct(correction)
                }
                Ok(Some(AppliedDatagram::Other)) => {}
                Err(error) => {
                    drop(guard);
                    return self.lose_server(error.into());
                }
            }
        }
    }

    /// Applies the first tick, a snapshot of the whole world. Later ticks wait until the scripts have
    /// started, so that their event rows are not missed.
    pub(crate) fn apply_first_tick(&mut self) {
        if let Some(received) = self.receive() {
            self.apply_and_announce(received);
        }
    }

    /// Catches up with a server in this process, and saves the UI's text, scroll and focus state.
    pub(crate) fn prepare_for_reload(&mut self) {
        self.send_rows();
        self.hurry_link();
        self.apply_ticks_for(Duration::MAX);
        self.game.state_mut().save_node_states();
    }

    /// Reloads after the in-process server has, applying the tick that its reload sent, if any.
    pub(crate) fn reload(&mut self, game: &Game, changed: &[GamePath]) {
        self.hurry_link();
        let received = self.receive().unwrap_or_default();

        self.reload_with(received, game, changed);
    }

    /// Slows `ServerTime` to half speed while it is ahead of the server's clock,
    /// since it must never go back.
    pub(crate) fn slow_clock_if_ahead(&mut self, dt: Seconds) {
        let held_back = self.clock_lead.0.clamp(0.0, dt.0 / 2.0);

        self.clock_lead.0 -= held_back;
        self.game.state_mut().game.time.server_real.0 -= held_back;
    }

    pub(crate) fn send_rows(&mut self) {
        if let Ok(server) = &mut self.server {
            let mut state = self.game.state_mut();

            // A test's view runs ahead of the server's clock, where nothing has happened yet.
            let seen = Seconds(
                self.interpolation_clock
                    .shown
                    .0
                    .min(state.game.time.server_real.0),
            );
            server.send_rows(&mut state.game.tables, seen);
            state
                .view3d
                .take_move_inputs()
                .for_each(|input| server.send_move_input(input));
        }
    }

    /// Sends all that a frame has made: rows, move inputs, the motion that this client owns, and its report.
    pub(crate) fn send_frame(&mut self, dt: Seconds) {
        self.send_rows();

        if let Ok(server) = &mut self.server {
            let mut state = self.game.state_mut();
            let framing = state.framing(None);
            let cameras = Cameras {
                position: state.view3d.viewpoint(),
                centre_2d: framing.centre,
                radius_2d: framing.radius(),
            };

            // Only a real link goes by real time, so that a test is the same on every machine.
            let pace = Seconds(
                self.download
                    .as_ref()
                    .map_or(0.0, |_| self.tick_cost.0 / LARGEST_SHARE_FOR_TICKS),
            );

            server.send_owned_motion(&state.game.world, dt);
            server.report(
                ClientStatus {
                    seen: self.interpolation_clock.shown,
                    cameras: Some(cameras)
                        .filter(|cameras| cameras.is_finite())
                        .unwrap_or_default(),
                    pace,
                },
                dt,
            );
        }
    }

    /// Lets time pass on a simulated link.
    pub(crate) fn advance_link(&mut self, dt: Seconds) {
        self.server
            .iter()
            .for_each(|server| server.connection().advance(dt));
    }

    /// A reload takes place at once on every side in this process, whatever their links' latency.
    fn hurry_link(&mut self) {
        self.server
            .iter()
            .for_each(|server| server.connection().hurry());
    }

    pub(crate) fn deliver_rows(&mut self) {
        let mut warnings = Vec::new();
        if let Ok(server) = &mut self.server {
            server.deliver_rows(&mut self.game.state_mut().game.tables, &mut warnings);
        }

        for warning in warnings {
            self.log.warn(Side::Client, &warning);
        }
        self.game.scripts.deliver_rows();
    }

    /// Applies a reload's tick and reloads assets and scripts. The script reload itself destroys the
    /// entities that the server removed, and declares the event tables again.
    fn reload_with(&mut self, received: ReceivedTick, game: &Game, changed: &[GamePath]) {
        let removed = self.apply(received, true);
        let files = &game.client_files;

        if std::mem::replace(&mut self.content, game.clone()).name() != game.name() {
            self.game.state_mut().window.title = game.name().into();
        }

        self.interpolation_clock.follow_manifest(game);
        for frontend in [&mut self.game].into_iter().chain(self.shell.started_mut()) {
            frontend.state_mut().reload_assets(files, changed);
        }

        self.game
            .scripts
            .reload(files.clone(), game.library.clone(), changed, removed);
        self.game
            .change_ui(|ui, world| ui.restore_node_states(world));
    }

    fn receive(&mut self) -> Option<ReceivedTick> {
        self.server
            .as_mut()
            .ok()?
            .receive()
            .map_err(|cause| self.lose_server(cause))
            .ok()?
    }

    fn apply_and_announce(&mut self, received: ReceivedTick) {
        for entity in self.apply(received, false) {
            self.game.scripts.destroy(entity);
        }
        self.game.scripts.fire_pending_signals();
    }

    /// Applies a received tick to the world. Returns the entities for the caller to destroy.
    fn apply(&mut self, received: ReceivedTick, is_reload: bool) -> Vec<Entity> {
        let Ok(server) = &mut self.server else {
            return Vec::new();
        };

        let mut guard = self.game.state_mut();
        let state = &mut *guard;

        // Process the client's own writes first, so that they are not mistaken for the server's.
        state.view3d.follow(&mut state.game.world);
        state.view2d.follow(&mut state.game.world, None);

        let applied = match server.apply(received, &mut state.game.world, &mut state.game.tables) {
            Ok(applied) => applied,
            Err(error) => {
                drop(guard);
                self.lose_server(error.into());
                return Vec::new();
            }
        };

        for disagreement in applied.disagreements.iter().filter(|_| !is_reload) {
            self.log.error(Side::Client, &disagreement.to_string());
        }
        applied
            .correction
            .into_iter()
            .for_each(|correction| state.view3d.correct(correction));
        follow_time(
            state,
            &mut self.interpolation_clock,
            &mut self.clock_lead,
            applied.time,
            false,
        );
        state
            .view2d
            .part_with(&mut state.game.world, &applied.removed);
        state.view3d.part_with(&state.game.world, &applied.removed);
        applied.removed
    }

    /// Handles a lost connection. Event rows that arrived before it are still delivered.
    fn lose_server(&mut self, cause: Disconnection) {
        self.deliver_rows();
        self.log
            .warn(Side::Client, &format!("disconnected: {cause}"));

        let reason = cause.to_string();
        self.transfer = self
            .server
            .as_mut()
            .ok()
            .and_then(|server| server.transfer.take());
        self.server = Err(cause);
        self.game.scripts.fire_disconnected(&reason);
    }
}

/// Whether the server ticks only as this client's frames tell it to.
fn shares_clock(state: &ClientState) -> bool {
    matches!(state.game.network, Network::Solo | Network::Disabled) || state.game.mode == Mode::Test
}

/// Brings the clocks and the views up to a tick or a datagram that has just been applied.
fn follow_time(
    state: &mut ClientState,
    clock: &mut InterpolationClock,
    lead: &mut Seconds,
    time: Seconds,
    is_sampled: bool,
) {
    state.game.time.server_real.0 = state.game.time.server_real.0.max(time.0);

    if clock.follow(state, time, is_sampled) && !shares_clock(state) {
        *lead = Seconds(state.game.time.server_real.0 - time.0 - CLOCK_LEEWAY.0);
    }
}
