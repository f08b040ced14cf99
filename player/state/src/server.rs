//! A server's state.

use std::collections::HashMap;
use std::sync::Arc;

use marquee_content::{Files, GamePath};
use marquee_physics::Simulation;
use marquee_store::StoreError;
use marquee_store::shared::{CallId, Shared};
use marquee_world::{AssetKind, LONGEST_REWIND, Seconds, Side, UserId};

use crate::{Bans, GameState, Host, Mode, Request};

/// A server's state. `game` comes first, as in `ClientState`, so that a script's
/// write reaches it without branching on the side.
#[repr(C)]
pub struct ServerState {
    pub game: GameState,
    pub simulation: Simulation,

    pub bans: Bans,
    pub shared: Shared,
    /// The encoded data that each transferred player has brought.
    pub transfer_data: HashMap<UserId, Vec<u8>>,
    /// The transfers that scripts have asked for in this tick.
    pub new_transfers: Vec<NewTransfer>,
    /// How far in the past each player draws the world.
    view_delays: HashMap<UserId, Seconds>,
}

pub struct NewTransfer {
    /// The script's call, which waits for how it ends.
    pub call: CallId,
    pub user: UserId,
    pub address: String,
    /// Encoded, or empty for none.
    pub data: Vec<u8>,
}

impl ServerState {
    pub fn new(host: Host, mode: Mode) -> Self {
        let jobs = host.jobs.clone();
        let mut game = GameState::new(Side::Server, host, mode);

        Self {
            simulation: Simulation::new(&mut game.world, jobs),
            bans: Bans::default(),
            shared: Shared::in_memory(game.host.clock),
            transfer_data: HashMap::new(),
            new_transfers: Vec::new(),
            view_delays: HashMap::new(),
            game,
        }
    }

    /// Notes the server time that a player was drawing. A false claim gains only the longest rewind.
    pub fn note_seen(&mut self, user: UserId, seen: Seconds) {
        let delay = Some(self.game.time.real.0 - seen.0)
            .filter(|delay| !delay.is_nan())
            .unwrap_or(0.0);
        self.view_delays
            .insert(user, Seconds(delay.clamp(0.0, LONGEST_REWIND.0)));
    }

    pub fn view_delay(&self, user: UserId) -> Seconds {
        self.view_delays.get(&user).copied().unwrap_or_default()
    }

    /// Drops the state of a player who is leaving.
    pub fn forget(&mut self, user: UserId) {
        self.simulation.forget(user);
        self.view_delays.remove(&user);
        self.game.world.disown(user);
    }

    /// Bans a player for so long, which may be infinite, and removes them if they are here.
    pub fn ban(&mut self, user: UserId, reason: &str, length: Seconds) -> Result<(), StoreError> {
        self.bans.add(
            user,
            reason,
            Seconds((self.ban_clock().0 + length.0).min(f64::MAX)),
        )?;

        if let Some(message) = self
            .ban_message(user)?
            .filter(|_| self.game.world.player(user).is_some())
        {
            self.game.requests.push(Request::Kick(user, message));
        }
        Ok(())
    }

    /// What to tell a player who is banned.
    pub fn ban_message(&mut self, user: UserId) -> Result<Option<String>, StoreError> {
        const CENTURY: f64 = 3.2e9;

        Ok(self
            .bans
            .find(user, self.ban_clock())?
            .map(|(reason, left)| match left.0 {
                CENTURY.. => format!("you are banned: {reason}"),
                172_800.0.. => format!(
                    "you are banned for {} more days: {reason}",
                    (left.0 / 86_400.0).round()
                ),
                7200.0.. => format!(
                    "you are banned for {} more hours: {reason}",
                    (left.0 / 3600.0).round()
                ),
                120.0.. => format!(
                    "you are banned for {} more minutes: {reason}",
                    (left.0 / 60.0).round()
                ),
                _ => format!("you are banned for {} s more: {reason}", left.0.ceil()),
            }))
    }

    fn ban_clock(&self) -> Seconds {
        if self.game.mode == Mode::Test {
            self.game.time.real
        } else {
            Bans::wall_clock()
        }
    }

    /// Starts loading an asset, and returns whether that has finished. A server uses only meshes.
    pub fn preload(&mut self, name: &Arc<str>, path: &GamePath) -> bool {
        path.asset_kind() != Some(AssetKind::Mesh)
            || self.game.meshes.preload(name, self.game.mode == Mode::Test)
    }

    /// Switches to a new version of the game's files, and reloads the changed meshes.
    pub fn reload_assets(&mut self, files: &Arc<Files>, changed: &[GamePath]) {
        self.game.follow_files(files, changed);

        if self.game.meshes.reload(files, changed) {
            self.simulation.forget_meshes(&mut self.game.world);
        }
    }
}
