//! Finding and compiling a game's Luau files.

use std::borrow::Cow;
use std::ffi::CString;
use std::rc::Rc;
use std::sync::LazyLock;

use marquee_content::{Files, GamePath, Problem};
use marquee_state::Request;
use marquee_world::GameError;
use mlua::chunk::Compiler;

use crate::raw::{Arg, Bytecode, Outcome, Stack};
use crate::runtime::Natives;
use crate::standard;

/// The compiler for game scripts. Optimisation level 2 would inline functions, dropping them from
/// tracebacks.
static COMPILER: LazyLock<Compiler> = LazyLock::new(|| {
    (Compiler::new().set_optimization_level(1))
        .set_vector_ctor("Vector3.new")
        .set_mutable_globals(crate::api::mutable_globals())
});

pub(crate) const NATIVES: Natives = &[
    (c"require", resolve),
    (c"loadFile", load_file),
    (c"loadSource", |stack| {
        let name = stack.take::<Cow<str>>(1)?;
        match Bytecode::compile(&COMPILER, &stack.take::<Cow<str>>(3)?) {
            Ok(code) => push_function(stack, &name, &code, true),
            Err(error) => fail(stack, format!("{name}:{error}")),
        }
    }),
];

/// The first thing that keeps a Luau file from compiling.
pub fn find_syntax_error(files: &Files, path: &GamePath) -> Option<Problem> {
    compile(files, path).err()
}

fn compile(files: &Files, path: &GamePath) -> Result<Bytecode, Problem> {
    let source = files
        .read_text(path)
        .map_err(|error| Problem::of(path, error))?;

    Bytecode::compile(&COMPILER, &source).map_err(|error| {
        let located = error
            .split_once(": ")
            .and_then(|(line, cause)| Some((line.parse().ok()?, cause)));
        let (line, cause) = located.unwrap_or((1, &error));
        Problem::new(path, line, cause).naming_invisible(&source)
    })
}

/// `(request, the calling file)`: resolves a `require`, and returns the module's path.
fn resolve(stack: &mut Stack) -> Outcome {
    let (request, from) = (stack.take::<Cow<str>>(1)?, stack.take::<Cow<str>>(2)?);

    if standard::is_named_by(&request) || standard::source(&from).is_some() {
        return stack.give(standard::resolve(&request, &from)?);
    }

    let from = GamePath::parse(&from).map_err(|error| GameError(error.to_string().into()))?;
    let found = stack.context.files.borrow().find_module(&request, &from);
    stack.give(
        found
            .map_err(|error| GameError(error.to_string().into()))?
            .as_str(),
    )
}

/// `(path, environment, is attached)`: returns a file as a function, or else nil and the error.
fn load_file(stack: &mut Stack) -> Outcome {
    let (context, is_attached) = (stack.context, stack.arg(3) == Arg::Bool(true));
    let name = stack.take::<Cow<str>>(1)?;

    if let Some(source) = standard::source(&name) {
        return match Bytecode::compile(&COMPILER, source) {
            Ok(code) => push_function(stack, &name, &code, standard::is_hot(&name)),
            Err(error) => fail(stack, format!("{name}:{error}")),
        };
    }

    let path = GamePath::parse(&name).map_err(|error| GameError(error.to_string().into()))?;

    let kept = context.bytecode.borrow().get(&path).cloned();
    match kept.map_or_else(|| compile(&context.files.borrow(), &path).map(Rc::new), Ok) {
        Ok(code) => {
            context
                .bytecode
                .borrow_mut()
                .extend(is_attached.then(|| (path.clone(), code.clone())));

            // Attached scripts and reloaded files are not compiled natively: machine code for each of a
            // thousand bullets would cost more than it saved, and Luau never reuses a reloaded file's
            // code memory.
            let is_native =
                !is_attached && context.compiled_natively.borrow_mut().insert(path.clone());
            push_function(stack, path.as_str(), &code, is_native)
        }
        Err(problem) => {
            stack.request(Request::ShowProblem(problem.clone()));
            fail(stack, problem.to_string())
        }
    }
}

/// Returns bytecode to the script as a function, with the table in argument 2 as its environment.
fn push_function(stack: &Stack, name: &str, code: &Bytecode, is_native: bool) -> Outcome {
    stack.push_chunk(
        &CString::new(format!("={name}")).unwrap_or_default(),
        code,
        Some(2),
        is_native,
    );
    Ok(1)
}

fn fail(stack: &Stack, message: String) -> Outcome {
    stack.push_nil();
    stack.push(message);
    Ok(2)
}
