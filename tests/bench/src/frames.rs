//! Times a frame of the same UI in Marquee, Clay and Taffy. Marquee's frame is a whole step without the
//! GPU: the server's tick, and the client's script and four UI passes.

use std::hint::black_box;

use marquee_session::Session;

use crate::table::{self, median_ms, timed};
use crate::{clay, game, taffy};

const ROUNDS: usize = 30;
/// Each engine runs this many frames before the next has its turn. The count is even, so that every round
/// starts from the same state.
const FRAMES_A_ROUND: usize = 20;

/// What differs between one frame and the next.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Change {
    ColumnWidth,
    EveryPlate,
    OnePlate,
    Nothing,
}

/// Left, top, right and bottom.
pub(crate) type Edges = [f32; 4];

pub(crate) fn report() {
    let mut clay = clay::Scene::new();
    let rows = [
        (Change::ColumnWidth, "the column's width", Some(0.15)),
        (Change::OnePlate, "one plate's size", Some(1.0 / 30.0)),
        (Change::Nothing, "nothing", Some(1.0 / 100.0)),
        (
            Change::EveryPlate,
            "each plate's size, by a script",
            Some(0.6),
        ),
    ]
    .map(|(change, name, target)| (name, target, measure(change, &mut clay)));

    let frames = ROUNDS * FRAMES_A_ROUND;
    let title = format!("What changes in a frame of 8,101 nodes; the median of {frames} frames.");
    table::heading(&title, ["Marquee", "Clay"]);
    for (name, target, [ours, clays, _]) in rows {
        table::row(name, "ms", [ours, clays], target);
    }

    table::heading(
        "The same beside Taffy, which only lays out.",
        ["Marquee", "Taffy"],
    );
    for (name, _, [ours, _, taffys]) in rows {
        table::row(name, "ms", [ours, taffys], None);
    }
}

/// The median frame times of Marquee, Clay and Taffy, in that order.
fn measure(change: Change, clay: &mut clay::Scene) -> [f64; 3] {
    let (mut marquee, mut taffy) = (start(change), taffy::Scene::new());

    // Marquee ran one step on starting, so the others run one frame to match.
    clay.frame_unread(change);
    taffy.frame(change);

    for _ in 0..3 {
        let before = revision(&marquee);
        marquee.step(&[]);
        taffy.frame(change);

        assert_same_picture(&plates(&marquee), clay.frame(change));
        assert_same_picture(&plates(&marquee), taffy.plates());
        // The renderer uploads, and the window draws, only for a new revision.
        assert_eq!(revision(&marquee) == before, change == Change::Nothing);
    }

    let mut sides: [&mut dyn FnMut(); 3] = [
        &mut || drop(marquee.step(&[])),
        &mut || _ = black_box(clay.frame_unread(change)),
        &mut || taffy.frame(change),
    ];
    let mut times = [(); 3].map(|()| Vec::new());
    for _ in 0..ROUNDS {
        for (frame, times) in sides.iter_mut().zip(&mut times) {
            times.extend((0..FRAMES_A_ROUND).map(|_| timed(&mut *frame)));
        }
    }
    times.map(median_ms)
}

pub(crate) fn start(change: Change) -> Session {
    game::start(&game::of(&sources(change)))
}

pub(crate) fn sources(change: Change) -> [(&'static str, &'static [u8]); 2] {
    let script: &[u8] = match change {
        Change::ColumnWidth => include_bytes!("../scripts/column.lua"),
        Change::EveryPlate => include_bytes!("../scripts/every_plate.lua"),
        Change::OnePlate => include_bytes!("../scripts/one_plate.lua"),
        Change::Nothing => include_bytes!("../scripts/nothing.lua"),
    };

    [
        ("scene.lua", include_bytes!("../scripts/scene.lua")),
        ("main.client.lua", script),
    ]
}

fn revision(session: &Session) -> u64 {
    game::draw_list(session).revision
}

fn plates(session: &Session) -> Vec<Edges> {
    game::draw_list(session)
        .quads
        .iter()
        .map(|plate| plate.rect)
        .collect()
}

/// Checks that two engines gave the same layout, so that their times are comparable.
/// Marquee rounds edges to whole pixels.
fn assert_same_picture(ours: &[Edges], theirs: Vec<Edges>) {
    assert_eq!((ours.len(), theirs.len()), (8_000, 8_000));

    for (ours, theirs) in ours.iter().zip(theirs) {
        let is_near = ours.iter().zip(theirs).all(|(a, b)| (a - b).abs() < 1.0);
        assert!(
            is_near,
            "Marquee drew {ours:?} where its peer has {theirs:?}"
        );
    }
}
