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

pub(super) fn take_numbers(
    stack: &mut Stack,
    property: Property,
    table: usize,
) -> Result<Value, GameError> {
    let numbers = take_array(stack, property, table, None, |stack, item| {
        Ok(stack.take(item).ok().map(Some))
    })?;

    Ok(Value::Numbers(numbers.into_iter().flatten().collect()))
}

pub(super) fn take_spans(stack: &mut Stack, table: usize) -> Result<Value, GameError> {
    let spans = take_array(
        stack,
        Property::TextSpans,
        table,
        TextSpan::default(),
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
        stack.set_field(table, "bold", span.bold);
        stack.set_field(table, "italic", span.italic);
        stack.set_field(table, "underline", span.underline);
        stack.set_field(table, "size", span.size);
        stack.set_field(table, "link", span.link.as_deref());
        stack.set_field(table, "image", span.image.as_deref());
        stack.set(array);
    }
    Ok(1)
}

fn take_span(stack: &mut Stack, table: usize) -> Result<Option<TextSpan>, GameError> {
    if stack.arg(table) != Arg::Table {
        return Ok(None);
    }

    let (mut length, mut span) = (None, TextSpan::default());
    let text = |bytes: &[u8]| Some(String::from_utf8_lossy(bytes).into());
    stack.for_each_pair::<GameError>(table, |stack, key| {
        match (&*stack.key_name(key), stack.arg(key + 1)) {
            ("len", _) => length = stack.take::<u32>(key + 1).ok(),
            ("color", Arg::Vector(vector)) => span.color = Some(vector),
            ("color", Arg::String(hex))
                if let Some(read) = Value::color_from_hex(&String::from_utf8_lossy(hex)) =>
            {
                span.color = Some(read)
            }
            ("color", _) => bail!(
                "a span's color is a Color3 or \"#rrggbb\", got {}",
                stack.type_name(key + 1)
            ),
            ("bold", Arg::Bool(is_on)) => span.bold = Some(is_on),
            ("italic", Arg::Bool(is_on)) => span.italic = Some(is_on),
            ("underline", Arg::Bool(is_on)) => span.underline = Some(is_on),
            ("size", Arg::Number(size)) => span.size = Some(size as f32),
            ("link", Arg::String(link)) => span.link = text(link),
            ("image", Arg::String(image)) => span.image = text(image),
            (field, _) => {
                let expected = match field {
                    "bold" | "italic" | "underline" => "true or false",
                    "size" => "a number",
                    "link" | "image" => "a string",
                    _ => bail!("a span has len, color, bold, italic, underline, size, link and image, and no {field}"),
                };
                bail!("a span's {field} is {expected}, got {}", stack.type_name(key + 1))
            }
        }
        Ok(())
    })?;

    match length {
        Some(length) => Ok(Some(TextSpan { length, ..span })),
        None => bail!("a span's len is a whole number, 0 or more"),
    }
}

/// Reads an array, filling holes with `blank`. `take_item` returns None for a value of the wrong type.
fn take_array<T: Clone>(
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

        items.resize(items.len().max(place as usize), blank.clone());
        items[place as usize - 1] = item;
        Ok(())
    })?;
    Ok(items)
}
