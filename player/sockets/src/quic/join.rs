//! Joining over QUIC: finding a server, and checking its certificate.

use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr};
use std::time::Duration;

use marquee_replication::Disconnection;
use marquee_transport::{DEFAULT_PORT, JoinAttempt, JoinOptions, Peer, pins};
use quinn::{ConnectionError, Endpoint};
use tokio::task::JoinSet;

use super::peer::QuicPeer;
use super::{Relay, RelayConditions, tls};
use crate::thread::NetThread;

/// How long to wait for the packet that closes a connection to be sent.
const CLOSE_TIMEOUT: Duration = Duration::from_millis(200);

/// The head start that each of a name's addresses has on the next, as in RFC 8305.
const BETWEEN_ADDRESSES: Duration = Duration::from_millis(250);
const MOST_ADDRESSES: u32 = 16;

/// Starts joining `address`: a domain name or an IP address, with an optional port.
pub fn join(address: &str, options: JoinOptions) -> std::io::Result<Box<JoinAttempt>> {
    let (address, (mut attempt, joiner)) =
        (with_port(address.trim()), JoinAttempt::new(options.clone()));

    let work = async move {
        let Some(route) = joiner.reach(connect(&address, &options)).await else {
            return;
        };
        if let Some(peer) = joiner
            .reach(async { check_pin(route.connection, &address, &options) })
            .await
        {
            joiner.run(&peer).await;
        }

        route.endpoint.close(0_u32.into(), b"");
        let _ = tokio::time::timeout(CLOSE_TIMEOUT, route.endpoint.wait_idle()).await;
    };

    attempt.own_transport(NetThread::start(NetThread::runtime()?, work)?);
    Ok(attempt)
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
    let endpoint = super::socket::endpoint(crate::bind(local_address_for(server))?, None)?;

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

/// Checks the server's key against the pin for its address.
fn check_pin(
    connection: quinn::Connection,
    address: &str,
    options: &JoinOptions,
) -> Result<QuicPeer, Disconnection> {
    let peer = QuicPeer::new(connection)
        .ok_or_else(|| Disconnection::Failed(format!("{address} has no certificate")))?;

    // A transfer knows which key to expect, and a fleet's addresses come and go.
    if options.referral.is_none() {
        pins::check(&options.pins, address, &hex::encode(peer.fingerprint()))
            .map_err(Disconnection::Failed)?;
    }
    Ok(peer)
}

#[cfg(test)]
mod tests {
    use std::net::UdpSocket;
    use std::path::PathBuf;

    use marquee_transport::{Cache, Key};

    use super::*;
    use crate::{ListenOptions, listen};

    #[test]
    fn a_silent_address_does_not_keep_a_name_s_next_one_from_being_tried() {
        let [silent, open] = [(); 2].map(|()| UdpSocket::bind("127.0.0.1:0").unwrap());
        let listener = listen(open, ListenOptions::new(Key::temporary()), 1).unwrap();
        let options = JoinOptions {
            referral: None,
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
