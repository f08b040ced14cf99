//! Killing a server in mid-write.

use std::path::Path;
use std::process::Command;
use std::time::Duration;

use crate::process::{Running, game};

/// Each tick gives forty keys the same number, and each start checks that they still agree.
const WRITER: &str = "
    local count = Store.Get('0') and Store.Get('0').count or 0
    for _, key in Store.Keys() do
        local entry = Store.Get(key)
        assert(entry.count == count and #entry.filler == 5000 and #Store.Keys() == 40, 'torn')
    end
    print('found', count)

    function Update()
        print('saved', count)
        count += 1
        for key = 0, 39 do Store.Set(key, { count = count, filler = string.rep(`{count % 10}`, 5000) }) end
    end";

pub(crate) fn number_in(line: &str) -> u64 {
    line.split_whitespace()
        .last()
        .and_then(|word| word.parse().ok())
        .unwrap_or_else(|| panic!("{line}"))
}

/// `serve` makes the command from the game's folder and the data folder.
pub(crate) fn assert_none_loses_or_tears_a_tick(
    kills: u64,
    serve: impl Fn(&Path, &Path) -> Command,
) {
    let (folder, data) = (
        game(&[
            ("a.server.lua", WRITER),
            ("game.toml", "[server]\ntick_rate = 240"),
        ]),
        tempfile::tempdir().unwrap(),
    );
    let (mut random, mut promised) = (marquee_chance::Rng::with_seed(1), 0);

    for _ in 0..kills {
        let server = Running::start_with_log(&mut serve(folder.path(), data.path()));
        let found = number_in(&server.await_line("found"));
        assert!(
            (promised..=promised + 1).contains(&found),
            "{found} after {promised}"
        );

        server.await_line("saved");
        promised = number_in(&server.await_line("saved"));
        std::thread::sleep(Duration::from_micros(random.u64(..30_000)));
        promised = server
            .kill()
            .iter()
            .rfind(|line| line.contains("saved"))
            .map_or(promised, |line| number_in(line));
    }
    assert!(promised >= kills);
}
