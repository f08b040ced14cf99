//! Opening UDP sockets, and giving them to quinn.

use std::io::{self, ErrorKind, IoSliceMut};
use std::net::{SocketAddr, UdpSocket};
use std::pin::Pin;
use std::sync::Arc;
use std::task::{Context, Poll, ready};

use quinn::udp::{RecvMeta, Transmit, UdpSocketState};
use quinn::{AsyncUdpSocket, Endpoint, ServerConfig, TokioRuntime, UdpPoller};
use socket2::{Domain, Socket, Type};

/// Binds a socket. `[::]` takes IPv4 too, which on Windows it does not by default.
pub fn bind(address: SocketAddr) -> io::Result<UdpSocket> {
    let socket = Socket::new(Domain::for_address(address), Type::DGRAM, None)?;
    if address.is_ipv6() {
        socket.set_only_v6(false)?;
    }

    socket.bind(&address.into())?;
    Ok(socket.into())
}

/// Call it inside the runtime that is to drive the endpoint.
pub(crate) fn endpoint(socket: UdpSocket, server: Option<ServerConfig>) -> io::Result<Endpoint> {
    // quinn's own socket reads IPV6_V6ONLY even from an IPv4 socket, and asks for congestion marks. Wine and
    // Proton refuse those with error 10045. QUIC works without them.
    match UdpSocketState::new((&socket).into()) {
        Ok(_) => Endpoint::new(Default::default(), server, socket, Arc::new(TokioRuntime)),
        Err(_) => {
            socket.set_nonblocking(true)?;
            let socket = Arc::new(PlainSocket(tokio::net::UdpSocket::from_std(socket)?));
            Endpoint::new_with_abstract_socket(
                Default::default(),
                server,
                socket,
                Arc::new(TokioRuntime),
            )
        }
    }
}

/// A socket that only sends and receives, one datagram at a time.
#[derive(Debug)]
struct PlainSocket(tokio::net::UdpSocket);

#[derive(Debug)]
struct Poller(Arc<PlainSocket>);

impl UdpPoller for Poller {
    fn poll_writable(self: Pin<&mut Self>, context: &mut Context) -> Poll<io::Result<()>> {
        // tokio wakes only the last task that asked, and each connection is a task.
        let readiness = self.0.0.poll_send_ready(context);
        if readiness.is_pending() {
            context.waker().wake_by_ref();
        }
        readiness
    }
}

impl AsyncUdpSocket for PlainSocket {
    fn create_io_poller(self: Arc<Self>) -> Pin<Box<dyn UdpPoller>> {
        Box::pin(Poller(self))
    }

    /// A datagram that cannot be sent counts as lost.
    fn try_send(&self, transmit: &Transmit) -> io::Result<()> {
        match self.0.try_send_to(transmit.contents, transmit.destination) {
            Err(error) if error.kind() == ErrorKind::WouldBlock => Err(error),
            _ => Ok(()),
        }
    }

    fn poll_recv(
        &self,
        context: &mut Context,
        buffers: &mut [IoSliceMut],
        meta: &mut [RecvMeta],
    ) -> Poll<io::Result<usize>> {
        loop {
            ready!(self.0.poll_recv_ready(context))?;

            // Windows reports an earlier datagram's unreachable port here, which must not end the endpoint.
            if let Ok((len, addr)) = self.0.try_recv_from(&mut buffers[0]) {
                meta[0] = RecvMeta {
                    addr,
                    len,
                    stride: len,
                    ecn: None,
                    dst_ip: None,
                };
                return Poll::Ready(Ok(1));
            }
        }
    }

    fn local_addr(&self) -> io::Result<SocketAddr> {
        self.0.local_addr()
    }
}
