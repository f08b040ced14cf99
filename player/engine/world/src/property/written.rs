//! The forms in which a value is written.
//!
//! A [`Value`] lives in memory, and must be dropped. The values that scripts write most often have forms of
//! their own, which stay in registers all the way to their component.

use std::mem::ManuallyDrop;

use glam::Vec3;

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
        all.write(entity, property, &self)
    }
}

macro_rules! unboxed {
    ($($ty:ty: $variant:ident,)*) => {$(
        impl Written for $ty {
            #[inline(always)]
            fn into_value(self) -> Value {
                Value::$variant(self)
            }

            #[inline(always)]
            fn is_stored_by(&self, property: Property) -> bool {
                property.stores(&ManuallyDrop::new(self.into_value()))
            }

            #[inline(never)]
            fn store(self, all: &mut Components, entity: Entity, property: Property) -> Option<()> {
                all.write(entity, property, &ManuallyDrop::new(self.into_value()))
            }
        }
    )*};
}

unboxed! {
    f32: Number,
    Vec3: Vector,
    UDim2: UDim2,
}
