//! Joining a server: finding it, checking its certificate, fetching its files and awaiting its world.

use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr};
use std::path::PathBuf;
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use marquee_replication::{Connection, Disconnection, Listing, MOST_BYTES_TO_CLIENT, ServerLink};
use quinn::{ConnectionError, Endpoint};
use tokio::sync::watch;

use crate::Cache;
use crate::fetch::{Fetcher, Progress};
use crate::hashing::hash;
use crate::stream::{carry, connection_lost, read_message, write_message};
use crate::thread::NetThread;
use crate::{DEFAULT_PORT, Key, hello, pins, tls};

/// The most bytes read from the server ahead of the frame that consumes them.
const MOST_UNREAD_BYTES: usize = 16 << 20;
/// How long to wait for the packet that closes a connection to be sent.
const CLOSE_TIMEOUT: Duration = Duration::from_millis(200);

/// The joining player's identity, and where their server pins and downloads are stored.
#[derive(Clone)]
pub struct JoinOptions {
    pub key: Key,
    pub name: String,
    pub pins: PathBuf,
    pub cache: Cache,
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
    pub download: Progress,
}

impl JoinAttempt {
    /// Starts joining `address`: a domain name or an IP address, with an optional port.
    pub fn start(address: &str, options: JoinOptions) -> std::io::Result<Box<Self>> {
        let (cache, fingerprint, (sender, progress)) = (
            options.cache.clone(),
            Arc::<OnceLock<_>>::default(),
            watch::channel(Progress::default()),
        );
        let ((mut near, far), address, found) = (
            Connection::remote_pair(),
            with_port(address.trim()),
            fingerprint.clone(),
        );

        let work = async move {
            let mut endpoint = None;
            let fetcher = Fetcher {
                cache: options.cache.clone(),
                progress: sender,
                held: Default::default(),
            };

            let connected = tokio::select! {
                outcome = connect(&address, &options, &found, &mut endpoint) => outcome,
                () = far.abandoned() => Err(Disconnection::Closed),
            };
            if let Err(reason) =
                async { run_connection(&connected?, &options.name, &far, fetcher).await }.await
            {
                far.end(reason);
            }

            if let Some(endpoint) = endpoint {
                endpoint.close(0_u32.into(), b"");
                let _ = tokio::time::timeout(CLOSE_TIMEOUT, endpoint.wait_idle()).await;
            }
        };

        near.own_transport(NetThread::start(NetThread::runtime()?, work)?);
        Ok(Box::new(Self {
            link: ServerLink::new(near),
            cache,
            fingerprint,
            progress,
        }))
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
            download,
        })))
    }
}

fn with_port(address: &str) -> String {
    match address.trim_matches(['[', ']']).parse::<IpAddr>() {
        Ok(ip) => SocketAddr::new(ip, DEFAULT_PORT).to_string(),
        Err(_) if address.contains(':') => address.to_owned(),
        Err(_) => format!("{address}:{DEFAULT_PORT}"),
    }
}

async fn connect(
    address: &str,
    options: &JoinOptions,
    found: &OnceLock<String>,
    endpoint: &mut Option<Endpoint>,
) -> Result<quinn::Connection, Disconnection> {
    let unreachable = |cause: &dyn std::fmt::Display| {
        Disconnection::Failed(format!("cannot reach {address}: {cause}"))
    };

    // Prefer IPv4: a server listens on it by default, and `localhost` resolves to both.
    let candidates = tokio::net::lookup_host(address)
        .await
        .map_err(|error| unreachable(&error))?;
    let server = candidates
        .min_by_key(SocketAddr::is_ipv6)
        .ok_or_else(|| unreachable(&"it has no address"))?;
    let own: IpAddr = match server.ip() {
        ip if ip.is_loopback() => ip,
        IpAddr::V4(_) => Ipv4Addr::UNSPECIFIED.into(),
        IpAddr::V6(_) => Ipv6Addr::UNSPECIFIED.into(),
    };

    let endpoint =
        endpoint.insert(Endpoint::client((own, 0).into()).map_err(|error| unreachable(&error))?);
    let connecting = endpoint
        .connect_with(tls::client(&options.key), server, "marquee")
        .map_err(|error| unreachable(&error))?;
    let connection = connecting.await.map_err(|error| match error {
        ConnectionError::TimedOut => unreachable(&"no answer; check the address, that a server is running there, and that its UDP port is open"),
        other => unreachable(&other),
    })?;

    let fingerprint =
        tls::fingerprint(&connection).ok_or_else(|| unreachable(&"it has no certificate"))?;
    pins::check(
        &options.pins,
        address,
        found.get_or_init(|| hex::encode(fingerprint)),
    )
    .map_err(Disconnection::Failed)?;
    Ok(connection)
}

async fn run_connection(
    connection: &quinn::Connection,
    name: &str,
    far: &Connection,
    mut fetcher: Fetcher,
) -> Result<(), Disconnection> {
    let greet = async {
        let (mut outward, inward) = connection.open_bi().await.map_err(connection_lost)?;
        write_message(&mut outward, hello::write(name).as_bytes())
            .await
            .map(|()| (outward, inward))
    };
    let (outward, mut inward) = tokio::select! {
        streams = greet => streams?,
        () = far.abandoned() => return Ok(()),
    };

    // A listing is forwarded only once its files have downloaded, and later messages wait behind it.
    let read = async {
        loop {
            far.backlog_below(MOST_UNREAD_BYTES).await;
            let message = read_message(&mut inward, MOST_BYTES_TO_CLIENT).await?;

            if let Some(listing) = Listing::from_message(&message) {
                fetcher.fetch(connection, &listing).await?;
            }
            far.send_bytes(message.into());
        }
    };

    carry(far, outward, read).await;
    Ok(())
}
