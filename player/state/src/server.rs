//! A server's state.

use std::sync::Arc;

use marquee_assets::Meshes;
use marquee_content::{Files, GamePath};
use marquee_physics::Simulation;
use marquee_world::Side;

use crate::{GameState, Host, Mode};

/// `game` comes first, here and in a client, so that a script's write finds it without a branch.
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

    /// Takes on a new version of the game's files.
    pub fn reload_assets(&mut self, files: &Arc<Files>, changed: &[GamePath]) {
        if self.meshes.reload(files, changed) {
            self.simulation.forget_meshes(&mut self.game.world);
        }
    }
}
