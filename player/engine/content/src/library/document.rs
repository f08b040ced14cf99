//! A RON file, parsed one nesting level at a time so that each value keeps its line number.

use std::cell::RefCell;
use std::fmt;

use glam::Vec3;
use marquee_world::{Property, Rect, Scalar, Type, UDim2, Value};
use serde::de::{Deserialize, Deserializer, MapAccess, SeqAccess, Visitor};

use crate::{GamePath, Problem};

/// ron recurses about four times per scene level. This leaves room for the scene depth limit to trip first.
const RECURSION_LIMIT: usize = 4 * (super::nodes::MAX_DEPTH + 16);

pub(super) struct Document<'a> {
    pub path: &'a GamePath,
    source: &'a str,
    line_starts: Vec<usize>,
    problems: RefCell<Vec<Problem>>,
}

/// The unparsed source text of one value.
#[derive(Clone, Copy)]
pub(super) struct Item<'a>(&'a str);

/// An item parsed one level deep. Nested values stay unparsed.
pub(super) enum Shape<'a> {
    Bool(bool),
    Number(f64),
    String(String),
    List(Vec<Item<'a>>),
    /// The fields of a struct or map. `()` is an empty struct.
    Fields(Vec<(String, Item<'a>)>),
    /// Anything else, such as an unquoted name.
    Other,
}

impl<'a> Document<'a> {
    /// Returns the document and its top-level item, which is `None` after a syntax error.
    pub(super) fn parse(path: &'a GamePath, source: &'a str) -> (Self, Option<Item<'a>>) {
        let document = Self {
            path,
            source,
            line_starts: source.match_indices('\n').map(|(at, _)| at + 1).collect(),
            problems: RefCell::default(),
        };

        let item = options().from_str::<Item>(source).map_err(|error| {
            let cause = match error.code {
                ron::Error::ExceededRecursionLimit => super::nodes::TOO_DEEP.to_owned(),
                ron::Error::TrailingCharacters => {
                    "the file goes on after its first value; put several nodes in [ ], with commas"
                        .to_owned()
                }
                ron::Error::ExpectedComma => {
                    "a comma is missing here, or a closing quote or bracket before here".to_owned()
                }
                code => code.to_string(),
            };
            document.report_at(error.span.end.line, cause);
        });
        (document, item.ok())
    }

    pub(super) fn line(&self, item: Item) -> usize {
        let offset = item
            .0
            .as_ptr()
            .addr()
            .saturating_sub(self.source.as_ptr().addr());
        self.line_starts.partition_point(|&start| start <= offset) + 1
    }

    pub(super) fn report(&self, item: Item, cause: impl ToString) {
        self.report_at(self.line(item), cause);
    }

    pub(super) fn report_at(&self, line: usize, cause: impl ToString) {
        self.problems
            .borrow_mut()
            .push(Problem::new(self.path, line, cause));
    }

    pub(super) fn into_problems(self) -> Vec<Problem> {
        self.problems.into_inner()
    }

    /// The fields of a struct or map. `what` describes the expected value, for the error message.
    pub(super) fn fields(&self, item: Item<'a>, what: &str) -> Vec<(String, Item<'a>)> {
        let Shape::Fields(fields) = item.shape() else {
            self.report(item, format!("expected {what}, got {item}"));
            return Vec::new();
        };

        let mut seen = std::collections::HashSet::new();
        for (name, value) in fields.iter().filter(|(name, _)| !seen.insert(name)) {
            self.report(*value, format!("{name:.64} is given twice"));
        }
        fields
    }

    pub(super) fn string(&self, item: Item, field: &str) -> Option<String> {
        match item.shape() {
            Shape::String(text) => return Some(text),
            _ => self.report(
                item,
                format!("{field} expects a string in quotes, got {item}"),
            ),
        }
        None
    }

    pub(super) fn list(&self, item: Item<'a>, field: &str) -> Vec<Item<'a>> {
        match item.shape() {
            Shape::List(items) => return items,
            _ => self.report(item, format!("{field} expects a list in [ ], got {item}")),
        }
        Vec::new()
    }

    /// Converts an item to the value that a script would write to `property`. The world validates it
    /// further.
    pub(super) fn value(&self, item: Item<'a>, property: Property) -> Option<Value> {
        let value = match (item.shape(), property.ty()) {
            (Shape::Bool(value), _) => Some(Value::Bool(value)),
            (Shape::Number(number), Type::Text) => Some(Value::String(number.to_string().into())),
            (Shape::Number(number), _) => Some(Value::Number(number as f32)),
            (Shape::String(text), _) => Some(Value::String(text.into())),
            (Shape::List(items), Type::Strings) => {
                let strings = items
                    .into_iter()
                    .filter_map(|item| self.string(item, property.name()));
                Some(Value::Strings(strings.map(Into::into).collect()))
            }
            (Shape::List(items), Type::Numbers) => {
                let whole = |item: Item| match item.shape() {
                    Shape::Number(number) if number == f64::from(number as u32) => {
                        Some(number as u32)
                    }
                    _ => None,
                };
                items
                    .into_iter()
                    .map(whole)
                    .collect::<Option<_>>()
                    .map(Value::Numbers)
            }
            (Shape::List(items), Type::Vectors) => {
                let point = |item: Item| match item.shape() {
                    Shape::List(parts) => vector(&numbers(&parts)).map(|point| point.truncate()),
                    _ => None,
                };
                items
                    .into_iter()
                    .map(point)
                    .collect::<Option<_>>()
                    .map(Value::Vectors)
            }
            (Shape::List(items), ty) => match (&*numbers(&items), ty) {
                (&[left, top, right, bottom], Type::Sides) => {
                    Some(Value::Rect(Rect::new(left, top, right, bottom)))
                }
                (&[a, b, c, d], Type::UDim2) => Some(Value::UDim2(UDim2::new(a, b, c, d))),
                (&[_, _], Type::Color) => None,
                (&[red, green, blue], Type::Color) if red.max(green).max(blue) > 1.0 => None,
                (numbers, _) => vector(numbers).map(Value::Vector),
            },
            (Shape::Fields(_) | Shape::Other, _) => None,
        };

        if value.is_none() {
            let hint = match property.ty() {
                Type::Enum(_) => "; put the name in quotes",
                Type::Color => "; write \"#rrggbb\", or three numbers from 0 to 1",
                Type::UDim2 => "; write (x scale, x offset, y scale, y offset)",
                _ => "",
            };
            self.report(
                item,
                format!("{}{hint}", property.wrong_type(&item.to_string())),
            );
        }
        value
    }

    pub(super) fn scalar(&self, item: Item, name: &str) -> Option<Scalar> {
        let scalar = match item.shape() {
            Shape::Bool(value) => Some(Scalar::Bool(value)),
            Shape::Number(number) => Some(Scalar::Number(number)),
            Shape::String(text) => Some(Scalar::String(text.as_bytes().into())),
            Shape::List(items) => vector(&numbers(&items)).map(Scalar::Vector),
            Shape::Fields(_) | Shape::Other => None,
        };

        if scalar.is_none() {
            self.report(
                item,
                format!(
                    "attribute {name:.64} takes a number, boolean, string or vector, got {item}"
                ),
            );
        }
        scalar
    }
}

impl<'a> Item<'a> {
    /// The optional name before a struct's brackets, which RON ignores.
    pub(super) fn label(self) -> Option<&'a str> {
        let (label, _) = self.0.split_once('(')?;

        Some(label.trim()).filter(|label| label.starts_with(char::is_alphabetic))
    }

    pub(super) fn shape(self) -> Shape<'a> {
        match options().from_str(self.0) {
            Ok(Shape::Fields(fields)) if fields.is_empty() && !self.0.contains(['(', '{']) => {
                Shape::Other
            }
            Ok(Shape::List(items)) if items.is_empty() && self.0.starts_with('(') => {
                Shape::Fields(Vec::new())
            }
            shape => shape.unwrap_or(Shape::Other),
        }
    }
}

impl fmt::Display for Item<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "{:.40}",
            self.0.lines().next().unwrap_or_default().trim_end()
        )
    }
}

/// Whether `source` holds only whitespace and comments.
pub(super) fn is_blank(source: &str) -> bool {
    ron::Deserializer::from_str(&format!("{source}\n"))
        .is_ok_and(|rest| rest.remainder().is_empty())
}

fn options() -> ron::Options {
    ron::Options::default().with_recursion_limit(RECURSION_LIMIT)
}

/// The items as numbers, or an empty list if any item is not a number.
fn numbers(items: &[Item]) -> Vec<f32> {
    let number = |item: &Item| {
        if let Shape::Number(number) = item.shape() {
            Some(number as f32)
        } else {
            None
        }
    };
    items
        .iter()
        .map(number)
        .collect::<Option<_>>()
        .unwrap_or_default()
}

fn vector(numbers: &[f32]) -> Option<Vec3> {
    match *numbers {
        [x, y] => Some(Vec3::new(x, y, 0.0)),
        [x, y, z] => Some(Vec3::new(x, y, z)),
        _ => None,
    }
}

/// ron's `RawValue` reparses its text under the default recursion limit, which deep scenes exceed. So
/// `Item` requests the raw text itself, using that type's private name.
impl<'a> Deserialize<'a> for Item<'a> {
    fn deserialize<D: Deserializer<'a>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_newtype_struct("$ron::private::RawValue", ItemVisitor)
    }
}

struct ItemVisitor;

impl<'a> Visitor<'a> for ItemVisitor {
    type Value = Item<'a>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a value")
    }

    /// Strips leading whitespace and comments.
    fn visit_borrowed_str<E>(self, text: &'a str) -> Result<Item<'a>, E> {
        Ok(Item(
            ron::Deserializer::from_str(text).map_or(text, |rest| rest.remainder()),
        ))
    }
}

impl<'a> Deserialize<'a> for Shape<'a> {
    fn deserialize<D: Deserializer<'a>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(ShapeVisitor)
    }
}

struct ShapeVisitor;

impl<'a> Visitor<'a> for ShapeVisitor {
    type Value = Shape<'a>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a value")
    }

    fn visit_bool<E>(self, value: bool) -> Result<Shape<'a>, E> {
        Ok(Shape::Bool(value))
    }

    fn visit_i64<E>(self, number: i64) -> Result<Shape<'a>, E> {
        Ok(Shape::Number(number as f64))
    }

    fn visit_u64<E>(self, number: u64) -> Result<Shape<'a>, E> {
        Ok(Shape::Number(number as f64))
    }

    fn visit_f64<E>(self, number: f64) -> Result<Shape<'a>, E> {
        Ok(Shape::Number(number))
    }

    fn visit_str<E>(self, text: &str) -> Result<Shape<'a>, E> {
        Ok(Shape::String(text.replace("\r\n", "\n")))
    }

    fn visit_unit<E>(self) -> Result<Shape<'a>, E> {
        Ok(Shape::Fields(Vec::new()))
    }

    fn visit_seq<A: SeqAccess<'a>>(self, mut items: A) -> Result<Shape<'a>, A::Error> {
        let items = std::iter::from_fn(|| items.next_element().transpose());
        items.collect::<Result<_, _>>().map(Shape::List)
    }

    fn visit_map<A: MapAccess<'a>>(self, mut map: A) -> Result<Shape<'a>, A::Error> {
        let mut fields = Vec::new();
        while let Some((name, value)) = map.next_entry()? {
            let Shape::String(name) = name else {
                return Err(serde::de::Error::custom("a name is not a string"));
            };
            fields.push((name, value));
        }
        Ok(Shape::Fields(fields))
    }
}
