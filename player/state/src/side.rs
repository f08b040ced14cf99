//! A handle on either side's state, for code that serves both.

use std::cell::{Ref, RefCell, RefMut};
use std::rc::Rc;
use std::sync::Arc;

use marquee_content::Library;
use marquee_physics::{Collider, Hit, Impulse, Probe, ProbeHit};
use marquee_world::{
    Access, Entity, GameError, Pose, Property, Ray, Side, UserId, Value, World, bail,
};

use crate::{ClientState, GameState, ServerState};

/// A shared handle to a server's or a client's state. Never keep it borrowed while a script runs.
#[derive(Clone)]
pub enum SideState {
    Server(Rc<RefCell<ServerState>>),
    Client(Rc<RefCell<ClientState>>),
}

impl SideState {
    pub fn side(&self) -> Side {
        match self {
            Self::Server(_) => Side::Server,
            Self::Client(_) => Side::Client,
        }
    }

    #[inline]
    pub fn game(&self) -> Ref<'_, GameState> {
        match self {
            Self::Server(server) => Ref::map(server.borrow(), |server| &server.game),
            Self::Client(client) => Ref::map(client.borrow(), |client| &client.game),
        }
    }

    #[inline]
    pub fn game_mut(&self) -> RefMut<'_, GameState> {
        match self {
            Self::Server(server) => RefMut::map(server.borrow_mut(), |server| &mut server.game),
            Self::Client(client) => RefMut::map(client.borrow_mut(), |client| &mut client.game),
        }
    }

    /// Borrows the client's state. On a server this is an error, in which `what`
    /// names the client-only feature.
    #[inline]
    pub fn client(&self, what: &str) -> Result<RefMut<'_, ClientState>, GameError> {
        match self {
            Self::Client(client) => Ok(client.borrow_mut()),
            Self::Server(_) => Err(only_for_clients(what)),
        }
    }

    /// Borrows the server's state. On a client this is an error, in which `what` names the server-only feature.
    pub fn server(&self, what: &str) -> Result<RefMut<'_, ServerState>, GameError> {
        match self {
            Self::Server(server) => Ok(server.borrow_mut()),
            Self::Client(_) => bail!("{what} is only for server scripts"),
        }
    }

    /// `member` is for the message.
    pub fn apply_impulse(
        &self,
        part: Entity,
        impulse: Impulse,
        member: &str,
    ) -> Result<(), GameError> {
        match self {
            Self::Server(server) => {
                let ServerState {
                    game, simulation, ..
                } = &mut *server.borrow_mut();
                simulation.apply_impulse(&mut game.world, &mut game.meshes, part, impulse)
            }
            Self::Client(client) => {
                let ClientState { game, view3d, .. } = &mut *client.borrow_mut();
                if !game.world.simulates(game.world.body_of(part)) {
                    bail!(
                        "{member} is only for server scripts, and for a part's NetworkOwner; ask through an EventTable"
                    );
                }
                view3d.apply_impulse(&mut game.world, &mut game.meshes, part, impulse)
            }
        }
    }

    pub fn mass(&self, part: Entity) -> f32 {
        match self {
            Self::Server(server) => {
                let ServerState {
                    game, simulation, ..
                } = &mut *server.borrow_mut();
                simulation.mass(&game.world, &mut game.meshes, part)
            }
            Self::Client(client) => {
                let ClientState { game, view3d, .. } = &mut *client.borrow_mut();
                view3d.mass(&game.world, &mut game.meshes, part)
            }
        }
    }

    /// Where a part or the camera is in the world, with all changes made so far.
    pub fn world_pose(&self, part: Entity) -> Pose {
        if let Self::Client(client) = self
            && client.borrow().game.world.used_camera() == Some(part)
        {
            client.borrow_mut().follow_camera();
        }

        let mut game = self.game_mut();
        game.place_bones_under(part);
        game.world.world_pose(part)
    }

    /// Reads a property for a script. Computed properties are an error on a server.
    #[inline]
    pub fn read(&self, entity: Entity, property: Property) -> Result<Value, GameError> {
        match self {
            Self::Client(client) => client.borrow_mut().read(entity, property),
            Self::Server(_) if property.access() == Access::Computed => {
                Err(only_for_clients(property.name()))
            }
            Self::Server(server) => server.borrow_mut().game.read(entity, property),
        }
    }

    /// The nearest part on the ray that passes the filter `counts`. It sees all changes made so far.
    /// A server casts against moving parts where `viewer` draws them. A client always casts against what it draws.
    pub fn raycast(
        &self,
        ray: Ray,
        viewer: Option<UserId>,
        counts: impl Fn(&World, &Collider) -> bool,
    ) -> Option<Hit> {
        self.game_mut().place_solid_bones();

        match self {
            Self::Server(server) => {
                let server = &mut *server.borrow_mut();
                let view = viewer.map(|user| (user, server.view_delay(user)));
                server.simulation.raycast(
                    &mut server.game.world,
                    &mut server.game.meshes,
                    ray,
                    view,
                    counts,
                )
            }
            Self::Client(client) => {
                let ClientState { game, view3d, .. } = &mut *client.borrow_mut();
                view3d.raycast(&mut game.world, &mut game.meshes, ray, counts)
            }
        }
    }

    /// As [`Self::raycast`], for all that a probe meets: nearest first, and then oldest first.
    pub fn probe(
        &self,
        probe: &Probe,
        viewer: Option<UserId>,
        counts: impl Fn(&World, &Collider) -> bool,
    ) -> Vec<ProbeHit> {
        self.game_mut().place_solid_bones();

        let mut hits = match self {
            Self::Server(server) => {
                let server = &mut *server.borrow_mut();
                let view = viewer.map(|user| (user, server.view_delay(user)));
                server.simulation.probe(
                    &mut server.game.world,
                    &mut server.game.meshes,
                    probe,
                    view,
                    counts,
                )
            }
            Self::Client(client) => {
                let ClientState { game, view3d, .. } = &mut *client.borrow_mut();
                view3d.probe(&mut game.world, &mut game.meshes, probe, counts)
            }
        };

        let world = &self.game().world;
        hits.sort_by(|a, b| {
            a.fraction
                .total_cmp(&b.fraction)
                .then(world.made(a.entity).cmp(&world.made(b.entity)))
        });
        hits
    }

    /// Switches to a new version of the game's data files. Entities to destroy are added to `removed`.
    pub fn follow_library(
        &self,
        library: Arc<Library>,
        removed: &mut Vec<Entity>,
    ) -> Result<(), GameError> {
        let max_nodes = library.manifest.max_nodes;
        self.game_mut().follow_library(library, removed)?;

        if let Self::Client(client) = self {
            let ClientState { game, ui, .. } = &mut *client.borrow_mut();
            ui.set_max_nodes(&mut game.world, max_nodes);
        }
        Ok(())
    }
}

#[cold]
fn only_for_clients(what: &str) -> GameError {
    GameError(
        format!("{what} is only for client scripts: the server never lays out or takes input")
            .into(),
    )
}
