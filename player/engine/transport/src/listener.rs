//! A server's view of its open ports: the clients that have come, and the files that it offers them.

use std::net::{IpAddr, Ipv6Addr, SocketAddr};
use std::sync::Arc;
use std::sync::mpsc::{Receiver, Sender, channel};

use marquee_content::{ContentError, Files, GamePath};
use marquee_replication::{Connection, Encoded, Listing};
use marquee_world::UserId;
use tokio::sync::watch;

use crate::fetch::OfferedFiles;
use crate::hashing::update_listing;

/// The transport's end of a [`Listener`]. `offered` closes when the listener is dropped.
pub struct Doorway {
    pub pending_clients: Sender<PendingClient>,
    pub offered: watch::Receiver<Arc<OfferedFiles>>,
}

/// Accepts clients. Dropping it closes the port, once dismissed clients have had their last messages.
pub struct Listener {
    address: SocketAddr,
    /// Of the server's key.
    pub fingerprint: String,
    pub tickets: crate::Tickets,
    pending_clients: Receiver<PendingClient>,
    listing: Listing,
    announcement: Encoded,
    offered: watch::Sender<Arc<OfferedFiles>>,
    /// Fields drop in order, so the transport is told to stop before it is waited for.
    _transport: Box<dyn Send>,
}

/// A client that has authenticated, but has not yet joined.
pub struct PendingClient {
    pub connection: Connection,
    pub user: UserId,
    pub name: String,
    pub address: SocketAddr,
}

impl Listener {
    /// `start` starts the transport, and returns what keeps it running.
    pub fn start<T: Send + 'static>(
        address: SocketAddr,
        key: &crate::Key,
        start: impl FnOnce(Doorway) -> std::io::Result<T>,
    ) -> std::io::Result<Self> {
        let ((sender, pending_clients), (offered, offers)) =
            (channel(), watch::channel(Arc::default()));
        let transport = start(Doorway {
            pending_clients: sender,
            offered: offers,
        })?;
        let listing = Listing::default();

        Ok(Self {
            address,
            fingerprint: key.fingerprint(),
            tickets: crate::Tickets::new(key),
            pending_clients,
            announcement: listing.to_message(),
            listing,
            offered,
            _transport: Box::new(transport),
        })
    }

    pub fn address(&self) -> SocketAddr {
        self.address
    }

    /// Offers exactly `paths` for download, replacing the previous listing.
    pub fn offer<'a>(
        &mut self,
        (name, id): (&str, &str),
        files: &Files,
        paths: impl Iterator<Item = &'a GamePath>,
        changed: &[GamePath],
    ) -> Result<(), ContentError> {
        update_listing(&mut self.listing, files, paths, changed)?;
        (self.listing.name, self.listing.id) = (name.to_owned(), id.to_owned());

        self.offered
            .send_replace(Arc::new(OfferedFiles::new(&self.listing, files)));
        self.announcement = self.listing.to_message();
        Ok(())
    }

    pub fn take_pending_client(&self) -> Option<PendingClient> {
        self.pending_clients.try_recv().ok()
    }

    /// The message that lists the files on offer. A client that is sent it downloads those it lacks.
    pub fn announcement(&self) -> Encoded {
        self.announcement.clone()
    }
}

/// The address that stands for all of one subscriber's. On IPv6 each has a whole /64 to choose from.
pub fn subscriber(ip: IpAddr) -> IpAddr {
    match ip.to_canonical() {
        IpAddr::V6(ip) => Ipv6Addr::from_bits(ip.to_bits() >> 64 << 64).into(),
        ip => ip,
    }
}
