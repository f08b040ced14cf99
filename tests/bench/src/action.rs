//! A 3D action game's loads: a horde of animated characters, many lights, and building paths.

use std::time::Duration;

use glam::Vec2;
use marquee_draw::Pass;
use marquee_input::{Button, InputEvent};
use marquee_session::TICK;
use marquee_sockets::Congestion;
use marquee_world::MoveInput;

use crate::rig::{Rig, link};
use crate::table::{figure, median, median_ms, timed};
use crate::{game, server};

const FRAMES: usize = 480;

pub(crate) fn report() {
    chase();
    light();
    build_paths();
}

fn print(name: &str, value: f64, target: f64) {
    println!(
        "{name:<52}{:>9} of {target}  {}",
        figure(value),
        if value <= target { "met" } else { "MISSED" }
    );
}

fn chase() {
    let robot = include_bytes!("../../../examples/world3d/assets/robot.glb");
    let view = b"World.Camera.Position = Vector3.new(0, 60, 60) World.Camera:LookAt(Vector3.zero) Window.Title = '0'";
    let horde = game::of(&[
        ("horde.server.lua", include_bytes!("../scripts/horde.lua")),
        ("view.client.lua", view),
        ("robot.glb", robot),
    ]);

    server::time(
        "300 animated characters that chase a player round walls; the target is 6 ms",
        &horde,
        1,
        |tick, _| Some(MoveInput::new(Vec2::from_angle(tick as f32 / 120.0), false)),
    );

    let mut rig = Rig::start(&horde, link(0.0, 0.0, 1e9), Congestion::default()).expect("it joins");
    rig.play(Duration::from_secs(2));
    let frames = (0..FRAMES).map(|_| rig.time_frame()).collect();
    print(
        "a client's frame that sees them all, ms",
        median_ms(frames),
        4.0,
    );
}

fn light() {
    let mut session = game::start(&game::of(&[(
        "lamps.client.lua",
        include_bytes!("../scripts/lamps.lua"),
    )]));
    let [dark, lit] = [None, Button::named("L").map(InputEvent::Down)].map(|event| {
        let passes = session.step(event.as_slice()).picture.passes;
        let calls = |is_picture: bool| {
            passes
                .iter()
                .filter(|pass| matches!(pass, Pass::World { .. }) == is_picture)
                .map(Pass::draw_calls)
                .sum::<usize>()
        };
        [calls(true), calls(false)]
    });

    println!("\n64 lights in view, four with shadows.\n");
    print(
        "draw calls for the picture, of those with no light",
        lit[0] as f64,
        dark[0] as f64,
    );
    println!("draw calls for the lights' shadows{:>27}", lit[1] - dark[1]);
}

fn build_paths() {
    let mut session = game::start(&game::of(&[(
        "town.client.lua",
        include_bytes!("../scripts/town.lua"),
    )]));
    let mut longest = Duration::ZERO;

    let times: Vec<f64> = loop {
        let step = timed(|| drop(session.step(&[])));
        longest = longest.max(step);
        assert_eq!(session.error_count(), 0);

        match session
            .client()
            .window()
            .title
            .split(' ')
            .map(str::parse)
            .collect()
        {
            Ok(times) => break times,
            Err(_) => std::thread::sleep(Duration::from_secs_f64(TICK.0).saturating_sub(step)),
        }
    };

    println!("\nPaths for a level of 200 × 200 m. A wait is a whole number of steps.\n");
    print("the first path's wait, ms", times[0], 2000.0);
    print(
        "a path's wait after a door has moved, ms",
        median(times[1..].to_vec()),
        50.0,
    );
    println!(
        "the longest step meanwhile, ms{:>31}",
        figure(longest.as_secs_f64() * 1000.0)
    );
}
