//! Times a realistic screen, 2,000 wrapped labels and icons that scroll, and its rendering.

use marquee_render::Offscreen;

use crate::game;
use crate::table::{figure, median_ms, timed};

const FRAMES: usize = 600;
const PICTURES: usize = 60;

pub(crate) fn report() {
    let game = game::of(&[
        (
            "main.client.lua",
            include_bytes!("../scripts/inventory.lua"),
        ),
        (
            "star.png",
            include_bytes!("../../../examples/gallery/assets/star.png"),
        ),
    ]);

    let mut started = None;
    let opening = timed(|| started = Some(game::start(&game)));
    let mut session = started.expect("it has just been started");
    session.client_mut().finish_picture();

    let steps = (0..FRAMES)
        .map(|_| timed(|| drop(session.step(&[]))))
        .collect();

    let mut offscreen = Offscreen::new().expect("there is a Vulkan driver");
    let size = session.client().viewport().physical_size();
    let pictures = (0..PICTURES).map(|_| {
        let frame = session.step(&[]).picture;
        timed(|| drop(offscreen.paint(&frame, size).expect("it can be drawn")))
    });
    let pictures = pictures.collect();

    let (quads, calls) = (game::quads(&session), session.client().profile().draw_calls);
    println!("\nAn inventory of 2,000 items, scrolling: {quads} quads, in {calls} draw call.\n");
    for (name, times) in [
        ("starting it, to the first draw list", vec![opening]),
        ("a step short of the GPU", steps),
        ("uploading, drawing and reading back", pictures),
    ] {
        println!("{name:<44}{:>11} ms", figure(median_ms(times)));
    }
}
