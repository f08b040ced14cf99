//! A bad network on this machine: a UDP relay for one client that delays, drops and throttles its packets.
//! `player join --latency`, the tests and the benchmark all go through it.

use std::collections::BTreeMap;
use std::net::{Ipv4Addr, SocketAddr};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::time::Duration;

use marquee_replication::Conditions;
use tokio::net::UdpSocket;
use tokio::sync::oneshot;
use tokio::time::{Instant, sleep_until};

use super::join::local_address_for;
use crate::thread::NetThread;

/// A throttled link queues this much, and drops the rest.
const LONGEST_QUEUE: Duration = Duration::from_millis(200);
const UDP_AND_IP_HEADERS: usize = 28;

/// What happens to packets in each direction.
#[derive(Clone, Copy, Debug, Default)]
pub struct RelayConditions {
    pub link: Conditions,
    /// Zero is no limit.
    pub bits_a_second: f64,
    /// Jitter lets packets overtake one another, and as many are repeated as are lost.
    pub is_unruly: bool,
}

/// A running relay, which stops when dropped.
pub struct Relay {
    pub address: SocketAddr,
    shared: Arc<Shared>,
    /// Fields drop in order, so the thread is told to stop before it is waited for.
    _stop: oneshot::Sender<()>,
    _thread: NetThread,
}

#[derive(Default)]
struct Shared {
    is_cut: AtomicBool,
    packets_dropped: AtomicU64,
    bytes_to_client: AtomicU64,
}

impl Relay {
    pub fn start(server: SocketAddr, conditions: RelayConditions) -> std::io::Result<Self> {
        let (runtime, shared, (stop, stopped)) = (
            NetThread::runtime()?,
            Arc::<Shared>::default(),
            oneshot::channel(),
        );
        let [front, back] =
            [(Ipv4Addr::LOCALHOST, 0).into(), local_address_for(server)].map(|address| {
                let _context = runtime.enter();
                let socket = std::net::UdpSocket::bind(address)?;

                socket.set_nonblocking(true)?;
                UdpSocket::from_std(socket)
            });
        let (front, back, own) = (front?, back?, shared.clone());
        let address = front.local_addr()?;

        let thread = NetThread::start(runtime, async move {
            tokio::select! {
                _ = stopped => {}
                () = carry([front, back], server, conditions, &own) => {}
            }
        })?;
        Ok(Self {
            address,
            shared,
            _stop: stop,
            _thread: thread,
        })
    }

    /// Begins or ends an outage.
    pub fn cut(&self, is_cut: bool) {
        self.shared.is_cut.store(is_cut, Ordering::Relaxed);
    }

    pub fn packets_dropped(&self) -> u64 {
        self.shared.packets_dropped.load(Ordering::Relaxed)
    }

    /// The UDP payloads that the server has sent, lost or not.
    pub fn bytes_to_client(&self) -> u64 {
        self.shared.bytes_to_client.load(Ordering::Relaxed)
    }
}

/// One direction of the link.
struct Lane {
    /// When the last packet will have been transmitted, and when it will arrive.
    free_at: Instant,
    last_due: Instant,
}

impl Lane {
    /// When a packet arrives, unless the queue is full.
    fn admit(
        &mut self,
        bytes: usize,
        conditions: RelayConditions,
        random: &mut fastrand::Rng,
    ) -> Option<Instant> {
        let mut sent = Instant::now();

        if conditions.bits_a_second > 0.0 {
            let start =
                Some(self.free_at.max(sent)).filter(|start| *start - sent <= LONGEST_QUEUE)?;

            sent = start
                + Duration::from_secs_f64(
                    (8 * (bytes + UDP_AND_IP_HEADERS)) as f64 / conditions.bits_a_second,
                );
            self.free_at = sent;
        }

        let due = sent
            + Duration::from_secs_f64(
                conditions.link.latency.0 + random.f64() * conditions.link.jitter.0,
            );
        self.last_due = if conditions.is_unruly {
            due
        } else {
            due.max(self.last_due)
        };
        Some(self.last_due)
    }
}

/// `sockets` face the client and the server. A lane is numbered by the socket that its packets come in on.
async fn carry(
    sockets: [UdpSocket; 2],
    server: SocketAddr,
    conditions: RelayConditions,
    shared: &Shared,
) {
    let mut lanes = [(); 2].map(|()| Lane {
        free_at: Instant::now(),
        last_due: Instant::now(),
    });
    let (mut held, mut random) = (
        BTreeMap::<_, (usize, Vec<u8>)>::new(),
        fastrand::Rng::with_seed(3),
    );
    let (mut peers, [mut up, mut down]) = ([server; 2], [[0; 2048]; 2]);

    for serial in 0_u64.. {
        let next = held.first_key_value().map(|(&(due, _), _)| due);

        let (lane, packet) = tokio::select! {
            Ok((length, client)) = sockets[0].recv_from(&mut up) => {
                peers[0] = client;
                (0, &up[..length])
            }
            Ok((length, _)) = sockets[1].recv_from(&mut down) => {
                shared.bytes_to_client.fetch_add(length as u64, Ordering::Relaxed);
                (1, &down[..length])
            }
            () = sleep_until(next.unwrap_or_else(|| Instant::now() + Duration::from_secs(1))) => {
                while let Some(entry) = held.first_entry().filter(|entry| entry.key().0 <= Instant::now()) {
                    let (lane, packet) = entry.remove();
                    let _ = sockets[1 - lane].send_to(&packet, peers[1 - lane]).await;
                }
                continue;
            }
        };

        let (luck, loss) = (random.f64(), conditions.link.loss);
        if luck < loss || shared.is_cut.load(Ordering::Relaxed) {
            shared.packets_dropped.fetch_add(1, Ordering::Relaxed);
            continue;
        }
        for copy in 0..1 + u64::from(conditions.is_unruly && luck >= 1.0 - loss) {
            let due = lanes[lane].admit(packet.len(), conditions, &mut random);
            held.extend(due.map(|due| ((due, 2 * serial + copy), (lane, packet.to_vec()))));
        }
    }
}
