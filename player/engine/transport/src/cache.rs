//! Downloaded files, named by their hashes. No name that a server gives ever reaches the disk.

use std::fs::File;
use std::path::PathBuf;
use std::time::SystemTime;

use marquee_content::{Content, Files, GamePath};
use marquee_replication::{FileEntry, Hash, Listing};
use tempfile::NamedTempFile;

use crate::hashing::hash;

/// The cache's budget in bytes. Over it, the least recently used files are deleted. Any one game fits.
const BUDGET: u64 = 4 << 30;

#[derive(Clone)]
pub struct Cache(pub PathBuf);

impl Cache {
    /// Updates `files` from the listing `listed` to `next`, and returns the paths that changed. A file
    /// that could not be fetched keeps its old contents, and its old entry in `listed`.
    pub fn follow(&self, files: &mut Files, listed: &mut Listing, next: Listing) -> Vec<GamePath> {
        let mut changed = Vec::new();

        for (name, _) in listed
            .files
            .extract_if(.., |name, _| !next.files.contains_key(name))
        {
            changed.extend(GamePath::parse(&name).map(|path| files.apply((path, None)).0));
        }
        for (name, entry) in next.files {
            let path = GamePath::parse(&name)
                .ok()
                .filter(|_| listed.files.get(&name) != Some(&entry));

            if let Some(path) = path
                && let Ok(content) = Content::load(&path, self.path(&entry.hash))
            {
                changed.push(files.apply((path, Some(content))).0);
                listed.files.insert(name, entry);
            }
        }

        (listed.name, listed.id) = (next.name, next.id);
        changed
    }

    /// Whether the file is cached and intact. Marks it as recently used, or deletes it if damaged.
    pub(crate) fn has(&self, entry: &FileEntry) -> bool {
        let path = self.path(&entry.hash);
        let is_intact = std::fs::read(&path).is_ok_and(|bytes| hash(&bytes) == entry.hash);

        let _ = match is_intact {
            true => File::options()
                .write(true)
                .open(&path)
                .and_then(|file| file.set_modified(SystemTime::now())),
            false => std::fs::remove_file(&path),
        };
        is_intact
    }

    pub(crate) fn new_file(&self) -> std::io::Result<NamedTempFile> {
        std::fs::create_dir_all(&self.0)?;
        NamedTempFile::new_in(&self.0)
    }

    pub(crate) fn path(&self, hash: &Hash) -> PathBuf {
        self.0.join(hex::encode(hash))
    }

    pub(crate) fn trim(&self) {
        let entries = self.0.read_dir().into_iter().flatten().flatten();
        let mut files: Vec<_> = entries
            .filter_map(|entry| {
                entry
                    .metadata()
                    .ok()
                    .map(|data| (data.modified().ok(), data.len(), entry.path()))
            })
            .collect();
        files.sort();

        let mut total = 0;
        for (_, bytes, path) in files.into_iter().rev() {
            total += bytes;
            if total > BUDGET {
                let _ = std::fs::remove_file(path);
            }
        }
    }
}
