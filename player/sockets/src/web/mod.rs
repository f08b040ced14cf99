//! The web port: HTTP for the page's files, and a WebSocket for each player who joins from it.

mod requests;
mod site;
mod slots;
mod socket;

use std::net::{SocketAddr, TcpListener};
use std::sync::Arc;
use std::time::Duration;

use marquee_transport::Key;
use marquee_transport::stream::LINGER;
use requests::Service;
pub use site::Site;
use slots::Slots;
use socket2::{Domain, Socket, Type};
use tokio::sync::Semaphore;
use tokio::time::{sleep, timeout};

use crate::admission::Admission;

/// How long to wait after a failure to accept, as when the process has run out of files.
const ACCEPT_RETRY: Duration = Duration::from_millis(100);

pub struct WebPort {
    pub listener: TcpListener,
    pub site: Arc<Site>,
}

impl WebPort {
    /// Call it inside the runtime that is to serve the port.
    pub(crate) fn register(self) -> std::io::Result<(tokio::net::TcpListener, Arc<Site>)> {
        self.listener.set_nonblocking(true)?;
        Ok((tokio::net::TcpListener::from_std(self.listener)?, self.site))
    }
}

/// Binds a web port. `[::]` takes IPv4 too, which on Windows it does not by default.
pub fn bind_web(address: SocketAddr) -> std::io::Result<TcpListener> {
    let socket = Socket::new(Domain::for_address(address), Type::STREAM, None)?;
    if address.is_ipv6() {
        socket.set_only_v6(false)?;
    }

    // It lets a server restart at once. On Windows it would let two servers share the port.
    socket.set_reuse_address(!cfg!(windows))?;
    socket.bind(&address.into())?;
    socket.listen(1024)?;
    Ok(socket.into())
}

pub(crate) async fn accept(
    listener: tokio::net::TcpListener,
    site: Arc<Site>,
    key: Key,
    admission: Arc<Admission>,
) {
    let (slots, players) = (
        Slots::default(),
        Arc::new(Semaphore::new(admission.most_connections)),
    );
    let service = Arc::new(Service {
        site,
        key,
        players: players.clone(),
        admission: admission.clone(),
    });

    loop {
        let accepted = tokio::select! {
            accepted = listener.accept() => accepted,
            () = admission.closed() => break,
        };

        match accepted {
            Ok((stream, address)) => {
                if let Some(slot) = slots.take(address.ip()) {
                    tokio::spawn(service.clone().serve(stream, address, slot));
                }
            }
            Err(_) => sleep(ACCEPT_RETRY).await,
        }
    }

    drop(listener);
    let _ = timeout(
        LINGER,
        players.acquire_many(admission.most_connections as u32),
    )
    .await;
}
