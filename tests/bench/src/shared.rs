//! The shared store: updates beside `pgbench`'s, and a leaderboard of a million keys.

use std::process::Command;

use marquee_cluster::{Cluster, run};

use crate::table::{figure, heading, median, row};

const SECONDS: u32 = 5;
const ROUNDS: usize = 3;

/// What an update is to the database: a row that is locked, read and written back, and a commit that waits for the disk.
const UPDATE: &str = r"\set key random(1, :keys)
BEGIN;
SELECT value FROM peer WHERE key = :key FOR UPDATE \gset
UPDATE peer SET value = :value::bigint + 1 WHERE key = :key;
COMMIT;";

pub(crate) fn report() {
    let (cluster, folder) = (Cluster::create(), tempfile::tempdir().expect("a folder"));
    let file = folder.path().join("shared.db").display().to_string();

    cluster.sql("CREATE TABLE peer AS SELECT generate_series(1, 10000) AS key, 0::bigint AS value; ALTER TABLE peer ADD PRIMARY KEY (key)");
    heading(
        "Updates a second in PostgreSQL, over TLS; the target is a ratio of 0.5 or more",
        ["Marquee", "pgbench"],
    );

    for (name, threads, keys) in [
        ("1,000 calls at once, of 10,000 keys", 1000, 10_000),
        ("1,000 calls at once, of one key", 1000, 1),
        ("8 calls at once, of 10,000 keys", 8, 10_000),
    ] {
        let settings = format!("return {{ {threads}, {keys}, {SECONDS} }}");
        let round = |_| {
            (
                serve(
                    &cluster.url(),
                    include_str!("../scripts/updates.lua"),
                    &settings,
                )[0],
                pgbench(&cluster, keys),
            )
        };
        let (ours, theirs) = (0..ROUNDS).map(round).unzip();
        row(name, "/s", [median(ours), median(theirs)], None);
    }

    println!("\nA leaderboard of a million keys, ms a call\n");
    for (name, place) in [("PostgreSQL", cluster.url()), ("SQLite", file)] {
        let times = serve(&place, include_str!("../scripts/ranks.lua"), "return nil");
        println!(
            "{name:<14}Top(100) {}, Rank {}",
            figure(times[0]),
            figure(times[1])
        );
    }
}

/// Runs a server to its end, and returns the results that it has printed.
fn serve(place: &str, script: &str, settings: &str) -> Vec<f64> {
    let [game, data] = [(); 2].map(|()| tempfile::tempdir().expect("a folder"));

    for (name, text) in [("main.server.lua", script), ("settings.lua", settings)] {
        std::fs::write(game.path().join(name), text).expect("it can be written");
    }
    let mut command = Command::new(crate::desktop::player());
    command
        .arg("serve")
        .arg(game.path())
        .args(["--listen", "0", "--data"])
        .arg(data.path());

    let said = run(command.env("MARQUEE_SHARED_STORE", place));
    said.lines()
        .filter_map(|line| line.split_once("result")?.1.trim().parse().ok())
        .collect()
}

/// With eight connections.
fn pgbench(cluster: &Cluster, keys: u32) -> f64 {
    let script = cluster.certificate().with_file_name("update.sql");
    std::fs::write(&script, UPDATE).expect("it can be written");

    let flags = format!(
        "-n -M prepared -c 8 -j 2 -T {SECONDS} -D keys={keys} -f update.sql {}",
        cluster.url()
    );
    let said = run(cluster.program("pgbench").args(flags.split(' ')));
    let rate = said
        .lines()
        .find_map(|line| line.strip_prefix("tps = ")?.split(' ').next()?.parse().ok());
    rate.expect("it prints a rate")
}
