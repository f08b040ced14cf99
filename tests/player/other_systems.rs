//! Packing for Windows and macOS, and what a packed game does with no terminal.

use std::fs;
use std::process::Command;

use crate::process::{assert_has, ends_with, game, player, project};

#[test]
fn a_bundle_holds_an_unchanged_player_which_finds_its_game() {
    let icon = fs::read(project().join("docs/images/lanterns.png")).unwrap();
    let manifest = "name = 'Keys & <Locks>'\nid = 'keys'\nversion = '2.1'\nicon = 'icon.png'";
    let folder = game(&[
        ("a.client.lua", &b"print(Window.Title)"[..]),
        ("game.toml", manifest.as_bytes()),
        ("icon.png", &icon),
    ]);
    let runtime = env!("CARGO_BIN_EXE_player");

    // The second pack replaces the first, and takes none of it in.
    for _ in 0..2 {
        let packed = ends_with(
            0,
            player(&folder, "pack . --app -o Keys.app --runtime").arg(runtime),
        );
        assert_has(&packed.stdout, "Packed 3 files");
    }

    let contents = folder.path().join("Keys.app/Contents");
    let description = plist::Value::from_file(contents.join("Info.plist"))
        .unwrap()
        .into_dictionary()
        .unwrap();
    let entry = |key: &str| description[key].as_string().unwrap();
    assert_eq!(
        [
            "CFBundleName",
            "CFBundleIdentifier",
            "CFBundleShortVersionString"
        ]
        .map(entry),
        ["Keys & <Locks>", "marquee.keys", "2.1"]
    );
    assert!(
        fs::read(contents.join("Resources").join(entry("CFBundleIconFile")))
            .unwrap()
            .starts_with(b"icns")
    );

    let executable = contents.join("MacOS").join(entry("CFBundleExecutable"));
    assert!(fs::read(&executable).unwrap() == fs::read(runtime).unwrap());
    let data = tempfile::tempdir().unwrap();
    let ran = ends_with(
        0,
        Command::new(executable)
            .args(["--headless", "--frames", "2", "--data"])
            .arg(data.path()),
    );
    assert_eq!(ran.stdout, "[client] Keys & <Locks>\n");
}

#[test]
fn a_bundle_never_replaces_a_folder_that_is_not_one() {
    let desk = game(&[("game/a.client.lua", ""), ("Notes.app/notes.txt", "mine")]);
    let mut pack = player(&desk, "pack game --app -o Notes.app --runtime");

    assert_has(
        &ends_with(1, pack.arg(env!("CARGO_BIN_EXE_player"))).stderr,
        "is not a packed game",
    );
    assert_eq!(
        fs::read(desk.path().join("Notes.app/notes.txt")).unwrap(),
        b"mine"
    );
}

#[cfg(not(windows))]
#[test]
fn a_missing_or_wrong_runtime_says_how_to_get_the_right_one() {
    let desk = game(&[("game/a.client.lua", "")]);
    let pack = || player(&desk, "pack game --exe --for windows -o a.exe");

    let missing = ends_with(2, pack().env("MARQUEE_RUNTIMES", "nowhere")).stderr;
    assert_has(&missing, "nowhere/windows/player.exe");
    assert_has(&missing, "make windows");

    let wrong = ends_with(2, pack().args(["--runtime", env!("CARGO_BIN_EXE_player")])).stderr;
    assert_has(&wrong, "not for windows");
    assert!(!desk.path().join("a.exe").exists());
}

#[cfg(target_os = "linux")]
#[test]
fn check_warns_of_names_that_other_systems_would_lose() {
    let folder = game(&[
        ("aux.lua", "return 1"),
        ("Map.lua", "return 1"),
        ("b:2.client.lua", ""),
        ("map.lua", "return 1"),
        ("a.client.lua", ""),
    ]);
    let checked = ends_with(0, &mut player(&folder, "check ."));
    let said = checked.stdout + &checked.stderr;

    assert_has(&said, "aux.lua is not a name that Windows can hold");
    assert_has(&said, "b:2.client.lua is left out of the game");
    assert_has(&said, "Map.lua and map.lua differ only in case");
}

#[test]
fn a_packed_game_logs_what_it_prints_and_its_errors() {
    let desk = game(&[("game/a.client.lua", "print('hello') error('oops')")]);
    ends_with(0, &mut player(&desk, "pack game -o keys.zip"));
    player(&desk, "keys.zip --headless --frames 2 --data data")
        .output()
        .unwrap();

    let log = fs::read_to_string(desk.path().join("data/logs/keys.log")).unwrap();
    assert_has(&log, "[client] hello");
    assert_has(&log, "a.client.lua:1: oops");
}

/// A script stands in for the desktop's dialog program.
#[cfg(target_os = "linux")]
#[test]
fn a_packed_game_that_cannot_start_says_so_in_a_message_box() {
    let desk = game(&[
        ("keys.zip", "PK\x03\x04 cut short"),
        ("bin/zenity", "#!/bin/sh\necho \"$@\" >box\n"),
    ]);
    ends_with(
        0,
        Command::new("sh")
            .current_dir(&desk)
            .args(["-c", "chmod +x bin/zenity && mkfifo box"]),
    );

    ends_with(
        1,
        player(&desk, "keys.zip --data data").env("PATH", desk.path().join("bin")),
    );
    let shown = ends_with(
        0,
        Command::new("timeout")
            .current_dir(&desk)
            .args(["60", "cat", "box"]),
    )
    .stdout;
    assert_has(
        &shown,
        "--no-markup --title keys --text The game cannot run: ",
    );
    assert_has(&shown, "logs/keys.log");
}
