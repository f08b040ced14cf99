//! The 2D world. Marquee's time is a whole step without the GPU; LÖVE's is its loop that fills a SpriteBatch.

use std::io::Cursor;
use std::path::Path;
use std::time::Duration;

use image::{ImageFormat, Rgba, RgbaImage};
use marquee_draw::Pass;
use marquee_session::Session;
use marquee_sockets::Congestion;

use crate::desktop::Desktop;
use crate::game;
use crate::rig::{Rig, link};
use crate::table::{heading, median, median_ms, row, timed};

const ROUNDS: usize = 7;
const FRAMES_A_ROUND: usize = 60;

pub(crate) fn report() {
    let desktop = Desktop::open();
    let mut ways =
        ["drawn", "written", "moving", "animated", "sorted"].map(|way| start("swarm", way, 20_000));

    let rounds: Vec<_> = (0..ROUNDS)
        .map(|_| {
            let [drawn, written, moving, animated, sorted] = ways.each_mut().map(time_frames);
            [
                drawn,
                written,
                moving,
                animated,
                sorted,
                time_love(&desktop),
            ]
        })
        .collect();
    let [drawn, written, moving, animated, sorted, love] =
        std::array::from_fn(|side| median(rounds.iter().map(|round| round[side]).collect()));

    heading(
        "20,000 sprites that move and change cell.",
        ["Marquee", "LÖVE"],
    );
    row("by Draw.Sprite", "ms", [drawn, love], Some(0.8));
    row(
        "by two property writes each",
        "ms",
        [written, love],
        Some(1.5),
    );
    row("by Velocity, on one cell", "ms", [moving, love], Some(0.4));
    row(
        "by Velocity, and animated at 60 Hz",
        "ms",
        [animated, love],
        Some(0.4),
    );

    heading("The same, by property writes.", ["YSort", "unsorted"]);
    row("a frame", "ms", [sorted, written], Some(1.3));

    heading("A frame of the 2D world.", ["measured", "target"]);
    for (name, load, quads, target) in [
        (
            "scrolling a map of 1,024 × 1,024",
            "scrolling",
            80 * 45,
            0.2,
        ),
        ("100,000 particles", "particles", 99_000, 2.0),
        ("2,000 boxes that Move among tiles", "runners", 500, 3.0),
    ] {
        let mut session = start("stage", load, quads);
        let times = (0..ROUNDS).map(|_| time_frames(&mut session)).collect();
        row(name, "ms", [median(times), target], Some(1.0));
    }
}

pub(crate) fn report_horde() {
    const RUN: Duration = Duration::from_secs(20);

    let game = game::of(&[
        ("horde.lua", include_bytes!("../scripts/sprites/horde.lua")),
        ("main.server.lua", b"Update = require('./horde').serve()"),
        ("main.client.lua", b"Update = require('./horde').watch()"),
    ]);
    heading(
        "2,000 enemies that the server steers, a pixel a frame, at 50 ms each way.",
        ["measured", "target"],
    );

    for (name, loss) in [("a clean link", 0.0), ("2% loss", 0.02)] {
        let mut rig =
            Rig::start(&game, link(loss, 0.0, 0.0), Congestion::default()).expect("it joins");
        rig.play(Duration::from_secs(2));

        let bytes_before = rig.relay.bytes_to_client();
        let errors = rig.play(RUN).pop().expect("a frame");
        let rate = (rig.relay.bytes_to_client() - bytes_before) as f64 / RUN.as_secs_f64();

        println!("{name}");
        row(
            "  UDP bytes to the client",
            "kB/s",
            [rate / 1e3, 100.0],
            Some(1.0),
        );
        println!(
            "  a drawn step's error: median {:.2} px, 99th percentile {:.2} px",
            errors[0] / 100.0,
            errors[1] / 100.0
        );
    }
}

/// Starts the game in which `module.load()` gives the Update, and checks that it comes to draw `least_quads`.
fn start(module: &str, load: &str, least_quads: usize) -> Session {
    let mut sheet = Cursor::new(Vec::new());
    RgbaImage::from_pixel(64, 16, Rgba([255; 4]))
        .write_to(&mut sheet, ImageFormat::Png)
        .expect("it is in memory");

    let script = format!("Update = require('./{module}').{load}()");
    let mut session = game::start(&game::of(&[
        ("swarm.lua", include_bytes!("../scripts/sprites/swarm.lua")),
        ("stage.lua", include_bytes!("../scripts/sprites/stage.lua")),
        (
            "sheet.json",
            include_bytes!("../scripts/sprites/sheet.json"),
        ),
        ("game.toml", include_bytes!("../scripts/sprites/game.toml")),
        ("sheet.png", sheet.get_ref()),
        ("main.client.lua", script.as_bytes()),
    ]));

    (0..2).for_each(|_| _ = time_frames(&mut session));
    let quads = quads(&session);
    assert!(quads >= least_quads, "{load} draws only {quads} quads");
    session
}

fn quads(session: &Session) -> usize {
    (session.client().picture().passes.iter())
        .map(|pass| match pass {
            Pass::Sprites(sprites) => sprites.list.quads.len(),
            _ => 0,
        })
        .sum()
}

fn time_frames(session: &mut Session) -> f64 {
    let times = (0..FRAMES_A_ROUND).map(|_| timed(|| drop(session.step(&[]))));
    let time = median_ms(times.collect());

    assert_eq!(session.error_count(), 0);
    time
}

fn time_love(desktop: &Desktop) -> f64 {
    let output = (desktop.command("love"))
        .arg(Path::new(env!("CARGO_MANIFEST_DIR")).join("peers/love_sprites"))
        .output()
        .expect("love is installed");

    let printed = String::from_utf8_lossy(&output.stdout);
    (printed.trim().parse()).unwrap_or_else(|_| panic!("LÖVE gave no time:\n{printed}"))
}
