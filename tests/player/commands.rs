//! `run` with no window, `screenshot`, and what they say about bad input.

use crate::process::{assert_has, ends_with, game, player};

const ONE_FRAME: &str = ". --headless --frames 1";

#[test]
fn the_server_starts_first_and_each_side_goes_in_path_order() {
    let folder = game(&[
        ("b.client.luau", "print('b', game.IsClient)"),
        (
            "a/z.client.lua",
            "warn('found', screen:FindFirstChild('Built'))",
        ),
        (
            "z.server.lua",
            "Instance.new('Frame', screen).Name = 'Built' print('z')",
        ),
        ("module.lua", "print('never required')"),
        ("x.test.lua", "print('only under test')"),
    ]);

    for arguments in [ONE_FRAME, "run . --headless --frames 1"] {
        let ended = ends_with(0, &mut player(&folder, arguments));
        assert_eq!(
            ended.stdout,
            "[server] z\n[client] found Built\n[client] b true\n"
        );
        assert_eq!(ended.stderr, "");
    }
}

#[test]
fn frames_and_size_are_as_asked() {
    let folder = game(&[(
        "a.client.lua",
        "function Update() print(screen.AbsoluteSize.X) end",
    )]);
    let ended = ends_with(
        0,
        &mut player(&folder, ". --headless --frames 3 --size 300x200"),
    );

    assert_eq!(ended.stdout, "[client] 300\n".repeat(3));
}

#[test]
fn a_broken_script_is_named_and_the_others_run() {
    let folder = game(&[
        ("a.client.lua", "local ok = 1\nlocal broken = = 2"),
        (
            "ui/b.client.lua",
            "\n\nInstance.new('TextLabel').Txet = 'x'",
        ),
        ("z.client.lua", "print('still here')"),
    ]);
    let ended = ends_with(1, &mut player(&folder, ONE_FRAME));

    assert_has(
        &ended.stderr,
        "[client] a.client.lua:2: Expected identifier",
    );
    assert_has(
        &ended.stderr,
        "[client] ui/b.client.lua:3: no property Txet; did you mean Text?\n",
    );
    assert_eq!(ended.stdout, "[client] still here\n");
}

#[test]
fn a_script_runs_the_same_however_it_was_saved() {
    let source = "\u{FEFF}print([[é\r\nè]])\r\nerror('here')\r\n";
    let utf16 = |to_bytes: fn(u16) -> [u8; 2]| source.encode_utf16().flat_map(to_bytes).collect();

    for bytes in [
        Vec::from(source),
        utf16(u16::to_le_bytes),
        utf16(u16::to_be_bytes),
    ] {
        let ended = ends_with(
            1,
            &mut player(&game(&[("мой скрипт.Client.LUA", bytes)]), ONE_FRAME),
        );
        assert_eq!(ended.stdout, "[client] é\n[client] è\n");
        assert_has(&ended.stderr, "мой скрипт.Client.LUA:3: here");
    }
}

#[test]
fn a_file_is_never_taken_for_bytecode() {
    let folder = game(&[("a.client.lua", b"\x06\x03\x01\x00\x00\x01\x00")]);

    assert_has(
        &ends_with(1, &mut player(&folder, ONE_FRAME)).stderr,
        "a.client.lua:1:",
    );
}

#[test]
fn quit_ends_the_game_and_each_side_hears_closing() {
    let closing = "game.Closing:Connect(function() print('closing') end)";
    let folder = game(&[
        ("a.client.lua", closing),
        ("a.server.lua", closing),
        ("b.client.lua", "task.wait(0.05) game.Quit()"),
    ]);

    let ended = ends_with(0, &mut player(&folder, ". --headless"));
    assert_eq!(ended.stdout, "[client] closing\n[server] closing\n");
}

#[cfg(unix)]
#[test]
fn ctrl_c_and_sigterm_close_the_game() {
    let folder = game(&[(
        "a.server.lua",
        "print('up') game.Closing:Wait() print('saved')",
    )]);

    for signal in ["INT", "TERM"] {
        let mut running = crate::process::Running::start(&mut player(&folder, ". --headless"));
        assert_eq!(running.next_line(), "[server] up");

        running.signal(signal);
        assert_eq!(running.next_line(), "[server] saved");
        assert_eq!(running.exit_code(), Some(0));
    }
}

#[test]
fn random_numbers_differ_between_runs_but_not_between_tests() {
    let folder = game(&[
        ("a.server.lua", "print(math.random())"),
        ("a.test.lua", "test.case('any', function() end)"),
    ]);
    let twice = |arguments| [(); 2].map(|()| ends_with(0, &mut player(&folder, arguments)).stdout);
    let ([first, second], [first_test, second_test]) = (twice(ONE_FRAME), twice("test ."));

    assert_ne!(first, second);
    assert_eq!(first_test, second_test);
}

#[test]
fn bad_usage_is_status_2_and_names_the_cure() {
    let folder = game(&[("a.client.lua", "")]);

    for (arguments, cure) in [
        ("nowhere", "there is no folder or zip nowhere"),
        ("tset", "did you mean test?"),
        ("a.client.lua", "give the folder"),
        (". --size big", "such as 1280x720"),
        (". --hedless", "--headless"),
        ("screenshot . out.bmp", ".png"),
        (
            "screenshot . missing/out.png",
            "cannot write missing/out.png",
        ),
    ] {
        assert_has(&ends_with(2, &mut player(&folder, arguments)).stderr, cure);
    }
}

#[test]
fn a_folder_with_no_scripts_says_what_to_add() {
    let ended = ends_with(1, &mut player(&game(&[("main.lua", "")]), ONE_FRAME));

    assert_has(&ended.stderr, ".client.lua or .server.lua");
}

#[test]
fn help_lists_each_command_and_an_example() {
    let help = ends_with(0, &mut player(".", "--help")).stdout;

    for part in [
        "run",
        "test",
        "screenshot",
        "--headless",
        "pack",
        "player new my-game",
    ] {
        assert_has(&help, part);
    }
}

#[cfg(target_os = "linux")]
#[test]
fn bash_completes_commands_and_flags() {
    let script = ends_with(0, &mut player(".", "completions bash")).stdout;
    let complete = |line: &str| {
        let words: Vec<_> = line.split(' ').collect();
        let last = words.len() - 1;
        let asking = format!(
            "{script}\nCOMP_WORDS=({line}) COMP_CWORD={last}\n_player player {} {}\necho \"${{COMPREPLY[@]}}\"",
            words[last],
            words[last - 1]
        );
        let folder = game(&[("ask.bash", asking)]);
        ends_with(
            0,
            std::process::Command::new("bash").arg(folder.path().join("ask.bash")),
        )
        .stdout
    };

    assert_eq!(complete("player scr"), "screenshot\n");
    assert_eq!(complete("player pack --ru"), "--runtime\n");
}

#[test]
fn a_screenshot_has_the_size_scale_and_frame_that_were_asked_for() {
    let script = "
        local bar = Instance.new('Frame', screen)
        bar.BackgroundColor3 = '#ff8000'
        function Update() bar.Size += UDim2.fromOffset(10, 10) end";
    let folder = game(&[("a.client.lua", script)]);
    ends_with(
        0,
        &mut player(
            &folder,
            "screenshot . out.png --size 100x50 --scale 1.5 --frames 4",
        ),
    );

    let picture = image::open(folder.path().join("out.png"))
        .unwrap()
        .into_rgba8();
    assert_eq!(picture.dimensions(), (150, 75));
    assert_eq!(
        [picture[(59, 59)].0, picture[(60, 59)].0],
        [[255, 128, 0, 255], [0, 0, 0, 255]]
    );
}

#[cfg(target_os = "linux")]
#[test]
fn a_machine_with_no_gpu_or_display_is_told_what_to_do() {
    let folder = game(&[("a.client.lua", "")]);
    let without_gpu = |code, arguments| {
        ends_with(
            code,
            player(&folder, arguments)
                .envs(crate::process::NO_VULKAN)
                .envs(crate::process::NO_OPENGL),
        )
    };

    assert_has(
        &without_gpu(1, "screenshot . out.png").stderr,
        "mesa-vulkan-drivers",
    );
    assert_has(&without_gpu(1, ".").stderr, "--headless");
    without_gpu(0, ONE_FRAME);
}

#[test]
fn the_editor_says_what_it_cannot_open() {
    let folder = game(&[("scenes/title.ron", "[]"), ("a.client.lua", "")]);
    let packed = tempfile::tempdir().unwrap();
    let zip = packed.path().join("game.zip");
    ends_with(0, player(&folder, "pack . -o").arg(&zip));

    for (arguments, cause) in [
        (
            "edit . titel",
            "no scene or prefab titel; did you mean title?",
        ),
        ("edit . scenes/Title.ron", "did you mean title?"),
        (
            "edit . ../outside.ron",
            "give its path, such as scenes/menu.ron",
        ),
    ] {
        assert_has(&ends_with(2, &mut player(&folder, arguments)).stderr, cause);
    }
    let ended = ends_with(2, &mut player(&packed, "edit game.zip"));
    assert_has(&ended.stderr, "the editor needs a game's folder");
}
