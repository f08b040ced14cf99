//! Random edits of a server's world, and a description of a world to compare with another.

use std::fmt::Write as _;

use glam::{Vec2, Vec3};
use marquee_chance::Rng;
use marquee_world::{
    Component, Entity, Origin, Owner, Prefab, Property, Scalar, Style, StyleEdit, Type, UDim2,
    UserId, Value, World,
};

pub(crate) fn destroy(world: &mut World, entity: Entity) {
    if let Some(to_destroy) = world.begin_destroy(entity) {
        world.orphan(entity);
        world.delete(entity, &to_destroy);
    }
}

/// Everything that a script could learn about what `user` may see under `entity`.
fn describe(
    world: &World,
    entity: Entity,
    user: UserId,
    is_far: &dyn Fn(Entity) -> bool,
    out: &mut String,
) {
    if world
        .audience(entity)
        .is_some_and(|audience| audience != user)
        || is_far(entity)
    {
        return;
    }

    let rows: Vec<_> = Component::public()
        .filter(|&row| world.has_component(entity, row))
        .collect();
    writeln!(
        out,
        "{:?} {:?} {rows:?}",
        world.wire_id(entity),
        world.kind(entity)
    )
    .unwrap();

    for &property in Property::ALL {
        let value = world.stored(entity, property);
        if value != property.default_value() {
            writeln!(out, "  {property:?} = {value:?}").unwrap();
        }
    }

    let (attributes, tags): (Vec<_>, Vec<_>) = (
        world.attributes(entity).collect(),
        world.tags(entity).collect(),
    );
    writeln!(out, "  {attributes:?} {tags:?} [").unwrap();
    for child in world.children(entity) {
        describe(world, child, user, is_far, out);
    }
    out.push_str("]\n");
}

pub(crate) fn seen_by(world: &World, user: UserId, is_far: &dyn Fn(Entity) -> bool) -> String {
    let mut out = String::new();
    for &fixture in world.fixtures() {
        describe(world, fixture, user, is_far, &mut out);
    }
    out
}

fn random_value(random: &mut Rng, property: Property) -> Value {
    let number = f32::from(random.u8(1..3));

    match property.ty() {
        _ if property == Property::Style => {
            Value::String(["Panel", "Mine", ""][random.usize(..3)].into())
        }
        _ if property == Property::Theme => {
            Value::String(["light", "dark"][random.usize(..2)].into())
        }
        Type::Strings => Value::Strings([format!("option {number}").into()].into()),
        Type::Vectors => Value::Vectors([Vec2::splat(number)].into()),
        Type::Spans => Value::Spans(
            [marquee_world::TextSpan {
                length: 3,
                color: Some(Vec3::splat(number)),
                link: Some("shop".into()),
                ..Default::default()
            }]
            .into(),
        ),
        Type::Bool => Value::Bool(random.bool()),
        Type::Vector2 | Type::Color => Value::Vector(Vec3::new(number, 0.5, 0.0)),
        Type::UDim2 if random.bool() => Value::UDim2(UDim2::from_offset(Vec2::splat(number))),
        Type::UDim2 | Type::Vector3 => Value::Vector(Vec3::new(number, 1.0, number - 1.0)),
        Type::String | Type::Text => Value::String(format!("text {number}").into()),
        _ => Value::Number(number),
    }
}

/// Edits that the world refuses are part of the test: they must change nothing.
pub(crate) fn edit(world: &mut World, entities: &mut Vec<Entity>, random: &mut Rng) {
    entities.retain(|&entity| world.is_alive(entity));

    let entity = *random.choice(entities.iter()).unwrap();
    let other = *random.choice(entities.iter()).unwrap();
    let property = Property::named(random.choice(Property::ALL).unwrap().name()).unwrap();
    let property = if property == Property::StreamRadius {
        Property::Gravity
    } else {
        property
    };
    let row = random
        .choice(Component::public().collect::<Vec<_>>())
        .unwrap();
    let name = ["a", "b"][random.usize(..2)];

    let _ = match random.u8(..24) {
        20 => world.set(
            entity,
            Property::NextUp,
            Value::Link(world.link_to(other)),
            Origin::Script,
        ),
        21 | 22 => {
            let property = random
                .choice([
                    Property::Style,
                    Property::Theme,
                    Property::Disabled,
                    Property::On,
                ])
                .unwrap();
            world.set(
                entity,
                property,
                random_value(random, property),
                Origin::Script,
            )
        }
        23 => {
            let mut style = Style::default();
            let _ = style.base.set(property, random_value(random, property));
            let _ = style.states[5].set(Property::Spacing, Value::Number(3.0));
            let name = random.choice(["Mine", "Frame", "TextButton"]).unwrap();
            world.edit_styles(StyleEdit::Define(name.into(), style.into()))
        }
        0..4 => {
            let prefab = if random.bool() {
                Prefab::Part
            } else {
                *random.choice(Prefab::BUILT_IN).unwrap()
            };
            let made = world.spawn(prefab, Owner::ENGINE).unwrap();
            entities.push(made);
            world.set_parent(made, Some(other))
        }
        4..7 => world.set_parent(entity, (random.u8(..6) > 0).then_some(other)),
        7..12 => world.set(
            entity,
            property,
            random_value(random, property),
            Origin::Script,
        ),
        12 => world.reset(
            entity,
            world.written(entity).iter().last().unwrap_or(property),
            Origin::Script,
        ),
        13 => world.add_component(entity, row),
        14 => world.remove_component(
            entity,
            world
                .components(entity)
                .iter()
                .nth(random.usize(..3))
                .unwrap_or(row),
        ),
        15 => {
            let value = random.bool().then(|| Scalar::Number(random.f64()));
            world.set_attribute(entity, name, value, Origin::Script)
        }
        16 => world.set_tag(entity, name, random.bool()),
        17 => world.set_audience(entity, random.bool().then(|| UserId(random.u64(1..4)))),
        18 if world.subtree(entity).count() < 10 => {
            world.clone_subtree(entity, Owner::ENGINE).and_then(|copy| {
                entities.push(copy);
                world.set_parent(copy, Some(other))
            })
        }
        _ => world.check_destroy(entity).map(|()| destroy(world, entity)),
    };
}
