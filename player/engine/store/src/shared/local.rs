//! The shared store of a server that can have no others: one in a test, or in a page.

use std::collections::HashSet;
use std::time::Duration;

use marquee_world::{Data, Scalar, Token};

use super::{Answer, Bytes, Call, CallId, Event, Item, Link, Serial};
use crate::{Store, StoreError};

const VALUES: u8 = b'v';
const SCORES: u8 = b's';

/// Keeps everything in one [`Store`], under a key's table, its store's name, and then the key itself.
#[derive(Default)]
pub struct Local {
    store: Store,
    claimed: HashSet<Serial>,
    events: Vec<Event>,
}

impl Link for Local {
    fn send(&mut self, calls: Vec<(CallId, Call)>) {
        for (id, call) in calls {
            let answer = self
                .answer(call)
                .and_then(|answer| self.store.flush().map(|()| answer));
            self.events
                .push(Event::Answer(id, answer.map_err(|error| error.to_string())));
        }
    }

    fn receive(&mut self, _: Duration) -> Vec<Event> {
        std::mem::take(&mut self.events)
    }
}

impl Local {
    pub fn over(store: Store) -> Self {
        Self {
            store,
            ..Self::default()
        }
    }

    fn answer(&mut self, call: Call) -> Result<Answer, StoreError> {
        Ok(match call {
            Call::Get(item) => Answer::Value(self.value(&item)?),
            Call::Set(item, value) => self.write(
                VALUES,
                &item,
                value.map(|value| Scalar::String(value.into())),
            )?,
            Call::Swap { item, old, new } => match self.value(&item)? {
                found if found == old => {
                    self.write(VALUES, &item, Some(Scalar::String(new.into())))?
                }
                found => Answer::Stale(found),
            },
            Call::Keys {
                store,
                from,
                to,
                limit,
            } => {
                let keys = self.keys(VALUES, &store)?.into_iter();
                Answer::Keys(
                    keys.filter(|key| (&from..&to).contains(&key))
                        .take(limit)
                        .collect(),
                )
            }
            Call::Score(item) => Answer::Number(self.score(&item)?),
            Call::SetScore(item, score) => self.write(SCORES, &item, score.map(Scalar::Number))?,
            Call::AddScore(item, amount) => {
                let sum = self.score(&item)?.unwrap_or(0.0) + amount;
                self.write(SCORES, &item, Some(Scalar::Number(sum)))?;
                Answer::Number(Some(sum))
            }
            Call::Rank(item) => {
                let ranking = self.ranking(&item.store)?;
                let rank = |own| 1 + ranking.partition_point(|&(_, score)| score > own);
                Answer::Number(self.score(&item)?.map(|own| rank(own) as f64))
            }
            Call::Top { store, count } => {
                Answer::Top(self.ranking(&store)?.into_iter().take(count).collect())
            }
            Call::Publish(message) => {
                self.events.push(Event::Message(message));
                Answer::Done
            }
            Call::Listen | Call::Announce(_) | Call::Withdraw => Answer::Done,
            Call::Servers => Answer::Servers(Vec::new()),
            Call::Claim(serial) => Answer::Claimed(self.claimed.insert(serial)),
        })
    }

    fn value(&mut self, item: &Item) -> Result<Option<Bytes>, StoreError> {
        Ok(
            match &self.store.get(&full_key(VALUES, &item.store, &item.key))?.0[..] {
                [Token::Scalar(Scalar::String(bytes))] => Some(bytes.to_vec()),
                _ => None,
            },
        )
    }

    fn score(&mut self, item: &Item) -> Result<Option<f64>, StoreError> {
        Ok(
            match self.store.get(&full_key(SCORES, &item.store, &item.key))?.0[..] {
                [Token::Scalar(Scalar::Number(score))] => Some(score),
                _ => None,
            },
        )
    }

    fn write(
        &mut self,
        table: u8,
        item: &Item,
        value: Option<Scalar>,
    ) -> Result<Answer, StoreError> {
        let value = value.map(Data::from).unwrap_or_default();
        self.store
            .set(&full_key(table, &item.store, &item.key), &value)
            .map(|()| Answer::Done)
    }

    fn keys(&mut self, table: u8, store: &[u8]) -> Result<Vec<Bytes>, StoreError> {
        let prefix = full_key(table, store, b"");
        Ok(self
            .store
            .keys(&prefix)?
            .into_iter()
            .map(|key| key[prefix.len()..].to_vec())
            .collect())
    }

    /// Highest first, and equal scores in the order of their keys.
    fn ranking(&mut self, store: &[u8]) -> Result<Vec<(Bytes, f64)>, StoreError> {
        let mut ranking = Vec::new();

        for key in self.keys(SCORES, store)? {
            let item = Item {
                store: store.to_vec(),
                key,
            };
            ranking.extend(self.score(&item)?.map(|score| (item.key, score)));
        }
        ranking.sort_by(|a, b| b.1.total_cmp(&a.1));
        Ok(ranking)
    }
}

fn full_key(table: u8, store: &[u8], key: &[u8]) -> Bytes {
    [&[table, store.len() as u8], store, key].concat()
}
