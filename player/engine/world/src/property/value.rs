//! The dynamically typed value that property reads and writes use.

use std::sync::Arc;

use glam::{Vec2, Vec3};
use serde::{Deserialize, Serialize};

use crate::Link;
use crate::geometry::{Factor, Rect, UDim2};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Value {
    Bool(bool),
    Number(f32),
    Vector(Vec3),
    UDim2(UDim2),
    Rect(Rect),
    String(Arc<str>),
    /// An index into the property's list of names.
    Enum(u8),
    Strings(Arc<[Arc<str>]>),
    Link(Link),
    Vectors(Arc<[Vec2]>),
    Spans(Arc<[TextSpan]>),
    Numbers(Arc<[u32]>),
    /// The value of an optional property that is unset.
    Nil,
}

/// A run of a label's code points. What it leaves unset is as the label has it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct TextSpan {
    pub length: u32,
    pub color: Option<Vec3>,
    pub bold: Option<bool>,
    pub italic: Option<bool>,
    pub underline: Option<bool>,
    pub size: Option<f32>,
    pub link: Option<Arc<str>>,
    pub image: Option<Arc<str>>,
}

impl TextSpan {
    pub fn changes_shape(&self) -> bool {
        self.bold.or(self.italic).is_some() || self.size.is_some() || self.image.is_some()
    }

    pub(crate) fn strings(&self) -> impl Iterator<Item = &Arc<str>> {
        self.link.iter().chain(&self.image)
    }
}

impl Value {
    pub(crate) fn type_name(&self) -> &'static str {
        match self {
            Self::Bool(_) => "boolean",
            Self::Number(_) | Self::Enum(_) => "number",
            Self::Vector(_) => "vector",
            Self::UDim2(_) => "UDim2",
            Self::Rect(_) => "Rect",
            Self::String(_) => "string",
            Self::Strings(_) | Self::Vectors(_) | Self::Spans(_) | Self::Numbers(_) => "table",
            Self::Link(_) => "Entity",
            Self::Nil => "nil",
        }
    }

    #[inline(always)]
    pub(crate) fn is_finite(&self) -> bool {
        match self {
            Self::Number(number) => number.is_finite(),
            Self::Vector(vector) => vector.is_finite(),
            Self::UDim2(udim) => udim.scale.is_finite() && udim.offset.is_finite(),
            Self::Rect(rect) => rect.min.is_finite() && rect.max.is_finite(),
            Self::Vectors(vectors) => vectors.iter().all(|vector| vector.is_finite()),
            Self::Spans(spans) => spans
                .iter()
                .filter_map(|span| span.color)
                .all(Vec3::is_finite),
            _ => true,
        }
    }
}

/// A type that a component's field can have.
pub(crate) trait Stored: Sized + PartialEq {
    fn to_value(&self) -> Value;

    /// Converts from a `Value`. `None` if the variant is wrong, which validation by [`super::Type`]
    /// rules out.
    fn from_value(value: &Value) -> Option<Self>;
}

impl<T: Stored> Stored for Option<T> {
    fn to_value(&self) -> Value {
        self.as_ref().map_or(Value::Nil, T::to_value)
    }

    #[inline(always)]
    fn from_value(value: &Value) -> Option<Self> {
        Some(T::from_value(value))
    }
}

impl Stored for Factor {
    fn to_value(&self) -> Value {
        match *self {
            Self::Uniform(number) => Value::Number(number),
            Self::Axes(axes) => Value::Vector(axes.extend(0.0)),
        }
    }

    #[inline(always)]
    fn from_value(value: &Value) -> Option<Self> {
        match *value {
            Value::Number(number) => Some(Self::Uniform(number)),
            Value::Vector(axes) => Some(Self::Axes(axes.truncate())),
            _ => None,
        }
    }
}

macro_rules! stored {
    ($($ty:ty: $variant:ident, |$field:ident| $to:expr, |$inner:ident| $from:expr;)*) => {$(
        impl Stored for $ty {
            #[inline]
            fn to_value(&self) -> Value {
                let $field = self;
                Value::$variant($to)
            }

            #[inline(always)]
            fn from_value(value: &Value) -> Option<Self> {
                match value {
                    Value::$variant($inner) => Some($from),
                    _ => None,
                }
            }
        }
    )*};
}

stored! {
    bool: Bool, |field| *field, |value| *value;
    f32: Number, |field| *field, |value| *value;
    i16: Number, |field| f32::from(*field), |value| *value as i16;
    u16: Number, |field| f32::from(*field), |value| *value as u16;
    u32: Number, |field| *field as f32, |value| *value as u32;
    Vec2: Vector, |field| field.extend(0.0), |value| value.truncate();
    Vec3: Vector, |field| *field, |value| *value;
    UDim2: UDim2, |field| *field, |value| *value;
    Rect: Rect, |field| *field, |value| *value;
    Arc<str>: String, |field| field.clone(), |value| value.clone();
    Arc<[Arc<str>]>: Strings, |field| field.clone(), |value| value.clone();
    Arc<[Vec2]>: Vectors, |field| field.clone(), |value| value.clone();
    Arc<[TextSpan]>: Spans, |field| field.clone(), |value| value.clone();
    Arc<[u32]>: Numbers, |field| field.clone(), |value| value.clone();
    i32: Number, |field| *field as f32, |value| *value as i32;
    Link: Link, |field| *field, |value| *value;
    [u8; 3]: Vector,
        |field| Vec3::from(field.map(f32::from)) / 255.0,
        |value| value.to_array().map(|channel| (channel * 255.0).round() as u8);
}
