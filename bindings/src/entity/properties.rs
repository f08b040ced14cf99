//! Reading and writing an entity's members.

use std::cell::RefMut;

use glam::Vec2;
use marquee_content::Files;
use marquee_world::components::{Sheet, UIImage};
use marquee_world::{
    Access, Entity, GameError, Origin, Property, Side, Signal, Type, Value, World, bail,
    did_you_mean,
};

use super::{attributes, fire_events, give_value, take_value};

use crate::raw::{Arg, Attributes, Handle, Outcome, Stack};
use crate::runtime::push_metatable;

pub(super) fn register(stack: &mut Stack) {
    let metatable = push_metatable::<Handle>(
        stack,
        &[(c"__tostring", |stack| read_property(stack, Property::Name))],
    );

    stack.push("__index");
    stack.push_inlined(c"__index", index);
    stack.set(metatable);
    stack.push("__newindex");
    stack.push_inlined(c"__newindex", new_index);
    stack.set(metatable);

    stack.register::<Handle>();
}

fn index(stack: &mut Stack) -> Outcome {
    if let Some(property) = stack.property(2) {
        return read_property(stack, property);
    }
    if push_method(stack) {
        return Ok(1);
    }

    let entity = stack.take_live(1)?;
    let key = stack.key_name(2);

    if key == "attr" {
        stack.push_userdata(Attributes(entity));
        return Ok(1);
    } else if key == "TransferData" {
        return crate::services::give_transfer_data(stack, entity);
    }
    if !Signal::ALL.iter().any(|signal| signal.name() == key) {
        return Err(no_member(stack, entity, &key));
    }

    stack.take::<&Handle>(1)?.has_signals.set(true);
    let function = stack.push_entry_point("signalOf");
    stack.push_copy(1);
    stack.push_copy(2);
    Ok(stack.call(function))
}

/// Pushes the method named by argument 2, or nil, and returns whether there is one.
#[inline]
fn push_method(stack: &mut Stack) -> bool {
    let methods = stack.push_kept(&stack.context.methods);

    stack.push_copy(2);
    stack.get(methods);
    stack.arg(methods + 1) != Arg::Nil
}

#[inline]
fn read_property(stack: &mut Stack, property: Property) -> Outcome {
    let handle: &Handle = stack.take(1)?;

    let entity = match (handle.tombstone.get(), property) {
        (None, _) => handle.entity,
        (Some(tombstone), Property::Name) => return stack.give(tombstone.name.as_str()),
        (Some(tombstone), Property::UserId) if tombstone.user.is_some() => {
            return stack.give(tombstone.user);
        }
        (Some(_), _) => stack.take_live(1)?,
    };

    if matches!(property.access(), Access::Link | Access::Derived)
        && !matches!(
            property,
            Property::DisplayText | Property::IsMirrored | Property::LookVector
        )
    {
        return read_unstored(stack, entity, property);
    }

    match stack.context.state.read(entity, property)? {
        Value::Link(link) => stack.give(stack.game().world.follow(link)),
        Value::Vector(glam::Vec3::ZERO) if property == Property::SheetSize => stack.give(
            sheet_size_from_manifest(&stack.game().world, &stack.context.files.borrow(), entity),
        ),
        value => give_value(stack, property, value),
    }
}

/// Reads a link or derived property, which the world exposes by a method and not in a component.
fn read_unstored(stack: &Stack, entity: Entity, property: Property) -> Outcome {
    let world = &mut stack.game_mut().world;

    match property {
        Property::Parent => stack.give(world.parent(entity)),
        Property::ReplicateTo => {
            stack.give(world.audience(entity).and_then(|user| world.player(user)))
        }
        Property::Camera if let Some(own) = world.stored_namesake(entity, property) => {
            match world.get(entity, own)? {
                Value::Link(link) => stack.give(world.follow(link)),
                _ => stack.give(None::<bool>),
            }
        }
        Property::Camera if entity == world.root_2d() => match world.side() {
            Side::Server => bail!("World2D.Camera is only for client scripts"),
            Side::Client => stack.give(world.camera_2d()),
        },
        Property::Camera | Property::Screen if entity != world.world_root() => {
            bail!("only World has a {}", property.name())
        }
        Property::Camera if world.side() == Side::Server => {
            bail!("World.Camera is only for client scripts")
        }
        Property::Camera => stack.give(world.camera()),
        Property::Screen => stack.give(world.screen()),
        Property::IsMirrored => stack.give(world.is_mirrored(entity)),
        Property::TextId => stack.give(f64::from(world.text_id(entity).0)),
        Property::UserId => match world.user_id(entity) {
            Some(user) => stack.give(user),
            None => bail!("only a player has a UserId"),
        },
        _ => stack.give(world.get(entity, property)?),
    }
}

/// The sprite sheet size that the manifest's `[sheets]` gives the entity's image, or zero.
pub(crate) fn sheet_size_from_manifest(world: &World, files: &Files, entity: Entity) -> Vec2 {
    let image = world
        .component::<UIImage>(entity)
        .map(|own| &own.image)
        .or(world.component::<Sheet>(entity).map(|own| &own.image));
    let sheet = image.and_then(|image| files.sheets.get(&files.locate(image).ok()?));
    sheet.copied().unwrap_or_default()
}

/// Reads a property name argument. An unknown name is an error that suggests the nearest.
pub(crate) fn take_property(stack: &Stack, index: usize) -> Result<Property, GameError> {
    let name: std::borrow::Cow<str> = stack.take(index)?;

    match stack.property(index) {
        Some(property) => Ok(property),
        None => bail!(
            "no property {name:.64}{}",
            did_you_mean(&name, Property::ALL.iter().map(|property| property.name()))
        ),
    }
}

#[inline(always)]
fn new_index(stack: &mut Stack) -> Outcome {
    let entity = stack.take_live(1)?;

    let Some(property) = stack.property(2) else {
        return write_other_member(stack, entity);
    };
    if property.component().is_none() {
        match property.access() {
            Access::Converted => stack.game_mut().place_bones_under(entity),
            _ => return write_link(stack, entity, property),
        }
    }

    write_value(stack, entity, property, 3)
}

/// Writes what is at `index` to a stored property.
#[inline(always)]
pub(super) fn write_value(
    stack: &mut Stack,
    entity: Entity,
    property: Property,
    index: usize,
) -> Outcome {
    let context = stack.context;
    let world = || RefMut::map(context.state.game_mut(), |state| &mut state.world);

    match stack.arg(index) {
        Arg::Vector(vector) => world().set_vector(entity, property, vector, Origin::Script),
        Arg::Userdata if let Some(&udim) = stack.userdata(index) => {
            world().set_udim2(entity, property, udim, Origin::Script)
        }
        Arg::Number(number) if !matches!(property.ty(), Type::Text) => {
            world().set_number(entity, property, number as f32, Origin::Script)
        }
        _ => return write_other_value(stack, entity, property, index),
    }?;

    Ok(0)
}

#[inline(never)]
fn write_other_value(
    stack: &mut Stack,
    entity: Entity,
    property: Property,
    index: usize,
) -> Outcome {
    match take_value(stack, property, index)? {
        Some(value) => stack
            .game_mut()
            .world
            .set(entity, property, value, Origin::Script)?,
        None => stack
            .game_mut()
            .world
            .reset(entity, property, Origin::Script)?,
    }

    match property {
        Property::Map | Property::Level => super::load_maps(stack)
            .into_iter()
            .next()
            .map_or(Ok(0), Err),
        _ => Ok(0),
    }
}

#[inline(never)]
fn write_link(stack: &mut Stack, entity: Entity, property: Property) -> Outcome {
    let own = stack.game().world.stored_namesake(entity, property);

    if let Some(own) = own {
        return write_other_value(stack, entity, own, 3);
    } else if property.access() != Access::Link {
        bail!("{} is read only", property.name());
    }

    let target = stack.userdata::<Handle>(3);
    if target.is_none() && stack.arg(3) != Arg::Nil {
        return Err(property.wrong_type(&stack.type_name(3)));
    }

    let mut state = stack.game_mut();
    if property == Property::Parent {
        state
            .world
            .set_parent(entity, target.map(|parent| parent.entity))?;
        super::methods::hint_if_misplaced(stack, &state.world, entity);
    } else {
        // A player who has left still names an audience, so that the write fails closed.
        let user = target.map(|player| {
            let departed = player.tombstone.get().and_then(|tombstone| tombstone.user);
            let user = departed.or(state.world.user_id(player.entity));
            user.ok_or_else(|| property.wrong_type("an entity that is no player"))
        });
        let user = user.transpose()?;
        state.world.set_audience(entity, user)?;
    }

    drop(state);
    fire_events(stack);
    Ok(0)
}

#[cold]
fn write_other_member(stack: &mut Stack, entity: Entity) -> Outcome {
    let key = stack.key_name(2);

    if key == "attr" {
        return attributes::replace_all(stack, entity, 3);
    } else if key == "TransferData" {
        bail!("TransferData is read only");
    }
    if Signal::ALL.iter().any(|signal| signal.name() == key) {
        bail!("{key} is a signal, and cannot be assigned; use {key}:Connect(function)");
    }
    if push_method(stack) {
        bail!("{key} is a method, and cannot be assigned");
    }

    Err(no_member(stack, entity, &key))
}

#[cold]
fn no_member(stack: &mut Stack, entity: Entity, key: &str) -> GameError {
    let mut methods = Vec::new();
    let table = stack.push_kept(&stack.context.methods);
    let _ = stack.for_each_pair::<()>(table, |stack, name| {
        methods.push(stack.key_name(name));
        Ok(())
    });

    let names = (Property::ALL.iter().map(|property| property.name()))
        .chain(Signal::ALL.iter().map(|signal| signal.name()))
        .chain(["attr", "TransferData"]);
    let mut hint = did_you_mean(
        key,
        names
            .map(|name| -> &str { name })
            .chain(methods.iter().map(String::as_str)),
    );

    if stack.game().world.find_child(entity, key, false).is_some() {
        hint = format!("; for the child of that name, use :FindFirstChild(\"{key}\")");
    } else if hint.is_empty() {
        hint = "; a script's own values go in attr".to_owned();
    }

    GameError(format!("no property {key}{hint}").into())
}
