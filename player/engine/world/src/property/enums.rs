//! The enums that properties take. A variant's number is its position, so only append.

use super::value::{Stored, Value};

macro_rules! enums {
    ($($(#[$meta:meta])* $name:ident { $($variant:ident),* })*) => {$(
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
        pub enum $name {
            $($variant),*
        }

        impl $name {
            pub(crate) const NAMES: &[&str] = &[$(stringify!($variant)),*];
        }

        impl Stored for $name {
            fn to_value(&self) -> Value {
                Value::Enum(*self as u8)
            }

            #[inline(always)]
            fn from_value(value: &Value) -> Option<Self> {
                match *value {
                    Value::Enum(index) => [$(Self::$variant),*].get(usize::from(index)).copied(),
                    _ => None,
                }
            }
        }
    )*};
}

enums! {
    SizeMode { Fixed, Fit, Grow }
    Axis { Vertical, Horizontal }
    /// Alignment on a list's cross axis.
    Align { Start, Center, End }
    /// Distribution along a list's main axis.
    Justify { Start, Center, End, SpaceBetween, SpaceAround, SpaceEvenly }
    TrackAxis { Horizontal, Vertical }
    TextXAlignment { Left, Center, Right, Start, End }
    TextYAlignment { Top, Center, Bottom }
    TextOverflow { Visible, Hidden, Ellipsis }
    ScaleType { Stretch, Slice, Tile, Fit, Crop }
    ResampleMode { Default, Pixelated }
    Shape { Box, Sphere, Cylinder, Wedge, Capsule }
    BlendMode { Normal, Add, Multiply }
    ColliderShape { None, Box, Circle, Capsule, Polygon }
    LayoutDirection { LeftToRight, RightToLeft, Locale }
    FillMode { Right, Left, Up, Down, Radial }
    SurfaceFace { Front, Back, Left, Right, Top, Bottom }
    AccessibleRole { Auto, Table, RowGroup, Row, ColumnHeader, Cell }
    Curve { Linear, Sine, Quad, Cubic, Expo, Back, Elastic, Bounce, Step }
    /// Which end of a tween has the curve's slow part.
    Ease { In, Out, InOut }
}
