//! The file's format: one table, from a key's bytes to its encoded value.

use std::fs::{File, TryLockError};
use std::path::{Path, PathBuf};
use std::time::Duration;

use rusqlite::{Connection, ErrorCode, OpenFlags, OptionalExtension};

use crate::StoreError;
use crate::error::Fault;
use crate::value::Writes;

/// "MRQS", for the application ID field of SQLite's header.
const APPLICATION_ID: i64 = 0x4D52_5153;
const FORMAT: i64 = 1;
const PAGE_BYTES: u64 = 4096;
/// Without `SQLITE_OPEN_URI`, so that a path is only ever a path.
const OPEN_FLAGS: OpenFlags =
    OpenFlags::SQLITE_OPEN_READ_WRITE.union(OpenFlags::SQLITE_OPEN_NO_MUTEX);

/// How long to wait for a backup that is opening the file.
const PATIENCE: Duration = Duration::from_millis(100);

/// The right to write a store. The OS takes it back if the process is killed.
///
/// It is on a file beside the store, since SQLite's own exclusive lock would keep out a backup too.
pub struct Lock(#[expect(dead_code, reason = "it is held, and never read")] File);

impl Lock {
    pub fn take(store: &Path) -> Result<Self, StoreError> {
        Self::new(store).map_err(|fault| StoreError {
            file: store.to_owned(),
            fault,
        })
    }

    fn new(store: &Path) -> Result<Self, Fault> {
        let other = |error: std::io::Error| Fault::Other(error.to_string());
        let file = File::options()
            .append(true)
            .read(true)
            .create(true)
            .open(beside(store, "-lock"))
            .map_err(other)?;

        match file.try_lock() {
            Ok(()) => Ok(Self(file)),
            Err(TryLockError::WouldBlock) => Err(Fault::InUse),
            Err(TryLockError::Error(error)) => Err(other(error)),
        }
    }
}

fn beside(store: &Path, suffix: &str) -> PathBuf {
    let mut name = store.as_os_str().to_owned();
    name.push(suffix);
    name.into()
}

/// Copies a store as of its last commit into a new file, whether or not a game has it open.
pub fn snapshot(store: &Path, copy: &Path) -> Result<(), StoreError> {
    let work = || {
        check_length(store)?;
        let connection = Connection::open_with_flags(store, OPEN_FLAGS)?;
        check(&connection)?;
        connection.execute("VACUUM INTO ?", [copy.to_string_lossy()])?;
        Ok(())
    };
    work().map_err(|fault| StoreError {
        file: store.to_owned(),
        fault,
    })
}

/// SQLite would take too short a file for a new one, and delete its log.
fn check_length(file: &Path) -> Result<(), Fault> {
    match file.metadata() {
        Ok(data) if data.len() < PAGE_BYTES && data.is_file() => Err(Fault::Corrupt(format!(
            "it is cut short, to {} bytes",
            data.len()
        ))),
        _ => Ok(()),
    }
}

/// The connection closes before the lock is given up.
pub(crate) struct Database(
    Connection,
    #[expect(dead_code, reason = "it is held, and never read")] Option<Lock>,
);

impl Database {
    /// Opens the database, in memory if `file` is `None`. A file is validated before any write.
    pub(crate) fn open(file: Option<&Path>, quota: Option<u64>) -> Result<Self, Fault> {
        let (connection, lock) = match file {
            None => (Connection::open_in_memory()?, None),
            Some(file) => {
                check_length(file)?;
                if !file.exists() {
                    create(file)?;
                }
                let lock = Lock::new(file)?;
                (Connection::open_with_flags(file, OPEN_FLAGS)?, Some(lock))
            }
        };
        connection.busy_timeout(PATIENCE)?;
        let is_new = check(&connection)?;

        // With these settings a commit survives a crash of the process without waiting for the disk.
        // After a power cut the file is intact, but may lack the last few commits.
        connection.execute_batch("PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL")?;
        if is_new {
            create_table(&connection)?;
        }
        if let Some(bytes) = quota {
            connection.pragma_update(None, "max_page_count", (bytes / PAGE_BYTES) as i64)?;
        }
        Ok(Self(connection, lock))
    }

    pub(crate) fn get(&self, key: &[u8]) -> Result<Option<Vec<u8>>, Fault> {
        let mut statement = self
            .0
            .prepare_cached("SELECT value FROM entries WHERE key = ?")?;

        Ok(statement.query_row([key], |row| row.get(0)).optional()?)
    }

    pub(crate) fn keys(&self, prefix: &[u8]) -> Result<Vec<Vec<u8>>, Fault> {
        let mut statement = self
            .0
            .prepare_cached("SELECT key FROM entries WHERE key >= ? ORDER BY key")?;
        let keys = statement.query_map([prefix], |row| row.get::<_, Vec<u8>>(0))?;

        Ok(keys
            .take_while(|key| key.as_ref().map_or(true, |key| key.starts_with(prefix)))
            .collect::<Result<_, _>>()?)
    }

    /// Applies `writes` in one atomic transaction.
    pub(crate) fn commit(&mut self, writes: &Writes) -> Result<(), Fault> {
        let transaction = self.0.transaction()?;

        // Deleting first makes room in a store that is full.
        for key in writes
            .iter()
            .filter(|(_, value)| value.is_none())
            .map(|(key, _)| key)
        {
            transaction
                .prepare_cached("DELETE FROM entries WHERE key = ?")?
                .execute([key])?;
        }
        for (key, value) in writes
            .iter()
            .filter_map(|(key, value)| Some((key, value.as_ref()?)))
        {
            transaction
                .prepare_cached("INSERT OR REPLACE INTO entries VALUES (?, ?)")?
                .execute([key, value])?;
        }
        Ok(transaction.commit()?)
    }
}

/// Makes an empty store in one step, so that no crash can leave a file that looks cut short.
fn create(file: &Path) -> Result<(), Fault> {
    let other = |error: std::io::Error| Fault::Other(error.to_string());
    let folder = file.parent().unwrap_or(file);
    std::fs::create_dir_all(folder).map_err(other)?;

    let draft = (tempfile::Builder::new().make_in(folder, |path| std::fs::File::create_new(path)))
        .map_err(other)?
        .into_temp_path();
    create_table(&Connection::open_with_flags(&draft, OPEN_FLAGS)?)?;

    // The log of a store that was moved away must not be replayed into this one.

    if !file.exists() {
        let _ = std::fs::remove_file(beside(file, "-wal"));
    }

    match draft.persist_noclobber(file) {
        Err(failure) if !file.exists() => Err(other(failure.error)),
        _ => Ok(()),
    }
}

fn create_table(connection: &Connection) -> Result<(), Fault> {
    Ok(connection.execute_batch(&format!(
        "BEGIN;
        CREATE TABLE entries (key BLOB PRIMARY KEY NOT NULL, value BLOB NOT NULL);
        PRAGMA application_id = {APPLICATION_ID};
        PRAGMA user_version = {FORMAT};
        COMMIT"
    ))?)
}

/// Checks the database's format and integrity. Returns whether it is new and empty.
fn check(connection: &Connection) -> Result<bool, Fault> {
    let number = |pragma| connection.pragma_query_value(None, pragma, |row| row.get::<_, i64>(0));

    match (number("application_id")?, number("user_version")?) {
        (0, 0) if number("schema_version")? == 0 => Ok(true),
        (APPLICATION_ID, FORMAT) => {
            match connection
                .query_row("PRAGMA quick_check(1)", [], |row| row.get::<_, String>(0))?
            {
                verdict if verdict == "ok" => Ok(false),
                verdict => Err(Fault::Corrupt(verdict.replace('\n', " "))),
            }
        }
        (APPLICATION_ID, format) if format > FORMAT => Err(Fault::TooNew),
        _ => Err(Fault::Corrupt(
            "it is another program's database".to_owned(),
        )),
    }
}

impl From<rusqlite::Error> for Fault {
    fn from(error: rusqlite::Error) -> Self {
        match error.sqlite_error_code() {
            Some(ErrorCode::DatabaseBusy | ErrorCode::DatabaseLocked) => Self::InUse,
            Some(ErrorCode::DatabaseCorrupt | ErrorCode::NotADatabase) => {
                Self::Corrupt(error.to_string())
            }
            Some(ErrorCode::DiskFull) => Self::Full,
            _ => Self::Other(error.to_string()),
        }
    }
}
