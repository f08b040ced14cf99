//! The key-value store of a server or a client.

use std::collections::BTreeSet;
use std::path::PathBuf;

use marquee_world::Data;

use crate::StoreError;
#[cfg(not(target_family = "wasm"))]
use crate::database::Database;
use crate::error::Fault;
#[cfg(target_family = "wasm")]
use crate::mirror::Database;
use crate::value::{Writes, decode, encode};

const MOST_UNSAVED_BYTES: usize = 256 << 20;
/// After a failed commit, only one in this many commits retries the write.
const COMMITS_PER_RETRY: u32 = 60;

/// A key-value store with buffered writes. The default one is in memory.
#[derive(Default)]
pub struct Store {
    file: Option<PathBuf>,
    quota: Option<u64>,
    /// Opened on first use, so that a game which saves nothing makes no file.
    database: Option<Database>,
    unsaved: Writes,
    unsaved_bytes: usize,
    /// The number of commits since writes began to fail, or 0.
    failed_commits: u32,
}

impl Store {
    /// `quota` is the most bytes that the file may take.
    pub fn at(file: PathBuf, quota: Option<u64>) -> Self {
        Self {
            file: Some(file),
            quota,
            ..Self::default()
        }
    }

    /// Opens the database now. Otherwise the first use opens it.
    pub fn open(&mut self) -> Result<(), StoreError> {
        self.with_database(|_, _| Ok(()))
    }

    /// Reads a key's value. A missing key gives empty data, which stands for nil.
    pub fn get(&mut self, key: &[u8]) -> Result<Data, StoreError> {
        self.with_database(|database, unsaved| {
            let bytes = unsaved
                .get(key)
                .map_or_else(|| database.get(key), |value| Ok(value.clone()))?;
            let damage = || {
                Fault::Corrupt(format!(
                    "the value of {:.64} is damaged",
                    String::from_utf8_lossy(key)
                ))
            };

            bytes.map_or(Ok(Data::default()), |bytes| {
                decode(&bytes).ok_or_else(damage)
            })
        })
    }

    pub fn set(&mut self, key: &[u8], value: &Data) -> Result<(), StoreError> {
        self.open()?;

        let value = (!value.0.is_empty()).then(|| encode(value));
        let cost = |value: &Option<Vec<u8>>| 64 + key.len() + value.as_ref().map_or(0, Vec::len);
        let bytes = self.unsaved_bytes + cost(&value) - self.unsaved.get(key).map_or(0, cost);
        if bytes > MOST_UNSAVED_BYTES {
            return Err(self.explain(Fault::TooMuchUnsaved));
        }

        self.unsaved_bytes = bytes;
        self.unsaved.insert(key.to_vec(), value);
        Ok(())
    }

    /// The keys that start with `prefix`, in byte order.
    pub fn keys(&mut self, prefix: &[u8]) -> Result<BTreeSet<Vec<u8>>, StoreError> {
        self.with_database(|database, unsaved| {
            let mut keys = BTreeSet::from_iter(database.keys(prefix)?);

            for (key, value) in unsaved.iter().filter(|(key, _)| key.starts_with(prefix)) {
                match value {
                    Some(_) => keys.insert(key.clone()),
                    None => keys.remove(key),
                };
            }
            Ok(keys)
        })
    }

    pub fn has_unsaved(&self) -> bool {
        !self.unsaved.is_empty()
    }

    /// Saves the buffered writes; call it after each tick. Failed writes are kept and retried, and only
    /// the first of a run of failures returns an error.
    pub fn commit(&mut self) -> Result<(), StoreError> {
        let outcome = if self.failed_commits.is_multiple_of(COMMITS_PER_RETRY) {
            self.flush()
        } else {
            Ok(())
        };

        self.failed_commits = if self.unsaved.is_empty() {
            0
        } else {
            self.failed_commits.saturating_add(1)
        };
        if self.failed_commits == 1 {
            outcome
        } else {
            Ok(())
        }
    }

    /// Saves the buffered writes now, ignoring the retry delay.
    pub fn flush(&mut self) -> Result<(), StoreError> {
        if !self.unsaved.is_empty() {
            self.with_database(Database::commit)?;
            (self.unsaved, self.unsaved_bytes) = Default::default();
        }
        Ok(())
    }

    fn with_database<T>(
        &mut self,
        work: impl FnOnce(&mut Database, &Writes) -> Result<T, Fault>,
    ) -> Result<T, StoreError> {
        let database = self
            .database
            .take()
            .map_or_else(|| Database::open(self.file.as_deref(), self.quota), Ok);

        database
            .and_then(|database| work(self.database.insert(database), &self.unsaved))
            .map_err(|fault| self.explain(fault))
    }

    fn explain(&self, fault: Fault) -> StoreError {
        StoreError {
            file: self.file.clone().unwrap_or_else(|| "in memory".into()),
            fault,
        }
    }
}
