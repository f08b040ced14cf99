//! A function's part of the Luau stack. Indexes count from 1, at the bottom.
//!
//! Methods that remove a value take `&mut self`, so no borrowed string outlives its slot.

use std::ffi::{CStr, c_int, c_void};

use glam::Vec3;
use marquee_world::{Owner, Property};
use mlua::chunk::Compiler;
use mlua::ffi;

use super::slots::{Slot, UNKNOWN_ATOM, slots};
use super::{Native, Outcome, inlined_trampoline, trampoline};
use crate::context::Context;

pub(crate) struct Stack<'a> {
    pub(super) state: *mut ffi::lua_State,
    pub context: &'a Context,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Arg<'a> {
    Nil,
    Bool(bool),
    Number(f64),
    Vector(Vec3),
    String(&'a [u8]),
    Table,
    Userdata,
    Other,
}

/// A registry reference, which keeps a value alive until released. It is not `Copy`, so it is released
/// once.
pub(crate) struct Ref(c_int);

/// Compiled Luau. Luau trusts its bytecode, so only the compiler can make this type.
#[derive(PartialEq)]
pub(crate) struct Bytecode(Vec<u8>);

impl Bytecode {
    /// Compiles source. An error has the form `line: cause`.
    pub(crate) fn compile(compiler: &Compiler, source: &str) -> Result<Self, String> {
        compiler
            .compile(source)
            .map(Self)
            .map_err(|error| match error {
                mlua::Error::SyntaxError { message, .. } => message,
                other => other.to_string(),
            })
    }
}

/// Reading. An index past the top reads as nil.
impl<'a> Stack<'a> {
    /// # Safety
    /// Luau must be running `state`, inside a protected call, for as long as the stack is used.
    pub(super) unsafe fn new(state: *mut ffi::lua_State, context: &'a Context) -> Self {
        Self { state, context }
    }

    #[inline]
    pub(crate) fn len(&self) -> usize {
        // SAFETY: the state is live, and the slots are not kept.
        unsafe { slots(self.state) }.len()
    }

    #[inline(always)]
    pub(crate) fn arg(&self, index: usize) -> Arg<'_> {
        // SAFETY: the state is live, and the slots are not kept.
        let slot = unsafe { slots(self.state) }.get(index.wrapping_sub(1));

        slot.map_or(Some(Arg::Nil), Slot::plain).unwrap_or_else(|| {
            let mut length = 0;
            // SAFETY: it is a string, which its slot keeps alive.
            unsafe {
                let bytes = ffi::lua_tolstring(self.state, index as c_int, &mut length);
                Arg::String(std::slice::from_raw_parts(bytes.cast(), length))
            }
        })
    }

    /// The property that a string names.
    #[inline]
    pub(crate) fn property(&self, index: usize) -> Option<Property> {
        // SAFETY: the state is live, and the slots are not kept.
        let mut atom = c_int::from(
            unsafe { slots(self.state) }
                .get(index.wrapping_sub(1))?
                .atom()?,
        );

        if atom == c_int::from(UNKNOWN_ATOM) {
            // SAFETY: the slot exists.
            unsafe {
                ffi::lua_tolstringatom(self.state, index as c_int, std::ptr::null_mut(), &mut atom)
            };
        }
        Property::ALL.get(usize::try_from(atom).ok()?).copied()
    }

    /// The type of the value at `index`, as `typeof` names it.
    pub(crate) fn type_name(&self, index: usize) -> String {
        if self.arg(index) == Arg::Nil {
            return "nil".to_owned();
        }

        // SAFETY: the value exists, and its name is a C string.
        let name = unsafe { CStr::from_ptr(ffi::luaL_typename(self.state, index as c_int)) };
        name.to_string_lossy().into_owned()
    }

    /// Formats a number as `tostring` does.
    pub(crate) fn number_to_string(&mut self, number: f64) -> String {
        self.push_number(number);

        // SAFETY: this turns the number that was just pushed into a C string, in its slot.
        let text =
            unsafe { CStr::from_ptr(ffi::lua_tolstring(self.state, -1, std::ptr::null_mut())) };
        let text = text.to_string_lossy().into_owned();
        self.pop(1);
        text
    }

    /// The name that the running function was pushed with.
    pub(crate) fn function_name(&self) -> String {
        // SAFETY: all zeroes is a valid `lua_Debug`, and its name is null or a C string.
        unsafe {
            let mut info: ffi::lua_Debug = std::mem::zeroed();
            ffi::lua_getinfo(self.state, 0, c"n".as_ptr(), &mut info);

            match info.name.is_null() {
                true => String::new(),
                false => CStr::from_ptr(info.name).to_string_lossy().into_owned(),
            }
        }
    }

    /// The owner of the thread at `index`, or else of the running one.
    #[inline]
    pub(crate) fn owner(&self, index: Option<usize>) -> Owner {
        // SAFETY: the thread is live.
        Owner(unsafe { ffi::lua_getthreaddata(self.thread(index)) } as usize as u32)
    }

    pub(crate) fn set_owner(&self, index: usize, owner: Owner) {
        // SAFETY: the thread is live, and its data is never read as a pointer.
        unsafe {
            ffi::lua_setthreaddata(self.thread(Some(index)), owner.0 as usize as *mut c_void)
        };
    }

    /// Counts what the thread at `index` allocates from now on under `category`, as do the threads that it makes.
    pub(crate) fn set_memory_category(&self, index: usize, category: u8) {
        // SAFETY: the thread is live, and Luau has 256 categories.
        unsafe { ffi::lua_setmemcat(self.thread(Some(index)), category.into()) };
    }

    pub(crate) fn bytes_in(&self, category: u8) -> usize {
        // SAFETY: the state is live, and Luau has 256 categories.
        unsafe { ffi::lua_totalbytes(self.state, category.into()) }
    }

    #[inline]
    fn thread(&self, index: Option<usize>) -> *mut ffi::lua_State {
        let index = index.filter(|index| (1..=self.len()).contains(index));
        // SAFETY: the slot exists, and this gives null for anything but a thread.
        let thread = index.map(|index| unsafe { ffi::lua_tothread(self.state, index as c_int) });
        thread
            .filter(|thread| !thread.is_null())
            .unwrap_or(self.state)
    }
}

/// Pushing.
impl Stack<'_> {
    /// The state, with stack space reserved for a value and the temporaries that build it.
    #[inline]
    pub(super) fn with_room(&self) -> *mut ffi::lua_State {
        // Luau gives every C function `LUA_MINSTACK` slots, so most pushes need not grow the stack.
        if self.len() + 3 > ffi::LUA_MINSTACK as usize {
            // SAFETY: the state is live.
            unsafe { ffi::lua_rawcheckstack(self.state, 3) };
        }
        self.state
    }

    #[inline]
    pub(crate) fn push_nil(&self) {
        // SAFETY: there is room.
        unsafe { ffi::lua_pushnil(self.with_room()) }
    }

    #[inline]
    pub(crate) fn push_bool(&self, value: bool) {
        // SAFETY: there is room.
        unsafe { ffi::lua_pushboolean(self.with_room(), c_int::from(value)) }
    }

    #[inline]
    pub(crate) fn push_number(&self, value: f64) {
        // SAFETY: there is room.
        unsafe { ffi::lua_pushnumber(self.with_room(), value) }
    }

    #[inline]
    pub(crate) fn push_vector(&self, value: Vec3) {
        // SAFETY: there is room.
        unsafe { ffi::lua_pushvector(self.with_room(), value.x, value.y, value.z) }
    }

    pub(crate) fn push_buffer(&self, bytes: &[u8]) {
        // SAFETY: there is room, and the new buffer is as long as `bytes`.
        unsafe {
            let buffer = ffi::lua_newbuffer(self.with_room(), bytes.len());
            std::ptr::copy_nonoverlapping(bytes.as_ptr(), buffer.cast(), bytes.len());
        }
    }

    /// A copy of the buffer at `index`.
    pub(crate) fn copy_buffer(&self, index: usize) -> Option<std::sync::Arc<[u8]>> {
        if !(1..=self.len()).contains(&index) {
            return None;
        }

        let mut length = 0;
        // SAFETY: the slot exists, and this gives null for anything but a buffer, which the slot keeps alive.
        unsafe {
            let bytes = ffi::lua_tobuffer(self.state, index as c_int, &mut length);
            (!bytes.is_null())
                .then(|| std::slice::from_raw_parts(bytes.cast::<u8>(), length).into())
        }
    }

    #[inline]
    pub(crate) fn push_bytes(&self, bytes: &[u8]) {
        // SAFETY: there is room, and Luau copies the bytes.
        unsafe { ffi::lua_pushlstring_(self.with_room(), bytes.as_ptr().cast(), bytes.len()) }
    }

    /// Pushes a new table, and returns its index.
    pub(crate) fn push_table(&self) -> usize {
        // SAFETY: there is room.
        unsafe { ffi::lua_createtable(self.with_room(), 0, 0) };
        self.len()
    }

    #[inline]
    pub(crate) fn push_copy(&self, index: usize) {
        assert!((1..=self.len()).contains(&index));
        // SAFETY: there is room, and the value exists.
        unsafe { ffi::lua_pushvalue(self.with_room(), index as c_int) }
    }

    pub(crate) fn push_native(&self, name: &'static CStr, native: Native) {
        let state = self.with_room();

        // SAFETY: there is room, and this is the upvalue that the trampoline reads.
        unsafe {
            ffi::lua_pushlightuserdata(state, native as *mut c_void);
            ffi::lua_pushcclosured(state, trampoline, name.as_ptr(), 1);
        }
    }

    /// Like `push_native`, but with a trampoline of its own that inlines the function. For hot functions.
    pub(crate) fn push_inlined<F: Fn(&mut Stack) -> Outcome + Copy>(
        &self,
        name: &'static CStr,
        _: F,
    ) {
        // SAFETY: there is room, and an `F` has been made.
        unsafe {
            ffi::lua_pushcclosured(self.with_room(), inlined_trampoline::<F>, name.as_ptr(), 0)
        }
    }

    /// Pushes a chunk as a function. A game's chunks have an `environment`. With `is_native`, the chunk
    /// is compiled to machine code where the CPU allows.
    pub(crate) fn push_chunk(
        &self,
        name: &CStr,
        code: &Bytecode,
        environment: Option<usize>,
        is_native: bool,
    ) {
        let state = self.with_room();
        let environment = environment.map(|index| self.table(index));

        // SAFETY: the bytecode is the compiler's, and the environment is a table. The loader leaves
        // one value: the function, or its message to be raised.
        unsafe {
            // Luau resolves a chunk's globals at load time, from the loading thread's. A new thread keeps
            // a game's chunk from getting the runtime's globals.
            let loader = ffi::lua_newthread(state);
            if let Some(table) = environment {
                ffi::lua_setsafeenv(state, table, 1);
                ffi::lua_xpush(state, loader, table);
                ffi::lua_replace(loader, ffi::LUA_GLOBALSINDEX);
            }

            let status = ffi::luau_load(
                loader,
                name.as_ptr(),
                code.0.as_ptr().cast(),
                code.0.len(),
                0,
            );
            ffi::lua_xmove(loader, state, 1);
            ffi::lua_remove(state, -2);
            if status != 0 {
                ffi::lua_error(state);
            }

            // A page has no code generator.
            #[cfg(target_family = "wasm")]
            let _ = is_native;
            #[cfg(not(target_family = "wasm"))]
            if is_native && ffi::luau_codegen_supported() != 0 {
                ffi::luau_codegen_compile(state, -1);
            }
        }
    }

    #[inline]
    pub(crate) fn push_ref(&self, kept: &Ref) {
        // SAFETY: there is room, and any slot of the registry may be read.
        unsafe { ffi::lua_rawgeti_(self.with_room(), ffi::LUA_REGISTRYINDEX, kept.0) };
    }

    /// Makes a registry reference to the top value, without popping it.
    pub(crate) fn keep_top(&self) -> Ref {
        assert!(self.len() > 0);
        // SAFETY: the value exists.
        Ref(unsafe { ffi::lua_ref(self.state, -1) })
    }

    pub(crate) fn release(&self, kept: Ref) {
        // SAFETY: `keep_top` gave the reference, and this consumes its only copy.
        unsafe { ffi::lua_unref(self.state, kept.0) };
    }
}

/// Tables, calls and popping. No metamethod runs.
impl Stack<'_> {
    #[inline]
    pub(super) fn table(&self, index: usize) -> c_int {
        assert_eq!(self.arg(index), Arg::Table);
        index as c_int
    }

    #[inline]
    pub(crate) fn pop(&mut self, count: usize) {
        assert!(count <= self.len());
        // SAFETY: there are that many.
        unsafe { ffi::lua_pop(self.state, count as c_int) }
    }

    /// Moves the top value down to `index`.
    pub(crate) fn insert(&mut self, index: usize) {
        assert!((1..=self.len()).contains(&index));
        // SAFETY: the slot exists.
        unsafe { ffi::lua_insert(self.state, index as c_int) }
    }

    /// Replaces the key on top with its value in a table below.
    #[inline]
    pub(crate) fn get(&mut self, table: usize) {
        // SAFETY: it is a table, so the stack has a top.
        unsafe { ffi::lua_rawget(self.state, self.table(table)) };
    }

    /// Pops a value and the key under it into a table below. It raises for a nil or NaN key.
    pub(crate) fn set(&mut self, table: usize) {
        assert!(table + 2 <= self.len());
        // SAFETY: it is a table, with two values above it.
        unsafe { ffi::lua_rawset(self.state, self.table(table)) }
    }

    /// Makes a table read-only, as `table.freeze` does.
    pub(crate) fn freeze(&self, table: usize) {
        // SAFETY: it is a table.
        unsafe { ffi::lua_setreadonly(self.state, self.table(table), 1) }
    }

    /// Pops a value into a global of the runtime's own.
    pub(crate) fn set_global(&mut self, name: &CStr) {
        assert!(self.len() > 0);
        // SAFETY: there is a value.
        unsafe { ffi::lua_setglobal(self.state, name.as_ptr()) }
    }

    /// Calls `visit` with the index of each key of a table; the value is just above it.
    pub(crate) fn for_each_pair<E>(
        &mut self,
        table: usize,
        mut visit: impl FnMut(&mut Self, usize) -> Result<(), E>,
    ) -> Result<(), E> {
        let (base, mut cursor) = (self.len(), 0);

        loop {
            // SAFETY: it is a table, and there is room for a pair.
            cursor = unsafe { ffi::lua_rawiter(self.with_room(), self.table(table), cursor) };
            if cursor < 0 {
                return Ok(());
            }

            visit(self, base + 1)?;
            self.pop(self.len() - base);
        }
    }

    /// Calls the function at `function` with all the values above it, and returns how many results have
    /// replaced them. No `RefCell` in the `Context` may be borrowed.
    #[inline]
    pub(crate) fn call(&mut self, function: usize) -> usize {
        assert!((1..=self.len()).contains(&function));

        // SAFETY: the function and its arguments exist.
        unsafe {
            ffi::lua_call(
                self.state,
                (self.len() - function) as c_int,
                ffi::LUA_MULTRET,
            )
        };
        self.len() + 1 - function
    }

    /// Pops a table, and makes it the metatable of every vector.
    pub(crate) fn set_vector_metatable(&mut self) {
        let metatable = self.table(self.len()) as usize;
        self.push_vector(Vec3::ZERO);
        self.insert(metatable);

        // SAFETY: the top is a table, with a vector under it.
        unsafe { ffi::lua_setmetatable(self.state, -2) };
        self.pop(1);
    }
}
