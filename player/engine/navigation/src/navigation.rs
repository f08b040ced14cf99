//! One side's paths and walkers.

use glam::Vec3;
use marquee_assets::{Jobs, Meshes};
use marquee_world::{Entity, MoveInput, World};

use crate::crowd::Crowd;
use crate::search::Search;
use crate::tiles::Tiles;
use crate::{Goal, Ticket};

pub struct Navigation {
    tiles: Tiles,
    search: Search,
    crowd: Crowd,
    /// Every call and step waits for the tiles that it has started, so that nothing depends on how soon a job ends.
    waits: bool,
}

impl Navigation {
    pub fn new(world: &mut World, jobs: Jobs, waits: bool) -> Self {
        Self {
            tiles: Tiles::new(world, jobs),
            search: Search::default(),
            crowd: Crowd::default(),
            waits,
        }
    }

    /// Starts building all that a path between two points needs.
    pub fn prepare(&mut self, world: &mut World, meshes: &mut Meshes, ends: [Vec3; 2]) -> Ticket {
        self.tiles.prepare(world, meshes, ends, self.waits)
    }

    pub fn is_ready(&self, ticket: Ticket) -> bool {
        self.tiles.is_ready(ticket)
    }

    /// The corners of a path on the ground, from the start to the end. None if there is no way.
    pub fn find_path(&mut self, [from, to]: [Vec3; 2]) -> Option<Vec<Vec3>> {
        let mesh = &self.tiles.mesh;
        let path = self
            .search
            .find(mesh, mesh.locate(from)?, mesh.locate(to).map(|_| to)?);

        (!path.is_partial).then_some(path.corners)
    }

    /// Has a character walk to a goal, once the mesh is ready for `ticket`.
    pub fn move_to(&mut self, character: Entity, goal: Goal, ticket: Ticket) {
        self.crowd.send(character, goal, ticket);
    }

    pub fn stop(&mut self, character: Entity) {
        self.crowd.stop(character);
    }

    /// How a character that has a goal walks on this step.
    pub fn input(&self, character: Entity) -> Option<MoveInput> {
        self.crowd.input(character)
    }

    /// Follows the world's changes, and steers each walker for `dt` seconds of game time.
    pub fn step(&mut self, world: &mut World, meshes: &mut Meshes, dt: f32) {
        self.tiles.step(world, meshes, self.waits);
        self.crowd
            .step(world, &mut self.tiles, &mut self.search, dt);
    }
}
