//! `player edit`.

use std::path::Path;

use marquee_content::{GamePath, Library};
use marquee_session::Game;
use marquee_world::did_you_mean;

use crate::arguments::Edit;
use crate::commands::source_at;
use marquee_playthrough::Failure;
use marquee_playthrough::Plan;

pub(crate) fn edit(arguments: &Edit) -> Result<(), Failure> {
    let source = source_at(&arguments.game)?;
    let Some(folder) = source.folder().map(Path::canonicalize).transpose()? else {
        let shown = arguments.game.display();
        return Err(Failure::usage(format!(
            "{shown} is packed, and the editor needs a game's folder"
        )));
    };

    let (game, watcher) = source.open_watched()?;
    let path = find_file(&game, &folder, arguments.scene.as_deref())?;

    let mut plan = Plan::of(
        Some((source, game, watcher)),
        crate::desktop::options(&arguments.play),
    )?;
    plan.edited = Some(path);
    super::play::play(plan, &arguments.play, None)
}

/// Finds the scene or prefab to edit.
/// Only a full path can start a new file, so a misspelt name never does.
fn find_file(game: &Game, folder: &Path, given: Option<&str>) -> Result<GamePath, Failure> {
    let files: Vec<_> = game
        .files()
        .paths()
        .filter(|path| Library::holds_nodes(path))
        .collect();
    let main = GamePath::parse("scenes/main.ron")?;

    let Some(given) = given else {
        let scenes = || files.iter().copied().filter(|path| path.is_in("scenes"));
        return Ok(scenes()
            .find(|path| **path == main)
            .or(scenes().next())
            .unwrap_or(&main)
            .clone());
    };

    // Tab completion gives a path relative to the working directory.
    let completed = Path::new(given).canonicalize().ok();
    let completed =
        completed.and_then(|file| Some(file.strip_prefix(folder).ok()?.to_str()?.to_owned()));
    let name = completed
        .filter(|name| name.ends_with(".ron"))
        .unwrap_or(given.to_owned())
        .replace('\\', "/");
    let stem = name.strip_suffix(".ron").unwrap_or(&name);

    let candidates = ["", "scenes/", "prefabs/"]
        .map(|start| GamePath::parse(&format!("{start}{stem}.ron")).ok());
    if let Some(found) = candidates
        .iter()
        .flatten()
        .find(|path| files.contains(path))
    {
        return Ok(found.clone());
    }

    let has_twin = |path: &GamePath| {
        files
            .iter()
            .any(|other| other.as_str().eq_ignore_ascii_case(path.as_str()))
    };
    match &candidates[0] {
        Some(path) if Library::holds_nodes(path) && !has_twin(path) => Ok(path.clone()),
        _ => {
            let short = |path: &str| {
                Path::new(path)
                    .file_stem()
                    .unwrap_or_default()
                    .to_string_lossy()
                    .into_owned()
            };
            let names: Vec<_> = files.iter().map(|path| short(path.as_str())).collect();
            let hint = Some(did_you_mean(&short(stem), names.iter().map(String::as_str)))
                .filter(|hint| !hint.is_empty());
            let hint =
                hint.unwrap_or("; to start one, give its path, such as scenes/menu.ron".to_owned());

            Err(Failure::usage(format!(
                "the game has no scene or prefab {given}{hint}"
            )))
        }
    }
}
