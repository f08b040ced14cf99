//! Rust values inside Luau's tagged userdata, whose type is checked by one comparison.

use std::cell::{Cell, OnceCell};
use std::ffi::{c_int, c_void};

use marquee_world::{Entity, Rect, UDim, UDim2, UserId};
use mlua::ffi;

use super::Stack;
use super::slots::slots;

/// An entity, as scripts hold it.
pub(crate) struct Handle {
    pub entity: Entity,
    /// The runtime has signals or scripts for the entity, and must be told when it is destroyed.
    pub has_signals: Cell<bool>,
    pub tombstone: OnceCell<Box<Tombstone>>,
}

/// What can still be read of a destroyed entity.
pub(crate) struct Tombstone {
    pub name: String,
    pub user: Option<UserId>,
}

/// An entity's `attr`.
pub(crate) struct Attributes(pub Entity);

/// # Safety
/// No two types may share a tag, and none may need more alignment than 8 bytes.
pub(crate) unsafe trait Userdata {
    const TAG: c_int;
    const NAME: &str;
}

macro_rules! tags {
    ($($ty:ty = $tag:literal, $name:literal;)*) => {$(
        const _: () = assert!(align_of::<$ty>() <= 8);

        // SAFETY: the tags below differ, and mlua's own userdata have tag 0.
        unsafe impl Userdata for $ty {
            const TAG: c_int = $tag;
            const NAME: &str = $name;
        }
    )*};
}

tags! {
    Handle = 10, "Entity";
    Attributes = 11, "Attributes";
    UDim = 12, "UDim";
    UDim2 = 13, "UDim2";
    Rect = 14, "Rect";
}

impl Stack<'_> {
    /// Pops a table and makes it the metatable of every `T`. Call it once, before pushing any.
    pub(crate) fn register<T: Userdata>(&mut self) {
        unsafe extern "C" fn destroy<T>(_: *mut ffi::lua_State, data: *mut c_void) {
            // SAFETY: userdata of this tag always hold a `T`.
            unsafe { data.cast::<T>().drop_in_place() }
        }

        let metatable = self.table(self.len());

        // SAFETY: the top is a table.
        unsafe {
            ffi::lua_setreadonly(self.state, metatable, 1);
            ffi::lua_setuserdatametatable(self.state, T::TAG);

            if std::mem::needs_drop::<T>() {
                ffi::lua_setuserdatadtor(self.state, T::TAG, Some(destroy::<T>));
            }
        }
    }

    #[inline]
    pub(crate) fn push_userdata<T: Userdata>(&self, value: T) {
        // SAFETY: the block is large enough and aligned to 8, and is filled before anything can
        // collect it.
        unsafe {
            let block =
                ffi::lua_newuserdatataggedwithmetatable(self.with_room(), size_of::<T>(), T::TAG);
            block.cast::<T>().write(value);
        }
    }

    #[inline]
    pub(crate) fn userdata<T: Userdata>(&self, index: usize) -> Option<&T> {
        // SAFETY: userdata of this tag always hold a `T`, and the slot keeps it alive.
        unsafe {
            let slot = slots(self.state).get(index.wrapping_sub(1))?;
            Some(&*slot.userdata(T::TAG)?.cast::<T>())
        }
    }
}
