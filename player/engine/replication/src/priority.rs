//! Choosing whose motion a client is sent in a tick: the nearest most often, and none left out for long.

use marquee_world::Seconds;

use crate::Connection;
use crate::datagram::{Cameras, DatagramToClient, PAYLOAD};
use crate::message::{TickNumber, encode};
use crate::movers::{Mover, Movers};

/// The most bytes of motion a second, however fast the link is.
const MAX_MOTION_RATE: f64 = 105_000.0;

/// The same while sprites move. Their updates are shorter, so fewer bytes carry more of them.
const MAX_SPRITE_RATE: f64 = 84_000.0;

/// Up to this many bytes a second, parts are sent on every tick however far away they are.
const FREE_RATE: f64 = 24_000.0;

/// The interval between updates of a part at the camera, and the longest that distance alone makes it.
const SHORTEST_INTERVAL: f32 = 1.0 / 60.0;
const LONGEST_INTERVAL: f32 = 0.2;
/// At this many metres the interval has doubled. It grows with the square of the distance.
const DOUBLING_DISTANCE: f32 = 24.0;

/// Parts that have waited this long go first, oldest first, in up to half of the bytes.
const OVERDUE: f32 = 0.4;

/// One client's schedule.
#[derive(Default)]
pub(crate) struct Priorities {
    /// When each of the movers' slots was last sent.
    sent_at: Vec<f64>,
    /// The bytes that may be sent now.
    credit: f64,
    /// The bytes up to which this tick also sends parts that are not yet due.
    free: f64,
}

struct Candidate<'a> {
    slot: usize,
    packed: &'a [u8],
    age: f32,
    /// The age, in intervals. The part is due at 1.
    priority: f32,
}

impl Priorities {
    pub(crate) fn earn(&mut self, bytes_a_second: f64, movers: &Movers, dt: Seconds) {
        let most = if movers.has_sprites() {
            MAX_SPRITE_RATE
        } else {
            MAX_MOTION_RATE
        };
        let earned = bytes_a_second.min(most) * dt.0;

        // Unspent credit is kept only while it is too little to send anything.
        self.credit = self.credit.min(64.0) + earned;
        self.free = FREE_RATE * dt.0;
    }

    /// Sends the motion of as many of the parts that are `wanted` as there is credit for.
    pub(crate) fn send(
        &mut self,
        connection: &Connection,
        movers: &Movers,
        (number, time): (TickNumber, Seconds),
        cameras: Cameras,
        is_wanted: impl Fn(&Mover) -> bool,
    ) {
        self.sent_at
            .resize(movers.slot_count(), time.0 - f64::from(LONGEST_INTERVAL));

        let candidates = movers.iter().filter_map(|(slot, mover)| {
            let age = (time.0 - self.sent_at[slot]) as f32;
            let remoteness = match mover.is_sprite {
                // A sprite in view is due at the same rate wherever it is, and one outside soon much less often.
                true => (mover
                    .position
                    .truncate()
                    .distance_squared(cameras.centre_2d)
                    / cameras.radius_2d.max(1.0).powi(2))
                .powi(4),
                false => {
                    mover.position.distance_squared(cameras.position) / DOUBLING_DISTANCE.powi(2)
                }
            };
            let interval = (SHORTEST_INTERVAL * (1.0 + remoteness)).min(LONGEST_INTERVAL);

            is_wanted(mover).then(|| Candidate {
                slot,
                packed: &mover.packed,
                age,
                priority: (age + SHORTEST_INTERVAL / 2.0) / interval,
            })
        });
        let mut candidates: Vec<_> = candidates.collect();

        if candidates
            .iter()
            .map(|candidate| candidate.packed.len())
            .sum::<usize>() as f64
            > self.credit.min(self.free)
        {
            put_in_order(&mut candidates, self.credit as usize);
        }

        let send = |packed: &[u8]| {
            connection.send_datagram(encode(&DatagramToClient::Motion(number, time, packed)))
        };
        let mut datagram = Vec::new();

        for Candidate {
            slot,
            packed,
            priority,
            ..
        } in candidates
        {
            if packed.len() as f64 > self.credit || priority < 1.0 && self.free <= 0.0 {
                break;
            }
            if datagram.len() + packed.len() > PAYLOAD {
                send(&datagram);
                datagram.clear();
            }

            datagram.extend_from_slice(packed);
            self.credit -= packed.len() as f64;
            self.free -= packed.len() as f64;
            self.sent_at[slot] = time.0;
        }
        if !datagram.is_empty() {
            send(&datagram);
        }
    }
}

/// Sorts the candidates that could fit in `bytes` to the front, the most urgent first.
fn put_in_order(candidates: &mut Vec<Candidate>, bytes: usize) {
    /// An ID, a mask and a position near the origin.
    const SHORTEST_UPDATE: usize = 6;

    let mut overdue: Vec<_> = candidates
        .iter_mut()
        .filter(|candidate| candidate.age > OVERDUE)
        .collect();
    let mut room = bytes / 2;

    overdue.sort_unstable_by(|a, b| b.age.total_cmp(&a.age));
    for candidate in overdue {
        let Some(left) = room.checked_sub(candidate.packed.len()) else {
            break;
        };
        (room, candidate.priority) = (left, f32::MAX);
    }

    let by_priority = |a: &Candidate, b: &Candidate| b.priority.total_cmp(&a.priority);
    let most = bytes / SHORTEST_UPDATE;
    if most < candidates.len() {
        candidates.select_nth_unstable_by(most, by_priority);
        candidates.truncate(most);
    }
    candidates.sort_unstable_by(by_priority);
}
