//! Answering many calls in one transaction, so that they share their round trips and their wait for the disk.

use marquee_store::shared::{Answer, Call, HEARTBEAT, Item, ServerInfo};

use super::ranks::{self, Tallies};
use super::sql::{Database, Dialect, Fault, Query, Rows, first, query};

/// Whose calls they are.
pub(super) struct Caller {
    pub game: String,
    /// A random number, new for each run of a server.
    pub server: i64,
}

pub(super) struct Batch<'a> {
    pub caller: &'a Caller,
    /// It counts this server's batches.
    pub number: i64,
    pub calls: Vec<&'a Call>,
    /// The answers of an attempt whose commit was sent, and never acknowledged.
    pub in_doubt: Option<Vec<Answer>>,
}

/// A published message. PostgreSQL drops a transaction's repeats, which the number tells apart.
pub(super) type Published = (String, usize, Vec<u8>, Option<Vec<u8>>);

impl Batch<'_> {
    /// It may be attempted again after any fault, and takes effect at most once: each commit records the batch's
    /// number, which a later attempt finds.
    pub(super) fn attempt(&mut self, database: &mut dyn Database) -> Result<Vec<Answer>, Fault> {
        let (dialect, is_writing) = (
            database.dialect(),
            self.calls.iter().any(|call| call.is_write()),
        );
        let receipt = query!(
            "INSERT INTO marquee_receipts VALUES ($1, $2, unixepoch()) ON CONFLICT (server)
            DO UPDATE SET batch = excluded.batch, at = excluded.at WHERE marquee_receipts.batch < excluded.batch RETURNING batch",
            self.caller.server, self.number,
        );
        let opening = if is_writing {
            vec![query!(dialect.begin_writing), receipt]
        } else {
            Vec::new()
        };

        // Every server locks rows in one order, so none can deadlock.
        let mut order = Vec::from_iter(0..self.calls.len());
        order.sort_by_key(|&index| lock_order(self.calls[index]));
        let firsts = order
            .into_iter()
            .filter_map(|index| Some((index, self.first_query(index, dialect)?)));
        let (opened, mut firsts) = self.run(database, opening, firsts)?;

        if opened.last().is_some_and(Vec::is_empty) {
            database.run_one(query!("ROLLBACK"))?;
            return self
                .in_doubt
                .take()
                .ok_or_else(|| Fault::Lasting("another server has this one's number".to_owned()));
        }
        self.in_doubt = None;

        let tallies = self.tallies(&firsts).into_queries(&self.caller.game);
        let seconds = (0..self.calls.len()).filter_map(|index| {
            Some((index, self.second_query(self.calls[index], &firsts[index])?))
        });
        let (_, seconds) = self.run(database, tallies, seconds)?;
        let answers = self
            .calls
            .iter()
            .zip(firsts.drain(..).zip(seconds))
            .map(|(call, (first, second))| answer(call, &first, &second));
        let answers = Vec::from_iter(answers);

        if is_writing {
            self.in_doubt = Some(answers.clone());
            database.run_one(query!("COMMIT"))?;
        }
        Ok(answers)
    }

    /// Runs `queries` and then some calls' queries. Returns the rows of the first, and those of each call.
    fn run(
        &self,
        database: &mut dyn Database,
        mut queries: Vec<Query>,
        of_calls: impl Iterator<Item = (usize, Query)>,
    ) -> Result<(Vec<Rows>, Vec<Rows>), Fault> {
        let (count, (indices, of_calls)): (_, (Vec<_>, Vec<_>)) = (queries.len(), of_calls.unzip());
        queries.extend(of_calls);

        let (mut results, mut by_call) =
            (database.run(&queries)?, vec![Rows::new(); self.calls.len()]);
        for (index, rows) in indices.into_iter().zip(results.drain(count..)) {
            by_call[index] = rows;
        }
        Ok((results, by_call))
    }

    /// What a call does to one row.
    fn first_query(&self, index: usize, dialect: &Dialect) -> Option<Query> {
        let (game, server) = (self.caller.game.as_str(), self.caller.server);

        Some(match self.calls[index] {
            Call::Get(item) => read_value(game, item),
            Call::Set(Item { store, key }, Some(value)) => query!(
                "INSERT INTO marquee_values VALUES ($1, $2, $3, $4) ON CONFLICT (game, store, key) DO UPDATE SET value = excluded.value",
                game, store, key, value,
            ),
            Call::Set(Item { store, key }, None) => query!("DELETE FROM marquee_values WHERE game = $1 AND store = $2 AND key = $3", game, store, key),
            Call::Swap { item: Item { store, key }, old: Some(old), new } => query!(
                "UPDATE marquee_values SET value = $4 WHERE game = $1 AND store = $2 AND key = $3 AND value = $5 RETURNING true",
                game, store, key, new, old,
            ),
            Call::Swap { item: Item { store, key }, old: None, new } => query!(
                "INSERT INTO marquee_values VALUES ($1, $2, $3, $4) ON CONFLICT DO NOTHING RETURNING true",
                game, store, key, new,
            ),
            Call::Score(Item { store, key }) | Call::Rank(Item { store, key }) => {
                query!("SELECT score FROM marquee_scores WHERE game = $1 AND store = $2 AND key = $3", game, store, key)
            }
            Call::SetScore(Item { store, key }, Some(score)) => query!(
                "INSERT INTO marquee_scores VALUES ($1, $2, $3, $4, NULL) ON CONFLICT (game, store, key)
                DO UPDATE SET previous = marquee_scores.score, score = excluded.score RETURNING previous, score",
                game, store, key, *score,
            ),
            Call::SetScore(Item { store, key }, None) => {
                query!("DELETE FROM marquee_scores WHERE game = $1 AND store = $2 AND key = $3 RETURNING score", game, store, key)
            }
            Call::AddScore(Item { store, key }, amount) => query!(
                "INSERT INTO marquee_scores VALUES ($1, $2, $3, $4, NULL) ON CONFLICT (game, store, key)
                DO UPDATE SET previous = marquee_scores.score, score = marquee_scores.score + excluded.score RETURNING previous, score",
                game, store, key, *amount,
            ),
            Call::Publish(message) => {
                let published: Published = (game.to_owned(), index, message.topic.clone(), message.data.clone());
                query!(dialect.publish, &postcard::to_stdvec(&published).ok()?)
            }
            Call::Announce(own) => query!(
                "INSERT INTO marquee_servers VALUES ($1, $2, $3, $4, $5, $6, unixepoch()) ON CONFLICT (id) DO UPDATE SET
                address = excluded.address, players = excluded.players, max_players = excluded.max_players, info = excluded.info, at = excluded.at",
                server, game, own.address.as_str(), own.players, own.max_players, own.info.as_ref(),
            ),
            Call::Withdraw => query!("DELETE FROM marquee_servers WHERE id = $1", server),
            Call::Claim(serial) => query!("INSERT INTO marquee_tickets VALUES ($1, unixepoch()) ON CONFLICT DO NOTHING RETURNING true", &serial.to_vec()),
            Call::Keys { .. } | Call::Top { .. } | Call::Servers | Call::Listen => return None,
        })
    }

    /// What a call reads once all the writes are made.
    fn second_query(&self, call: &Call, rows: &Rows) -> Option<Query> {
        let game = self.caller.game.as_str();

        Some(match call {
            Call::Swap { item, .. } if rows.is_empty() => read_value(game, item),
            Call::Rank(item) => ranks::count_above(game, &item.store, first(rows, 0).real()?),
            Call::Keys {
                store,
                from,
                to,
                limit,
            } => query!(
                "SELECT key FROM marquee_values WHERE game = $1 AND store = $2 AND key >= $3 AND key < $4 ORDER BY key LIMIT $5",
                game,
                store,
                from,
                to,
                *limit,
            ),
            Call::Top { store, count } => query!(
                "SELECT key, score FROM marquee_scores WHERE game = $1 AND store = $2 AND score IS NOT NULL ORDER BY score DESC, key LIMIT $3",
                game,
                store,
                *count,
            ),
            Call::Servers => query!(
                "SELECT address, players, max_players, info FROM marquee_servers WHERE game = $1 AND id <> $2 AND at >= unixepoch() - $3 ORDER BY at DESC",
                game,
                self.caller.server,
                3 * HEARTBEAT.as_secs() as i64,
            ),
            _ => return None,
        })
    }

    fn tallies(&self, firsts: &[Rows]) -> Tallies {
        let mut tallies = Tallies::default();

        for (call, rows) in self.calls.iter().zip(firsts) {
            if let Call::SetScore(item, _) | Call::AddScore(item, _) = call {
                tallies.note(&item.store, first(rows, 0).real(), first(rows, 1).real());
            }
        }
        tallies
    }
}

fn read_value(game: &str, Item { store, key }: &Item) -> Query {
    query!(
        "SELECT value FROM marquee_values WHERE game = $1 AND store = $2 AND key = $3",
        game,
        store,
        key
    )
}

/// A table, a store and a key. Calls that tie keep the order that they were made in. A rank is read after all the writes, as its tallies are.
fn lock_order(call: &Call) -> (u8, &[u8], &[u8]) {
    match call {
        Call::Get(item) | Call::Set(item, _) | Call::Swap { item, .. } => {
            (0, &item.store, &item.key)
        }
        Call::Score(item) | Call::SetScore(item, _) | Call::AddScore(item, _) => {
            (1, &item.store, &item.key)
        }
        Call::Claim(serial) => (2, &[], serial),
        _ => (3, &[], &[]),
    }
}

fn answer(call: &Call, firsts: &Rows, seconds: &Rows) -> Answer {
    match call {
        Call::Get(_) => Answer::Value(first(firsts, 0).bytes()),
        Call::Swap { .. } if firsts.is_empty() => Answer::Stale(first(seconds, 0).bytes()),
        Call::Keys { .. } => {
            Answer::Keys(seconds.iter().filter_map(|row| row[0].bytes()).collect())
        }
        Call::Score(_) => Answer::Number(first(firsts, 0).real()),
        Call::AddScore(..) => Answer::Number(first(firsts, 1).real()),
        Call::Rank(_) => {
            Answer::Number(first(seconds, 0).integer().map(|above| (above + 1) as f64))
        }
        Call::Top { .. } => Answer::Top(
            seconds
                .iter()
                .filter_map(|row| row[0].bytes().zip(row[1].real()))
                .collect(),
        ),
        Call::Servers => {
            let servers = seconds.iter().filter_map(|row| {
                Some(ServerInfo {
                    address: row[0].text()?,
                    players: row[1].integer()? as usize,
                    max_players: row[2].integer()? as usize,
                    info: row[3].bytes(),
                })
            });
            Answer::Servers(servers.collect())
        }
        Call::Claim(_) => Answer::Claimed(!firsts.is_empty()),
        _ => Answer::Done,
    }
}
