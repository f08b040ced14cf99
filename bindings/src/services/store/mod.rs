//! `game.Store`.

use marquee_store::{Store, StoreError};
use marquee_world::{GameError, bail};

use crate::api::{Service, function};
use crate::raw::{Arg, Outcome, Stack};

pub(super) const LONGEST_KEY: usize = 1024;

#[rustfmt::skip]
pub(super) const SERVICE: Service = Service {
    name: "Store",
    doc: "This side's saves.",
    members: &[
        function("Get", get, "(key: string | number) -> any",
            "A copy of the value saved under a key, or nil."),
        function("Set", set_value, "(key: string | number, value: any) -> ()",
            "Saves plain data under a key; nil deletes it."),
        function("Update", update, "(key: string | number, change: (old: any) -> any) -> any",
            "Saves what the function returns, unless that is nil, and returns the saved value."),
        function("Keys", keys, "(prefix: string?) -> { string }",
            "The keys that start with a prefix, in order."),
    ],
    ..Service::EMPTY
};

fn get(stack: &mut Stack) -> Outcome {
    let key = take_key(stack, 1)?;
    push_value(stack, &key)
}

fn set_value(stack: &mut Stack) -> Outcome {
    let key = take_key(stack, 1)?;
    set(stack, &key, 2)
}

fn keys(stack: &mut Stack) -> Outcome {
    let prefix = if matches!(stack.arg(1), Arg::Nil | Arg::String([])) {
        Vec::new()
    } else {
        take_key(stack, 1)?
    };
    let keys = with_store(stack, |store| store.keys(&prefix))?;

    stack.give_array(keys.iter().map(Vec::as_slice))
}

/// `Store.Update`. The callback cannot yield, since Rust calls it. If it returns nil, nothing is written.
fn update(stack: &mut Stack) -> Outcome {
    let key = take_key(stack, 1)?;
    if stack.type_name(2) != "function" {
        return Err(stack.wrong_argument(2, "a function"));
    }

    stack.pop(stack.len() - 2);
    push_value(stack, &key)?;
    stack.call(2);

    if stack.arg(2) != Arg::Nil {
        set(stack, &key, 2)?;
    }
    push_value(stack, &key)
}

fn push_value(stack: &mut Stack, key: &[u8]) -> Outcome {
    let value = with_store(stack, |store| store.get(key))?;

    stack.push_data(&value);
    Ok(1)
}

fn set(stack: &mut Stack, key: &[u8], index: usize) -> Outcome {
    let context = stack.context;
    let value = stack.take_data(index, &context.state.game().world)?;

    with_store(stack, |store| store.set(key, &value)).map(|()| 0)
}

fn with_store<T>(
    stack: &Stack,
    work: impl FnOnce(&mut Store) -> Result<T, StoreError>,
) -> Result<T, GameError> {
    work(&mut stack.game_mut().store).map_err(|error| GameError(error.to_string().into()))
}

/// Reads a store key. A whole number, such as a `UserId`, becomes its decimal string.
pub(super) fn take_key(stack: &Stack, index: usize) -> Result<Vec<u8>, GameError> {
    match stack.arg(index) {
        Arg::String(key) if (1..=LONGEST_KEY).contains(&key.len()) => Ok(key.to_vec()),
        Arg::String(key) => bail!("a store's key takes 1 to 1,024 bytes, got {}", key.len()),
        Arg::Number(number) if number as i64 as f64 == number => {
            Ok((number as i64).to_string().into_bytes())
        }
        _ => Err(stack.wrong_argument(index, "a string or a whole number")),
    }
}
