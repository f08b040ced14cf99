//! The only unsafe code in the project: a safe wrapper round Luau's C API.
//!
//! Luau raises errors as C++ exceptions, which run Rust's destructors as they pass. It has no
//! finalisers, so allocating never runs a script.

mod find;
mod slots;
mod stack;
mod userdata;
mod watchdog;

use std::cell::Cell;
use std::ffi::{CStr, c_char, c_int, c_void};

use marquee_world::{GameError, Property, name_invisible};
use mlua::{Lua, ffi};
pub(crate) use stack::{Arg, Bytecode, Ref, Stack};
pub(crate) use userdata::{Attributes, Handle, Tombstone, Userdata};
use watchdog::Watchdog;
pub(crate) use watchdog::timed;

use crate::context::Context;
use crate::{Program, standard};

const MEMORY_LIMIT: usize = 1 << 30;

/// Chunks whose names start with this are the engine's own, and no error points at them.
pub(crate) const RUNTIME_PREFIX: &str = "=/runtime/";

/// How many results a [`Native`] left on the stack, or the error to raise at its caller's line.
pub(crate) type Outcome = Result<usize, GameError>;
pub(crate) type Native = fn(&mut Stack) -> Outcome;

thread_local! {
    /// The `Context` of the VM that was last entered. An upvalue would take longer to read.
    static ENTERED: Cell<*const Context> = const { Cell::new(std::ptr::null()) };
}

/// A Luau VM and its `Context`. The watchdog points into the VM, so it comes first and drops first.
pub(crate) struct Vm {
    _watchdog: Option<Watchdog>,
    lua: Lua,
    context: Box<Context>,
}

impl Vm {
    pub(crate) fn new(context: Context) -> mlua::Result<Self> {
        let lua = Lua::new();
        lua.set_memory_limit(MEMORY_LIMIT)?;

        let (mut callbacks, mut is_mirrored) = (std::ptr::null_mut(), false);
        // SAFETY: the state is live, and mlua uses neither callback unless it is asked to.
        unsafe {
            lua.exec_raw::<()>((), |state| {
                is_mirrored = slots::mirrors_luau(state);
                callbacks = ffi::lua_callbacks(state);
                (*callbacks).useratom = Some(property_atom);
                (*callbacks).userthread = Some(inherit_owner);

                // No script can replace a library function, so the compiler's fast paths hold.
                ffi::lua_setsafeenv(state, ffi::LUA_GLOBALSINDEX, 1);
            })?;
        }

        if !is_mirrored {
            return Err(mlua::Error::runtime(
                "it was built with another Luau than Cargo.lock names",
            ));
        }

        let is_watched = context.program != Program::Editor;
        // SAFETY: the callbacks live as long as `lua`, which outlives the watchdog.
        let watchdog = is_watched.then(|| unsafe { Watchdog::start(callbacks, &context.host) });

        Ok(Self {
            _watchdog: watchdog,
            lua,
            context: Box::new(context),
        })
    }

    pub(crate) fn context(&self) -> &Context {
        &self.context
    }

    /// Runs `work` on an empty stack, catching what Luau raises.
    pub(crate) fn enter<T>(&self, work: impl FnOnce(&mut Stack) -> T) -> mlua::Result<T> {
        struct Outer(*const Context);
        impl Drop for Outer {
            fn drop(&mut self) {
                ENTERED.set(self.0);
            }
        }

        let (_outer, mut result) = (Outer(ENTERED.replace(&raw const *self.context)), None);

        // SAFETY: the call is protected, and leaves the stack as it found it.
        unsafe {
            self.lua.exec_raw::<()>((), |state| {
                result = Some(without_panics(|| {
                    work(&mut Stack::new(state, &self.context))
                }));
                ffi::lua_settop(state, 0);
            })?;
        }

        result.ok_or_else(|| mlua::Error::runtime("the VM was not entered"))
    }
}

/// Ends the process if `work` panics. Unwinding through Luau's frames would leave the VM half updated,
/// and `catch_unwind` is no cure, since it cannot let Luau's own exceptions pass.
#[inline(always)]
fn without_panics<T>(work: impl FnOnce() -> T) -> T {
    struct Guard;
    impl Drop for Guard {
        fn drop(&mut self) {
            if std::thread::panicking() {
                std::process::abort();
            }
        }
    }

    let guard = Guard;
    let result = work();
    std::mem::forget(guard);
    result
}

/// The C function that Luau calls for a [`Native`], which is its upvalue.
unsafe extern "C-unwind" fn trampoline(state: *mut ffi::lua_State) -> c_int {
    // SAFETY: only `Stack::push_native` makes this closure, with that upvalue, and Luau has called it.
    unsafe {
        let native = ffi::lua_tolightuserdata(state, ffi::lua_upvalueindex(1));
        call_native(state, std::mem::transmute::<*mut c_void, Native>(native))
    }
}

unsafe extern "C-unwind" fn inlined_trampoline<F>(state: *mut ffi::lua_State) -> c_int
where
    F: Fn(&mut Stack) -> Outcome + Copy,
{
    const { assert!(size_of::<F>() == 0) };
    // SAFETY: `Stack::push_inlined` was given an `F`, which is `Copy` and has no bytes to get wrong.
    unsafe { call_native(state, std::mem::zeroed::<F>()) }
}

/// # Safety
/// The caller must be a C function that Luau called.
#[inline(always)]
unsafe fn call_native(state: *mut ffi::lua_State, native: impl Fn(&mut Stack) -> Outcome) -> c_int {
    // SAFETY: Luau runs only inside `Vm::enter`, which has set the context and outlasts the call.
    let mut stack = unsafe { Stack::new(state, &*ENTERED.get()) };

    match without_panics(|| native(&mut stack)) {
        Ok(results) => results.min(stack.len()) as c_int,
        // SAFETY: this is a function that Luau called, so it may raise.
        Err(error) => unsafe { raise_error(state, error) },
    }
}

/// # Safety
/// Luau must be running `state`.
#[cold]
unsafe fn raise_error(state: *mut ffi::lua_State, error: GameError) -> ! {
    // A message quotes what was wrong, in which a stray character may not show.
    let mut message = error.to_string();
    if let Some(invisible) = name_invisible(&message).filter(|name| !message.contains(name)) {
        message += &format!("; that has {invisible}");
    }

    // SAFETY: the caller's promise.
    unsafe { raise(state, &format!("{}{message}", game_position(state))) }
}

/// # Safety
/// Luau must be running `state`.
unsafe fn raise(state: *mut ffi::lua_State, message: &str) -> ! {
    // SAFETY: there is room for the message, which Luau copies.
    unsafe {
        ffi::lua_rawcheckstack(state, 1);
        ffi::lua_pushlstring_(state, message.as_ptr().cast(), message.len());
        ffi::lua_error(state)
    }
}

/// `"file:line: "` for the innermost of the game's own functions, or nothing.
///
/// # Safety
/// `state` must be live.
unsafe fn game_position(state: *mut ffi::lua_State) -> String {
    // SAFETY: the caller's promise.
    let frames = (0..).map_while(|level| unsafe { frame(state, level) });

    let mut games = frames
        .flatten()
        .filter(|(file, _)| !file.starts_with(standard::PREFIX));
    games
        .next()
        .map_or_else(String::new, |(file, line)| format!("{file}:{line}: "))
}

/// The file and line of the stack frame at `level`. None past the end of the stack, and `Some(None)` for
/// a function that is neither the game's nor the standard library's.
///
/// # Safety
/// `state` must be live.
unsafe fn frame(state: *mut ffi::lua_State, level: c_int) -> Option<Option<(String, c_int)>> {
    // SAFETY: all zeroes is a valid `lua_Debug`, and "s" fills in `source`.
    let (source, line) = unsafe {
        let mut info: ffi::lua_Debug = std::mem::zeroed();
        if ffi::lua_getinfo(state, level, c"sl".as_ptr(), &mut info) == 0 {
            return None;
        }
        (
            CStr::from_ptr(info.source).to_string_lossy(),
            info.currentline,
        )
    };

    let is_games = line > 0 && !source.starts_with(RUNTIME_PREFIX);
    Some(is_games.then(|| (source.strip_prefix('=').unwrap_or(&source).to_owned(), line)))
}

/// Luau's `useratom` callback. Luau caches the result in the string, so a property's name is looked up
/// once.
unsafe extern "C-unwind" fn property_atom(
    _: *mut ffi::lua_State,
    text: *const c_char,
    length: usize,
) -> i16 {
    // SAFETY: Luau passes a string's own bytes.
    let bytes = unsafe { std::slice::from_raw_parts(text.cast::<u8>(), length) };
    let property = std::str::from_utf8(bytes).ok().and_then(Property::named);

    property.map_or(-1, |property| property as i16)
}

/// Luau's `userthread` callback: a new thread inherits its parent's owner, which is stored as the
/// thread's data. `parent` is null when a thread is freed.
unsafe extern "C-unwind" fn inherit_owner(parent: *mut ffi::lua_State, child: *mut ffi::lua_State) {
    if !parent.is_null() {
        // SAFETY: both threads are live.
        unsafe { ffi::lua_setthreaddata(child, ffi::lua_getthreaddata(parent)) };
    }
}

#[cfg(test)]
mod tests {
    use crate::scripts::tests::client;

    #[test]
    fn an_index_outside_the_stack_names_no_property() {
        let found = client().enter(|stack| {
            stack.push("Text");
            [0, 1, 2, 100_000, usize::MAX].map(|index| stack.property(index).is_some())
        });

        assert_eq!(found, Some([false, true, false, false, false]));
    }

    /// The test runs itself in a child process, since it checks how a process ends.
    #[cfg(unix)]
    #[test]
    fn a_panic_in_a_native_function_ends_the_process_before_it_reaches_luau() {
        use std::os::unix::process::ExitStatusExt;

        const SIGABRT: i32 = 6;

        if std::env::var_os("PANIC_IN_NATIVE").is_some() {
            client().enter(|stack| {
                stack.push_native(c"broken", |_| panic!("on purpose"));
                stack.call(1)
            });
            return;
        }

        let child = std::process::Command::new(std::env::current_exe().unwrap())
            .arg("a_panic_in_a_native_function")
            .env("PANIC_IN_NATIVE", "1")
            .output();
        assert_eq!(child.unwrap().status.signal(), Some(SIGABRT));
    }
}
