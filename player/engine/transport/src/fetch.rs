//! File downloads. A client sends the hashes that it lacks, and the server answers each with a message:
//! the file, or nothing if it has since been overwritten.

use std::collections::{HashMap, HashSet};
use std::io::Write;
use std::sync::{Arc, Mutex, PoisonError, Weak};

use marquee_content::{Files, GamePath};
use marquee_replication::{Disconnection, FileEntry, Hash, Listing};
use quinn::RecvStream;
use tokio::sync::watch;

use crate::Cache;
use crate::hashing::finish;
use crate::stream::{connection_lost, read_failed, read_length, read_message, write_message};

const HASHES_PER_REQUEST: usize = 1024;

/// The progress of a client's latest download.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Progress {
    pub files: usize,
    pub bytes: u64,
    pub bytes_done: u64,
}

/// The only files that a listener serves.
#[derive(Default)]
pub(crate) struct OfferedFiles {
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

    fn read(&self, hash: &Hash) -> Option<Arc<Vec<u8>>> {
        let (path, shared) = self.entries.get(hash)?;
        let mut shared = shared.lock().unwrap_or_else(PoisonError::into_inner);

        shared
            .upgrade()
            .or_else(|| self.files.read(path).ok().map(Arc::new))
            .inspect(|bytes| *shared = Arc::downgrade(bytes))
    }
}

/// Serves one client's file requests. Returns only if the client breaks the protocol.
pub(crate) async fn serve(
    connection: &quinn::Connection,
    offered: watch::Receiver<Arc<OfferedFiles>>,
) -> Disconnection {
    let mut requests_seen: (Weak<OfferedFiles>, usize) = Default::default();
    let mut answer = async || -> Result<(), Disconnection> {
        let (mut answers, mut request) = connection.accept_bi().await.map_err(connection_lost)?;
        let hashes = read_message(&mut request, HASHES_PER_REQUEST * size_of::<Hash>()).await?;
        let offered = offered.borrow().clone();

        // The flood limit allows for requests that were made for the previous version of the game.
        if !requests_seen.0.ptr_eq(&Arc::downgrade(&offered)) {
            requests_seen = (Arc::downgrade(&offered), 0);
        }
        requests_seen.1 += (hashes.len() / size_of::<Hash>()).max(1);
        let hashes = hashes.as_chunks::<{ size_of::<Hash>() }>().0;
        if requests_seen.1 > 4 * offered.entries.len() + 64
            || HashSet::<&Hash>::from_iter(hashes).len() < hashes.len()
        {
            return Err(Disconnection::Malformed(
                "a flood of requests for files".to_owned(),
            ));
        }

        for &hash in hashes {
            let offered = offered.clone();
            let bytes = tokio::task::spawn_blocking(move || offered.read(&hash))
                .await
                .ok()
                .flatten();
            write_message(&mut answers, &bytes.unwrap_or_default()).await?;
        }
        Ok(())
    };

    loop {
        match answer().await {
            Ok(()) => {}
            Err(fault @ Disconnection::Malformed(_)) => return fault,
            // Leave it to the main message stream to report why the connection ended.
            Err(_) => std::future::pending().await,
        }
    }
}

/// The client's side of downloading.
pub(crate) struct Fetcher {
    pub cache: Cache,
    pub progress: watch::Sender<Progress>,
    /// The hashes that are known to be cached and intact.
    pub held: HashSet<Hash>,
}

impl Fetcher {
    pub(crate) async fn fetch(
        &mut self,
        connection: &quinn::Connection,
        listing: &Listing,
    ) -> Result<(), Disconnection> {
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
            let (mut request, mut answers) = connection.open_bi().await.map_err(connection_lost)?;
            write_message(
                &mut request,
                &batch
                    .iter()
                    .flat_map(|entry| entry.hash)
                    .collect::<Vec<_>>(),
            )
            .await?;
            let _ = request.finish();

            for entry in batch {
                self.receive(&mut answers, entry).await?;
            }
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
        stream: &mut RecvStream,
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
            stream.read_exact(&mut chunk).await.map_err(read_failed)?;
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
