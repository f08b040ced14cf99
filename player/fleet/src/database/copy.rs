//! Copying one game's values and scores between two places, for backups.

use std::time::{Duration, Instant};

use marquee_store::shared::HEARTBEAT;

use super::Place;
use super::ranks::Tallies;
use super::sql::{Cell, Database, Fault, Query, first, query};

/// For each page of rows.
const PATIENCE: Duration = Duration::from_secs(600);

/// The statements that read a page of a table after a store and a key, and that write one of its rows.
const TABLES: [(&str, &str); 2] = [
    (
        "SELECT store, key, value FROM marquee_values WHERE game = $1 AND (store, key) > ($2, $3) ORDER BY store, key LIMIT 256",
        "INSERT INTO marquee_values VALUES ($1, $2, $3, $4)",
    ),
    (
        "SELECT store, key, score FROM marquee_scores WHERE game = $1 AND (store, key) > ($2, $3) ORDER BY store, key LIMIT 4096",
        "INSERT INTO marquee_scores VALUES ($1, $2, $3, $4, NULL)",
    ),
];

struct Side<'a> {
    place: &'a Place,
    database: Box<dyn Database>,
}

impl<'a> Side<'a> {
    fn open(place: &'a Place) -> Result<Self, String> {
        let database = place.open(Instant::now() + Duration::from_secs(30));
        Ok(Self {
            place,
            database: database.map_err(|fault| explain(place, &fault))?,
        })
    }

    fn run(&mut self, queries: &[Query]) -> Result<Vec<Vec<Cell>>, String> {
        self.database.set_deadline(Instant::now() + PATIENCE);
        Ok(self
            .database
            .run(queries)
            .map_err(|fault| explain(self.place, &fault))?
            .pop()
            .unwrap_or_default())
    }
}

fn explain(place: &Place, fault: &Fault) -> String {
    format!("{place} cannot be used: {fault}")
}

/// Replaces what `to` has of a game with what `from` has at one moment, all at once. Returns how many keys that is.
pub fn copy(from: &Place, to: &Place, game: &str) -> Result<usize, String> {
    let (mut source, mut target, mut tallies) =
        (Side::open(from)?, Side::open(to)?, Tallies::default());
    let (old_name, new_name) = (from.scope(game), to.scope(game));
    let [begin_snapshot, begin_writing] = [
        source.database.dialect().begin_snapshot,
        target.database.dialect().begin_writing,
    ];

    let live = query!(
        "SELECT address FROM marquee_servers WHERE game = $1 AND at >= unixepoch() - $2",
        new_name,
        3 * HEARTBEAT.as_secs() as i64
    );
    if let Some(address) = first(&target.run(&[live])?, 0).text() {
        return Err(format!(
            "{to} is in use by the game's server at {address}; stop its servers first"
        ));
    }
    let mut count = 0;

    source.run(&[
        query!(begin_snapshot),
        query!(source.database.dialect().allow_waiting),
    ])?;
    target.run(&[
        query!(begin_writing),
        query!(target.database.dialect().allow_waiting),
        query!("DELETE FROM marquee_values WHERE game = $1", new_name),
        query!("DELETE FROM marquee_scores WHERE game = $1", new_name),
        query!("DELETE FROM marquee_tallies WHERE game = $1", new_name),
    ])?;

    for (read, write) in TABLES {
        let mut last = [Cell::Bytes(Vec::new()), Cell::Bytes(Vec::new())];

        loop {
            let [store, key] = last;
            let page = source.run(&[query!(read, old_name, store, key)])?;
            let Some(row) = page.last() else { break };
            last = [row[0].clone(), row[1].clone()];
            count += page.len();

            let write = |row: Vec<Cell>| {
                tallies.note(&row[0].bytes().unwrap_or_default(), None, row[2].real());
                Query {
                    sql: write,
                    parameters: [Cell::from(new_name)].into_iter().chain(row).collect(),
                }
            };
            target.run(&Vec::from_iter(page.into_iter().map(write)))?;
        }
    }
    target.run(&tallies.into_queries(new_name))?;
    target.run(&[query!("COMMIT")]).map(|_| count)
}
