//! A handle on either side's state, for code that serves both.

use std::cell::{Ref, RefCell, RefMut};
use std::rc::Rc;
use std::sync::Arc;

use glam::Vec3;
use marquee_content::Library;
use marquee_physics::{Collider, Hit};
use marquee_world::{Access, Entity, GameError, Property, Ray, Side, UserId, Value, World, bail};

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

    /// Applies an impulse, in kilogram metres a second.
    pub fn apply_impulse(&self, entity: Entity, impulse: Vec3) -> Result<(), GameError> {
        match self {
            Self::Server(server) => {
                let ServerState {
                    game,
                    simulation,
                    meshes,
                    ..
                } = &mut *server.borrow_mut();
                simulation.apply_impulse(&mut game.world, meshes, entity, impulse)
            }
            Self::Client(client) if client.borrow().game.world.simulates(entity) => {
                let ClientState {
                    game,
                    view3d,
                    assets,
                    ..
                } = &mut *client.borrow_mut();
                view3d.apply_impulse(&mut game.world, &mut assets.meshes, entity, impulse)
            }
            Self::Client(_) => bail!(
                "ApplyImpulse is only for server scripts, and for a part's NetworkOwner; ask through an EventTable"
            ),
        }
    }

    /// Reads a property for a script. Computed properties are an error on a server.
    #[inline]
    pub fn read(&self, entity: Entity, property: Property) -> Result<Value, GameError> {
        match self {
            Self::Client(client) => client.borrow_mut().read(entity, property),
            Self::Server(_) if property.access() == Access::Computed => {
                Err(only_for_clients(property.name()))
            }
            Self::Server(server) => server.borrow().game.read(entity, property),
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
        match self {
            Self::Server(server) => {
                let view = viewer.map(|user| (user, server.borrow().view_delay(user)));
                let ServerState {
                    game,
                    simulation,
                    meshes,
                    ..
                } = &mut *server.borrow_mut();

                match view {
                    Some(view) => {
                        simulation.raycast_as_seen(&mut game.world, meshes, ray, view, counts)
                    }
                    None => simulation.raycast(&mut game.world, meshes, ray, counts),
                }
            }
            Self::Client(client) => {
                let ClientState {
                    game,
                    view3d,
                    assets,
                    ..
                } = &mut *client.borrow_mut();
                view3d.raycast(&mut game.world, &mut assets.meshes, ray, counts)
            }
        }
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
