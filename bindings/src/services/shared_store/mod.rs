//! `game.SharedStore`. Its Luau holds values only in their encoded form.

use marquee_store::shared::{Call, Item};
use marquee_world::{GameError, bail};

use super::store::{LONGEST_KEY, take_key};
use crate::api::{Class, Service, declared};
use crate::raw::{Arg, Outcome, Stack};
use crate::runtime::Natives;
use crate::shared::decode;

const NAME: &str = "SharedStore";
const LONGEST_NAME: usize = 128;
const MOST_VALUE_KIB: usize = 1024;
const USUAL_KEYS: usize = 1000;
const MOST_RESULTS: usize = 10_000;
/// No number of additions that a game could make takes a sum of such scores to infinity.
const HIGHEST_SCORE: f64 = 1e290;

#[rustfmt::skip]
pub(super) const SERVICE: Service = Service {
    name: NAME,
    doc: "The saves that all of a game's servers share. Server only.",
    members: &[
        declared("Open", "(name: string) -> SharedValues", "The store of that name, which holds plain data by key."),
        declared("OpenOrdered", "(name: string) -> SharedScores", "The leaderboard of that name, which holds numbers by key."),
    ],
    classes: &[
        Class { name: "SharedValues", doc: "What SharedStore.Open returns. Each method waits, and raises if the database cannot be used.", members: &[
            declared("Get", "(self: SharedValues, key: string | number) -> any", "A copy of a key's value, or nil."),
            declared("Set", "(self: SharedValues, key: string | number, value: any) -> ()", "Saves plain data under a key; nil deletes it."),
            declared("Update", "(self: SharedValues, key: string | number, change: (old: any) -> any) -> any",
                "Saves what the function returns, unless that is nil, and returns the saved value. It calls the function again if another server wrote first."),
            declared("Keys", "(self: SharedValues, prefix: string?, after: string?, limit: number?) -> { string }",
                "The first keys that start with a prefix and come after a key, in order: 1,000, unless the limit is another."),
        ] },
        Class { name: "SharedScores", doc: "What SharedStore.OpenOrdered returns. Each method waits, and raises if the database cannot be used.", members: &[
            declared("Set", "(self: SharedScores, key: string | number, score: number?) -> ()", "Sets a key's score; nil deletes it."),
            declared("Add", "(self: SharedScores, key: string | number, amount: number) -> number", "Adds to a key's score, which starts as 0, and returns the sum."),
            declared("Get", "(self: SharedScores, key: string | number) -> number?", "A key's score, or nil."),
            declared("Rank", "(self: SharedScores, key: string | number) -> number?", "A key's place, where 1 is highest and equal scores share one, or nil."),
            declared("Top", "(self: SharedScores, count: number) -> { { Key: string, Score: number } }", "The highest scores, in order."),
        ] },
    ],
    natives: &[NATIVES],
    luau: Some(include_str!("shared_store.luau")),
    ..Service::EMPTY
};

/// A store's methods are given its name in place of `self`, so their arguments keep their numbers.
const NATIVES: Natives = &[
    (c"SharedStore.Open", check_name),
    (c"SharedStore.OpenOrdered", check_name),
    (c"SharedValues:Get", |stack| {
        stack.call_shared(NAME, Call::Get(take_item(stack)?))
    }),
    (c"SharedValues:Set", |stack| {
        let call = Call::Set(take_item(stack)?, take_value(stack, 3)?);
        stack.call_shared(NAME, call)
    }),
    (c"SharedValues:Update", |stack| {
        match (take_key(stack, 2)?, stack.type_name(3).as_str()) {
            (key, "function") => stack.give(key.as_slice()),
            _ => Err(stack.wrong_argument(3, "a function")),
        }
    }),
    (c"SharedValues:Keys", keys),
    (c"shared.swap", |stack| {
        let (item, old, new) = (
            take_item(stack)?,
            take_bytes(stack, 3),
            take_bytes(stack, 4).unwrap_or_default(),
        );
        stack.call_shared(NAME, Call::Swap { item, old, new })
    }),
    (c"shared.change", change),
    (c"shared.decode", |stack| {
        let value = decode(take_bytes(stack, 1).as_deref())?;
        stack.push_data(&value);
        Ok(1)
    }),
    (c"SharedScores:Set", |stack| {
        let score = (stack.arg(3) != Arg::Nil)
            .then(|| take_score(stack))
            .transpose()?;
        stack.call_shared(NAME, Call::SetScore(take_item(stack)?, score))
    }),
    (c"SharedScores:Add", |stack| {
        stack.call_shared(NAME, Call::AddScore(take_item(stack)?, take_score(stack)?))
    }),
    (c"SharedScores:Get", |stack| {
        stack.call_shared(NAME, Call::Score(take_item(stack)?))
    }),
    (c"SharedScores:Rank", |stack| {
        stack.call_shared(NAME, Call::Rank(take_item(stack)?))
    }),
    (c"SharedScores:Top", |stack| {
        stack.call_shared(
            NAME,
            Call::Top {
                store: take_name(stack)?,
                count: take_count(stack, 2)?,
            },
        )
    }),
];

fn check_name(stack: &mut Stack) -> Outcome {
    drop(stack.context.state.server(NAME)?);
    take_name(stack).map(|_| 0)
}

fn keys(stack: &mut Stack) -> Outcome {
    let take_bound = |index| match stack.arg(index) {
        Arg::Nil | Arg::String([]) => Ok(Vec::new()),
        _ => take_key(stack, index),
    };
    let (prefix, after) = (take_bound(2)?, take_bound(3)?);
    let limit = if stack.arg(4) == Arg::Nil {
        USUAL_KEYS
    } else {
        take_count(stack, 4)?
    };

    // No key lies between `after` and itself followed by a zero, and none is as long as `to`.
    let (to, from) = (
        [&prefix[..], &[u8::MAX; LONGEST_KEY + 1]].concat(),
        prefix.max([after, vec![0]].concat()),
    );
    stack.call_shared(
        NAME,
        Call::Keys {
            store: take_name(stack)?,
            from,
            to,
            limit,
        },
    )
}

/// `(function, encoded value)`: what the function makes of the value, encoded. It cannot yield, since Rust calls it.
fn change(stack: &mut Stack) -> Outcome {
    let old = decode(take_bytes(stack, 2).as_deref())?;

    stack.pop(stack.len() - 1);
    stack.push_data(&old);
    stack.call(1);
    let new = take_value(stack, 1)?;
    stack.give(new.as_deref())
}

fn take_bytes(stack: &Stack, index: usize) -> Option<Vec<u8>> {
    if let Arg::String(bytes) = stack.arg(index) {
        Some(bytes.to_vec())
    } else {
        None
    }
}

fn take_name(stack: &Stack) -> Result<Vec<u8>, GameError> {
    match take_bytes(stack, 1) {
        Some(name) if (1..=LONGEST_NAME).contains(&name.len()) => Ok(name),
        Some(name) => bail!(
            "a shared store's name takes 1 to {LONGEST_NAME} bytes, got {}",
            name.len()
        ),
        None => Err(stack.wrong_argument(1, "a string")),
    }
}

fn take_item(stack: &Stack) -> Result<Item, GameError> {
    Ok(Item {
        store: take_name(stack)?,
        key: take_key(stack, 2)?,
    })
}

fn take_value(stack: &mut Stack, index: usize) -> Result<Option<Vec<u8>>, GameError> {
    stack.take_encoded(index, "a shared value", MOST_VALUE_KIB)
}

fn take_score(stack: &Stack) -> Result<f64, GameError> {
    match stack.arg(3) {
        Arg::Number(score) if score.abs() <= HIGHEST_SCORE => Ok(score + 0.0),
        _ => Err(stack.wrong_argument(3, "a finite number, of at most 1e290")),
    }
}

fn take_count(stack: &Stack, index: usize) -> Result<usize, GameError> {
    match stack.arg(index) {
        Arg::Number(count) if count as usize as f64 == count && count as usize <= MOST_RESULTS => {
            Ok(count as usize)
        }
        _ => Err(stack.wrong_argument(index, "a whole number from 0 to 10,000")),
    }
}
