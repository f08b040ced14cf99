//! `game.Assets`.

use std::borrow::Cow;
use std::sync::Arc;

use marquee_content::{ContentError, DataFormat, GamePath, read_image_size};
use marquee_state::SideState;
use marquee_world::{AssetKind, GameError, Side, bail};

use crate::api::{Service, declared, function};
use crate::raw::{Arg, Outcome, Stack};
use crate::runtime::Natives;

#[rustfmt::skip]
pub(super) const SERVICE: Service = Service {
    name: "Assets",
    doc: "The game's own files, by their paths from its folder. What reads a file runs again when that is saved.",
    members: &[
        function("Read", read, "(path: string) -> string", "A file's bytes."),
        function("List", list, "(folder: string?, recursive: boolean?) -> { string }",
            "The paths of the files directly in a folder, or at any depth, sorted."),
        function("Size", size, "(path: string) -> Vector", "An image's size in pixels, or a model's in metres."),
        declared("Preload", "(paths: { string } | string) -> ()", "Waits until these images, models and sounds are ready."),
        function("Parse", parse, "(text: string, format: \"json\" | \"toml\" | \"csv\") -> any",
            "A text as tables, as `require` gives a data file, but not frozen."),
    ],
    natives: &[NATIVES],
    luau: Some(include_str!("assets.luau")),
    ..Service::EMPTY
};

const NATIVES: Natives = &[
    (c"assets.preload", preload),
    // The path that a name stands for, whether or not there is such a file yet.
    (c"assets.pathOf", |stack| {
        let name = stack.take::<Cow<str>>(1)?;
        let path = stack
            .context
            .files
            .borrow()
            .locate(&name)
            .or_else(|_| GamePath::parse(&name));

        stack.give(path.map_err(to_error)?.as_str())
    }),
];

fn to_error(error: ContentError) -> GameError {
    GameError(error.to_string().into())
}

/// A client in the server's process has files that one which joins would not be given.
fn may_read(stack: &Stack, path: &GamePath) -> bool {
    stack.context.side == Side::Server || stack.context.files.borrow().is_public(path)
}

fn take_file(stack: &Stack) -> Result<GamePath, GameError> {
    let path = stack
        .context
        .files
        .borrow()
        .locate(&stack.take::<Cow<str>>(1)?)
        .map_err(to_error)?;

    match may_read(stack, &path) {
        true => Ok(path),
        false => Err(to_error(ContentError::ServerOnly(path))),
    }
}

fn read(stack: &mut Stack) -> Outcome {
    let bytes = stack
        .context
        .files
        .borrow()
        .read(&take_file(stack)?)
        .map_err(to_error)?;
    stack.give(&*bytes)
}

fn list(stack: &mut Stack) -> Outcome {
    let folder = GamePath::parse(&stack.take_optional::<Cow<str>>(1)?.unwrap_or_default())
        .map_err(to_error)?;
    let is_recursive = !matches!(stack.arg(2), Arg::Nil | Arg::Bool(false));

    let files = stack.context.files.borrow().clone();
    if files.contains(&folder) {
        bail!("{folder} is a file, and Assets.List takes a folder");
    }

    let is_direct = |path: &GamePath| {
        !path.as_str()[folder.as_str().len()..]
            .trim_start_matches('/')
            .contains('/')
    };
    let paths: Vec<_> = files
        .under(&folder)
        .filter(|path| (is_recursive || is_direct(path)) && may_read(stack, path))
        .filter(|path| !path.as_str().ends_with(".luaurc"))
        .collect();
    stack.give_array(paths.into_iter().map(GamePath::as_str))
}

fn size(stack: &mut Stack) -> Outcome {
    if let Some(size) = marquee_assets::built_in_size(&stack.take::<Cow<str>>(1)?) {
        return stack.give(size.as_vec2());
    }

    let (path, files) = (take_file(stack)?, stack.context.files.borrow().clone());

    match path.asset_kind() {
        Some(AssetKind::Mesh) => stack.give(
            marquee_content::read_mesh(&path, &files, false)
                .map_err(to_error)?
                .size,
        ),
        Some(AssetKind::Image) => {
            stack.give(read_image_size(path, &files).map_err(to_error)?.as_vec2())
        }
        _ => bail!(
            "Assets.Size takes an image or a model, and {path} is neither; a file's length is #Assets.Read(path)"
        ),
    }
}

/// `(path)`: starts loading a file, and returns whether it is ready.
fn preload(stack: &mut Stack) -> Outcome {
    let (path, name) = (take_file(stack)?, Arc::from(stack.take::<Cow<str>>(1)?));

    stack.give(match &stack.context.state {
        SideState::Client(client) => client.borrow_mut().preload(&name, &path),
        SideState::Server(server) => server.borrow_mut().preload(&name, &path),
    })
}

fn parse(stack: &mut Stack) -> Outcome {
    let name = stack.take::<Cow<str>>(2)?.into_owned();
    let Some(format) = DataFormat::named(&name) else {
        bail!("Assets.Parse takes json, toml or csv, got \"{name:.40}\"");
    };

    let Arg::String(bytes) = stack.arg(1) else {
        return Err(stack.wrong_argument(1, "a string"));
    };
    match str::from_utf8(bytes).map(|text| format.parse(text)) {
        Ok(Ok(data)) => stack.push_data(&data),
        Ok(Err(error)) => bail!("this is not {}: {error}", name.to_uppercase()),
        Err(_) => bail!("this is not {}: it is not UTF-8 text", name.to_uppercase()),
    }
    Ok(1)
}
