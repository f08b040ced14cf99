//! A QUIC connection as a [`Peer`].

use std::convert::Infallible;
use std::time::Duration;

use marquee_replication::{Connection, Disconnection, Hash};
use marquee_transport::{Farewell, Inward, Lane, Outward, Peer};
use quinn::{ConnectionError, ReadError, ReadExactError, RecvStream, SendStream, WriteError};

/// The code that a connection is closed with after a wrong password.
const WRONG_PASSWORD: u32 = 1;

pub(super) struct QuicPeer {
    connection: quinn::Connection,
    fingerprint: Hash,
    binding: Hash,
}

pub(super) struct Sending(SendStream);
pub(super) struct Receiving(RecvStream);

impl QuicPeer {
    /// None if the far end has shown no key.
    pub(super) fn new(connection: quinn::Connection) -> Option<Self> {
        let mut binding = Hash::default();
        connection
            .export_keying_material(&mut binding, b"EXPORTER-marquee-password", &[])
            .ok()?;

        Some(Self {
            fingerprint: super::tls::fingerprint(&connection)?,
            binding,
            connection,
        })
    }
}

impl Peer for QuicPeer {
    type Outward = Sending;
    type Inward = Receiving;

    fn fingerprint(&self) -> Hash {
        self.fingerprint
    }

    fn binding(&self) -> Hash {
        self.binding
    }

    async fn lane(&self, _: Lane) -> Result<(Sending, Receiving), Disconnection> {
        let streams = match self.connection.side() {
            quinn::Side::Client => self.connection.open_bi().await,
            quinn::Side::Server => self.connection.accept_bi().await,
        };
        streams
            .map(|(send, receive)| (Sending(send), Receiving(receive)))
            .map_err(connection_lost)
    }

    async fn carry_datagrams(&self, end: &Connection) -> Infallible {
        super::datagrams::carry(end, &self.connection).await
    }

    async fn sleep(&self, time: Duration) {
        tokio::time::sleep(time).await
    }

    fn close(&self, farewell: Farewell) {
        match farewell {
            Farewell::Finished => self.connection.close(0_u32.into(), b""),
            Farewell::WrongPassword => self.connection.close(WRONG_PASSWORD.into(), b""),
            Farewell::Refused(reason) => self.connection.close(0_u32.into(), reason.as_bytes()),
        }
    }
}

impl Outward for Sending {
    async fn write(&mut self, bytes: &[u8]) -> Result<(), Disconnection> {
        self.0.write_all(bytes).await.map_err(|error| match error {
            WriteError::ConnectionLost(error) => connection_lost(error),
            other => Disconnection::Malformed(other.to_string()),
        })
    }

    fn finish(&mut self) {
        let _ = self.0.finish();
    }
}

impl Inward for Receiving {
    async fn read(&mut self, buffer: &mut [u8]) -> Result<(), Disconnection> {
        self.0
            .read_exact(buffer)
            .await
            .map_err(|error| match error {
                ReadExactError::FinishedEarly(_) => Disconnection::Closed,
                ReadExactError::ReadError(ReadError::ConnectionLost(error)) => {
                    connection_lost(error)
                }
                ReadExactError::ReadError(other) => Disconnection::Malformed(other.to_string()),
            })
    }
}

fn connection_lost(error: ConnectionError) -> Disconnection {
    match error {
        ConnectionError::ApplicationClosed(close) => Disconnection::from(match &close.reason[..] {
            _ if close.error_code == WRONG_PASSWORD.into() => Farewell::WrongPassword,
            [] => Farewell::Finished,
            reason => Farewell::Refused(String::from_utf8_lossy(reason).into_owned()),
        }),
        ConnectionError::TimedOut => Disconnection::Failed("the connection timed out".to_owned()),
        other => Disconnection::Failed(format!("the connection failed: {other}")),
    }
}
