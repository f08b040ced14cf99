//! A bad network: a relay for one client that delays, drops, repeats and reorders its packets.

use std::net::{SocketAddr, UdpSocket};
use std::ops::RangeInclusive;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::{Duration, Instant};

/// The network conditions applied to each packet, in both directions.
pub(crate) struct NetworkConditions {
    pub delay_ms: RangeInclusive<u64>,
    /// The fraction of packets that are dropped. The same fraction is duplicated.
    pub loss: f32,
}

/// A running relay, which stops when dropped.
pub(crate) struct Relay {
    pub address: SocketAddr,
    dropped: Arc<AtomicUsize>,
}

impl Relay {
    pub(crate) fn start(server: SocketAddr, weather: NetworkConditions) -> Self {
        let socket = UdpSocket::bind("127.0.0.1:0").unwrap();
        socket
            .set_read_timeout(Some(Duration::from_millis(2)))
            .unwrap();

        let (address, dropped) = (socket.local_addr().unwrap(), Arc::<AtomicUsize>::default());
        let counter = Arc::downgrade(&dropped);
        std::thread::spawn(move || {
            let (mut random, mut client, mut held, mut buffer) = (
                marquee_chance::Rng::with_seed(3),
                server,
                Vec::new(),
                [0; 2048],
            );

            while let Some(dropped) = counter.upgrade() {
                if let Ok((length, sender)) = socket.recv_from(&mut buffer) {
                    client = if sender == server { client } else { sender };
                    let luck = random.f32();
                    let copies =
                        usize::from(luck >= weather.loss) + usize::from(luck >= 1.0 - weather.loss);

                    dropped.fetch_add(usize::from(copies == 0), Ordering::Relaxed);
                    for _ in 0..copies {
                        let due = Instant::now()
                            + Duration::from_millis(random.u64(weather.delay_ms.clone()));
                        held.push((
                            due,
                            if sender == server { client } else { server },
                            buffer[..length].to_vec(),
                        ));
                    }
                }

                for (_, recipient, packet) in
                    held.extract_if(.., |(due, ..)| *due <= Instant::now())
                {
                    let _ = socket.send_to(&packet, recipient);
                }
            }
        });

        Self { address, dropped }
    }

    pub(crate) fn packets_dropped(&self) -> usize {
        self.dropped.load(Ordering::Relaxed)
    }
}
