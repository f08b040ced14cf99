//! How stale a client's world is over a bad link, and how true.

use std::time::{Duration, Instant};

use marquee_session::{Game, TICK};
use marquee_sockets::{Congestion, RelayConditions};

use crate::game;
use crate::rig::{Rig, link};
use crate::table::{heading, median, row};

const RUN: Duration = Duration::from_secs(20);
/// What happens before this is not counted. `probe.lua` has the same figure.
const WARM_UP: Duration = Duration::from_secs(2);
const OUTAGE: Duration = Duration::from_secs(8);

const CLEAN: RelayConditions = link(0.0, 0.0, 0.0);
const LOSSY: RelayConditions = link(0.02, 0.0, 0.0);

/// Each link's name, and its target for ages in milliseconds.
const BAD_LINKS: [(&str, RelayConditions, f64); 3] = [
    ("2% loss", LOSSY, 300.0),
    ("1 Mbit/s", link(0.0, 0.0, 1e6), 300.0),
    ("5% loss, 20 ms of jitter", link(0.05, 0.02, 0.0), 500.0),
];

pub(crate) fn report() {
    heading(
        "1,000 moving parts, at 50 ms each way; ages are 99th percentiles.",
        ["measured", "target"],
    );
    let check = |name: &str, unit, measured, target| row(name, unit, [measured, target], Some(1.0));

    for (name, link, target) in BAD_LINKS {
        let run = Run::measure(&orbits(), link, Congestion::default());

        println!("{name}");
        check("  age of an attribute", "ms", run.attribute_age, target);
        check("  its median in the last 2 s", "ms", run.final_age, target);
        check(
            "  an event, to the client",
            "ms",
            run.last.event_down,
            target,
        );
        check("  an event, to the server", "ms", run.last.event_up, target);
        check(
            "  the least fresh part, at its worst",
            "ms",
            run.oldest_part,
            1500.0,
        );
        row(
            "  drawn error within 30 m",
            "cm",
            [run.last.drawn_error, 10.0],
            (link.link == LOSSY.link).then_some(1.0),
        );
    }

    let nodes = with_probe(include_bytes!("../scripts/nodes.lua"));
    println!("1,000 moving UI nodes in place of the parts");
    for (name, link, target) in BAD_LINKS {
        row(
            &format!("  age of an attribute, {name}"),
            "ms",
            [
                Run::measure(&nodes, link, Congestion::default()).attribute_age,
                target,
            ],
            None,
        );
    }

    println!("a clean link");
    for (name, game) in [
        ("scripted", orbits()),
        ("loose", with_probe(include_bytes!("../scripts/heap.lua"))),
    ] {
        check(
            &format!("  UDP bytes a tick, {name}"),
            "B",
            Run::measure(&game, CLEAN, Congestion::default()).bytes_a_tick,
            2200.0,
        );
    }

    check(
        "caught up after an outage of 8 s",
        "s",
        time_to_catch_up(),
        2.0,
    );
    check(
        "a download of 4 MB at 2% loss",
        "s",
        time_to_download(Congestion::default()),
        8.0,
    );
}

pub(crate) fn compare_controllers() {
    println!(
        "\nCongestion controllers: an attribute's 99th percentile age with 1,000 parts moving, and a download.\n"
    );

    for congestion in [Congestion::QueueDelay, Congestion::Cubic, Congestion::Bbr] {
        for (name, link, _) in BAD_LINKS {
            let Run {
                attribute_age,
                oldest_part,
                ..
            } = Run::measure(&orbits(), link, congestion);
            println!(
                "{:<12}{name:<28}{attribute_age:>7.0} ms; the least fresh part {oldest_part:.0} ms",
                format!("{congestion:?}")
            );
        }
        println!(
            "{:<12}{:<28}{:>7.1} s",
            format!("{congestion:?}"),
            "4 MB at 2% loss",
            time_to_download(congestion)
        );
    }
}

fn orbits() -> Game {
    with_probe(include_bytes!("../scripts/orbits.lua"))
}

fn with_probe(script: &[u8]) -> Game {
    game::of(&[
        ("game.server.lua", script),
        ("probe.lua", include_bytes!("../scripts/probe.lua")),
        ("probe.server.lua", b"Update = require('./probe').serve()"),
        ("probe.client.lua", b"Update = require('./probe').watch()"),
    ])
}

/// What `probe.lua` writes in the window's title on each frame. Times are in milliseconds.
#[derive(Clone, Copy, Default)]
struct Reading {
    attribute_age: f64,
    oldest_part: f64,
    /// These three are 99th percentiles so far.
    event_down: f64,
    event_up: f64,
    drawn_error: f64,
}

impl From<Vec<f64>> for Reading {
    fn from(figures: Vec<f64>) -> Self {
        Self {
            attribute_age: figures[0],
            oldest_part: figures[1],
            event_down: figures[2],
            event_up: figures[3],
            drawn_error: figures[4],
        }
    }
}

struct Run {
    attribute_age: f64,
    final_age: f64,
    oldest_part: f64,
    bytes_a_tick: f64,
    last: Reading,
}

impl Run {
    fn measure(game: &Game, link: RelayConditions, congestion: Congestion) -> Self {
        let mut rig = Rig::start(game, link, congestion).expect("it joins");

        rig.play(WARM_UP);
        let bytes_before = rig.relay.bytes_to_client();
        let readings: Vec<_> = rig.play(RUN).into_iter().map(Reading::from).collect();

        let mut ages: Vec<_> = readings
            .iter()
            .map(|reading| reading.attribute_age)
            .collect();
        let final_age = median(ages[ages.len().saturating_sub(120)..].to_vec());
        ages.sort_by(f64::total_cmp);

        Self {
            attribute_age: ages[ages.len() * 99 / 100],
            final_age,
            oldest_part: readings
                .iter()
                .map(|reading| reading.oldest_part)
                .fold(0.0, f64::max),
            bytes_a_tick: (rig.relay.bytes_to_client() - bytes_before) as f64 * TICK.0
                / RUN.as_secs_f64(),
            last: readings[readings.len() - 1],
        }
    }
}

fn time_to_catch_up() -> f64 {
    let mut rig = Rig::start(&orbits(), CLEAN, Congestion::default()).expect("it joins");

    rig.play(WARM_UP);
    rig.relay.cut(true);
    rig.play(OUTAGE);
    rig.relay.cut(false);

    let healed = Instant::now();
    while !matches!(
        Reading::from(rig.frame()),
        Reading {
            attribute_age: ..300.0,
            oldest_part: ..1500.0,
            ..
        }
    ) {}
    healed.elapsed().as_secs_f64()
}

/// From dialling to playing. It is infinite if the rig gives up.
fn time_to_download(congestion: Congestion) -> f64 {
    let mut noise = vec![0; 4_000_000];
    fastrand::Rng::with_seed(1).fill(&mut noise);

    let game = game::of(&[("noise.bin", &noise), ("main.server.lua", b"")]);
    Rig::start(&game, LOSSY, congestion).map_or(f64::INFINITY, |rig| rig.time_to_join.as_secs_f64())
}
