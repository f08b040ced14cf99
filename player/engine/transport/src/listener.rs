//! A server's open port.

use std::net::{SocketAddr, UdpSocket};
use std::sync::Arc;
use std::sync::mpsc::{Receiver, Sender, channel};

use marquee_content::{ContentError, Files, GamePath};
use marquee_replication::{Connection, Encoded, Listing, MOST_BYTES_TO_SERVER};
use marquee_world::UserId;
use quinn::{Endpoint, Incoming};
use tokio::sync::watch;
use tokio::time::timeout;

use crate::fetch::{self, OfferedFiles};
use crate::hashing::update_listing;
use crate::password::{Gate, WRONG_PASSWORD};
use crate::stream::{LINGER, carry, read_message};
use crate::thread::NetThread;
use crate::{Congestion, Key, hello, key, tls};

/// Extra connections for clients that are handshaking, downloading, or being told that the game is full.
const SPARE_CONNECTIONS: usize = 128;
/// The most bytes read from a client ahead of the tick that consumes them.
const MOST_UNREAD_BYTES: usize = 1 << 20;

/// A server's identity, and whom it lets in.
#[derive(Clone)]
pub struct ListenOptions {
    pub key: Key,
    pub password: Option<String>,
    pub congestion: Congestion,
}

impl ListenOptions {
    /// Lets anyone in.
    pub fn new(key: Key) -> Self {
        Self {
            key,
            password: None,
            congestion: Congestion::default(),
        }
    }
}

/// Accepts clients. Dropping it closes the port, once dismissed clients have had their last messages.
pub struct Listener {
    address: SocketAddr,
    pending_clients: Receiver<PendingClient>,
    listing: Listing,
    announcement: Encoded,
    offered: watch::Sender<Arc<OfferedFiles>>,
    _thread: NetThread,
}

/// A client that has authenticated, but has not yet joined.
pub struct PendingClient {
    pub connection: Connection,
    pub user: UserId,
    pub name: String,
    pub address: SocketAddr,
}

impl Listener {
    pub fn start(
        socket: UdpSocket,
        options: &ListenOptions,
        max_players: usize,
    ) -> std::io::Result<Self> {
        let (address, runtime) = (socket.local_addr()?, NetThread::runtime()?);
        let endpoint = {
            let _context = runtime.enter();
            crate::socket::endpoint(socket, Some(tls::server(&options.key, options.congestion)))?
        };

        let ((sender, pending_clients), (offered, offers)) =
            (channel(), watch::channel(Arc::default()));
        let thread = NetThread::start(
            runtime,
            listen(
                endpoint,
                Arc::new(Gate::new(options.password.as_deref())),
                max_players + SPARE_CONNECTIONS,
                sender,
                offers,
            ),
        )?;
        let listing = Listing::default();

        Ok(Self {
            address,
            pending_clients,
            announcement: listing.to_message(),
            listing,
            offered,
            _thread: thread,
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

async fn listen(
    endpoint: Endpoint,
    gate: Arc<Gate>,
    most_connections: usize,
    pending_clients: Sender<PendingClient>,
    mut offered: watch::Receiver<Arc<OfferedFiles>>,
) {
    loop {
        let incoming = tokio::select! {
            Some(incoming) = endpoint.accept() => incoming,
            change = offered.changed() => if change.is_ok() { continue } else { break },
        };

        if !incoming.remote_address_validated() {
            // Validate the address first, so that a spoofed packet costs no memory and no signature.
            let _ = incoming.retry();
        } else if endpoint.open_connections() >= most_connections {
            incoming.refuse();
        } else {
            tokio::spawn(serve_client(
                incoming,
                gate.clone(),
                pending_clients.clone(),
                offered.clone(),
            ));
        }
    }

    endpoint.set_server_config(None);
    let _ = timeout(LINGER, endpoint.wait_idle()).await;
    endpoint.close(0_u32.into(), b"");
}

async fn serve_client(
    incoming: Incoming,
    gate: Arc<Gate>,
    pending_clients: Sender<PendingClient>,
    offered: watch::Receiver<Arc<OfferedFiles>>,
) -> Option<()> {
    let greet = async {
        let connection = incoming.await.ok()?;
        let (outward, mut inward) = connection.accept_bi().await.ok()?;
        let hello = read_message(&mut inward, hello::MOST_BYTES).await.ok()?;
        Some((connection, outward, inward, hello))
    };
    let (connection, mut outward, mut inward, hello) =
        timeout(tls::TIME_OUT, greet).await.ok()??;
    let name = hello::read(&hello)
        .map_err(|error| connection.close(0_u32.into(), error.as_bytes()))
        .ok()?;

    let challenge = gate.challenge(&connection, (&mut outward, &mut inward));
    if !timeout(tls::TIME_OUT, challenge).await.ok()?.ok()? {
        connection.close(WRONG_PASSWORD.into(), b"");
        return None;
    }

    let (near, far) = Connection::remote_pair();
    pending_clients
        .send(PendingClient {
            connection: near,
            user: key::user_of(&tls::fingerprint(&connection)?),
            name,
            address: connection.remote_address(),
        })
        .ok()?;

    let read = async {
        loop {
            far.backlog_below(MOST_UNREAD_BYTES).await;
            far.send_bytes(
                read_message(&mut inward, MOST_BYTES_TO_SERVER)
                    .await?
                    .into(),
            );
        }
    };
    let read = async {
        tokio::select! {
            outcome = read => outcome,
            fault = fetch::serve(&connection, offered) => Err(fault),
        }
    };

    carry(&far, &connection, outward, read).await;
    connection.close(0_u32.into(), b"");
    Some(())
}
