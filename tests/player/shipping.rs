//! From `player new` to a zip and an executable, and zips that other tools make.

use std::fs;
use std::io::{Cursor, Write};
use std::path::Path;
use std::process::Command;

use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use crate::process::{Running, assert_has, ends_with, game, player, project};

const RUN: &str = "--headless --frames 3";

fn zip_of(entries: &[(&str, &str)]) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, text) in entries {
        zip.start_file(name, SimpleFileOptions::default()).unwrap();
        zip.write_all(text.as_bytes()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

/// Calls `edit` on each of a zip's central directory headers.
fn edit_headers(zip: &mut [u8], mut edit: impl FnMut(&mut [u8])) {
    let starts: Vec<_> = (0..zip.len())
        .filter(|&at| zip[at..].starts_with(b"PK\x01\x02"))
        .collect();
    starts.into_iter().for_each(|at| edit(&mut zip[at..]));
}

fn run_zip(code: i32, zip: &[u8]) -> String {
    let ended = ends_with(
        code,
        &mut player(&game(&[("g.zip", zip)]), &format!("g.zip {RUN}")),
    );
    ended.stdout + &ended.stderr
}

fn run_executable(file: &Path) -> String {
    ends_with(
        0,
        Command::new(file)
            .env("MARQUEE_DATA", crate::process::new_data_home())
            .args(RUN.split(' '))
            .current_dir(std::env::temp_dir()),
    )
    .stdout
}

#[test]
fn each_template_has_no_warning_and_passes_its_tests() {
    for (template, tests) in [
        ("platformer", "level"),
        ("shooter", "shooter"),
        ("topdown", "level"),
    ] {
        let folder = tempfile::tempdir().unwrap();

        ends_with(
            0,
            &mut player(&folder, &format!("new . --template {template}")),
        );
        ends_with(0, &mut player(&folder, "check . --strict"));
        assert_has(
            &ends_with(0, &mut player(&folder, "test .")).stdout,
            &format!("ok    {tests}.test.lua"),
        );
    }
}

#[test]
fn a_fused_game_has_its_own_help_and_serves_itself() {
    let folder = game(&[("game/a.server.lua", "print('the game is up')")]);
    ends_with(0, &mut player(&folder, "pack game --exe -o Tides.run"));
    let fused = |arguments: &str| {
        let mut command = Command::new(folder.path().join("Tides.run"));
        command.current_dir(&folder).args(arguments.split(' '));
        command
    };

    let help = ends_with(0, &mut fused("--help")).stdout;
    assert_has(&help, "Plays Tides.");
    assert_has(&help, "serve");
    assert!(!help.contains("screenshot"), "{help}");

    Running::start_with_log(&mut fused("serve --listen 127.0.0.1:0 --data data"))
        .await_line("the game is up");
    assert_has(
        &ends_with(2, &mut player(&folder, "serve")).stderr,
        "needs a game",
    );
}

#[test]
fn a_new_game_passes_its_test_and_runs_alike_as_a_folder_a_zip_and_a_signed_executable() {
    let (desk, friend) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
    ends_with(0, &mut player(&desk, "new Ключи"));
    assert_has(
        &ends_with(0, &mut player(&desk, "test Ключи")).stdout,
        "1 passed, 0 failed",
    );
    assert_has(
        &ends_with(2, &mut player(&desk, "new Ключи")).stderr,
        "not empty",
    );

    let definitions = fs::read_to_string(desk.path().join("Ключи/marquee.d.luau")).unwrap();
    assert_eq!(
        definitions,
        ends_with(0, &mut player(&desk, "types")).stdout
    );

    let says = "print(Window.Title, game.Overlay:FindFirstChild('Score', true).Text)";
    fs::write(desk.path().join("Ключи/says.client.lua"), says).unwrap();
    assert_eq!(
        ends_with(0, &mut player(&desk, &format!("Ключи {RUN}"))).stdout,
        "[client] Ключи 0\n"
    );

    ends_with(
        0,
        player(&desk, "pack Ключи -o").arg(friend.path().join("keys.zip")),
    );
    ends_with(0, &mut player(&desk, "pack Ключи --exe -o keys"));
    ends_with(
        0,
        Command::new("sh")
            .current_dir(&desk)
            .args([
                "-c",
                "head -c 3000000 /dev/urandom >> keys && mv keys \"$0\"",
            ])
            .arg(friend.path()),
    );
    drop(desk);

    assert_eq!(
        ends_with(0, &mut player(&friend, &format!("keys.zip {RUN}"))).stdout,
        "[client] Ключи 0\n"
    );
    assert_eq!(
        run_executable(&friend.path().join("keys")),
        "[client] Ключи 0\n"
    );

    // A fused player can be the runtime for another game, which takes the first one's place.
    let other = game(&[("a.client.lua", "print('other')")]);
    ends_with(
        0,
        player(&friend, "pack --runtime keys -o other").arg(other.path()),
    );
    assert_eq!(
        run_executable(&friend.path().join("other")),
        "[client] other\n"
    );
}

#[test]
fn a_zip_is_the_same_each_time_and_has_no_tests_dot_files_or_earlier_zips() {
    let files = [
        "b.client.lua",
        "server/a.lua",
        "a.test.lua",
        "tests/snapshots/a.png",
        ".git/config",
    ];
    let folder = game(&files.map(|path| (path, "")));
    ends_with(0, &mut player(&folder, "pack . -o first.zip"));

    let script = fs::File::options()
        .write(true)
        .open(folder.path().join("b.client.lua"))
        .unwrap();
    script.set_modified(std::time::UNIX_EPOCH).unwrap();
    ends_with(0, &mut player(&folder, "pack . -o second.zip"));

    let [first, second] =
        ["first.zip", "second.zip"].map(|name| fs::read(folder.path().join(name)).unwrap());
    let archive = zip::ZipArchive::new(Cursor::new(&second)).unwrap();
    assert_eq!(
        archive.file_names().map(Result::unwrap).collect::<Vec<_>>(),
        ["b.client.lua", "server/a.lua"]
    );
    assert!(first == second);
}

#[test]
fn a_pack_that_cannot_be_done_leaves_every_file_as_it_was() {
    let folder = game(&[
        ("g/a.client.lua", ""),
        ("bad/a.client.lua", "="),
        ("old.zip", "precious"),
    ]);

    assert_has(
        &ends_with(1, &mut player(&folder, "pack bad -o old.zip")).stderr,
        "a.client.lua:1:",
    );
    assert_has(
        &ends_with(
            2,
            &mut player(&folder, "pack g -o old.zip --runtime old.zip"),
        )
        .stderr,
        "not an executable",
    );
    assert_has(
        &ends_with(2, &mut player(&folder, "pack g -o g/a.client.lua")).stderr,
        "the game's own",
    );
    assert_has(
        &ends_with(1, &mut player(&folder, "pack g -o bad")).stderr,
        "cannot write bad",
    );

    assert_eq!(
        fs::read(folder.path().join("old.zip")).unwrap(),
        b"precious"
    );
    assert_eq!(folder.path().read_dir().unwrap().count(), 3);
}

#[test]
fn zips_from_windows_and_macos_run() {
    let main = "print(Window.Title, require('./мой/café'))";
    let windows = zip_of(&[
        ("My Game\\a.client.lua", main),
        ("My Game\\мой\\café.lua", "return 1"),
    ]);
    let mut macos = zip_of(&[
        ("My Game/a.client.lua", main),
        ("My Game/мои\u{306}/cafe\u{301}.lua", "return 1"),
        ("My Game/.DS_Store", ""),
        ("__MACOSX/My Game/._a.client.lua", "\0\u{5}"),
    ]);

    // macOS writes UTF-8 names without setting the UTF-8 flag.
    edit_headers(&mut macos, |header| header[9] &= !0x08);

    for zip in [windows, macos] {
        assert_eq!(run_zip(0, &zip), "[client] My Game 1\n");
    }
}

#[test]
fn a_zip_whose_only_folder_is_the_games_own_keeps_it() {
    let folder = game(&[(
        "g.zip",
        zip_of(&[("server/a.server.lua", ""), ("server/keys.lua", "")]),
    )]);

    assert_eq!(
        ends_with(0, &mut player(&folder, "check g.zip --public")).stdout,
        ""
    );
}

#[test]
fn a_bad_zip_is_refused_with_its_cause() {
    let two_scripts = || {
        zip_of(&[
            ("a.client.lua", "print('long enough')"),
            ("b.client.lua", ""),
        ])
    };
    let claiming = |size: u32| {
        let mut zip = two_scripts();
        edit_headers(&mut zip, |header| {
            header[24..28].copy_from_slice(&size.to_le_bytes())
        });
        zip
    };
    let names: Vec<_> = (0..=100_000).map(|index| index.to_string()).collect();
    let stored = SimpleFileOptions::default().compression_method(zip::CompressionMethod::Stored);
    let mut crowded = ZipWriter::new(Cursor::new(Vec::new()));
    names
        .iter()
        .for_each(|name| crowded.start_file(name, stored).unwrap());

    for (zip, cause) in [
        (claiming(3 << 30), "more than 4 GiB"),
        (claiming(1 << 30), "larger than 64 MiB"),
        (claiming(4), "cannot read a.client.lua"),
        (
            crowded.finish().unwrap().into_inner(),
            "more than 100,000 files",
        ),
        (zip_of(&[("../a.client.lua", "")]), "outside the game"),
        (two_scripts()[..60].to_vec(), "nor a zip that can be read"),
        (Vec::new(), "nor a zip that can be read"),
    ] {
        assert_has(&run_zip(1, &zip), cause);
    }
}

/// The fixture executable's runtime is a four-byte stub, so the test opens it with
/// the current player, like a zip.
#[test]
fn games_packed_in_each_released_format_still_run() {
    for fixture in ["format-1.zip", "format-1.exe"] {
        let ended = ends_with(
            0,
            &mut player(
                &project().join("tests/player/fixtures"),
                &format!("{fixture} {RUN}"),
            ),
        );
        assert_eq!(ended.stdout, "[client] Fixture Card 7 3 clubs\n");
    }
}

#[test]
fn a_game_packed_by_a_newer_player_says_so() {
    let mut zip = fs::read(project().join("tests/player/fixtures/format-1.zip")).unwrap();
    let at = zip
        .windows(8)
        .rposition(|bytes| bytes == b"format 1")
        .unwrap();
    zip[at + 7] = b'2';

    assert_has(&run_zip(1, &zip), "packed by a newer player");
}

#[test]
fn with_no_game_the_player_runs_its_welcome_screen() {
    assert_eq!(ends_with(0, &mut player(".", RUN)).stderr, "");
}
