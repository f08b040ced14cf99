//! The commands that run a game.

use std::io::IsTerminal;
use std::net::SocketAddr;
use std::time::{Duration, Instant};

use glam::Vec2;
use marquee_native::interrupt;
use marquee_session::{Log, Mode, Session, Setup, TICK, TestCounts, TestRun};
use marquee_ui::Viewport;

use crate::arguments::{Join, Play, Run, Screenshot, Test};
use crate::commands::{given_or_fused, source_at};
use crate::desktop::{DesktopSockets, options};
use crate::painter::Painter;
use marquee_playthrough::DataFolder;
use marquee_playthrough::source::{Source, packed_name, playable};
use marquee_playthrough::{Failure, print};
use marquee_playthrough::{Plan, Playthrough};

pub(crate) fn run(arguments: &Run) -> Result<(), Failure> {
    let source = given_or_fused(arguments.game.as_deref())?;
    if source.is_none() && arguments.host.is_some() {
        return Err(Failure::usage("--host needs a game to host"));
    }

    if let Some(Source::Packed(file)) = &source {
        let data = DataFolder::new(arguments.play.data.as_deref(), None)?;
        marquee_playthrough::log_file::start(&data.log_of(&packed_name(file)));
    }

    let mut plan = Plan::new(source, options(&arguments.play))?;
    plan.host = arguments.host;
    if let Some(version) = plan.manifest().version {
        marquee_playthrough::log_file::write(&format!("--- the game's version is {version}\n"));
    }
    play(plan, &arguments.play, arguments.web)
}

/// The title of the box that tells of a failure, if a person is there and would otherwise see nothing.
pub(crate) fn message_box_title(arguments: &Run) -> Option<String> {
    let is_attended = !arguments.play.headless && arguments.play.frames.is_none();
    let file = arguments
        .game
        .clone()
        .or_else(|| std::env::current_exe().ok())?;

    (is_attended && file.is_file() && !std::io::stderr().is_terminal()).then(|| packed_name(&file))
}

pub(crate) fn join(arguments: &Join) -> Result<(), Failure> {
    let mut plan = Plan::new(None, options(&arguments.play))?;

    plan.join = Some(arguments.address.clone());
    play(plan, &arguments.play, None)
}

pub(super) fn play(plan: Plan, arguments: &Play, web: Option<SocketAddr>) -> Result<(), Failure> {
    let sockets = Box::new(DesktopSockets::new(web.zip(plan.game()))?);
    let errors = match arguments.headless {
        true => run_headless(plan, arguments.size, sockets)?,
        #[cfg(feature = "graphics")]
        false => crate::window::run(plan, arguments.size, sockets)?,
        #[cfg(not(feature = "graphics"))]
        false => return Err(Failure::usage(crate::painter::NO_GRAPHICS)),
    };

    match arguments.frames {
        Some(_) => check_errors(errors),
        None => Ok(()),
    }
}

pub(crate) fn test(arguments: &Test) -> Result<(), Failure> {
    let source = source_at(&arguments.game)?;
    let mut painter = Painter::default();

    let TestCounts { passed, failed } = TestRun {
        game: &source.open()?,
        host: marquee_native::host(),
        folder: source.folder(),
        filter: arguments.filter.as_deref().unwrap_or_default(),
        updates_snapshots: arguments.update,
        paint: &mut |frame, size| painter.paint(frame, size),
        is_interrupted: &interrupt::is_requested,
    }
    .run();
    print(format_args!("{passed} passed, {failed} failed"));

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

    let game = playable(source_at(&arguments.game)?.open()?)?;
    let viewport = Viewport {
        size: arguments.size.unwrap_or(game.manifest().size),
        scale: arguments.scale,
    };

    let setup = Setup {
        language: arguments.locale.clone(),
        ..Setup::new(marquee_native::host(), viewport)
    };
    let mut session = Session::start(&game, Log::default(), Mode::Play, setup)?;
    for _ in 0..arguments.frames {
        session.step(&[]);
        if session.is_over() || interrupt::is_requested() {
            break;
        }
    }

    let frame = session.client_mut().finish_picture();
    let picture = Painter::default().paint(&frame, viewport.physical_size());
    session.close();
    (picture?.save(out))
        .map_err(|error| Failure::usage(format!("cannot write {}: {error}", out.display())))?;
    check_errors(session.error_count())
}

/// Runs the game in real time with no window. Returns how many errors the scripts raised.
fn run_headless(
    plan: Plan,
    size: Option<Vec2>,
    sockets: Box<DesktopSockets>,
) -> Result<usize, Failure> {
    let setup = plan.setup(
        marquee_native::host(),
        Viewport {
            size: size.unwrap_or(plan.manifest().size),
            scale: 1.0,
        },
    );
    let mut playthrough = Playthrough::start(plan, setup, sockets)?;
    let mut next_step = Instant::now();

    while !playthrough.is_over() {
        std::thread::sleep(next_step.saturating_duration_since(Instant::now()));
        playthrough.advance(TICK, &[], None);
        next_step = (next_step + Duration::from_secs_f64(TICK.0)).max(Instant::now());
    }
    playthrough.close()
}

fn check_errors(errors: usize) -> Result<(), Failure> {
    match errors {
        0 => Ok(()),
        1 => Err("the game had an error".into()),
        _ => Err(format!("the game had {errors} errors").into()),
    }
}
