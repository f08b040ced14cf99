//! A `string.find` whose plain search takes linear time.
//!
//! Luau's own compares the whole needle at every position and never calls the interrupt, so with two long
//! strings it would run for hours, out of the watchdog's reach. Its pattern matching is interruptible.

use std::ffi::{c_int, c_void};

use mlua::ffi;

use super::Stack;

/// Luau's search is the quicker for a needle shorter than this.
const LONG_NEEDLE: usize = 64;
const PATTERN_CHARACTERS: &[u8] = b"^$*+?.([%-";

impl Stack<'_> {
    pub(crate) fn replace_string_find(&mut self) {
        let state = self.with_room();

        // SAFETY: the string library is a table that is not yet frozen, and its `find` is a C function with
        // no upvalues. The stack is left as it was found.
        unsafe {
            ffi::lua_rawcheckstack(state, 3);
            ffi::lua_getglobal(state, c"string".as_ptr());
            ffi::lua_getfield(state, -1, c"find".as_ptr());
            let original = ffi::lua_tocfunction(state, -1).expect("string.find is a C function");

            ffi::lua_pushlightuserdata(state, original as *mut c_void);
            ffi::lua_pushcclosurek(state, find, c"find".as_ptr(), 1, None);
            ffi::lua_setfield(state, -3, c"find".as_ptr());
            ffi::lua_pop(state, 2);
        }
    }
}

unsafe extern "C-unwind" fn find(state: *mut ffi::lua_State) -> c_int {
    // SAFETY: Luau has called this closure, whose upvalue is the original function. The strings stay on the
    // stack while they are read.
    unsafe {
        let string = |index| {
            let mut length = 0;
            let bytes = ffi::luaL_checklstring(state, index, &mut length);
            std::slice::from_raw_parts(bytes.cast::<u8>(), length)
        };
        let (text, needle) = (string(1), string(2));
        let is_plain = || {
            ffi::lua_toboolean(state, 4) != 0
                || !needle.iter().any(|byte| PATTERN_CHARACTERS.contains(byte))
        };

        if needle.len() < LONG_NEEDLE || !is_plain() {
            let original = ffi::lua_tolightuserdata(state, ffi::lua_upvalueindex(1));
            return std::mem::transmute::<*mut c_void, ffi::lua_CFunction>(original)(state);
        }

        let skipped = match ffi::luaL_optinteger(state, 3, 1) as isize {
            from_end @ ..0 => text.len().saturating_add_signed(from_end),
            first => (first as usize).saturating_sub(1),
        };
        let found = (text.get(skipped..)).and_then(|rest| memchr::memmem::find(rest, needle));

        let Some(start) = found.map(|offset| skipped + offset) else {
            ffi::lua_pushnil(state);
            return 1;
        };
        ffi::lua_pushnumber(state, (start + 1) as f64);
        ffi::lua_pushnumber(state, (start + needle.len()) as f64);
        2
    }
}
