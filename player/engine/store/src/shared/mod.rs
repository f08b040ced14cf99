//! What a game's servers share: stores, messages, their own list, and the tickets that have been used.
//!
//! A tick's calls leave together at its end, and their answers are taken at the start of a later one.

mod calls;
mod local;

use std::collections::BTreeMap;
use std::time::Duration;

pub use calls::{Answer, Bytes, Call, CallId, Event, Item, Link, Message, Serial, ServerInfo};
pub use local::Local;
use marquee_world::Clock;

/// The default store's file, beside the server's own.
pub const FILE: &str = "shared.sqlite";

/// A server is listed until it has been silent for three of these.
pub const HEARTBEAT: Duration = Duration::from_secs(5);

/// A server whose details keep changing announces them no more often than this.
const BETWEEN_ANNOUNCEMENTS: Duration = Duration::from_millis(200);

const MOST_CALLS: usize = 10_000;
const MOST_CALL_BYTES: usize = 64 << 20;

pub type Outcome = Result<Answer, String>;

/// Who takes a call's answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Asker {
    Script,
    /// It takes it with [`Shared::take_answer`].
    Engine,
    /// Only a failure is of interest, for the log.
    Nobody,
}

struct Waiting {
    asker: Asker,
    since: Duration,
    bytes: usize,
}

/// One server's use of the shared store. Nothing is opened until the first call.
pub struct Shared {
    clock: Clock,
    open: Option<Box<dyn FnOnce() -> Box<dyn Link>>>,
    link: Option<Box<dyn Link>>,
    last_id: u64,
    unsent: Vec<(CallId, Call)>,
    waiting: BTreeMap<CallId, Waiting>,
    waiting_bytes: usize,
    for_scripts: Vec<Event>,
    for_engine: BTreeMap<CallId, Outcome>,
    /// This server, as it is now.
    pub own: ServerInfo,
    /// Whether players can join this server, so that the others should know of it.
    pub is_public: bool,
    /// Whether it is listed even before any script has made a call.
    pub is_always_listed: bool,
    announced: Option<(ServerInfo, Duration)>,
    is_failing: bool,
    /// What the server's operator is yet to be told.
    pub warnings: Vec<String>,
    /// How long each call answered since this was last emptied took, and whether it succeeded. None if nobody asks.
    pub timings: Option<Vec<(Duration, bool)>>,
}

impl Shared {
    pub fn new(clock: Clock, open: impl FnOnce() -> Box<dyn Link> + 'static) -> Self {
        Self {
            clock,
            open: Some(Box::new(open)),
            link: None,
            last_id: 0,
            unsent: Vec::new(),
            waiting: BTreeMap::new(),
            waiting_bytes: 0,
            for_scripts: Vec::new(),
            for_engine: BTreeMap::new(),
            own: ServerInfo::default(),
            is_public: false,
            is_always_listed: false,
            announced: None,
            is_failing: false,
            warnings: Vec::new(),
            timings: None,
        }
    }

    pub fn in_memory(clock: Clock) -> Self {
        Self::new(clock, || Box::<Local>::default())
    }

    pub fn call(&mut self, asker: Asker, call: Call) -> CallId {
        let (id, bytes) = (self.new_id(), call.bytes());
        let is_full =
            self.waiting.len() >= MOST_CALLS || self.waiting_bytes + bytes > MOST_CALL_BYTES;

        if is_full && asker == Asker::Script {
            self.answer_script(
                id,
                Err(
                    "10,000 calls or 64 MiB of them are waiting already, which is the limit"
                        .to_owned(),
                ),
            );
        } else {
            self.waiting.insert(
                id,
                Waiting {
                    asker,
                    since: self.clock.now(),
                    bytes,
                },
            );
            self.waiting_bytes += bytes;
            self.unsent.push((id, call));
        }
        id
    }

    /// An ID for a script's call that the engine itself will answer.
    pub fn new_id(&mut self) -> CallId {
        self.last_id += 1;
        CallId(self.last_id)
    }

    pub fn answer_script(&mut self, id: CallId, outcome: Outcome) {
        self.for_scripts.push(Event::Answer(id, outcome));
    }

    pub fn is_waiting(&self) -> bool {
        !self.waiting.is_empty()
    }

    /// Sends the calls made since the last time, and this server's details if those are due.
    pub fn send(&mut self) {
        if self.link.is_some() || self.is_always_listed || !self.unsent.is_empty() {
            self.keep_listed();
        }
        if !self.unsent.is_empty() {
            self.link = self.link.take().or_else(|| Some(self.open.take()?()));
            self.link
                .iter_mut()
                .for_each(|link| link.send(std::mem::take(&mut self.unsent)));
        }
    }

    /// Takes in what has come back, and returns the scripts' part of it.
    pub fn receive(&mut self, patience: Duration) -> Vec<Event> {
        for event in self
            .link
            .as_mut()
            .map(|link| link.receive(patience))
            .unwrap_or_default()
        {
            match event {
                Event::Answer(id, outcome) => self.route(id, outcome),
                message => self.for_scripts.push(message),
            }
        }
        std::mem::take(&mut self.for_scripts)
    }

    pub fn take_answer(&mut self, id: CallId) -> Option<Outcome> {
        self.for_engine.remove(&id)
    }

    fn route(&mut self, id: CallId, outcome: Outcome) {
        let Some(Waiting {
            asker,
            since,
            bytes,
        }) = self.waiting.remove(&id)
        else {
            return;
        };
        self.waiting_bytes -= bytes;
        self.timings
            .iter_mut()
            .for_each(|timings| timings.push((self.clock.since(since), outcome.is_ok())));

        if std::mem::replace(&mut self.is_failing, outcome.is_err()) != outcome.is_err() {
            self.warnings.push(
                outcome
                    .as_ref()
                    .err()
                    .cloned()
                    .unwrap_or("the shared store answers again".to_owned()),
            );
        }
        match asker {
            Asker::Script => self.answer_script(id, outcome),
            Asker::Engine => drop(self.for_engine.insert(id, outcome)),
            Asker::Nobody => {}
        }
    }

    fn keep_listed(&mut self) {
        let is_due = self.announced.as_ref().is_none_or(|(told, at)| {
            self.clock.since(*at)
                >= if *told == self.own {
                    HEARTBEAT
                } else {
                    BETWEEN_ANNOUNCEMENTS
                }
        });

        if self.is_public && is_due {
            self.announced = Some((self.own.clone(), self.clock.now()));
            self.call(Asker::Nobody, Call::Announce(self.own.clone()));
        } else if !self.is_public && self.announced.take().is_some() {
            self.call(Asker::Nobody, Call::Withdraw);
        }
    }
}
