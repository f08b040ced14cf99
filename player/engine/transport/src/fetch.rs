//! File downloads. A client sends the hashes that it lacks, and the server answers each with a message:
//! the file, or nothing if it has since been overwritten.

use std::collections::{HashMap, HashSet};
use std::io::Write;
use std::sync::{Arc, Mutex, PoisonError, Weak};

use marquee_content::{Files, GamePath};
use marquee_replication::{Disconnection, FileEntry, Hash, Listing};
use tokio::sync::watch;

use crate::hashing::finish;
use crate::stream::{read_length, write_message};
use crate::{Cache, Inward, Lane, Peer};

pub const HASHES_PER_REQUEST: usize = 1024;

/// The progress of a client's latest download.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Progress {
    pub files: usize,
    pub bytes: u64,
    pub bytes_done: u64,
}

/// The only files that a listener serves.
#[derive(Default)]
pub struct OfferedFiles {
    files: Files,
    entries: HashMap<Hash, (GamePath, InFlight)>,
}

/// A file's bytes while they are being sent to a client, so that concurrent downloads share one copy.
type InFlight = Mutex<Weak<Vec<u8>>>;

impl OfferedFiles {
    pub(crate) fn new(listing: &Listing, files: &Files) -> Self {
        let entries = listing.files.iter().filter_map(|(path, entry)| {
            Some((entry.hash, (GamePath::parse(path).ok()?, Mutex::default())))
        });

        Self {
            files: files.clone(),
            entries: entries.collect(),
        }
    }

    pub fn count(&self) -> usize {
        self.entries.len()
    }

    pub fn read(&self, hash: &Hash) -> Option<Arc<Vec<u8>>> {
        let (path, shared) = self.entries.get(hash)?;
        let mut shared = shared.lock().unwrap_or_else(PoisonError::into_inner);

        shared
            .upgrade()
            .or_else(|| self.files.read(path).ok().map(Arc::new))
            .inspect(|bytes| *shared = Arc::downgrade(bytes))
    }
}

/// The client's side of downloading.
pub(crate) struct Fetcher<'a, P: Peer> {
    peer: &'a P,
    /// Opened by the first request.
    lane: Option<(P::Outward, P::Inward)>,
    cache: Cache,
    progress: watch::Sender<Progress>,
    /// The hashes that are known to be cached and intact.
    held: HashSet<Hash>,
}

impl<'a, P: Peer> Fetcher<'a, P> {
    pub(crate) fn new(peer: &'a P, cache: Cache, progress: watch::Sender<Progress>) -> Self {
        Self {
            peer,
            lane: None,
            cache,
            progress,
            held: HashSet::new(),
        }
    }

    pub(crate) async fn fetch(&mut self, listing: &Listing) -> Result<(), Disconnection> {
        listing.check()?;

        let mut wanted = Vec::new();
        for entry in listing
            .files
            .values()
            .filter(|entry| self.held.insert(entry.hash))
        {
            wanted.extend((!self.cache.has(entry)).then_some(*entry));
            tokio::task::yield_now().await;
        }
        self.progress.send_replace(Progress {
            files: wanted.len(),
            bytes: wanted.iter().map(|entry| entry.size).sum(),
            bytes_done: 0,
        });

        for batch in wanted.chunks(HASHES_PER_REQUEST) {
            let (mut request, mut answers) = match self.lane.take() {
                Some(lane) => lane,
                None => self.peer.lane(Lane::Files).await?,
            };
            write_message(
                &mut request,
                &batch
                    .iter()
                    .flat_map(|entry| entry.hash)
                    .collect::<Vec<_>>(),
            )
            .await?;

            for entry in batch {
                self.receive(&mut answers, entry).await?;
            }
            self.lane = Some((request, answers));
        }

        if !wanted.is_empty() {
            self.cache.trim();
        }
        Ok(())
    }

    /// Downloads one file into the cache. A file that fails its hash is discarded: if it was overwritten
    /// on the server, a new listing is on its way.
    async fn receive(
        &mut self,
        stream: &mut P::Inward,
        entry: &FileEntry,
    ) -> Result<(), Disconnection> {
        let unwritable = |error: std::io::Error| {
            Disconnection::Failed(format!(
                "cannot write to {}: {error}",
                self.cache.0.display()
            ))
        };
        let mut left = read_length(stream).await?;
        if left as u64 > 2 * entry.size + (1 << 20) {
            return Err(Disconnection::Malformed(
                "a file that is larger than it was listed as".to_owned(),
            ));
        }

        let (mut file, mut digest) = (
            self.cache.new_file().map_err(unwritable)?,
            ring::digest::Context::new(&ring::digest::SHA256),
        );
        let mut chunk = vec![0; left.min(64 << 10)];
        while left > 0 {
            chunk.truncate(left);
            stream.read(&mut chunk).await?;
            left -= chunk.len();

            digest.update(&chunk);
            file.write_all(&chunk).map_err(unwritable)?;
            self.progress
                .send_modify(|progress| progress.bytes_done += chunk.len() as u64);
        }

        match finish(digest.finish()) == entry.hash {
            true => drop(
                file.persist(self.cache.path(&entry.hash))
                    .map_err(|failure| unwritable(failure.error))?,
            ),
            false => drop(self.held.remove(&entry.hash)),
        }
        Ok(())
    }
}
