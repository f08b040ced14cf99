//! The little that is asked of a database.

use std::time::Instant;

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Cell {
    Null,
    Integer(i64),
    Real(f64),
    Bytes(Vec<u8>),
    Text(String),
}

pub(super) type Rows = Vec<Vec<Cell>>;

/// Its text is a constant, so all that comes from a game or a player is a parameter.
pub(super) struct Query {
    /// Parameters are `$1` and so on, and the time is `unixepoch()`.
    pub sql: &'static str,
    pub parameters: Vec<Cell>,
}

macro_rules! query {
    ($sql:expr $(, $parameter:expr)* $(,)?) => {
        $crate::database::sql::Query { sql: $sql, parameters: vec![$($parameter.into()),*] }
    };
}
pub(super) use query;

#[derive(Clone, Debug, thiserror::Error)]
pub enum Fault {
    /// Trying again may succeed.
    #[error("{0}")]
    Passing(String),
    #[error("{0}")]
    Lasting(String),
}

/// The statements in which the two databases differ.
pub(super) struct Dialect {
    pub begin_writing: &'static str,
    /// Begins a transaction that sees one moment.
    pub begin_snapshot: &'static str,
    /// In a transaction, keeps other servers from migrating until it ends.
    pub before_migrating: &'static [&'static str],
    /// In a transaction, lets it wait between statements for as long as it likes.
    pub allow_waiting: &'static str,
    /// Sends `$1` to all who listen.
    pub publish: &'static str,
}

/// One connection. After a fault it must be dropped, which rolls back its transaction.
pub(super) trait Database {
    fn dialect(&self) -> &'static Dialect;
    /// What is not done by then fails.
    fn set_deadline(&mut self, deadline: Instant);
    /// Runs the queries in order, in one round trip.
    fn run(&mut self, queries: &[Query]) -> Result<Vec<Rows>, Fault>;
    fn listen(&mut self) -> Result<(), Fault>;
    fn take_published(&mut self) -> Result<Vec<Vec<u8>>, Fault>;

    fn run_one(&mut self, query: Query) -> Result<Rows, Fault> {
        Ok(self.run(&[query])?.pop().unwrap_or_default())
    }
}

/// A column of the first row, or `Null` if there is none.
pub(super) fn first(rows: &Rows, column: usize) -> &Cell {
    rows.first()
        .and_then(|row| row.get(column))
        .unwrap_or(&Cell::Null)
}

impl Cell {
    pub(super) fn integer(&self) -> Option<i64> {
        if let Self::Integer(integer) = self {
            Some(*integer)
        } else {
            None
        }
    }

    pub(super) fn real(&self) -> Option<f64> {
        if let Self::Real(real) = self {
            Some(*real)
        } else {
            None
        }
    }

    pub(super) fn bytes(&self) -> Option<Vec<u8>> {
        if let Self::Bytes(bytes) = self {
            Some(bytes.clone())
        } else {
            None
        }
    }

    pub(super) fn text(&self) -> Option<String> {
        if let Self::Text(text) = self {
            Some(text.clone())
        } else {
            None
        }
    }
}

impl From<i64> for Cell {
    fn from(integer: i64) -> Self {
        Self::Integer(integer)
    }
}

impl From<usize> for Cell {
    fn from(count: usize) -> Self {
        Self::Integer(count as i64)
    }
}

impl From<f64> for Cell {
    fn from(real: f64) -> Self {
        Self::Real(real)
    }
}

impl From<&Vec<u8>> for Cell {
    fn from(bytes: &Vec<u8>) -> Self {
        Self::Bytes(bytes.clone())
    }
}

impl From<&str> for Cell {
    fn from(text: &str) -> Self {
        Self::Text(text.to_owned())
    }
}

impl<T: Into<Cell>> From<Option<T>> for Cell {
    fn from(value: Option<T>) -> Self {
        value.map_or(Self::Null, T::into)
    }
}
