//! The geometric values that scripts write.

use glam::Vec2;
use serde::{Deserialize, Serialize};

use crate::components::UITransform;

/// A length: a fraction of the parent's content box, plus layout pixels.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct UDim {
    pub scale: f32,
    pub offset: f32,
}

impl UDim {
    #[inline]
    pub fn resolve(self, content: f32) -> f32 {
        content * self.scale + self.offset
    }
}

/// A [`UDim`] on each axis.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
// Each half then lines up with a word of a `Value`, so a write keeps it in registers.
#[repr(align(8))]
pub struct UDim2 {
    pub scale: Vec2,
    pub offset: Vec2,
}

impl UDim2 {
    pub const ZERO: Self = Self::from_offset(Vec2::ZERO);

    pub const fn new(scale_x: f32, offset_x: f32, scale_y: f32, offset_y: f32) -> Self {
        Self {
            scale: Vec2::new(scale_x, scale_y),
            offset: Vec2::new(offset_x, offset_y),
        }
    }

    pub const fn from_offset(offset: Vec2) -> Self {
        Self {
            scale: Vec2::ZERO,
            offset,
        }
    }

    /// The length on one axis: 0 for x, 1 for y.
    #[inline]
    pub fn axis(self, axis: usize) -> UDim {
        UDim {
            scale: self.scale[axis],
            offset: self.offset[axis],
        }
    }

    #[inline]
    pub fn resolve(self, content: Vec2) -> Vec2 {
        content * self.scale + self.offset
    }
}

/// A multiplier for each axis. It reads back as it was written: as one number, or as two.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Factor {
    Uniform(f32),
    Axes(Vec2),
}

impl Factor {
    pub const ONE: Self = Self::Uniform(1.0);

    #[inline]
    pub fn axes(self) -> Vec2 {
        match self {
            Self::Uniform(number) => Vec2::splat(number),
            Self::Axes(axes) => axes,
        }
    }
}

/// Four edges. As padding or a margin, `min` is the left and top widths and `max` the right and
/// bottom ones.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Rect {
    pub min: Vec2,
    pub max: Vec2,
}

impl Rect {
    pub const ZERO: Self = Self::new(0.0, 0.0, 0.0, 0.0);

    pub const fn new(left: f32, top: f32, right: f32, bottom: f32) -> Self {
        Self {
            min: Vec2::new(left, top),
            max: Vec2::new(right, bottom),
        }
    }

    #[inline]
    pub fn at(corner: Vec2, size: Vec2) -> Self {
        Self {
            min: corner,
            max: corner + size,
        }
    }

    /// The rectangle with these two opposite corners, in either order.
    pub fn between(a: Vec2, b: Vec2) -> Self {
        Self {
            min: a.min(b),
            max: a.max(b),
        }
    }

    #[inline]
    pub fn size(self) -> Vec2 {
        self.max - self.min
    }

    pub fn centre(self) -> Vec2 {
        self.min.midpoint(self.max)
    }

    /// Whether `point` is inside. The right and bottom edges are exclusive.
    pub fn contains(self, point: Vec2) -> bool {
        point.cmpge(self.min).all() && point.cmplt(self.max).all()
    }

    #[inline]
    pub fn moved(self, by: Vec2) -> Self {
        Self {
            min: self.min + by,
            max: self.max + by,
        }
    }

    #[inline]
    pub fn union(self, other: Self) -> Self {
        Self {
            min: self.min.min(other.min),
            max: self.max.max(other.max),
        }
    }

    /// Whether the two share a point, if only on an edge.
    #[inline]
    pub fn meets(self, other: Self) -> bool {
        self.min.cmple(other.max).all() && other.min.cmple(self.max).all()
    }

    pub fn is_empty(self) -> bool {
        !self.min.cmplt(self.max).all()
    }

    /// The axis-aligned bounding box of the four corners after `map`.
    pub fn mapped(self, map: impl Fn(Vec2) -> Vec2) -> Self {
        let [min, max] = [self.min, self.max];
        let falling = Self::between(map(min), map(max));
        falling.union(Self::between(
            map(min.with_x(max.x)),
            map(max.with_x(min.x)),
        ))
    }

    /// The edges in the order left, top, right, bottom.
    #[inline]
    pub fn edges(self) -> [f32; 4] {
        [self.min.x, self.min.y, self.max.x, self.max.y]
    }

    /// The rectangle expanded by `by` on every side.
    pub fn grown(self, by: f32) -> Self {
        Self {
            min: self.min - by,
            max: self.max + by,
        }
    }

    /// For padding or a margin, the total on each axis: left + right, and top + bottom.
    #[inline]
    pub fn both_sides(self) -> Vec2 {
        self.min + self.max
    }
}

impl UITransform {
    /// Transforms a point of a node of that size. Both points are relative to the node's top left corner.
    pub fn apply(&self, point: Vec2, size: Vec2) -> Vec2 {
        let (pivot, turn) = (
            self.pivot * size,
            Vec2::from_angle(self.rotation.to_radians()),
        );
        turn.rotate((point - pivot) * self.stretch) * self.scale + pivot + self.offset
    }
}
