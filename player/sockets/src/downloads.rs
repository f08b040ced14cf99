//! Answering a client's requests for files.

use std::collections::HashSet;
use std::convert::Infallible;
use std::sync::{Arc, Weak};

use marquee_replication::{Disconnection, Hash};
use marquee_transport::fetch::{HASHES_PER_REQUEST, OfferedFiles};
use marquee_transport::stream::{read_message, write_message};
use marquee_transport::{Lane, Peer};
use tokio::sync::watch;

/// Returns only if the client breaks the protocol.
pub(crate) async fn serve(
    peer: &impl Peer,
    offered: &watch::Receiver<Arc<OfferedFiles>>,
) -> Disconnection {
    match answer(peer, offered).await {
        Err(fault @ Disconnection::Malformed(_)) => fault,
        // Leave it to the message stream to report why the connection ended.
        Err(_) => std::future::pending().await,
    }
}

async fn answer(
    peer: &impl Peer,
    offered: &watch::Receiver<Arc<OfferedFiles>>,
) -> Result<Infallible, Disconnection> {
    let (mut answers, mut requests) = peer.lane(Lane::Files).await?;
    let (mut version, mut requests_seen) = (Weak::new(), 0);

    loop {
        let hashes = read_message(&mut requests, HASHES_PER_REQUEST * size_of::<Hash>()).await?;
        let hashes = hashes.as_chunks::<{ size_of::<Hash>() }>().0;
        let offered = offered.borrow().clone();

        // The flood limit allows for requests that were made for the previous version of the game.
        if !version.ptr_eq(&Arc::downgrade(&offered)) {
            (version, requests_seen) = (Arc::downgrade(&offered), 0);
        }
        requests_seen += hashes.len().max(1);
        if requests_seen > 4 * offered.count() + 64
            || HashSet::<&Hash>::from_iter(hashes).len() < hashes.len()
        {
            return Err(Disconnection::Malformed(
                "a flood of requests for files".to_owned(),
            ));
        }

        for &hash in hashes {
            let offered = offered.clone();
            let bytes = tokio::task::spawn_blocking(move || offered.read(&hash))
                .await
                .ok()
                .flatten();
            write_message(&mut answers, &bytes.unwrap_or_default()).await?;
        }
    }
}
