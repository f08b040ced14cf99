//! A server's store under kills, a full disk, damage and a second process.

use crate::kills::number_in;
use crate::process::{assert_has, ends_with, game};
use crate::serving::{Served, serve};

#[test]
fn fifty_kills_in_mid_write_lose_no_tick_that_had_ended_and_tear_none() {
    crate::kills::assert_none_loses_or_tears_a_tick(50, |folder, data| {
        serve(folder, data, "127.0.0.1:0")
    });
}

#[test]
fn a_second_server_on_the_same_data_or_a_corrupt_store_is_refused() {
    let Served {
        server,
        folder,
        homes,
        ..
    } = Served::new(&[
        ("game.toml", "id = 'keep'"),
        ("a.server.lua", "Store.Set('a', 1)"),
    ]);
    let another = || {
        ends_with(
            1,
            &mut serve(folder.path(), &homes.path().join("server"), "127.0.0.1:0"),
        )
        .stderr
    };
    assert_has(&another(), "server.sqlite is in use by another process");

    server.kill();
    let saves = homes.path().join("server/games/keep");
    std::fs::remove_dir_all(&saves).unwrap();
    std::fs::create_dir(&saves).unwrap();
    std::fs::write(saves.join("server.sqlite"), "junk".repeat(2000)).unwrap();

    assert_has(&another(), "server.sqlite is corrupt");
    assert_eq!(
        std::fs::read_to_string(saves.join("server.sqlite")).unwrap(),
        "junk".repeat(2000)
    );
}

/// A file size limit simulates the full disk.
#[cfg(unix)]
#[test]
fn a_full_disk_is_reported_and_the_last_good_save_stays() {
    use crate::process::player;
    use crate::serving::listen;

    let script = "print('had', Store.Get('gold'))
        if not Store.Get('gold') then
            Store.Set('gold', 1)
            task.wait()
            task.wait()
            Store.Set('gold', 2)
            Store.Set('hoard', string.rep('x', 2 ^ 21))
        end";
    let (folder, data) = (
        game(&[("a.server.lua", script)]),
        tempfile::tempdir().unwrap(),
    );

    let mut limited = std::process::Command::new("sh");
    limited.args([
        "-c",
        "trap '' XFSZ; ulimit -f 1000; exec \"$@\"",
        "sh",
        env!("CARGO_BIN_EXE_player"),
        "serve",
        "--listen",
        "127.0.0.1:0",
        "--data",
    ]);
    let (mut server, _) = listen(limited.args([data.path(), folder.path()]));

    assert_has(&server.await_line("server.sqlite"), "will be tried again");
    server.signal("TERM");
    assert_eq!(server.exit_code(), Some(1));

    let ended = ends_with(
        0,
        player(&folder, ". --headless --frames 1 --data").arg(data.path()),
    );
    assert_eq!(number_in(&ended.stdout), 1);
}
