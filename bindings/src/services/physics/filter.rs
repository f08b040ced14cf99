//! The options that every query takes last.

use marquee_physics::Collider;
use marquee_world::{Entity, GameError, UserId, World, bail};

use crate::entity::user_of;
use crate::raw::{Arg, Handle, Stack};

#[derive(Default)]
pub(crate) struct Filter {
    pub ignored: Vec<Entity>,
    pub viewer: Option<UserId>,
}

impl Filter {
    pub(super) fn accepts(&self, world: &World, collider: &Collider) -> bool {
        let mut lineage = std::iter::once(collider.entity).chain(world.ancestors(collider.entity));
        collider.can_query
            && (self.ignored.is_empty() || !lineage.any(|entity| self.ignored.contains(&entity)))
    }
}

/// Takes a table of options, or the entities to ignore.
pub(crate) fn take_filter(stack: &mut Stack, index: usize) -> Result<Filter, GameError> {
    if stack.arg(index) != Arg::Table {
        return take_entities(stack, index).map(|ignored| Filter {
            ignored,
            viewer: None,
        });
    }

    let mut filter = Filter::default();
    stack.for_each_pair::<GameError>(index, |stack, key| {
        match (stack.arg(key), stack.userdata::<Handle>(key + 1)) {
            (Arg::String(b"AsSeenBy"), handle) => {
                filter.viewer = handle.and_then(|player| user_of(&stack.game().world, player));
                if filter.viewer.is_none() {
                    bail!(
                        "AsSeenBy expects a player, got {}",
                        stack.type_name(key + 1)
                    );
                }
            }
            (Arg::String(b"Ignore"), _) => filter.ignored.extend(take_entities(stack, key + 1)?),
            (Arg::String(_), handle)
                if handle.is_none_or(|handle| {
                    user_of(&stack.game().world, handle).is_some()
                        && stack.key_name(key).to_lowercase().contains("seen")
                }) =>
            {
                bail!(
                    "{}'s options are Ignore and AsSeenBy, got {}",
                    stack.function_name(),
                    stack.key_name(key)
                )
            }
            _ => filter.ignored.push(take_entity(stack, key + 1)?),
        }
        Ok(())
    })?;
    Ok(filter)
}

fn take_entity(stack: &Stack, index: usize) -> Result<Entity, GameError> {
    match stack.userdata::<Handle>(index) {
        Some(handle) => Ok(handle.entity),
        None => bail!(
            "{} passes through an entity or an array of entities, got {}",
            stack.function_name(),
            stack.type_name(index)
        ),
    }
}

fn take_entities(stack: &mut Stack, index: usize) -> Result<Vec<Entity>, GameError> {
    let mut entities = Vec::new();

    match stack.arg(index) {
        Arg::Nil => {}
        Arg::Table => stack.for_each_pair(index, |stack, key| {
            take_entity(stack, key + 1).map(|entity| entities.push(entity))
        })?,
        _ => entities.push(take_entity(stack, index)?),
    }
    Ok(entities)
}
