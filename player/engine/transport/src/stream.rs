//! Carrying a [`Connection`]'s messages on a stream, each after its length.

use std::time::Duration;

use marquee_replication::{Connection, Disconnection};

use crate::{Inward, Outward, Peer};

/// How long a side that has finished waits for its last messages to be delivered.
pub const LINGER: Duration = Duration::from_secs(2);

pub async fn write_message(stream: &mut impl Outward, message: &[u8]) -> Result<(), Disconnection> {
    let length = u32::try_from(message.len()).unwrap_or(u32::MAX);

    stream.write(&length.to_le_bytes()).await?;
    stream.write(message).await
}

pub(crate) async fn read_length(stream: &mut impl Inward) -> Result<usize, Disconnection> {
    let mut length = [0; 4];

    stream.read(&mut length).await?;
    Ok(u32::from_le_bytes(length) as usize)
}

/// Reads a length-prefixed message. The buffer grows as bytes arrive, since the length is untrusted.
pub async fn read_message(
    stream: &mut impl Inward,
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
        stream.read(&mut message[start..]).await?;
    }
    Ok(message)
}

/// Writes the messages that `end` receives to `stream`, and carries its datagrams, while `read`
/// runs, until either side has finished.
pub async fn carry(
    end: &Connection,
    peer: &impl Peer,
    mut stream: impl Outward,
    read: impl Future<Output = Result<(), Disconnection>>,
) {
    let write = async {
        while let Ok(message) = end.next_message().await
            && write_message(&mut stream, &message).await.is_ok()
        {}

        // The peer closes once it has read to the end, and `read` then reports the reason.
        stream.finish();
        std::future::pending().await
    };
    let linger = async {
        end.abandoned().await;
        peer.sleep(LINGER).await;
    };

    tokio::select! {
        outcome = read => end.end(outcome.err().unwrap_or(Disconnection::Closed)),
        () = write => {}
        () = linger => {}
        never = peer.carry_datagrams(end) => match never {}
    }
}
