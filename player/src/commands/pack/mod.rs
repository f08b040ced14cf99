//! `player pack`.

mod bundle;
mod output;
mod runtime;
mod web;
mod windows;

use std::path::Path;

use indicatif::HumanBytes;
use marquee_content::GamePath;
use marquee_session::Game;
use runtime::Runtime;

use crate::arguments::{Pack, System};
use crate::commands::source_at;
use crate::icon::Icon;
use crate::site;
use marquee_playthrough::source::{BUNDLED_GAME, Source, playable};
use marquee_playthrough::{Failure, print, say};

pub(crate) fn pack(arguments: &Pack) -> Result<(), Failure> {
    let (source, out) = (source_at(&arguments.game)?, &arguments.out);
    let game = playable(source.open()?)?;
    super::check::report_problems(&source, &game)?;

    let own_files = without_earlier_packs(&game);
    check_is_not_among(out, &source, &own_files)?;

    let paths: Vec<_> = own_files
        .into_iter()
        .filter(|path| !path.is_for_tests())
        .collect();
    let bytes = match arguments.web {
        true => pack_site(out, &source, &game, &paths)?,
        false => pack_for_desktop(arguments, &game, &paths)?,
    };
    print(format_args!(
        "Packed {} files into {} ({})",
        paths.len(),
        out.display(),
        HumanBytes(bytes)
    ));
    Ok(())
}

fn unwritable(out: &Path) -> impl Fn(std::io::Error) -> Failure {
    move |error| format!("cannot write {}: {error}", out.display()).into()
}

fn pack_site(
    out: &Path,
    source: &Source,
    game: &Game,
    paths: &[&GamePath],
) -> Result<u64, Failure> {
    site::find_player()?;

    let is_game = source
        .folder()
        .is_some_and(|folder| folder.canonicalize().ok() == out.canonicalize().ok());
    if !web::is_zip(out) && (is_game || !web::may_write_in(out)) {
        return Err(Failure::usage(format!(
            "a site at {} would replace or mix with other files; give -o a new folder",
            out.display()
        )));
    }

    if game.manifest().id.is_none() {
        say(
            "warning: game.toml has no id, so players will lose their saves if the site's path changes, as itch.io's does on each upload",
        );
    }

    let zip = output::zip(out, game, paths)
        .and_then(std::fs::read)
        .map_err(unwritable(out))?;
    web::write(out, &site::for_playing(game, zip)?).map_err(unwritable(out))
}

fn pack_for_desktop(arguments: &Pack, game: &Game, paths: &[&GamePath]) -> Result<u64, Failure> {
    let (out, mut runtime) = (&arguments.out, Runtime::find(arguments)?);
    warnings(arguments, runtime.as_ref())
        .for_each(|warning| say(format_args!("warning: {warning}")));

    let is_for_windows =
        |runtime: &&mut Runtime| runtime.system == System::Windows && !arguments.app;
    if let Some(runtime) = runtime.as_mut().filter(is_for_windows) {
        match windows::brand(&runtime.bytes, game, Icon::of(game)?.as_ref()) {
            Ok(bytes) => runtime.bytes = bytes,
            Err(error) => say(format_args!(
                "warning: the player keeps its own icon, name and console: {error}"
            )),
        }
    }
    let icon = if arguments.app { Icon::of(game)? } else { None };

    let written = output::zip(out, game, paths).and_then(|zip| match &runtime {
        Some(runtime) if arguments.app => {
            let bytes = zip.as_file().metadata()?.len() + runtime.bytes.len() as u64;
            bundle::write(out, &runtime.bytes, zip, game, icon.as_ref()).map(|()| bytes)
        }
        Some(runtime) => output::keep(output::fuse(out, &runtime.bytes, zip)?, out),
        None => output::keep(zip, out),
    });

    written.map_err(unwritable(out))
}

/// A game that was packed into its own folder is no part of the next pack.
fn without_earlier_packs(game: &Game) -> Vec<&GamePath> {
    let files = game.files();
    let bundles = files
        .paths()
        .filter_map(|path| path.as_str().strip_suffix(BUNDLED_GAME)?.strip_suffix('/'));
    let sites = files.paths().filter(|path| files.is_packed_game(path));
    let sites = sites.filter_map(|path| path.as_str().strip_suffix(site::GAME)?.strip_suffix('/'));
    let is_site = |folder: &&str| {
        files
            .paths()
            .any(|path| path.is_in(&format!("{folder}/{}", site::PLAYER_FOLDER)))
    };
    let bundles: Vec<_> = bundles.chain(sites.filter(is_site)).collect();

    (files.paths())
        .filter(|path| {
            !files.is_packed_game(path) && !bundles.iter().any(|bundle| path.is_in(bundle))
        })
        .collect()
}

fn check_is_not_among(out: &Path, source: &Source, own_files: &[&GamePath]) -> Result<(), Failure> {
    let Some((folder, target)) = source.folder().zip(out.canonicalize().ok()) else {
        return Ok(());
    };
    let is_target = |path: &&GamePath| {
        folder
            .join(path.as_str())
            .canonicalize()
            .is_ok_and(|file| file == target)
    };

    match own_files.iter().any(is_target) {
        true => Err(Failure::usage(format!(
            "{} is one of the game's own files",
            out.display()
        ))),
        false => Ok(()),
    }
}

/// What will surprise the author about the output.
fn warnings(arguments: &Pack, runtime: Option<&Runtime>) -> impl Iterator<Item = String> {
    let (shown, system) = (
        arguments.out.display(),
        runtime.map(|runtime| runtime.system),
    );
    let ending = arguments
        .out
        .extension()
        .unwrap_or_default()
        .to_ascii_lowercase();

    let of_name = match (system, ending.to_str()) {
        (_, Some("app")) if arguments.app => None,
        _ if arguments.app => Some(format!("macOS opens {shown} only if its name ends in .app")),
        (_, Some("app")) => Some(format!(
            "{shown} will be one file, whatever its name; try it with --app"
        )),
        (None, Some("exe")) => Some(format!(
            "{shown} will be a zip, whatever its name; try it with --exe"
        )),
        (Some(_), Some("zip")) => Some(format!(
            "{shown} will be an executable, whatever its name; try it without --exe"
        )),
        (Some(System::Linux | System::Macos), Some("exe")) => Some(format!(
            "{shown} will not run on Windows; try it with --for windows"
        )),
        _ => None,
    };
    let of_player = match (arguments.app, system == Some(System::Macos)) {
        (true, false) => Some(format!(
            "{shown} will not run on macOS, since its player is for another system"
        )),
        (false, true) => Some(format!(
            "{shown} cannot be signed, so other Macs will refuse it; try it with --app"
        )),
        _ => None,
    };
    of_name.into_iter().chain(of_player)
}
