use super::*;

fn game() -> ToolHarness {
    let server = "
        local button = Instance.new('TextButton', screen)
        button.Name, button.Size, button.BackgroundColor3 = 'Go', UDim2.fromOffset(200, 100), '#ff0000'
        button.Position, button.attr.level = UDim2.fromOffset(100, 100), 7";
    let client = "
        print('started')
        screen:FindFirstChild('Go').Activated:Connect(function() Window.Title ..= '!' end)
        Input.Action('Type', { 'A' }).Began:Connect(function() Window.Title ..= 'a' end)";

    ToolHarness::play(folder_of(&[
        ("a.server.lua", server.as_bytes()),
        ("a.client.lua", client.as_bytes()),
    ]))
}

fn picked() -> ToolHarness {
    let mut desk = game();
    desk.press("F12");
    desk.click("Pick");
    desk.click_at(Vec2::new(150.0, 150.0));
    desk
}

fn pixel(desk: &mut ToolHarness, [x, y]: [u32; 2]) -> [u8; 4] {
    desk.picture().get_pixel(x, y).0
}

#[test]
fn a_node_that_is_picked_and_changed_changes_in_the_game() {
    let mut desk = picked();
    assert_eq!(
        desk.text_of("Summary"),
        "TextButton, the server's; level = 7"
    );
    assert_eq!(pixel(&mut desk, [150, 150]), [255, 0, 0, 255]);

    desk.fill("Search", "background colour");
    assert_eq!(desk.text_of("BackgroundColor3 source"), "server");

    desk.fill("BackgroundColor3 1", "#00ff00");
    assert_eq!(pixel(&mut desk, [150, 150]), [0, 255, 0, 255]);
    assert_eq!(desk.text_of("BackgroundColor3 source"), "script ×");

    desk.click("BackgroundColor3 source");
    assert_eq!(pixel(&mut desk, [150, 150]), [255, 0, 0, 255]);
    assert_eq!(
        &*desk.session.client.window().title,
        "game",
        "picking clicked the button"
    );
}

#[test]
fn it_tells_a_style_from_one_of_its_states() {
    let mut desk = picked();
    desk.fill("Search", "BorderColor3");
    assert_eq!(desk.text_of("BorderColor3 source"), "style");

    desk.click_at(Vec2::new(150.0, 150.0));
    desk.wait(10);
    assert_eq!(desk.text_of("BorderColor3 source"), "state");
}

#[test]
fn the_game_has_the_input_that_the_inspector_does_not() {
    let mut desk = picked();
    desk.click("Search");
    desk.press("A");
    assert_eq!(&*desk.session.client.window().title, "game");

    desk.click_at(Vec2::new(150.0, 150.0));
    desk.press("A");
    assert_eq!(&*desk.session.client.window().title, "game!a");
}

#[test]
fn it_draws_overlays_and_shows_the_times_and_the_log() {
    let mut desk = game();
    desk.press("F12");
    desk.click("Focus order");
    assert!(desk.place_of("1").abs_diff_eq(Vec2::splat(100.0), 20.0));

    desk.click("Log");
    desk.wait(10);
    assert_eq!(desk.text_of("Lines"), "[client] started");

    desk.click("Times");
    assert!(desk.shows("Layout") && desk.shows("DrawCalls"));
}

#[test]
fn it_costs_nothing_while_it_is_closed() {
    let mut desk = game();
    assert!(desk.session.client.shell.started_mut().is_none());

    desk.press("F12");
    desk.click("Close");
    let time = desk.in_tool("return game.Time");
    desk.wait(20);

    assert_eq!(desk.in_tool("return game.Time"), time);
    assert!(!desk.shows("Inspector"));
    assert_eq!(desk.session.client.picture().overlays().count(), 1);

    desk.press("F12");
    assert!(desk.shows("Inspector"));
}

#[test]
fn a_node_may_go_while_it_is_inspected() {
    let mut desk = picked();
    let server = desk.session.server.as_mut().unwrap();
    server.call(|server| {
        drop(evaluate(
            &mut server.scripts,
            "screen:FindFirstChild('Go'):Destroy()",
        ))
    });

    desk.wait(10);
    assert_eq!(desk.text_of("Summary"), "It has been destroyed.");
}

#[test]
fn no_game_can_require_the_shell() {
    let error = as_text(game().in_game("return select(2, pcall(require, '@shell'))"));
    assert!(error.contains("no built-in module @shell"), "{error}");
}
