//! Making entities, and their methods.

use std::borrow::Cow;

use glam::Vec2;
use marquee_state::Request;
use marquee_ui::Ui;
use marquee_world::{Component, Entity, GameError, Prefab, Side, World, bail, did_you_mean};

use super::fire_events;
use super::handles::invalidate_handle;
use crate::raw::{Arg, Handle, Outcome, Stack};
use crate::runtime::Natives;

pub(super) const NATIVES: Natives = &[
    (c"Instance.new", new),
    (c"Prefabs.Spawn", |stack| {
        stack.take::<Cow<str>>(1)?;
        new(stack)
    }),
    (c"Prefabs.Exists", |stack| {
        let name: Cow<str> = stack.take(1)?;
        stack.give(Prefab::built_in(&name).is_some() || stack.game().library.prefab(&name).is_ok())
    }),
    (c"Prefabs.BuiltIn", |stack| {
        stack.give_array(Prefab::BUILT_IN.iter().map(|prefab| prefab.name()))
    }),
    (c"Entity:IsAlive", |stack| {
        stack.give(stack.take::<&Handle>(1)?.tombstone.get().is_none())
    }),
    (c"Entity:FindFirstChild", find_first_child),
    (c"Entity:GetChildren", |stack| {
        let (entity, state) = (stack.take_live(1)?, stack.game());
        stack.give_array(state.world.children(entity))
    }),
    (c"Entity:GetDescendants", |stack| {
        let (entity, state) = (stack.take_live(1)?, stack.game());
        stack.give_array(state.world.subtree(entity).skip(1))
    }),
    (c"Entity:IsDescendantOf", |stack| {
        let (entity, other) = (stack.take_live(1)?, stack.take::<&Handle>(2)?.entity);
        stack.give(
            stack
                .game()
                .world
                .ancestors(entity)
                .any(|ancestor| ancestor == other),
        )
    }),
    (c"Entity:Clone", |stack| {
        let original = stack.take_live(1)?;
        stack.give(
            stack
                .game_mut()
                .world
                .clone_subtree(original, stack.owner(None))?,
        )
    }),
    (c"Entity:Destroy", |stack| {
        let handle: &Handle = stack.take(1)?;
        let entity = handle.entity;

        if handle.tombstone.get().is_none() {
            stack.game().world.check_destroy(entity)?;
            destroy(stack, entity);
        }
        Ok(0)
    }),
    (c"Entity:AddComponent", |stack| {
        stack
            .game_mut()
            .world
            .add_component(stack.take_live(1)?, take_component(stack)?)?;
        Ok(0)
    }),
    (c"Entity:RemoveComponent", |stack| {
        stack
            .game_mut()
            .world
            .remove_component(stack.take_live(1)?, take_component(stack)?)?;
        Ok(0)
    }),
    (c"Entity:HasComponent", |stack| {
        stack.give(
            stack
                .game()
                .world
                .has_component(stack.take_live(1)?, take_component(stack)?),
        )
    }),
    (c"Entity:ToLocal", |stack| {
        convert_point(stack, "ToLocal", Ui::window_to_local)
    }),
    (c"Entity:ToWindow", |stack| {
        convert_point(stack, "ToWindow", Ui::local_to_window)
    }),
    (c"Entity:Kick", kick),
];

fn new(stack: &mut Stack) -> Outcome {
    let name = stack.take_optional::<Cow<str>>(1)?;

    let parent = stack.take_optional_live(2)?;

    let mut state = stack.game_mut();
    let entity = state.spawn(name.as_deref().unwrap_or("Part"), stack.owner(None))?;

    if let Err(error) = state.world.set_parent(entity, parent) {
        state.world.delete(entity, &[]);
        return Err(error);
    }

    drop(state);
    stack.push(entity);
    fire_events(stack);
    Ok(1)
}

fn find_first_child(stack: &mut Stack) -> Outcome {
    let (entity, name) = (stack.take_live(1)?, stack.take::<Cow<str>>(2)?);
    let is_recursive = !matches!(stack.arg(3), Arg::Nil | Arg::Bool(false));

    stack.give(stack.game().world.find_child(entity, &name, is_recursive))
}

/// Fires `Destroying` and `ChildRemoved` while the subtree can still be read, then deletes it.
pub(crate) fn destroy(stack: &mut Stack, top: Entity) {
    let Some(to_destroy) = stack.game_mut().world.begin_destroy(top) else {
        return;
    };

    fire_events(stack);
    stack.game_mut().world.orphan(top);
    fire_events(stack);

    let base = stack.len();
    let function = stack.push_entry_point("forgetEntities");
    let with_signals = stack.push_table();
    {
        let world = &mut stack.game_mut().world;

        for entity in world.subtree(top) {
            if invalidate_handle(stack, world, entity) {
                stack.push(true);
                stack.set(with_signals);
            }
        }
        world.delete(top, &to_destroy);
    }

    stack.call(function);
    stack.pop(stack.len() - base);
}

fn take_component(stack: &Stack) -> Result<Component, GameError> {
    let name: Cow<str> = stack.take(2)?;

    match Component::public().find(|component| component.name() == name) {
        Some(component) => Ok(component),
        None => bail!(
            "no component {name:.64}{}",
            did_you_mean(&name, Component::public().map(Component::name))
        ),
    }
}

fn convert_point(
    stack: &Stack,
    method: &str,
    convert: fn(&mut Ui, &mut World, Entity, Vec2) -> Option<Vec2>,
) -> Outcome {
    let (entity, point) = (stack.take_live(1)?, stack.take::<Vec2>(2)?);
    let mut client = stack.client(method)?;
    let (ui, world) = client.ui_and_world();

    // What is not shown has its AbsolutePosition at the origin.
    stack.give(convert(ui, world, entity, point).unwrap_or(point))
}

fn kick(stack: &mut Stack) -> Outcome {
    let player = stack.take_live(1)?;
    let reason = stack
        .take_optional::<Cow<str>>(2)?
        .unwrap_or("no reason was given".into());
    let mut state = stack.game_mut();

    match (state.world.user_id(player), stack.context.side) {
        (None, _) => bail!("only a player can be kicked"),
        (_, Side::Client) => bail!("only a server script can kick a player"),
        (Some(user), Side::Server) => state
            .requests
            .push(Request::Kick(user, format!("{reason:.1024}"))),
    }
    Ok(0)
}
