//! Carrying a [`Connection`]'s messages on a QUIC stream.

use std::time::Duration;

use marquee_replication::{Connection, Disconnection};
use quinn::{ConnectionError, ReadError, ReadExactError, RecvStream, SendStream, WriteError};

use crate::datagrams;
use crate::password::WRONG_PASSWORD;

/// How long a side that has finished waits for its last messages to be delivered.
pub(crate) const LINGER: Duration = Duration::from_secs(2);

pub(crate) fn connection_lost(error: ConnectionError) -> Disconnection {
    match error {
        ConnectionError::ApplicationClosed(close) if close.error_code == WRONG_PASSWORD.into() => {
            Disconnection::Password("the password is wrong".to_owned())
        }
        ConnectionError::ApplicationClosed(close) if close.reason.is_empty() => {
            Disconnection::Closed
        }
        ConnectionError::ApplicationClosed(close) => {
            Disconnection::Dismissed(String::from_utf8_lossy(&close.reason).into_owned())
        }
        ConnectionError::TimedOut => Disconnection::Failed("the connection timed out".to_owned()),
        other => Disconnection::Failed(format!("the connection failed: {other}")),
    }
}

pub(crate) fn read_failed(error: ReadExactError) -> Disconnection {
    match error {
        ReadExactError::FinishedEarly(_) => Disconnection::Closed,
        ReadExactError::ReadError(ReadError::ConnectionLost(error)) => connection_lost(error),
        ReadExactError::ReadError(other) => Disconnection::Malformed(other.to_string()),
    }
}

fn write_failed(error: WriteError) -> Disconnection {
    match error {
        WriteError::ConnectionLost(error) => connection_lost(error),
        other => Disconnection::Malformed(other.to_string()),
    }
}

pub(crate) async fn write_message(
    stream: &mut SendStream,
    message: &[u8],
) -> Result<(), Disconnection> {
    stream
        .write_all(
            &u32::try_from(message.len())
                .unwrap_or(u32::MAX)
                .to_le_bytes(),
        )
        .await
        .map_err(write_failed)?;
    stream.write_all(message).await.map_err(write_failed)
}

pub(crate) async fn read_length(stream: &mut RecvStream) -> Result<usize, Disconnection> {
    let mut length = [0; 4];

    stream.read_exact(&mut length).await.map_err(read_failed)?;
    Ok(u32::from_le_bytes(length) as usize)
}

/// Reads a length-prefixed message. The buffer grows as bytes arrive, since the length is untrusted.
pub(crate) async fn read_message(
    stream: &mut RecvStream,
    most_bytes: usize,
) -> Result<Vec<u8>, Disconnection> {
    let (length, mut message) = (read_length(stream).await?, Vec::new());
    if length > most_bytes {
        return Err(Disconnection::Malformed(format!(
            "a message of {length} bytes, where the limit is {most_bytes}"
        )));
    }

    while message.len() < length {
        let start = message.len();
        message.resize(length.min(start + (64 << 10)), 0);
        stream
            .read_exact(&mut message[start..])
            .await
            .map_err(read_failed)?;
    }
    Ok(message)
}

/// Writes the messages that `end` receives to `stream`, and carries its datagrams, while `read`
/// runs, until either side has finished.
pub(crate) async fn carry(
    end: &Connection,
    connection: &quinn::Connection,
    mut stream: SendStream,
    read: impl Future<Output = Result<(), Disconnection>>,
) {
    let write = async {
        while let Ok(message) = end.next_message().await
            && write_message(&mut stream, &message).await.is_ok()
        {}

        // The peer closes once it has read to the end, and `read` then reports the reason.
        let _ = stream.finish();
        std::future::pending().await
    };
    let linger = async {
        end.abandoned().await;
        tokio::time::sleep(LINGER).await;
    };

    tokio::select! {
        outcome = read => end.end(outcome.err().unwrap_or(Disconnection::Closed)),
        () = write => {}
        () = linger => {}
        never = datagrams::carry(end, connection) => match never {}
    }
}
