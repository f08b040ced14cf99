//! The time from a save to the frame that shows it, in a game of 200 scripts at 60 frames a second.

use std::path::Path;
use std::time::{Duration, Instant};

use marquee_content::{GamePath, Watcher};
use marquee_session::{Game, Log, Mode, Session, Setup, TICK};
use marquee_ui::Viewport;

use crate::table::{self, median_ms, timed};
use crate::{WINDOW, game};

const SCRIPTS: usize = 200;
const SAVES: u32 = 40;

pub(crate) fn report() {
    println!(
        "\nFrom a save to the changed frame, in a game of {SCRIPTS} scripts; {SAVES} saves.\n"
    );
    println!(
        "{:<34}{:>12}{:>12}{:>16}",
        "what is saved", "median", "of it, work", "frames at most"
    );

    for (name, file) in [
        ("one script", "panel0.client.lua"),
        ("a module that all require", "theme.lua"),
    ] {
        let folder = tempfile::tempdir().expect("a temporary folder");
        let (waits, work, frames) = measure(folder.path(), file);
        println!(
            "{name:<34}{:>9.1} ms{:>9.1} ms{frames:>16}",
            median_ms(waits),
            median_ms(work)
        );
    }
    compare_speeds();
}

fn compare_speeds() {
    const PATH: &str = "sums.client.lua";
    let source = include_str!("../scripts/sums.lua");
    let mut sessions = [(); 2].map(|()| game::start(&game::of(&[(PATH, source.as_bytes())])));

    for version in 0..SAVES {
        let saved = format!("{source}-- {version}");
        let path = GamePath::parse(PATH).expect("a plain name");
        sessions[0].reload(vec![(path, Some(saved.as_bytes().into()))]);
    }

    let mut times = [Vec::new(), Vec::new()];
    for _ in 0..300 {
        for (session, times) in sessions.iter_mut().zip(&mut times) {
            times.push(timed(|| drop(session.step(&[]))));
        }
    }

    table::heading("A script's speed after those saves.", ["reloaded", "fresh"]);
    table::row(
        "a step of arithmetic",
        "ms",
        times.map(median_ms),
        Some(1.1),
    );
}

/// Writes a version of a file. Each version gives its frames a different colour.
fn save(folder: &Path, file: &str, version: u32) {
    let source = match file {
        "theme.lua" => format!("return {version}"),
        _ => format!(
            "local own = {version}\n{}",
            include_str!("../scripts/panel.lua").replace("local own = 0\n", "")
        ),
    };
    std::fs::write(folder.join(file), source).expect("the folder can be written");
}

/// Returns each save's latency, the part of that spent reloading and drawing, and the
/// most frames that any save took to show.
fn measure(folder: &Path, file: &str) -> (Vec<Duration>, Vec<Duration>, u32) {
    save(folder, "theme.lua", 0);
    (0..SCRIPTS).for_each(|index| save(folder, &format!("panel{index}.client.lua"), 0));

    let (mut watcher, files) = Watcher::start(folder).expect("the folder can be watched");
    let viewport = Viewport {
        size: WINDOW.into(),
        scale: 1.0,
    };
    let mut session = Session::start(
        &Game::new("bench", files),
        Log::default(),
        Mode::Play,
        Setup::new(marquee_native::host(), viewport),
    )
    .expect("it starts");
    session.step(&[]);

    let frame = Duration::from_secs_f64(TICK.0);
    let picture = |session: &Session| session.client().picture().id();
    let (mut waits, mut work, mut most_frames) = (Vec::new(), Vec::new(), 0);

    for version in 1..=SAVES {
        let (before, saved) = (picture(&session), Instant::now());
        save(folder, file, version);

        // Saves fall evenly over the time between two frames.
        for frames in 1.. {
            let due = saved + frame * frames - frame * version / SAVES;
            std::thread::sleep(due.saturating_duration_since(Instant::now()));

            let (started, changes) = (Instant::now(), watcher.take_changes());
            if !changes.is_empty() {
                session.reload(changes);
            }
            session.step(&[]);

            if picture(&session) != before {
                waits.push(saved.elapsed());
                work.push(started.elapsed());
                most_frames = most_frames.max(frames);
                break;
            }
        }
    }

    assert_eq!(session.error_count(), 0);
    (waits, work, most_frames)
}
