//! The hook functions that the property table's rules refer to.

use super::components::{Appearance, Humanoid, Joint, UICorner, UISlider, UITextEffects};
use super::{Component, ComponentSet, Property, TextSpan, Value};
use crate::{
    Arguments, Aspects, Entity, Event, GameError, Invalidates, Kind, Origin, Prefab, Rect, Signal,
    World, bail,
};

/// A vector whose z is 0 could be a `Vector2` or a `Vector3`.
pub(super) fn is_flat(value: &Value) -> bool {
    matches!(value, Value::Vector(vector) if vector.z == 0.0)
}

pub(super) fn always(_: &Value) -> bool {
    true
}

pub(super) fn clamp_to_one(_: &World, _: Entity, stored: Value) -> Value {
    match stored {
        Value::Number(share) => Value::Number(share.clamp(0.0, 1.0)),
        other => other,
    }
}

pub(super) fn slider_step(world: &World, slider: Entity, _: Value) -> Value {
    Value::Number(world.component(slider).map_or(0, UISlider::step).into())
}

pub(super) fn is_focusable(world: &World, node: Entity, _: Value) -> Value {
    Value::Bool(world.is_focusable(node))
}

pub(super) fn queue_scripts(world: &mut World, entity: Entity, _: Value) {
    world.script_changes.push(entity);
}

pub(super) fn announce_character(world: &mut World, player: Entity, _: Value) {
    if let Some(character) = world.character_of(player) {
        world.emit(player, Signal::CharacterAdded, Arguments::Entity(character));
        world.broadcast(Event::CharacterAdded(player, character));
    }
}

pub(super) fn note_resize(world: &mut World, part: Entity, old: Value) {
    if let Value::Vector(old) = old
        && world
            .node(part)
            .is_some_and(|node| node.prefab == Prefab::Character && node.replica.is_none())
    {
        world.resized_characters.entry(part).or_insert(old);
    }
}

pub(super) fn health_left(world: &World, character: Entity, _: Value) -> Value {
    Value::Number(world.humanoid(character).health_left())
}

pub(super) fn follow_health(world: &mut World, character: Entity, old: Value) {
    if let Value::Number(health) = old {
        let before = Humanoid {
            health,
            ..world.humanoid(character)
        };
        announce_death(world, character, &before);
    }
}

pub(super) fn follow_max_health(world: &mut World, character: Entity, old: Value) {
    if let Value::Number(max_health) = old {
        let before = Humanoid {
            max_health,
            ..world.humanoid(character)
        };
        announce_death(world, character, &before);
    }
}

fn announce_death(world: &mut World, character: Entity, before: &Humanoid) {
    if before.is_alive() == world.humanoid(character).is_alive() {
        return;
    }

    // The dead collide lying down.
    world.mark_dirty(character, Invalidates::COLLIDER);
    if before.is_alive() {
        world.emit(character, Signal::Died, Arguments::None);
        if let Some(player) = world.player_of(character) {
            world.broadcast(Event::CharacterDied(player, character));
        }
    }
}

pub(super) fn check_subject(world: &World, value: &Value) -> Result<(), GameError> {
    if let &Value::Link(link) = value
        && let Some(subject) = world.follow(link)
        && !matches!(world.kind(subject), Some(Kind::Part | Kind::Undecided))
    {
        bail!("Subject expects a 3D part, such as a player's Character");
    }
    Ok(())
}

pub(super) fn camera_subject(world: &World, entity: Entity, stored: Value) -> Value {
    match world.camera_subject() {
        _ if world.camera != Some(entity) => stored,
        Some(subject) => Value::Link(world.link_to(subject)),
        None => Value::Nil,
    }
}

/// Setting `Subject` resumes orbiting, even if a script had written the camera's `Position`.
pub(super) fn resume_orbit(world: &mut World, entity: Entity, origin: Origin) {
    if world.camera == Some(entity) {
        world.mark_written(entity, Property::PartPosition, false, origin);
    }
}

pub(super) fn check_player(world: &World, value: &Value) -> Result<(), GameError> {
    if let &Value::Link(link) = value
        && world
            .follow(link)
            .is_some_and(|owner| world.user_id(owner).is_none())
    {
        bail!("NetworkOwner expects a player or nil");
    }
    Ok(())
}

pub(super) fn check_cursor(_: &World, value: &Value) -> Result<(), GameError> {
    match value {
        Value::String(cursor) => crate::PointerShape::check(cursor),
        _ => Ok(()),
    }
}

pub(super) fn inherited_direction(world: &World, node: Entity, _: Value) -> Value {
    Value::Enum(world.direction(node) as u8)
}

pub(super) fn radii_in_effect(world: &World, node: Entity, stored: Value) -> Value {
    let radius = world
        .component::<UICorner>(node)
        .map_or(0.0, |corner| corner.radius);

    match stored {
        Value::Nil => Value::Rect(Rect::new(radius, radius, radius, radius)),
        radii => radii,
    }
}

/// Spans that only colour the text lay nothing out.
pub(super) fn follow_spans(world: &mut World, label: Entity, old: Value) {
    let Value::Spans(old) = old else { return };
    let effects = world.component::<UITextEffects>(label);
    let new = effects
        .map(|effects| effects.spans.clone())
        .unwrap_or_default();

    if old.iter().chain(new.iter()).any(TextSpan::changes_shape) {
        world.record_change(label, Aspects::empty(), Invalidates::TEXT);
    }
    match new.iter().any(|span| span.link.is_some()) {
        true => world.attach(label, Component::UILinks),
        false => world.detach(label, Component::UILinks, Origin::Engine),
    }
}

pub(super) fn check_sprite(world: &World, value: &Value) -> Result<(), GameError> {
    if let &Value::Link(link) = value
        && let Some(other) = world.follow(link)
        && !matches!(world.kind(other), Some(Kind::Sprite | Kind::Undecided))
    {
        bail!(
            "expected a sprite, and {} is not in the 2D world",
            world.name(other)
        );
    }
    Ok(())
}

pub(super) fn check_joint_end(world: &World, value: &Value) -> Result<(), GameError> {
    if let &Value::Link(link) = value
        && let Some(other) = world.follow(link)
        && !matches!(
            world.kind(other),
            Some(Kind::Part | Kind::Sprite | Kind::Undecided)
        )
    {
        bail!(
            "Other expects a part or a sprite, and {} is neither",
            world.name(other)
        );
    }
    Ok(())
}

pub(super) fn check_camera(world: &World, value: &Value) -> Result<(), GameError> {
    if let &Value::Link(link) = value
        && let Some(camera) = world.follow(link)
        && !world
            .components(camera)
            .intersects(ComponentSet::of(&[Component::Lens, Component::Lens2D]))
    {
        bail!(
            "Camera expects a camera from Instance.new(\"Camera\") or \"Camera2D\", got {}",
            world.name(camera)
        );
    }
    Ok(())
}

pub(super) fn check_tile_size(_: &World, value: &Value) -> Result<(), GameError> {
    match value {
        Value::Vector(size)
            if [size.x, size.y]
                .iter()
                .any(|side| !(0.01..=65_536.0).contains(side)) =>
        {
            bail!(
                "TileSize takes 0.01 to 65,536 pixels on each axis, got {}, {}",
                size.x,
                size.y
            )
        }
        _ => Ok(()),
    }
}

pub(super) fn check_outline(_: &World, value: &Value) -> Result<(), GameError> {
    match value {
        Value::Vectors(points) if points.len() > crate::MAX_CORNERS => {
            bail!(
                "a sprite's Points are limited to 1,024, got {}",
                points.len()
            )
        }
        _ => Ok(()),
    }
}

/// A replica's level is loaded by the server, which sends the children.
pub(super) fn queue_map(world: &mut World, map: Entity, _: Value) {
    if world.node(map).is_some_and(|node| node.replica.is_none()) {
        world.map_changes.push(map);
    }
}

fn or_first(stored: Value, first: Value) -> Value {
    if stored == Value::Nil { first } else { stored }
}

pub(super) fn last_size(world: &World, emitter: Entity, stored: Value) -> Value {
    or_first(stored, Value::Number(world.emitter(emitter).size))
}

pub(super) fn last_color(world: &World, emitter: Entity, stored: Value) -> Value {
    or_first(
        stored,
        Value::Vector(world.component_or_default::<Appearance>(emitter).color),
    )
}

pub(super) fn last_transparency(world: &World, emitter: Entity, stored: Value) -> Value {
    or_first(
        stored,
        Value::Number(
            world
                .component_or_default::<Appearance>(emitter)
                .transparency,
        ),
    )
}

pub(super) fn announce_break(world: &mut World, joint: Entity, was_broken: Value) {
    if was_broken == Value::Bool(false) {
        world.emit(joint, Signal::Broke, Arguments::None);
    }
}

/// An anchored sprite travels by its velocity, so one that was falling would sink on through everything.
pub(super) fn halt_when_anchored(world: &mut World, sprite: Entity, was_anchored: Value) {
    if was_anchored == Value::Bool(false) && world.simulates_sprite(sprite) {
        let _ = world.set(
            sprite,
            Property::SpriteVelocity,
            Value::Vector(glam::Vec3::ZERO),
            Origin::Script,
        );
        let _ = world.set(
            sprite,
            Property::SpriteAngularVelocity,
            Value::Number(0.0),
            Origin::Script,
        );
    }
}

/// Only the angle at which the joint was tied is stored, so a turning joint sends nothing.
pub(super) fn joint_angle(world: &World, entity: Entity, _: Value) -> Value {
    let tied_at = world
        .component::<Joint>(entity)
        .and_then(|joint| joint.tied_at);

    Value::Number(tied_at.map_or(0.0, |tied_at| {
        crate::shortest_turn(world.turn_across(entity) - tied_at)
    }))
}

pub(super) fn or_zero(_: &World, _: Entity, stored: Value) -> Value {
    or_first(stored, Value::Number(0.0))
}

pub(super) fn usual_roughness(_: &World, _: Entity, stored: Value) -> Value {
    or_first(
        stored,
        Value::Number(super::components::Finish::USUAL_ROUGHNESS),
    )
}

pub(super) fn or_horizon(world: &World, _: Entity, stored: Value) -> Value {
    or_first(stored, Value::Vector(world.climate().horizon_color))
}

pub(super) fn particle_speed(world: &World, emitter: Entity, _: Value) -> Value {
    Value::Number(world.emitter(emitter).speed)
}

pub(super) fn particle_size(world: &World, emitter: Entity, _: Value) -> Value {
    Value::Number(world.emitter(emitter).size)
}

pub(super) fn particle_direction(world: &World, emitter: Entity, _: Value) -> Value {
    Value::Vector(world.emitter(emitter).direction)
}

pub(super) fn follow_collision_rules(world: &mut World, _: Entity, _: Value) {
    world.regroup_colliders();
}
