//! Scripts, the window, reloading and saves.

use crate::process::{Running, assert_has, ends_with, game, project};
use crate::screen::{GREEN, RED};
use crate::wine::Wine;

fn assert_cases_pass(folders: &[&str]) {
    let wine = Wine::boot();
    for folder in folders {
        let ended = ends_with(0, &mut wine.player(&project().join(folder), "test ."));
        assert_has(&ended.stdout, " 0 failed");
        assert_has(&ended.stdout, "ok ");
    }
}

#[test]
fn the_api_suite_passes() {
    assert_cases_pass(&["tests/api"]);
}

#[test]
fn the_other_suites_and_the_games_cases_pass() {
    assert_cases_pass(&[
        "tests/stdlib",
        "tests/text",
        "games/emberwatch",
        "games/hushwood",
        "games/jetsam",
        "games/lanterns",
        "games/nightshift",
        "games/skyfall",
    ]);
}

#[test]
fn a_window_takes_a_click_and_typing_and_shows_each_save() {
    let script = |color: &str| {
        format!(
            "screen.BackgroundColor3 = '{color}'
            Instance.new('TextBox', screen).Changed:Connect(function(_, text) print(game.Platform, text) end)"
        )
    };
    let folder = game(&[
        ("ui/a.client.lua", script("#ff0000")),
        ("game.toml", "name = 'Under test'".into()),
    ]);
    let wine = Wine::boot();
    let _manager = wine.screen.manage_windows();
    let running = Running::start(&mut wine.player(&folder, ". --size 400x300"));
    wine.screen.await_pixel(200, 200, RED);

    wine.screen.xdotool("^Under test$", "windowactivate --sync %1 mousemove --window %1 20 10 click --window 0 1 key --window 0 h shift+i");
    running.await_line("Windows hI");

    std::fs::write(folder.path().join("ui/a.client.lua"), script("#00ff00")).unwrap();
    wine.screen.await_pixel(200, 200, GREEN);
}

#[test]
fn kills_in_mid_write_lose_no_tick_that_had_ended_and_tear_none() {
    let wine = Wine::boot();

    crate::kills::assert_none_loses_or_tears_a_tick(15, |folder, data| {
        let mut serve = wine.player(folder, "serve . --listen 127.0.0.1:0 --data");
        serve.arg(data);
        serve
    });
}

#[test]
fn logging_off_waits_for_a_game_and_a_server_to_save() {
    let script = "print('had', Store.Get('closed'))
        game.Closing:Connect(function() Store.Set('closed', true) end)";
    let (wine, folder) = (Wine::boot(), game(&[("game/a.server.lua", script)]));
    let commands = [
        "game --size 200x100 --data one",
        "serve game --listen 127.0.0.1:0 --data two",
    ];

    for command in commands {
        let mut running = Running::start_with_log(&mut wine.player(&folder, command));
        running.await_line("had nil");
        wine.run_quietly("wine wineboot --end-session --shutdown");
        assert_eq!(running.exit_code(), Some(0));

        Running::start_with_log(&mut wine.player(&folder, command)).await_line("had true");
    }
}
