//! Joining over the page's WebSockets.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::net::{SocketAddr, UdpSocket};
use std::rc::Rc;

use marquee_playthrough::{DataFolder, Failure, Sockets};
use marquee_replication::Disconnection;
use marquee_transport::{JoinAttempt, JoinOptions, Listener, TunnelClient};

use crate::player::CLOCK;
use crate::protocol::{Reply, SocketOrder};

const CANNOT_HOST: &str = "a page cannot host";

/// Clones share their connections. A game has one at a time, but the last may still be closing.
#[derive(Clone, Default)]
pub(crate) struct WebSockets(Rc<RefCell<Connections>>);

#[derive(Default)]
struct Connections {
    open: BTreeMap<u32, (TunnelClient, String)>,
    count: u32,
    orders: Vec<SocketOrder>,
}

impl WebSockets {
    pub(crate) fn receive(&self, socket: u32, frame: &[u8]) {
        if let Some((client, _)) = self.0.borrow().open.get(&socket) {
            client.tunnel.receive(frame);
        }
    }

    /// A browser does not say why a WebSocket could not be opened.
    pub(crate) fn lose(&self, socket: u32, was_open: bool) {
        if let Some((client, address)) = self.0.borrow().open.get(&socket) {
            client.tunnel.lose(match was_open {
                true => Disconnection::Closed,
                false => Disconnection::Failed(format!(
                    "no answer from {address}; check that a server is running there with --web, and that any proxy passes WebSockets"
                )),
            });
        }
    }

    /// Lets each connection work, and adds to `reply` what the page must do for them.
    pub(crate) fn run(&self, reply: &mut Reply) {
        let Connections { open, orders, .. } = &mut *self.0.borrow_mut();

        reply.sockets.append(orders);
        open.retain(|&socket, (client, _)| {
            for frame in client.run() {
                reply.sockets.push(SocketOrder::Send {
                    socket,
                    bytes: frame.len(),
                });
                reply.attachment.extend(frame);
            }
            reply.sockets.extend(
                client
                    .is_finished()
                    .then_some(SocketOrder::Close { socket }),
            );
            !client.is_finished()
        });
    }
}

impl Sockets for WebSockets {
    fn bind(&self, _: SocketAddr) -> Result<UdpSocket, Failure> {
        Err(CANNOT_HOST.into())
    }

    fn listen(&mut self, _: UdpSocket, _: &DataFolder, _: usize) -> Result<Listener, Failure> {
        Err(CANNOT_HOST.into())
    }

    fn join(&mut self, address: &str, options: JoinOptions) -> Result<Box<JoinAttempt>, Failure> {
        let Connections {
            open,
            count,
            orders,
        } = &mut *self.0.borrow_mut();
        let (client, attempt) = TunnelClient::start(options, CLOCK);

        *count += 1;
        open.insert(*count, (client, address.to_owned()));
        orders.push(SocketOrder::Open {
            socket: *count,
            address: address.to_owned(),
        });
        Ok(attempt)
    }
}
