//! The 3D world: the draw calls of many parts, and a server's tick with loose parts and characters.

use glam::Vec2;
use marquee_render::Offscreen;
use marquee_world::MoveInput;

use crate::table::{figure, median_ms, timed};
use crate::{game, server};

const FRAMES: usize = 600;
const PICTURES: usize = 20;
const MOST_DRAW_CALLS: usize = 10;
const CHARACTERS: usize = 16;

pub(crate) fn report() {
    draw_a_field();

    let title = format!("{CHARACTERS} clients that walk and jump among 1,000 loose parts");
    let heap = game::of(&[("heap.server.lua", include_bytes!("../scripts/heap.lua"))]);
    server::time(&title, &heap, CHARACTERS, |tick, index| {
        let way = Vec2::from_angle(index as f32 + tick as f32 / 90.0);
        Some(MoveInput::new(way, tick % 90 == index))
    });
}

fn draw_a_field() {
    let mut session = game::start(&game::of(&[(
        "field.client.lua",
        include_bytes!("../scripts/field.lua"),
    )]));
    let (mut steps, mut most_calls) = (Vec::new(), [0; 3]);

    for _ in 0..FRAMES {
        steps.push(timed(|| drop(session.step(&[]))));

        let passes = session.client().picture().passes;
        most_calls = std::array::from_fn(|pass| most_calls[pass].max(passes[pass].draw_calls()));
    }

    let mut offscreen = Offscreen::new().expect("there is a Vulkan driver");
    let size = session.client().viewport().physical_size();
    let pictures = (0..PICTURES).map(|_| {
        let frame = session.step(&[]).picture;
        timed(|| drop(offscreen.paint(&frame, size).expect("it can be drawn")))
    });
    let pictures = pictures.collect();

    println!("\n10,000 anchored parts of three shapes, under a moving camera.\n");
    for (pass, calls) in ["near shadows", "far shadows", "parts and sky"]
        .into_iter()
        .zip(most_calls)
    {
        let verdict = if calls <= MOST_DRAW_CALLS {
            "met"
        } else {
            "MISSED"
        };
        println!("most draw calls, {pass:<27}{calls:>11} of {MOST_DRAW_CALLS}  {verdict}");
    }
    for (name, times) in [
        ("a step short of the GPU", steps),
        ("uploading, drawing and reading back", pictures),
    ] {
        println!("{name:<44}{:>11} ms", figure(median_ms(times)));
    }
}
