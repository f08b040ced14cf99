//! The server's physics, and its players' characters.

use marquee_bindings::{Network, State};
use marquee_content::GamePath;
use marquee_physics::Simulation;
use marquee_world::{Entity, Seconds, UserId, World};

use crate::Server;

fn simulation(state: &mut State) -> (&mut Simulation, &mut World) {
    (
        state.simulation.as_mut().expect("a server simulates"),
        &mut state.world,
    )
}

impl Server {
    pub(crate) fn step_physics(&mut self, dt: Seconds) {
        let mut state = self.scripts.state_mut();
        let is_dedicated = matches!(state.network, Network::Dedicated(_));
        let (simulation, world) = simulation(&mut state);

        for client in &mut self.clients {
            let user = client.user();
            client
                .take_move_inputs()
                .for_each(|move_input| simulation.receive(user, move_input));
        }
        let to_destroy = simulation.step(world, dt);
        let warnings = std::mem::take(&mut simulation.space.meshes.warnings);
        drop(state);

        // A client in this process says the same things.
        warnings
            .iter()
            .filter(|_| is_dedicated)
            .for_each(|warning| self.warn(warning));
        self.scripts.fire_pending_signals();
        to_destroy
            .into_iter()
            .for_each(|entity| self.scripts.destroy(entity));
        self.spawn_characters();
    }

    pub(crate) fn spawn_characters(&mut self) {
        if let Err(error) = self.simulate(Simulation::spawn_characters) {
            self.log
                .error(marquee_world::Side::Server, &error.to_string());
        }
        self.scripts.fire_pending_signals();
    }

    /// In a new scene, everyone starts again from its spawn locations.
    pub(crate) fn recall_characters(&mut self) {
        for character in self.simulate(|simulation, world| simulation.recall_characters(world)) {
            self.scripts.destroy(character);
        }
    }

    /// Their character is still there while `PlayerRemoving` fires.
    pub(crate) fn remove_player(&mut self, user: UserId, player: Entity) {
        let character = self.simulate(|simulation, world| {
            simulation.forget(user);
            world.character_of(player)
        });
        [player]
            .into_iter()
            .chain(character)
            .for_each(|entity| self.scripts.destroy(entity));
    }

    /// Gives each client's next tick the server's word on their character.
    pub(crate) fn queue_corrections(&mut self) {
        let mut state = self.scripts.state_mut();
        let (simulation, world) = simulation(&mut state);

        for client in &mut self.clients {
            client.correction = simulation.correction(world, client.user());
        }
    }

    pub(crate) fn follow_meshes(&mut self, changed: &[GamePath]) {
        let files = self.game.files.clone();
        self.simulate(|simulation, world| simulation.space.follow_files(world, files, changed));
    }

    fn simulate<T>(&mut self, work: impl FnOnce(&mut Simulation, &mut World) -> T) -> T {
        let mut state = self.scripts.state_mut();
        let (simulation, world) = simulation(&mut state);
        work(simulation, world)
    }
}
