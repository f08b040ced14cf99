//! Finding a rank without counting every key above it.
//!
//! Keys are tallied in buckets, by the leading bits of their scores. There are 64 coarse buckets for each doubling,
//! and 4,096 fine ones in each of those. A rank is a sum of coarse ones, of fine ones, and a count within one of those.

use std::collections::BTreeMap;

use super::sql::{Query, query};

const COARSE_SHIFT: u32 = 46;
const FINE_SHIFT: u32 = 34;
/// Fine buckets are numbered from here, after all the coarse ones.
const FIRST_FINE: i64 = 1 << (64 - COARSE_SHIFT);

/// How the tallies change, in the order that every server locks them in.
#[derive(Default)]
pub(super) struct Tallies(BTreeMap<(Vec<u8>, i64), i64>);

impl Tallies {
    pub(super) fn note(&mut self, store: &[u8], old: Option<f64>, new: Option<f64>) {
        for (score, change) in [(old, -1), (new, 1)] {
            for bucket in score
                .map(ordered)
                .into_iter()
                .flat_map(|bits| [coarse(bits), fine(bits)])
            {
                *self.0.entry((store.to_vec(), bucket)).or_default() += change;
            }
        }
    }

    pub(super) fn into_queries(self, game: &str) -> Vec<Query> {
        let mut queries = Vec::new();

        for ((store, bucket), change) in self.0.into_iter().filter(|&(_, change)| change != 0) {
            queries.push(query!(
                "INSERT INTO marquee_tallies VALUES ($1, $2, $3, $4)
                ON CONFLICT (game, store, bucket) DO UPDATE SET keys = marquee_tallies.keys + excluded.keys",
                game, &store, bucket, change,
            ));
            if change < 0 {
                queries.push(query!("DELETE FROM marquee_tallies WHERE game = $1 AND store = $2 AND bucket = $3 AND keys = 0", game, &store, bucket));
            }
        }
        queries
    }
}

/// Counts the keys whose scores are higher.
pub(super) fn count_above(game: &str, store: &Vec<u8>, score: f64) -> Query {
    let bits = ordered(score);
    let last_of = |shift: u32| bits | ((1 << shift) - 1);

    query!(
        "SELECT CAST(
            (SELECT coalesce(sum(keys), 0) FROM marquee_tallies WHERE game = $1 AND store = $2 AND bucket > $3 AND bucket < $4)
            + (SELECT coalesce(sum(keys), 0) FROM marquee_tallies WHERE game = $1 AND store = $2 AND bucket > $5 AND bucket <= $6)
            + (SELECT count(*) FROM marquee_scores WHERE game = $1 AND store = $2 AND score > $7 AND score <= $8)
        AS BIGINT)",
        game, store, coarse(bits), FIRST_FINE, fine(bits), fine(last_of(COARSE_SHIFT)), score, score_of(last_of(FINE_SHIFT)),
    )
}

/// Bits that sort as the scores do. Adding zero makes −0 into 0, which the databases hold equal.
fn ordered(score: f64) -> u64 {
    let bits = (score + 0.0).to_bits();
    if bits >> 63 == 0 {
        bits | 1 << 63
    } else {
        !bits
    }
}

fn score_of(ordered: u64) -> f64 {
    match f64::from_bits(if ordered >> 63 == 1 {
        ordered & !(1 << 63)
    } else {
        !ordered
    }) {
        // The last of the negative buckets ends just short of zero.
        0.0 if ordered >> 63 == 0 => -f64::from_bits(1),
        score => score,
    }
}

fn coarse(ordered: u64) -> i64 {
    (ordered >> COARSE_SHIFT) as i64
}

fn fine(ordered: u64) -> i64 {
    FIRST_FINE + (ordered >> FINE_SHIFT) as i64
}
