//! A side's paths, which cost nothing until a script asks for one.

use glam::Vec3;
use marquee_navigation::{Navigation, Ticket};

use crate::{GameState, Mode};

impl GameState {
    /// Starts building all that a path between two points needs.
    pub fn prepare_paths(&mut self, ends: [Vec3; 2]) -> Ticket {
        let start = || {
            Box::new(Navigation::new(
                &mut self.world,
                self.host.jobs.clone(),
                self.mode == Mode::Test,
            ))
        };
        self.navigation
            .get_or_insert_with(start)
            .prepare(&mut self.world, &mut self.meshes, ends)
    }

    /// Follows the world's changes, and steers the characters that have goals.
    pub fn step_paths(&mut self) {
        if let Some(navigation) = &mut self.navigation {
            navigation.step(&mut self.world, &mut self.meshes, self.time.step.0 as f32);
        }
    }
}
