//! `UDim`, `UDim2` and `Rect`, and the constructors of vectors and colours.

use std::borrow::Cow;

use glam::{Vec2, Vec3};
use marquee_world::{GameError, Rect, UDim, UDim2, Value, bail, did_you_mean};

use crate::arguments::Push;
use crate::raw::{Arg, Outcome, Stack, Userdata};
use crate::runtime::{Natives, register_type};

pub(crate) const NATIVES: Natives = &[
    (c"Vector2.new", |stack| {
        stack.give(Vec2::from(numbers(stack)?))
    }),
    (c"Vector3.new", |stack| {
        stack.give(Vec3::from(numbers(stack)?))
    }),
    (c"Color3.new", |stack| {
        stack.give(Vec3::from(numbers(stack)?))
    }),
    (c"Color3.fromRGB", |stack| {
        stack.give(Vec3::from(numbers(stack)?) / 255.0)
    }),
    (c"Color3.fromHSV", color_from_hsv),
    (c"Color3.fromHex", color_from_hex),
    (c"UDim.new", |stack| {
        let [scale, offset] = numbers(stack)?;
        stack.give(UDim { scale, offset })
    }),
    (c"UDim2.new", new_udim2),
    (c"UDim2.fromOffset", |stack| {
        stack.give(UDim2::from_offset(numbers(stack)?.into()))
    }),
    (c"UDim2.fromScale", |stack| {
        let [x, y] = numbers(stack)?;
        stack.give(UDim2::new(x, 0.0, y, 0.0))
    }),
    (c"Rect.new", new_rect),
];

pub(crate) fn register(stack: &mut Stack) {
    register_type::<UDim>(
        stack,
        &[
            (c"__index", index_udim),
            (c"__add", |stack| combine::<UDim>(stack, |a, b| a + b)),
            (c"__sub", |stack| combine::<UDim>(stack, |a, b| a - b)),
            (c"__eq", equal::<UDim>),
            (c"__tostring", |stack| {
                stack.give(describe(*stack.take::<&UDim>(1)?))
            }),
            (c"__newindex", reject_write),
        ],
    );

    register_type::<UDim2>(
        stack,
        &[
            (c"__index", index_udim2),
            (c"__add", |stack| combine::<UDim2>(stack, |a, b| a + b)),
            (c"__sub", |stack| combine::<UDim2>(stack, |a, b| a - b)),
            (c"__eq", equal::<UDim2>),
            (c"__tostring", |stack| {
                let [x, y] = [0, 1].map(|axis| {
                    stack
                        .take::<&UDim2>(1)
                        .map(|udim| describe(udim.axis(axis)))
                });
                stack.give(format!("{{{}}}, {{{}}}", x?, y?))
            }),
            (c"__newindex", reject_write),
        ],
    );

    register_type::<Rect>(
        stack,
        &[
            (c"__index", index_rect),
            (c"__eq", equal::<Rect>),
            (c"__tostring", |stack| {
                let &Rect { min, max } = stack.take(1)?;
                stack.give(format!("{}, {}, {}, {}", min.x, min.y, max.x, max.y))
            }),
            (c"__newindex", reject_write),
        ],
    );
}

/// Reads the first `N` arguments as numbers. A missing argument is 0.
#[inline(always)]
fn numbers<const N: usize>(stack: &Stack) -> Result<[f32; N], GameError> {
    let mut numbers = [0.0; N];

    for (number, index) in numbers.iter_mut().zip(1..) {
        *number = stack.take_optional(index)?.unwrap_or(0.0);
    }
    Ok(numbers)
}

fn new_udim2(stack: &mut Stack) -> Outcome {
    // Unlike the result of `numbers`, these stay in registers.
    if let (Arg::Number(a), Arg::Number(b), Arg::Number(c), Arg::Number(d)) =
        (stack.arg(1), stack.arg(2), stack.arg(3), stack.arg(4))
    {
        return stack.give(UDim2::new(a as f32, b as f32, c as f32, d as f32));
    }
    if let Some((x, y)) = stack.userdata::<UDim>(1).zip(stack.userdata::<UDim>(2)) {
        return stack.give(UDim2::new(x.scale, x.offset, y.scale, y.offset));
    }

    let [scale_x, offset_x, scale_y, offset_y] = numbers(stack)?;
    stack.give(UDim2::new(scale_x, offset_x, scale_y, offset_y))
}

fn new_rect(stack: &mut Stack) -> Outcome {
    if let Arg::Vector(min) = stack.arg(1) {
        return stack.give(Rect {
            min: min.truncate(),
            max: stack.take(2)?,
        });
    }

    let [left, top, right, bottom] = numbers(stack)?;
    stack.give(Rect::new(left, top, right, bottom))
}

fn color_from_hsv(stack: &mut Stack) -> Outcome {
    let [hue, saturation, value] = numbers(stack)?;

    // Each channel is a trapezium round the wheel, a third of a turn from the last.
    let channels = [5.0, 3.0, 1.0].map(|phase| {
        let sector = (phase + hue * 6.0).rem_euclid(6.0);
        value * (1.0 - saturation * sector.min(4.0 - sector).clamp(0.0, 1.0))
    });
    stack.give(Vec3::from(channels))
}

fn color_from_hex(stack: &mut Stack) -> Outcome {
    let hex: Cow<str> = stack.take(1)?;

    match Value::color_from_hex(&hex) {
        Some(color) => stack.give(color),
        None => bail!("Color3.fromHex takes \"#rrggbb\" or \"#rgb\", got \"{hex:.40}\""),
    }
}

fn index_udim(stack: &mut Stack) -> Outcome {
    let udim: &UDim = stack.take(1)?;

    match stack.arg(2) {
        Arg::String(b"Scale") => stack.give(udim.scale),
        Arg::String(b"Offset") => stack.give(udim.offset),
        _ => no_member(stack, &["Scale", "Offset"]),
    }
}

fn index_udim2(stack: &mut Stack) -> Outcome {
    let udim: &UDim2 = stack.take(1)?;

    match stack.arg(2) {
        Arg::String(b"X") => stack.give(udim.axis(0)),
        Arg::String(b"Y") => stack.give(udim.axis(1)),
        Arg::String(b"Lerp") => {
            stack.push_native(c"UDim2:Lerp", |stack| {
                stack.take::<&UDim2>(1)?;
                stack.take::<&UDim2>(2)?;
                let alpha: f32 = stack.take(3)?;
                combine::<UDim2>(stack, |a, b| a * (1.0 - alpha) + b * alpha)
            });
            Ok(1)
        }
        _ => no_member(stack, &["X", "Y", "Lerp"]),
    }
}

fn index_rect(stack: &mut Stack) -> Outcome {
    let rect: &Rect = stack.take(1)?;

    match stack.arg(2) {
        Arg::String(b"Min") => stack.give(rect.min),
        Arg::String(b"Max") => stack.give(rect.max),
        Arg::String(b"Width") => stack.give(rect.max.x - rect.min.x),
        Arg::String(b"Height") => stack.give(rect.max.y - rect.min.y),
        _ => no_member(stack, &["Min", "Max", "Width", "Height"]),
    }
}

/// A value that is added and interpolated component by component.
trait Linear: Userdata + Push + Copy {
    fn zip(self, other: Self, each: impl Fn(f32, f32) -> f32) -> Self;
}

impl Linear for UDim {
    fn zip(self, other: Self, each: impl Fn(f32, f32) -> f32) -> Self {
        Self {
            scale: each(self.scale, other.scale),
            offset: each(self.offset, other.offset),
        }
    }
}

impl Linear for UDim2 {
    fn zip(self, other: Self, each: impl Fn(f32, f32) -> f32) -> Self {
        let [x, y] = [0, 1].map(|axis| self.axis(axis).zip(other.axis(axis), &each));
        Self::new(x.scale, x.offset, y.scale, y.offset)
    }
}

fn combine<T: Linear>(stack: &Stack, each: impl Fn(f32, f32) -> f32) -> Outcome {
    match (stack.userdata::<T>(1), stack.userdata::<T>(2)) {
        (Some(&a), Some(&b)) => stack.give(a.zip(b, each)),
        _ => bail!(
            "+ and - take two {} values, got {} and {}",
            T::NAME,
            stack.type_name(1),
            stack.type_name(2)
        ),
    }
}

fn equal<T: Userdata + PartialEq>(stack: &mut Stack) -> Outcome {
    stack.give(stack.userdata::<T>(1) == stack.userdata::<T>(2))
}

fn describe(udim: UDim) -> String {
    format!("{}, {}", udim.scale, udim.offset)
}

fn no_member(stack: &Stack, members: &[&str]) -> Outcome {
    let key = stack.key_name(2);
    bail!(
        "{} has no {key}{}",
        stack.type_name(1),
        did_you_mean(&key, members.iter().copied())
    )
}

fn reject_write(stack: &mut Stack) -> Outcome {
    bail!(
        "a {0} cannot be changed; make another with {0}.new",
        stack.type_name(1)
    )
}
