//! Times a frame of one scene in Marquee and in Clay, turn about, then a reload, and then a busy server.

mod clay;
mod marquee;
mod reload;
mod server;

use std::time::{Duration, Instant};

const WINDOW: [f32; 2] = [1280.0, 720.0];
const ROUNDS: usize = 30;
/// Each side runs this many frames before the other has its turn. It is even, so that every
/// round starts from the same scene.
const FRAMES_A_ROUND: usize = 20;

/// What differs between one frame and the next.
#[derive(Clone, Copy, PartialEq)]
enum Change {
    ColumnWidth,
    EveryPlate,
    OnePlate,
    Nothing,
}

/// Left, top, right and bottom.
type Edges = [f32; 4];

fn main() {
    compare_with_clay();
    reload::report();
    server::report();
}

fn compare_with_clay() {
    println!(
        "A frame of 8,101 nodes; the median of {} frames.\n",
        ROUNDS * FRAMES_A_ROUND
    );
    println!(
        "{:<34}{:>12}{:>12}{:>9}",
        "what changes", "Marquee", "Clay", "ratio"
    );

    let mut clay = clay::Scene::new();
    for (change, name) in [
        (Change::ColumnWidth, "the column's width, so every node"),
        (Change::EveryPlate, "each plate's size, from a script"),
        (Change::OnePlate, "one plate's size"),
        (Change::Nothing, "nothing"),
    ] {
        let mut marquee = marquee::Scene::new(change);
        for _ in 0..2 {
            marquee.frame();
            assert_same_picture(&marquee.plates(), clay.frame(change));
        }

        let (mut ours, mut theirs) = (Vec::new(), Vec::new());
        for _ in 0..ROUNDS {
            time_frames(&mut ours, || marquee.frame());
            time_frames(&mut theirs, || {
                std::hint::black_box(clay.frame_unread(change));
            });
        }

        let (ours, theirs) = (median_ms(ours), median_ms(theirs));
        println!(
            "{name:<34}{ours:>9.4} ms{theirs:>9.4} ms{:>9.4}",
            ours / theirs
        );
    }
}

/// A time means nothing unless both sides did the same work. Marquee's edges are whole pixels.
fn assert_same_picture(ours: &[Edges], theirs: Vec<Edges>) {
    assert_eq!((ours.len(), theirs.len()), (8_000, 8_000));

    for (ours, theirs) in ours.iter().zip(theirs) {
        let is_near = ours.iter().zip(theirs).all(|(a, b)| (a - b).abs() < 1.0);
        assert!(is_near, "Marquee drew {ours:?} where Clay drew {theirs:?}");
    }
}

fn time_frames(times: &mut Vec<Duration>, mut frame: impl FnMut()) {
    for _ in 0..FRAMES_A_ROUND {
        let started = Instant::now();
        frame();
        times.push(started.elapsed());
    }
}

fn median_ms(mut times: Vec<Duration>) -> f64 {
    times.sort();
    times[times.len() / 2].as_secs_f64() * 1000.0
}
