//! Making entities, and their methods.

use std::borrow::Cow;

use glam::Vec2;
use marquee_state::Request;
use marquee_ui::Ui;
use marquee_world::{Component, Entity, GameError, Side, World, bail, did_you_mean};

use super::handles::invalidate_handle;
use super::{fire_events, signals, text_effects};

use crate::api::{Member, declared, function};
use crate::raw::{Arg, Handle, Outcome, Stack};
use crate::runtime::Natives;

/// Every entity's methods, but for those that a service adds.
#[rustfmt::skip]
pub(crate) const METHODS: &[Member] = &[
    declared("attr", "{ [string]: any }", "Your own numbers, booleans, strings and vectors."),
    function("FindFirstChild", find_first_child, "(self: Entity, name: string, recursive: boolean?) -> Entity?",
        "A child, or a descendant, of that name."),
    declared("WaitForChild", "(self: Entity, name: string, timeout: number?) -> Entity",
        "Waits for a child of this name; nil on a timeout."),
    function("FindAncestorWithComponent", find_ancestor, "(self: Entity, component: RowName) -> Entity?",
        "The nearest entity above this one that has a component."),
    function("GetChildren", get_children, "(self: Entity) -> { Entity }",
        "The entity's children, in the order added."),
    function("GetDescendants", get_descendants, "(self: Entity) -> { Entity }",
        "Everything inside the entity, each before its own children."),
    function("IsDescendantOf", is_descendant_of, "(self: Entity, other: Entity) -> boolean",
        "Whether the entity is inside the other."),
    function("Clone", clone, "(self: Entity) -> Entity", "A deep copy with no parent."),
    function("Destroy", destroy_checked, "(self: Entity) -> ()",
        "Destroys the entity and everything inside it."),
    function("IsAlive", is_alive, "(self: Entity) -> boolean", "False once the entity is destroyed."),
    function("AddComponent", add_component, "(self: Entity, component: RowName) -> ()",
        "Attaches a component."),
    function("RemoveComponent", remove_component, "(self: Entity, component: RowName) -> ()",
        "Removes a component."),
    function("HasComponent", has_component, "(self: Entity, component: RowName) -> boolean",
        "Whether the entity has a component."),
    function("GetPropertyChangedSignal", signals::changed_signal, "(self: Entity, property: string) -> Signal<()>",
        "A signal that fires when a property changes, once a frame at most."),
    function("ToLocal", to_local, "(self: Entity, point: Vector) -> Vector",
        "A window point in the node's own coordinates."),
    function("ToWindow", to_window, "(self: Entity, point: Vector) -> Vector",
        "A point of the node's own, or of the world that a 2D camera shows, in window coordinates."),
    function("SetTextSpans", text_effects::set_text_spans, "((self: Entity, spans: { TextSpan }) -> ()) & (<T...>(self: Entity, T...) -> ())",
        "Colours stretches of the node's text."),
    function("SetGlyphOffsets", text_effects::set_glyph_offsets, "(self: Entity, offsets: { Vector }?) -> ()",
        "Shifts each character of the node's text."),
    function("Kick", kick, "(self: Entity, reason: string?) -> ()",
        "Removes a player from the game; server only."),
];

pub(super) const NATIVES: Natives = &[(c"Instance.new", instantiate)];

fn get_children(stack: &mut Stack) -> Outcome {
    let (entity, state) = (stack.take_live(1)?, stack.game());
    stack.give_array(state.world.children(entity))
}

fn get_descendants(stack: &mut Stack) -> Outcome {
    let (entity, state) = (stack.take_live(1)?, stack.game());
    stack.give_array(state.world.subtree(entity).skip(1))
}

fn find_ancestor(stack: &mut Stack) -> Outcome {
    let (entity, component, world) = (
        stack.take_live(1)?,
        take_component(stack)?,
        &stack.game().world,
    );

    stack.give(
        world
            .ancestors(entity)
            .find(|&ancestor| world.has_component(ancestor, component)),
    )
}

fn is_descendant_of(stack: &mut Stack) -> Outcome {
    let (entity, other) = (stack.take_live(1)?, stack.take::<&Handle>(2)?.entity);
    stack.give(
        stack
            .game()
            .world
            .ancestors(entity)
            .any(|ancestor| ancestor == other),
    )
}

fn clone(stack: &mut Stack) -> Outcome {
    let original = stack.take_live(1)?;
    stack.give(
        stack
            .game_mut()
            .world
            .clone_subtree(original, stack.owner(None))?,
    )
}

fn destroy_checked(stack: &mut Stack) -> Outcome {
    let handle: &Handle = stack.take(1)?;
    let entity = handle.entity;

    if handle.tombstone.get().is_none() {
        stack.game().world.check_destroy(entity)?;
        destroy(stack, entity);
    }
    Ok(0)
}

fn is_alive(stack: &mut Stack) -> Outcome {
    stack.give(stack.take::<&Handle>(1)?.tombstone.get().is_none())
}

fn add_component(stack: &mut Stack) -> Outcome {
    stack
        .game_mut()
        .world
        .add_component(stack.take_live(1)?, take_component(stack)?)?;
    Ok(0)
}

fn remove_component(stack: &mut Stack) -> Outcome {
    stack
        .game_mut()
        .world
        .remove_component(stack.take_live(1)?, take_component(stack)?)?;
    Ok(0)
}

fn has_component(stack: &mut Stack) -> Outcome {
    stack.give(
        stack
            .game()
            .world
            .has_component(stack.take_live(1)?, take_component(stack)?),
    )
}

fn to_local(stack: &mut Stack) -> Outcome {
    convert_point(stack, "ToLocal", Ui::window_to_local)
}

fn to_window(stack: &mut Stack) -> Outcome {
    if stack
        .game()
        .world
        .components(stack.take_live(1)?)
        .contains(Component::Lens2D)
    {
        return crate::services::camera_to_window(stack);
    }

    convert_point(stack, "ToWindow", Ui::local_to_window)
}

/// `Instance.new`.
pub(crate) fn instantiate(stack: &mut Stack) -> Outcome {
    let name = stack.take_optional::<Cow<str>>(1)?;

    let parent = stack.take_optional_live(2)?;

    let mut state = stack.game_mut();
    let entity = state.spawn(name.as_deref().unwrap_or("Part"), stack.owner(None))?;

    if let Err(error) = state.world.set_parent(entity, parent) {
        state.world.delete(entity, &[]);
        return Err(error);
    }

    hint_if_misplaced(stack, &state.world, entity);
    drop(state);
    stack.push(entity);
    load_maps_and_log(stack);
    fire_events(stack);
    Ok(1)
}

pub(crate) fn hint_if_misplaced(stack: &Stack, world: &marquee_world::World, entity: Entity) {
    if let Some(why) = world.why_misplaced(entity) {
        stack.context.log.hint(stack.context.side, why);
    }
}

/// Loads each tile map whose `Map` has changed, and returns the errors.
pub(crate) fn load_maps(stack: &mut Stack) -> Vec<GameError> {
    if !stack.game().has_maps_to_load() {
        return Vec::new();
    }

    let mut removed = Vec::new();
    let errors = stack.game_mut().load_maps(&mut removed);
    let warnings = std::mem::take(&mut stack.game_mut().warnings);

    warnings
        .iter()
        .for_each(|warning| stack.context.log.warn(stack.context.side, warning));
    removed.into_iter().for_each(|old| destroy(stack, old));
    fire_events(stack);
    errors
}

/// As [`load_maps`], where no one line of a script is to blame.
pub(crate) fn load_maps_and_log(stack: &mut Stack) {
    for error in load_maps(stack) {
        stack
            .context
            .log
            .error(stack.context.side, &error.to_string());
    }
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

    // A node that is not shown has its AbsolutePosition at the origin, so the point is unchanged.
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
