//! Starting the Luau half of the bindings, and calling into it.

mod services;

use std::borrow::Cow;
use std::cell::OnceCell;
use std::ffi::{CStr, CString};
use std::sync::LazyLock;

use marquee_state::Mode;
use marquee_world::{GameError, Owner, Side, did_you_mean};
use mlua::chunk::Compiler;

use crate::raw::{Bytecode, Native, Outcome, RUNTIME_PREFIX, Ref, Stack, Userdata, timed};
use crate::services::SERVICES;
use crate::{Program, entity, modules, shell, testing, values};

/// Rust functions by name. In `native`, a name such as `log.print` or `client:run` goes in a subtable.
pub(crate) type Natives = &'static [(&'static CStr, Native)];

macro_rules! sources {
    ($($name:literal,)*) => {
        [$(($name, include_str!(concat!($name, ".luau"))),)*]
    };
}

/// The runtime's modules and the services' Luau, compiled. Each may require those before it, and the last
/// returns the entry points.
static CHUNKS: LazyLock<Vec<(&str, Bytecode)>> = LazyLock::new(|| {
    let before = sources![
        "strict",
        "errors",
        "costs",
        "timers",
        "scheduler",
        "signal",
        "notices",
        "calls",
        "vectors",
        "values",
        "random",
        "entity",
        "reading",
        "services",
    ];
    let services = SERVICES
        .iter()
        .filter_map(|service| Some((service.name, service.luau?)));
    let after = sources![
        "game", "sandbox", "persist", "classes", "scripts", "places", "reload", "show", "console",
        "expect", "test", "main",
    ];

    let compiler = Compiler::new().set_optimization_level(2);
    let compile = |(name, source)| {
        (
            name,
            Bytecode::compile(&compiler, source).expect("the runtime compiles"),
        )
    };

    before
        .into_iter()
        .chain(services)
        .chain(after)
        .map(compile)
        .collect()
});

/// Does ahead of time, on any thread, what the first VM would otherwise wait for.
pub fn compile_runtime() {
    LazyLock::force(&CHUNKS);
}

const NATIVES: Natives = &[
    (c"raise", |stack| {
        Err(GameError(stack.take::<Cow<str>>(1)?.into()))
    }),
    (c"suggest", suggest),
    (c"timed", call_timed),
    (c"isQuitting", |stack| {
        stack.give((stack.context.host.is_quitting)())
    }),
    (c"owner", |stack| {
        stack.give(f64::from(stack.owner(Some(1)).0))
    }),
    (c"setOwner", |stack| {
        stack.set_owner(1, Owner(stack.take(2)?));
        stack.set_memory_category(1, stack.take_optional::<u32>(3)?.unwrap_or(0) as u8);
        Ok(0)
    }),
    (c"bytesIn", |stack| {
        stack.give(stack.bytes_in(stack.take::<u32>(1)? as u8))
    }),
    (c"log.print", |stack| write(stack, crate::Log::print)),
    (c"log.printWarning", |stack| {
        write(stack, crate::Log::print_warning)
    }),
    (c"log.warn", |stack| write(stack, crate::Log::warn)),
    (c"log.error", |stack| write(stack, crate::Log::error)),
    (c"log.show", |stack| {
        let (gist, text) = (stack.take::<Cow<str>>(1)?, stack.take::<Cow<str>>(2)?);
        stack
            .context
            .log
            .raised()
            .note(stack.context.side, &gist, &text);
        Ok(0)
    }),
    (c"log.mend", |stack| {
        stack
            .context
            .log
            .raised()
            .mend(stack.context.side, &stack.take::<Cow<str>>(1)?);
        Ok(0)
    }),
    (c"setVectorMetatable", |stack| {
        stack.set_vector_metatable();
        Ok(0)
    }),
];

pub(crate) fn start(stack: &mut Stack) {
    let (context, mode) = (stack.context, stack.game().mode);
    values::register(stack);
    entity::register(stack);
    stack.replace_string_searches();

    let modules = stack.push_table();
    context.modules.get_or_init(|| stack.keep_top());
    stack.push_native(c"require", |stack| {
        let path = stack.take::<Cow<str>>(1)?.into_owned();
        let modules = stack.push_kept(&stack.context.modules);

        stack.push(path.rsplit('/').next());
        stack.get(modules);
        Ok(1)
    });
    stack.set_global(c"require");

    stack.push("native");
    let native = push_natives(stack);
    let seed = if mode == Mode::Test {
        0
    } else {
        fastrand::i32(..)
    };

    stack.set_field(native, "isServer", context.side == Side::Server);
    stack.set_field(native, "isShell", context.program != Program::Game);
    stack.set_field(native, "isTesting", mode == Mode::Test);

    stack.set_field(native, "randomSeed", f64::from(seed));

    stack.push("standardGlobals");
    let _ = stack.give_array(crate::STANDARD_GLOBALS);
    stack.set(native);

    stack.push("services");
    services::push_drafts(stack);
    stack.set(native);

    stack.push("Entity");
    services::push_entity_methods(stack);
    context.methods.get_or_init(|| stack.keep_top());
    stack.set(native);
    stack.set(modules);

    for (name, code) in CHUNKS.iter() {
        let chunk_name = CString::new(format!("{RUNTIME_PREFIX}{name}")).unwrap_or_default();

        stack.push(*name);
        stack.push_chunk(&chunk_name, code, None, *name == "vectors");
        stack.call(stack.len());
        stack.set(modules);
    }

    stack.push("main");
    stack.get(modules);
    context.entry_points.get_or_init(|| stack.keep_top());
}

fn push_natives(stack: &mut Stack) -> usize {
    let native = stack.push_table();
    let lists = [
        NATIVES,
        values::NATIVES,
        modules::NATIVES,
        crate::reload::NATIVES,
        testing::NATIVES,
    ];

    for &(name, function) in lists
        .into_iter()
        .chain(entity::NATIVES)
        .chain(shell::NATIVES)
        .chain(SERVICES.iter().flat_map(|service| service.natives).copied())
        .flatten()
    {
        let text = name.to_string_lossy();
        let (table, key) = match text.split_once(['.', ':']) {
            Some((group, key)) => (push_group(stack, native, group), key),
            None => (native, &*text),
        };

        stack.push(key);
        stack.push_native(name, function);
        stack.set(table);
        stack.pop(stack.len() - native);
    }

    native
}

fn push_group(stack: &mut Stack, native: usize, group: &str) -> usize {
    stack.push(group);
    stack.get(native);

    if stack.arg(stack.len()) == crate::raw::Arg::Nil {
        let table = stack.push_table();
        stack.push(group);
        stack.push_copy(table);
        stack.set(native);
    }

    stack.len()
}

pub(crate) fn register_type<T: Userdata>(stack: &mut Stack, metamethods: Natives) {
    push_metatable::<T>(stack, metamethods);
    stack.register::<T>();
}

/// Pushes a locked metatable for `T` with these metamethods, and returns its index.
pub(crate) fn push_metatable<T: Userdata>(stack: &mut Stack, metamethods: Natives) -> usize {
    let metatable = stack.push_table();
    stack.set_field(metatable, "__type", T::NAME);
    stack.set_field(metatable, "__metatable", "locked");

    for &(name, function) in metamethods {
        stack.push_bytes(name.to_bytes());
        stack.push_native(name, function);
        stack.set(metatable);
    }
    metatable
}

impl Stack<'_> {
    /// Pushes one of the tables that the `Context` keeps, and returns its index.
    #[inline]
    pub(crate) fn push_kept(&self, kept: &OnceCell<Ref>) -> usize {
        self.push_ref(kept.get().expect("the runtime has started"));
        self.len()
    }

    /// Pushes a function that the runtime's `main` returned, and returns its index.
    pub(crate) fn push_entry_point(&mut self, name: &str) -> usize {
        let table = self.push_kept(&self.context.entry_points);

        self.push(name);
        self.get(table);
        self.insert(table);
        self.pop(1);
        table
    }

    /// Fires one of the services' signals.
    pub(crate) fn notify(&mut self, signal: &str, push_arguments: impl FnOnce(&mut Self)) {
        self.call_entry_point("notify", |stack| {
            stack.push(signal);
            push_arguments(stack);
        });
    }

    /// Calls an entry point with the arguments that `push_arguments` pushes, and drops its results.
    pub(crate) fn call_entry_point(&mut self, name: &str, push_arguments: impl FnOnce(&mut Self)) {
        let function = self.push_entry_point(name);
        push_arguments(self);

        let results = self.call(function);
        self.pop(results);
    }
}

/// `(typed name, a table whose keys are the valid names)`: returns a "did you mean" suffix for an error.
fn suggest(stack: &mut Stack) -> Outcome {
    let mut names = Vec::new();

    stack.for_each_pair::<GameError>(2, |stack, key| {
        names.push(stack.key_name(key));
        Ok(())
    })?;
    names.sort();

    stack.give(did_you_mean(
        &stack.key_name(1),
        names.iter().map(String::as_str),
    ))
}

/// `(function, …)`: calls the function under the watchdog. Returns the timeout error or nil, then its
/// results.
fn call_timed(stack: &mut Stack) -> Outcome {
    let (results, timeout_error) = timed(|| stack.call(1));

    stack.push(timeout_error);
    stack.insert(1);
    Ok(results + 1)
}

fn write(stack: &Stack, write: fn(&crate::Log, Side, &str)) -> Outcome {
    write(
        &stack.context.log,
        stack.context.side,
        &stack.take::<Cow<str>>(1)?,
    );
    Ok(0)
}
