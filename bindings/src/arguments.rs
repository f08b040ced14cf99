//! Taking typed arguments from scripts, and giving results back.

use std::borrow::Cow;

use glam::{Vec2, Vec3};
use marquee_world::{Entity, GameError, Rect, UDim, UDim2, bail};

use crate::raw::{Arg, Handle, Outcome, Stack, Userdata};

pub(crate) trait FromArg<'a>: Sized {
    /// The type's name in error messages.
    const NAME: &'static str;

    fn from_arg(stack: &'a Stack, index: usize) -> Option<Self>;
}

pub(crate) trait Push {
    fn push(self, stack: &Stack);
}

impl Stack<'_> {
    #[inline]
    pub(crate) fn take<'a, T: FromArg<'a>>(&'a self, index: usize) -> Result<T, GameError> {
        T::from_arg(self, index).ok_or_else(|| self.wrong_argument(index, T::NAME))
    }

    #[inline(always)]
    pub(crate) fn take_optional<'a, T: FromArg<'a>>(
        &'a self,
        index: usize,
    ) -> Result<Option<T>, GameError> {
        match T::from_arg(self, index) {
            None if self.arg(index) != Arg::Nil => Err(self.wrong_argument(index, T::NAME)),
            value => Ok(value),
        }
    }

    /// Reads an entity argument. A destroyed entity is an error.
    #[inline]
    pub(crate) fn take_live(&self, index: usize) -> Result<Entity, GameError> {
        let handle = self.take::<&Handle>(index)?;

        match handle.tombstone.get() {
            None => Ok(handle.entity),
            Some(tombstone) => bail!(
                "{} was destroyed; check IsAlive() before using it",
                tombstone.name
            ),
        }
    }

    pub(crate) fn take_optional_live(&self, index: usize) -> Result<Option<Entity>, GameError> {
        (self.arg(index) != Arg::Nil)
            .then(|| self.take_live(index))
            .transpose()
    }

    /// The error for an argument of the wrong type. It relies on functions being named `Owner.Name`, or
    /// `Owner:Name` for a method.
    #[cold]
    pub(crate) fn wrong_argument(&self, index: usize, expected: &str) -> GameError {
        let name = self.function_name();
        let got = match self.arg(index) {
            Arg::Number(number) if expected.contains("number") => format!("{number:?}"),
            _ => self.type_name(index),
        };

        let message = match name.split_once(':') {
            Some((_, method)) if index == 1 => {
                format!("{method} is a method: call it with a colon, as :{method}()")
            }
            Some((_, method)) => format!(
                "{method} expects {expected} for argument {}, got {got}",
                index - 1
            ),
            None => format!("{name} expects {expected} for argument {index}, got {got}"),
        };
        GameError(message.into())
    }

    /// The value at `index` as a key's name, for lookups and error messages.
    pub(crate) fn key_name(&self, index: usize) -> String {
        match self.arg(index) {
            Arg::String(bytes) => format!("{:.64}", String::from_utf8_lossy(bytes)),
            Arg::Number(number) => format!("[{number}]"),
            _ => format!("[{}]", self.type_name(index)),
        }
    }

    #[inline]
    pub(crate) fn push(&self, value: impl Push) {
        value.push(self);
    }

    /// Returns one value to the script.
    #[inline]
    pub(crate) fn give(&self, value: impl Push) -> Outcome {
        value.push(self);
        Ok(1)
    }

    pub(crate) fn give_array<T: Push>(&mut self, items: impl IntoIterator<Item = T>) -> Outcome {
        let table = self.push_table();

        for (index, item) in items.into_iter().enumerate() {
            self.set_field(table, index + 1, item);
        }
        Ok(1)
    }

    pub(crate) fn set_field(&mut self, table: usize, key: impl Push, value: impl Push) {
        self.push(key);
        self.push(value);
        self.set(table);
    }
}

macro_rules! from_arg {
    ($($ty:ty, $name:literal, $pattern:pat $(if $guard:expr)? => $value:expr;)*) => {$(
        impl<'a> FromArg<'a> for $ty {
            const NAME: &'static str = $name;

            #[inline]
            fn from_arg(stack: &'a Stack, index: usize) -> Option<Self> {
                match stack.arg(index) {
                    $pattern $(if $guard)? => Some($value),
                    _ => None,
                }
            }
        }
    )*};
}

from_arg! {
    bool, "a boolean", Arg::Bool(value) => value;
    f64, "a number", Arg::Number(number) => number;
    f32, "a number", Arg::Number(number) => number as f32;
    u32, "a whole number, 0 or more", Arg::Number(n) if f64::from(n as u32) == n => n as u32;
    Vec2, "a Vector2", Arg::Vector(vector) => vector.truncate();
    Vec3, "a Vector3", Arg::Vector(vector) => vector;
    Cow<'a, str>, "a string", Arg::String(bytes) => String::from_utf8_lossy(bytes);
}

impl<'a, T: Userdata> FromArg<'a> for &'a T {
    const NAME: &'static str = T::NAME;

    #[inline]
    fn from_arg(stack: &'a Stack, index: usize) -> Option<Self> {
        stack.userdata(index)
    }
}

macro_rules! push {
    ($($ty:ty: |$stack:ident, $value:ident| $push:expr;)*) => {$(
        impl Push for $ty {
            #[inline]
            fn push(self, $stack: &Stack) {
                let $value = self;
                $push
            }
        }
    )*};
}

push! {
    bool: |stack, value| stack.push_bool(value);
    f64: |stack, value| stack.push_number(value);
    f32: |stack, value| stack.push_number(as_written(value));
    usize: |stack, value| stack.push_number(value as f64);
    Vec2: |stack, value| stack.push_vector(value.extend(0.0));
    Vec3: |stack, value| stack.push_vector(value);
    &[u8]: |stack, value| stack.push_bytes(value);
    &str: |stack, value| stack.push_bytes(value.as_bytes());
    String: |stack, value| stack.push_bytes(value.as_bytes());
    UDim: |stack, value| stack.push_userdata(value);
    UDim2: |stack, value| stack.push_userdata(value);
    Rect: |stack, value| stack.push_userdata(value);
}

impl<T: Push> Push for Option<T> {
    #[inline]
    fn push(self, stack: &Stack) {
        match self {
            Some(value) => value.push(stack),
            None => stack.push_nil(),
        }
    }
}

/// The short decimal that a 32-bit float stands for, so that a script that writes 0.4 reads 0.4.
#[inline]
fn as_written(number: f32) -> f64 {
    let exact = f64::from(number);
    if number == number as i32 as f32 {
        return exact;
    }

    let decimals = [1e3, 1e6]
        .into_iter()
        .map(|scale| (exact * scale).round() / scale);
    decimals
        .into_iter()
        .find(|&decimal| decimal as f32 == number)
        .unwrap_or(exact)
}
