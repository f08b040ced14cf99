//! Signals sent to a server that is busy.

use std::time::Duration;

use crate::process::{Running, game, player};

const SERVE: &str = "serve . --listen 127.0.0.1:0";

#[test]
fn ctrl_c_does_not_wait_for_a_backlog_of_timers_and_the_game_still_closes() {
    const SCRIPT: &str = "game.Closing:Connect(function() print('closing') end)
        for index = 1, 1000 do
            task.delay(0.1, function()
                print('timer', index)
                local began = os.clock()
                while os.clock() - began < 0.3 do end
            end)
        end";
    let folder = game(&[("a.server.lua", SCRIPT)]);
    let mut server = Running::start(&mut player(&folder, SERVE));

    server.await_line("timer 1");
    server.signal("INT");
    server.await_line("closing");
    assert_eq!(server.exit_code(), Some(0));
}

#[test]
fn a_second_ctrl_c_ends_the_process() {
    const SCRIPT: &str = "game.Closing:Connect(function() print('closing') while true do end end)";
    let folder = game(&[("a.server.lua", SCRIPT)]);
    let mut server = Running::start(&mut player(&folder, SERVE));

    server.await_line("listening");
    server.signal("INT");
    server.await_line("closing");
    std::thread::sleep(std::time::Duration::from_millis(500));
    server.signal("INT");
    assert_eq!(server.exit_code(), Some(130));
}

#[test]
fn the_two_signals_of_a_log_off_count_as_one() {
    let folder = game(&[(
        "a.server.lua",
        "game.Closing:Connect(function() print('closing') end)",
    )]);
    let mut server = Running::start(&mut player(&folder, SERVE));

    // Stopped, it gets both at once.
    server.await_line("listening");
    for signal in ["STOP", "TERM", "HUP", "CONT"] {
        server.signal(signal);
    }
    server.await_line("closing");
    assert_eq!(server.exit_code(), Some(0));
}

#[test]
fn time_for_which_the_process_was_stopped_does_not_count_against_a_script() {
    const SCRIPT: &str = "print('began')
        local last = os.clock()
        repeat
            local gap = os.clock() - last
            last += gap
        until gap > 5
        for _ = 1, 2e7 do math.random() end
        print('carried on')";
    let folder = game(&[("a.server.lua", SCRIPT)]);
    let server = Running::start_with_log(&mut player(&folder, SERVE));

    server.await_line("began");
    server.signal("STOP");
    std::thread::sleep(Duration::from_secs(6));
    server.signal("CONT");
    assert_eq!(server.next_line(), "[server] carried on");
}

#[test]
fn the_watchdog_stops_one_endless_pattern_match_even_through_pcall() {
    const SCRIPT: &str = "pcall(string.find, string.rep('a', 5000), string.rep('.-', 9) .. 'b')";
    let folder = game(&[("a.server.lua", SCRIPT)]);

    Running::start_with_log(&mut player(&folder, SERVE))
        .await_line("a.server.lua:1: this script ran for 5 s");
}
