//! What `SharedStore`, `Messaging` and `Servers` have in common: making calls, and handing scripts the answers.

use std::time::Duration;

use marquee_state::{Mode, SideState};
use marquee_store::shared::{Answer, Asker, Call, Event, ServerInfo};
use marquee_world::{Data, GameError, bail};

use crate::Scripts;
use crate::raw::{Outcome, Stack};

/// How long a closing server waits for its scripts' last calls. A signal allows the whole close 5.8 s.
const LONGEST_CLOSE: Duration = Duration::from_secs(3);

impl Stack<'_> {
    /// Makes a call for the service named, and returns its number.
    pub(crate) fn call_shared(&self, service: &str, call: Call) -> Outcome {
        let id = self
            .context
            .state
            .server(service)?
            .shared
            .call(Asker::Script, call);
        self.give(id.0 as f64)
    }

    /// Encodes plain data, of which `what` may have so many KiB. Nil is None.
    pub(crate) fn take_encoded(
        &mut self,
        index: usize,
        what: &str,
        most: usize,
    ) -> Result<Option<Vec<u8>>, GameError> {
        let context = self.context;
        let data = self.take_data(index, &context.state.game().world)?;
        let bytes = (!data.0.is_empty()).then(|| marquee_store::encode(&data));

        match bytes.as_ref().map_or(0, Vec::len) {
            length if length > most << 10 => {
                bail!("{what} is limited to {most} KiB, and this has {length} bytes")
            }
            _ => Ok(bytes),
        }
    }
}

pub(crate) fn decode(bytes: Option<&[u8]>) -> Result<Data, GameError> {
    match bytes.map(marquee_store::decode) {
        None => Ok(Data::default()),
        Some(Some(data)) => Ok(data),
        Some(None) => bail!("this key's value in the shared store is damaged; Set replaces it"),
    }
}

impl Scripts {
    /// Wakes the scripts whose calls have been answered, and fires the messages that have come.
    pub fn receive_shared(&mut self, patience: Duration) {
        let SideState::Server(state) = self.context().state.clone() else {
            return;
        };
        let events = state.borrow_mut().shared.receive(patience);

        for warning in std::mem::take(&mut state.borrow_mut().shared.warnings) {
            self.context().log.warn(self.context().side, &warning);
        }
        if !events.is_empty() {
            self.enter(|stack| events.into_iter().for_each(|event| deliver(stack, event)));
        }
    }

    /// Lets the calls made as the server closes finish, and those that their answers lead to.
    pub(crate) fn finish_shared(&mut self) {
        let SideState::Server(state) = self.context().state.clone() else {
            return;
        };
        let (clock, is_test) = (self.context().host.clock, self.game().mode == Mode::Test);
        let began = clock.now();

        if is_test {
            return;
        }
        loop {
            state.borrow_mut().shared.send();
            if !state.borrow().shared.is_waiting() {
                return;
            } else if clock.since(began) > LONGEST_CLOSE {
                return self.context().log.warn(
                    self.context().side,
                    "closed while calls to the shared store were still waiting",
                );
            }
            self.receive_shared(Duration::from_millis(20));
        }
    }
}

fn deliver(stack: &mut Stack, event: Event) {
    match event {
        Event::Answer(id, outcome) => stack.call_entry_point("answerCall", |stack| {
            stack.push(id.0 as f64);
            stack.push(outcome.is_ok());
            match outcome {
                Ok(answer) => push_answer(stack, answer),
                Err(cause) => stack.push(cause),
            }
        }),
        Event::Message(message) => {
            if let Ok(data) = decode(message.data.as_deref()) {
                stack.call_entry_point("hearMessage", |stack| {
                    stack.push_bytes(&message.topic);
                    stack.push_data(&data);
                });
            }
        }
    }
}

fn push_answer(stack: &mut Stack, answer: Answer) {
    match answer {
        Answer::Done => {}
        Answer::Value(value) => stack.push(value.as_deref()),
        Answer::Stale(value) => {
            stack.push(value.as_deref());
            stack.push(true);
        }
        Answer::Keys(keys) => drop(stack.give_array(keys.iter().map(Vec::as_slice))),
        Answer::Number(number) => stack.push(number),
        Answer::Claimed(is_first) => stack.push(is_first),
        Answer::Top(leaders) => push_records(stack, &leaders, |stack, record, (key, score)| {
            stack.set_field(record, "Key", key.as_slice());
            stack.set_field(record, "Score", *score);
        }),
        Answer::Servers(others) => push_servers(stack, others),
    }
}

fn push_servers(stack: &mut Stack, others: Vec<ServerInfo>) {
    let own = stack
        .context
        .state
        .server("Servers")
        .ok()
        .map(|server| server.shared.own.clone());
    let mut servers = Vec::from_iter(own.into_iter().chain(others));

    // A killed server's row outlives it. One that has since taken its address comes first.
    servers.sort_by(|a, b| a.address.cmp(&b.address));
    servers.dedup_by(|later, first| later.address == first.address);

    push_records(stack, &servers, |stack, record, server| {
        stack.set_field(record, "Address", server.address.as_str());
        stack.set_field(record, "Players", server.players);
        stack.set_field(record, "MaxPlayers", server.max_players);
        stack.push("Info");
        stack.push_data(&decode(server.info.as_deref()).unwrap_or_default());
        stack.set(record);
    });
}

fn push_records<T>(stack: &mut Stack, items: &[T], fill: impl Fn(&mut Stack, usize, &T)) {
    let array = stack.push_table();

    for (item, index) in items.iter().zip(1_usize..) {
        stack.push(index);
        let record = stack.push_table();
        fill(stack, record, item);
        stack.set(array);
    }
}
