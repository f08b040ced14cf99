//! `game.Messaging`.

use marquee_store::shared::{Asker, Call, Message};
use marquee_world::{GameError, bail};

use crate::api::{Service, declared};
use crate::raw::{Arg, Stack};
use crate::runtime::Natives;

const NAME: &str = "Messaging";
/// With these, a message fits one of PostgreSQL's notifications.
const LONGEST_TOPIC: usize = 128;
const MOST_MESSAGE_KIB: usize = 5;

#[rustfmt::skip]
pub(super) const SERVICE: Service = Service {
    name: NAME,
    doc: "Messages between a game's servers. Server only.",
    members: &[
        declared("Publish", "(topic: string, data: any) -> ()", "Sends plain data to every server that has subscribed, this one too. It waits, and raises if the database cannot be used."),
        declared("Subscribe", "(topic: string) -> Signal<(any)>", "A signal that fires with each message of a topic."),
    ],
    natives: &[NATIVES],
    luau: Some(include_str!("messaging.luau")),
    ..Service::EMPTY
};

const NATIVES: Natives = &[
    (c"Messaging.Publish", |stack| {
        let message = Message {
            topic: take_topic(stack)?,
            data: stack.take_encoded(2, "a message", MOST_MESSAGE_KIB)?,
        };
        stack.call_shared(NAME, Call::Publish(message))
    }),
    (c"Messaging.Subscribe", |stack| {
        take_topic(stack)?;
        let mut server = stack.context.state.server(NAME)?;

        if stack.take(2)? {
            server.shared.call(Asker::Nobody, Call::Listen);
        }
        Ok(0)
    }),
];

fn take_topic(stack: &Stack) -> Result<Vec<u8>, GameError> {
    match stack.arg(1) {
        Arg::String(topic) if (1..=LONGEST_TOPIC).contains(&topic.len()) => Ok(topic.to_vec()),
        Arg::String(topic) => bail!(
            "a topic takes 1 to {LONGEST_TOPIC} bytes, got {}",
            topic.len()
        ),
        _ => Err(stack.wrong_argument(1, "a string")),
    }
}
