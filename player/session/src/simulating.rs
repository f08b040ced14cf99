//! The server's physics, and its players' characters.

use marquee_replication::ClientLink;
use marquee_state::{Network, ServerState};
use marquee_world::{Entity, Seconds, Side, UserId};

use crate::Server;

impl Server {
    pub(crate) fn begin_physics_tick(&mut self, dt: Seconds) {
        let ServerState {
            game, simulation, ..
        } = &mut *self.state.borrow_mut();
        let has_lag = self.clients.iter().any(ClientLink::is_lossy);

        simulation.begin_tick(&mut game.world, game.time.real, dt, has_lag);
        game.physics2d.begin_tick(game.time.real, dt, has_lag);
    }

    pub(crate) fn step_physics(&mut self, dt: Seconds) {
        let to_destroy = self.simulate(dt);

        self.state_mut().game.step_2d(dt);

        self.scripts.fire_pending_signals();
        self.destroy_all(to_destroy);
        self.spawn_characters();
    }

    pub(crate) fn spawn_characters(&mut self) {
        let outcome = {
            let ServerState {
                game, simulation, ..
            } = &mut *self.state_mut();
            simulation.spawn_characters(&mut game.world, &mut game.meshes)
        };

        if let Err(error) = outcome {
            self.log.error(Side::Server, &error.to_string());
        }
        self.scripts.fire_pending_signals();
    }

    /// Destroys every player's character, so that each respawns at the new scene's spawn locations.
    pub(crate) fn recall_characters(&mut self) {
        let characters = {
            let ServerState {
                game, simulation, ..
            } = &mut *self.state_mut();
            simulation.recall_characters(&game.world)
        };

        self.destroy_all(characters);
    }

    /// Destroys a player and then their character, so the character still exists
    /// while `PlayerRemoving` fires.
    pub(crate) fn remove_player(&mut self, user: UserId, player: Entity) {
        self.state_mut().forget(user);

        let character = self.state().game.world.character_of(player);
        self.destroy_all([player].into_iter().chain(character));
    }

    /// Queues the server's state of each client's character, to be sent with that client's next tick.
    pub(crate) fn queue_corrections(&mut self) {
        let ServerState {
            game, simulation, ..
        } = &mut *self.state.borrow_mut();

        for client in &mut self.clients {
            client.correction = simulation.correction(&mut game.world, client.user());
        }
    }

    /// Steps the physics simulation. Returns the entities for the caller to destroy.
    fn simulate(&mut self, dt: Seconds) -> Vec<Entity> {
        let ServerState {
            game, simulation, ..
        } = &mut *self.state.borrow_mut();

        for client in &mut self.clients {
            let user = client.user();
            client
                .take_move_inputs()
                .for_each(|input| simulation.receive(user, input));
        }

        game.meshes.collect(false);
        game.place_solid_bones();
        game.step_paths();

        let steering = |character| game.navigation.as_ref()?.input(character);
        let to_destroy = simulation.step(&mut game.world, &mut game.meshes, dt, steering);
        game.step_models();

        // Only a dedicated server logs these warnings: an in-process client would repeat them.
        let is_dedicated = matches!(game.network, Network::Dedicated(_));
        for warning in game.meshes.warnings.drain(..).filter(|_| is_dedicated) {
            self.warn(&warning);
        }
        to_destroy
    }

    fn destroy_all(&mut self, entities: impl IntoIterator<Item = Entity>) {
        entities
            .into_iter()
            .for_each(|entity| self.scripts.destroy(entity));
    }
}
