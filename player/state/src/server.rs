//! A server's state.

use std::sync::Arc;

use marquee_assets::Meshes;
use marquee_content::{Files, GamePath};
use marquee_physics::Simulation;
use marquee_world::Side;

use crate::{GameState, Host, Mode};

/// A server's state. `game` comes first, as in `ClientState`, so that a script's
/// write reaches it without branching on the side.
#[repr(C)]
pub struct ServerState {
    pub game: GameState,
    pub simulation: Simulation,
    pub meshes: Meshes,
}

impl ServerState {
    pub fn new(host: Host, mode: Mode) -> Self {
        let jobs = host.jobs.clone();
        let mut game = GameState::new(Side::Server, host, mode);

        Self {
            simulation: Simulation::new(&mut game.world, jobs.clone()),
            meshes: Meshes::new(jobs, false),
            game,
        }
    }

    /// Switches to a new version of the game's files, and reloads the changed meshes.
    pub fn reload_assets(&mut self, files: &Arc<Files>, changed: &[GamePath]) {
        if self.meshes.reload(files, changed) {
            self.simulation.forget_meshes(&mut self.game.world);
        }
    }
}
