//! Joining a server, once it has been reached: greeting it, fetching its files and awaiting its world.

use std::any::Any;
use std::path::PathBuf;
use std::sync::{Arc, OnceLock};

use marquee_replication::{
    Conditions, Connection, Disconnection, Listing, MOST_BYTES_TO_CLIENT, ServerLink,
};
use tokio::sync::watch;

use crate::fetch::{Fetcher, Progress};
use crate::hashing::hash;
use crate::stream::{carry, read_message, write_message};
use crate::{Cache, Farewell, Key, Lane, Peer, hello, password};

/// The most bytes read from the server ahead of the frame that consumes them.
const MOST_UNREAD_BYTES: usize = 16 << 20;

/// The joining player's identity, and where their server pins and downloads are stored.
#[derive(Clone)]
pub struct JoinOptions {
    pub key: Key,
    pub name: String,
    /// A page checks no pin, since it trusts whoever served it.
    pub pins: PathBuf,
    pub cache: Cache,
    pub password: Option<String>,
    /// The delay and loss to add to the network's own.
    pub link: Option<Conditions>,
    pub referral: Option<Referral>,
}

/// What a player has from the server that transfers them.
#[derive(Clone)]
pub struct Referral {
    /// That server's, which the next must have too.
    pub fingerprint: String,
    pub ticket: Vec<u8>,
}

/// A join in progress. Dropping it cancels the join.
pub struct JoinAttempt {
    link: ServerLink,
    cache: Cache,
    fingerprint: Arc<OnceLock<String>>,
    progress: watch::Receiver<Progress>,
}

pub enum JoinStatus {
    Still(Box<JoinAttempt>),
    Joined(Box<JoinedServer>),
}

/// A completed join. The cache has the listing's files, and the link's first tick is the whole world.
pub struct JoinedServer {
    pub link: ServerLink,
    pub listing: Listing,
    pub cache: Cache,
    /// An ID for this game on this server, safe as a file name. No other server can claim it.
    pub scope: String,
    pub fingerprint: String,
    pub download: Progress,
}

/// The transport's end of a [`JoinAttempt`].
pub struct Joiner {
    far: Connection,
    options: JoinOptions,
    fingerprint: Arc<OnceLock<String>>,
    progress: watch::Sender<Progress>,
}

impl JoinAttempt {
    pub fn new(options: JoinOptions) -> (Box<Self>, Joiner) {
        let ((near, far), (sender, progress)) = (
            Connection::remote_pair(),
            watch::channel(Progress::default()),
        );
        let mut link = ServerLink::new(near);
        link.ticket = options
            .referral
            .as_ref()
            .map(|referral| referral.ticket.clone());
        let attempt = Box::new(Self {
            link,
            cache: options.cache.clone(),
            fingerprint: Arc::default(),
            progress,
        });

        let fingerprint = attempt.fingerprint.clone();
        (
            attempt,
            Joiner {
                far,
                options,
                fingerprint,
                progress: sender,
            },
        )
    }

    /// Keeps `transport` alive for as long as the connection lives.
    pub fn own_transport(&mut self, transport: impl Any + Send + Sync) {
        self.link.connection_mut().own_transport(transport);
    }

    pub fn progress(&self) -> Progress {
        *self.progress.borrow()
    }

    pub fn poll(mut self: Box<Self>) -> Result<JoinStatus, Disconnection> {
        let Some(mut received) = self.link.receive()? else {
            return Ok(JoinStatus::Still(self));
        };
        let Some((listing, fingerprint)) = received.files.take().zip(self.fingerprint.get()) else {
            return Err(Disconnection::Malformed(
                "a world before any files".to_owned(),
            ));
        };

        let (scope, download) = (
            format!(
                "{fingerprint:.32}-{:.16}",
                hex::encode(hash(listing.id.as_bytes()))
            ),
            self.progress(),
        );
        self.link.put_back(received);
        Ok(JoinStatus::Joined(Box::new(JoinedServer {
            link: self.link,
            listing,
            cache: self.cache,
            scope,
            fingerprint: fingerprint.clone(),
            download,
        })))
    }
}

impl Joiner {
    /// Waits for a step towards the server. None if the join is cancelled, or fails, which the game is then told.
    pub async fn reach<T>(
        &self,
        step: impl Future<Output = Result<T, Disconnection>>,
    ) -> Option<T> {
        tokio::select! {
            outcome = step => outcome.map_err(|reason| self.far.end(reason)).ok(),
            () = self.far.abandoned() => None,
        }
    }

    /// Carries the connection until it ends.
    pub async fn run(self, peer: &impl Peer) {
        let _ = self.fingerprint.set(hex::encode(peer.fingerprint()));

        let greet = async {
            if self
                .options
                .referral
                .as_ref()
                .is_some_and(|referral| Some(&referral.fingerprint) != self.fingerprint.get())
            {
                return Err(Disconnection::Failed(
                    "that server has another key; give a game's servers the same --key".to_owned(),
                ));
            }
            let (mut outward, mut inward) = peer.lane(Lane::Messages).await?;

            write_message(&mut outward, hello::write(&self.options.name).as_bytes()).await?;
            password::answer(
                peer,
                (&mut outward, &mut inward),
                self.options.password.as_deref(),
            )
            .await?;
            Ok((outward, inward))
        };

        if let Some((outward, mut inward)) = self.reach(greet).await {
            let mut fetcher = Fetcher::new(peer, self.options.cache, self.progress);

            // A listing is forwarded only once its files have downloaded, and later messages wait behind it.
            let read = async {
                loop {
                    self.far.backlog_below(MOST_UNREAD_BYTES).await;
                    let message = read_message(&mut inward, MOST_BYTES_TO_CLIENT).await?;

                    if let Some(listing) = Listing::from_message(&message) {
                        fetcher.fetch(&listing).await?;
                    }
                    self.far.send_bytes(message.into());
                }
            };
            carry(&self.far, peer, outward, read).await;
        }
        peer.close(Farewell::Finished);
    }
}
