//! Finding and compiling a game's Luau files.

use std::borrow::Cow;
use std::ffi::CString;
use std::rc::Rc;
use std::sync::LazyLock;

use marquee_content::{DataFormat, Files, GamePath, Problem};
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

/// The globals that came after the first release. A file that assigns one of these names has its own, which
/// starts as nil, as it did then.
const LATE_GLOBALS: [&str; 11] = [
    "Assets",
    "Draw",
    "Messaging",
    "Navigation",
    "Physics2D",
    "Random",
    "RunService",
    "Servers",
    "SharedStore",
    "World2D",
    "tick",
];

pub(crate) const NATIVES: Natives = &[
    (c"ownGlobals", own_globals),
    (c"timesNamed", |stack| {
        let source = read_source(stack, &stack.take::<Cow<str>>(1)?);
        stack.give(occurrences(&source, &stack.take::<Cow<str>>(2)?).count())
    }),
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

fn read_source(stack: &Stack, name: &str) -> String {
    GamePath::parse(name)
        .and_then(|path| stack.context.files.borrow().read_text(&path))
        .unwrap_or_default()
}

/// What comes before and after each whole word `name`.
fn occurrences<'a>(source: &'a str, name: &'a str) -> impl Iterator<Item = (&'a str, &'a str)> {
    let is_letter = |c: char| c.is_ascii_alphanumeric() || c == '_';

    (source
        .match_indices(name)
        .map(|(at, _)| (&source[..at], &source[at + name.len()..])))
    .filter(move |(before, after)| !before.ends_with(is_letter) && !after.starts_with(is_letter))
}

/// `(path)`: those of the late globals that the file assigns.
fn own_globals(stack: &mut Stack) -> Outcome {
    let name = stack.take::<Cow<str>>(1)?.into_owned();
    let own = (stack.context.own_globals.borrow_mut().entry(name))
        .or_insert_with_key(|name| {
            let source = read_source(stack, name);
            LATE_GLOBALS
                .into_iter()
                .filter(|global| assigns(&source, global))
                .collect()
        })
        .clone();

    stack.give_array(own)
}

/// Luau compiles a global that a file assigns just as one that it is told is mutable.
fn assigns(source: &str, global: &'static str) -> bool {
    let may_assign = |(before, after): (&str, &str)| {
        before.trim_end().ends_with("function") || after.trim_start().starts_with(['=', ','])
    };
    let mut candidates = occurrences(source, global)
        .filter(|&sides| may_assign(sides))
        .peekable();

    candidates.peek().is_some()
        && (candidates.any(|(before, _)| before.ends_with("_G.")) || {
            // Only a use of one of its fields shows the difference, and the file may have none.
            let probed = format!("{global}.field(); {source}");
            let others = || crate::api::mutable_globals().filter(|other| *other != global);
            let [told, untold] = [Some(global), None]
                .map(|more| COMPILER.clone().set_mutable_globals(others().chain(more)));
            Bytecode::compile(&told, &probed) == Bytecode::compile(&untold, &probed)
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

/// `(path, environment, is attached)`: returns a Luau file as a function, a data file as true and its
/// value, or else nil and the error.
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

    if let Some(format) = DataFormat::of(&path) {
        return match format.read(&path, &context.files.borrow()) {
            Ok(data) => {
                stack.push(true);
                stack.push_data_as(&data, true);
                Ok(2)
            }
            Err(problem) => fail(stack, problem.to_string()),
        };
    }

    let kept = context.bytecode.borrow().get(&path).cloned();
    match kept.map_or_else(|| compile(&context.files.borrow(), &path).map(Rc::new), Ok) {
        Ok(code) => {
            context
                .bytecode
                .borrow_mut()
                .extend(is_attached.then(|| (path.clone(), code.clone())));

            // Machine code for each of a thousand bullets would cost more than it saved.
            push_function(stack, path.as_str(), &code, !is_attached)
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
