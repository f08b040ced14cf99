//! The thread that keeps a server's one connection, and tries again when that fails.

use std::collections::VecDeque;
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, SyncSender, channel, sync_channel};
use std::time::{Duration, Instant};

use marquee_store::shared::{Answer, Call, CallId, Event, Link, Message};

use super::batch::{Batch, Caller, Published};
use super::sql::{Database, Fault};
use super::{Place, schema};

/// How long a batch is tried for. With the ticks on either side, a call raises within 5 s.
const PATIENCE: Duration = Duration::from_millis(4500);
const BETWEEN_ATTEMPTS: Duration = Duration::from_millis(100);
const BETWEEN_POLLS: Duration = Duration::from_millis(10);
/// How often a server with nothing to ask tries to win back its subscriptions.
const BETWEEN_RECONNECTIONS: Duration = Duration::from_millis(500);
const BETWEEN_SWEEPS: Duration = Duration::from_secs(60);

/// These bound the memory that answers take, and how long a batch holds its locks.
const MOST_BATCH_CALLS: usize = 256;
const MOST_BATCH_BYTES: usize = 8 << 20;
const MOST_UNREAD_BATCHES: usize = 4;

type Calls = Vec<(CallId, Call)>;

struct Remote {
    calls: Sender<Calls>,
    events: Receiver<Vec<Event>>,
    /// The answers to calls that no thread was there to take.
    refused: Vec<Event>,
}

/// Links a server of `game` to the store. If there is no place, each call fails with the cause.
pub fn connect(place: Result<Place, String>, game: &str) -> Box<dyn Link> {
    let ((calls, incoming), (outgoing, events)) = (channel(), sync_channel(MOST_UNREAD_BATCHES));
    let mut server = [0; 8];
    getrandom::getrandom(&mut server).expect("the system has random numbers");
    let caller = Caller {
        game: place
            .as_ref()
            .map_or(game, |place| place.scope(game))
            .to_owned(),
        server: i64::from_le_bytes(server),
    };

    let work = move || {
        let connection = Connection {
            place,
            database: None,
            is_listening: false,
            swept: None,
        };
        Worker {
            connection,
            caller,
            batches: 0,
            queue: VecDeque::new(),
            incoming,
            outgoing,
        }
        .run();
    };
    // If the thread cannot start, `send` finds nobody there.
    let _ = std::thread::Builder::new()
        .name("shared store".into())
        .spawn(work);
    Box::new(Remote {
        calls,
        events,
        refused: Vec::new(),
    })
}

impl Link for Remote {
    fn send(&mut self, calls: Calls) {
        if let Err(unsent) = self.calls.send(calls) {
            self.refused
                .extend(fail(unsent.0, "the shared store's thread could not start"));
        }
    }

    fn receive(&mut self, patience: Duration) -> Vec<Event> {
        let first = self.events.recv_timeout(patience).ok();
        let rest = self.events.try_iter().take(MOST_UNREAD_BATCHES);
        first
            .into_iter()
            .chain(rest)
            .flatten()
            .chain(self.refused.drain(..))
            .collect()
    }
}

fn fail(
    calls: impl IntoIterator<Item = (CallId, Call)>,
    cause: &str,
) -> impl Iterator<Item = Event> {
    calls
        .into_iter()
        .map(move |(id, _)| Event::Answer(id, Err(cause.to_owned())))
}

struct Connection {
    place: Result<Place, String>,
    database: Option<Box<dyn Database>>,
    is_listening: bool,
    swept: Option<Instant>,
}

impl Connection {
    /// Opens the database if need be, and drops it if `work` fails.
    fn with<T>(
        &mut self,
        deadline: Instant,
        work: impl FnOnce(&mut dyn Database) -> Result<T, Fault>,
    ) -> Result<T, Fault> {
        let mut database = match self.database.take() {
            Some(database) => database,
            None => self
                .place
                .as_ref()
                .map_err(|cause| Fault::Lasting(cause.clone()))?
                .open(deadline)?,
        };
        database.set_deadline(deadline);

        if self.is_listening {
            database.listen()?;
        }
        if self
            .swept
            .is_none_or(|swept| swept.elapsed() > BETWEEN_SWEEPS)
        {
            self.swept = Some(Instant::now());
            database.run(&schema::sweep())?;
        }
        let outcome = work(&mut *database)?;
        self.database = Some(database);
        Ok(outcome)
    }
}

struct Worker {
    connection: Connection,
    caller: Caller,
    batches: i64,
    queue: VecDeque<(CallId, Call)>,
    incoming: Receiver<Calls>,
    outgoing: SyncSender<Vec<Event>>,
}

impl Worker {
    fn run(mut self) {
        loop {
            let idle = match (&self.connection, self.queue.is_empty()) {
                (_, false) => Duration::ZERO,
                (
                    Connection {
                        is_listening: false,
                        ..
                    },
                    _,
                ) => Duration::MAX,
                (Connection { database: None, .. }, _) => BETWEEN_RECONNECTIONS,
                _ => BETWEEN_POLLS,
            };
            match self.incoming.recv_timeout(idle) {
                Ok(calls) => self.take_in(calls),
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => return,
            }

            let mut events = if self.queue.is_empty() {
                Vec::new()
            } else {
                self.answer_batch()
            };
            events.extend(self.take_messages());
            if !events.is_empty() && self.outgoing.send(events).is_err() {
                return;
            }
        }
    }

    /// Queues these calls, and any others that have come. A subscription stands even if its call then fails.
    fn take_in(&mut self, calls: Calls) {
        for (id, call) in calls.into_iter().chain(self.incoming.try_iter().flatten()) {
            self.connection.is_listening |= matches!(call, Call::Listen);
            self.queue.push_back((id, call));
        }
    }

    fn answer_batch(&mut self) -> Vec<Event> {
        let mut bytes = 0;
        let fits = |(_, call): &&(CallId, Call)| {
            bytes += call.bytes();
            bytes <= MOST_BATCH_BYTES
        };
        let count = self
            .queue
            .iter()
            .take(MOST_BATCH_CALLS)
            .take_while(fits)
            .count()
            .max(1);
        let calls = Vec::from_iter(self.queue.drain(..count));

        let (fault, is_in_doubt) = match self.attempt(&calls) {
            Ok(answers) => {
                return calls
                    .iter()
                    .zip(answers)
                    .map(|((id, _), answer)| Event::Answer(*id, Ok(answer)))
                    .collect();
            }
            Err(failure) => failure,
        };
        let cause = match &self.connection.place {
            Ok(place) => format!("{place} cannot be used: {fault}"),
            Err(cause) => cause.clone(),
        };
        let doubt = format!("{cause}; this write may or may not have been made");
        let (doubtful, undone): (Calls, Calls) = calls
            .into_iter()
            .partition(|(_, call)| is_in_doubt && call.is_write());

        // Those that have come meanwhile fail too, or each batch of them would wait as long again.
        self.take_in(Vec::new());
        let undone = undone.into_iter().chain(self.queue.drain(..));
        fail(doubtful, &doubt).chain(fail(undone, &cause)).collect()
    }

    /// A failure has whether the writes may have been made all the same.
    fn attempt(&mut self, calls: &Calls) -> Result<Vec<Answer>, (Fault, bool)> {
        self.batches += 1;

        let calls = calls.iter().map(|(_, call)| call).collect();
        let (mut batch, deadline) = (
            Batch {
                caller: &self.caller,
                number: self.batches,
                calls,
                in_doubt: None,
            },
            Instant::now() + PATIENCE,
        );

        loop {
            match self
                .connection
                .with(deadline, |database| batch.attempt(database))
            {
                Err(Fault::Passing(_)) if Instant::now() + 2 * BETWEEN_ATTEMPTS < deadline => {
                    std::thread::sleep(BETWEEN_ATTEMPTS)
                }
                outcome => return outcome.map_err(|fault| (fault, batch.in_doubt.is_some())),
            }
        }
    }

    fn take_messages(&mut self) -> Vec<Event> {
        if !self.connection.is_listening {
            return Vec::new();
        }
        // A call that comes meanwhile waits for this, so it is given little time.
        let published = self
            .connection
            .with(Instant::now() + BETWEEN_RECONNECTIONS, |database| {
                database.take_published()
            });

        (published.unwrap_or_default().iter())
            .filter_map(|bytes| postcard::from_bytes::<Published>(bytes).ok())
            .filter(|(game, ..)| *game == self.caller.game)
            .map(|(_, _, topic, data)| Event::Message(Message { topic, data }))
            .collect()
    }
}
