//! What the runtime needs of the world to attach scripts to entities, and to reload them.

use std::collections::HashSet;

use std::sync::Arc;

use marquee_content::{Files, GamePath, Library, Role};
use marquee_state::Mode;
use marquee_world::components::Attached;
use marquee_world::{Component, Entity, GameError, Owner, Side};

use crate::raw::{Arg, Handle, Outcome, Stack};
use crate::runtime::Natives;
use crate::{Scripts, entity};

pub(crate) const NATIVES: Natives = &[
    (c"reload.scriptsOf", scripts_of),
    (c"reload.ownedBy", owned_by),
    (c"reload.exists", |stack| {
        let path = GamePath::parse(&stack.take::<std::borrow::Cow<str>>(1)?);
        stack.give(path.is_ok_and(|path| stack.context.files.borrow().contains(&path)))
    }),
    (c"reload.oldestFirst", |stack| {
        let mut entities = Vec::new();
        stack.for_each_pair(1, |stack, key| {
            stack.take_live(key).map(|entity| entities.push(entity))
        })?;
        entities.sort_by_key(|&entity| stack.game().world.made(entity));
        stack.give_array(entities)
    }),
    (c"reload.isOurs", |stack| {
        stack.give(
            stack
                .game()
                .world
                .check_destroy(stack.take_live(1)?)
                .is_ok(),
        )
    }),
    (c"reload.ownerOf", |stack| {
        let owner = stack.game().world.owner(stack.take_live(1)?);
        stack.give(owner.map(|owner| f64::from(owner.0)))
    }),
    (c"reload.setOwnerOf", |stack| {
        stack
            .game_mut()
            .world
            .set_owner(stack.take_live(1)?, Owner(stack.take(2)?));
        Ok(0)
    }),
    (c"reload.rootRank", |stack| {
        let (entity, world) = (stack.take_live(1)?, &stack.game().world);
        stack.give(
            world
                .components(entity)
                .contains(Component::UIRoot)
                .then(|| world.rank(entity) as f64),
        )
    }),
    (c"reload.setRootRank", |stack| {
        stack
            .game_mut()
            .world
            .set_rank(stack.take_live(1)?, stack.take::<f64>(2)? as u64);
        Ok(0)
    }),
    (c"reload.moveBefore", |stack| {
        stack
            .game_mut()
            .world
            .move_before(stack.take_live(1)?, stack.take_live(2)?);
        Ok(0)
    }),
    (c"reload.destroy", |stack| {
        let entity = stack.take::<&Handle>(1)?.entity;
        entity::destroy(stack, entity);
        Ok(0)
    }),
];

impl Scripts {
    /// Opens the first scene, on the server, and runs this side's scripts in path order.
    pub fn start(&mut self, library: Arc<Library>) {
        let files = self.context().files.borrow().clone();
        self.reload(files, library, &[], Vec::new());
    }

    /// Hot-reloads the game. The `changed` files must all compile. `removed` are the server's entities
    /// that the server's reload removed.
    pub fn reload(
        &mut self,
        files: Arc<Files>,
        library: Arc<Library>,
        changed: &[GamePath],
        mut removed: Vec<Entity>,
    ) {
        let role = own_role(self.context().side);
        let standalone: Vec<_> = files
            .with_role(role)
            .filter(|path| !library.is_attached(path) && self.game().mode != Mode::Edit)
            .cloned()
            .collect();

        self.context().files.replace(files);
        self.context().own_globals.take();
        self.context()
            .bytecode
            .borrow_mut()
            .retain(|path, _| !changed.contains(path));

        let followed = self.context().state.follow_library(library, &mut removed);
        self.report(followed);
        self.load_maps();

        let scripted = self.take_script_changes();
        removed.retain(|&entity| self.game().world.is_alive(entity));

        self.enter(|stack| {
            stack.call_entry_point("reload", |stack| {
                let _ = stack.give_array(standalone.iter().map(GamePath::as_str));
                let _ = stack.give_array(changed.iter().map(GamePath::as_str));
                let _ = stack.give_array(removed);
                let _ = stack.give_array(scripted);
            });
        });
        self.fire_pending_signals();
    }

    /// Swaps the scene, if a script has asked.
    pub fn open_next_scene(&mut self) {
        let Some(name) = self.game_mut().requests.take_scene() else {
            return;
        };

        let old_tops = self.game_mut().leave_scene(name);
        old_tops.into_iter().for_each(|top| self.destroy(top));

        let placed = self.game_mut().patch_scene(&mut Vec::new());
        self.report(placed);
        self.load_maps();
        self.fire_pending_signals();
    }

    /// Starts the attached scripts of entities that were added or changed since the last call.
    pub fn start_attached(&mut self) {
        self.load_maps();

        let scripted = self.take_script_changes();

        if !scripted.is_empty() {
            self.enter(|stack| {
                stack.call_entry_point("attach", |stack| drop(stack.give_array(scripted)))
            });
        }
    }

    fn load_maps(&mut self) {
        if self.game().has_maps_to_load() {
            self.enter(entity::load_maps_and_log);
        }
    }

    fn take_script_changes(&mut self) -> Vec<Entity> {
        let state = &mut *self.game_mut();
        let mut scripted = state.world.take_script_changes();
        scripted.retain(|&entity| state.world.is_alive(entity) && state.mode != Mode::Edit);
        scripted
    }

    fn report(&self, outcome: Result<(), GameError>) {
        if let Err(error) = outcome {
            self.context()
                .log
                .error(self.context().side, &error.to_string());
        }
    }
}

fn own_role(side: Side) -> Role {
    match side {
        Side::Server => Role::ServerScript,
        Side::Client => Role::ClientScript,
    }
}

/// The paths of an entity's attached scripts that exist and run on this side. Also marks the handle, so
/// that the runtime is told when the entity is destroyed.
fn scripts_of(stack: &mut Stack) -> Outcome {
    let (entity, context) = (stack.take_live(1)?, stack.context);
    stack.take::<&Handle>(1)?.has_signals.set(true);

    let names = stack
        .game()
        .world
        .component::<Attached>(entity)
        .map(|component| component.scripts.clone())
        .unwrap_or_default();
    let paths = names.iter().filter_map(|name| GamePath::parse(name).ok());
    let paths = paths.filter(|path| {
        path.role() == Some(own_role(context.side)) && context.files.borrow().contains(path)
    });

    stack.give_array(paths.map(|path| path.to_string()))
}

/// `(a table whose keys are owners)`: returns the entities that those owners own.
fn owned_by(stack: &mut Stack) -> Outcome {
    let mut owners = HashSet::new();
    stack.for_each_pair::<GameError>(1, |stack, key| {
        owners.extend(if let Arg::Number(owner) = stack.arg(key) {
            Some(Owner(owner as u32))
        } else {
            None
        });
        Ok(())
    })?;

    let owned = stack.game().world.owned_by(|owner| owners.contains(&owner));
    stack.give_array(owned)
}
