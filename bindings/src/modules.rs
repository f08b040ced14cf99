//! Finding and compiling a game's Luau files.

use std::borrow::Cow;
use std::ffi::CString;
use std::sync::LazyLock;

use marquee_content::{ContentError, GamePath, Role};
use marquee_world::{Refusal, refuse};
use mlua::chunk::Compiler;

use crate::raw::{Bytecode, Outcome, Stack};
use crate::runtime::Natives;

/// Luau would otherwise read `game.Time` once, as the script loads.
const LIVE_GLOBALS: [&str; 9] = [
    "game", "screen", "self", "Focus", "Styles", "Input", "Players", "Window", "World",
];

const ENDINGS: [&str; 5] = [".lua", ".luau", "/init.lua", "/init.luau", ""];

/// Level 2 would inline functions, and so drop them from tracebacks.
static COMPILER: LazyLock<Compiler> = LazyLock::new(|| {
    (Compiler::new().set_optimization_level(1))
        .set_vector_ctor("Vector3.new")
        .set_mutable_globals(LIVE_GLOBALS)
});

pub(crate) const NATIVES: Natives = &[
    (c"require", resolve),
    (c"loadFile", |stack| {
        let name = stack.take::<Cow<str>>(1)?;

        match GamePath::parse(&name).and_then(|path| stack.host.files.read_text(&path)) {
            Ok(source) => load(stack, &name, &source),
            Err(error) => fail(stack, error.to_string()),
        }
    }),
    (c"loadSource", |stack| {
        load(
            stack,
            &stack.take::<Cow<str>>(1)?,
            &stack.take::<Cow<str>>(3)?,
        )
    }),
];

/// `(request, the calling file)` gives the module's path.
fn resolve(stack: &mut Stack) -> Outcome {
    let (request, from) = (stack.take::<Cow<str>>(1)?, stack.take::<Cow<str>>(2)?);
    let refusal = |error: ContentError| Refusal(error.to_string().into());

    if request.starts_with('@') {
        refuse!("no built-in module {request:.64}");
    }

    let path = GamePath::parse(&from)
        .and_then(|from| from.sibling(&request))
        .map_err(refusal)?;
    if !request.starts_with("./") && !request.starts_with("../") {
        refuse!("require takes a path from the calling file, such as \"./{request:.64}\"");
    }

    let endings = if path.role().is_some() {
        &[""]
    } else {
        &ENDINGS[..]
    };
    let found = stack.host.files.find(&path, endings).map_err(refusal)?;

    match found.role() {
        Some(Role::Module) => stack.give(found.as_str()),
        Some(_) => refuse!(
            "{found} runs by itself; only a module, such as a plain .lua file, can be required"
        ),
        None => refuse!("{found} is not a Luau file"),
    }
}

/// Gives the function, whose environment is the table at 2, or else nil and the error.
fn load(stack: &Stack, name: &str, source: &str) -> Outcome {
    match Bytecode::compile(&COMPILER, source) {
        Ok(code) => {
            let chunk_name = CString::new(format!("={name}")).unwrap_or_default();
            stack.push_chunk(&chunk_name, &code, Some(2));
            Ok(1)
        }
        Err(error) => fail(stack, format!("{name}:{error}")),
    }
}

fn fail(stack: &Stack, message: String) -> Outcome {
    stack.push_nil();
    stack.push(message);
    Ok(2)
}
