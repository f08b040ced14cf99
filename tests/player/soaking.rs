//! Each game, played again and again by its own bot.

use std::path::Path;

use crate::process::{Running, player, project};

/// The soak's usual length. `make fuzz` extends it to an hour.
const USUAL_SECONDS: u64 = 180;
const FEWEST_PLAYS: usize = 4;
/// The memory growth allowed, since allocator arenas and GC timing vary the peak by about this much.
const SLACK_KIB: u64 = 6 << 10;

const CASE: &str = "test.case('soak', function()
    while true do
        require('./bot').playOnce()
        print('played until', math.floor(game.Time))
    end
end)";

fn peak_kib(process: u32) -> u64 {
    let status = std::fs::read_to_string(format!("/proc/{process}/status")).unwrap();
    let line = status.lines().find_map(|line| line.strip_prefix("VmHWM:"));
    line.unwrap().replace("kB", "").trim().parse().unwrap()
}

#[test]
fn memory_stays_flat_while_a_bot_plays_each_game_with_its_random_deals() {
    std::thread::scope(|scope| {
        for entry in project().join("games").read_dir().unwrap() {
            scope.spawn(|| soak(&entry.unwrap().path()));
        }
    });
}

fn soak(folder: &Path) {
    let copy = tempfile::tempdir().unwrap();
    crate::process::ends_with(
        0,
        std::process::Command::new("cp")
            .arg("-r")
            .arg(folder.join("."))
            .arg(copy.path()),
    );
    std::fs::write(copy.path().join("tests/soak.test.lua"), CASE).unwrap();

    let running = Running::start_with_log(&mut player(&copy, "test . soak.test"));
    let (mut peaks, mut seconds) = (Vec::new(), 0);
    while peaks.len() < FEWEST_PLAYS || seconds < USUAL_SECONDS * marquee_chance::effort() {
        let line = running.next_line();
        let time = line.strip_prefix("[client] played until ").expect(&line);
        seconds = time.parse().unwrap();
        peaks.push(peak_kib(running.id()));
    }

    // The first plays fill caches: glyphs, images, sounds and native code.
    let (warm, last) = (peaks[peaks.len() / 4], peaks[peaks.len() - 1]);
    println!(
        "{folder:?}: {} plays in {seconds} s, from {warm} KiB to {last}",
        peaks.len()
    );
    assert!(last < warm + SLACK_KIB, "{folder:?}: {peaks:?}");
}
