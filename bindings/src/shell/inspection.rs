//! The part of `@shell` that reads and changes the game's world. It identifies entities by number.

use std::borrow::Cow;

use glam::Vec2;
use marquee_content::GamePath;
use marquee_state::{ClientState, Inspected};
use marquee_world::{Component, Entity, GameError, Origin, Property, Type, Value, World, bail};

use crate::entity::{give_value, take_property, take_value};
use crate::raw::{Arg, Outcome, Stack};
use crate::runtime::Natives;
use crate::services::{give_profile, set_traffic};

pub(super) const NATIVES: Natives = &[
    (c"shell.Tops", |stack| {
        let tops = inspected(stack)?
            .client
            .borrow()
            .game
            .world
            .fixtures()
            .to_vec();
        give_numbers(stack, tops)
    }),
    (c"shell.Children", |stack| {
        with_entity(stack, |stack, client, entity| {
            give_numbers(stack, client.game.world.children(entity))
        })
    }),
    (c"shell.Parent", |stack| {
        with_entity(stack, |stack, client, entity| {
            stack.give(client.game.world.parent(entity).map(number_of))
        })
    }),
    (c"shell.Describe", |stack| with_entity(stack, describe)),
    (c"shell.Get", |stack| with_entity(stack, get)),
    (c"shell.Set", |stack| with_entity(stack, set)),
    (c"shell.Source", |stack| {
        with_entity(stack, |stack, client, entity| {
            stack.give(format!(
                "{:?}",
                client
                    .game
                    .world
                    .source_of(entity, take_property(stack, 2)?)
            ))
        })
    }),
    (c"shell.Geometry", |stack| with_entity(stack, geometry)),
    (c"shell.ToWindow", |stack| {
        with_entity(stack, |stack, client, entity| {
            let (ui, world) = client.ui_and_world();
            stack.give(
                ui.local_to_window(world, entity, stack.take(2)?)
                    .map(|point| point * ui.scale()),
            )
        })
    }),
    (c"shell.ToLocal", |stack| {
        with_entity(stack, |stack, client, entity| {
            let (ui, world) = client.ui_and_world();
            stack.give(ui.window_to_local(world, entity, stack.take::<Vec2>(2)? / ui.scale()))
        })
    }),
    (c"shell.NodesAt", |stack| {
        let client = inspected(stack)?.client;
        let client = &mut *client.borrow_mut();
        let (ui, world) = client.ui_and_world();
        let point = stack.take::<Vec2>(1)? / ui.scale();
        give_numbers(stack, ui.nodes_at(world, point))
    }),
    (c"shell.Costs", costs),
    (c"shell.NodesInOrder", |stack| {
        let client = inspected(stack)?.client;
        let client = &mut *client.borrow_mut();
        let (ui, world) = client.ui_and_world();
        give_numbers(stack, ui.nodes_in_order(world))
    }),
    (c"shell.Properties", properties),
    (c"shell.Styles", |stack| {
        let client = inspected(stack)?.client;
        stack.give_array(client.borrow().game.world.style_names())
    }),
    (c"shell.Profile", |stack| {
        let profile = inspected(stack)?.client.borrow().game.profile;
        give_profile(stack, profile)?;
        set_traffic(stack, stack.len(), profile.traffic);
        Ok(1)
    }),
    (c"shell.Log", |stack| {
        stack.give_array(stack.context.log.recent())
    }),
    (c"shell.Files", |stack| {
        let files = inspected(stack)?.files;
        stack.give_array(files.paths().map(GamePath::as_str))
    }),
];

pub(super) fn inspected(stack: &Stack) -> Result<Inspected, GameError> {
    match stack.context.inspected.borrow().clone() {
        Some(inspected) => Ok(inspected),
        None => bail!("there is no game to look at"),
    }
}

pub(super) fn give_numbers(
    stack: &mut Stack,
    entities: impl IntoIterator<Item = Entity>,
) -> Outcome {
    stack.give_array(entities.into_iter().map(number_of))
}

pub(super) fn number_of(entity: Entity) -> f64 {
    entity.number() as f64
}

/// Runs `work` on the entity whose number is argument 1. Returns nil to the script if the entity has
/// gone.
pub(super) fn with_entity(
    stack: &mut Stack,
    work: fn(&mut Stack, &mut ClientState, Entity) -> Outcome,
) -> Outcome {
    let client = inspected(stack)?.client;
    let client = &mut *client.borrow_mut();

    match client.game.world.by_number(stack.take::<f64>(1)? as u64) {
        Some(entity) => work(stack, client, entity),
        None => stack.give(None::<bool>),
    }
}

fn costs(stack: &mut Stack) -> Outcome {
    let (costs, table) = (inspected(stack)?.costs.borrow().clone(), stack.push_table());

    stack.set_field(table, "TickMs", costs.tick[0].0 * 1000.0);
    stack.set_field(table, "LongestTickMs", costs.tick[1].0 * 1000.0);
    stack.set_field(table, "TickRate", costs.ticks_a_second);

    stack.push("Scripts");
    let list = stack.push_table();
    for (index, cost) in costs.scripts.into_iter().enumerate() {
        stack.push(index + 1);
        let row = stack.push_table();

        stack.set_field(row, "Side", cost.side.to_string());
        stack.set_field(row, "Path", cost.path);
        stack.set_field(row, "Ms", cost.time.0 * 1000.0);
        stack.set_field(row, "Bytes", cost.bytes);
        stack.set(list);
    }
    stack.set(table);
    Ok(1)
}

fn describe(stack: &mut Stack, client: &mut ClientState, entity: Entity) -> Outcome {
    let (world, table) = (&client.game.world, stack.push_table());
    stack.set_field(table, "Name", world.name(entity));
    stack.set_field(
        table,
        "Prefab",
        world.prefab(entity).map(|prefab| prefab.name()),
    );
    stack.set_field(
        table,
        "Kind",
        world.kind(entity).map(|kind| format!("{kind:?}")),
    );
    stack.set_field(table, "IsServers", world.wire_id(entity).is_some());
    stack.set_field(
        table,
        "TakesFocus",
        world.is_focusable(entity) && !world.is_disabled(entity),
    );

    stack.push("Components");
    let components = stack.push_table();
    for component in world.components(entity).iter() {
        stack.set_field(components, component.name(), true);
    }
    stack.set(table);

    stack.push("Tags");
    stack.give_array(world.tags(entity).map(|tag| &**tag))?;
    stack.set(table);

    stack.push("Attributes");
    let attributes = stack.push_table();
    for (name, value) in world.attributes(entity) {
        stack.set_field(attributes, &**name, value);
    }
    stack.set(table);
    Ok(1)
}

/// Reads argument 2 as the name of one of an entity's properties.
fn take_own_property(
    stack: &Stack,
    client: &ClientState,
    entity: Entity,
) -> Result<Property, GameError> {
    let named = take_property(stack, 2)?;

    Ok(client
        .game
        .world
        .stored_namesake(entity, named)
        .filter(|_| named.component().is_none())
        .unwrap_or(named))
}

/// Reads a property. A link is returned as its target's name, and a property that cannot be read as nil.
fn get(stack: &mut Stack, client: &mut ClientState, entity: Entity) -> Outcome {
    let property = take_own_property(stack, client, entity)?;

    match client.read(entity, property) {
        Ok(Value::Link(link)) => stack.give(
            client
                .game
                .world
                .follow(link)
                .map(|target| client.game.world.name(target)),
        ),
        Ok(Value::Vector(glam::Vec3::ZERO)) if property == Property::SheetSize => {
            stack.give(crate::entity::sheet_size_from_manifest(
                &client.game.world,
                &inspected(stack)?.files,
                entity,
            ))
        }
        Ok(value) => give_value(stack, property, value),
        Err(_) => stack.give(None::<bool>),
    }
}

/// The entity of that name that is nearest to `from` in the tree, as a link in a file finds it.
fn nearest_named(world: &World, from: Entity, name: &str) -> Option<Entity> {
    std::iter::once(from)
        .chain(world.ancestors(from))
        .chain(world.fixtures().iter().copied())
        .find_map(|scope| {
            world
                .subtree(scope)
                .find(|&other| world.name(other) == name)
        })
}

/// Writes a property as a client script would. A link is given as its target's name.
fn set(stack: &mut Stack, client: &mut ClientState, entity: Entity) -> Outcome {
    let property = take_own_property(stack, client, entity)?;
    let world = &mut client.game.world;

    let value = if *property.ty() == Type::Entity && stack.arg(3) != Arg::Nil {
        let name = stack.take::<Cow<str>>(3)?;

        match nearest_named(world, entity, &name) {
            Some(target) => Some(Value::Link(world.link_to(target))),
            None => bail!("nothing is named {name:.64}"),
        }
    } else {
        take_value(stack, property, 3)?
    };

    match value {
        Some(value) => world.set(entity, property, value, Origin::Script)?,
        None => world.reset(entity, property, Origin::Script)?,
    }
    Ok(0)
}

fn geometry(stack: &mut Stack, client: &mut ClientState, entity: Entity) -> Outcome {
    let (ui, world) = client.ui_and_world();
    let Some(geometry) = ui.geometry(world, entity) else {
        return stack.give(None::<bool>);
    };

    let table = stack.push_table();
    stack.set_field(table, "Position", geometry.rect.min);
    stack.set_field(table, "Size", geometry.rect.size());
    stack.set_field(table, "Content", geometry.content);
    stack.set_field(table, "IsArranged", geometry.is_arranged);
    stack.set_field(table, "Clips", geometry.clips);
    Ok(1)
}

/// The component that the tools list a property under. Most that are not stored are not listed.
fn listed_under(property: Property) -> Option<Component> {
    match property {
        Property::WorldPosition => Some(Component::Transform2D),
        Property::ParticleCount => Some(Component::Emitter),
        _ => property.component(),
    }
}

/// Lists the properties that the tools show. Of two with one name, the UI's comes first.
fn properties(stack: &mut Stack) -> Outcome {
    let named = Property::ALL
        .iter()
        .filter(|&&property| Property::named(property.name()).is_some());
    let array = stack.push_table();

    for (index, (property, component)) in named
        .filter_map(|property| Some((property, listed_under(*property)?)))
        .enumerate()
    {
        stack.push(index + 1);
        let table = stack.push_table();
        let ty = format!("{:?}", property.ty());

        stack.set_field(table, "Name", property.name());
        stack.set_field(table, "Component", component.name());
        stack.set_field(table, "Doc", property.doc());
        stack.set_field(table, "IsReadOnly", property.is_read_only());
        stack.set_field(
            table,
            "Kind",
            component.kind().map(|kind| format!("{kind:?}")),
        );
        stack.set_field(
            table,
            "Asset",
            property.asset().map(|asset| format!("{asset:?}")),
        );
        stack.set_field(table, "Type", ty.split('(').next());

        if let Type::Enum(choices) = property.ty() {
            stack.push("Choices");
            stack.give_array(choices.iter().copied())?;
            stack.set(table);
        }
        stack.set(array);
    }
    Ok(1)
}
