//! A property's value, into and out of a VM.

use std::sync::Arc;

use marquee_world::{GameError, Property, Rect, Type, UDim2, UserId, Value};

use crate::arguments::Push;
use crate::raw::{Arg, Handle, Outcome, Stack};

/// Reads the argument at `index` as a value for `property`, or None for nil. The world validates it
/// further.
#[inline]
pub(crate) fn take_value(
    stack: &mut Stack,
    property: Property,
    index: usize,
) -> Result<Option<Value>, GameError> {
    Ok(Some(match stack.arg(index) {
        Arg::Nil => return Ok(None),
        Arg::Vector(vector) => Value::Vector(vector),
        Arg::Bool(value) => Value::Bool(value),
        Arg::Number(number) if *property.ty() != Type::Text => Value::Number(number as f32),
        Arg::Number(number) if number.is_finite() => {
            Value::String(stack.number_to_string(number).into())
        }
        Arg::Number(_) => return Err(property.wrong_type("a number that is NaN or infinite")),
        Arg::String(bytes)
            if let Type::Enum(names) = property.ty()
                && let Some(index) = names.iter().position(|name| name.as_bytes() == bytes) =>
        {
            Value::Enum(index as u8)
        }
        Arg::String(bytes) => Value::String(String::from_utf8_lossy(bytes).into()),
        _ => match stack.userdata::<UDim2>(index) {
            Some(&udim) => Value::UDim2(udim),
            None => take_compound_value(stack, property, index)?,
        },
    }))
}

fn take_compound_value(
    stack: &mut Stack,
    property: Property,
    index: usize,
) -> Result<Value, GameError> {
    if let Some(&rect) = stack.userdata::<Rect>(index) {
        return Ok(Value::Rect(rect));
    }

    match property.ty() {
        Type::Entity if stack.userdata::<Handle>(index).is_some() => {
            let target = stack.take_live(index)?;
            Ok(Value::Link(stack.game().world.link_to(target)))
        }
        Type::Strings if stack.arg(index) == Arg::Table => {
            let strings = take_strings(stack, index).map_err(|got| property.wrong_type(&got))?;
            Ok(Value::Strings(strings.into_iter().map(Arc::from).collect()))
        }
        Type::Vectors if stack.arg(index) == Arg::Table => {
            super::text_effects::take_vectors(stack, property, index)
        }
        Type::Numbers if stack.arg(index) == Arg::Table => {
            super::text_effects::take_numbers(stack, property, index)
        }
        Type::Spans if stack.arg(index) == Arg::Table => {
            super::text_effects::take_spans(stack, index)
        }
        _ => Err(property.wrong_type(&stack.type_name(index))),
    }
}

/// Reads an array of strings. The error describes what was there instead.
pub(crate) fn take_strings(stack: &mut Stack, table: usize) -> Result<Vec<String>, String> {
    if stack.arg(table) != Arg::Table {
        return Err(stack.type_name(table));
    }

    let mut items = Vec::new();
    stack.for_each_pair(table, |stack, key| {
        match (stack.arg(key), stack.arg(key + 1)) {
            (Arg::Number(place), Arg::String(bytes)) => {
                items.push((place, String::from_utf8_lossy(bytes).into_owned()));
                Ok(())
            }
            _ => Err(format!(
                "a table with a {} at {}",
                stack.type_name(key + 1),
                stack.key_name(key)
            )),
        }
    })?;

    items.sort_by(|a, b| a.0.total_cmp(&b.0));
    match items
        .iter()
        .zip(1..)
        .find(|&(&(place, _), expected)| place != f64::from(expected))
    {
        Some((_, hole)) => Err(format!("a table with nothing at [{hole}]")),
        None => Ok(items.into_iter().map(|(_, item)| item).collect()),
    }
}

/// Returns a property's value to the script. A link becomes nil, since following it needs a world.
#[inline]
pub(crate) fn give_value(stack: &mut Stack, property: Property, value: Value) -> Outcome {
    match (value, property.ty()) {
        (Value::Enum(index), Type::Enum(names)) => {
            stack.give(names.get(usize::from(index)).copied())
        }
        (Value::Strings(strings), _) => stack.give_array(strings.iter().map(|string| &**string)),
        (Value::Vectors(vectors), _) => stack.give_array(vectors.iter().copied()),
        (Value::Numbers(numbers), _) => {
            stack.give_array(numbers.iter().map(|&number| f64::from(number)))
        }
        (Value::Spans(spans), _) => super::text_effects::give_spans(stack, &spans),
        (value, _) => stack.give(value),
    }
}

impl Push for UserId {
    fn push(self, stack: &Stack) {
        stack.push_number(self.0 as f64);
    }
}

/// Pushes arrays and links as nil. [`give_value`] handles arrays, and a link needs a world to follow.
impl Push for Value {
    #[inline]
    fn push(self, stack: &Stack) {
        match self {
            Self::Bool(value) => stack.push(value),
            Self::Number(number) => stack.push(number),
            Self::Vector(vector) => stack.push(vector),
            Self::UDim2(udim) => stack.push(udim),
            Self::Rect(rect) => stack.push(rect),
            Self::String(text) => stack.push(&*text),
            Self::Enum(index) => stack.push(usize::from(index)),
            Self::Nil
            | Self::Strings(_)
            | Self::Vectors(_)
            | Self::Spans(_)
            | Self::Numbers(_)
            | Self::Link(_) => stack.push_nil(),
        }
    }
}
