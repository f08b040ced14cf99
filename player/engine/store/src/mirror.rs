//! Stores for a page, which has no files. Each is kept in memory under its file's path, and the host copies
//! the changes to the browser's storage.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use crate::error::Fault;
use crate::value::Writes;

/// Roughly what an entry takes besides its bytes.
const OVERHEAD: u64 = 32;

/// A store's path, a key, and the key's value or None to delete it.
pub type Change = (PathBuf, Vec<u8>, Option<Vec<u8>>);

#[derive(Default)]
struct Entries {
    values: BTreeMap<Vec<u8>, Vec<u8>>,
    bytes: u64,
    uncopied: Writes,
}

thread_local! {
    static STORES: RefCell<BTreeMap<PathBuf, Entries>> = RefCell::default();
}

/// Puts back what an earlier visit saved. Call it before the store is opened.
pub fn restore(file: PathBuf, key: Vec<u8>, value: Vec<u8>) {
    STORES.with_borrow_mut(|stores| stores.entry(file).or_default().set(key, Some(value)));
}

/// What has been committed since the last call. Save all of it, or none.
pub fn take_changes() -> Vec<Change> {
    STORES.with_borrow_mut(|stores| {
        let changes = stores.iter_mut().flat_map(|(file, entries)| {
            (std::mem::take(&mut entries.uncopied).into_iter())
                .map(|(key, value)| (file.clone(), key, value))
        });
        changes.collect()
    })
}

fn size(key: &[u8], value: Option<&Vec<u8>>) -> u64 {
    value.map_or(0, |value| OVERHEAD + (key.len() + value.len()) as u64)
}

impl Entries {
    fn set(&mut self, key: Vec<u8>, value: Option<Vec<u8>>) {
        self.bytes = self.bytes + size(&key, value.as_ref()) - size(&key, self.values.get(&key));
        match value {
            Some(value) => self.values.insert(key, value),
            None => self.values.remove(&key),
        };
    }
}

/// The whole store is in the page's memory, so it needs a limit even where a file would have none.
const MOST_BYTES: u64 = 256 << 20;

pub(crate) struct Database {
    file: Option<PathBuf>,
    /// The entries of a store that has no file.
    unnamed: Entries,
    quota: u64,
}

impl Database {
    pub(crate) fn open(file: Option<&Path>, quota: Option<u64>) -> Result<Self, Fault> {
        Ok(Self {
            file: file.map(Path::to_owned),
            unnamed: Entries::default(),
            quota: quota.unwrap_or(MOST_BYTES),
        })
    }

    pub(crate) fn get(&mut self, key: &[u8]) -> Result<Option<Vec<u8>>, Fault> {
        Ok(self.with_entries(|entries| entries.values.get(key).cloned()))
    }

    pub(crate) fn keys(&mut self, prefix: &[u8]) -> Result<Vec<Vec<u8>>, Fault> {
        Ok(self.with_entries(|entries| {
            let keys = entries.values.range(prefix.to_vec()..).map(|(key, _)| key);
            keys.take_while(|key| key.starts_with(prefix))
                .cloned()
                .collect()
        }))
    }

    pub(crate) fn commit(&mut self, writes: &Writes) -> Result<(), Fault> {
        let (quota, is_copied) = (self.quota, self.file.is_some());

        self.with_entries(|entries| {
            let bytes = writes.iter().fold(entries.bytes, |bytes, (key, value)| {
                bytes + size(key, value.as_ref()) - size(key, entries.values.get(key))
            });
            if bytes > quota.max(entries.bytes) {
                return Err(Fault::Full);
            }

            for (key, value) in writes {
                entries.set(key.clone(), value.clone());
                entries
                    .uncopied
                    .extend(is_copied.then(|| (key.clone(), value.clone())));
            }
            Ok(())
        })
    }

    fn with_entries<T>(&mut self, work: impl FnOnce(&mut Entries) -> T) -> T {
        match &self.file {
            Some(file) => {
                STORES.with_borrow_mut(|stores| work(stores.entry(file.clone()).or_default()))
            }
            None => work(&mut self.unnamed),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn writes(entries: &[(&str, Option<usize>)]) -> Writes {
        entries
            .iter()
            .map(|&(key, length)| (key.into(), length.map(|length| vec![1; length])))
            .collect()
    }

    #[test]
    fn a_commit_over_the_quota_changes_nothing_and_a_deletion_makes_room() {
        restore("a".into(), b"old".into(), vec![0; 600]);
        let mut database = Database::open(Some("a".as_ref()), Some(1000)).unwrap();

        assert!(matches!(
            database.commit(&writes(&[("small", Some(1)), ("new", Some(600))])),
            Err(Fault::Full)
        ));
        assert_eq!(
            (database.get(b"small").unwrap(), take_changes()),
            (None, vec![])
        );

        database
            .commit(&writes(&[("old", None), ("new", Some(600))]))
            .unwrap();
        assert_eq!(database.keys(b"").unwrap(), [b"new"]);
        assert_eq!(
            take_changes(),
            [
                ("a".into(), b"new".into(), Some(vec![1; 600])),
                ("a".into(), b"old".into(), None)
            ]
        );
    }
}
