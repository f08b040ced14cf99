//! Property types: the values that each accepts, and the errors for other values.

use glam::Vec3;

use super::{Property, Value};
use crate::geometry::{Rect, UDim2};
use crate::spelling::{did_you_mean, one_of};
use crate::{GameError, bail};

const MAX_TEXT_BYTES: usize = 1 << 20;
const MAX_STRING_BYTES: usize = 1024;
const MAX_RICH_SPANS: usize = 4096;
const MAX_STRINGS: usize = u16::MAX as usize;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Type {
    Bool,
    Number,
    /// A number within inclusive bounds. Any other is rejected.
    Range(f32, f32),
    /// A whole number within inclusive bounds.
    Whole(f32, f32),
    Vector2,
    Vector3,
    /// A `Vector2`, or one number for both axes.
    Factor,
    /// A vector, or `"#rrggbb"`.
    Color,
    /// A `UDim2`, or a `Vector2` of offsets.
    UDim2,
    /// A `Rect`, or one number for all four sides.
    Sides,
    /// A short string, such as a name or a path.
    String,
    /// Display text. It is interned, and scripts may assign a number to it.
    Text,
    /// An array of short strings.
    Strings,
    /// An array of whole numbers, 0 or more.
    Numbers,
    /// An array of `Vector2`.
    Vectors,
    /// An array of `{len, color, …}`.
    Spans,
    /// One of these names, or its index.
    Enum(&'static [&'static str]),
    Entity,
    Player,
}

impl Type {
    /// Whether `value` looks meant for this type. Used to choose among properties that share a name.
    #[inline]
    pub(crate) fn suits(&self, value: &Value) -> bool {
        match (self, value) {
            (Self::UDim2, Value::Vector(vector)) => vector.z == 0.0,
            (Self::UDim2, Value::UDim2(_))
            | (Self::Vector2 | Self::Vector3, Value::Vector(_))
            | (Self::Number | Self::Range(..) | Self::Whole(..), Value::Number(_)) => true,
            _ => false,
        }
    }

    /// The type's name as a game's author knows it.
    pub fn name(&self) -> String {
        match self {
            Self::Bool => "boolean",
            Self::Number | Self::Range(..) | Self::Whole(..) => "number",
            Self::Vector2 => "Vector2",
            Self::Vector3 => "Vector3",
            Self::Color => "Color3",
            Self::Factor => "number or Vector2",
            Self::Numbers => "an array of whole numbers, 0 or more",
            Self::UDim2 => "UDim2",
            Self::Sides => "Rect or number",
            Self::String | Self::Text => "string",
            Self::Enum(names) => return one_of(names),
            Self::Strings => "an array of strings",
            Self::Vectors => "an array of Vector2",
            Self::Spans => "an array of {len = number, color = Color3}",
            Self::Entity => "Entity",
            Self::Player => "Player",
        }
        .to_owned()
    }
}

impl Property {
    /// The error for a value of the wrong type.
    #[cold]
    pub fn wrong_type(self, got: &str) -> GameError {
        GameError(format!("{} expects {}, got {got}", self.name(), self.ty().name()).into())
    }

    /// Validates `value`, and converts it to the canonical form that is stored and sent.
    #[inline]
    pub(crate) fn accept(self, value: Value) -> Result<Value, GameError> {
        match value {
            _ if self.stores(&value) => Ok(value),
            _ if value.is_finite() => self.convert(value),
            _ => Err(self.wrong_type("a value that is NaN or infinite")),
        }
    }

    /// The fast path of [`Self::accept`]: whether `value` is of a simple type, valid and already canonical.
    #[inline(always)]
    pub(crate) fn stores(self, value: &Value) -> bool {
        match (value, self.ty()) {
            (Value::Bool(_), Type::Bool)
            | (Value::Number(_), Type::Number | Type::Factor)
            | (Value::Vector(_), Type::Vector2 | Type::Vector3 | Type::Color | Type::Factor)
            | (Value::UDim2(_), Type::UDim2)
            | (Value::Rect(_), Type::Sides) => value.is_finite(),
            (&Value::Number(number), &Type::Whole(low, high)) => {
                (low..=high).contains(&number) && number == number as i32 as f32
            }
            (&Value::Enum(index), Type::Enum(names)) => usize::from(index) < names.len(),
            _ => false,
        }
    }

    fn convert(self, value: Value) -> Result<Value, GameError> {
        let name = self.name();

        match (*self.ty(), value) {
            (Type::Range(low, high), Value::Number(number)) => {
                if number < low && high == f32::MAX {
                    bail!("{name} takes a number of at least {low}, got {number}");
                }
                if !(low..=high).contains(&number) {
                    bail!("{name} takes a number from {low} to {high}, got {number}");
                }
                Ok(Value::Number(number))
            }
            (Type::Whole(low, high), Value::Number(number)) => {
                if !(low..=high).contains(&number) || number.fract() != 0.0 {
                    bail!("{name} takes a whole number from {low} to {high}, got {number}");
                }
                Ok(Value::Number(number))
            }
            (Type::Color, Value::String(hex)) => match Value::color_from_hex(&hex) {
                Some(color) if hex.starts_with('#') => Ok(Value::Vector(color)),
                _ => bail!("{name} takes a Color3 or \"#rrggbb\", got \"{hex:.40}\""),
            },
            (Type::UDim2, Value::Vector(vector)) if vector.z == 0.0 => {
                Ok(Value::UDim2(UDim2::from_offset(vector.truncate())))
            }
            (Type::Sides, Value::Number(all)) => Ok(Value::Rect(Rect::new(all, all, all, all))),
            (Type::String, Value::String(string)) if string.len() > MAX_STRING_BYTES => {
                bail!("{name} is limited to 1,024 bytes, got {}", string.len())
            }
            (Type::Text, Value::String(text)) if text.len() > MAX_TEXT_BYTES => {
                bail!("{name} is limited to 1 MiB, got {} bytes", text.len())
            }
            (Type::String | Type::Text, Value::String(string)) => Ok(Value::String(string)),
            (Type::Strings, Value::Strings(strings)) => {
                if strings.len() > MAX_STRINGS
                    || strings.iter().any(|string| string.len() > MAX_STRING_BYTES)
                {
                    bail!("{name} is limited to 65,535 strings of 1,024 bytes");
                }
                Ok(Value::Strings(strings))
            }
            (Type::Vectors, Value::Vectors(items)) if items.len() <= MAX_TEXT_BYTES => {
                Ok(Value::Vectors(items))
            }
            (Type::Spans, Value::Spans(items)) if items.len() <= MAX_TEXT_BYTES => {
                for span in items.iter() {
                    if let Some(size) = span.size.filter(|size| !(1.0..=512.0).contains(size)) {
                        bail!("a span's size is from 1 to 512, got {size}");
                    } else if span.strings().any(|string| string.len() > MAX_STRING_BYTES) {
                        bail!("a span's link or image is limited to 1,024 bytes");
                    }
                }
                if items
                    .iter()
                    .filter(|span| span.changes_shape() || span.link.is_some())
                    .count()
                    > MAX_RICH_SPANS
                {
                    bail!(
                        "{name} is limited to 4,096 spans that have a link, an image, a size or a font style"
                    );
                }
                Ok(Value::Spans(items))
            }
            (Type::Numbers, Value::Numbers(items)) if items.len() <= MAX_TEXT_BYTES => {
                Ok(Value::Numbers(items))
            }
            (Type::Numbers, Value::Numbers(_))
            | (Type::Vectors, Value::Vectors(_))
            | (Type::Spans, Value::Spans(_)) => {
                bail!("{name} is limited to 1,048,576 items")
            }
            (Type::Entity, Value::Link(link)) => Ok(Value::Link(link)),
            (Type::Enum(names), value) => self.choose(names, value),
            (_, value) => Err(self.wrong_type(value.type_name())),
        }
    }

    fn choose(self, names: &[&str], value: Value) -> Result<Value, GameError> {
        let (name, choices) = (self.name(), || one_of(names));

        let number = match value {
            Value::String(given) => match names.iter().position(|name| **name == *given) {
                Some(index) => index as f32,
                None => {
                    let hint = did_you_mean(&given, names.iter().copied());
                    bail!("{name} takes {}, got \"{given:.40}\"{hint}", choices());
                }
            },
            Value::Number(number) => number,
            Value::Enum(index) => f32::from(index),
            other => return Err(self.wrong_type(other.type_name())),
        };

        let last = names.len() - 1;
        if !(0.0..=last as f32).contains(&number) || number.fract() != 0.0 {
            bail!("{name} takes {} (0 to {last}), got {number}", choices());
        }

        Ok(Value::Enum(number as u8))
    }
}

impl Value {
    /// Reads `rrggbb` or `rgb`, with or without a leading `#`.
    pub fn color_from_hex(hex: &str) -> Option<Vec3> {
        let digits = hex.strip_prefix('#').unwrap_or(hex).chars();
        let digits: Vec<u32> = digits.map(|c| c.to_digit(16)).collect::<Option<_>>()?;

        let channels = match digits[..] {
            [r, g, b] => [r * 17, g * 17, b * 17],
            [r1, r0, g1, g0, b1, b0] => [r1 * 16 + r0, g1 * 16 + g0, b1 * 16 + b0],
            _ => return None,
        };

        Some(Vec3::from(channels.map(|channel| channel as f32)) / 255.0)
    }
}
