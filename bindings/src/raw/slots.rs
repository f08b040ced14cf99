//! Reading a function's arguments straight from Luau's stack.
//!
//! Through the C API each argument costs two calls, which made a property write 3% to 21% slower. These
//! structs mirror `lstate.h` and `lobject.h`, which is why the manifest pins Luau's sources to one version.

use std::ffi::{c_int, c_void};

use glam::Vec3;
use mlua::ffi;

/// The start of a `lua_State`.
#[repr(C)]
struct Thread {
    header: [u8; 7],
    top: *const Slot,
    base: *const Slot,
}

/// A `TValue`.
#[repr(C)]
pub(super) struct Slot {
    payload: Payload,
    tag: c_int,
}

#[repr(C, packed(4))]
union Payload {
    boolean: c_int,
    number: f64,
    vector: [f32; 3],
    userdata: *const Udata,
    string: *const TString,
}

#[repr(C)]
struct Udata {
    header: [u8; 3],
    tag: u8,
    length: c_int,
    metatable: *const c_void,
    data: [u64; 0],
}

/// The start of a `TString`.
#[repr(C)]
struct TString {
    header: [u8; 3],
    atom: i16,
}

/// The atom of a string that nothing has yet asked for one.
pub(super) const UNKNOWN_ATOM: i16 = i16::MIN;

const _: () = assert!(size_of::<Slot>() == 16);

/// The running function's part of the stack.
///
/// # Safety
/// `state` must be live, and the slots dropped before anything is pushed.
#[inline]
pub(super) unsafe fn slots<'a>(state: *mut ffi::lua_State) -> &'a [Slot] {
    // SAFETY: the caller's promise, and Luau keeps all from `base` up to `top` initialised.
    unsafe {
        let Thread { top, base, .. } = *state.cast::<Thread>();
        std::slice::from_raw_parts(base, top.offset_from_unsigned(base))
    }
}

/// Whether these structs match Luau's memory layout, in case a build has bypassed the version pin.
///
/// # Safety
/// Luau must be running `state`, with an empty stack, inside a protected call.
pub(super) unsafe fn mirrors_luau(state: *mut ffi::lua_State) -> bool {
    const SPARE_TAG: c_int = 9;

    // SAFETY: the caller's promise. The slots are read only after `top` and `base` have been checked.
    unsafe {
        ffi::lua_pushvector(state, 1.0, 2.0, 3.0);
        let block = ffi::lua_newuserdatatagged(state, 8, SPARE_TAG);
        ffi::lua_pushstring(state, c"a new string".as_ptr());
        let Thread { top, base, .. } = *state.cast::<Thread>();

        let is_mirrored = top == base.wrapping_add(3)
            && (*base).plain() == Some(super::Arg::Vector(Vec3::new(1.0, 2.0, 3.0)))
            && (*base.add(1)).userdata(SPARE_TAG) == Some(block.cast_const())
            && (*base.add(2)).atom() == Some(UNKNOWN_ATOM);

        ffi::lua_pop(state, 3);
        is_mirrored
    }
}

impl Slot {
    /// A pointer to the slot's data, if it is userdata with this tag.
    #[inline]
    pub(super) fn userdata(&self, tag: c_int) -> Option<*const c_void> {
        // SAFETY: the pointer is read only under its own tag, and the slot keeps its target alive.
        unsafe {
            if self.tag != ffi::LUA_TUSERDATA {
                return None;
            }
            let userdata = self.payload.userdata;
            (c_int::from((*userdata).tag) == tag).then(|| (&raw const (*userdata).data).cast())
        }
    }

    /// What Luau has cached in the slot's string, if it is one.
    #[inline]
    pub(super) fn atom(&self) -> Option<i16> {
        // SAFETY: the pointer is read only under its own tag, and the slot keeps its target alive.
        (self.tag == ffi::LUA_TSTRING).then(|| unsafe { (*self.payload.string).atom })
    }

    /// The slot's value. None for a string, whose bytes only the C API can find.
    #[inline]
    pub(super) fn plain<'a>(&self) -> Option<super::Arg<'a>> {
        use super::Arg;

        // SAFETY: each field is read only under its own tag.
        Some(unsafe {
            match self.tag {
                ffi::LUA_TNIL => Arg::Nil,
                ffi::LUA_TBOOLEAN => Arg::Bool(self.payload.boolean != 0),
                ffi::LUA_TNUMBER => Arg::Number(self.payload.number),
                ffi::LUA_TVECTOR => Arg::Vector(Vec3::from(self.payload.vector)),
                ffi::LUA_TTABLE => Arg::Table,
                ffi::LUA_TUSERDATA => Arg::Userdata,
                ffi::LUA_TSTRING => return None,
                _ => Arg::Other,
            }
        })
    }
}
