//! A label's spans and glyph offsets, into and out of a VM.

use glam::Vec2;
use marquee_world::{GameError, Property, TextSpan, Value, bail};

use super::properties::write_value;

use crate::raw::{Arg, Outcome, Stack};

/// The highest array index accepted. A higher one would allocate more memory than any text needs.
const LAST_INDEX: u32 = 1 << 20;

pub(super) fn set_text_spans(stack: &mut Stack) -> Outcome {
    set(stack, Property::TextSpans)
}

pub(super) fn set_glyph_offsets(stack: &mut Stack) -> Outcome {
    set(stack, Property::GlyphOffsets)
}

fn set(stack: &mut Stack, property: Property) -> Outcome {
    write_value(stack, stack.take_live(1)?, property, 2)
}

pub(super) fn take_vectors(
    stack: &mut Stack,
    property: Property,
    table: usize,
) -> Result<Value, GameError> {
    let offsets = take_array(stack, property, table, Vec2::ZERO, |stack, item| {
        Ok(stack.take(item).ok())
    })?;

    Ok(Value::Vectors(offsets.into()))
}

pub(super) fn take_spans(stack: &mut Stack, table: usize) -> Result<Value, GameError> {
    let spans = take_array(
        stack,
        Property::TextSpans,
        table,
        TextSpan {
            length: 0,
            color: None,
        },
        take_span,
    )?;

    Ok(Value::Spans(spans.into()))
}

pub(super) fn give_spans(stack: &mut Stack, spans: &[TextSpan]) -> Outcome {
    let array = stack.push_table();

    for (index, span) in spans.iter().enumerate() {
        stack.push(index + 1);
        let table = stack.push_table();
        stack.set_field(table, "len", f64::from(span.length));
        stack.set_field(table, "color", span.color);
        stack.set(array);
    }
    Ok(1)
}

fn take_span(stack: &mut Stack, table: usize) -> Result<Option<TextSpan>, GameError> {
    if stack.arg(table) != Arg::Table {
        return Ok(None);
    }

    let (mut length, mut color) = (None, None);
    stack.for_each_pair::<GameError>(table, |stack, key| {
        match (&*stack.key_name(key), stack.arg(key + 1)) {
            ("len", _) => length = stack.take::<u32>(key + 1).ok(),
            ("color", Arg::Vector(vector)) => color = Some(vector),
            ("color", Arg::String(hex))
                if let Some(read) = Value::color_from_hex(&String::from_utf8_lossy(hex)) =>
            {
                color = Some(read)
            }
            ("color", _) => bail!(
                "a span's color is a Color3 or \"#rrggbb\", got {}",
                stack.type_name(key + 1)
            ),
            (other, _) => bail!("a span has len and color, and no {other}"),
        }
        Ok(())
    })?;

    match length {
        Some(length) => Ok(Some(TextSpan { length, color })),
        None => bail!("a span's len is a whole number, 0 or more"),
    }
}

/// Reads an array, filling holes with `blank`. `take_item` returns None for a value of the wrong type.
fn take_array<T: Copy>(
    stack: &mut Stack,
    property: Property,
    table: usize,
    blank: T,
    take_item: impl Fn(&mut Stack, usize) -> Result<Option<T>, GameError>,
) -> Result<Vec<T>, GameError> {
    let mut items = Vec::new();

    stack.for_each_pair::<GameError>(table, |stack, key| {
        let place = stack
            .take::<u32>(key)
            .ok()
            .filter(|place| (1..=LAST_INDEX).contains(place));
        let Some((place, item)) = place.zip(take_item(stack, key + 1)?) else {
            return Err(property.wrong_type(&format!(
                "a table with a {} at {}",
                stack.type_name(key + 1),
                stack.key_name(key)
            )));
        };

        items.resize(items.len().max(place as usize), blank);
        items[place as usize - 1] = item;
        Ok(())
    })?;
    Ok(items)
}
