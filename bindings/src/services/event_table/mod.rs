//! `game.EventTable`: declarations and rows, between Luau values and cells.

use std::borrow::Cow;

use marquee_world::{
    Cell, Declaration, Direction, Field, FieldType, GameError, OutgoingRow, Seconds, TableId,
    UserId, World, bail, did_you_mean,
};

use crate::api::{Class, Service, declared};
use crate::entity::user_of;
use crate::raw::{Arg, Handle, Outcome, Stack};
use crate::runtime::Natives;

#[rustfmt::skip]
pub(super) const SERVICE: Service = Service {
    name: "EventTable",
    doc: "Messages between clients and the server. Call it with a name, a direction and fields to declare a table, or with a name alone to find one.",
    call: Some("(name: string, direction: string?, fields: { { string } }?, options: { Unreliable: boolean? }?) -> EventTable"),
    members: &[
        declared("ToServer", "string", "The direction of a table whose rows go from clients to the server."),
        declared("ToClients", "string",
            "The direction of a table whose rows go from the server to clients."),
        declared("U8", "string", "A field that holds a whole number from 0 to 255."),
        declared("I32", "string", "A field that holds a signed 32-bit whole number."),
        declared("F32", "string", "A field that holds a 32-bit float."),
        declared("Bool", "string", "A field that holds a boolean."),
        declared("String", "string", "A field that holds a string."),
        declared("Vec3", "string", "A field that holds a vector."),
        declared("Color", "string", "A field that holds a colour."),
        declared("Entity", "string", "A field that holds a replicated entity, or nil."),
        declared("Player", "string", "A field that holds a player, or nil."),
        declared("Data", "string", "A field that holds plain data, such as a table of numbers and strings."),
        declared("Buffer", "string", "A field that holds a buffer."),
    ],
    classes: &[Class { name: "EventTable", doc: "A declared table. Each field is also a member: an array of this tick's or frame's values.", members: &[
        declared("Push", "(self: EventTable, ...any) -> ()", "Sends a row, with a value for each field: to the server, or to every client."),
        declared("PushTo", "(self: EventTable, player: Entity | number, ...any) -> ()", "Sends a row to one player, or to one UserId. Server only."),
        declared("Received", "Signal<...any>",
            "Fires with each row's values. On the server, the sender's UserId comes first: a number, and not a player."),
        declared("count", "number", "How many rows have come on this tick or frame."),
        declared("sender", "{ number }", "The UserId that sent each of those rows; `Players.Get` gives the player. Server only."),
        declared("OnServerEvent", "Signal<(Entity, ...any)>", "Fires on the server with the player who sent a row, and then its values."),
        declared("OnClientEvent", "Signal<...any>", "Fires on a client with each row's values."),
        declared("FireServer", "(self: EventTable, ...any) -> ()", "Sends a row of a ToServer table."),
        declared("FireClient", "(self: EventTable, player: Entity | number, ...any) -> ()", "Sends a row of a ToClients table to one player."),
        declared("FireAllClients", "(self: EventTable, ...any) -> ()", "Sends a row of a ToClients table to every client."),
    ] }],
    natives: &[NATIVES],
    luau: Some(include_str!("event_table.luau")),
    ..Service::EMPTY
};

const NATIVES: Natives = &[
    (c"eventTable.constants", |stack| {
        let directions = Direction::ALL.map(|direction| format!("{direction:?}"));
        stack.give_array(
            directions
                .into_iter()
                .chain(FieldType::ALL.map(|ty| format!("{ty:?}"))),
        )
    }),
    (c"eventTable.declare", declare),
    (c"eventTable.describe", describe),
    (c"eventTable.noteSeen", |stack| {
        let (user, seen) = (
            UserId(stack.take::<f64>(1)? as u64),
            Seconds(stack.take(2)?),
        );
        stack
            .context
            .state
            .server("a row's sender")?
            .note_seen(user, seen);
        Ok(0)
    }),
    (c"eventTable.push", |stack| push(stack, None, 2)),
    (c"eventTable.pushTo", |stack| {
        let user = match (stack.arg(2), stack.userdata::<Handle>(2)) {
            (Arg::Number(id), _) if id as u64 as f64 == id => Some(UserId(id as u64)),
            (_, Some(player)) => user_of(&stack.game().world, player),
            _ => None,
        };

        match user {
            Some(user) => push(stack, Some(user), 3),
            None => bail!(
                "PushTo expects a UserId or a player first, got {}",
                stack.type_name(2)
            ),
        }
    }),
];

/// Declares a table: `(name, direction, whether it may be redeclared, field name, field type, …)`.
fn declare(stack: &mut Stack) -> Outcome {
    let name = stack.take::<Cow<str>>(1)?.into_owned();
    let Some(direction) = constant(stack, 2, Direction::ALL) else {
        bail!("the direction of {name} is EventTable.ToServer or EventTable.ToClients");
    };

    let mut fields = Vec::new();
    for index in (5..=stack.len()).step_by(2) {
        let name = stack.take::<Cow<str>>(index)?.into_owned();
        let Some(ty) = constant(stack, index + 1, FieldType::ALL) else {
            bail!(
                "the type of field {name} is one of EventTable's {:?}",
                FieldType::ALL
            );
        };
        fields.push(Field { name, ty });
    }

    let declaration = Declaration {
        name,
        direction,
        fields,
        is_unreliable: stack.take(4)?,
    };
    stack.give(usize::from(
        stack
            .game_mut()
            .tables
            .declare(declaration, stack.take(3)?)?
            .0,
    ))
}

/// `(name)` gives a table's direction, whether it is unreliable, and then each field's name and type.
fn describe(stack: &mut Stack) -> Outcome {
    let (name, state) = (stack.take::<Cow<str>>(1)?, stack.game());
    let Some(declaration) = state.tables.declaration_named(&name) else {
        let names = state
            .tables
            .declarations()
            .map(|declaration| declaration.name.as_str());
        bail!(
            "no event table {name:.64} has been declared{}",
            did_you_mean(&name, names)
        );
    };

    stack.push(format!("{:?}", declaration.direction));
    stack.push(declaration.is_unreliable);
    for field in &declaration.fields {
        stack.push(field.name.as_str());
        stack.push(format!("{:?}", field.ty));
    }
    Ok(2 + 2 * declaration.fields.len())
}

fn constant<T: std::fmt::Debug, const N: usize>(
    stack: &Stack,
    index: usize,
    all: [T; N],
) -> Option<T> {
    let name = stack.key_name(index);
    all.into_iter()
        .find(|constant| format!("{constant:?}") == name)
}

/// Queues a row to send. The table's ID is the first argument, and the row's values start at `first`.
fn push(stack: &mut Stack, recipient: Option<UserId>, first: usize) -> Outcome {
    let table = TableId(stack.take::<u32>(1)? as u16);
    let state = &mut *stack.game_mut();
    state.tables.check_can_push(table)?;

    let Declaration {
        name,
        fields,
        direction,
        ..
    } = state.tables.declaration(table);
    if recipient.is_some() && *direction == Direction::ToServer {
        bail!("{name} is ToServer, so it has Push but no PushTo");
    }

    let count = stack.len() + 1 - first;
    if count != fields.len() {
        let names: Vec<_> = fields.iter().map(|field| field.name.as_str()).collect();
        bail!(
            "{name} takes {} values ({}), got {count}",
            names.len(),
            names.join(", ")
        );
    }

    let mut cells = Vec::with_capacity(count);
    for (field, index) in fields.iter().zip(first..) {
        let cell = take_cell(stack, &state.world, field.ty, index);

        match cell.map(|cell| cell.filter(|cell| field.ty.holds(cell))) {
            Ok(Some(cell)) => cells.push(cell),
            Ok(None) => {
                let got = match stack.arg(index) {
                    Arg::Number(number) if number.abs() > 1e15 => format!("{number:e}"),
                    Arg::Number(number) => number.to_string(),
                    Arg::String(bytes) => format!("a string of {} bytes", bytes.len()),
                    _ => stack.type_name(index),
                };
                bail!(
                    "{name}.{} takes {}, got {got}",
                    field.name,
                    field.ty.expectation()
                );
            }
            Err(error) => bail!("{name}.{}: {error}", field.name),
        }
    }

    state.tables.push(OutgoingRow {
        table,
        recipient,
        cells,
    })?;
    Ok(0)
}

fn take_cell(
    stack: &mut Stack,
    world: &World,
    ty: FieldType,
    index: usize,
) -> Result<Option<Cell>, GameError> {
    let handle = stack.userdata::<Handle>(index);

    Ok(match (ty, stack.arg(index)) {
        (FieldType::Data, _) => Some(Cell::Data(stack.take_data(index, world)?)),
        (FieldType::Buffer, _) => stack.copy_buffer(index).map(Cell::Buffer),
        (FieldType::U8 | FieldType::I32, Arg::Number(n)) if f64::from(n as i32) == n => {
            Some(Cell::Whole(n as i32))
        }
        (FieldType::F32, Arg::Number(number)) => Some(Cell::Number(number as f32)),
        (FieldType::Entity, Arg::Nil) => Some(Cell::Entity(None)),
        (FieldType::Entity, _) => handle.map(|handle| Cell::Entity(world.wire_id(handle.entity))),
        (FieldType::Player, Arg::Nil) => Some(Cell::Player(None)),
        (FieldType::Player, _) => handle
            .and_then(|player| user_of(world, player))
            .map(|user| Cell::Player(Some(user))),
        (_, Arg::Bool(value)) => Some(Cell::Bool(value)),
        (_, Arg::String(bytes)) => Some(Cell::String(bytes.into())),
        (_, Arg::Vector(vector)) => Some(Cell::Vector(vector)),
        _ => None,
    })
}

/// Replaces the last tick's rows with those that have arrived, and then fires `Received`.
pub(crate) fn deliver_rows(stack: &mut Stack) {
    let context = stack.context;
    let rows = context.state.game_mut().tables.take_received();
    stack.call_entry_point("clearRows", |_| {});

    for (table, row) in &rows {
        stack.call_entry_point("addRow", |stack| {
            let world = &context.state.game().world;
            stack.push(usize::from(table.0));
            stack.push(row.sender);
            stack.push(row.seen.0);

            for cell in &row.cells {
                match cell {
                    Cell::Whole(number) => stack.push(f64::from(*number)),
                    Cell::Number(number) => stack.push(*number),
                    Cell::Bool(value) => stack.push(*value),
                    Cell::String(bytes) => stack.push_bytes(bytes),
                    Cell::Vector(vector) => stack.push(*vector),
                    Cell::Entity(id) => stack.push(id.and_then(|id| world.by_wire_id(id))),
                    Cell::Player(user) => stack.push(user.and_then(|user| world.player(user))),
                    Cell::Data(data) => stack.push_data(data),
                    Cell::Buffer(bytes) => stack.push_buffer(bytes),
                }
            }
        });
    }

    if !rows.is_empty() {
        stack.call_entry_point("announceRows", |_| {});
    }
}
