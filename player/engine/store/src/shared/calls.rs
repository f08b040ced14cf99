//! What a server asks of the store that it shares, and what comes back.

use std::time::Duration;

pub type Bytes = Vec<u8>;

/// What tells one transfer's ticket from every other.
pub type Serial = [u8; 24];

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct CallId(pub u64);

/// A key of a named store.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Item {
    pub store: Bytes,
    pub key: Bytes,
}

/// A server, as the others see it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct ServerInfo {
    pub address: String,
    pub players: usize,
    pub max_players: usize,
    pub info: Option<Bytes>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Message {
    pub topic: Bytes,
    pub data: Option<Bytes>,
}

/// Values are encoded plain data, which only a script's side decodes.
#[derive(Clone, Debug)]
pub enum Call {
    Get(Item),
    Set(Item, Option<Bytes>),
    /// Writes `new` if the value is still `old`, and otherwise answers `Stale`.
    Swap {
        item: Item,
        old: Option<Bytes>,
        new: Bytes,
    },
    /// The first keys from `from`, which is included, up to `to`, which is not.
    Keys {
        store: Bytes,
        from: Bytes,
        to: Bytes,
        limit: usize,
    },
    Score(Item),
    SetScore(Item, Option<f64>),
    AddScore(Item, f64),
    Rank(Item),
    Top {
        store: Bytes,
        count: usize,
    },
    /// Starts the flow of every server's messages.
    Listen,
    Publish(Message),
    Announce(ServerInfo),
    Withdraw,
    /// The game's other servers.
    Servers,
    /// Uses up a ticket, and answers whether this was the first to do so.
    Claim(Serial),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Answer {
    Done,
    Value(Option<Bytes>),
    /// The value that a `Swap` found instead.
    Stale(Option<Bytes>),
    Keys(Vec<Bytes>),
    Number(Option<f64>),
    Top(Vec<(Bytes, f64)>),
    Servers(Vec<ServerInfo>),
    Claimed(bool),
}

#[derive(Debug)]
pub enum Event {
    Answer(CallId, Result<Answer, String>),
    Message(Message),
}

/// The way to a database. Every call is answered, if only with an error.
pub trait Link {
    fn send(&mut self, calls: Vec<(CallId, Call)>);
    /// What has come back, waiting up to `patience` if that is nothing yet.
    fn receive(&mut self, patience: Duration) -> Vec<Event>;
}

impl Call {
    /// Roughly the memory that it holds.
    pub fn bytes(&self) -> usize {
        let length = |bytes: &Option<Bytes>| bytes.as_ref().map_or(0, Vec::len);

        match self {
            Self::Set(item, value) => item.key.len() + length(value),
            Self::Swap { item, old, new } => item.key.len() + length(old) + new.len(),
            Self::Publish(message) => length(&message.data),
            _ => 0,
        }
    }

    pub fn is_write(&self) -> bool {
        match self {
            Self::Get(_)
            | Self::Keys { .. }
            | Self::Score(_)
            | Self::Rank(_)
            | Self::Top { .. }
            | Self::Listen
            | Self::Servers => false,
            Self::Set(..)
            | Self::Swap { .. }
            | Self::SetScore(..)
            | Self::AddScore(..)
            | Self::Publish(_)
            | Self::Announce(_)
            | Self::Withdraw
            | Self::Claim(_) => true,
        }
    }
}
