//! Memory over a long run: each game played again and again by its own bot, and scripts that churn.

use std::path::Path;

use crate::process::{Running, game, player, project};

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

/// The peak memory of a player that has run `source` as a test's case.
fn peak_after(source: &str, files: &[(&str, Vec<u8>)]) -> u64 {
    let case = format!(
        "test.case('it', function() {source} print('done') while true do test.step() end end)"
    );
    let folder = game(&[&[("a.test.lua", case.into_bytes())], files].concat());
    let running = Running::start_with_log(&mut player(&folder, "test ."));

    assert_eq!(running.next_line(), "[client] done");
    peak_kib(running.id())
}

#[test]
fn memory_stays_flat_under_each_kind_of_churn() {
    for churn in [
        "local tween = Tween.TweenProperty(screen, 'Opacity', math.random(), 9) task.spawn(function() tween.Finished:Wait() end)",
        "local node = Instance.new('Frame', screen) task.spawn(function() node.Activated:Wait() end) node:Destroy()",
        "task.cancel(task.delay(3600, print))",
        "Signal.new():Connect(print)",
        "local node = Instance.new('Dropdown') node.Options = table.create(20, 'option') Tags.Add(node, tostring(math.random())) node:Destroy()",
    ] {
        let [short, long] = [200, 2000].map(|frames| {
            peak_after(
                &format!("for _ = 1, {frames} do for _ = 1, 40 do {churn} end test.step() end"),
                &[],
            )
        });
        assert!(
            long < short + SLACK_KIB,
            "{churn}: {short} KiB, then {long}"
        );
    }
}

#[test]
fn photographs_that_are_drawn_small_are_not_kept_at_full_size() {
    const FULL_SIZE_KIB: u64 = 2048 * 2048 * 4 / 1024;

    let mut png = std::io::Cursor::new(Vec::new());
    image::GrayImage::new(2048, 2048)
        .write_to(&mut png, image::ImageFormat::Png)
        .unwrap();
    let names: Vec<_> = (1..=24).map(|index| format!("{index}.png")).collect();
    let files: Vec<_> = names
        .iter()
        .map(|name| (&**name, png.get_ref().clone()))
        .collect();

    // One is added at a time, so that the peak does not depend on how many threads decode.
    let [few, many] = [4, 24].map(|count| {
        let source = format!(
            "for index = 1, {count} do
                local photo = Instance.new('ImageLabel', screen)
                photo.Size, photo.Image = Vector2.new(64, 64), index .. '.png'
                test.step()
            end"
        );
        peak_after(&source, &files)
    });
    assert!(many < few + 10 * FULL_SIZE_KIB, "{few} KiB, then {many}");
}
