//! Opening a server's ports.

use std::net::UdpSocket;
use std::sync::Arc;

use marquee_transport::{Key, Listener};

use crate::admission::Admission;
use crate::thread::NetThread;
use crate::{Congestion, WebPort, quic, web};

/// Extra connections for clients that are handshaking, downloading, or being told that the game is full.
const SPARE_CONNECTIONS: usize = 128;

/// A server's identity, and whom it lets in.
pub struct ListenOptions {
    pub key: Key,
    pub password: Option<String>,
    pub congestion: Congestion,
    pub web: Option<WebPort>,
}

impl ListenOptions {
    /// Lets any native player in.
    pub fn new(key: Key) -> Self {
        Self {
            key,
            password: None,
            congestion: Congestion::default(),
            web: None,
        }
    }
}

pub fn listen(
    socket: UdpSocket,
    options: ListenOptions,
    max_players: usize,
) -> std::io::Result<Listener> {
    let ListenOptions {
        key,
        password,
        congestion,
        web,
    } = options;

    Listener::start(socket.local_addr()?, &key.clone(), |doorway| {
        let runtime = NetThread::runtime()?;
        let context = runtime.enter();
        let endpoint = quic::server_endpoint(socket, &key, congestion)?;
        let web = web.map(WebPort::register).transpose()?;
        drop(context);

        let admission = Arc::new(Admission::new(
            doorway,
            password,
            max_players + SPARE_CONNECTIONS,
        ));
        NetThread::start(runtime, async move {
            let serve_pages = async {
                if let Some((listener, site)) = web {
                    web::accept(listener, site, key, admission.clone()).await;
                }
            };
            tokio::join!(quic::accept(endpoint, admission.clone()), serve_pages);
        })
    })
}
