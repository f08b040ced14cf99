//! QUIC, which native players join by. Its streams and datagrams are a connection's own.

mod congestion;
mod datagrams;
mod join;
mod peer;
mod relay;
mod socket;
mod tls;

use std::net::UdpSocket;
use std::sync::Arc;

pub use congestion::Congestion;
pub use join::join;
use marquee_transport::stream::LINGER;
use marquee_transport::{Key, TIME_OUT};
use peer::QuicPeer;
use quinn::{Endpoint, Incoming};
pub use relay::{Relay, RelayConditions};
pub use socket::bind;
use tokio::time::timeout;

use crate::admission::Admission;

pub(crate) fn server_endpoint(
    socket: UdpSocket,
    key: &Key,
    congestion: Congestion,
) -> std::io::Result<Endpoint> {
    socket::endpoint(socket, Some(tls::server(key, congestion)))
}

pub(crate) async fn accept(endpoint: Endpoint, admission: Arc<Admission>) {
    loop {
        let incoming = tokio::select! {
            Some(incoming) = endpoint.accept() => incoming,
            () = admission.closed() => break,
        };

        if !incoming.remote_address_validated() {
            // Validate the address first, so that a spoofed packet costs no memory and no signature.
            let _ = incoming.retry();
        } else if endpoint.open_connections() >= admission.most_connections {
            incoming.refuse();
        } else {
            tokio::spawn(serve_client(incoming, admission.clone()));
        }
    }

    endpoint.set_server_config(None);
    let _ = timeout(LINGER, endpoint.wait_idle()).await;
    endpoint.close(0_u32.into(), b"");
}

async fn serve_client(incoming: Incoming, admission: Arc<Admission>) -> Option<()> {
    let connection = timeout(TIME_OUT, incoming).await.ok()?.ok()?;
    let (address, peer) = (connection.remote_address(), QuicPeer::new(connection)?);

    admission
        .carry(&peer, admission.greet(&peer, address).await?)
        .await;
    Some(())
}
