//! A server's side of a connection, of either kind, from the hello on.

use std::net::SocketAddr;

use marquee_replication::{Connection, MOST_BYTES_TO_SERVER};
use marquee_transport::stream::{carry, read_message};
use marquee_transport::{
    Doorway, Farewell, Lane, Peer, PendingClient, TIME_OUT, hello, password, user_of,
};
use tokio::time::timeout;

use crate::downloads;
use crate::guesses::Guesses;

/// The most bytes read from a client ahead of the tick that consumes them.
const MOST_UNREAD_BYTES: usize = 1 << 20;

/// What a server's ports share.
pub(crate) struct Admission {
    doorway: Doorway,
    password: Option<String>,
    guesses: Guesses,
    /// For each kind of connection.
    pub most_connections: usize,
}

/// A client that has the right version and password.
pub(crate) struct Greeted<P: Peer> {
    name: String,
    address: SocketAddr,
    messages: (P::Outward, P::Inward),
}

impl Admission {
    pub(crate) fn new(doorway: Doorway, password: Option<String>, most_connections: usize) -> Self {
        Self {
            doorway,
            password,
            guesses: Guesses::default(),
            most_connections,
        }
    }

    /// Waits until the server has stopped listening.
    pub(crate) async fn closed(&self) {
        let mut offered = self.doorway.offered.clone();
        while offered.changed().await.is_ok() {}
    }

    pub(crate) async fn greet<P: Peer>(&self, peer: &P, address: SocketAddr) -> Option<Greeted<P>> {
        let greet = async {
            let (mut outward, mut inward) = peer.lane(Lane::Messages).await.ok()?;
            let hello = read_message(&mut inward, hello::MOST_BYTES).await.ok()?;
            let name = hello::read(&hello)
                .map_err(|error| peer.close(Farewell::Refused(error)))
                .ok()?;

            let guess = password::ask(peer, (&mut outward, &mut inward), self.password.as_deref());
            if let Some(guess) = guess.await.ok()?
                && !self.guesses.check(guess, address.ip()).await
            {
                peer.close(Farewell::WrongPassword);
                return None;
            }
            Some(Greeted {
                name,
                address,
                messages: (outward, inward),
            })
        };

        timeout(TIME_OUT, greet).await.ok()?
    }

    /// Hands the client to the server, and carries its connection until that ends.
    pub(crate) async fn carry<P: Peer>(&self, peer: &P, greeted: Greeted<P>) {
        let Greeted {
            name,
            address,
            messages: (outward, mut inward),
        } = greeted;
        let ((connection, far), user) = (Connection::remote_pair(), user_of(&peer.fingerprint()));

        // If the server has gone, the dropped end closes the connection.
        let _ = (self.doorway.pending_clients).send(PendingClient {
            connection,
            user,
            name,
            address,
        });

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
                fault = downloads::serve(peer, &self.doorway.offered) => Err(fault),
            }
        };

        carry(&far, peer, outward, read).await;
        peer.close(Farewell::Finished);
    }
}
