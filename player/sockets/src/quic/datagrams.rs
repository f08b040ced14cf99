//! Carrying a [`Connection`]'s datagrams over QUIC, and telling it what the path is like.

use std::convert::Infallible;
use std::time::Duration;

use marquee_replication::{Connection, Quality};
use marquee_world::Seconds;

const MEASURING_INTERVAL: Duration = Duration::from_millis(100);

/// Loss is averaged over about this many packets.
const PACKETS_AVERAGED: f64 = 300.0;

/// On the loopback, a window over a round trip would be no limit at all.
const SHORTEST_ROUND_TRIP: Duration = Duration::from_millis(2);

/// Runs until it is dropped. The message stream reports why a connection has ended.
pub(crate) async fn carry(end: &Connection, connection: &quinn::Connection) -> Infallible {
    let send = async {
        loop {
            let datagram = end.next_datagram().await;
            let _ = connection.send_datagram(datagram.to_vec().into());
        }
    };
    let receive = async {
        while let Ok(datagram) = connection.read_datagram().await {
            end.send_datagram(datagram[..].into());
        }
        std::future::pending().await
    };

    tokio::select! {
        never = send => never,
        never = receive => never,
        never = measure(end, connection) => never,
    }
}

async fn measure(end: &Connection, connection: &quinn::Connection) -> Infallible {
    let (mut last, mut recent) = ([0; 2], [0.0; 2]);

    loop {
        let path = connection.stats().path;
        let totals = [path.sent_packets, path.lost_packets];
        let kept = (-((totals[0] - last[0]) as f64) / PACKETS_AVERAGED).exp();

        recent = [0, 1].map(|index| recent[index] * kept + (totals[index] - last[index]) as f64);
        last = totals;
        end.set_quality(Quality {
            round_trip: Seconds(path.rtt.as_secs_f64()),
            loss: (recent[1] / recent[0].max(1.0)).min(1.0),
            capacity: path.cwnd as f64 / path.rtt.max(SHORTEST_ROUND_TRIP).as_secs_f64(),
        });
        tokio::time::sleep(MEASURING_INTERVAL).await;
    }
}
