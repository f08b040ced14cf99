//! The forms in which a value is written.
//!
//! A [`Value`] lives in memory, and must be dropped. The values that scripts write most often have forms of
//! their own, which stay in registers all the way to their component.

use std::mem::ManuallyDrop;

use glam::{Vec2, Vec3};

use super::{Components, Property, Value};
use crate::{Entity, UDim2};

pub(crate) trait Written {
    fn into_value(self) -> Value;

    /// As [`Property::stores`].
    fn is_stored_by(&self, property: Property) -> bool;

    /// Writes a field of an attached component. Returns `Some` if the value changed.
    fn store(self, all: &mut Components, entity: Entity, property: Property) -> Option<()>;
}

impl Written for Value {
    #[inline(always)]
    fn into_value(self) -> Value {
        self
    }

    #[inline(always)]
    fn is_stored_by(&self, property: Property) -> bool {
        property.stores(self)
    }

    #[inline(never)]
    fn store(self, all: &mut Components, entity: Entity, property: Property) -> Option<()> {
        all.write::<true>(entity, property, &self)
    }
}

/// Each form crosses the call as `parts` that are passed in registers. A struct would go through memory, and
/// reading it back at another width than it was written stalls the processor.
macro_rules! unboxed {
    ($($ty:ty: $variant:ident, |$whole:ident| ($($part:ident: $part_ty:ty = $split:expr),*) => $joined:expr;)*) => {$(
        impl Written for $ty {
            #[inline(always)]
            fn into_value(self) -> Value {
                Value::$variant(self)
            }

            #[inline(always)]
            fn is_stored_by(&self, property: Property) -> bool {
                property.stores(&ManuallyDrop::new(self.into_value()))
            }

            #[inline(always)]
            fn store(self, all: &mut Components, entity: Entity, property: Property) -> Option<()> {
                #[inline(never)]
                fn store(all: &mut Components, entity: Entity, property: Property, $($part: $part_ty),*) -> Option<()> {
                    all.write::<false>(entity, property, &ManuallyDrop::new(Value::$variant($joined)))
                }

                let $whole = self;
                store(all, entity, property, $($split),*)
            }
        }
    )*};
}

unboxed! {
    f32: Number, |whole| (number: f32 = whole) => number;
    Vec3: Vector, |whole| (flat: Vec2 = whole.truncate(), z: f32 = whole.z) => flat.extend(z);
    UDim2: UDim2, |whole| (scale: Vec2 = whole.scale, offset: Vec2 = whole.offset) => UDim2 { scale, offset };
}
