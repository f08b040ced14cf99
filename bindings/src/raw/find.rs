//! `string.find` and `string.split`, with plain searches that take linear time.
//!
//! Luau's own compare the whole needle at every position and never call the interrupt, so with two long
//! strings they would run for hours, out of the watchdog's reach. Its pattern matching is interruptible.

use std::ffi::{c_int, c_void};

use mlua::ffi;

use super::Stack;

/// Luau's search is the quicker for a needle shorter than this.
const LONG_NEEDLE: usize = 64;
const PATTERN_CHARACTERS: &[u8] = b"^$*+?.([%-";

impl Stack<'_> {
    pub(crate) fn replace_string_searches(&mut self) {
        let state = self.with_room();

        for (name, replacement) in [(c"find", find as ffi::lua_CFunction), (c"split", split)] {
            // SAFETY: the string library is a table that is not yet frozen, and these are C functions with no
            // upvalues. The stack is left as it was found.
            unsafe {
                ffi::lua_rawcheckstack(state, 3);
                ffi::lua_getglobal(state, c"string".as_ptr());
                ffi::lua_getfield(state, -1, name.as_ptr());
                let original = ffi::lua_tocfunction(state, -1).expect("it is a C function");

                ffi::lua_pushlightuserdata(state, original as *mut c_void);
                ffi::lua_pushcclosurek(state, replacement, name.as_ptr(), 1, None);
                ffi::lua_setfield(state, -3, name.as_ptr());
                ffi::lua_pop(state, 2);
            }
        }
    }
}

/// # Safety
/// Luau must have called a C function, whose argument this is. The bytes last until that returns.
unsafe fn string_at<'a>(state: *mut ffi::lua_State, index: c_int) -> &'a [u8] {
    let mut length = 0;
    // SAFETY: the caller's promise.
    unsafe {
        std::slice::from_raw_parts(
            ffi::luaL_checklstring(state, index, &mut length).cast(),
            length,
        )
    }
}

/// # Safety
/// Luau must have called one of the replacements, whose upvalue is the original.
unsafe fn call_original(state: *mut ffi::lua_State) -> c_int {
    // SAFETY: the caller's promise.
    unsafe {
        let original = ffi::lua_tolightuserdata(state, ffi::lua_upvalueindex(1));
        std::mem::transmute::<*mut c_void, ffi::lua_CFunction>(original)(state)
    }
}

unsafe extern "C-unwind" fn split(state: *mut ffi::lua_State) -> c_int {
    // SAFETY: Luau has called this closure, and leaves a C function room for the two values that it pushes.
    unsafe {
        if ffi::lua_type(state, 2) != ffi::LUA_TSTRING || string_at(state, 2).len() < LONG_NEEDLE {
            return call_original(state);
        }

        let (text, separator) = (string_at(state, 1), string_at(state, 2));
        let mut start = 0;
        ffi::lua_createtable(state, 0, 0);

        for (place, end) in
            (1..).zip(memchr::memmem::find_iter(text, separator).chain([text.len()]))
        {
            ffi::lua_pushlstring_(state, text[start..].as_ptr().cast(), end - start);
            ffi::lua_rawseti_(state, -2, place);
            start = end + separator.len();
        }
        1
    }
}

unsafe extern "C-unwind" fn find(state: *mut ffi::lua_State) -> c_int {
    // SAFETY: Luau has called this closure.
    unsafe {
        let (text, needle) = (string_at(state, 1), string_at(state, 2));
        let is_plain = || {
            ffi::lua_toboolean(state, 4) != 0
                || !needle.iter().any(|byte| PATTERN_CHARACTERS.contains(byte))
        };

        if needle.len() < LONG_NEEDLE || !is_plain() {
            return call_original(state);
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
