//! The shared store as a file, which one machine's servers can share.

use std::path::Path;
use std::time::Instant;

use rusqlite::types::ValueRef;
use rusqlite::{Connection, ErrorCode, OpenFlags, params_from_iter};

use super::sql::{Cell, Database, Dialect, Fault, Query, Rows, first, query};

/// "MRQF", for the application ID field of SQLite's header.
const APPLICATION_ID: i64 = 0x4D52_5146;

const DIALECT: Dialect = Dialect {
    begin_writing: "BEGIN IMMEDIATE",
    begin_snapshot: "BEGIN",
    // The last 10,000 messages are kept, for listeners to poll.
    before_migrating: &[
        "PRAGMA application_id = 0x4D525146",
        "CREATE TABLE IF NOT EXISTS marquee_messages (id INTEGER PRIMARY KEY, message BLOB NOT NULL)",
        "CREATE TRIGGER IF NOT EXISTS marquee_forget AFTER INSERT ON marquee_messages
            BEGIN DELETE FROM marquee_messages WHERE id <= new.id - 10000; END",
    ],
    allow_waiting: "SELECT true",
    publish: "INSERT INTO marquee_messages (message) VALUES ($1)",
};

pub(super) struct Sqlite {
    connection: Connection,
    deadline: Instant,
    /// The last message taken, while listening.
    cursor: Option<i64>,
}

impl Sqlite {
    pub(super) fn open(file: &Path, deadline: Instant) -> Result<Self, Fault> {
        if let Some(folder) = file.parent() {
            std::fs::create_dir_all(folder).map_err(|error| Fault::Lasting(error.to_string()))?;
        }
        // Without `SQLITE_OPEN_URI`, so that a path is only ever a path.
        let flags = OpenFlags::SQLITE_OPEN_READ_WRITE
            | OpenFlags::SQLITE_OPEN_CREATE
            | OpenFlags::SQLITE_OPEN_NO_MUTEX;
        let connection = Connection::open_with_flags(file, flags)?;
        connection.set_prepared_statement_cache_capacity(32);
        let mut database = Self {
            connection,
            deadline,
            cursor: None,
        };

        let header = database.run_one(query!(
            "SELECT * FROM pragma_application_id, (SELECT count(*) FROM sqlite_schema)"
        ))?;
        match (first(&header, 0).integer(), first(&header, 1).integer()) {
            (Some(APPLICATION_ID), _) | (Some(0), Some(0)) => {}
            _ => {
                return Err(Fault::Lasting(
                    "it is a database of another kind".to_owned(),
                ));
            }
        }
        database.run(&[
            query!("PRAGMA journal_mode = WAL"),
            query!("PRAGMA synchronous = FULL"),
        ])?;
        Ok(database)
    }

    fn rows_of(&self, query: &Query) -> rusqlite::Result<Rows> {
        let sql = query.sql.replace('$', "?");
        let mut statement = self.connection.prepare_cached(&sql)?;
        let columns = statement.column_count();
        let rows = statement.query_map(
            params_from_iter(query.parameters.iter().map(value_of)),
            |row| {
                (0..columns)
                    .map(|column| row.get_ref(column).map(cell_of))
                    .collect()
            },
        )?;
        rows.collect()
    }
}

impl Database for Sqlite {
    fn dialect(&self) -> &'static Dialect {
        &DIALECT
    }

    fn set_deadline(&mut self, deadline: Instant) {
        self.deadline = deadline;
    }

    fn run(&mut self, queries: &[Query]) -> Result<Vec<Rows>, Fault> {
        self.connection
            .busy_timeout(self.deadline.saturating_duration_since(Instant::now()))?;
        Ok(queries
            .iter()
            .map(|query| self.rows_of(query))
            .collect::<Result<_, _>>()?)
    }

    fn listen(&mut self) -> Result<(), Fault> {
        if self.cursor.is_none() {
            self.cursor = first(
                &self.run_one(query!("SELECT coalesce(max(id), 0) FROM marquee_messages"))?,
                0,
            )
            .integer();
        }
        Ok(())
    }

    fn take_published(&mut self) -> Result<Vec<Vec<u8>>, Fault> {
        let rows = self.run_one(query!(
            "SELECT id, message FROM marquee_messages WHERE id > $1 ORDER BY id",
            self.cursor
        ))?;

        self.cursor = rows.last().map_or(self.cursor, |row| row[0].integer());
        Ok(rows.iter().filter_map(|row| row[1].bytes()).collect())
    }
}

fn cell_of(value: ValueRef) -> Cell {
    match value {
        ValueRef::Null => Cell::Null,
        ValueRef::Integer(integer) => Cell::Integer(integer),
        ValueRef::Real(real) => Cell::Real(real),
        ValueRef::Text(text) => Cell::Text(String::from_utf8_lossy(text).into_owned()),
        ValueRef::Blob(bytes) => Cell::Bytes(bytes.to_vec()),
    }
}

fn value_of(cell: &Cell) -> ValueRef<'_> {
    match cell {
        Cell::Null => ValueRef::Null,
        Cell::Integer(integer) => ValueRef::Integer(*integer),
        Cell::Real(real) => ValueRef::Real(*real),
        Cell::Text(text) => ValueRef::Text(text.as_bytes()),
        Cell::Bytes(bytes) => ValueRef::Blob(bytes),
    }
}

impl From<rusqlite::Error> for Fault {
    fn from(error: rusqlite::Error) -> Self {
        match error.sqlite_error_code() {
            Some(
                ErrorCode::DatabaseBusy
                | ErrorCode::DatabaseLocked
                | ErrorCode::FileLockingProtocolFailed,
            ) => Self::Passing(error.to_string()),
            Some(ErrorCode::DatabaseCorrupt | ErrorCode::NotADatabase) => Self::Lasting(format!(
                "{error}; restore it from a backup, or move it away to start afresh"
            )),
            _ => Self::Lasting(error.to_string()),
        }
    }
}
