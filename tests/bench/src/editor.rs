//! Times the editor's steps on a scene of 5,000 nodes. The budget for a drag is a frame at 60 Hz.

use std::fmt::Write as _;
use std::time::Duration;

use glam::Vec2;
use marquee_content::{Files, GamePath};
use marquee_input::{Button, InputEvent};
use marquee_session::{Game, Session, Setup, TICK};
use marquee_ui::Viewport;

use crate::WINDOW;
use crate::table::{self, median_ms, timed};

const NODES: usize = 5000;
const SCENE: &str = "scenes/main.ron";

pub(crate) fn report() {
    table::heading(
        "The editor, on a scene of 5,000 nodes; medians, short of the GPU.",
        ["a step", "a frame"],
    );

    for (shape, groups) in [("in 50 groups", 50), ("all siblings", 1)] {
        let folder = tempfile::tempdir().expect("a temporary folder");
        let (file, text) = (folder.path().join(SCENE), scene(groups));
        std::fs::create_dir(folder.path().join("scenes")).expect("the folder can be written");
        std::fs::write(&file, &text).expect("the folder can be written");

        let mut session = open(folder.path());
        let centre = Vec2::from(WINDOW) / 2.0;
        session.step(&[InputEvent::PointerMoved(centre)]);
        press(&mut session, &["MouseLeft"]);
        session.step(&[InputEvent::Down(Button::MOUSE_LEFT)]);

        let drags = (1..=60).map(|step| {
            let to = centre + Vec2::new(2.0, 1.0) * step as f32;
            timed(|| drop(session.step(&[InputEvent::PointerMoved(to)])))
        });
        let drags = drags.collect();
        session.step(&[InputEvent::Up(Button::MOUSE_LEFT)]);

        let nudges = (0..9).map(|_| press(&mut session, &["Right"])).collect();
        let copies = (0..5)
            .map(|_| press(&mut session, &["Ctrl", "D"]))
            .collect();
        press(&mut session, &["Ctrl", "S"]);

        let saved = std::fs::read_to_string(file).expect("it was saved");
        assert_eq!(saved.matches("Text: \"Moved\"").count(), 6);
        assert!(session.error_count() == 0 && !saved.contains("(400, 200)"));

        for (name, times, target) in [
            ("a drag", drags, Some(1.0)),
            ("a nudge", nudges, Some(1.0)),
            ("adding a node", copies, None),
        ] {
            let figures = [median_ms(times), TICK.0 * 1e3];
            table::row(&format!("{name}, {shape}"), "ms", figures, target);
        }
    }
}

/// Small plates, with a large label over the middle of them that is the last group's last child.
fn scene(groups: usize) -> String {
    let mut text = String::from("(Name: \"Screen\", UIRoot: true, Children: [\n");

    for group in 0..groups {
        text += "  (Prefab: \"Part\", Size: (1, 0, 1, 0), Children: [\n";
        for index in (group..NODES).step_by(groups) {
            let (x, y) = (index % 100 * 12, index / 100 * 14);
            let _ = writeln!(
                text,
                "    (Prefab: \"Frame\", Name: \"N{index}\", Position: ({x}, {y}), Size: (10, 10)),"
            );
        }
        if group + 1 == groups {
            text += "    (Prefab: \"TextLabel\", Text: \"Moved\", Position: (400, 200), Size: (600, 400)),\n";
        }
        text += "  ]),\n";
    }
    text + "])\n"
}

fn open(folder: &std::path::Path) -> Session {
    let game = Game::new("bench", Files::from_folder(folder).expect("it can be read"));
    let viewport = Viewport {
        size: WINDOW.into(),
        scale: 1.0,
    };
    let setup = Setup {
        saves: Some(folder.join(".data")),
        ..Setup::new(marquee_native::host(), viewport)
    };
    let path = GamePath::parse(SCENE).expect("a plain name");
    let mut session = Session::edit(&game, folder.into(), path, setup).expect("it starts");

    for _ in 0..5 {
        session.step(&[]);
    }
    session
}

/// Presses a chord, and returns how long the step of its last key took.
fn press(session: &mut Session, chord: &[&str]) -> Duration {
    let keys = chord.iter().filter_map(|name| Button::named(name));
    let mut last = Duration::ZERO;

    for key in keys.clone() {
        last = timed(|| drop(session.step(&[InputEvent::Down(key)])));
    }
    for key in keys {
        session.step(&[InputEvent::Up(key)]);
    }
    last
}
