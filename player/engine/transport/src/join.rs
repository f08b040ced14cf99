//! Joining a server: finding it, checking its certificate, fetching its files and awaiting its world.

use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr};
use std::path::PathBuf;
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use marquee_replication::{
    Conditions, Connection, Disconnection, Listing, MOST_BYTES_TO_CLIENT, ServerLink,
};
use quinn::{ConnectionError, Endpoint};
use tokio::sync::watch;
use tokio::task::JoinSet;

use crate::Cache;
use crate::fetch::{Fetcher, Progress};
use crate::hashing::hash;
use crate::stream::{carry, connection_lost, read_message, write_message};
use crate::thread::NetThread;
use crate::{DEFAULT_PORT, Key, Relay, RelayConditions, hello, password, pins, tls};

/// The most bytes read from the server ahead of the frame that consumes them.
const MOST_UNREAD_BYTES: usize = 16 << 20;
/// How long to wait for the packet that closes a connection to be sent.
const CLOSE_TIMEOUT: Duration = Duration::from_millis(200);

/// The head start that each of a name's addresses has on the next, as in RFC 8305.
const BETWEEN_ADDRESSES: Duration = Duration::from_millis(250);
const MOST_ADDRESSES: u32 = 16;

/// The joining player's identity, and where their server pins and downloads are stored.
#[derive(Clone)]
pub struct JoinOptions {
    pub key: Key,
    pub name: String,
    pub pins: PathBuf,
    pub cache: Cache,
    pub password: Option<String>,
    /// The delay and loss to add to the network's own.
    pub link: Option<Conditions>,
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
            let fetcher = Fetcher {
                cache: options.cache.clone(),
                progress: sender,
                held: Default::default(),
            };

            let connected = tokio::select! {
                outcome = connect(&address, &options) => outcome,
                () = far.abandoned() => Err(Disconnection::Closed),
            };
            let route = match connected {
                Ok(route) => route,
                Err(reason) => return far.end(reason),
            };

            let run = async {
                let _ = found.set(check_pin(&route.connection, &address, &options)?);
                run_connection(&route.connection, &options, &far, fetcher).await
            };
            if let Err(reason) = run.await {
                far.end(reason);
            }

            route.endpoint.close(0_u32.into(), b"");
            let _ = tokio::time::timeout(CLOSE_TIMEOUT, route.endpoint.wait_idle()).await;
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

/// An open connection, with what must live as long as it does.
struct Route {
    connection: quinn::Connection,
    endpoint: Endpoint,
    _relay: Option<Relay>,
}

/// Tries each address that the name has, and keeps the first that answers.
async fn connect(address: &str, options: &JoinOptions) -> Result<Route, Disconnection> {
    let unreachable = |cause: &dyn std::fmt::Display| {
        Disconnection::Failed(format!("cannot reach {address}: {cause}"))
    };
    let found = tokio::net::lookup_host(address)
        .await
        .map_err(|error| unreachable(&error))?;

    connect_to_any(found.collect(), options)
        .await
        .map_err(|cause| unreachable(&cause))
}

async fn connect_to_any(
    mut servers: Vec<SocketAddr>,
    options: &JoinOptions,
) -> Result<Route, String> {
    // IPv4 goes first, since a server listens on it by default.
    servers.sort_by_key(SocketAddr::is_ipv6);
    servers.dedup();

    let mut attempts = JoinSet::new();
    for (server, turn) in servers.into_iter().zip(0..MOST_ADDRESSES) {
        let options = options.clone();

        attempts.spawn(async move {
            tokio::time::sleep(BETWEEN_ADDRESSES * turn).await;
            connect_to(server, &options).await
        });
    }

    // The attempt that lasts longest got farthest.
    let mut failure = "it has no address".to_owned();
    while let Some(Ok(outcome)) = attempts.join_next().await {
        match outcome {
            Ok(route) => return Ok(route),
            Err(cause) => failure = cause.to_string(),
        }
    }
    Err(failure)
}

async fn connect_to(
    server: SocketAddr,
    options: &JoinOptions,
) -> Result<Route, Box<dyn std::error::Error + Send + Sync>> {
    let relay = options
        .link
        .map(|link| {
            Relay::start(
                server,
                RelayConditions {
                    link,
                    ..Default::default()
                },
            )
        })
        .transpose()?;
    let server = relay.as_ref().map_or(server, |relay| relay.address);
    let endpoint = crate::socket::endpoint(crate::bind(local_address_for(server))?, None)?;

    match endpoint.connect_with(tls::client(&options.key), server, "marquee")?.await {
        Ok(connection) => Ok(Route { connection, endpoint, _relay: relay }),
        Err(ConnectionError::TimedOut) => {
            Err("no answer; check the address, that a server is running there, and that its UDP port is open".into())
        }
        Err(other) => Err(other.into()),
    }
}

/// The address to bind, to reach a server from.
pub(crate) fn local_address_for(server: SocketAddr) -> SocketAddr {
    let ip: IpAddr = match server.ip() {
        ip if ip.is_loopback() => ip,
        IpAddr::V4(_) => Ipv4Addr::UNSPECIFIED.into(),
        IpAddr::V6(_) => Ipv6Addr::UNSPECIFIED.into(),
    };
    (ip, 0).into()
}

/// Checks the server's key against the pin for its address, and returns the key's fingerprint.
fn check_pin(
    connection: &quinn::Connection,
    address: &str,
    options: &JoinOptions,
) -> Result<String, Disconnection> {
    let fingerprint = tls::fingerprint(connection).map(hex::encode);
    let fingerprint = fingerprint
        .ok_or_else(|| Disconnection::Failed(format!("{address} has no certificate")))?;

    pins::check(&options.pins, address, &fingerprint).map_err(Disconnection::Failed)?;
    Ok(fingerprint)
}

async fn run_connection(
    connection: &quinn::Connection,
    options: &JoinOptions,
    far: &Connection,
    mut fetcher: Fetcher,
) -> Result<(), Disconnection> {
    let greet = async {
        let (mut outward, mut inward) = connection.open_bi().await.map_err(connection_lost)?;

        write_message(&mut outward, hello::write(&options.name).as_bytes()).await?;
        password::answer(
            connection,
            (&mut outward, &mut inward),
            options.password.as_deref(),
        )
        .await?;
        Ok::<_, Disconnection>((outward, inward))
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

    carry(far, connection, outward, read).await;
    Ok(())
}

#[cfg(test)]
mod tests {
    use std::net::UdpSocket;

    use super::*;
    use crate::{ListenOptions, Listener};

    #[test]
    fn a_silent_address_does_not_keep_a_name_s_next_one_from_being_tried() {
        let [silent, open] = [(); 2].map(|()| UdpSocket::bind("127.0.0.1:0").unwrap());
        let listener = Listener::start(open, &ListenOptions::new(Key::temporary()), 1).unwrap();
        let options = JoinOptions {
            key: Key::temporary(),
            name: String::new(),
            pins: PathBuf::new(),
            cache: Cache(PathBuf::new()),
            password: None,
            link: None,
        };

        let servers = vec![silent.local_addr().unwrap(), listener.address()];
        let route = NetThread::runtime()
            .unwrap()
            .block_on(connect_to_any(servers, &options));
        assert_eq!(
            route.unwrap().connection.remote_address(),
            listener.address()
        );
    }
}
