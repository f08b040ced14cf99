//! The part of `@shell` that the editor reads, previews and saves files with.

use std::borrow::Cow;
use std::path::PathBuf;

use marquee_content::{GamePath, Library, OnDisk, Problem};
use marquee_ui::Preview;
use marquee_world::{GameError, bail};

use super::inspection::{give_numbers, inspected};
use crate::raw::{Arg, Outcome, Stack};
use crate::runtime::Natives;

pub(super) const NATIVES: Natives = &[
    (c"shell.Edited", |stack| {
        let (folder, path) = edited(stack)?;
        stack.push(path.as_str());
        stack.push(&*folder.to_string_lossy());
        stack.push(inspected(stack)?.client.borrow().game.library.manifest.size);
        Ok(3)
    }),
    (c"shell.Read", read),
    (c"shell.Save", save),
    (c"shell.Preview", preview),
    (c"shell.Patch", patch),
    (c"shell.Check", |stack| {
        let library = inspected(stack)?.client.borrow().game.library.clone();
        let read = library.read_draft(&take_path(stack)?, &stack.take::<Cow<str>>(2)?);

        stack.give(read.err().map(|problem| problem.cause))
    }),
    (c"shell.CommonPrefix", common_prefix),
    (c"shell.Copy", |stack| {
        stack
            .client("@shell")?
            .ui
            .clipboard()
            .write(&stack.take::<Cow<str>>(1)?);
        Ok(0)
    }),
    (c"shell.Paste", |stack| {
        stack.give(stack.client("@shell")?.ui.clipboard().read())
    }),
    (c"shell.Frame", |stack| {
        let (size, corner, zoom) = (stack.take(1)?, stack.take(2)?, stack.take(3)?);
        let client = inspected(stack)?.client;
        client
            .borrow_mut()
            .ui
            .set_preview(Preview { size, corner, zoom });
        Ok(0)
    }),
    (c"shell.SetTitle", |stack| {
        inspected(stack)?.client.borrow_mut().window.title = stack.take::<Cow<str>>(1)?.into();
        Ok(0)
    }),
];

fn edited(stack: &Stack) -> Result<(PathBuf, GamePath), GameError> {
    match inspected(stack)?.edited {
        Some(edited) => Ok(edited),
        None => bail!("only the editor works on files"),
    }
}

fn to_error(cause: impl ToString) -> GameError {
    GameError(cause.to_string().into())
}

fn take_path(stack: &Stack) -> Result<GamePath, GameError> {
    match GamePath::parse(&stack.take::<Cow<str>>(1)?).map_err(to_error)? {
        path if Library::holds_nodes(&path) => Ok(path),
        path => bail!("{path} is neither a scene nor a prefab"),
    }
}

/// `(path)`: returns a stamp of the file's contents, its text (nil if there is no such file), and any
/// problem.
fn read(stack: &mut Stack) -> Outcome {
    let path = take_path(stack)?;
    let file = OnDisk::read(&edited(stack)?.0, &path).map_err(|error| Problem::of(&path, error));
    stack.push(
        file.as_ref()
            .map_or_else(ToString::to_string, OnDisk::stamp),
    );

    match file.and_then(|file| file.text()) {
        Ok(text) => stack.give(text).map(|_| 2),
        Err(problem) => give_problem(stack, &problem).map(|_| 3),
    }
}

/// `(path, text, expected stamp or nil)`: writes the file and returns its new stamp. Returns nil without
/// writing if the file no longer has the expected stamp.
fn save(stack: &mut Stack) -> Outcome {
    let (path, text) = (take_path(stack)?, stack.take::<Cow<str>>(2)?);
    let inspected = inspected(stack)?;
    let mut file = OnDisk::read(&edited(stack)?.0, &path).map_err(to_error)?;

    if (stack.take_optional::<Cow<str>>(3)?).is_some_and(|expected| expected != file.stamp()) {
        return stack.give(None::<bool>);
    }

    // A prefab that is valid by itself may still contain itself through another, or break a scene that
    // uses it.
    let mut files = (*inspected.files).clone();
    files.insert(path.clone(), text.as_bytes());
    let library = inspected.client.borrow().game.library.clone();
    if let Some(problem) =
        (Library::read(&files).problems.iter()).find(|new| !library.problems.contains(new))
    {
        bail!("{problem}");
    }

    file.replace(&text)
        .map_err(|error| to_error(format!("cannot write {path}: {error}")))?;
    stack.give(file.stamp())
}

/// `(path, text)`: replaces the preview with this draft. Returns its top nodes, or nil and its first
/// problem.
fn preview(stack: &mut Stack) -> Outcome {
    let client = inspected(stack)?.client;
    let game = &mut client.borrow_mut().game;
    let read = game
        .library
        .read_draft(&take_path(stack)?, &stack.take::<Cow<str>>(2)?);

    match read {
        Ok(tops) => give_numbers(stack, game.show_draft(&tops)?),
        Err(problem) => give_problem(stack, &problem),
    }
}

/// `(path, entity, text)`: gives one node of the preview the fields of a node's text, which has no children of
/// its own. Returns whether that worked in place. If not, the whole file must be previewed again.
fn patch(stack: &mut Stack) -> Outcome {
    let client = inspected(stack)?.client;
    let game = &mut client.borrow_mut().game;

    let entity = game.world.by_number(stack.take::<f64>(2)? as u64);
    let read = game
        .library
        .read_draft(&take_path(stack)?, &stack.take::<Cow<str>>(3)?);

    stack.give(match (entity, read.as_deref()) {
        (Some(entity), Ok([fields])) => game.patch_draft(entity, fields),
        _ => false,
    })
}

/// `(text, text)`: returns how many bytes the two have alike at their starts.
fn common_prefix(stack: &mut Stack) -> Outcome {
    const BLOCK: usize = 256;

    let (Arg::String(old), Arg::String(new)) = (stack.arg(1), stack.arg(2)) else {
        bail!("CommonPrefix takes two strings");
    };
    let blocks = old.chunks_exact(BLOCK).zip(new.chunks_exact(BLOCK));
    let start = blocks.take_while(|(a, b)| a == b).count() * BLOCK;

    stack.give(
        start
            + old[start..]
                .iter()
                .zip(&new[start..])
                .take_while(|(a, b)| a == b)
                .count(),
    )
}

/// Gives nil, and then the problem.
fn give_problem(stack: &mut Stack, problem: &Problem) -> Outcome {
    stack.push_nil();
    let table = stack.push_table();
    stack.set_field(table, "Line", problem.line);
    stack.set_field(table, "Cause", &*problem.cause);
    Ok(2)
}
