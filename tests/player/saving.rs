//! Real files, changed under a running player.

use std::fs;
use std::io::Write;
use std::path::Path;
use std::time::Duration;

use crate::process::{Running, game, player};

/// More than the 0.4 s after which a missing or empty file counts.
#[cfg(unix)]
const LONGER_THAN_A_SAVE: Duration = Duration::from_secs(1);

/// Sleeps for longer than a frame and the watcher's batching delay, to imitate a slow disk or editor.
fn sleep_past_batch() {
    std::thread::sleep(Duration::from_millis(60));
}

fn in_place(file: &Path, text: &str) {
    fs::OpenOptions::new()
        .write(true)
        .open(file)
        .unwrap()
        .write_all(text.as_bytes())
        .unwrap();
}

fn by_rename(file: &Path, text: &str) {
    let temporary = file.with_file_name("sedAb12Cd");
    fs::write(&temporary, text).unwrap();
    sleep_past_batch();
    fs::rename(temporary, file).unwrap();
}

fn delete_then_create(file: &Path, text: &str) {
    fs::remove_file(file).unwrap();
    sleep_past_batch();
    fs::write(file, text).unwrap();
}

fn truncate_then_write(file: &Path, text: &str) {
    fs::write(file, "").unwrap();
    sleep_past_batch();
    fs::write(file, text).unwrap();
}

fn behind_a_backup(file: &Path, text: &str) {
    let backup = file.with_extension("lua~");
    fs::rename(file, &backup).unwrap();
    sleep_past_batch();
    fs::write(file, text).unwrap();
    fs::remove_file(backup).unwrap();
}

#[cfg(target_os = "linux")]
fn in_two_halves(file: &Path, text: &str) {
    let mut open = fs::File::create(file).unwrap();
    let (first, second) = text.split_at(text.find("print").unwrap());

    open.write_all(first.as_bytes()).unwrap();
    sleep_past_batch();
    open.write_all(second.as_bytes()).unwrap();
}

/// A script that counts its runs in a `persist` table, which would be lost if the
/// file were seen as deleted.
fn script(version: usize) -> String {
    format!(
        "local s = persist('s', {{ runs = 0 }}) s.runs += 1 print('version {version:03}, run', s.runs)"
    )
}

#[test]
fn each_way_of_saving_reloads_once_and_again_the_next_time() {
    let folder = game(&[("мои скрипты/a b.client.lua", script(1))]);
    let file = folder.path().join("мои скрипты/a b.client.lua");
    let running = Running::start(&mut player(&folder, ". --headless"));
    assert_eq!(running.next_line(), "[client] version 001, run 1");

    let ways: &[fn(&Path, &str)] = &[
        in_place,
        by_rename,
        delete_then_create,
        truncate_then_write,
        behind_a_backup,
        #[cfg(target_os = "linux")]
        in_two_halves,
    ];
    for (save, version) in ways.iter().flat_map(|save| [save, save]).zip(2..) {
        save(&file, &script(version));
        assert_eq!(
            running.next_line(),
            format!("[client] version {version:03}, run {version}")
        );

        // Reading the file, or saving it unchanged, must not trigger a reload.
        fs::write(&file, fs::read(&file).unwrap()).unwrap();
        sleep_past_batch();
    }
}

#[test]
fn a_file_that_was_broken_or_missing_at_launch_loads_when_it_is_mended() {
    let folder = game(&[
        ("a.server.lua", "print('up') print(require('./lib/later'))"),
        ("b.client.lua", "oops oops"),
        ("scenes/main.ron", "(Name: "),
        ("c.client.lua", "print(screen:WaitForChild('Mended'))"),
    ]);
    let running = Running::start(&mut player(&folder, ". --headless"));
    assert_eq!(running.next_line(), "[server] up");

    // A whole folder arrives at once, as from another checkout.
    let elsewhere = game(&[("lib/later.lua", "return 'found'")]);
    fs::rename(elsewhere.path().join("lib"), folder.path().join("lib")).unwrap();
    assert_eq!(
        [running.next_line(), running.next_line()],
        ["[server] up", "[server] found"]
    );

    fs::write(folder.path().join("b.client.lua"), "print('mended')").unwrap();
    assert_eq!(running.next_line(), "[client] mended");
    fs::write(folder.path().join("scenes/main.ron"), "(Name: \"Mended\")").unwrap();
    assert_eq!(running.next_line(), "[client] Mended");
}

#[test]
fn deleting_a_folder_removes_what_its_scripts_made() {
    let folder = game(&[
        ("ui/a.server.lua", "Instance.new('Frame', screen)"),
        (
            "b.client.lua",
            "print(#screen:GetChildren()) screen.ChildRemoved:Connect(print)",
        ),
    ]);
    let running = Running::start(&mut player(&folder, ". --headless"));
    assert_eq!(running.next_line(), "[client] 1");

    fs::remove_dir_all(folder.path().join("ui")).unwrap();
    assert_eq!(running.next_line(), "[client] Frame");
}

#[cfg(unix)]
#[test]
fn a_game_folder_that_is_replaced_moved_or_swapped_by_a_link_goes_on_reloading() {
    let home = game(&[
        ("one/a.server.lua", script(1)),
        ("two/a.server.lua", script(3)),
    ]);
    let at = |name: &str| home.path().join(name);
    let link_to = |target: &str| {
        std::os::unix::fs::symlink(target, at("draft")).unwrap();
        fs::rename(at("draft"), at("current")).unwrap();
    };
    link_to("one");

    let running = Running::start(&mut player(&home, "current --headless"));
    let expect = |version: usize| {
        assert_eq!(
            running.next_line(),
            format!("[server] version {version:03}, run {version}")
        )
    };
    expect(1);

    fs::remove_dir_all(at("one")).unwrap();
    std::thread::sleep(LONGER_THAN_A_SAVE);
    fs::rename(game(&[("a.server.lua", script(2))]).keep(), at("one")).unwrap();
    expect(2);

    link_to("two");
    expect(3);
    fs::write(at("two/a.server.lua"), script(4)).unwrap();
    expect(4);

    if cfg!(target_os = "linux") {
        fs::rename(at("two"), at("moved")).unwrap();
        fs::write(at("moved/a.server.lua"), script(5)).unwrap();
        expect(5);
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_file_that_a_slow_save_has_emptied_never_runs() {
    let folder = game(&[
        ("lib.lua", "return 1"),
        ("a.server.lua", "print(require('./lib'))"),
    ]);
    let running = Running::start(&mut player(&folder, ". --headless"));
    assert_eq!(running.next_line(), "[server] 1");

    let mut open = fs::File::create(folder.path().join("lib.lua")).unwrap();
    std::thread::sleep(LONGER_THAN_A_SAVE);
    open.write_all(b"return 2").unwrap();
    drop(open);
    assert_eq!(running.next_line(), "[server] 2");
}
