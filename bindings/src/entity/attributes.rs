//! `entity.attr`.

use std::borrow::Cow;

use marquee_world::{Entity, GameError, Origin, Scalar, World, bail};

use crate::raw::{Arg, Attributes, Outcome, Stack};
use crate::runtime::Natives;

pub(super) const NATIVES: Natives = &[
    (c"copyAttributes", copy),
    (c"holderOf", |stack| stack.give(take_entity(stack)?)),
];

pub(super) const METAMETHODS: Natives = &[
    (c"__index", |stack| {
        let (entity, name) = (take_entity(stack)?, take_name(stack, 2)?);
        stack.give(stack.game().world.attribute(entity, &name))
    }),
    (c"__newindex", |stack| {
        let (entity, name) = (take_entity(stack)?, take_name(stack, 2)?);
        let value = take_value(stack, &name, 3)?;

        stack
            .game_mut()
            .world
            .set_attribute(entity, &name, value, Origin::Script)?;
        Ok(0)
    }),
    (c"__iter", |stack| {
        stack.push_entry_point("next");
        Ok(1 + copy(stack)?)
    }),
    (c"__eq", |stack| {
        let entity = |index| {
            stack
                .userdata::<Attributes>(index)
                .map(|attributes| attributes.0)
        };
        stack.give(entity(1) == entity(2))
    }),
];

/// `entity.attr = {…}`: replaces all the attributes, or none if any is invalid.
pub(super) fn replace_all(stack: &mut Stack, entity: Entity, table: usize) -> Outcome {
    if stack.arg(table) != Arg::Table {
        bail!("attr expects a table, got {}", stack.type_name(table));
    }

    let world = &mut stack.game_mut().world;
    let mut writes: Vec<_> = world
        .attributes(entity)
        .map(|(name, _)| (name.to_string(), None))
        .collect();

    stack.for_each_pair(table, |stack, key| {
        let name = take_name(stack, key)?.into_owned();
        let value = take_value(stack, &name, key + 1)?;

        World::check_attribute(&name, value.as_ref())?;
        writes.push((name, value));
        Ok::<_, GameError>(())
    })?;

    for (name, value) in writes {
        world.set_attribute(entity, &name, value, Origin::Script)?;
    }
    Ok(0)
}

/// The attributes as a plain table.
fn copy(stack: &mut Stack) -> Outcome {
    let (entity, state) = (take_entity(stack)?, stack.game());
    let table = stack.push_table();

    for (name, value) in state.world.attributes(entity) {
        stack.set_field(table, &**name, value);
    }
    Ok(1)
}

fn take_entity(stack: &Stack) -> Result<Entity, GameError> {
    let &Attributes(entity) = stack.take(1)?;

    if !stack.game().world.is_alive(entity) {
        bail!("this attr is that of an entity that was destroyed");
    }
    Ok(entity)
}

fn take_name<'a>(stack: &'a Stack, index: usize) -> Result<Cow<'a, str>, GameError> {
    match stack.arg(index) {
        Arg::String(name) => Ok(String::from_utf8_lossy(name)),
        _ => bail!(
            "an attribute's name is a string, got {}",
            stack.type_name(index)
        ),
    }
}

fn take_value(stack: &Stack, name: &str, index: usize) -> Result<Option<Scalar>, GameError> {
    match stack.scalar(index) {
        None if stack.arg(index) != Arg::Nil => {
            bail!(
                "attr.{name:.64} takes a number, boolean, string or vector, got {}",
                stack.type_name(index)
            )
        }
        value => Ok(value),
    }
}
