//! The card of errors, and what the inspector does to a running game.

use super::*;

fn play(client: &str, server: &str) -> ToolHarness {
    ToolHarness::play(folder_of(&[
        ("a.client.lua", client.as_bytes()),
        ("b.server.lua", server.as_bytes()),
    ]))
}

fn save(desk: &mut ToolHarness, path: &str, source: &str) {
    desk.session.reload(vec![(
        GamePath::parse(path).unwrap(),
        Some(source.as_bytes().into()),
    )]);
    run(desk, 3);
}

/// Takes steps in which scripts may raise errors.
fn run(desk: &mut ToolHarness, steps: usize) {
    (0..steps).for_each(|_| drop(desk.session.step(&[])));
}

fn has_card(desk: &ToolHarness) -> bool {
    desk.session.client.picture().overlays().count() == 2
}

const FAULTY: &str =
    "local function hit(foe)\n  return foe.hp\nend\nfunction Update() hit(nil) end";

#[test]
fn an_error_shows_with_its_trace_until_its_file_is_mended() {
    let mut desk = play("", "");
    save(&mut desk, "b.server.lua", FAULTY);

    assert_eq!(
        desk.text_of("Error 1"),
        "[server] b.server.lua:2: attempt to index nil with 'hp'"
    );
    assert_eq!(
        desk.text_of("Trace 1"),
        "  b.server.lua:2 in hit\n  b.server.lua:4 in Update"
    );
    assert!(!desk.shows("Error 2"));

    save(&mut desk, "a.client.lua", "-- Another file.");
    assert!(has_card(&desk));
    save(
        &mut desk,
        "b.server.lua",
        &format!("{FAULTY} -- Not mended."),
    );
    assert!(has_card(&desk));
    save(&mut desk, "b.server.lua", "");
    assert!(!has_card(&desk));
}

#[test]
fn a_dismissed_error_stays_away_and_the_game_has_the_other_clicks() {
    let mut desk = play(
        "Input.InputBegan:Connect(function() Window.Title ..= '!' end)",
        "",
    );
    save(&mut desk, "b.server.lua", FAULTY);

    for name in ["Error 1", "Dismiss"] {
        let point = desk.place_of(name);
        for event in [
            InputEvent::PointerMoved(point),
            InputEvent::Down(Button::MOUSE_LEFT),
            InputEvent::Up(Button::MOUSE_LEFT),
        ] {
            desk.session.step(&[event]);
        }
    }
    run(&mut desk, 10);

    assert!(!has_card(&desk));
    assert_eq!(&*desk.session.client.window().title, "game!");
}

#[test]
fn a_packed_game_only_logs_its_errors() {
    let mut files = Files::default();
    files.insert(GamePath::parse("a.client.lua").unwrap(), FAULTY.as_bytes());

    let setup = Setup::new(marquee_native::host(), VIEWPORT);
    let mut session =
        Session::start(&Game::new("game", files), Log::default(), Mode::Play, setup).unwrap();
    (0..3).for_each(|_| drop(session.step(&[])));

    assert_eq!(
        (
            session.error_count(),
            session.client.picture().overlays().count()
        ),
        (1, 1)
    );
}

#[test]
fn a_step_is_one_tick_and_one_frame_and_has_the_keys_that_were_pressed_meanwhile() {
    let mut desk = play(
        "function Update() screen.attr.frames = (screen.attr.frames or 0) + 1 shared.hit = Input.KeyPressed('A') end",
        "function Update() screen.attr.ticks = (screen.attr.ticks or 0) + 1 end",
    );
    let counts = |desk: &mut ToolHarness| {
        as_point(desk.in_game("return Vector2.new(screen.attr.frames, screen.attr.ticks)"))
    };

    desk.press("F12");
    desk.click("Pause");
    let paused = counts(&mut desk);
    desk.press("A");
    desk.wait(10);
    assert_eq!(counts(&mut desk), paused);

    desk.click("Step");
    desk.wait(10);
    assert_eq!(counts(&mut desk), paused + 1.0);
    assert_eq!(desk.in_game("return shared.hit"), Some(Scalar::Bool(true)));

    desk.press("F12");
    assert!(counts(&mut desk).x > paused.x + 1.0);
}

#[test]
fn the_console_runs_on_either_side_and_keeps_its_globals() {
    let mut desk = play("", "");
    desk.press("F12");
    desk.click("Log");

    desk.fill("Console", "level = { 7 }");
    desk.fill("Console", "level, game.IsServer");
    desk.click("Side");
    desk.press("Down Enter");
    desk.click("Console");
    desk.press("Up Enter");
    desk.fill("Console", "level.x");
    desk.wait(10);

    let lines = desk.text_of("Lines");
    for line in [
        "[client] {7}, false",
        "[server] nil, true",
        "[server] console:1: attempt to index nil",
    ] {
        assert!(lines.contains(line), "{lines}");
    }
}

#[test]
fn each_script_is_charged_its_own_time_and_memory() {
    let mut desk = play(
        "local busy = Signal.new() shared.busy = busy function Update() busy:Fire() end",
        "local hoard = buffer.create(3e6) function Update() buffer.writeu8(hoard, 0, 1) end",
    );
    save(
        &mut desk,
        "c.client.lua",
        "shared.busy:Connect(function() local t = os.clock() repeat until os.clock() - t > 0.002 end)",
    );
    desk.press("F12");
    desk.click("Scripts");
    desk.wait(70);

    let costs = desk.session.client.shell.debugger.costs.borrow().clone();
    let [caller, hoarder, handler] = ["a.client.lua", "b.server.lua", "c.client.lua"]
        .map(|path| costs.scripts.iter().find(|cost| cost.path == path).unwrap());

    assert!(
        handler.time.0 >= 0.002 && caller.time < handler.time,
        "{costs:?}"
    );
    assert!(
        hoarder.bytes > 3_000_000 && caller.bytes < 100_000,
        "{costs:?}"
    );
    assert!(desk.shows("3.0 MB") && desk.text_of("Rate").starts_with("60 fps"));
}

#[test]
fn a_pick_goes_through_nodes_to_the_part_beneath() {
    let mut desk = play(
        "Instance.new('Frame', screen).Size = UDim2.fromScale(1, 1)
        local wall = Instance.new('Part', World)
        wall.Size, wall.Position, wall.attr.found = Vector3.new(900, 900, 1), Vector3.new(0, 0, -9), true",
        "",
    );
    desk.press("F12");
    desk.click("Pick");
    desk.send(InputEvent::PointerMoved(Vec2::splat(300.0)));

    (0..5).for_each(|_| desk.send(InputEvent::Wheel(Vec2::Y * 40.0)));
    desk.press("MouseLeft");
    assert_eq!(desk.text_of("Summary"), "Part, this client's; found = true");
}

#[test]
fn the_pointer_takes_the_look_of_the_node_that_it_is_over_or_holds() {
    use marquee_world::PointerShape::{Default, Hand, Hidden};

    let mut desk = play(
        "Input.Cursor = 'Hidden'
        local button = Instance.new('TextButton', screen)
        button.Size, button.Cursor = UDim2.fromOffset(100, 100), 'Hand'
        Instance.new('Frame', button).Size = UDim2.fromOffset(50, 50)",
        "",
    );
    let moved = |x| InputEvent::PointerMoved(Vec2::splat(x));

    for (event, shape) in [
        (moved(200.0), Hidden),
        (moved(30.0), Hand),
        (InputEvent::Down(Button::MOUSE_LEFT), Hand),
        (moved(200.0), Hand),
        (InputEvent::Up(Button::MOUSE_LEFT), Hidden),
        (InputEvent::Up(Button::named("F12").unwrap()), Default),
    ] {
        desk.send(event);
        assert_eq!(
            desk.session.client.window().pointer,
            crate::PointerLook::Shape(shape)
        );
    }
}
