//! `player backup` and `player restore`.

use std::path::Path;
use std::process::Command;

use marquee_chance::{Rng, damage, rounds};
use marquee_cluster::Cluster;

use crate::kills::number_in;
use crate::process::{assert_has, ends_with, new_data_home, player, project};
use crate::serving::{listen, serve};
use crate::shared_store::{VARIABLE, run, script};

/// Each tick gives forty keys one number, in both stores.
const WRITER: &str = "
    local shared, count = SharedStore.OpenOrdered('a'), 0
    Players.Ban(5, 'cheating')
    function Update()
        count += 1
        for key = 1, 40 do Store.Set(key, { count = count, filler = string.rep(`{count % 10}`, 5000) }) end
    end
    while true do
        for key = 2, 40 do task.spawn(shared.Set, shared, key, count) end
        local saved = count
        shared:Set(1, saved)
        print('saved', saved)
    end";

const READER: &str = "
    print(pcall(function()
        local top, count = SharedStore.OpenOrdered('a'):Top(100), Store.Get(1).count
        assert(#top == 40 and #Store.Keys() == 40 and top[1].Score == top[40].Score, 'torn')
        for key = 1, 40 do assert(Store.Get(key).count == count and #Store.Get(key).filler == 5000, 'torn') end
        return 'whole', math.min(count, top[1].Score)
    end))
    game.Quit()";

const FIXTURE: &str = "tests/player/fixtures/format-1.backup";

fn command(game: &Path, arguments: &str, file: &Path, data: &Path) -> Command {
    let mut command = player(game, arguments);
    command.arg(file).arg("--data").arg(data);
    command
}

#[test]
fn backups_taken_under_load_restore_whole() {
    let (writer, reader, data, backups) = (
        script("arena", WRITER),
        script("arena", READER),
        new_data_home(),
        new_data_home(),
    );
    let (server, _) = listen(&mut serve(writer.path(), &data, "127.0.0.1:0"));
    let file = backups.join("saves.backup");

    for _ in 0..10 {
        let (promised, elsewhere) = (number_in(&server.await_line("saved")), new_data_home());
        ends_with(0, &mut command(writer.path(), "backup . -o", &file, &data));
        ends_with(
            0,
            &mut command(reader.path(), "restore .", &file, &elsewhere),
        );

        let said = ends_with(0, &mut serve(reader.path(), &elsewhere, "127.0.0.1:0")).stdout;
        let verdict = said
            .lines()
            .find(|line| line.contains("true whole"))
            .unwrap_or_else(|| panic!("{said}"));
        assert!(
            number_in(verdict) >= promised && elsewhere.join("games/arena/bans.sqlite").exists(),
            "{verdict}"
        );
    }
    assert_has(
        &ends_with(1, &mut command(writer.path(), "restore .", &file, &data)).stderr,
        "in use by another process",
    );
}

#[test]
fn a_backup_of_version_1_restores_and_what_it_replaces_is_kept() {
    let (folder, data) = (
        script(
            "arena",
            "print(Store.Get('coins'), SharedStore.Open('bags'):Get(7).item) Store.Set('coins', 1) game.Quit()",
        ),
        new_data_home(),
    );
    let restore = || {
        ends_with(
            0,
            &mut command(folder.path(), "restore .", &project().join(FIXTURE), &data),
        )
        .stdout
    };
    let read = || ends_with(0, &mut serve(folder.path(), &data, "127.0.0.1:0")).stdout;

    assert!(!restore().contains("were there"));
    assert_has(&read(), "12 sword");
    assert_has(&read(), "1 sword");
    let said = restore();
    assert_has(&read(), "12 sword");
    assert!(
        Path::new(said.split("are in ").nth(1).unwrap().trim())
            .join("server.sqlite")
            .exists()
    );

    let other = script("chess", "");
    assert_has(
        &ends_with(
            1,
            &mut command(other.path(), "restore .", &project().join(FIXTURE), &data),
        )
        .stderr,
        "another game",
    );
    assert_has(
        &ends_with(
            1,
            &mut command(other.path(), "backup . -o", &data.join("b"), &data),
        )
        .stderr,
        "has no saves",
    );
}

#[test]
fn a_backup_moves_a_games_shared_store_into_postgresql_and_out() {
    let (cluster, folder, data) = (Cluster::create(), script("arena", ""), new_data_home());
    let read = "return SharedStore.Open('bags'):Get(7).item, SharedStore.OpenOrdered('wins'):Rank('bo'), #SharedStore.Open('bags'):Keys()";

    run(
        &cluster.url(),
        "arena",
        "SharedStore.Open('bags'):Set(8, 'stale') SharedStore.OpenOrdered('wins'):Set('stale', 99)",
    );
    run(
        &cluster.url(),
        "chess",
        "SharedStore.Open('bags'):Set(7, { item = 'rook' })",
    );
    ends_with(
        0,
        command(folder.path(), "restore .", &project().join(FIXTURE), &data)
            .env(VARIABLE, cluster.url()),
    );
    assert_has(&run(&cluster.url(), "arena", read), "true sword 2 1");
    assert_has(&run(&cluster.url(), "chess", read), "true rook nil 1");

    let (file, shared) = (new_data_home().join("b"), data.join("all.db"));
    ends_with(
        0,
        command(folder.path(), "backup . -o", &file, &data).env(VARIABLE, cluster.url()),
    );
    assert_has(
        &ends_with(
            1,
            command(folder.path(), "backup . -o", &file, &data).env(VARIABLE, &shared),
        )
        .stderr,
        "does not exist",
    );
    ends_with(
        0,
        command(folder.path(), "restore .", &file, &data).env(VARIABLE, &shared),
    );

    let busy = script("arena", "Servers.List() Servers.List() print('listed')");
    let (server, _) =
        listen(serve(busy.path(), &new_data_home(), "127.0.0.1:0").env(VARIABLE, &shared));
    server.await_line("listed");
    assert_has(
        &ends_with(
            1,
            command(folder.path(), "restore .", &file, &data).env(VARIABLE, &shared),
        )
        .stderr,
        "stop its servers first",
    );
    server.signal("TERM");
    { server }.exit_code();
    assert_has(
        &run(shared.to_str().unwrap(), "arena", read),
        "true sword 2 1",
    );
}

#[test]
fn random_damage_to_a_backup_restores_all_of_it_or_none() {
    let (folder, sound) = (
        script("arena", ""),
        std::fs::read(project().join(FIXTURE)).unwrap(),
    );
    let whole = new_data_home();
    ends_with(
        0,
        &mut command(folder.path(), "restore .", &project().join(FIXTURE), &whole),
    );
    let saves = |data: &Path| {
        ["server", "shared"]
            .map(|name| std::fs::read(data.join(format!("games/arena/{name}.sqlite"))).ok())
    };

    for seed in rounds(20) {
        let (data, file) = (new_data_home(), new_data_home().join("b"));
        std::fs::write(&file, damage(&sound, &mut Rng::with_seed(seed))).unwrap();

        match command(folder.path(), "restore .", &file, &data)
            .output()
            .unwrap()
            .status
            .code()
        {
            Some(0) => assert!(saves(&data) == saves(&whole), "seed {seed}"),
            code => assert!(
                code == Some(1) && saves(&data) == [None, None],
                "seed {seed}"
            ),
        }
    }
}
