//! The tables, and bringing them up to this player's version.

use super::sql::{Database, Fault, Query, first, query};

/// The statements that make each version of the one before. Add to it, and never change what is released.
const MIGRATIONS: [&[&str]; 1] = [&[
    "CREATE TABLE marquee_values (game TEXT NOT NULL, store BYTEA NOT NULL, key BYTEA NOT NULL, value BYTEA NOT NULL,
        PRIMARY KEY (game, store, key))",
    // `previous` lets one statement change a score and return what it was.
    "CREATE TABLE marquee_scores (game TEXT NOT NULL, store BYTEA NOT NULL, key BYTEA NOT NULL,
        score DOUBLE PRECISION, previous DOUBLE PRECISION, PRIMARY KEY (game, store, key))",
    // No score is null. The condition stops a planner with no statistics from finding a key by this index.
    "CREATE INDEX marquee_ranking ON marquee_scores (game, store, score DESC, key) WHERE score IS NOT NULL",
    "CREATE TABLE marquee_tallies (game TEXT NOT NULL, store BYTEA NOT NULL, bucket BIGINT NOT NULL, keys BIGINT NOT NULL,
        PRIMARY KEY (game, store, bucket))",
    "CREATE TABLE marquee_servers (id BIGINT PRIMARY KEY, game TEXT NOT NULL, address TEXT NOT NULL,
        players BIGINT NOT NULL, max_players BIGINT NOT NULL, info BYTEA, at BIGINT NOT NULL)",
    "CREATE TABLE marquee_receipts (server BIGINT PRIMARY KEY, batch BIGINT NOT NULL, at BIGINT NOT NULL)",
    "CREATE TABLE marquee_tickets (serial BYTEA PRIMARY KEY, at BIGINT NOT NULL)",
]];

/// Servers that start together take turns, and only the first finds anything to do.
pub(super) fn migrate(database: &mut dyn Database) -> Result<(), Fault> {
    let dialect = database.dialect();
    let mut run = |sql| database.run_one(query!(sql));

    run(dialect.begin_writing)?;
    for sql in dialect.before_migrating {
        run(sql)?;
    }
    run("CREATE TABLE IF NOT EXISTS marquee_format (version BIGINT NOT NULL)")?;
    let version = first(&run("SELECT max(version) FROM marquee_format")?, 0)
        .integer()
        .unwrap_or(0);
    if !(0..=MIGRATIONS.len() as i64).contains(&version) {
        return Err(Fault::Lasting(
            "it was written by a newer player; update this one".to_owned(),
        ));
    }

    for (statements, next) in MIGRATIONS.iter().zip(1_i64..).skip(version as usize) {
        for &sql in *statements {
            database.run_one(query!(sql))?;
        }
        database.run_one(query!("INSERT INTO marquee_format VALUES ($1)", next))?;
    }
    database.run_one(query!("COMMIT")).map(drop)
}

/// Deletes the rows that matter only for some minutes.
pub(super) fn sweep() -> [Query; 3] {
    [
        query!("DELETE FROM marquee_servers WHERE at < unixepoch() - 3600"),
        query!("DELETE FROM marquee_receipts WHERE at < unixepoch() - 3600"),
        query!("DELETE FROM marquee_tickets WHERE at < unixepoch() - 3600"),
    ]
}
