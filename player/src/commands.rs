//! What each command does.

use std::io::Write;
use std::path::Path;
use std::time::{Duration, Instant};

use marquee_content::{Files, Role};
use marquee_session::{Game, Log, Mode, Session, TICK, Tally, TestRun};
use marquee_ui::Viewport;
use marquee_world::did_you_mean;

use crate::arguments::{Run, Screenshot, Test};
use crate::failure::Failure;
use crate::interrupt;
use crate::painter::Painter;

pub(crate) fn run(arguments: &Run) -> Result<(), Failure> {
    let game = open_playable(&arguments.game)?;

    let errors = match arguments.headless {
        true => run_headless(&game, arguments)?,
        #[cfg(feature = "graphics")]
        false => crate::window::run(&game, arguments)?,
        #[cfg(not(feature = "graphics"))]
        false => return Err(Failure::usage(crate::painter::NO_GRAPHICS)),
    };

    match arguments.frames {
        Some(_) => check_errors(errors),
        None => Ok(()),
    }
}

pub(crate) fn test(arguments: &Test) -> Result<(), Failure> {
    let game = open(&arguments.game)?;
    let mut painter = Painter::default();

    let Tally { passed, failed } = TestRun {
        game: &game,
        folder: &arguments.game,
        filter: arguments.filter.as_deref().unwrap_or_default(),
        updates_snapshots: arguments.update,
        paint: &mut |lists, size| painter.paint(lists, size),
        is_interrupted: &interrupt::is_requested,
    }
    .run();
    let _ = writeln!(std::io::stdout(), "{passed} passed, {failed} failed");

    match (passed, failed, &arguments.filter) {
        _ if interrupt::is_requested() => Err("interrupted before every case had run".into()),
        (0, 0, Some(filter)) => {
            Err(format!("no test file's path or case's name has \"{filter}\" in it").into())
        }
        (0, 0, None) => {
            Err("the game has no cases; declare them with test.case in a *.test.lua file".into())
        }
        (_, 0, _) => Ok(()),
        _ => Err(Failure::already_reported()),
    }
}

pub(crate) fn screenshot(arguments: &Screenshot) -> Result<(), Failure> {
    let out = &arguments.out;
    if !out
        .extension()
        .is_some_and(|extension| extension.eq_ignore_ascii_case("png"))
    {
        return Err(Failure::usage(format!(
            "{} must end in .png",
            out.display()
        )));
    }

    let viewport = Viewport {
        size: arguments.size,
        scale: arguments.scale,
    };
    let mut session = Session::start(
        &open_playable(&arguments.game)?,
        Log::default(),
        Mode::Play,
        viewport,
    )?;

    for _ in 0..arguments.frames {
        session.step(&[]);

        if session.is_over() || interrupt::is_requested() {
            break;
        }
    }

    let picture = session
        .client()
        .with_draw_lists(|lists| Painter::default().paint(lists, viewport.physical_size()));
    let errors = session.close();

    (picture?.save(out))
        .map_err(|error| Failure::usage(format!("cannot write {}: {error}", out.display())))?;
    check_errors(errors)
}

/// Returns how many errors the scripts raised.
fn run_headless(game: &Game, arguments: &Run) -> Result<usize, Failure> {
    let viewport = Viewport {
        size: arguments.size,
        scale: 1.0,
    };
    let mut session = Session::start(game, Log::default(), Mode::Play, viewport)?;
    let mut next_step = Instant::now();

    for _ in 0..arguments.frames.unwrap_or(u64::MAX) {
        if session.is_over() || interrupt::is_requested() {
            break;
        }

        std::thread::sleep(next_step.saturating_duration_since(Instant::now()));
        session.step(&[]);
        next_step = (next_step + Duration::from_secs_f64(TICK.0)).max(Instant::now());
    }

    Ok(session.close())
}

fn check_errors(errors: usize) -> Result<(), Failure> {
    match errors {
        0 => Ok(()),
        1 => Err("the game's scripts raised an error".into()),
        _ => Err(format!("the game's scripts raised {errors} errors").into()),
    }
}

fn open(folder: &Path) -> Result<Game, Failure> {
    let shown = folder.display();

    if folder.is_file() {
        return Err(Failure::usage(format!(
            "{shown} is a file; give the folder that holds the game"
        )));
    }
    if !folder.is_dir() {
        let hint = did_you_mean(&folder.to_string_lossy(), ["run", "test", "screenshot"]);
        return Err(Failure::usage(format!("there is no folder {shown}{hint}")));
    }

    let full_path = folder.canonicalize().unwrap_or_default();
    let name = full_path.file_name().unwrap_or_default().to_string_lossy();
    Ok(Game::new(&name, Files::from_folder(folder)?))
}

fn open_playable(folder: &Path) -> Result<Game, Failure> {
    let game = open(folder)?;
    let has = |role| game.files().with_role(role).next().is_some();

    if !has(Role::ClientScript) && !has(Role::ServerScript) {
        let advice = "add a file whose name ends in .client.lua or .server.lua";
        return Err(format!("{} has no scripts to run; {advice}", folder.display()).into());
    }
    Ok(game)
}
